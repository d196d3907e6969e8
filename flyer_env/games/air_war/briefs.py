"""The Air War missions as data. Blue is the Invader, and Red the Warden."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from flyer_env.engine.battle import NOBODY
from flyer_env.rules.geometry import Edge, Point, Table, distance

OBJECTIVE_POINTS, CARRIERS, FORTIFICATIONS = 3, 5, 5
_WARDEN_ZONE = 48


class Zone(NamedTuple):
    words: str = "anywhere"
    holds: Callable[[Point], bool] = lambda at: True


def _between(axis: str, least: float = -inf, most: float = inf) -> Zone:
    words = f"at {axis} {least:g} or more" if most == inf else f"at {axis} {most:g} or less"
    return Zone(words, lambda at: least <= getattr(at, axis) <= most)


class Need(NamedTuple):
    """How many of something a mission's forces have. Units are picked out as for `Brief.rules`."""

    units: str
    least: int
    most: float
    words: str


class Brief(NamedTuple):
    number: int = 0
    first: int = NOBODY
    zones: tuple[Zone, Zone] = Zone(), Zone()
    edges: tuple[Edge, Edge] = Edge.SOUTH, Edge.NORTH
    rules: Mapping[str, Mapping[str, Any]] = {}
    """Fields of `Profile`, for the units that all of these words describe."""
    needs: Sequence[Need] = ()
    objectives: int = 0
    sure_turns: int = 5
    night: bool = False
    bonus_points: bool = False
    mysteries: bool = False
    payoffs: Sequence[float] = ()
    typical_score: float = 8
    """What the hints take a win to be worth."""

    @property
    def last_turn(self) -> int:
        return self.sure_turns + 2


_A_WING = Need("invader wingman", 1, inf, "the Invader needs a Wing")
_WEST_TO_EAST = Edge.WEST, Edge.EAST

ON_POINTS = Brief()
MISSIONS = {
    "fighter_sweep": Brief(
        1,
        first=1,
        zones=(_between("x", most=24), _between("x", least=48)),
        edges=_WEST_TO_EAST,
        rules={"flyer": {"returns": True, "swoops": True, "bounty": 1}, "fighter": {"bounty": 2}},
        needs=(Need("ground", 0, 0, "only flyers take part"), Need("reserve", 0, 0, "every flyer needs an x and a y")),
        bonus_points=True,
    ),
    "tactical_strike": Brief(
        2,
        first=0,
        zones=(_between("y", most=12), _between("y", least=24)),
        rules={"invader flyer": {"saps": True}, "warden fortification": {"bounty": 1}},
        needs=(
            _A_WING,
            Need("warden fortification", FORTIFICATIONS, FORTIFICATIONS, "the Warden has 5 fortifications"),
        ),
        night=True,
        payoffs=(-1, -1, -0.5, 0, 0.5, 1),
        typical_score=2,
    ),
    "lightning_assault": Brief(
        3,
        first=0,
        zones=(_between("x", most=_WARDEN_ZONE), _between("x", least=_WARDEN_ZONE)),
        edges=_WEST_TO_EAST,
        rules={
            "invader": {"hits_and_runs": True},
            "invader flyer": {"strafing_run": True},
            "troops": {"scores_beyond": _WARDEN_ZONE},
        },
        needs=(
            _A_WING,
            Need("invader ground", 3, inf, "the Invader needs three units besides its flyers"),
            Need("invader ground deployed", 0, 0, "the Invader's ground units start in Reserve or aboard"),
        ),
        sure_turns=8,
        night=True,
        typical_score=4,
    ),
    "munitions_drop": Brief(
        4,
        first=1,
        zones=(
            Zone('within 12" of the centre', lambda at: distance(at, Table().centre) <= 12),
            Zone('more than 30" from the centre', lambda at: distance(at, Table().centre) > 30),
        ),
        rules={"invader ground": {"short_of_ammunition": True}, "warden infantry": {"returns": True, "flanks": True}},
        needs=(
            Need("invader carrier", CARRIERS, CARRIERS, "the Invader has 5 flyers with `munitions: true`"),
            Need("flyer deployed", 0, 0, "all flyers start in Reserve"),
        ),
        night=True,
        bonus_points=True,
    ),
    "crashing_thunder": Brief(
        6,
        first=0,
        zones=(_between("y", most=12), _between("y", least=36)),
        rules={"invader flyer": {"returns": True, "forgets": True}, "warden fortification": {"bounty": 1, "upkeep": 1}},
        needs=(_A_WING,),
        objectives=3,
        night=True,
        bonus_points=True,
        mysteries=True,
    ),
}
