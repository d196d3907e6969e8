"""The sweeps over a compiled game, against plain recursion over the game itself."""

from functools import cache
from itertools import product

import numpy as np
import pytest
from pytest import approx

import flyer_env
from flyer_env.exact import solution_of
from flyer_env.exact.comparison import compare
from flyer_env.exact.restricted import facing, safe_reply
from flyer_env.games.base import SEATS, Game


class Ladder(Game):
    """Three random tables of any shape, one after another. A state is its rung and one of three places on it."""

    name, title, seats, fields = "ladder", "Ladder", ("first", "second"), ()
    actions = (*"abcde", "wait")
    observe = draw = scripted = None

    def __init__(self, seed):
        generator = np.random.default_rng(seed)
        self.counts = generator.integers(1, 6, (3, 3, 2))
        self.weights = generator.random((3, 3, 5, 5, 3)) ** 4
        self.payoffs = generator.uniform(-1, 1, 3)

    def start(self):
        return 0, 0

    def is_over(self, state):
        return state[0] == 3

    def legal_actions(self, state, seat):
        return range(5 - self.counts[state][seat], 5)

    def advance(self, state, actions, dice):
        return state[0] + 1, dice.pick(self.weights[state][actions].tolist())

    def payoff(self, state):
        return self.payoffs[state[1]]

    def size(self):
        return 10


@pytest.fixture(params=[0, 1, 2, "dogfight"], scope="module")
def solution(request):
    return (
        flyer_env.solve("dakkajet", "vendetta") if request.param == "dogfight" else solution_of(Ladder(request.param))
    )


def random_policy(solution, seed=0):
    weights = np.random.default_rng(seed).random(solution.policy.shape) * solution.graph.masks
    return weights / weights.sum(axis=2, keepdims=True)


def by_recursion(solution, policy, responder=None):
    game = solution.game

    @cache
    def value(state):
        if game.is_over(state):
            return game.payoff(state)
        legal = [list(game.legal_actions(state, seat)) for seat in SEATS]
        cells = [sum(p * value(end) for end, p in game.outcomes(state, pair).items()) for pair in product(*legal)]
        matrix = np.reshape(cells, (len(legal[0]), -1))
        row, column = (policy[solution.graph.node(state), seat, legal[seat]] for seat in SEATS)
        return {None: row @ matrix @ column, 0: (matrix @ column).max(), 1: (row @ matrix).min()}[responder]

    return value(game.start())


def test_neither_seat_can_gain_on_the_equilibrium(solution):
    assert [by_recursion(solution, solution.policy, seat) for seat in (None, *SEATS)] == approx([solution.value] * 3)
    assert solution.exploitability(solution.policy) == approx(0, abs=1e-10)


def test_any_policy_is_graded_exactly(solution):
    policy = random_policy(solution)
    first, second = (by_recursion(solution, policy, seat) for seat in SEATS)
    assert solution.payoff(policy) == approx(by_recursion(solution, policy))
    assert [solution.concedes(policy, seat) for seat in SEATS] == approx(
        [solution.value - second, first - solution.value]
    )
    assert solution.exploitability(policy) == approx((first - second) / 2)
    assert first - second > 1e-4


@pytest.mark.parametrize("seat", SEATS)
def test_the_best_response_earns_all_that_is_conceded(solution, seat):
    policy = random_policy(solution)
    assert solution.payoff(facing(solution.best_response(policy), policy, seat)) == approx(
        by_recursion(solution, policy, seat)
    )


@pytest.mark.parametrize(("seat", "bound"), list(product(SEATS, [0, 0.003, 0.05])))
def test_a_safe_reply_keeps_its_bound_and_does_no_worse_than_the_equilibrium(solution, seat, bound):
    habit, sign = random_policy(solution), 1 - 2 * seat
    reply = safe_reply(solution, habit, seat, bound)
    assert sign * (solution.value - by_recursion(solution, reply, 1 - seat)) <= bound + 1e-9
    own, steady = (sign * solution.payoff(facing(policy, habit, seat)) for policy in (reply, solution.policy))
    assert own >= steady - 1e-9


def test_the_chances_of_the_endings_add_to_one_and_give_the_value(solution):
    endings = solution.reach[solution.graph.unfinished :]
    payoffs = list(map(solution.game.payoff, solution.graph.states[solution.graph.unfinished :]))
    assert [endings.sum(), endings @ payoffs] == approx([1, solution.value])
    assert solution.expected(solution.game.payoff) == approx(solution.values)


def test_tied_choices_are_split_evenly():
    solution = flyer_env.solve("stormhawk", "valkyrie")
    choice = solution.choice(solution.graph.find({"phase": "range", "winner": "attacker", "lead": True}))
    assert choice.best == ("range_12", "range_18", "range_24")
    assert sorted(solution.policy[choice.node, 0])[-4:] == approx([0, 1 / 3, 1 / 3, 1 / 3])


def test_a_table_where_nobody_can_be_hurt_is_flagged_and_played_evenly():
    for table in flyer_env.solve("hemlock", "hemlock").tables:
        assert (table.unique, [*table.row, *table.column]) == (False, approx([1 / 3] * 6))


def test_a_mix_is_judged_by_its_distance_to_any_equilibrium():
    solution = flyer_env.solve("stormhawk", "valkyrie")
    state = {"phase": "attack", "distance": 12, "attacker_turn": 0, "defender_turn": 90, "jinking": None}
    table, policy = solution.table(solution.graph.find(state)), solution.policy.copy()
    policy[table.node, :, :3] = [1, 0, 0], [0.75, 0.25, 0]  # the Defender's only mistake is to hold steady
    attacker, defender = compare(solution, policy, table)
    assert (attacker.distance, attacker.concedes) == approx((0, 0))
    assert (defender.distance, defender.concedes) == approx((0.25, 0.25 * np.ptp(table.matrix)))
