"""The board of the games on a table, in Chromium."""

from playwright.sync_api import expect

from tests.browsing import AWKWARD_NAME, PHONE, READY, answer_to, fits, play_out

ON_SCREEN = """([x, y]) => {
  const point = new DOMPoint(x, -y).matrixTransform(document.querySelector(".map > svg").getScreenCTM());
  return [point.x, point.y];
}"""


def opened(visit, api, game, scenario=None, **device):
    options = {"scenario": scenario} if scenario else {}
    view = api.post("/v1/matches", json={"game": game, "options": options, "opponent": "scripted", "seed": 1}).json()
    page = visit(f"#match/{view['id']}", **device)
    page.wait_for_selector(READY)
    return page, view


def first_way(view):
    pointing = view["decision"]["pointing"]
    return [move for move in pointing["moves"] if move["way"] == next(iter(pointing["ways"])) and not move["extras"]]


def played(view):
    return [
        step["actions"][view["seat"]]
        for step in view["steps"]
        if step["reveal"] or step["actions"][view["seat"]] != "wait"
    ]


def test_pointing_shows_a_move_and_one_click_makes_all_of_it(visit, api):
    page, view = opened(visit, api, "altitude")
    stall = next(move for move in first_way(view) if move["warnings"])
    page.mouse.move(*page.evaluate(ON_SCREEN, stall["handle"]))
    expect(page.locator(".go .warning")).to_contain_text("stalls")

    move = next(move for move in first_way(view) if move["shots"] and len(move["actions"]) == 3)
    page.mouse.move(*(at := page.evaluate(ON_SCREEN, move["handle"])))
    expect(page.locator(".go .name")).to_contain_text(move["label"])
    expect(page.locator(".preview .link.shot")).to_have_count(len(move["shots"]))
    assert page.locator(".reach path").count()
    after = answer_to(page, lambda: page.mouse.click(*at))
    assert played(after)[:3] == move["actions"]
    assert after["position"]["units"][0]["at"] == move["path"][-1]


def test_on_a_phone_a_tap_shows_a_move_and_go_makes_it(visit, api):
    page, view = opened(visit, api, "altitude", **PHONE)
    move = next(move for move in first_way(view) if not move["warnings"])
    page.touchscreen.tap(*page.evaluate(ON_SCREEN, move["handle"]))
    expect(page.locator(".go .name")).to_contain_text(move["label"])
    assert fits(page)
    assert page.locator(".label text").first.bounding_box()["height"] >= 11
    assert played(answer_to(page, page.locator(".go").tap))[: len(move["actions"])] == move["actions"]


def test_a_battle_is_played_by_keyboard_to_its_score(visit, api):
    flyers = [{"datasheet": "stormhawk", "name": AWKWARD_NAME, "x": 30, "y": 6}, "dakkajet"]
    scenario = {"turns": 1, "blue": {"flyers": flyers}, "red": {"flyers": ["dakkajet"]}}
    scenario["red"]["ground"] = [{"name": "Boyz", "points": 60, "x": 60, "y": 40, "models": 10, "toughness": 4}]
    scenario["objectives"] = [{"name": "Relay", "x": 60, "y": 40, "points": 50}]
    page, view = opened(visit, api, "air-war", scenario)
    expect(page.locator(".armies summary").first).to_contain_text(AWKWARD_NAME)
    expect(page.locator(".briefing")).to_contain_text("Holds Relay")

    view = answer_to(page, lambda: page.keyboard.press("2"))
    expect(page.locator(".sky h2")).to_have_count(2)
    assert sorted(page.locator(".sky h2").all_inner_texts()) == ["Dakkajet 1", "Dakkajet 2"]
    while not (view["decision"]["pointing"] and view["decision"]["pointing"]["ways"]):
        view = answer_to(page, lambda: page.keyboard.press("1"))

    shown = page.locator(".go .name").inner_text()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".go .name")).not_to_have_text(shown, use_inner_text=True)
    label = page.locator(".go .name > span").inner_text()
    move = next(move for move in first_way(view) if move["label"] == label)
    view = answer_to(page, lambda: page.keyboard.press("Enter"))
    assert played(view)[: len(move["actions"])] == move["actions"]

    page.route("**/review*", lambda route: route.abort())  # the coach's search would compile the game
    end = play_out(page, view, lambda: page.keyboard.press("1"))[-1]
    assert page.locator("#outcome td:first-child").all_inner_texts() == [
        line["why"] for lines in end["position"]["scores"] for line in lines
    ]
    expect(page.locator("#outcome")).to_contain_text("Holds Relay")
