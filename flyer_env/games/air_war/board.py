"""A battle as arrays, for `prospects` and the observation."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import product
from math import cos, radians, sin

import numpy as np

from flyer_env.combat.condition import ONCE_A_GAME
from flyer_env.combat.firing import weapon_slots
from flyer_env.datasheets import Facing, Mount
from flyer_env.games.air_war import score
from flyer_env.games.air_war.hangar import Hangar
from flyer_env.games.air_war.prospects import AIMS, BOMB, HOVERING, MOUNTS, SNAPPING, WEAPONS, Arsenal, Floats
from flyer_env.games.air_war.state import IN_RESERVE, Piece, Place
from flyer_env.games.air_war.volleys import Engagement, is_bomb, reach, shot_of
from flyer_env.memo import Memo

STATUS = (
    "strength left",
    "weapons left",
    "in Reserve",
    "on the table",
    "Hovering",
    "Snap Shots only",
    "its roll as a Wing Leader",
    "a once-a-game rule used",
)


class Board:
    """A unit's row has the columns that `prospects` names; then `status`, `lost` and its `claims` to objectives."""

    def __init__(self, hangar: Hangar) -> None:
        self.hangar, self.forces = hangar, hangar.forces
        self.objectives = self.forces.scenario.objectives
        self.lines = max(1, *(len(unit.sheet.weapons) for unit in self.forces.units))
        self.status = WEAPONS + self.lines
        self.lost = self.status + len(STATUS)
        self.claims = self.lost + 1
        self._rows = Memo(self._row, limit=20_000)
        self._punches = Memo(self._punch)

    def rows(self, pieces: Sequence[Piece]) -> Floats:
        packed = b"".join(map(self._rows.__getitem__, enumerate(pieces)))
        return np.frombuffer(packed, np.float32).reshape(len(pieces), -1)

    def stake(self, unit: int, piece: Piece) -> float:
        """What destroying it would be worth, in the payoff's units."""
        forces = self.forces
        return (forces.units[unit].sheet.points - score.points_lost(forces, unit, piece)) / forces.larger_points

    def _row(self, key: tuple[int, Piece]) -> bytes:
        index, piece = key
        forces, unit, condition = self.forces, self.forces.units[index], piece.condition
        on_table, snaps = piece.place is Place.TABLE, piece.jinking or bool(condition.crew)
        weapons, share = condition.weapons, condition.hull_points / unit.full_strength
        firing: list[float] = [min(count, weapon_slots(unit.sheet)) if unit.entry else count for count in weapons]
        if unit.is_infantry:
            firing = [count * share for count in firing]
        angle, zooms = radians(piece.heading), unit.entry is not None and not piece.hovering
        row = [on_table, *piece.at, cos(angle), sin(angle), zooms, piece.hovering, snaps, condition.hull_points]
        row += self.stake(index, piece), *firing, *[0] * (self.lines - len(firing))
        armed = sum(weapons) / max(1, sum(unit.start.condition.weapons))
        row += share, armed, piece.place in IN_RESERVE, on_table, piece.hovering, snaps
        abilities = ["", *forces.abilities.get(index, ())]
        row += abilities.index(piece.ability) / len(abilities), bool(condition.used & ONCE_A_GAME)
        row.append(score.points_lost(forces, index, piece) / forces.larger_points)
        row += [score.claim(forces, index, piece, objective.position) for objective in self.objectives]
        return np.array(row, np.float32).tobytes()

    @cached_property
    def arsenal(self) -> Arsenal:
        units, sides = self.forces.units, self.forces.sides
        punch = np.zeros((len(units), len(units), 2, len(AIMS), self.lines, len(Facing)), np.float32)
        reaches, mounts = np.zeros((len(units), self.lines), np.float32), np.zeros((len(units), self.lines), np.int64)
        starts = [unit.start for unit in units]
        for index, unit in enumerate(units):
            turns_to_aim = unit.troops or not self.forces.scenario.options.arcs
            for line, weapon in enumerate(unit.sheet.armament):
                reaches[index, line] = reach(weapon)
                mount = MOUNTS.index(Mount.TURRET if turns_to_aim else weapon.arc)
                mounts[index, line] = BOMB if is_bomb(weapon) else mount
            shooter = self.hangar.profile(starts, index)
            for enemy, zooms, aim, (side, facing) in product(sides[1 - unit.seat], (0, 1), AIMS, enumerate(Facing)):
                engagement = Engagement(
                    shooter,
                    self.hangar.profile(starts, enemy),
                    (),
                    facing=Facing.SIDE if units[enemy].is_infantry else facing,
                    hovering=aim == HOVERING and unit.sheet.hover,
                    snap_only=aim == SNAPPING,
                    target_hovering=not zooms and units[enemy].sheet.hover,
                )
                punch[index, enemy, zooms, aim, : len(unit.sheet.weapons), side] = self._punches[engagement]
        return Arsenal(punch, reaches, mounts)

    @staticmethod
    def _punch(engagement: Engagement) -> list[float]:
        weapons = enumerate(engagement.shooter.sheet.armament)
        shots = [shot_of(engagement._replace(distance=reach(weapon)), line) for line, weapon in weapons]
        return [shot.mean if shot else 0.0 for shot in shots]
