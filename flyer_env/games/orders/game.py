"""Dogfight 40,000 as a `Game`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.datasheets import Ignored
from flyer_env.dice import Dice, Odds, odds_of, then
from flyer_env.engine.narration import Facts
from flyer_env.games.base import Actions, Game
from flyer_env.games.orders import public, scripted
from flyer_env.games.orders.actions import FIRST_ATTACK, WAIT, action_names, action_of
from flyer_env.games.orders.forces import Forces
from flyer_env.games.orders.hints import Hints
from flyer_env.games.orders.narration import WORDING
from flyer_env.games.orders.observation import Observer
from flyer_env.games.orders.scenario import Scenario
from flyer_env.games.orders.shooting import LATER_RULES
from flyer_env.games.orders.size import most_states
from flyer_env.games.orders.state import SEAT_NAMES, Order, Phase, State
from flyer_env.games.orders.turn import Move, Play, Turns
from flyer_env.games.orders.units import Ground
from flyer_env.games.solver import Solver
from flyer_env.memo import Memo

if TYPE_CHECKING:
    from PIL.Image import Image

_WAITING = (WAIT,)


class Orders(Game[State]):
    """The sides take turns, so at most one seat decides at a time."""

    name = "orders"
    version = 1
    seats = SEAT_NAMES
    wording = WORDING

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.forces = forces = Forces(scenario)
        self.turns = Turns(forces)
        self.hints = Hints(forces, self.turns)
        self.observer = Observer(forces, self.turns, self.hints)
        self.fields, self.inputs = self.observer.fields, self.observer.inputs
        self.actions = action_names(forces)
        self._menus = Memo(self._menu, limit=4096)
        self._settled_odds = Memo(self._odds_of_settling)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.scenario,)

    @property
    def title(self) -> str:
        return " against ".join(force.name for force in self.scenario.forces)

    @property
    def idle_rules(self) -> list[Ignored]:
        """The later edition's weapon rules, and what of these rules is not played."""
        left_out = [Ignored("the table", None, "positions")] * self.scenario.positions
        for unit in (unit for unit in self.forces.profiles if unit.structure_points > 1):
            rules = ["split fire"] + ["repairs"] * isinstance(unit, Ground)
            left_out += [Ignored(unit.name, None, rule) for rule in rules]
        return left_out + [
            Ignored(unit.name, weapon.name, rule)
            for unit in self.forces.profiles
            for weapon in unit.weapons
            for rule in weapon.active_rules
            if rule in LATER_RULES
        ]

    def start(self) -> State:
        return State(1, 0, Phase.ORDERS, tuple(map(self.forces.at_start, range(len(self.forces.profiles)))))

    def is_over(self, state: State) -> bool:
        return state.phase is Phase.OVER

    def legal_actions(self, state: State, seat: int) -> Sequence[int]:
        choices = self.turns.choices[state]
        return (seat == choices.seat and tuple(self._menus[choices.orders, choices.attacks])) or _WAITING

    def _menu(self, key: tuple[tuple[Order, ...], tuple[Move, ...]]) -> dict[int, Play]:
        orders, attacks = key
        holding = [None] if attacks and not orders else []
        return dict(sorted((action_of(self.forces, play), play) for play in (*orders, *holding, *attacks)))

    def action_name(self, state: State, seat: int, action: int) -> str:
        choices, names = self.turns.choices[state], self.forces.names
        play = self._menus[choices.orders, choices.attacks].get(action) if seat == choices.seat else None
        if isinstance(play, Move):
            return f"{names[play.attacker]} {play.attack.value} {names[play.enemy]}"
        return f"{names[choices.flyer]}: {play.label}" if play else self.actions[action]

    def advance(self, state: State, actions: Actions, dice: Dice) -> State:
        return self.turns.settled(dice, self._act(dice, state, actions))

    def named(self, facts: Facts) -> Facts:
        names = {"unit": self.forces.names, "target": self.forces.names, "side": [f.name for f in self.scenario.forces]}
        return {key: each[facts[key]] for key, each in names.items() if key in facts}

    def _act(self, dice: Dice, state: State, actions: Actions) -> State:
        choices = self.turns.choices[state]
        if actions[choices.seat] == WAIT:
            return state
        play = self._menus[choices.orders, choices.attacks][actions[choices.seat]]
        if isinstance(play, Move):
            return self.turns.attack(state, play, dice)
        return self.turns.give(state, choices.flyer, play, dice) if play else self.turns.hold_fire(state, dice)

    def outcomes(self, state: State, actions: Actions) -> Odds[State]:
        choices = self.turns.choices[state]
        play = self._menus[choices.orders, choices.attacks].get(actions[choices.seat])
        acted = self.turns.attack_odds(state, play) if isinstance(play, Move) else odds_of(self._act, state, actions)
        if len(acted) == 1:
            return self._settled_odds[next(iter(acted))]
        return then(acted, self._settled_odds.__getitem__)

    def _odds_of_settling(self, state: State) -> Odds[State]:
        return odds_of(self.turns.settled, state)

    def payoff(self, state: State) -> float:
        return self.forces.lead(state.units)

    def size(self) -> int:
        return self._size

    @cached_property
    def _size(self) -> int:
        return most_states(self.forces, self.turns)

    @cached_property
    def own_solver(self) -> Solver:
        from flyer_env.games.orders.exact.induction import Induction  # SciPy is slow to import

        return Induction(self.observer, self.title)

    def asks_advice(self, state: State) -> bool:
        return state.turn == 1 and state.phase is Phase.ORDERS

    def is_past_advice(self, state: State) -> bool:
        return state.turn > 1 or self.is_over(state) or (state.side == 1 and state.phase is not Phase.ORDERS)

    def as_released(self, masks: NDArray[np.int8]) -> NDArray[np.int8]:
        """A bombing run dropped one bomb."""
        return masks[:, : FIRST_ATTACK + self.forces.slots**2]

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        return self.observer.encode(state, seat)

    def scripted(self, state: State, seat: int) -> Mapping[int, float]:
        if self.legal_actions(state, seat) is _WAITING:
            return {WAIT: 1.0}
        return {action_of(self.forces, scripted.choose(self.hints, state, self.turns.choices[state])): 1.0}

    def public_state(self, state: State) -> dict[str, Any]:
        return public.describe(self.forces, state)

    def parse_state(self, public_state: Mapping[str, Any]) -> State:
        return public.parse(self.forces, public_state)

    def draw(self, history: Sequence[State]) -> Image:
        from flyer_env.games.orders.picture import draw

        return draw(self.forces, self.turns, history)
