"""The order of play."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from flyer_env.dice import Dice
from flyer_env.games.base import SEATS, Actions, Game
from flyer_env.games.staged.decision import OVER, START, WAIT, Phase
from flyer_env.games.staged.observation import Observer
from flyer_env.games.staged.public import parse_state, public_state
from flyer_env.tabletop.damage_tables import VehicleState
from flyer_env.tabletop.skirmish.gunnery import Gunnery
from flyer_env.tabletop.skirmish.state import P, State, X
from flyer_env.tabletop.skirmish.survey import Facts
from flyer_env.tabletop.skirmish.units import Setting, Unit


class StagedGame(Game[State[P, X]]):
    """A subclass calls `__init__`, then `set_phases`."""

    state_type: ClassVar[Any]
    places: ClassVar[tuple[str, ...]]
    """Where a piece can be."""
    absent: ClassVar[frozenset[str]]
    """The places that are off the table."""
    out_of_reach: ClassVar[frozenset[str]] = frozenset()
    """The places where a piece cannot be shot at."""
    details: ClassVar[tuple[str, ...]] = ()
    """What `posture_numbers` adds after the place."""
    posture: ClassVar[tuple[str, ...]] = ("place",)
    """The fields that are observed of a piece, besides its position."""
    gunnery: Gunnery[P, X, Any]

    def __init__(
        self, scenario: Setting, forces: tuple[Sequence[Unit], Sequence[Unit]], actions: Sequence[str]
    ) -> None:
        """`actions` begins with `wait` and `hold`. An action for each enemy is added to it."""
        self.setting, self.table = scenario, scenario.surface
        self.units = (*forces[0], *forces[1])
        self.sides = range(len(forces[0])), range(len(forces[0]), len(self.units))
        self.owners = tuple(seat for seat in SEATS for _ in forces[seat])
        self.numbers = tuple(number for force in forces for number in range(len(force)))
        self.labels = tuple(
            f"{self.seats[seat][0].upper()}{number + 1} {unit.name}"
            for unit, seat, number in zip(self.units, self.owners, self.numbers, strict=True)
        )
        self.stake = max(1.0, *(sum(unit.cost for unit in force) for force in forces))
        self.slots = max(map(len, forces))
        self.first_target = len(actions)
        self.actions = (*actions, *(f"target_{number + 1}" for number in range(self.slots)))
        self._losses = lru_cache(maxsize=1024)(self._count_losses)
        self._last_asked: tuple[State[P, X] | None, Sequence[int]] = None, ()

    def set_phases(self, phases: Sequence[Phase[P, X]]) -> None:
        self.phases = phases
        self.decisions = {decision.name: decision for phase in phases for decision in phase.decisions}
        self.phase_numbers = {phase.name: number for number, phase in enumerate(phases)}
        self._observer = Observer(self)
        self.fields = self._observer.fields

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.setting,)

    @property
    def title(self) -> str:
        return self.setting.name

    def enemies(self, unit: int) -> range:
        return self.sides[1 - self.owners[unit]]

    def target_action(self, target: int) -> int:
        return self.first_target + self.numbers[target]

    def target_of(self, unit: int, action: int) -> int:
        return self.enemies(unit)[action - self.first_target]

    def targets(self, state: State[P, X], unit: int) -> list[int]:
        """An action for each enemy that a unit can fire at and harm."""
        conditions, pieces, lines = state.conditions, state.pieces, self.gunnery.lines
        return [
            action
            for action, enemy in enumerate(self.enemies(unit) if conditions[unit].can_shoot else (), self.first_target)
            if conditions[enemy].structure and pieces[enemy].place not in self.out_of_reach
            if lines(state, unit, enemy)
        ]

    def shot_facts(self, state: State[P, X], unit: int, action: int) -> Facts:
        target = self.target_of(unit, action)
        return self.gunnery.gain(state, target, self.gunnery.lines(state, unit, target)), 0.0, 0.0

    def opening_state(self, pieces: Sequence[P], notes: X) -> State[P, X]:
        return State(1, START, None, None, tuple(unit.fresh for unit in self.units), tuple(pieces), notes)

    # Play

    def is_over(self, state: State[P, X]) -> bool:
        return state.phase == OVER

    def legal_actions(self, state: State[P, X], seat: int) -> Sequence[int]:
        return self._options(state) if state.actor is not None and self.owners[state.actor] == seat else (WAIT,)

    def _options(self, state: State[P, X]) -> Sequence[int]:
        """The same state is asked about several times running, and is slow to hash."""
        last, options = self._last_asked
        if state is not last:
            _, _, actor, decision, _, _, _ = state
            options = (WAIT,) if decision is None or actor is None else self.decisions[decision].options(state, actor)
            self._last_asked = state, options
        return options

    def advance(self, state: State[P, X], actions: Actions, dice: Dice) -> State[P, X]:
        action = WAIT if state.actor is None else actions[self.owners[state.actor]]
        while True:
            if state.decision is not None and state.actor is not None:
                state = self.decisions[state.decision].play(state.asking(None), state.actor, action, dice)
            if state.decision is None:
                state = self._next_unit(state, dice)
            options = self._options(state)
            if len(options) > 1 or state.phase == OVER:
                if dice.narrating:
                    dice.say(self._prompt(state, options))
                return state
            action = options[0]

    def _next_unit(self, state: State[P, X], dice: Dice) -> State[P, X]:
        turn, number = state.turn, self.phase_numbers.get(state.phase, -1)
        waiting = range(0) if state.actor is None else range(state.actor + 1, self.phases[number].units.stop)
        while True:
            phase = self.phases[number]
            for unit in waiting:
                if state.conditions[unit].structure and phase.decisions[0].applies(state, unit):
                    return State(turn, phase.name, unit, phase.decisions[0].name, *state[4:])
            number += 1
            if number == len(self.phases):
                if turn == self.setting.turns:
                    return State(turn, OVER, None, None, *state[4:])
                turn, number = turn + 1, 0
                state = state._replace(turn=turn)
            if not number and dice.narrating:
                self._report(state, dice)
            _, waiting, _, opening = self.phases[number]
            if opening:
                state = opening(state, dice)

    def payoff(self, state: State[P, X]) -> float:
        first, second = self.scores(state)
        return (first - second) / self.stake

    def scores(self, state: State[P, X]) -> tuple[float, float]:
        """Each seat's points so far."""
        return self._losses(state.conditions)

    def _count_losses(self, conditions: tuple[VehicleState, ...]) -> tuple[float, float]:
        lost = [0.0, 0.0]
        for unit, condition, seat in zip(self.units, conditions, self.owners, strict=True):
            lost[seat] += (unit.fresh.structure - condition.structure) * unit.worth
        return lost[1], lost[0]

    def scripted(self, state: State[P, X], seat: int) -> Mapping[int, float]:
        options = self.legal_actions(state, seat)
        if len(options) == 1 or state.decision is None or state.actor is None:
            return {options[0]: 1.0}
        decision = self.decisions[state.decision]
        facts = decision.facts(state, state.actor, options)
        merits = [gain - decision.caution * risk - decision.haste * gap for gain, risk, gap in facts]
        return {options[merits.index(max(merits))]: 1.0}

    def observe(self, state: State[P, X], seat: int) -> NDArray[np.float32]:
        return self._observer.observe(state, seat)

    def posture_numbers(self, posture: Any) -> Sequence[float]:
        return [posture == place for place in self.places]

    def public_state(self, state: State[P, X]) -> dict[str, Any]:
        return public_state(state)

    def parse_state(self, public: Mapping[str, Any]) -> State[P, X]:
        return parse_state(self, public)

    @abstractmethod
    def piece_fits(self, state: State[P, X], unit: int) -> bool:
        """Whether a piece of a user's state is one that this unit could have."""

    def notes_fit(self, state: State[P, X]) -> bool:
        return True

    # Narration

    def say(self, dice: Dice, unit: int, text: str) -> None:
        dice.say(f"{self.labels[unit]} {text}")

    def describe(self, state: State[P, X], unit: int) -> str:
        piece = state.pieces[unit]
        if not state.conditions[unit].structure:
            return f"{self.labels[unit]}: destroyed"
        where = (
            ""
            if piece.place in self.absent
            else f" at ({piece.at.x:.0f}, {piece.at.y:.0f}) heading {piece.heading:.0f}"
        )
        return ", ".join((f"{self.labels[unit]}: {piece.place}{where}", *self.ailments(state, unit)))

    def ailments(self, state: State[P, X], unit: int) -> list[str]:
        profile, condition = self.units[unit], state.conditions[unit]
        words = [f"{condition.structure}/{profile.fresh.structure}"] if profile.fresh.structure > 1 else []
        if condition.crew:
            words.append(condition.crew.name.lower() if profile.is_vehicle else "pinned")
        return [*words, "immobilised"] if condition.immobilised else words

    def _report(self, state: State[P, X], dice: Dice) -> None:
        dice.say(f"Turn {state.turn} of {self.setting.turns}. {self.tally(state)}.")
        for unit in range(len(self.units)):
            dice.say(f"  {self.describe(state, unit)}")

    def tally(self, state: State[P, X]) -> str:
        first, second = self.scores(state)
        return f"Points: {self.seats[0]} {first:.0f}, {self.seats[1]} {second:.0f}"

    def _prompt(self, state: State[P, X], options: Sequence[int]) -> str:
        if state.decision is None or state.actor is None:
            return f"The game is over. {self.tally(state)}."
        targets = [action for action in options if action >= self.first_target]
        named = "; ".join(
            f"{self.actions[each]} is {self.labels[self.target_of(state.actor, each)]}" for each in targets
        )
        return f"{self.describe(state, state.actor)}. To choose: {state.decision}{f' ({named})' if named else ''}."
