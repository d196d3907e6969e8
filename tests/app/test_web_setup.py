"""Setting up and studying, on the page."""

import re
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect
from pytest import approx

import flyer_env
from flyer_app.phrases import signed
from tests.army_files import NIGHT_SCYTHE, army_list, pick, profile, stormhawk
from tests.browsing import AWKWARD_NAME, PHONE, fits

CONFIGS = Path(__file__).parents[2] / "configs"


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def side(page, title):
    return page.get_by_role("region", name=title)


def taken_off(page):
    """The request for a match. It is not played, which other tests do."""
    page.route("**/v1/matches", lambda route: route.abort())
    with page.expect_request("**/v1/matches") as caught:
        page.locator("#start").click()
    return caught.value.post_data_json


def printed_pages(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True)))


def test_a_force_is_built_on_a_phone_and_is_still_there_later(visit, tmp_path):
    page = visit("#play?game=air-war&mission=tactical-strike", **PHONE)
    blue, red = side(page, "Blue, the Invader"), side(page, "Red, the Warden")
    blue.get_by_label("Remove 2 × Stormraven").tap()
    expect(page.locator(".launch")).to_contain_text("the Invader needs a Wing")
    blue.get_by_label("Unit to add").select_option("stormtalon")
    blue.get_by_label("Add it").tap()
    talon = blue.locator("li", has=page.locator("summary", has_text="Stormtalon"))
    talon.locator("summary").tap()
    talon.get_by_label("in place of the Twin-linked heavy bolter").select_option("Twin-linked lascannon")
    talon.get_by_label("Flyers in the Wing").fill("2")
    talon.get_by_label("Starts on the table").check()
    expect(blue.locator(".total")).to_have_text(f"{125 + 200 + 2 * (110 + 15)} points")
    box = talon.locator("svg").bounding_box()
    talon.locator("svg").tap(position={"x": box["width"] / 6, "y": box["height"] * 7 / 8})
    expect(talon.get_by_label("from the west")).to_have_value("12")

    barge = pick("Barge", profile("Barge", "3|12|12|10|6|Flyer"))
    red.get_by_label("Import an army list").set_input_files(army_list(tmp_path / "a.rosz", NIGHT_SCYTHE, barge))
    expect(red.locator(".imported li").first).to_contain_text("Barge")
    expect(red.locator("summary b").first).to_have_text("Night Scythe")
    (large := tmp_path / "large.ros").write_bytes(b" " * (11 << 20))
    red.get_by_label("Import an army list").set_input_files(large)
    expect(red.locator(".imported")).to_contain_text("larger than the limit of 10 MB")
    assert fits(page)

    choose(page, "Dogfight")
    expect(side(page, "Attacker").locator("optgroup").first).to_contain_text("Night Scythe")
    page.goto(page.url.partition("#")[0])
    choose(page, "Air war")
    scenario = taken_off(page)["options"]["scenario"]
    wing = scenario["blue"]["flyers"][-1]
    assert (wing["count"], wing["x"], wing["y"], wing["datasheet"]["points"]) == (2, 12, approx(6, abs=1), 125)
    assert [each["datasheet"]["id"] for each in scenario["red"]["flyers"]] == ["night-scythe"]
    assert len(scenario["red"]["ground"]) == 6


def test_typed_text_is_never_lost(visit):
    page, text = visit("#play"), "# my notes\nname: Red Baron\nbased_on: dakkajet\n"
    attacker, sheet = side(page, "Attacker"), page.get_by_role("textbox", name="Datasheet")
    attacker.get_by_role("button", name="Type a datasheet").click()
    sheet.fill(text)
    page.keyboard.press("Escape")
    page.reload()
    attacker.get_by_role("button", name="Type a datasheet").click()
    expect(sheet).to_have_value(text)
    page.get_by_role("button", name="Use this flyer").click()
    expect(attacker.locator(".total")).to_have_text("110 points")
    attacker.get_by_label("Attacker’s flyer").select_option("heldrake")

    choose(page, "Altitude")
    choose(page, "Paste a scenario")
    page.get_by_role("textbox", name="Scenario").press_sequentially("first: [half")
    page.reload()
    choose(page, "Random battle")
    choose(page, "Dogfight")
    side(page, "Defender").get_by_label("Defender’s flyer").select_option(label="Red Baron (110)")
    page.get_by_role("button", name="Edit the datasheet").click()
    expect(sheet).to_have_value(text)
    page.keyboard.press("Escape")
    choose(page, "Altitude")
    choose(page, "Paste a scenario")
    expect(page.get_by_role("textbox", name="Scenario")).to_have_value("first: [half")


def test_a_pasted_scenario_shows_its_own_flyers_and_rules(visit):
    page = visit("#play?game=aces-high&attacker=heldrake&arcs=false")
    expect(page.get_by_label("Decide elective rules")).to_be_checked()  # Aces High's default, unlike a Dogfight's
    choose(page, "Paste a scenario")
    page.get_by_role("textbox", name="Scenario").fill((CONFIGS / "aces-high.yaml").read_text())
    expect(side(page, "Ace")).to_contain_text("With Crack Shot: BS 5 (from 4).")
    expect(page.get_by_label("Flyers in the Wing")).to_have_value("2")
    expect(side(page, "Wing").locator(".total")).to_have_text("220 points")
    expect(page.get_by_label("Firing arcs")).to_be_checked()
    choose(page, "Adaptive")
    choose(page, "Reckless")
    request = taken_off(page)
    assert request["opponent"] == "adaptive:0.3"
    written = flyer_env.make_game("aces-high", scenario=CONFIGS / "aces-high.yaml")
    played = flyer_env.make_game("aces-high", **request["options"])
    assert (played.title, played.start(), played.scenario.wing) == (
        written.title,
        written.start(),
        written.scenario.wing,
    )


def test_the_numbers_in_play_and_what_is_ignored_are_shown(visit):
    sheet = "{based_on: stormhawk, skills: crack_shot, ignored_rules: zzap}"
    page = visit("#play?" + urlencode({"attacker_sheet": sheet}))
    expect(side(page, "Attacker").locator(".changed dd")).to_have_text(["4", "4", "5", "4+ re-rolled"])
    expect(page.locator(".caveats")).to_contain_text("zzap on Stormhawk Interceptor")


def test_a_number_stays_in_range_the_newest_answer_wins_and_a_failure_is_tried_again(visit):
    page = visit("#study?damage_weight=lots&attacker=stormhork")
    expect(page.locator("#study .status")).to_contain_text("nknown flyer 'stormhork'")
    page.get_by_label("Attacker’s flyer").select_option("dakkajet")
    expect(page.locator("#study .status")).to_contain_text("should be a number")
    worth, held = page.get_by_label("Worth of damage"), []
    page.route("**/reports", lambda route: held.append(route), times=1)
    with page.expect_request("**/reports"):
        worth.fill("7")
        worth.press("Enter")
    worth.press("ArrowUp")
    expect(worth).to_have_value("1")
    worth.press("ArrowDown")
    expect(page.locator("#paper footer")).to_contain_text("up to 0.95")
    held[0].fulfill(status=422, json={"detail": "an old fault"})

    for path in ("setups", "reports"):
        page.route(f"**/{path}", lambda route: route.abort(), times=1)
        expect(page.locator("#study .wrong")).to_have_count(0)
        worth.press("ArrowDown")
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("#paper footer")).to_contain_text(f"up to {worth.input_value()}.")


def test_the_address_reproduces_a_report(visit):
    page = visit("#study?" + urlencode({"attacker_sheet": "name: Red & Blue?\nbased_on: dakkajet\nbs: 4"}))
    page.get_by_role("button", name="Swap the flyers").click()
    page.get_by_label("Firing arcs").uncheck()
    value = flyer_env.solve("valkyrie", {"based_on": "dakkajet", "bs": 4}, arcs=False).value
    for each in (page, visit(page.url[page.url.index("#") :])):
        expect(each.locator("#paper footer")).to_contain_text("every weapon bears at every angle")
        expect(each.locator("#paper h1")).to_have_text("Valkyrie against Red & Blue?")
        expect(each.locator("#paper .headline")).to_contain_text(signed(value)[1:])


def test_study_has_the_tables_the_cards_and_the_best_load_out_and_prints_them(visit, flyer, tmp_path):
    page = visit("#study")
    expect(page.locator("#paper .stage", has_text="36.4% of Dogfights").locator(".heat")).to_have_count(9)
    assert printed_pages(page) == 2
    choose(page, "Cards")
    expect(page.locator("#paper .card")).to_have_count(2)
    assert printed_pages(page) == 1

    theirs = army_list(tmp_path / "theirs.rosz", NIGHT_SCYTHE, stormhawk())
    page.locator(".enemies [type=file]").set_input_files(theirs)
    expect(page.locator("#paper .enemy h2")).to_have_text(["Against Night Scythe", "Against Stormhawk Interceptor"])
    assert printed_pages(page) == 1
    choose(page, "Best load-out")
    page.get_by_text("Options, skills and name").first.click()
    side(page, "Attacker").get_by_label("Name").fill(AWKWARD_NAME)
    best = flyer.json("best", "stormhawk", "--against", theirs)["ranking"][0]
    expect(page.locator("#paper h1")).to_contain_text(AWKWARD_NAME)
    expect(page.locator("#paper .headline")).to_contain_text(
        f"{best['points']} points, and worth {signed(best['value'])}"
    )
