"""The sky alone, solved or simulated. These need the compiled kernels."""

import pytest
from pytest import approx

import flyer_env
from flyer_env.games.air_war import build
from flyer_env.planning.advice import advice_on


def sky(**scenario):
    return build({"table": False, "blue": {"flyers": "stormhawk"}, "red": {"flyers": "valkyrie"}} | scenario)


def test_one_turn_of_the_sky_is_a_dogfight_with_a_roll_for_attacker():
    plain = {"options": {"electives": False}, "superiority_weight": 0, "turns": 1}
    blue, red = ({"flyers": [{"datasheet": {"based_on": name, "points": 100}}]} for name in ("stormhawk", "valkyrie"))
    solution = flyer_env.exact.solution_of(sky(blue=blue, red=red, **plain))
    attacking, defending = flyer_env.solve("stormhawk", "valkyrie"), flyer_env.solve("valkyrie", "stormhawk")
    assert solution.tables[0].matrix[1, 1] == approx(21 / 31 * attacking.value - 10 / 31 * defending.value)


def test_advice_is_exact_where_it_can_be_and_agrees_with_the_solver():
    game = sky(turns=1)
    advice = advice_on(game)
    assert (advice.method, advice.value) == ("exact", flyer_env.exact.solution_of(game).value)
    assert advice.decisions[0].options[0].action == "fight"


def test_a_large_sky_is_simulated_or_refused_with_its_size():
    game = sky(blue={"flyers": ["stormhawk", "stormraven", "stormtalon"]}, red={"flyers": ["dakkajet", "wazbom"]})
    advice = advice_on(game, episodes=3)
    assert advice.method == "simulation" and advice.standard_error > 0 and advice.played_by == "generalist"
    assert [option.action for option in advice.decisions[-1].options if " against " in option.action]
    with pytest.raises(flyer_env.TooLargeError, match=r"about [\d,^]+ states"):
        advice_on(game, exact=True)
