import html
import re
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
import pytest

from flyer_app.phrases import label
from flyer_app.report import card_page
from flyer_app.study.card import card_for
from flyer_env import Datasheet, make_game
from flyer_env.exact import solution_of
from tests.app.commands import AWKWARD_NAME
from tests.army_files import NIGHT_SCYTHE, army_list, pick, profile, stormhawk


@pytest.fixture
def theirs(tmp_path):
    barge = pick("Barge", profile("Barge", "3|12|12|10|6|Flyer"))
    return army_list(tmp_path / "theirs.rosz", stormhawk(number=2), NIGHT_SCYTHE, barge)


def payoff(own, enemy):
    attacking, defending = (
        solution_of(make_game(attacker=a, defender=d)).value for a, d in ((own, enemy), (enemy, own))
    )
    return (attacking - defending) / 2


def test_import_saves_datasheets_that_load_and_spares_one_that_was_edited(flyer, theirs):
    result = flyer.json("import", theirs, "--out", "saved")
    assert [each["id"] for each in result["flyers"]] == ["stormhawk", "stormhawk", "night-scythe"]
    assert [each["name"] for each in result["skipped"]] == ["Barge"]
    assert list(map(Datasheet.load, result["files"])) == list(map(Datasheet.load, result["flyers"][1:]))
    assert "2 × Stormhawk Interceptor, 125 points each" in flyer("import", theirs, "--out", "saved")
    saved = Path(result["files"][1])
    saved.write_text(edited := saved.read_text().replace("bs: 4", "bs: 5"))
    assert "--overwrite" in flyer.refusal("import", theirs, "--out", "saved")
    assert saved.read_text() == edited


@pytest.mark.parametrize(("own", "limit", "count"), [("valkyrie", 145, 5), ("razorwing", 130, 5), ("corvus", 185, 8)])
def test_best_gives_each_legal_load_out_the_value_that_solving_it_does(flyer, theirs, own, limit, count):
    result = flyer.json("best", own, "--against", theirs, "--points", limit)
    ranking = result["ranking"]
    assert len(ranking) == count
    assert all(first["value"] >= second["value"] - 1e-9 for first, second in pairwise(ranking))
    for each in ranking:
        sheet = Datasheet.load(each["datasheet"])
        assert each["points"] == sheet.points <= limit
        assert each["value"] == pytest.approx((2 * payoff(sheet, "stormhawk") + payoff(sheet, "night-scythe")) / 3)
    assert any("Skipped Barge" in note for note in result["notes"])


def test_no_load_out_or_enemy_does_better_against_the_equilibrium_mix(flyer):
    result = flyer.json("best", "stormhawk", "crimson-hunter", "--against", "dakkajet", "--against", "stormwolf")
    mix, table = result["equilibrium"], [each["against"] for each in result["ranking"]]
    own = [sum(each["chance"] * table[each["place"]][enemy] for each in mix["own"]) for enemy in table[0]]
    theirs = [sum(chance * row[enemy] for enemy, chance in mix["theirs"].items()) for row in table]
    assert min(own) == pytest.approx(mix["value"]) == max(theirs)
    frontier = np.array(
        [[result["ranking"][place][key] for key in ("points", "value")] for place in result["frontier"]]
    )
    assert (np.diff(frontier, axis=0) > 0).all()


def test_an_upgrade_is_weighed_against_its_price(flyer, awkward):
    (upgrade,) = flyer.json("best", "nephilim", "--against", "valkyrie")["upgrades"]
    gain = payoff({"based_on": "nephilim", "add": "Twin-linked lascannon"}, "valkyrie") - payoff("nephilim", "valkyrie")
    assert (upgrade["gain"], upgrade["points_won"]) == pytest.approx((gain, 125 * gain), abs=1e-6)
    assert upgrade["worth_it"] == (125 * gain >= 5)
    assert AWKWARD_NAME in flyer("best", awkward, "--against", "dakkajet", "--against", "hemlock", "--points", 125)
    assert "cheapest load-out costs 170" in flyer.refusal("best", "nephilim", "--against", "valkyrie", "--points", 9)


def test_users_flyers_join_solve_all(flyer, theirs, awkward, monkeypatch):
    monkeypatch.setattr("flyer_app.study.roster.flyers_in", lambda _: [Datasheet.load("hemlock")])
    matchups = flyer.json("solve", "--all", "dakkajet", awkward, theirs)["matchups"]
    assert [each["defender"] for each in matchups[:5]] == [
        "hemlock",
        "dakkajet",
        AWKWARD_NAME,
        "stormhawk",
        "night-scythe",
    ]
    assert matchups[8]["value"] == pytest.approx(
        solution_of(make_game(attacker="dakkajet", defender="stormhawk")).value
    )
    assert "one too many" in flyer.refusal("solve", "dakkajet", "hemlock", "valkyrie")


def test_the_evenings_cards_are_mine_in_both_seats_against_each_enemy(flyer, theirs):
    cards = flyer.json("card", "dakkajet", theirs, "--out", "evening.html")["cards"]
    assert [each[each["seat"]] for each in cards] == ["Dakkajet"] * 4
    (alone,) = flyer.json("card", "night-scythe", "dakkajet", "--seat", "defender")["cards"]
    assert cards[3].items() >= alone.items()
    assert Path("evening.html").read_text().count('class="paper"') == 1
    assert flyer.json("card", "dakkajet", "--against", "stormhawk", "--against", "night-scythe")["cards"] == cards


def test_the_evenings_sheet_has_every_roll_and_choice_of_the_full_cards():
    games = [make_game(attacker="heldrake", defender=enemy) for enemy in ("stormtalon", "xiphon")]
    cards = [card_for(solution_of(game), 0) for game in games]
    rows = re.sub(r"<[^>]*>", "", card_page([[card] for card in cards])).split("Against ")[1:]
    for card, row in zip(cards, map(html.unescape, rows), strict=True):
        for line in chain(*card.lines.values()):
            rolls = [f"{span} {label(pick)}" for span, pick in zip(line.roll.spans, line.picks, strict=True) if span]
            assert " ".join(rolls) in row
            assert all(place in row for place in line.places if not place.startswith("anywhere"))
        assert card.grids
        for where, choices in chain(*(grid.rows.items() for grid in card.grids)):
            assert re.search(
                r"[^\n]*\n?[^\n]*".join(map(re.escape, [where, *dict.fromkeys(each.actions for each in choices)])), row
            )


def test_two_load_outs_of_one_enemy_are_told_apart(flyer):
    Path("icarus.yaml").write_text("based_on: stormhawk\nadd: Icarus stormcannon")
    cards = flyer.json("card", "dakkajet", "stormhawk", "--against", "icarus.yaml", "--seat", "attacker")["cards"]
    names = [f"Stormhawk Interceptor ({gun})" for gun in ("Las-talon", "Icarus stormcannon")]
    assert [each["defender"] for each in cards] == names


def test_decoy_launchers_count_only_against_interceptor_weapons(flyer):
    Path("icarus.yaml").write_text("based_on: stormhawk\nadd: Icarus stormcannon")
    ranking = flyer.json("best", "razorshark", "--against", "icarus.yaml", "--against", "stormhawk", "--points", 148)
    values = {tuple(each["options"]): list(each["against"].values()) for each in ranking["ranking"]}
    assert values["decoy_launchers",][0] > values[()][0]
    assert values["decoy_launchers",][1] == values[()][1]
