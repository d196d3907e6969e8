"""What a unit stands to gain and lose at a spot, by the dice rules. Observations and `scripted` both use it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flyer_env.games.attack_run.gunnery import Situation
from flyer_env.games.attack_run.state import IN_PLAY, Place, State
from flyer_env.memo import Memo
from flyer_env.tabletop.geometry import HULL_ARC, Point, ahead, within
from flyer_env.tabletop.skirmish.survey import Mark

if TYPE_CHECKING:
    from flyer_env.games.attack_run.game import AttackRun

PIVOTED_ARC = HULL_ARC + 45
LIKELY_RUN = 12
"""How far a flyer is taken to come in, before it has halted."""
ACCESS = 2
_SITUATIONS = Memo[tuple[Place, bool, bool], Situation](Situation._make)


class Outlook:
    def __init__(self, game: AttackRun) -> None:
        self.game, self.profiles = game, game.gunnery.profiles

    def marks(self, state: State, unit: int, place: Place, *, moved: bool = False) -> list[Mark]:
        """The enemies that a unit would face in this place."""
        marks = []
        weapons, landed = state.conditions[unit].weapons, place is Place.LANDED
        for enemy in self.game.enemies(unit):
            condition, piece = state.conditions[enemy], state.pieces[enemy]
            at, theirs = piece.at, piece.place
            if theirs is Place.EDGE:
                at, theirs = ahead(at, piece.heading, LIKELY_RUN), Place.RUN
            if condition.structure and theirs in IN_PLAY:
                ours = self.profiles[unit, weapons, enemy, _SITUATIONS[theirs, moved, landed]]
                reply = _SITUATIONS[place, False, theirs is Place.LANDED]
                marks.append(
                    (at, ours, None if condition.crew else self.profiles[enemy, condition.weapons, unit, reply])
                )
        return marks

    def burden(self, state: State, flyer: int) -> float:
        """What losing a flyer costs with its passengers, as a multiple of its own points."""
        units = self.game.units
        aboard = sum(
            units[each].worth * state.conditions[each].structure for each in self.game.passengers(state, flyer)
        )
        return 1 + aboard / (units[flyer].cost or 1)

    def to_land(self, state: State, flyer: int) -> list[int]:
        return [unit for unit in self.game.passengers(state, flyer) if unit in self.game.airlifted]

    def to_fetch(self, state: State, flyer: int) -> list[int]:
        game = self.game
        return [
            unit
            for unit in game.stranded
            if state.pieces[unit].place is Place.GROUND and state.conditions[unit].structure
            if game.scenario.troops_rescued and game.has_room(state, flyer, unit)
        ]

    def goal(self, state: State, flyer: int) -> Point | None:
        """Where a transport is wanted."""
        zone = self.game.scenario.landing_zone
        if zone and self.to_land(state, flyer):
            return zone.position
        return next((state.pieces[unit].at for unit in self.to_fetch(state, flyer)), None)

    def errand(self, state: State, flyer: int, at: Point) -> float:
        """The points to be had by setting down here."""
        game = self.game
        near = (
            unit
            for unit in self.to_fetch(state, flyer)
            if within(at, state.pieces[unit].at, game.units[unit].ground_speed + ACCESS)
        )
        landing = sum(game.landing_points(state, unit, at) for unit in self.to_land(state, flyer))
        return landing + sum(game.rescue_points(state, unit) for unit in near)
