"""`flyer report`, and the pages."""

import csv
import json
import re
from html import unescape
from pathlib import Path

import pytest
from pytest import approx

import flyer_env
from flyer_app.report import charts, matchup_page
from flyer_app.service import studies
from flyer_app.service.loading import Setup
from flyer_app.service.schemas import GameRequest
from flyer_app.study import verdict
from flyer_env import Datasheet, make_game
from flyer_env.datasheets import flyers_in
from flyer_env.opponents import make_agent
from flyer_env.play import match
from tests.app.commands import AWKWARD_NAME

FEW = "valkyrie", "stormhawk", "hemlock"


@pytest.fixture
def small_roster(monkeypatch):
    monkeypatch.setattr("flyer_app.study.roster.flyers_in", lambda _: flyers_in(FEW))


@pytest.fixture
def run(tmp_path):
    """The files of a run, with made-up figures."""
    (folder := tmp_path / "run").mkdir()
    (folder / "config.yaml").write_text("algo: mmd\nsettings: {attacker: stormhawk, defender: valkyrie}")
    (folder / "metrics.csv").write_text("steps,seconds,exploitability\n1000,1,0.1\n2000,2,0\n3000,3.2,0.0012\n")
    path = {"state": {"phase": "manoeuvre", "distance": 24}, "steps": [1, 2], "mixes": [[1, 0, 0], [0.1, 0.6, 0.3]]}
    (folder / "mixes.json").write_text(json.dumps([path | {"seat": seat} for seat in ("attacker", "defender")]))
    return folder


def words(page):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", page.partition("<body>")[2])).split())


def test_the_page_has_the_tables_the_choices_and_the_reason(flyer):
    assert flyer.json("report", "stormhawk", "valkyrie") == {"files": ["report.html"]}
    page = Path("report.html").read_text(encoding="utf-8")
    text = words(page)
    assert "the Stormhawk Interceptor comes out ahead by 0.148 of a kill" in text
    assert "2 Snap Turn 49.6% −0.049 +0.407 +0.260" in text
    assert 'Attacker with the lead 12–24" +0.241' in text
    assert "2 Snap Turn 61.7% −0.049 +0.000 −0.016" in text  # the Manoeuvre that the Defender's range leads to
    assert page.count('<table class="matrix">') == 4
    assert "How the agent learned" not in text


def test_fates_agree_with_played_games():
    game, left = make_game(), []
    match.play(
        [make_agent("nash", game)] * 2, 1500, 0, lambda game: game.over and left.append(game.state.conditions[1])
    )
    counts = [sum(condition.hull_points in points for condition in left) / 1500 for points in ([0], [1, 2], [3])]
    assert list(verdict.fates(game)[1]) == approx(counts, abs=0.035)
    assert sum(verdict.fates(game)[0]) == approx(1)


def test_one_more_point_is_worth_what_the_better_flyer_gains():
    nimbler = Datasheet.load({"based_on": "valkyrie", "agility": 4})
    gain = flyer_env.solve().value - flyer_env.solve("stormhawk", nimbler).value
    assert verdict.upgrades(make_game())[1]["agility"] == approx(gain) == approx(0.022, abs=5e-4)
    assert verdict.upgrades(make_game(attacker={"based_on": "stormhawk", "bs": 10}))[0]["bs"] is None


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"attacker": "hemlock", "defender": "hemlock"}, "Neither can do the other any harm"),
        ({"attacker": "valkyrie", "defender": "crimson-hunter"}, "the Crimson Hunter comes out ahead"),
        ({"attacker": "vendetta", "defender": "vendetta"}, "The Defender wins the Interception"),
        ({"attacker": {"based_on": "dakkajet", "skills": "headlong_charge"}}, "Pivot, Attacker charging"),
        ({"attacker": {"based_on": "valkyrie", "condition": {"hp": 1}}}, "1 of 3 HP"),
        ({"attacker": "heldrake", "defender": "wazbom", "electives": True}, "Range, Defender boosting"),
    ],
)
def test_unusual_matchups_have_a_page(settings, said):
    assert said in words(matchup_page(make_game(**settings)))


def test_a_run_adds_its_curve_and_its_paths(flyer, run):
    flyer("report", "stormhawk", "valkyrie", "--run", run, "--out", "new/page.html")
    text = words(Path("new/page.html").read_text(encoding="utf-8"))
    assert "After 3,000 steps of mmd, in 3 s, a best response gains 0.0012" in text
    assert "Attacker 10 / 60 / 30 Nash 21 / 50 / 30" in text
    assert "uniform blind" in text


def test_a_run_on_other_flyers_is_not_set_beside_this_solution(run):
    text = words(matchup_page(make_game(defender="vendetta"), run))
    assert "trained on other matchups" in text
    assert "blind" not in text
    assert "10 / 60 / 30" not in text


def test_plots_put_points_where_they_belong():
    plot = charts.triangle([[1, 0, 0], [0, 0.5, 0.5]], [0, 0, 1])
    top, left, right = plot.corners
    assert (*plot.path, plot.target) == (top, ((left.x + right.x) / 2, left.y), right)
    curve = charts.curve([0, 500, 1000], [0.1, 0.01, 0.001], {"blind": 0.01})
    assert [point.y for point in curve.points] == [curve.levels[name] for name in ("0.1", "0.01", "0.001")]
    assert curve.points[-1].x == curve.steps["1,000"]
    assert curve.baselines["blind"] == curve.levels["0.01"]


def test_the_roster_comes_with_a_csv_in_which_a_name_is_no_formula(flyer, small_roster, awkward):
    assert flyer.json("report", "--all", awkward)["files"] == ["roster.html", "roster.csv"]
    with Path("roster.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header[1:] == [row[0] for row in rows]
    assert header[-1] == "'" + AWKWARD_NAME
    assert float(rows[1][1]) == approx(flyer_env.solve("stormhawk", "valkyrie").value, abs=1e-6)


def test_the_services_map_is_of_the_roster_and_any_flyer_that_differs_from_it(monkeypatch):
    monkeypatch.setattr(studies, "flyers_in", lambda _: flyers_in(FEW))
    request = GameRequest(attacker={"based_on": "stormhawk", "bs": 6}, options={"arcs": False})
    page = studies.league(Setup.of(request), "all")
    value = flyer_env.solve(request.attacker, "valkyrie", arcs=False).value
    assert f'title="Stormhawk Interceptor (mine) attacking Valkyrie: {value:+.3f}"' in page
    assert page.count('<th scope="row"') == len(FEW) + 1


def test_pages_stand_alone_keep_names_as_text_fit_a_phone_and_sort(browser, flyer, small_roster, awkward, run):
    flyer("report", awkward, "valkyrie", "--run", run)
    flyer("card", awkward, "valkyrie", "--out", "card.html")
    flyer("report", "--all", awkward)
    with browser.new_page(viewport={"width": 360, "height": 740}) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        for name in ("report.html", "card.html", "roster.html"):
            page.goto(address := Path(name).absolute().as_uri())
            assert AWKWARD_NAME in page.inner_text("main")
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            assert (requests.pop(), requests) == (address, [])

        def values(selector):
            return [float(cell.get_attribute("data-value")) for cell in page.locator(selector).all()]

        page.set_viewport_size({"width": 1200, "height": 740})
        overall = values("td:nth-child(2)")
        page.locator("thead").get_by_text("Overall").click()
        assert values("td:nth-child(2)") == sorted(overall) != overall
        row = "tbody tr:last-child"
        cells = values(f"{row} td:not(.mean)")
        page.locator(f"{row} button").click()
        assert values(f"{row} td:not(.mean)") == sorted(cells, reverse=True) != cells
        assert (
            page.locator(f"{row} td").nth(3).get_attribute("title").count(page.locator("thead th").nth(4).inner_text())
        )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--run nowhere", "nowhere: not a run folder"),
        ("--run nash", "nash: not a run folder"),
        ("--all --run run", "takes no --run"),
        ("--out run", "is a folder"),
        ("--out awkward.json", "should end in .html"),
    ],
)
def test_bad_input_gets_one_line(flyer, run, arguments, cause):
    assert cause in flyer.refusal("report", *arguments.split())


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("metrics.csv", "steps,seconds,exploitability\n", "no measure of its exploitability"),
        ("metrics.csv", "exploitability\n0.1\n", "no measure of its exploitability"),
        ("metrics.csv", "steps,seconds,exploitability\n1,1,nan\n", "no measure of its exploitability"),
        ("metrics.csv", "steps,seconds,exploitability\n1,1,much\n", "metrics.csv"),
        ("mixes.json", "[{", "mixes.json"),
        (
            "mixes.json",
            '[{"state": {"phase": "interception"}, "seat": "attacker", "steps": [1], "mixes": [[1]]}]',
            "mix",
        ),
        ("config.yaml", "algo: best-response", "trained a best response"),
    ],
)
def test_a_run_with_nothing_to_show_is_refused(flyer, run, name, content, cause):
    (run / name).write_text(content)
    assert cause in flyer.refusal("report", "--run", run)
