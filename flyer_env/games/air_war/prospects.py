"""Quick estimates of what a flyer stands to win and lose at the end of each move that it could make.

They add up mean damage from the dice rules, for the weapons that would bear and reach. They leave out Wing Leaders'
rolls, the limit on weapons fired and the gains of close range, so that hundreds of places take microseconds.
"""

from __future__ import annotations

from math import cos, hypot, radians, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_env.datasheets import Mount
from flyer_env.games.air_war.actions import MOVE_STEP
from flyer_env.games.air_war.flight import HOVER_MOVE, MAXIMUM_MOVE, MINIMUM_MOVE
from flyer_env.games.air_war.score import OBJECTIVE_REACH
from flyer_env.games.air_war.shooting import BOMB_REACH
from flyer_env.jit import inlined, kernel
from flyer_env.tabletop.geometry import HULL_ARC, QUARTER

Floats = NDArray[np.float32]

# The columns of the board, which has a row for each unit. Its working weapons, line by line, come last.
ON_TABLE, X, Y, EAST, NORTH, ZOOMS, HOVERS, SNAPS, STRENGTH, STAKE, WEAPONS = range(11)
AIMS = STEADY, HOVERING, SNAPPING = range(3)
MOUNTS = tuple(Mount)
BOMB = len(MOUNTS)
_HULL, _FRONT, _SIDE, _REAR, _TURRET = map(
    MOUNTS.index, (Mount.HULL, Mount.FRONT, Mount.SIDE, Mount.REAR, Mount.TURRET)
)
_IN_HULL_ARC, _IN_QUARTER = cos(radians(HULL_ARC)), cos(radians(QUARTER))
_WITHIN_A_PIVOT = cos(radians(90 + HULL_ARC))
_LURE = 24
"""Inches from an objective at which a Transport begins to feel its pull."""


class Arsenal(NamedTuple):
    punch: Floats
    """Mean damage, by shooter, target, whether the target is Zooming, aim, weapon line and facing."""
    reach: Floats
    mount: NDArray[np.int64]
    """Like `reach`, by shooter and line."""


class Fan(NamedTuple):
    """A row of options. Each is the best of some straight runs, and differs from the last by the `next_` fields."""

    options: int
    x: float
    y: float
    heading: float
    shortest: float
    longest: float
    spread: float = 0.0
    """Degrees either way that a run may yet be turned."""
    next_x: float = 0.0
    next_y: float = 0.0
    next_heading: float = 0.0
    next_length: float = 0.0


class Flight(NamedTuple):
    """Who is flying, and how."""

    unit: int
    first_enemy: int
    enemies: int
    hovering: bool
    may_leave: bool
    may_shoot: bool
    stake: float
    width: float
    depth: float


@kernel
def survey(board: Floats, arsenal: Arsenal, prizes: Floats, flight: Flight, fan: Fan) -> Floats:
    """The gain and the risk of each option. `prizes` has the x, y and worth of each objective."""
    best = np.zeros((2, fan.options), np.float32)
    stride = 2 * MOVE_STEP if fan.spread else MOVE_STEP
    for option in range(fan.options):
        x, y, trade = fan.x + option * fan.next_x, fan.y + option * fan.next_y, -np.inf
        for turn in range(-int(fan.spread), int(fan.spread) + 1, 30):
            angle = radians(fan.heading + option * fan.next_heading + turn)
            east, north = cos(angle), sin(angle)
            inches = max(0.0, fan.shortest + option * fan.next_length)
            while inches <= fan.longest + option * fan.next_length:
                end_x, end_y, gain, risk = x + inches * east, y + inches * north, 0.0, 0.0
                on_table = -0.001 < end_x < flight.width + 0.001 and -0.001 < end_y < flight.depth + 0.001
                if on_table:
                    gain = _gain(board, arsenal, flight, end_x, end_y, east, north, inches) + _lure(
                        prizes, end_x, end_y
                    )
                    risk = _risk(board, arsenal, flight, end_x, end_y, east, north)
                if (on_table or flight.may_leave) and gain - risk > trade:
                    best[0, option], best[1, option], trade = gain, risk, gain - risk
                inches += stride
    return best


@inlined
def _facing(cosine: float) -> int:
    return 0 if cosine >= _IN_QUARTER else 2 if cosine <= -_IN_QUARTER else 1


@inlined
def _bears(mount: int, cosine: float) -> bool:
    if mount == _HULL:
        return cosine >= _IN_HULL_ARC
    return mount == _TURRET or mount == (_FRONT, _SIDE, _REAR)[_facing(cosine)]


@inlined
def _gain(
    board: Floats, arsenal: Arsenal, flight: Flight, x: float, y: float, east: float, north: float, flown: float
) -> float:
    """The worth of the best volley from here."""
    unit, best = flight.unit, 0.0
    aim = SNAPPING if board[unit, SNAPS] else HOVERING if flight.hovering else STEADY
    for enemy in range(flight.first_enemy, flight.first_enemy + flight.enemies * flight.may_shoot):
        if not board[enemy, ON_TABLE]:
            continue
        across, up = board[enemy, X] - x, board[enemy, Y] - y
        inches, along = max(0.01, np.sqrt(across * across + up * up)), across * east + up * north
        facing = _facing(-(across * board[enemy, EAST] + up * board[enemy, NORTH]) / inches)
        passed_over = abs(up * east - across * north) <= BOMB_REACH and -flown <= along <= 0
        damage, zooms = 0.0, int(board[enemy, ZOOMS])
        for line in range(arsenal.reach.shape[1]):
            mount = arsenal.mount[unit, line]
            if mount == BOMB:
                damage += (
                    passed_over
                    * min(1.0, board[unit, WEAPONS + line])
                    * arsenal.punch[unit, enemy, zooms, aim, line, 1]
                )
            elif inches <= arsenal.reach[unit, line] and _bears(mount, along / inches):
                damage += board[unit, WEAPONS + line] * arsenal.punch[unit, enemy, zooms, aim, line, facing]
        best = max(best, board[enemy, STAKE] * min(1.0, damage / board[enemy, STRENGTH]))
    return best


@inlined
def _risk(board: Floats, arsenal: Arsenal, flight: Flight, x: float, y: float, east: float, north: float) -> float:
    """What it would lose here if every enemy on the table came for it."""
    unit, damage, zooms = flight.unit, 0.0, int(not flight.hovering)
    for enemy in range(flight.first_enemy, flight.first_enemy + flight.enemies):
        if not board[enemy, ON_TABLE]:
            continue
        across, up = board[enemy, X] - x, board[enemy, Y] - y
        inches = max(0.01, np.sqrt(across * across + up * up))
        facing = _facing((across * east + up * north) / inches)
        nose_on, gap = True, inches - HOVER_MOVE * board[enemy, HOVERS]
        if board[enemy, ZOOMS]:
            ahead = -(across * board[enemy, EAST] + up * board[enemy, NORTH]) / inches
            nose_on, gap = (
                inches > MINIMUM_MOVE and ahead > _WITHIN_A_PIVOT,
                max(inches - MAXIMUM_MOVE, MINIMUM_MOVE - inches),
            )
        aim = SNAPPING if board[enemy, SNAPS] else STEADY
        for line in range(arsenal.reach.shape[1]):
            mount = arsenal.mount[enemy, line]
            if gap <= arsenal.reach[enemy, line] and (mount == _TURRET or (nose_on and mount != BOMB)):
                damage += board[enemy, WEAPONS + line] * arsenal.punch[enemy, unit, zooms, aim, line, facing]
    return flight.stake * min(1.0, damage / board[unit, STRENGTH])


@inlined
def _lure(prizes: Floats, x: float, y: float) -> float:
    best = 0.0
    for prize in range(len(prizes)):
        beyond = max(0.0, hypot(prizes[prize, 0] - x, prizes[prize, 1] - y) - OBJECTIVE_REACH)
        best = max(best, prizes[prize, 2] * (1 - beyond / _LURE) * (0.7 if beyond else 1.0))
    return best
