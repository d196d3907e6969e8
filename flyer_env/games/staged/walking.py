"""Moves over the ground: a unit stands, or goes its full distance towards a point of the compass."""

from __future__ import annotations

from flyer_env.games.staged.decision import HOLD
from flyer_env.memo import Memo
from flyer_env.tabletop.geometry import Point, Table
from flyer_env.tabletop.skirmish.survey import Spot, spot_ahead

_POINTS = "east", "north_east", "north", "north_west", "west", "south_west", "south", "south_east"
COMPASS = {f"go_{point}": 45 * number for number, point in enumerate(_POINTS)}


class Walks(Memo[tuple[Point, int], dict[int, Spot]]):
    """By start and inches: where `hold` and each of the `moves` that stay on the table end."""

    def __init__(self, table: Table, moves: dict[int, int]) -> None:
        super().__init__(self._ends, limit=8192)
        self.table, self.moves = table, moves

    def _ends(self, key: tuple[Point, int]) -> dict[int, Spot]:
        start, inches = key
        ends = {HOLD: spot_ahead(start, 0)}
        for action, heading in self.moves.items():
            spot = spot_ahead(start, heading, inches)
            if self.table.holds(Point(spot[0], spot[1])):
                ends[action] = spot
        return ends
