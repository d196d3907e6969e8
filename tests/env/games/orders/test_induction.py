"""The induction over arrays, against the solver that lists every state."""

import random

import pytest

from flyer_env import TooLargeError, make_game
from flyer_env.graph import is_solvable
from flyer_env.policies import make_agent
from flyer_env.policies.advice import advice_on
from flyer_env.solver import solution_of
from tests.env.games.orders.positions import Sky, creature, flyer
from tests.env.games.staged.table import gun

BOMB = gun("bomb", range=None)
TANK = {"name": "Tank", "points": 80, "armour": "10/10/10"}
LEAPERS = {"name": "Leapers", "points": 50, "models": 2, "toughness": 4, "moves_as": "jump infantry"}
TROOPS = {"models": 8, "capacity": 10, "points": 40, "landing_points": 15}
CALM = "ram, disengage"

SKIES = {
    "every order": ([flyer("A")], [flyer("B", gun(count=2), race="ork")], {"turns": 3}),
    "two on one": ([flyer("A", never="ram"), flyer("B", bs=4, never="ram")], [flyer("C", never=CALM)], {"turns": 2}),
    "an escort": ([flyer("A", never=CALM), flyer("B", never=CALM, points=300)], [flyer("C", bs=5)], {"turns": 2}),
    "second side's two": ([flyer("A")], [flyer("B", never="disengage"), flyer("C", bs=2, never=CALM)], {"turns": 2}),
    "bombs and flak": ([flyer("A", never=CALM), TANK | {"weapons": [gun()]}], [flyer("B", gun(), BOMB)], {"turns": 2}),
    "reserves": ([flyer("A", in_reserve=True)], [flyer("B", hover=True, passengers=TROOPS)], {"turns": 3}),
    "leapers": ([creature("A", wounds=2)], [LEAPERS | {"melee": {"strength": 6}}], {"turns": 3, "jump_assault": True}),
    "super-heavy": ([flyer("A", structure_points=2)], [flyer("B", gun("one_use"))], {"turns": 3}),
}


@pytest.mark.parametrize("name", SKIES)
def test_it_agrees_with_the_listing_solver(name):
    first, second, fields = SKIES[name]
    game = Sky(first, second, **fields).game
    solution = solution_of(game)
    states = solution.graph.states
    nodes = [0, *random.Random(0).sample(range(len(states)), min(2000, len(states)))]
    assert solution.values.std() > 0.05
    assert [game.exact_value(states[node]) for node in nodes] == pytest.approx(solution.values[nodes], abs=1e-12)


def test_two_flyers_a_side_over_six_turns_are_solved_exactly():
    game = Sky([flyer("A"), flyer("B", bs=4)], [flyer("C", race="ork"), flyer("D", race="eldar")]).game
    advice = advice_on(game, exact=True)
    assert not is_solvable(game)
    assert advice.decisions[0].options[0].value == pytest.approx(advice.value)
    best = advice.decisions[0].options[0].action
    assert make_agent("nash", game).policy(game.public_state(game.start()), "first")[best] > 0


def test_a_scenario_past_the_limits_is_refused_with_its_size():
    with pytest.raises(TooLargeError, match="states"):
        advice_on(make_game("orders", scenario="configs/orders.yaml"), exact=True)
