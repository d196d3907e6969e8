"""An attack played out die by die. `exact` gives the odds of the same thing."""

from flyer_env.combat.condition import Condition, Fate, losable
from flyer_env.combat.shooting import Attack, Blow, strike, to_hit
from flyer_env.datasheets import Datasheet
from flyer_env.dice import Dice


def roll_attack(dice: Dice, attack: Attack, target: Datasheet, condition: Condition) -> Condition:
    """The target's condition after one weapon's fire. Shooting stops when it is destroyed."""
    for shot in range(attack.shots.roll(dice, "shots") * attack.salvoes):
        dice.say(f"    shot {shot + 1}:")
        hits = to_hit(dice, attack.aim) if attack.aim else 1
        dice.note(f"{hits} hits" if hits > 1 else "hit" if hits else "miss")
        for _ in range(hits):
            armed = any(losable(target, condition.weapons))
            condition = suffer(dice, strike(dice, attack.hit, condition.used, armed), target, condition)
            if not condition.hull_points:
                return condition
    return condition


def suffer(dice: Dice, blow: Blow, target: Datasheet, condition: Condition) -> Condition:
    hull_points = condition.hull_points - blow.hull_points
    if blow.fate or hull_points <= 0:
        fate = blow.fate or Fate.WRECKED
        dice.note(f"destroyed ({fate})")
        return Condition(0, fate=fate)
    if blow.hull_points:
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
