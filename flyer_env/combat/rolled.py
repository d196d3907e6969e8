"""An attack played out die by die. `exact` gives the odds of the same thing."""

from typing import NamedTuple

from flyer_env.combat.condition import Condition, Fate, losable
from flyer_env.combat.shooting import Attack, Blow, Hit, Shot, overheats, shoot, strike
from flyer_env.datasheets import Datasheet
from flyer_env.dice import Dice


class Progress(NamedTuple):
    """A volley that is under way."""

    target: Condition
    second_chance: bool = False
    """Whether the firer may still re-roll its first miss."""
    burns: int = 0
    """Hull points that the firer will lose to overheating, once the volley is over."""


def roll_attack(dice: Dice, attack: Attack, target: Datasheet, progress: Progress) -> Progress:
    """One weapon's fire. Shooting stops when the target is destroyed."""
    condition, second_chance, burns = progress
    for shot in range(attack.shots.roll(dice, "shots") * attack.salvoes):
        dice.say(f"    shot {shot + 1}:")
        hits, hit, second_chance, burnt = take_aim(dice, attack, second_chance)
        burns += burnt
        for _ in range(hits):
            condition = land(dice, hit, target, condition)
            if not condition.hull_points:
                return Progress(condition, second_chance, burns)
    return Progress(condition, second_chance, burns)


def take_aim(dice: Dice, attack: Attack, second_chance: bool) -> tuple[int, Hit, bool, bool]:
    """One shot's hits and their kind; whether a second chance is left; and whether the firer is burnt."""
    hits, six, one, second_chance = shoot(dice, attack.aim, second_chance) if attack.aim else _sure(second_chance)
    dice.note(f"{hits} hits" if hits > 1 else "hit" if hits else "miss")
    burnt = one and attack.gets_hot is not None and overheats(dice, attack.gets_hot)
    return hits, (six and attack.on_six) or attack.hit, second_chance, burnt


def _sure(second_chance: bool) -> Shot:
    return Shot(1, False, False, second_chance)


def land(dice: Dice, hit: Hit, target: Datasheet, condition: Condition) -> Condition:
    armed = any(losable(target, condition.weapons))
    return suffer(dice, strike(dice, hit, condition.used, armed), target, condition)


def hurt_itself(dice: Dice, flyer: Datasheet, condition: Condition, hull_points: int) -> Condition:
    if not (hull_points and condition.hull_points):
        return condition
    dice.say("  The firer damages itself:")
    return suffer(dice, Blow(hull_points), flyer, condition)


def suffer(dice: Dice, blow: Blow, target: Datasheet, condition: Condition) -> Condition:
    hull_points = condition.hull_points - blow.hull_points
    if (keeps := target.traits.keeps_hull_points) and not blow.fate:
        for _ in range(blow.hull_points):
            hull_points += dice.test(keeps, "holds together")
    if blow.fate or hull_points <= 0:
        fate = blow.fate or Fate.WRECKED
        dice.note(f"destroyed ({fate})")
        return Condition(0, fate=fate)
    if hull_points < condition.hull_points:
        dice.note(f"hull points down to {hull_points}")
    if blow.crew:
        dice.note(blow.crew.name.title())
    if blow.immobilises:
        dice.note("Immobilised")
    weapons = condition.weapons
    if blow.takes_weapon:
        line = dice.pick(losable(target, weapons))
        weapons = (*weapons[:line], weapons[line] - 1, *weapons[line + 1 :])
        dice.note(f"{target.weapons[line].name} lost")
    crew, used = max(condition.crew, blow.crew), condition.used | blow.used
    return Condition(hull_points, weapons, crew, used, immobilised=condition.immobilised or blow.immobilises)
