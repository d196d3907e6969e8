import pytest
from pytest import approx

import flyer_env
from flyer_env.dice import ScriptedDice
from flyer_env.games.aces_high import build
from flyer_env.graph import graph_of
from flyer_env.solver import solution_of
from tests.env.combat.trials import flyer, gun

SIDE_ON = ("track", "head_for_the_clouds"), ("range_36", "wait"), ("snap_turn", "barrel_roll"), ("pivot_90", "wait")
FIRST_SHOT = "roll_left", "break_left"


def played(game, state, *moves, rolls=()):
    dice = ScriptedDice(rolls)
    for names in moves:
        state = game.advance(state, tuple(game.action_index(state, *each) for each in enumerate(names)), dice)
    assert not dice.remaining
    return state


@pytest.mark.parametrize("pair", [("stormhawk", "valkyrie"), ("sun-shark", "burna-bommer"), ("dakkajet", "heldrake")])
def test_one_round_is_the_dogfight(pair):
    one_round = flyer_env.solve(*pair, game="aces-high", rounds=1, electives=False)
    assert one_round.value == approx(flyer_env.solve(*pair).value, abs=1e-12)


def test_damage_and_ammunition_carry_over_and_the_crew_recovers():
    game = build({"ace": flyer(gun("one_use")), "wing": flyer(hull_points=3)})
    state = played(game, game.start(), *SIDE_ON, FIRST_SHOT, rolls=[4, 6, 4])
    ace, target = state.conditions
    assert (state.round, ace.weapons, target.hull_points, target.crew) == (2, (0,), 2, 0)


def test_disengaging_ends_only_the_round():
    game = build({"ace": flyer(), "wing": flyer(), "rounds": 2})
    leave = SIDE_ON[0], ("disengage", "wait")
    assert not game.is_over(played(game, game.start(), *leave))
    assert game.is_over(played(game, game.start(), *leave * 2))


def test_the_ace_picks_its_target_and_is_paid_the_wings_mean_loss():
    game = build({"ace": flyer(gun()), "wing": flyer(), "count": 4, "rounds": 2})
    state = played(game, game.start(), ("target_3", "wait"), *SIDE_ON, FIRST_SHOT, rolls=[4, 3])
    assert [game.actions[action] for action in game.legal_actions(state, 0)] == ["target_1", "target_2", "target_4"]
    assert game.payoff(state) == approx(1 / 4)


def test_only_a_wing_has_a_leader():
    scenario = {"ace": "stormhawk", "wing": "stormfang", "rounds": 1}
    assert build(scenario).start().fight
    game = build(scenario, count=2)
    state = played(game, game.start(), ("wait", "wait"), rolls=[1])
    assert [game.dogfight(state, target).flyers[1].skills for target in (1, 2)] == [("keen_hunter",), ()]


def test_more_rounds_are_solved_within_their_estimated_size():
    game = build(rounds=2)
    solution = solution_of(game)
    assert len(graph_of(game).states) <= game.size()
    assert solution.value > flyer_env.solve("stormhawk", "valkyrie").value
    assert solution.exploitability(solution.policy) < 1e-9


@pytest.mark.parametrize("settings", [{"rounds": 21}, {"rounds": 0}, {"count": 5}])
def test_rounds_and_wings_have_limits(settings):
    with pytest.raises(flyer_env.InputError, match=next(iter(settings))):
        build(**settings)
