"""Each unit's datasheet as it stands at a moment of the battle, and the Dogfights between them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from flyer_env.combat.condition import Condition, Crew
from flyer_env.datasheets import Datasheet
from flyer_env.games.air_war.forces import Forces
from flyer_env.games.air_war.state import Piece
from flyer_env.games.air_war.volleys import Profile, best_bomb, best_volley
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.state import DISTANCES, STARTING_DISTANCE
from flyer_env.memo import Memo


class Hangar:
    def __init__(self, forces: Forces) -> None:
        self.forces = forces
        self._profiles = Memo(self._profile)
        self._dogfights = Memo(self._dogfight)
        self._shared_dogfights = Memo(self._new_dogfight)
        self.volleys = Memo(best_volley, limit=50_000)
        self.bombs = Memo(best_bomb)
        self.standard_ranges = Memo(_standard_ranges)

    def profile(self, pieces: Sequence[Piece], unit: int) -> Profile:
        return self._profiles[unit]

    def dogfight(self, pieces: Sequence[Piece], attacker: int, defender: int) -> Dogfight:
        return self._dogfights[self.profile(pieces, attacker), self.profile(pieces, defender)]

    def pursuit(self, pieces: Sequence[Piece], unit: int) -> int:
        sheet = self.profile(pieces, unit).sheet
        return sheet.pursuit + sheet.traits.pursuit

    def agility(self, pieces: Sequence[Piece], unit: int) -> int:
        sheet = self.profile(pieces, unit).sheet
        return sheet.agility + sheet.traits.agility

    def will_not_die(self, pieces: Sequence[Piece], unit: int) -> bool:
        return "it_will_not_die" in self.profile(pieces, unit).sheet.active_rules

    def could_have(self, unit: int, piece: Piece) -> bool:
        return not piece.ability and piece.condition.used <= 1

    def possible_sheets(self, unit: int) -> list[Datasheet]:
        return [self.forces.units[unit].sheet]

    def most_dogfight_states(self) -> int:
        pieces = [unit.start for unit in self.forces.units]
        pairs = product(*self.forces.flyers)
        return 5 + 14 * max(len(set(self.standard_ranges[self.dogfight(pieces, *pair)].values())) for pair in pairs)

    def _profile(self, unit: int) -> Profile:
        return Profile(self.forces.units[unit], self.forces.units[unit].sheet)

    def _dogfight(self, profiles: tuple[Profile, Profile]) -> Dogfight:
        return self._shared_dogfights[profiles[0].sheet, profiles[1].sheet]

    def _new_dogfight(self, sheets: tuple[Datasheet, Datasheet]) -> Dogfight:
        scenario = self.forces.scenario
        return Dogfight(*sheets, scenario.options, _after_a_dogfight if scenario.table else _by_the_next_dogfight)


def _after_a_dogfight(condition: Condition) -> Condition:
    return condition._replace(used=0)


def _by_the_next_dogfight(condition: Condition) -> Condition:
    return _after_a_dogfight(condition)._replace(crew=Crew.STEADY)


def _standard_ranges(dogfight: Dogfight) -> dict[int, int]:
    """For each distance, the one nearest the start at which both flyers' weapons all behave in the same way."""
    standard: dict[tuple[int, ...], int] = {}
    return {
        distance: standard.setdefault(tuple(bands[distance] for bands in dogfight.exchange._bands), distance)
        for distance in sorted(DISTANCES, key=lambda distance: abs(distance - STARTING_DISTANCE))
    }
