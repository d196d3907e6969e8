"""The rookie, the veteran, the ace and the adaptive opponent."""

import numpy as np
import pytest
from pytest import approx

import flyer_env
from flyer_env import InputError, make_game
from flyer_env.exact import solution_of
from flyer_env.exact.restricted import facing
from flyer_env.games.base import SEATS
from flyer_env.opponents import Agent, TableAgent, make_agent
from flyer_env.play import match

GAME = make_game(attacker="stormhawk", defender="valkyrie")
SOLUTION = solution_of(GAME)
MANOEUVRE = {"phase": "manoeuvre", "distance": 24}


@pytest.mark.parametrize("matchup", list(zip(flyer_env.roster_ids()[::3], flyer_env.roster_ids()[::-3], strict=True)))
def test_each_grade_concedes_less_than_the_last(matchup):
    rookie, veteran, ace = (flyer_env.exploitability(name, *matchup) for name in ("rookie", "veteran", "ace"))
    assert rookie > 0.001
    assert (veteran, ace) == approx((0.4 * rookie, 0.1 * rookie), rel=1e-3)


def test_a_rookie_is_tempted_by_what_looks_best_and_an_ace_only_a_little():
    rookie, ace, nash = (make_agent(name, GAME).policy(MANOEUVRE, "attacker") for name in ("rookie", "ace", "nash"))
    assert max(rookie, key=rookie.get) == "wingover"  # the pick with the bonus cell
    assert rookie["wingover"] - nash["wingover"] > 2 * (ace["wingover"] - nash["wingover"]) > 0


def test_a_rookies_open_choices_are_mostly_sensible():
    pivots = make_agent("rookie", GAME).policy(MANOEUVRE | {"phase": "pivot", "winner": "attacker", "lead": True}, 0)
    assert 0.6 < pivots["pivot_180"] < 0.95
    assert pivots["pivot_90"] > 2 * pivots["jink"] > 0


def biased(mix):
    policy = SOLUTION.policy.copy()
    policy[[table.node for table in SOLUTION.tables], :, :3] = mix
    return policy


def gain(plan, habit, seat):
    return (1 - 2 * seat) * (SOLUTION.payoff(facing(plan, habit, seat)) - SOLUTION.value)


def plans_in_a_match(agent, seat, other, games, after_each=lambda: None):
    """For each game, the plan under which each of its steps was played."""
    plans = []

    def watch(episode):
        if len(episode.history) == 1:
            plans.append([])
        else:
            plans[-1].append(agent.plan())
        if episode.over:
            after_each()

    match.play([agent, other][:: 1 - 2 * seat], games, 0, watch)
    return plans


@pytest.mark.parametrize("seat", SEATS)
def test_adaptive_punishes_a_habit_within_its_bound(seat):
    agent, habit = make_agent("adaptive:0.02", GAME), biased([0.6, 0.2, 0.2])
    plans = plans_in_a_match(agent, seat, TableAgent(GAME, habit), 80)
    assert all(np.array_equal(step, game[0]) for game in plans for step in game)
    assert 0.019 < max(SOLUTION.concedes(game[0], seat) for game in plans) <= 0.02
    assert gain(plans[0][0], habit, seat) < 0.002
    assert gain(plans[-1][0], habit, seat) > 0.03


@pytest.mark.parametrize("bound", [0, 0.01])
def test_the_bound_holds_against_a_player_who_baits_and_then_reads_the_plan(bound):
    agent, cheat = make_agent(f"adaptive:{bound}", GAME), TableAgent(GAME, table := biased([1, 0, 0]))
    cheat.fixed, losses = False, []

    def switch():
        losses.append(-gain(agent.plan(), table, 0))
        if len(losses) >= 15:
            table[:] = SOLUTION.best_response(agent.plan())

    plans_in_a_match(agent, 0, cheat, 45, switch)
    assert max(losses) == approx(bound, abs=1e-4)
    assert max(losses) <= bound + 1e-11


def test_adaptive_notices_a_change_of_habit():
    agent, player = make_agent("adaptive", GAME), TableAgent(GAME, table := biased([1, 0, 0]))
    player.fixed, played = False, []

    def change():
        played.append(gain(agent.plan(), biased([0, 1, 0]), 0))
        if len(played) == 20:
            table[:] = biased([0, 1, 0])

    plans_in_a_match(agent, 0, player, 100, change)
    assert played[19] < 0.01 < 0.04 < played[-1]


def test_adaptive_forgets_between_matches_and_its_twin_learns_apart():
    agent = make_agent("adaptive", GAME)
    twin = agent.twin()
    plans_in_a_match(agent, 0, TableAgent(GAME, biased([1, 0, 0])), 5)
    assert not np.array_equal(agent.plan(), SOLUTION.policy)
    agent.start_match()
    assert np.array_equal(agent.plan(), SOLUTION.policy) and np.array_equal(twin.plan(), SOLUTION.policy)


def test_no_agent_is_told_a_pick_before_it_makes_its_own():
    calls = []

    class Spy(Agent):
        def probabilities(self, decisions):
            calls.append(("asked", decisions.states[0]))
            return decisions.masks / decisions.masks.sum()

        def reveal(self, state, seat, actions):
            calls.append(("told", state))

    match.play([make_agent("nash", GAME), Spy(GAME)], 1, 0)
    assert calls[:2] == [("asked", GAME.start()), ("told", GAME.start())]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("adaptive:-1", "from 0 up"), ("adaptive:nan", "from 0 up"), ("adaptive:2%", "a number"), ("ace:1", "no number")],
)
def test_a_bad_bound_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        make_agent(name, GAME)
