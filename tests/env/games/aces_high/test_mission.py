"""To the death, the Ace's roll, saved missiles, and the solver that goes round by round."""

import random
from pathlib import Path

import gymnasium
import pytest
from pytest import approx

import flyer_env
from flyer_env.dice import RandomDice, RecordedDice
from flyer_env.exact import graph_of, is_solvable, solution_of, solver_of
from flyer_env.games.aces_high import Scenario, build
from flyer_env.games.dogfight import Dogfight, Options, rules
from flyer_env.opponents import make_agent
from flyer_env.rules.condition import Condition
from tests.env.combat.trials import flyer, gun
from tests.env.games.aces_high.test_aces_high import FIRST_SHOT, SIDE_ON, played
from tests.env.games.dogfight.test_narration import played as played_at_random

RELEASED = Path(__file__).parents[3] / "data" / "released" / "aces-high"
SURE_SHOT = {
    "ace": flyer(gun("skyfire", range=72, strength=10)),
    "wing": flyer(name="Foe", armour="10/10/10"),
    "to_the_death": True,
}
MISSILE = gun("one_use", name="Missile", count=3)
LEAVE = SIDE_ON[0], ("disengage", "wait")


def names(game, state, seat=0):
    return [game.action_name(state, seat, action) for action in game.legal_actions(state, seat)]


@pytest.mark.parametrize(("rounds", "value"), [(3, 37 / 64), (None, 1 - 0.75**20)])
def test_to_the_death_each_round_kills_one_time_in_four(rounds, value):
    game = build(SURE_SHOT, rounds=rounds)
    assert solver_of(game).value(game.start()) == approx(value) == solution_of(game).value
    likely = {name: chance for name, chance in game.endings().items() if chance}
    assert likely == approx({"1_kill": value, "0_kills": 1 - value, "round_cap_reached": 1 - value})


def test_the_cap_is_twenty_rounds_only_to_the_death():
    assert [build(**given).scenario.rounds for given in ({}, {"to_the_death": True})] == [5, 20]
    assert build({"ace": flyer(), "wing": flyer(), "rounds": 4}, to_the_death="yes").scenario.rounds == 4
    environment = gymnasium.make("flyer_env/AcesHigh-v0", to_the_death=True)
    assert (environment.observation_space.shape, environment.action_space.n) == ((96,), 24)


@pytest.mark.parametrize(("left", "payoff"), [((1, 0, 0), 1), ((0, 1, 0), -1), ((1, 0, 1), 0), ((0, 0, 0), 0)])
def test_only_the_last_side_flying_is_paid(left, payoff):
    game = build(SURE_SHOT, count=2)
    assert game.payoff(game.start()._replace(flyers=tuple(map(Condition, left)))) == payoff


@pytest.mark.parametrize(
    "scenario",
    [
        {"count": 3, "rounds": 3, "to_the_death": True, "faction": "Space Wolves"},
        {"count": 2, "rounds": 3, "ace": flyer(gun(), skills=["taste_for_blood", "self_repair"], hull_points=2)},
        {"rounds": 3, "ace": flyer(gun("one_use", count=2), factions=["Necrons"]), "skills": "random"},
        {"rounds": 2, "ace": flyer(gun("one_use", count=2), rules=["rokkit_boostaz"]), "electives": False},
    ],
)
def test_solving_round_by_round_agrees_with_listing_every_state(scenario):
    game = build({"ace": flyer(gun()), "wing": flyer(gun(), name="Foe", hull_points=2)} | scenario)
    solution, states = solution_of(game), graph_of(game).states
    assert len(states) <= game.size()
    nodes = [0, *random.Random(0).sample(range(len(states)), 60)]
    assert [game.own_solver.value(states[node]) for node in nodes] == approx(solution.values[nodes], abs=1e-11)
    for name, chance in game.endings().items() if game.scenario.electives else ():
        assert chance == approx(solution.expected(lambda state, name=name: game.ending(state)[name])[0], abs=1e-6)


def test_nash_plays_a_wing_that_is_too_large_to_list():
    game = build(SURE_SHOT | {"wing": flyer(gun(), hull_points=2), "count": 4})
    assert not is_solvable(game)
    assert sum(chance for name, chance in game.endings().items() if "kill" in name) == approx(1)
    assert list(make_agent("nash", game).mix(game.start(), 0).values()) == approx([1 / 4] * 4)
    with pytest.raises(flyer_env.InputError, match="no play"):
        game.own_solver.value(game.start()._replace(flyers=(Condition(1, 1), *[Condition(1)] * 4)))
    with pytest.raises(flyer_env.TooLargeError, match="minutes"):
        build(attacker="stormraven", defender="stormraven", count=4, to_the_death=True).endings()


@pytest.mark.parametrize("typed", ["random", "Random", ["random"]])
def test_a_random_skill_is_one_roll_on_the_ace_table(typed):
    game = build({"ace": "stormhawk", "wing": "valkyrie", "skills": typed})
    rolled = [played(game, game.start(), ("wait", "wait"), rolls=[face]) for face in range(1, 7)]
    table = "unshakeable armour_hunter sword_and_shield crack_shot hard_target advanced_flying_manoeuvres"
    assert [game.dogfight(state, 1).flyers[0].skills for state in rolled] == [(each,) for each in table.split()]
    assert all(game.parse_state(game.public_state(state)) == state for state in rolled)
    assert Scenario.load(game.scenario.model_dump()) == game.scenario


def test_an_ace_that_rolls_a_skill_that_it_has_takes_another():
    game = build({"ace": "stormhawk", "wing": "valkyrie", "skills": "crack shot, random"})
    assert played(game, game.start(), ("wait", "wait"), rolls=[4]).skill == "hard_target"


def test_what_works_once_a_turn_is_ready_again_in_the_next_round():
    game = build({"ace": flyer(gun()), "wing": flyer(name="Foe", skills=["warded_hull"]), "rounds": 3})
    state = played(game, game.start(), *[*SIDE_ON, FIRST_SHOT] * 2, rolls=[4, 6, 4] * 2)
    assert (state.round, state.conditions[1]) == (3, Condition(1))


def test_missiles_may_be_saved_in_every_round_but_the_last():
    game = build({"ace": flyer(gun(), MISSILE), "wing": flyer(name="Foe"), "rounds": 2})
    asked = played(game, game.start(), *SIDE_ON, FIRST_SHOT)
    assert names(game, asked) == ["no_missiles", "one_missile", "two_missiles", "any_missiles"]
    for fired, name in enumerate(names(game, asked)):
        state = played(game, asked, (name, "wait"), rolls=[1] * (1 + fired))
        assert game.public_state(state)["ace"]["weapons"] == [1, 3 - fired]
    assert game.is_over(played(game, game.start(), *LEAVE, *SIDE_ON, FIRST_SHOT, rolls=[1] * 4))


def test_nobody_is_asked_about_missiles_that_would_not_be_fired():
    game = build({"ace": flyer(gun(strength=10, count=4), MISSILE), "wing": flyer(name="Foe"), "rounds": 2})
    assert played(game, game.start(), *SIDE_ON, FIRST_SHOT, rolls=[1] * 4).round == 2


def test_saving_missiles_is_worth_something_and_is_done_for_players_who_are_not_asked():
    scenario = RELEASED / "scenario.yaml"
    asked, unasked = (solution_of(build(scenario, electives=asks)) for asks in (True, False))
    assert unasked.value == approx(asked.value, abs=1e-11)
    assert asked.value > 0.14062331 + 1e-3  # where every missile that bears is fired
    assert not any(choice.state["dogfight"]["phase"] == "volley" for choice in unasked.choices)


@pytest.mark.parametrize("pair", [("sun-shark", "razorwing"), ("stormraven", "nephilim")])
def test_the_dice_and_the_exact_odds_save_missiles_alike(pair):
    flyers = map(flyer_env.Datasheet.load, pair)
    game, asked = Dogfight(*flyers, Options(electives=True), Condition.rested, saves_missiles=True), set()
    for seed in range(25):
        dice, state = RandomDice(seed), game.start()
        while not game.is_over(state):
            actions = tuple(dice.generator.choice(game.legal_actions(state, seat)) for seat in (0, 1))
            if state.phase == "volley":
                rules.add_choices(game.matchup, state, state.winner, legal := [])  # as a kernel finds them
                assert tuple(legal) == game.legal_actions(state, state.winner) == tuple(sorted(legal))
                asked.update(names(game, state, state.winner))
            before, state = state, game.advance(state, actions, dice)
            assert state in game.outcomes(before, actions)
    assert {"one_missile", "markerlight_and_no_missiles" if "sun-shark" in pair else "two_missiles"} <= asked


def test_a_saved_missile_is_narrated():
    game = build(RELEASED / "scenario.yaml")
    dice = RecordedDice(RandomDice(0))
    for seed in range(10):
        played_at_random(game, dice, seed)
    assert "Hunter will fire one missile." in game.narrate(dice.events)


@pytest.mark.parametrize(("kind", "payoff"), [("network", 0.0903207553), ("table", 0.1406233101)])
def test_a_released_agent_plays_as_it_did(kind, payoff):
    game = build(RELEASED / "scenario.yaml")
    agent = make_agent(RELEASED / f"{kind}.safetensors", game)
    assert solution_of(game).payoff(agent.table()) == approx(payoff, abs=1e-6)
