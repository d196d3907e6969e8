"""The rules that a flyer's owner may call on for one volley: daemonforge and markerlights."""

from __future__ import annotations

from typing import NamedTuple

from flyer_env.combat.condition import DAEMONFORGE, Condition
from flyer_env.combat.firing import Firing, attack_of, marks_from, snap_shoots, weapon_slots
from flyer_env.combat.rolled import hurt_itself
from flyer_env.combat.shooting import Aim, to_hit
from flyer_env.datasheets import Datasheet
from flyer_env.dice import Amount, Dice, Rule

Markers = tuple[tuple[Amount, Aim], ...]
"""The shots and aim of each markerlight that fires."""


class Use(NamedTuple):
    daemonforge: bool = False
    markerlight: bool = False

    def __str__(self) -> str:
        return " and ".join(name for name, used in zip(self._fields, self, strict=True) if used) or "nothing"


NOTHING = Use()


def has_electives(flyer: Datasheet) -> bool:
    return flyer.traits.daemonforge or any(weapon.traits.markerlight for weapon in flyer.weapons)


def uses_open(flyer: Datasheet, condition: Condition, markers: Markers) -> list[Use]:
    """Using nothing comes first."""
    may_forge = flyer.traits.daemonforge and not condition.used & DAEMONFORGE
    return [Use(bool(forge), bool(mark)) for mark in range(1 + bool(markers)) for forge in range(1 + may_forge)]


def markers_of(shooter: Datasheet, target: Datasheet, firing: Firing, weapons: tuple[int, ...]) -> Markers:
    """Every working markerlight that bears and reaches, leaving a slot for a weapon to gain by them."""
    attacks = [
        attack_of(weapon, shooter, target, firing, snap=snap_shoots(weapon, firing))
        for weapon, count in zip(shooter.armament, weapons, strict=True)
        if weapon.traits.markerlight and weapon.arc in firing.mounts and weapon.reaches(firing.distance)
        for _ in range(count)
    ]
    return tuple((attack.shots, attack.aim) for attack in attacks if attack.aim)[: weapon_slots(shooter) - 1]


@Rule
def marker_hits(dice: Dice, markers: Markers) -> int:
    if not markers:
        return 0
    dice.say("  Markerlight:")
    shots, aim = markers[0]
    hits = _hits(dice, aim, shots.roll(dice, "shots"))
    dice.note(f"{hits} hits" if hits > 1 else "hit" if hits else "miss")
    return hits + marker_hits(dice, markers[1:])


@Rule
def _hits(dice: Dice, aim: Aim, shots: int) -> int:
    return to_hit(dice, aim) + _hits(dice, aim, shots - 1) if shots else 0


def aided(shooter: Datasheet, firing: Firing, use: Use, markers: Markers, hits: int) -> Firing:
    """The rest of the volley, once its markerlights have made these hits."""
    marks = firing.marks + marks_from(shooter, hits)
    return firing._replace(daemonforge=use.daemonforge, marks=marks, slots_taken=len(markers))


def after_daemonforge(dice: Dice, flyer: Datasheet, condition: Condition) -> Condition:
    if not condition.hull_points:
        return condition
    if not flyer.traits.endless_daemonforge:
        condition = condition._replace(used=condition.used | DAEMONFORGE)
    dice.say("  The daemonforge:")
    return hurt_itself(dice, flyer, condition, int(not dice.test(2, "holds")))
