import pytest
from pytest import approx

import flyer_env
from flyer_env.dice import RandomDice, RecordedDice, Tape
from flyer_env.exact import graph_of, solution_of
from flyer_env.games.aces_high import build
from tests.env.combat.trials import flyer, gun
from tests.env.games.dogfight.test_narration import played as played_at_random

SIDE_ON = ("track", "head_for_the_clouds"), ("range_36", "wait"), ("snap_turn", "barrel_roll"), ("pivot_90", "wait")
FIRST_SHOT = "roll_left", "break_left"


def played(game, state, *moves, rolls=()):
    dice = Tape(rolls)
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
    state = played(game, game.start(), *SIDE_ON, FIRST_SHOT, ("any_missiles", "wait"), rolls=[4, 6, 4])
    ace, target = state.conditions
    assert (state.round, ace.weapons, target.hull_points, target.crew) == (2, 0, 2, 0)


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


@pytest.mark.parametrize(
    "ace", [flyer(gun(), rules=["daemonforge"], hull_points=3), flyer(gun(), rules=["rokkit_boostaz"])]
)
def test_elective_rules_are_used_as_nash_uses_them_over_the_rounds(ace):
    scenario = {"ace": ace, "wing": flyer(gun(), name="Foe", pursuit=5, hull_points=2), "rounds": 2}
    asked, unasked = (solution_of(build(scenario, electives=asks)) for asks in (True, False))
    assert unasked.value == approx(asked.value, abs=1e-11)
    assert unasked.value > solution_of(build(scenario | {"ace": ace.changed(rules=[])})).value + 1e-4
    game = unasked.game
    assert game.signature == build(scenario | {"ace": flyer()}, electives=False).signature
    for seed in range(20):
        for state in played_at_random(game, RecordedDice(RandomDice(seed)), seed)[:-1]:
            assert state in graph_of(game) and game.parse_state(game.public_state(state)) == state


@pytest.mark.parametrize(
    ("fields", "rolls", "left"),
    [
        ({"skills": ["running_repairs"]}, [4, 3, 6], 3),
        ({"skills": ["self_repair"]}, [5], 2),
        ({"rules": ["it_will_not_die"]}, [4], 1),
        ({"skills": ["running_repairs", "self_repair"]}, [4, 4, 4], 4),
    ],
)
def test_flyers_repair_between_rounds_and_not_after_the_last(fields, rolls, left):
    damaged = flyer(hull_points=4, condition={"hull_points": 1}, **fields)
    game, leave = build({"ace": flyer(), "wing": damaged, "rounds": 2}), (SIDE_ON[0], ("disengage", "wait"))
    state = played(game, game.start(), *leave, rolls=rolls)
    assert state.conditions[1].hull_points == left
    assert game.parse_state(game.public_state(state)) == state
    assert played(game, state, *leave).conditions[1].hull_points == left


def test_repairs_count_in_the_value():
    scenario = {"ace": flyer(gun(), gun(name="Other"), hull_points=3), "wing": flyer(gun(), hull_points=2), "rounds": 3}
    game = build(scenario | {"skills": ["running_repairs"]})
    assert solution_of(game).value > solution_of(build(scenario)).value + 1e-3
    assert len(graph_of(game).states) <= game.size()
