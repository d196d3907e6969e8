"""What an option may gain and what it risks, by the dice rules. Observations and `scripted` both use it."""

from __future__ import annotations

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from flyer_env.datasheets import Facing
from flyer_env.engine.records import scratch
from flyer_env.games.skirmish.aiming import Stance
from flyer_env.games.skirmish.firing import REMEMBERED, Attack, Situation, mean_loss
from flyer_env.games.skirmish.profiles import Profile
from flyer_env.games.skirmish.scenario import CHARGE, MAX_UNITS
from flyer_env.games.skirmish.state import HOLD, MOST_OPTIONS, Battle, Hint, Mark
from flyer_env.rules.geometry import Point, direction, length

BAND = 3
"""Ranges are rounded up to so many inches."""
ALL_ROUND = -1.0
"""The cosine of an arc that holds every bearing."""
NO_HINT = Hint()
_NO_MARK = Mark(0, Point(0.0, 0.0), Stance(0), 0)


class Spot(NamedTuple):
    """Where a move ends."""

    x: float
    y: float
    east: float
    north: float
    exposed: float
    """How many of its last inches an enemy may shoot at."""

    @property
    def at(self) -> Point:
        return Point(self.x, self.y)


def spot_ahead(start: Point, heading: float, inches: float = 0.0, exposed: float = 0.0) -> Spot:
    east, north = direction(heading)
    return Spot(start.x + inches * east, start.y + inches * north, east, north, exposed)


def spot_after_walk(battle: Battle, unit: int, action: int) -> Spot:
    tables, at = battle.tables, battle.units[unit].at
    if action == HOLD:
        return spot_ahead(at, 0)
    return spot_ahead(at, 45 * (action - tables.first_move), tables.profiles[unit].stride)


def add_hints(battle: Battle, hints: list[Hint]) -> None:
    """One for each option of the present decision."""
    step, marks = battle.now, scratch(_NO_MARK, 0, MAX_UNITS)
    for enemy in battle.force(1 - step.seat):
        if battle.units[enemy].life:
            battle.add_mark(enemy, marks)
    for action in battle.options[step.seat]:
        hints.append(battle.hint(step, action, marks))


def best_option(battle: Battle, caution: float, haste: float) -> int:
    """The first with the most gain − `caution` × risk − `haste` × gap."""
    hints, best, most = scratch(NO_HINT, 0, MOST_OPTIONS), 0, 0.0
    add_hints(battle, hints)
    for option, hint in enumerate(hints):
        merit = hint.gain - caution * hint.risk - haste * hint.gap
        if not option or merit > most:
            best, most = option, merit
    return battle.options[battle.now.seat][best]


def hint_at(battle: Battle, unit: int, weapons: int, own: Stance, marks: list[Mark], spot: Spot, arc: float) -> Hint:
    """The gain from the best target, the risk from all the enemies' fire, and the gap to the nearest.

    Forward weapons bear within the angle whose cosine is `arc`.
    """
    profiles = battle.tables.profiles
    profile, gain, risk, gap = profiles[unit], 0.0, 0.0, 1000.0
    x, y, east, north, exposed = spot
    turrets = weapons & profile.arcs[-1]
    for enemy, at, other, theirs in marks:
        across, up = at.x - x, at.y - y
        inches, along = length(across, up), across * east + up * north
        band, bearing = ceil(inches / BAND), turrets if along < arc * inches else weapons
        dealt = _threat(profile, bearing, own, profiles[enemy], other, band)
        gain, gap = (
            dealt if dealt > gain else gain,
            inches if inches < gap else gap,
        )  # quicker than max and min in Python
        if exposed and along < 0:
            back = min(-along, exposed)
            band = ceil(length(across + back * east, up + back * north) / BAND)
        risk += _threat(profiles[enemy], theirs, other, profile, own, band)
    return Hint(gain, risk, gap)


@lru_cache(REMEMBERED)
def _threat(shooter: Profile, weapons: int, own: Stance, target: Profile, other: Stance, band: int) -> float:
    """The mean points that one unit destroys of another that is dead ahead and shows its side."""
    inches = BAND * band
    loss = mean_loss(shooter, weapons & shooter.arcs[0], target, Situation(own, other, inches, Facing.SIDE, inches))
    points = min(loss, target.life) * target.points_per_life
    return points + shooter.charge_gain(own, target, other) if inches <= CHARGE else points


def attack_gain(battle: Battle, attack: Attack) -> float:
    """About how many points an attack destroys: its mean damage, up to what the target has left."""
    shooter, target = battle.tables.profiles[attack.shooter], battle.tables.profiles[attack.target]
    loss = mean_loss(shooter, attack.weapons, target, attack.situation)
    return min(loss, battle.units[attack.target].life) * target.points_per_life
