"""`flyer card`."""

from itertools import product

import numpy as np
import pytest
from pytest import approx

import flyer_env
from flyer_app.phrases import places
from flyer_app.study.card import Die, Roll, card_for
from flyer_env.games.base import SEATS

RESULTS = {"D6": range(1, 7), "D66": [10 * tens + units for tens, units in product(range(1, 7), repeat=2)]}


def as_rolled(solution, card):
    """The policy of someone who reads a card's results, and takes the last of equally good choices."""
    game, policy = solution.game, solution.policy.copy()
    seat = game.seat_index(card["seat"])
    policy[:, seat] = solution.graph.masks[:, seat] * (solution.graph.arrays.choices[:, seat, None] <= 1)
    for roll in card["rolls"]:
        spans = [list(map(int, span.split("–"))) if span else [0] for span in roll["results"].values()]
        mix = [np.mean([span[0] <= result <= span[-1] for result in RESULTS[roll["die"]]]) for span in spans]
        policy[list(map(solution.graph.find, roll["states"])), seat, :3] = mix
    for choice in card["choices"]:
        policy[solution.graph.find(choice["state"]), seat, game.actions.index(choice["best"][-1])] = 1
    assert policy[:, seat].sum(axis=1) == approx(1)
    return policy


@pytest.mark.parametrize("die", ["auto", "D6", "d66"])
@pytest.mark.parametrize("matchup", [("stormhawk", "valkyrie"), ("sun-shark", "burna-bommer"), ("hemlock", "hemlock")])
def test_the_stated_cost_is_what_a_best_response_gains(flyer, matchup, die):
    solution = flyer_env.solve(*matchup)
    for seat, card in enumerate(flyer.json("card", *matchup, "--die", die)["cards"]):
        assert solution.concedes(as_rolled(solution, card), seat) == approx(card["cost"], abs=1e-10)


def test_the_cost_holds_with_elective_rules(flyer):
    solution = flyer_env.solve("heldrake", "wazbom", electives=True)
    for seat, card in enumerate(flyer.json("card", "heldrake", "wazbom", "--electives")["cards"]):
        assert solution.concedes(as_rolled(solution, card), seat) == approx(card["cost"], abs=1e-10)
    shown = flyer("card", "heldrake", "wazbom", "--electives")
    assert "Daemonforge" in shown
    assert "--json" not in shown


@pytest.mark.parametrize("seat", SEATS)
def test_no_other_roll_of_a_d6_concedes_less(seat):
    solution = flyer_env.solve()
    card = card_for(solution, seat, Die.D6)
    policy = as_rolled(solution, card.as_json())
    others = [counts for counts in product(range(7), repeat=3) if sum(counts) == 6]
    for line, counts in product((line for lines in card.lines.values() for line in lines), others):
        changed = policy.copy()
        changed[[table.node for table in line.tables], seat, :3] = np.divide(counts, 6)
        assert solution.concedes(changed, seat) >= card.cost - 1e-12


@pytest.mark.parametrize("seat", SEATS)
def test_a_second_die_costs_less(seat):
    fine, auto, coarse = (card_for(flyer_env.solve(), seat, die).cost for die in (Die.D66, Die.AUTO, Die.D6))
    assert 0 < fine <= auto < coarse


def test_results_are_written_as_dice_show_them():
    assert Roll(Die.D6, (1, 3, 2)).spans == ["1", "2–4", "5–6"]
    assert Roll(Die.D66, (7, 0, 29)).spans == ["11–21", "", "22–66"]


def test_the_card_in_the_terminal(flyer):
    shown = flyer("card", "stormhawk", "valkyrie", "--seat", "Attacker", "--die", "d6")
    assert "D6: 1 Wingover, 2–4 Snap Turn, 5–6 Side-slip" in shown
    assert "Defender's card" not in shown


def test_places_are_joined_only_where_every_combination_is_meant():
    def attack(distance, turn):
        return {"phase": "attack", "distance": distance, "attacker_turn": 0, "defender_turn": turn, "jinking": None}

    states = [attack(far, turn) for far in (12, 18, 30) for turn in (90, 180)] + [attack(12, 30), attack(60, 0)]
    assert places(states) == ['12", Defender turned 30°', '12–18" or 30", Defender turned 90° or 180°', '60", head-on']


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("--die d20", "'d20' is not one of"), ("--seat pilot", "unknown seat"), ("--out a.pdf", "should end in .html")],
)
def test_bad_input_gets_one_line(flyer, arguments, cause):
    assert cause in flyer.refusal("card", *arguments.split())


def test_an_interceptors_card_names_both_dice_and_says_which_to_keep():
    card = card_for(flyer_env.solve("xiphon", "stormraven"), 0)
    assert card.lines["interception"][0].text == "D6: 1–2 Climb + Pursue, 3–4 Track + Pursue, 5–6 Track + Climb"
    (keep,) = (grid for grid in card.grids if grid.phase == "keep")
    assert [best.actions for row in keep.rows.values() for best in row] == [
        "The Defender's number, or else the one below it (3 against a 1)"
    ]
