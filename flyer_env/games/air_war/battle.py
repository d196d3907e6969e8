"""A battle being played: a working copy of a state, which the rules change step by step."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from flyer_env.combat.condition import DESTROYED, Condition, Fate
from flyer_env.dice import Dice
from flyer_env.games.air_war.state import IN_RESERVE, NOBODY, Legal, Piece, Place, Record, State, Step
from flyer_env.games.base import Actions

if TYPE_CHECKING:
    from flyer_env.games.air_war.game import AirWar


class Battle:
    def __init__(self, game: AirWar, state: State, dice: Dice) -> None:
        self.game, self.dice = game, dice
        self.forces, self.units, self.scenario = game.forces, game.forces.units, game.scenario
        self.table = game.scenario.surface
        self.turn, self.fight, self.first, self.record = state.turn, state.fight, state.first, state.record
        self.reserve_modifiers, self.superiority_turns = state.reserve_modifiers, state.superiority_turns
        self.pieces, self.agenda = list(state.pieces), list(state.agenda)

    def state(self, legal: tuple[Legal, Legal]) -> State:
        return State(
            self.turn,
            tuple(self.pieces),
            tuple(self.agenda),
            self.fight,
            self.first,
            self.reserve_modifiers,
            self.superiority_turns,
            self.record,
            legal,
        )

    def then(self, *steps: Step) -> None:
        """Do these next, before the rest of the agenda."""
        self.agenda[:0] = steps

    def change(self, unit: int, **fields: Any) -> None:
        self.pieces[unit] = self.pieces[unit]._replace(**fields)

    def say(self, unit: int, text: str) -> None:
        if self.dice.narrating:
            self.dice.say(f"{self.units[unit].name} {text}")

    def in_reserve(self, seat: int) -> list[int]:
        """A side's flyers in Reserve or Ongoing Reserve."""
        return [unit for unit in self.forces.flyers[seat] if self.pieces[unit].place in IN_RESERVE]

    def on_table(self, units: list[int]) -> list[int]:
        return [unit for unit in units if self.pieces[unit].place is Place.TABLE]

    def passengers(self, carrier: int) -> list[int]:
        ground = self.forces.ground[self.units[carrier].seat]
        return [unit for unit in ground if self.pieces[unit].carrier == carrier]

    def leave_in(self, unit: int, condition: Condition, attacker: int = NOBODY) -> None:
        """Give a unit its condition after an attack, and remove it with its passengers if that destroyed it."""
        if condition.hull_points:
            self.change(unit, condition=condition)
            return
        piece = self.pieces[unit]
        wreck = Piece(DESTROYED, Place.WRECK, piece.at, piece.heading)
        self.pieces[unit] = wreck if piece.place is Place.TABLE else Piece(DESTROYED, Place.LOST)
        for passenger in self.passengers(unit):
            self.say(passenger, "is lost with the Transport.")
            self.pieces[passenger] = Piece(DESTROYED, Place.LOST)
        kills, fates = list(self.record.kills), list(self.record.fates)
        fates[unit] = condition.fate or Fate.WRECKED
        if attacker != NOBODY and self.units[unit].counts_as_kill:
            kills[attacker] += 1
            if self.game.hangar.profile(self.pieces, attacker).sheet.traits.boosted_by_kill:
                self.change(attacker, killed=True)
        self.record = Record(tuple(kills), tuple(fates))


class Procedure(NamedTuple):
    """A phase in which nobody chooses."""

    play: Callable[[Battle, Step], None]


class Decision(NamedTuple):
    """A phase in which the step's seat chooses. It is skipped if it has no option, and played at once if it has one."""

    options: Callable[[Battle, Step], Legal]
    play: Callable[[Battle, Step, int], None]


class JointDecision(NamedTuple):
    """A phase in which both seats act at once. It is skipped if its options are None."""

    options: Callable[[Battle, Step], tuple[Legal, Legal] | None]
    play: Callable[[Battle, Step, Actions], None]


Stage = Procedure | Decision | JointDecision
