"""What an option may gain and what it risks, by the dice rules. Observations and `scripted` both use it."""

from __future__ import annotations

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from flyer_env.datasheets import Facing
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.engine.records import scratch
from flyer_env.games.skirmish import markers, moving, shooting
from flyer_env.games.skirmish.actions import HOLD, MOST_OPTIONS, REPAIR, REROLL, Decision
from flyer_env.games.skirmish.aiming import SLOW, Stance
from flyer_env.games.skirmish.firing import REMEMBERED, Attack, Situation, mean_loss, weapons_fired
from flyer_env.games.skirmish.profiles import Hit, Profile
from flyer_env.games.skirmish.scenario import CHARGE, MAX_UNITS
from flyer_env.games.skirmish.shooting import MOST_TARGETS
from flyer_env.games.skirmish.state import Battle, Hint, Mark
from flyer_env.games.skirmish.targeting import aim, harm
from flyer_env.rules.geometry import HULL_ARC, Point, ahead, direction, distance, length

BAND = 3
"""Ranges are rounded up to so many inches."""
ALL_ROUND = -1.0
"""The cosine of an arc that holds every bearing."""
DEAD_AHEAD = direction(HULL_ARC).x
_REPAIR_WORTH = 0.03
"""As a share of the unit's points, for each die."""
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


def add_hints(battle: Battle, hints: list[Hint]) -> None:
    """One for each option of the present decision."""
    step, marks = battle.now, scratch(_NO_MARK, 0, MAX_UNITS)
    for enemy in battle.force(1 - step.seat):
        if battle.units[enemy].life:
            battle.add_mark(enemy, marks)
    for action in battle.options[step.seat]:
        common = step.phase <= Decision.SILENCE or action == REPAIR
        hints.append(_hint(battle, step, action, marks) if common else battle.hint(step, action, marks))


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
        radii, bearing = profile.radius + profiles[enemy].radius, turrets if along < arc * inches else weapons
        band, dealt = max(0, ceil((inches - radii) / BAND)), 0.0
        if not battle.units[enemy].hidden:
            seen = battle.tables.seen_from(spot.at, own, at, other)
            dealt = _threat(profile, bearing, own, profiles[enemy], seen, band)
        gain, gap = (
            dealt if dealt > gain else gain,
            inches if inches < gap else gap,
        )  # quicker than max and min in Python
        if exposed and along < 0:
            back = min(-along, exposed)
            band = max(0, ceil((length(across + back * east, up + back * north) - radii) / BAND))
        risk += _threat(profiles[enemy], theirs, other, profile, battle.tables.seen_from(at, other, spot.at, own), band)
    return Hint(gain, risk, gap)


@lru_cache(REMEMBERED)
def _threat(shooter: Profile, weapons: int, own: Stance, target: Profile, other: Stance, band: int) -> float:
    """The mean points that one unit destroys of another that is dead ahead and shows its side."""
    inches = BAND * band
    situation, weapons = Situation(own, other, inches, Facing.SIDE, inches), weapons & shooter.arcs[0]
    if shooter.drives and own.moved:
        weapons = weapons_fired(shooter, weapons, target, situation)
    points = min(mean_loss(shooter, weapons, target, situation), target.life) * target.points_per_life
    return points + shooter.charge_gain(own, target, other) if inches <= CHARGE else points


def attack_gain(battle: Battle, attack: Attack) -> float:
    """About how many points an attack destroys: its mean damage, up to what the target has left."""
    life = min(harm(battle, attack), battle.units[attack.target].life)
    return life * battle.tables.profiles[attack.target].points_per_life


def walk_hint(battle: Battle, number: int, action: int, marks: list[Mark]) -> Hint:
    """A vehicle only turns for now, though its gap is the one that a slow drive would leave."""
    unit, profile = battle.units[number], battle.tables.profiles[number]
    heading = unit.heading if action == HOLD else moving.heading_of(action)
    if action == HOLD or not profile.is_vehicle:
        return _standing(battle, number, heading, walk_inches(battle, number, action), marks)
    (gain, risk, gap), end = _standing(battle, number, heading, 0, marks), ahead(unit.at, heading, SLOW)
    for mark in marks:
        gap = min(gap, distance(end, mark.at))
    return Hint(gain, risk, gap)


def walk_inches(battle: Battle, number: int, action: int) -> int:
    stride = 0 if action == HOLD else battle.tables.profiles[number].stride
    return moving.reach(battle, number, moving.heading_of(action), stride)


def _standing(battle: Battle, number: int, heading: float, inches: int, marks: list[Mark]) -> Hint:
    unit, arc = battle.units[number], DEAD_AHEAD if battle.tables.profiles[number].is_vehicle else ALL_ROUND
    spot, weapons = spot_ahead(unit.at, heading, inches), 0 if unit.crew else battle.ready(number)
    return hint_at(battle, number, weapons, battle.tables.stance(number, unit.place, spot.at, inches), marks, spot, arc)


def _hint(battle: Battle, step: Step, action: int, marks: list[Mark]) -> Hint:
    phase, seat, unit, other = step
    if action == REPAIR:
        return Hint(_REPAIR_WORTH * battle.units[unit].life * battle.tables.profiles[unit].cost)
    match phase:
        case Decision.PACE:
            return _standing(battle, unit, battle.units[unit].heading, moving.pace_inches(battle, unit, action), marks)
        case Decision.SPLIT:
            return _split(battle, unit, other, NOBODY if action == HOLD else battle.target_of(seat, action))
        case Decision.REROLL:
            return _reroll(battle, unit, other, action)
        case _ if action == HOLD:
            return Hint()
        case Decision.RELEASE:
            return _release(battle, seat, unit, other, shooting.releasing(battle, unit, other, action))
    gun, gain = battle.tables.profiles[unit].guns[action - battle.tables.first_weapon], 0.0
    for own in battle.force(seat):  # what one such weapon could do to its best target
        profile = battle.tables.profiles[own]
        if battle.units[own].life:
            gain = max(gain, gun.shots.mean * profile.mean_loss(gun, Hit(Facing.SIDE)) * profile.points_per_life)
    return Hint(gain / 6 if gun.traits.one_use else gain / 2)


def _split(battle: Battle, shooter: int, target: int, another: int) -> Hint:
    targets, shares, gain = (target, battle.second, another), scratch(0, MOST_TARGETS, MOST_TARGETS), 0.0
    shooting.share_out(battle, shooter, targets, shares)
    for place in range(MOST_TARGETS):
        if shares[place]:
            gain += attack_gain(battle, aim(battle, shooter, targets[place]).using(shares[place]))
    return Hint(gain)


def _release(battle: Battle, seat: int, shooter: int, target: int, weapons: int) -> Hint:
    """The risk is what the stores might do later, at the best target that is in reach now."""
    gun, best = battle.tables.profiles[shooter].guns[battle.line], 0.0
    for enemy in battle.force(1 - seat):
        if battle.units[enemy].is_target and battle.turn < battle.tables.turns:
            aimed = aim(battle, shooter, enemy)
            if aimed.weapons & gun.bits:
                best = max(best, attack_gain(battle, aimed.using(gun.first(1))))
    return Hint(attack_gain(battle, aim(battle, shooter, target).using(weapons)), gun.working(weapons) * best)


def _reroll(battle: Battle, shooter: int, target: int, action: int) -> Hint:
    """By the first bomb."""
    aimed, profiles = aim(battle, shooter, target), battle.tables.profiles
    gun, gain, risk = profiles[shooter].guns[battle.line], 0.0, 0.0
    if action == REROLL:
        return Hint(attack_gain(battle, aimed.using(gun.first(1))))
    for unit, profile in enumerate(profiles):
        hits = markers.hits_on(battle, target, gun, markers.sighting_of(battle, aimed, gun), battle.marker, unit)
        points = hits * profile.mean_loss(gun, Hit(Facing.SIDE)) * profile.points_per_life
        gain, risk = (gain, risk + points) if profile.seat == profiles[shooter].seat else (gain + points, risk)
    return Hint(gain, risk)
