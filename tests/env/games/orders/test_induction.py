"""The induction over arrays, against the solver that lists every state."""

import random
from functools import cache
from itertools import product

import numpy as np
import pytest

from flyer_env import InputError, TooLargeError, exploitability, make_game
from flyer_env.dice import RandomDice
from flyer_env.exact import is_solvable, solution_of
from flyer_env.games.orders.exact.axes import Axes
from flyer_env.games.orders.size import count_bodies
from flyer_env.games.orders.state import Order, Phase, Unit, replaced
from flyer_env.games.orders.turn import exchange
from flyer_env.opponents import Agent, make_agent
from flyer_env.opponents.lookahead import BestResponse, Lookahead
from flyer_env.planning.advice import advice_on
from tests.env.games.orders.positions import Sky, creature, flyer
from tests.env.games.skirmish.table import gun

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
    "a heavy bomber": (
        [flyer("A", gun("primary_weapon"), BOMB | {"count": 2}, structure_points=2, never=f"escort, {CALM}")],
        [TANK | {"weapons": [gun()], "structure_points": 2}],
        {"turns": 2},
    ),
    "a ground war": (
        [flyer("A", gun(strength=3), never=CALM), TANK | {"weapons": [gun("blast")]}],
        [flyer("B", gun(strength=6), gun(name="Better"), never=CALM), LEAPERS | {"melee": {"strength": 3}}],
        {"turns": 2},
    ),
    "two bombers": ([flyer(name, gun(), BOMB, never=f"escort, {CALM}") for name in "AB"], [TANK], {"turns": 2}),
    "hover and banzai": ([flyer("A", gun(), BOMB, race="ork")], [flyer("B", hover=True, order="hover")], {"turns": 2}),
}


@cache
def small(name):
    first, second, fields = SKIES[name]
    return Sky(first, second, **fields).game


@cache
def six_turns():
    """Too large to list, though only one flyer a side may take every Order."""
    first = [flyer("A"), flyer("B", bs=4, never=CALM)]
    return Sky(first, [flyer("C", race="ork"), flyer("D", race="eldar", never=CALM)]).game


def roster(*names):
    first, second = names[: len(names) // 2], names[len(names) // 2 :]
    forces = {"first": {"name": "Us", "flyers": first}, "second": {"name": "Them", "flyers": second}}
    return make_game("orders", scenario=forces)


def erratic(observations, masks):
    """Its chances turn on every number that it sees."""
    weights = np.random.default_rng(0).normal(size=(observations.shape[1], masks.shape[1]))
    odds = np.exp(2 * np.sin(observations @ weights)) * masks
    return odds / odds.sum(axis=1, keepdims=True)


class ByStates(Agent):
    """It checks that what it is shown is what the game would show."""

    def probabilities(self, decisions):
        pairs = list(zip(decisions.states, decisions.seats, strict=True))
        observations, masks = (
            np.array([show(*pair) for pair in pairs]) for show in (self.game.observe, self.game.mask)
        )
        assert np.array_equal(observations, decisions.observations)
        assert np.array_equal(masks, decisions.masks)
        return erratic(observations, masks)


@pytest.mark.parametrize("name", SKIES)
def test_it_agrees_with_the_listing_solver(name):
    game = small(name)
    solution = solution_of(game)
    states = solution.graph.states
    nodes = [0, *random.Random(0).sample(range(len(states)), min(500, len(states)))]
    assert solution.values.std() > 0.05
    assert [game.own_solver.value(states[node]) for node in nodes] == pytest.approx(solution.values[nodes], abs=1e-12)


@pytest.mark.parametrize("source", ["uniform", "scripted", erratic, ByStates])
@pytest.mark.parametrize("name", SKIES)
def test_its_best_responses_agree_with_the_listing_solver(name, source):
    game = small(name)
    solution, agent = solution_of(game), make_agent(source, game)
    policy = agent.table()
    for seat, value in enumerate(game.own_solver.values_against(agent, (0, 1))):
        gain = (1 - 2 * seat) * (solution.value - value(game.start()))
        assert gain == pytest.approx(solution.concedes(policy, seat), abs=1e-12)


@pytest.mark.parametrize("names", [("stormfang", "valkyrie"), ("voidraven", "corvus"), ("razorshark", "dark-talon")])
def test_an_attacks_matrix_agrees_with_the_rule_for_flyers_with_many_weapons(names):
    game, generator, kinds = roster(*names), random.Random(0), set()
    rules = game.own_solver.rules
    bodies = [each[1:] for each in rules.axes.bodies]
    for (phase, order), held, earlier in product(
        [(Phase.ORDERS, None), *((Phase.SHOOTING, order) for order in Order)], set(Order) - {Order.DISENGAGE}, (0, 1)
    ):
        stances = Unit(None, order=order, ready=bool(order)), Unit(None, order=held, attackers=earlier)
        frame = tuple(rules.axes.of(index, stances[index], bodies[index]) for index in (0, 1))
        for move, legal in rules.moves(phase, frame, frame[0]).items():
            kinds.add(move.attack)
            step = rules.attack(frame, move)
            later = np.random.default_rng(0).random(tuple(map(len, step.after)))
            worth = dict(zip(product(*(axis.units for axis in step.after)), later.flat, strict=True))
            for own, other in generator.choices(np.argwhere(legal), k=2):
                odds = exchange.odds(game.forces, move, frame[0].units[own], frame[1].units[other])
                assert step.values_before(later)[own, other] == pytest.approx(
                    sum(p * worth[pair] for pair, p in odds.items())
                )
    assert len(kinds) >= 4


@pytest.mark.parametrize("name", SKIES)
def test_bodies_are_counted_as_they_are_listed(name):
    forces = small(name).forces
    for profile, (_, *bodies) in zip(forces.profiles, Axes(forces).bodies, strict=True):
        assert count_bodies(profile) == (len(bodies), sum(not body.is_rattled for body in bodies))


def test_two_flyers_a_side_over_six_turns_are_solved_exactly():
    game = six_turns()
    advice = advice_on(game, exact=True)
    assert not is_solvable(game)
    assert advice.decisions[0].options[0].value == pytest.approx(advice.value)
    best = advice.decisions[0].options[0].action
    assert make_agent("nash", game).policy(game.public_state(game.start()), "first")[best] > 0


def test_two_flyers_a_side_over_six_turns_are_graded_exactly():
    scripted = exploitability(make_agent("scripted", six_turns()))
    assert 0.01 < scripted < exploitability(make_agent("uniform", six_turns())) < 1


def test_best_play_from_the_arrays_concedes_nothing(monkeypatch):
    first, second, fields = SKIES["every order"]
    game = Sky(first, second, **fields).game
    monkeypatch.setattr("flyer_env.exact.solver.is_solvable", lambda _: False)
    assert solution_of(game).exploitability(Lookahead(game).table()) == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("listed", [True, False])
def test_a_best_response_from_either_solvers_values_is_the_listed_one(monkeypatch, listed):
    first, second, fields = SKIES["every order"]
    agent = make_agent(erratic, Sky(first, second, **fields).game)
    monkeypatch.setattr("flyer_env.exact.solver.is_solvable", lambda _: listed)
    assert BestResponse(agent).table() == pytest.approx(solution_of(agent.game).best_response(agent.table()))


def test_every_states_value_in_a_long_game_is_the_best_of_what_follows():
    game, dice = six_turns(), RandomDice(1)
    state, nash = game.start(), make_agent("nash", game)
    while not game.is_over(state):
        table, seat = nash.solved[state][0], game.turns.choices[state].seat
        assert game.own_solver.value(state) == pytest.approx(table.min() if seat else table.max(), abs=1e-12)
        state = game.advance(state, tuple(dice.generator.choice(game.legal_actions(state, s)) for s in (0, 1)), dice)


def test_a_state_that_cannot_arise_is_refused():
    game = small("two on one")
    state = game.start()
    forbidden = state.units[0]._replace(order=Order.RAM, ready=True)
    with pytest.raises(InputError, match="cannot arise"):
        game.own_solver.value(state._replace(units=replaced(state.units, 0, forbidden)))


def test_a_scenario_past_the_limits_is_refused_with_what_it_would_take():
    with pytest.raises(TooLargeError, match=r"about [\d,]+ minutes to solve exactly; the limit is 5"):
        advice_on(make_game("orders", scenario="configs/orders.yaml"), exact=True)
    with pytest.raises(TooLargeError, match="to solve exactly"):
        make_agent("nash", roster(*["sun-shark"] * 4))


def test_an_agent_that_must_be_asked_has_a_lower_limit():
    game = roster(*["stormraven"] * 2, *["stormwolf"] * 2)
    assert game.own_solver.needs().seconds < game.own_solver.needs(make_agent("scripted", game)).seconds
    with pytest.raises(TooLargeError, match="minutes to grade this agent exactly; the limit is 20"):
        exploitability(make_agent(erratic, game))
