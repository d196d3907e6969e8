"""A match on the page: it lasts, it can be replayed, and it bears with double clicks and failures."""

import re

from playwright.sync_api import expect

from tests.app.test_service import played_out, post
from tests.browsing import PHONE, READY, answer_to, first_choice, fits, play_out


def opened(visit, api, **device):
    view = post(api, "matches", seed=1)
    page = visit(f"#match/{view['id']}", **device)
    page.wait_for_selector(READY)
    return page, view


def latest(api, view):
    return api.get(f"/v1/matches/{view['id']}").json()


def asks(page, view):
    expect(page.locator("#seal code")).to_have_text(view["commitment"][:12])
    expect(page.locator(READY).first).to_be_visible()


def told(steps):
    return sum(len(step["narration"]) for step in steps)


def test_a_match_survives_reload_back_and_leaving_until_it_is_deleted(visit, api):
    page = visit("#play?seed=1")
    answer_to(page, page.locator("#start").click)
    view = answer_to(page, first_choice(page))
    assert page.url.endswith(f"#match/{view['id']}")
    log = page.locator("#log").inner_text()

    def there_and_back(link):
        page.get_by_role("link", name=link, exact=True).click()
        expect(page.locator("#battle")).to_be_hidden()
        page.go_back()

    def by_the_banner():
        page.get_by_role("link", name="Change the fight").click()
        page.get_by_role("link", name="Go on").click()

    for leave_and_return in (page.reload, lambda: there_and_back("API"), by_the_banner):
        leave_and_return()
        asks(page, view)
        assert page.locator("#log").inner_text() == log
    assert play_out(page, view, first_choice(page))[-1]["over"]

    page.get_by_role("link", name="Matches").click()
    expect(page.locator("#match-list li")).to_contain_text([re.compile(f"{view['title']}.*after 1 game")])
    page.evaluate("confirm = () => true")
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("You have no matches yet")).to_be_visible()
    page.go_back()
    expect(page.locator("#failed")).to_contain_text("No such match")


def test_a_double_click_is_one_move(visit, api):
    page, view = opened(visit, api)

    def double_click(button):
        """The second half comes only when the first has been answered, and falls on whatever is offered then."""
        button.hover()
        answer = answer_to(page, lambda: (page.mouse.down(), page.mouse.up()))
        page.locator(READY).first.hover()
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
        assert page.locator("#choices").get_attribute("aria-busy") is None
        assert latest(api, view) == answer
        return answer

    play_out(page, double_click(page.locator(".choice").first), lambda: page.keyboard.press("1"))
    assert len(double_click(page.get_by_role("button", name="Fly again"))["payoffs"]) == 1


def test_a_lost_answer_loses_nothing_and_a_broken_seal_is_seen(visit, api):
    page, view = opened(visit, api)

    def lose(route):
        route.fetch()
        route.abort()

    page.route("**/moves", lose, times=1)
    first_choice(page)()
    expect(page.locator("#problem")).to_contain_text("The server does not answer")
    played = latest(api, view)
    page.get_by_role("button", name="Try again").click()
    asks(page, played)
    expect(page.locator(".verified")).to_be_visible()
    assert latest(api, view) == played

    def tamper(route):
        answer = route.fetch().json()
        answer["steps"][0]["reveal"]["action"] = "another"
        route.fulfill(json=answer)

    page.route("**/moves", tamper)
    first_choice(page)()
    expect(page.locator("#problem")).to_contain_text("not the one that it sealed")


def test_a_slow_take_off_shows_progress_the_newest_wins_and_a_failure_can_be_tried_again(visit):
    page, held = visit("#play?seed=1&opponent=rookie"), []
    page.route("**/v1/matches", lambda route: held.append(route), times=1)
    page.locator("#start").click()
    expect(page.locator(".progress")).to_contain_text("Getting the opponent ready")
    page.get_by_role("radio", name="Nash").check()
    view = answer_to(page, page.locator("#start").click)
    held[0].continue_()
    assert view["opponent"] == "nash"
    expect(page.locator(".progress")).to_have_count(0)

    page.route(f"**/v1/matches/{view['id']}", lambda route: route.abort(), times=1)
    page.reload()
    expect(page.locator("#failed")).to_contain_text("The server does not answer")
    page.get_by_role("button", name="Try again").click()
    asks(page, view)


def test_a_finished_game_is_replayed_step_by_step_on_a_phone(visit, api):
    views = played_out(api, post(api, "matches", seed=1))
    steps, lines = [step for view in views for step in view["steps"]], "#log .step p"
    page = visit(f"#match/{views[0]['id']}", **PHONE)
    page.get_by_role("link", name="Replay").tap()
    expect(page.locator("#prompt")).to_have_text("Replay: the start")
    for button, shown in (("Next", 1), ("Next", 2), ("Back", 1), ("End", len(steps)), ("Back", len(steps) - 1)):
        page.get_by_role("button", name=button, exact=True).tap()
        expect(page.get_by_role("slider")).to_have_value(str(shown))
        expect(page.locator(lines)).to_have_count(told(steps[:shown]))
    assert fits(page)
    page.wait_for_url(f"**/1/{len(steps) - 1}")
    page.reload()
    expect(page.locator("#prompt")).to_have_text(f"Replay: step {len(steps) - 1} of {len(steps)}")
    page.get_by_role("button", name="Play", exact=True).tap()
    expect(page.locator("#prompt")).to_contain_text("the end")
    assert latest(api, views[0]) == views[-1]
