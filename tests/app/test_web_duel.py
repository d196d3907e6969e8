"""The screens of the Dogfight, Aces High and Orders, and the coach, in Chromium."""

from playwright.sync_api import expect

from tests.browsing import AWKWARD_NAME, PHONE, READY, answer_to, fits, play_out


def opened(visit, api, device=None, **request):
    view = api.post("/v1/matches", json={"seed": 1, **request}).json()
    page = visit(f"#match/{view['id']}", **device or {})
    page.wait_for_selector(READY)
    return page, view


def finished(api, view, choice):
    while not view["over"]:
        action = view["choices"][min(choice, len(view["choices"]) - 1)]["action"]
        view = api.post(f"/v1/matches/{view['id']}/moves", json={"action": action}).json()
    return view


def test_aces_high_is_fought_in_the_sky_and_its_end_is_accounted_for(visit, api):
    ace = {"based_on": "dakkajet", "name": AWKWARD_NAME}
    options = {"count": 2, "rounds": 1}
    page, view = opened(visit, api, PHONE, game="aces-high", attacker=ace, defender="dakkajet", options=options)
    expect(page.locator(".choice .name")).to_contain_text(["Attack Dakkajet 1", "Attack Dakkajet 2"])
    view = answer_to(page, lambda: page.keyboard.press("2"))
    expect(page.locator(".pilot h2")).to_have_text([AWKWARD_NAME, "Dakkajet 2"])
    expect(page.locator(".unit[aria-current] b")).to_have_text([AWKWARD_NAME, "Dakkajet 2"])
    assert fits(page)

    end = play_out(page, view, lambda: page.keyboard.press("1"))[-1]
    hulls = [flyer["hull_points"] for flyer in (end["state"]["ace"], *end["state"]["wing"])]
    assert [unit.locator(".hull i:not(.lost)").count() for unit in page.locator("#stage .unit").all()] == hulls
    expect(page.locator(".losses th")).to_contain_text([line["cause"] for line in end["steps"][-1]["scene"]["score"]])
    expect(page.locator(".method")).to_contain_text("exact solution")
    assert fits(page)


def test_the_shooting_is_drawn_from_events_and_not_from_words(visit, api):
    page, view = opened(visit, api, attacker="dakkajet", defender="dakkajet")
    hulls = page.evaluate(
        """async (fight) => {
            const sky = new (await import("/static/js/views/sky.js")).Sky(fight, 0);
            const events = [["fires", {unit: 1}], ["hull_points", {left: 2}], ["hurts_itself", {}],
                ["hull_points", {left: 1}], ["crashes", {unit: 7}], ["destroyed", {}]];
            for (const [code, facts] of events) await sky.enact({code, facts, text: "Dakkajet fires, destroyed"});
            return [...sky.element.querySelectorAll(".hull")].map((hull) => hull.ariaLabel);
        }""",
        view["opening"]["fight"],
    )
    assert hulls == ["2 of 3 hull points", "1 of 3 hull points"]


def test_orders_shows_each_order_and_who_attacks_whom(visit, api):
    page, _ = opened(visit, api, game="orders")
    own = page.locator(".line-up.attacker .unit")
    expect(page.locator(".unit[aria-current] b")).to_have_text("Lightning")
    for _ in range(2):
        answer_to(page, lambda: page.keyboard.press("1"))
    expect(page.locator(".order")).to_have_text(["Intercept", "Intercept", "Escort", "Ground Attack"])
    expect(page.locator(".attack-arrow.open")).to_have_count(2)
    page.get_by_role("button", name="Thunderbolt intercepts Fighta").focus()
    expect(page.locator(".unit.lit b")).to_have_text(["Thunderbolt", "Fighta"])
    answer_to(page, lambda: page.keyboard.press("Enter"))
    page.reload()
    expect(own.nth(1).locator(".deed")).to_have_text("intercepted Fighta")
    expect(page.locator(".attack-arrow.made.attacker")).to_have_count(1)


def test_the_coach_shows_a_mistake_where_it_was_made_and_the_habit_that_was_noticed(visit, api):
    request = {"seat": "defender", "opponent": "adaptive:0.1", "seed": 3}
    view = finished(api, api.post("/v1/matches", json=request).json(), 1)
    for _ in range(3):
        view = finished(api, api.post(f"/v1/matches/{view['id']}/games").json(), 1)
    review = api.get(f"/v1/matches/{view['id']}/review").json()
    worst = review["decisions"][review["costliest"][0]]

    page = visit()
    page.route("**/review*", lambda route: route.abort(), times=1)
    page.evaluate(f"location.hash = 'match/{view['id']}'")
    page.locator("#coach").get_by_role("button", name="Try again").click()
    expect(page.locator(".noticed")).to_contain_text(f"cost you about {view['noticed']['cost']:.3f} a game")
    expect(page.locator(".habits")).to_contain_text("Interception: Loop, 4 times in 4")
    mistake = page.locator(".mistake").first
    expect(mistake.locator("h3")).to_have_text(worst["situation"])
    expect(mistake.locator(".badge")).to_have_text(f"Cost {worst['cost']:.3f}")
    expect(mistake.locator(".distance")).to_have_text(f"{worst['state']['distance']}″")
    expect(mistake.locator(".pilot .hull i.lost")).to_have_count(0)
    assert len(page.locator(".decision").all()) == len(review["decisions"])


def test_the_coach_searches_a_game_that_is_too_large_to_solve(visit, api):
    scenario = {"turns": 1, "blue": {"flyers": ["stormhawk"]}, "red": {"flyers": ["dakkajet"]}}
    request = {"game": "air-war", "options": {"scenario": scenario}, "seed": 1}
    view = finished(api, api.post("/v1/matches", json=request).json(), 1)
    path = f"/v1/matches/{view['id']}/review"
    begun = api.get(path, params={"partial": True}).json()
    assert (begun["method"], begun["progress"], begun["value"]) == ("search", 0, None)

    page = visit(f"#match/{view['id']}")
    expect(page.locator(".method")).to_contain_text("estimates of a search")
    review = api.get(path).json()
    assert review["progress"] == 1 and review["decisions_made"] == begun["decisions_made"] > 0
    expect(page.locator(".mistake h3")).to_have_text(
        [review["decisions"][each]["situation"] for each in review["costliest"]]
    )
