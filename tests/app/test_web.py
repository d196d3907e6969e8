"""The web page, in Chromium."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browsing import AWKWARD_NAME, PHONE, answer_to, first_choice, fits, play_out


def test_a_whole_game_shows_what_the_server_played(visit, api):
    page = visit("#play?seed=1")
    page.get_by_label("Defender").and_(page.locator("select")).select_option("burna-bommer")
    page.get_by_role("radio", name="Rookie").check()
    view = answer_to(page, page.get_by_role("button", name="Take off").click)
    assert (view["title"], view["opponent"]) == ("Stormhawk Interceptor against Burna-bommer", "rookie")
    expect(page.locator("#stage .pick .die")).to_have_text(["?", "?"])

    views = play_out(page, view, first_choice(page))
    steps = [step for view in views for step in view["steps"]]
    attack, end = steps[-1]["state"], steps[-1]["result"]
    assert attack["distance"] != 36
    assert attack["attacker_turn"] or attack["defender_turn"] or attack["jinking"]
    expect(page.locator("#stage .pick b")).to_have_text(list(steps[-1]["labels"].values()))
    expect(page.locator("#stage .pick .die")).to_have_text([str(index + 1) for index in steps[-1]["indices"].values()])
    left, right = (base.bounding_box() for base in page.locator("#stage .base").all())
    assert (right["x"] - left["x"]) / left["width"] == pytest.approx(1 + attack["distance"] / 16, rel=0.02)
    turns = page.locator("#stage .turning").evaluate_all("all => all.map(one => parseInt(one.style.rotate))")
    assert turns == [-attack["attacker_turn"], 180 + attack["defender_turn"]]
    for seat in ("attacker", "defender"):
        expect(page.locator(f"#stage .pilot.{seat} .hull i:not(.lost)")).to_have_count(end[f"{seat}_hull_points"])
    rolls = re.findall(r"\[(\d)\]", "".join(line for step in steps for line in step["narration"]))
    assert len(rolls) > 5
    expect(page.locator("#log .die")).to_have_text(rolls)
    expect(page.locator(".verified")).to_be_visible()

    decisions = api.get(f"/v1/matches/{view['id']}/review").json()["decisions"]
    expect(page.locator(".badge")).to_have_count(len(decisions))
    badges = [f"Cost {each['cost']:.3f}" if each["cost"] > 0.0005 else "No cost" for each in decisions]
    assert sorted(page.locator(".badge").all_inner_texts()) == sorted(badges)

    answer_to(page, page.get_by_role("button", name="Fly again").click)
    expect(page.locator("#score")).to_contain_text("after 1 game")
    expect(page.locator("#coach")).to_be_empty()


def test_the_keyboard_alone_plays_a_trained_agent_and_skips_the_animation(visit):
    page = visit("#play?seed=2&opponent=nash", reduced_motion="no-preference")
    page.wait_for_selector(".portrait")

    def tab_to(selector):
        for _ in range(50):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    def pick_and_skip():
        page.keyboard.press("1")
        page.wait_for_selector("#skip")
        page.keyboard.press("Escape")

    for group in ("your-side", "opponent"):
        tab_to(f"[name={group}]")
        page.keyboard.press("ArrowRight")
    tab_to("#start")
    view = answer_to(page, lambda: page.keyboard.press("Enter"))
    assert (view["seat"], view["opponent"]) == ("defender", "mine")
    views = play_out(page, view, pick_and_skip)
    assert views[1]["steps"][0]["actions"]["defender"] == "head_for_the_clouds"
    page.keyboard.press("Tab")
    assert len(answer_to(page, lambda: page.keyboard.press("Enter"))["payoffs"]) == 1


def test_a_pasted_name_stays_text_on_a_phone(visit):
    page = visit("#play?seed=1", **PHONE)
    page.get_by_role("button", name="Type a datasheet").first.tap()
    page.fill(".typing textarea", "based_on: dakajet")
    page.get_by_role("button", name="Use this flyer").tap()
    expect(page.locator(".typing .wrong")).to_contain_text("the nearest known is 'dakkajet'")
    name = AWKWARD_NAME.ljust(100, "W")
    page.fill(".typing textarea", json.dumps({"based_on": "dakkajet", "name": name, "bs": 5}))
    page.get_by_role("button", name="Use this flyer").tap()
    expect(page.locator(".attacker .flyer option:checked")).to_contain_text(name)
    assert fits(page)

    view = answer_to(page, page.locator("#start").tap)
    assert view["flyers"][0]["bs"] == 5
    lowest = page.locator(".choice").last.bounding_box()
    assert lowest["height"] >= 44
    assert lowest["y"] + lowest["height"] <= PHONE["viewport"]["height"]  # the sky and every pick, without scrolling
    play_out(page, view, page.locator(".choice").first.tap)
    expect(page.locator("#stage .pilot h2").first).to_have_text(name)
    expect(page.locator("#log b.attacker").first).to_have_text(name)
    expect(page.locator(".account")).to_be_visible()
    assert fits(page)

    page.get_by_role("link", name="Study").tap()
    expect(page.locator("#paper h1")).to_contain_text(name)
    assert fits(page)
    assert page.locator("main img").count() == 0


def test_the_two_flyers_of_a_mirror_match_are_told_apart(visit):
    page = visit("#play?attacker=valkyrie")
    assert answer_to(page, page.locator("#start").click)["title"] == "Valkyrie (Attacker) against Valkyrie (Defender)"


def test_elective_rules_are_asked_for(visit):
    page = visit("#play?seed=1&" + urlencode({"attacker_sheet": "{based_on: dakkajet, rules: rokkit_boostaz}"}))
    page.get_by_label("Elective rules").check()
    view = answer_to(page, page.locator("#start").click)
    expect(page.locator("#prompt")).to_contain_text("boostaz")
    play_out(page, view, page.locator(".choice").last.click)
    expect(page.locator(".decision h3", has_text="Rokkit boostaz")).to_have_count(1)


def test_the_api_documentation_needs_no_network(visit):
    expect(visit("docs").get_by_text("/v1/act").first).to_be_visible()


def test_an_interceptor_sets_two_dice_and_keeps_one(visit):
    page = visit("#play?seed=1&attacker=xiphon&defender=manta")
    expect(page.locator(".portrait p")).to_have_text(["Interceptor", "Air Leviathan"])
    answer_to(page, page.get_by_role("button", name="Take off").click)
    expect(page.locator(".choice .die")).to_have_text(list("231312"))
    view = answer_to(page, first_choice(page))
    expect(page.locator(".pick.attacker .die")).to_have_text(["2", "3"])
    assert [each["label"] for each in view["choices"]] == ["Keep Climb", "Keep Pursue"]
    answer_to(page, page.locator(".choice").last.click)
    assert play_out(page, view, first_choice(page))[-1]["over"]
