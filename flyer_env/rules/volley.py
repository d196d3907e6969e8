"""A weapon's fire played out die by die, and the rules that its owner may call on for one volley."""

from __future__ import annotations

from typing import NamedTuple

from flyer_env.dice import Dice, Rule
from flyer_env.rules.armour import Save, saved
from flyer_env.rules.condition import DAEMONFORGE, Condition
from flyer_env.rules.damage import hurt_itself, land
from flyer_env.rules.firing import ANY_NUMBER, Attack, Firing, aim_of, marks_from, reaches, snap_shoots
from flyer_env.rules.gun import bit_count
from flyer_env.rules.hitting import Aim, Shot, shoot, to_hit
from flyer_env.rules.sheet import Sheet


class Progress(NamedTuple):
    """A volley that is under way."""

    target: Condition
    second_chance: bool = False
    """Whether the firer may still re-roll its first miss."""
    burns: int = 0
    """Hull points that the firer will lose to overheating, once the volley is over."""


def roll_attack(dice: Dice, attack: Attack, target: Sheet, progress: Progress) -> Progress:
    """One weapon's fire at a vehicle. Shooting stops when the target is destroyed."""
    condition, second_chance, burns = progress
    for number in range(attack.shots.roll(dice, "shots") * attack.salvoes):
        dice.emit("shot", number=number + 1)
        shot, burnt = take_aim(dice, attack.aim, attack.gets_hot, second_chance)
        second_chance, burns = shot.second_chance, burns + burnt
        for _ in range(shot.hits):
            condition = land(dice, attack.hit_after(shot.six), target, condition)
            if not condition.hull_points:
                return Progress(condition, second_chance, burns)
    return Progress(condition, second_chance, burns)


def take_aim(dice: Dice, sights: Aim, gets_hot: int, second_chance: bool) -> tuple[Shot, bool]:
    """One shot, and whether it burns the firer."""
    shot = shoot(dice, sights, second_chance)
    dice.emit("hits", hits=shot.hits)
    return shot, shot.one and gets_hot > 0 and overheats(dice, gets_hot)


@Rule
def overheats(dice: Dice, save: int) -> bool:
    """Whether a 1 to hit costs the firer a hull point."""
    return not dice.test(4, "gets_hot") and not saved(dice, Save(save))


def spent(shooter: Sheet, weapons: int, fired: int) -> int:
    """The weapons that are left once these have fired."""
    if fired & shooter.one_use:
        for gun in shooter.guns:
            weapons = gun.without(weapons, gun.working(fired & shooter.one_use))
    return weapons


# Elective rules


class Use(NamedTuple):
    daemonforge: bool = False
    markerlight: bool = False
    missiles: int = ANY_NUMBER
    """The most one-use weapons that it will fire."""

    @property
    def rules(self) -> list[str]:
        return ["daemonforge"] * self.daemonforge + ["markerlight"] * self.markerlight

    def __str__(self) -> str:
        return " and ".join(self.rules) or "nothing"


NOTHING = Use()


def has_electives(flyer: Sheet) -> bool:
    return flyer.traits.daemonforge or flyer.markerlights != 0


def marks_for_free(flyer: Sheet, enemy: Sheet) -> bool:
    """Whether markerlights are its one elective for a volley, and cost nothing: no gun gives up its slot to them."""
    slots = 0
    for gun in flyer.guns:
        slots += 0 if gun.traits.drone or gun.traits.misses_flyers else gun.working(flyer.starting_weapons)
    risky = flyer.traits.daemonforge or enemy.traits.last_volley
    return flyer.markerlights != 0 and not risky and slots <= flyer.slots


def may_forge(flyer: Sheet, condition: Condition) -> bool:
    return flyer.traits.daemonforge and not condition.used & DAEMONFORGE


def markers_of(shooter: Sheet, firing: Firing, weapons: int) -> int:
    """Every working markerlight that bears and reaches, leaving a slot for a weapon to gain by them."""
    markers = 0
    if weapons & shooter.markerlights:
        for gun in shooter.guns:
            if gun.traits.markerlight and reaches(gun, firing):
                markers |= gun.first(min(gun.working(weapons), shooter.slots - 1 - bit_count(markers)))
    return markers


@Rule
def marker_hits(dice: Dice, shooter: Sheet, firing: Firing, markers: int) -> int:
    for gun in shooter.guns:
        if markers & gun.bits:
            dice.emit("markerlight")
            sights = aim_of(gun, shooter, firing, snap_shoots(gun, firing))
            hits = _hits(dice, sights, gun.shots.roll(dice, "shots"))
            dice.emit("hits", hits=hits)
            return hits + marker_hits(dice, shooter, firing, gun.without(markers, 1))
    return 0


@Rule
def _hits(dice: Dice, sights: Aim, shots: int) -> int:
    return to_hit(dice, sights) + _hits(dice, sights, shots - 1) if shots else 0


def aided(shooter: Sheet, firing: Firing, daemonforge: bool, markers: int, hits: int) -> Firing:
    """The rest of the volley, once its markerlights have made these hits."""
    marks, slots = firing.marks + marks_from(shooter, hits), firing.slots_taken + bit_count(markers)
    return firing._replace(daemonforge=daemonforge, marks=marks, slots_taken=slots)


def after_daemonforge(dice: Dice, flyer: Sheet, condition: Condition) -> Condition:
    if not condition.hull_points:
        return condition
    dice.emit("daemonforge")
    spent = condition if flyer.traits.endless_daemonforge else condition.using(DAEMONFORGE)
    return hurt_itself(dice, flyer, spent, int(not dice.test(2, "holds")))
