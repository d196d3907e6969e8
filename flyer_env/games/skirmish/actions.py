"""The decisions and the actions that both games have. Each game's own come after them."""

from enum import IntEnum

from flyer_env.rules.geometry import Edge, Point, Table, inward


class Decision(IntEnum):
    PACE, SPLIT, RELEASE, REROLL, WEAPON_LOST, SILENCE = range(6)


MAX_STORES = 6
"""Of one kind, in one attack."""
MOST_OPTIONS = 20
EDGES = tuple(Edge)
ENTRIES = 3 * len(EDGES)
_POINTS = "east", "north_east", "north", "north_west", "west", "south_west", "south", "south_east"
COMMON = (
    *("wait", "hold"),
    *(f"go_{point}" for point in _POINTS),
    *("drive_6", "drive_full"),
    *(f"{edge}_{third}" for edge in EDGES for third in (1, 2, 3)),
    *(f"release_{count + 1}" for count in range(MAX_STORES)),
    *("reroll", "repair"),
)
WAIT, HOLD, FIRST_MOVE, DRIVE_SLOWLY, DRIVE_FULL, FIRST_ENTRY, RELEASE_ONE, REROLL, REPAIR = map(
    COMMON.index, ("wait", "hold", "go_east", "drive_6", "drive_full", "south_1", "release_1", "reroll", "repair")
)


def entry(table: Table, action: int) -> tuple[Point, int]:
    """The middle of a third of an edge, and the heading straight in."""
    edge, third = EDGES[(action - FIRST_ENTRY) // 3], (action - FIRST_ENTRY) % 3
    return table.on_edge(edge, (2 * third + 1) / 6), inward(edge)
