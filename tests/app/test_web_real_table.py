"""The real-table page, in a browser."""

import json

from playwright.sync_api import expect

import flyer_env
from tests.browsing import PHONE, fits

READY = "#battle:not([hidden]) #choices:not([aria-busy]) button"
KEPT = "JSON.parse(localStorage['flyer-env real table'])"


def begin(visit, choices, **device):
    page = visit(f"table#play?{choices}", **device)
    page.click("#start")
    page.wait_for_selector(READY)
    return page


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)
    page.wait_for_selector(READY)


def screen(page):
    return [page.inner_text(part) for part in ("#prompt", "#choices", "#log")]


def test_a_dogfight_is_played_by_keyboard_with_the_players_dice_and_survives_a_reload(visit):
    page = begin(visit, "opponent=adaptive&seed=1")
    (turn,) = page.evaluate(KEPT)["turns"]
    assert list(turn["actions"]) == ["defender"]  # before the player has picked
    expect(page.locator("#seal")).to_contain_text("already made its pick")
    contest = {"head_for_the_clouds": "3", "loop": "1", "dive": "2"}[turn["actions"]["defender"][0]]
    press(page, contest)
    expect(page.locator("#prompt")).to_contain_text("Roll a D6 for the Attacker in the roll-off.")

    press(page, "1")
    mistyped = screen(page)
    page.reload()
    page.wait_for_selector(READY)
    assert screen(page) == mistyped and "for the Defender" in mistyped[0]
    press(page, "6")
    expect(page.locator("#log")).to_contain_text("Valkyrie wins")
    for _ in range(3):  # both dice, and the pick
        press(page, "u")
    assert page.evaluate(KEPT)["turns"] == [turn]

    press(page, contest)
    press(page, "61")  # faster than the server answers
    assert "Stormhawk Interceptor wins" in page.inner_text("#log") and "Valkyrie wins" not in page.inner_text("#log")
    while not page.get_by_text("Fly again").count():
        press(page, "r" if page.locator(".pad").count() else "1")

    *played, end = page.evaluate(KEPT)["turns"]
    referee = flyer_env.make_referee()
    rulings = [referee.advance(each["state"], each["actions"], dice=each["dice"]) for each in played]
    assert played[0]["dice"] == [6, 1] and rulings[-1]["state"] == end["state"]
    assert page.inner_text("#prompt").endswith(f"{abs(rulings[-1]['payoff']):.3f}")

    # In the next game adaptive is told of this one, and a request that fails can be tried again.
    steps = [step["state"] for turn in page.evaluate(KEPT)["turns"][:-1] for step in turn["steps"]]
    page.route("**/v1/act", lambda route: route.abort(), times=1)
    page.click("text=Fly again")
    with page.expect_request("**/v1/act") as asked:
        expect(page.locator("#problem")).to_contain_text("does not answer")
        page.click("text=Try again")
    assert [step["state"] for step in json.loads(asked.value.post_data)["history"]] == steps
    page.wait_for_selector(READY)
    expect(page.locator("#score")).to_contain_text("after 1 game")


def test_a_game_on_a_table_takes_dice_and_whole_moves_on_a_phone(visit):
    page = begin(visit, "game=attack-run&opponent=scripted&seed=1", **PHONE)
    for _ in range(4):
        page.locator(".face, .choice").last.tap()
        page.wait_for_selector(READY)
        assert fits(page) and page.locator("#problem").is_hidden()
    turns = page.evaluate(KEPT)["turns"]
    assert turns[0]["dice"] == [6, 6] and len(turns[1]["actions"]["air"]) > 1
