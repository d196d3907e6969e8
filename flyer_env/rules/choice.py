"""Which weapons a flyer fires in a Dogfight: the set with the best chance of a kill.

`combat.gunnery` ranks the same sets for the exact solver, and the tests hold the two together.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from flyer_env.engine.records import scratch
from flyer_env.rules.armour import can_penetrate
from flyer_env.rules.chances import MOST_CELLS, Target, after_attack, hull_points_left
from flyer_env.rules.firing import (
    Attack,
    Firing,
    aerial_strike,
    attack_of,
    can_fire,
    punch_of,
    snap_shoots,
    strikes,
)
from flyer_env.rules.gun import Gun, Working, bit_count
from flyer_env.rules.sheet import Sheet

TIE = 1e-12


class Choice(NamedTuple):
    fired: Working
    kills: float
    hull_points_left: float


def able_weapons(shooter: Sheet, target: Sheet, firing: Firing, weapons: int) -> int:
    """Those of these that can fire, and can hurt the target."""
    able = 0
    for gun in shooter.guns:
        if weapons & gun.bits and gun.traits.drone == firing.drones and can_fire(gun, firing, snap_shoots(gun, firing)):
            punch = punch_of(gun, shooter, target, firing)
            if can_penetrate(
                punch._replace(dice=2) if shooter.traits.armourbane_on_six and not firing.drones else punch
            ):
                able |= weapons & gun.bits
    return able


def savable(shooter: Sheet) -> int:
    """The missiles that a limit counts. Weapons that use no slot always fire."""
    return shooter.one_use & ~(shooter.slotless | shooter.defensive | shooter.bombs)


def snaps_in(gun: Gun, shooter: Sheet, firing: Firing, fired: int) -> bool:
    """Ordnance makes the rest of its volley Snap Shoot."""
    return snap_shoots(gun, firing) or (fired & shooter.ordnance != 0 and not (gun.traits.ordnance or firing.drones))


def attack_in(gun: Gun, shooter: Sheet, target: Sheet, firing: Firing, fired: int, first: bool) -> Attack:
    keener = firing._replace(bs_bonus=firing.bs_bonus + shooter.traits.first_weapon_bs) if first else firing
    return attack_of(gun, shooter, target, keener, snaps_in(gun, shooter, firing, fired))


def after_volley(cells: list[float], shape: Target, shooter: Sheet, target: Sheet, firing: Firing, fired: int) -> None:
    cells[shape.cell(shape.hull_points, 0, shape.used)] = 1.0
    after_fire(cells, shape, shooter, target, firing, fired)


def after_fire(cells: list[float], shape: Target, shooter: Sheet, target: Sheet, firing: Firing, fired: int) -> None:
    if strikes(shooter, firing):
        after_attack(cells, shape, aerial_strike(shooter, target, firing))
    first = True
    for gun in shooter.guns:
        for _ in range(gun.working(fired)):
            after_attack(cells, shape, attack_in(gun, shooter, target, firing, fired, first))
            first = False


@lru_cache(maxsize=1 << 14)
def best_choice(shooter: Sheet, target: Sheet, firing: Firing, weapons: int, shape: Target) -> Choice:
    """By kills, then damage, then fewer weapons, then earlier ones. Those that use no slot always fire."""
    able = able_weapons(shooter, target, firing, weapons)
    free = able & (shooter.slotless | firing.defensive)
    most = bit_count(able) if firing.drones else min(bit_count(able & ~free), shooter.slots - firing.slots_taken)
    most = min(most, bit_count(able & ~free & ~savable(shooter)) + firing.missiles)
    # Only with these can one more weapon fail to help.
    skills = (
        shooter.traits.first_weapon_bs
        or shooter.traits.armourbane_on_six
        or target.traits.plating
        or target.traits.void_shields
    )
    best = Choice(0, -1.0, 0.0)
    for size in range(0 if able & shooter.ordnance or skills else most, most + 1):
        best = _best_of(shooter, target, firing, shape, able & ~free, 0, free, size, best)
    return best


def _best_of(
    shooter: Sheet,
    target: Sheet,
    firing: Firing,
    shape: Target,
    able: int,
    line: int,
    fired: int,
    more: int,
    best: Choice,
) -> Choice:
    """The better of `best` and each way to add `more` weapons to those `fired`, from this line on."""
    if bit_count(fired & savable(shooter)) > firing.missiles:
        return best
    if not more:
        choice = _choice(shooter, target, firing, shape, fired)
        kills, harm = choice.kills - best.kills, best.hull_points_left - choice.hull_points_left
        return choice if kills > TIE or (kills > -TIE and harm > TIE) else best
    if line < len(shooter.guns):
        gun = shooter.guns[line]
        for count in range(min(more, gun.working(able)), -1, -1):
            best = _best_of(
                shooter, target, firing, shape, able, line + 1, fired | gun.first(count), more - count, best
            )
    return best


def _choice(shooter: Sheet, target: Sheet, firing: Firing, shape: Target, fired: int) -> Choice:
    cells = scratch(0.0, shape.size, MOST_CELLS)
    after_volley(cells, shape, shooter, target, firing, fired)
    return Choice(fired, cells[0], hull_points_left(cells, shape))
