"""Each unit's datasheet as it stands at a moment of the battle, and the Dogfights between them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from flyer_env.combat.condition import Condition, Crew
from flyer_env.datasheets import Datasheet
from flyer_env.datasheets.skills import SKILLS
from flyer_env.games.air_war.forces import Forces
from flyer_env.games.air_war.state import Piece, Place
from flyer_env.games.air_war.volleys import Profile, best_bomb, best_volley
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.budget import check_work
from flyer_env.memo import Memo


class Hangar:
    def __init__(self, forces: Forces) -> None:
        self.forces = forces
        self._profiles = Memo(self._profile)
        self._dogfights = Memo(self._dogfight)
        self.shared_dogfights = Memo(self._new_dogfight)
        self.volleys = Memo(best_volley, limit=50_000)
        self.bombs = Memo(best_bomb)
        self._leans_on_others = [self._can_lean(unit) for unit in range(len(forces.units))]
        for pair in self.pairings():
            check_work(pair, forces.scenario.options.electives)

    def profile(self, pieces: Sequence[Piece], unit: int) -> Profile:
        piece = pieces[unit]
        if not self._leans_on_others[unit]:
            return self._profiles[unit, (piece.ability,), False, piece.blooded]
        wingmen = [
            each for each in self.forces.units[unit].flight if each != unit and pieces[each].condition.hull_points
        ]
        theirs = (skill for each in wingmen for skill in (*self.forces.units[each].sheet.skills, pieces[each].ability))
        skills = piece.ability, *(skill for skill in theirs if skill and SKILLS[skill].whole_wing)
        watched = any(pieces[each].place is Place.TABLE for each in wingmen)
        return self._profiles[unit, skills, watched, piece.blooded]

    def dogfight(self, pieces: Sequence[Piece], attacker: int, defender: int) -> Dogfight:
        return self._dogfights[self.profile(pieces, attacker), self.profile(pieces, defender)]

    def pursuit(self, pieces: Sequence[Piece], unit: int) -> int:
        sheet = self.profile(pieces, unit).sheet
        return sheet.pursuit + sheet.traits.pursuit

    def agility(self, pieces: Sequence[Piece], unit: int) -> int:
        sheet = self.profile(pieces, unit).sheet
        return sheet.agility + sheet.traits.agility

    def possible_sheets(self, unit: int) -> list[Datasheet]:
        """Its datasheet, and one with each ability that it may roll."""
        sheet = self.forces.units[unit].sheet
        return [sheet, *map(sheet.with_skills, self.forces.abilities.get(unit, ()))]

    def pairings(self) -> list[tuple[Datasheet, Datasheet]]:
        """Blue's different datasheets with Red's."""
        blue, red = ({sheet for unit in side for sheet in self.possible_sheets(unit)} for side in self.forces.flyers)
        return list(product(blue, red))

    def _can_lean(self, unit: int) -> bool:
        """Whether its skills can depend on the rest of its Wing."""
        sheets = [sheet for each in self.forces.units[unit].flight for sheet in self.possible_sheets(each)]
        return any(
            sheet.traits.boosted_by_wingman or any(SKILLS[s].whole_wing for s in sheet.skills) for sheet in sheets
        )

    def _profile(self, key: tuple[int, tuple[str, ...], bool, bool]) -> Profile:
        index, skills, watched, blooded = key
        unit = self.forces.units[index]
        sheet = unit.sheet.with_skills(*filter(None, skills)).boosted(wingman_on_table=watched, after_kill=blooded)
        return Profile(unit, sheet, self.forces.scenario.options.electives)

    def _dogfight(self, profiles: tuple[Profile, Profile]) -> Dogfight:
        return self.shared_dogfights[profiles[0].sheet, profiles[1].sheet]

    def _new_dogfight(self, sheets: tuple[Datasheet, Datasheet]) -> Dogfight:
        scenario = self.forces.scenario
        keep = Condition.refreshed if scenario.table else _by_the_next_dogfight
        return Dogfight(*sheets, scenario.options, keep, standard_ranges=not scenario.table)


def _by_the_next_dogfight(condition: Condition) -> Condition:
    return condition.refreshed()._replace(crew=Crew.STEADY)
