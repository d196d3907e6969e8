"""What a hit does to a vehicle in the 7th edition: its save, hull points and the damage table."""

from __future__ import annotations

from typing import NamedTuple

from flyer_env.dice import NEVER, Amount, Dice, Rule
from flyer_env.rules.armour import Effect, Punch, Save, penetrate, saved
from flyer_env.rules.condition import (
    FIRST_HIT_SAVE,
    FIRST_SHIELD,
    FLARES,
    FLARING,
    PLATING,
    SAVE_REROLL,
    SECOND_SHIELD,
    WARD,
    Condition,
    Crew,
    Fate,
)
from flyer_env.rules.gun import STRENGTH_D, random_line
from flyer_env.rules.sheet import Sheet

EXPLODES, IMMOBILISED, WEAPON_LOST, STUNNED = 7, 6, 5, 4
STAYS_UP = 3
SHIELD_ARMOUR = 12
HEAVY_DAMAGE, DEVASTATING_DAMAGE = Amount(0, 1, 3), Amount(6, 1, 6)


class Blow(NamedTuple):
    """All that one hit does."""

    hull_points: int = 0
    crew: Crew = Crew.STEADY
    takes_weapon: bool = False
    fate: Fate | None = None
    used: int = 0
    """The once-only defences that it uses up."""
    immobilises: bool = False


class DamageTable(NamedTuple):
    """What changes a roll on the damage table."""

    bonus: int = 0
    immobilises_on_five: bool = False
    ignores_shaken: int = 0
    ignores_stunned: int = 0
    softens_stunned: bool = False
    zooming: bool = True
    """False for a Hovering flyer or a ground vehicle, which Immobilised only halts."""
    cluster_warhead: bool = False
    super_heavy: bool = False


class Hit(NamedTuple):
    """Everything that a hit's dice depend on."""

    punch: Punch
    save: Save = Save()
    table: DamageTable = DamageTable()
    first_hit_save: int = NEVER
    """Only where it is better than `save`."""
    plated_armour: int = 0
    """In place of the punch's, until the target is first glanced or penetrated."""
    ward: int = 0
    rerolls_first_save: bool = False
    glance_save: int = NEVER
    """This too, and the next, only where it is better than `save`."""
    flare_save: int = NEVER
    void_shields: bool = False

    def shield_met(self, used: int) -> int:
        """The bit of the void shield that takes it, if one is up."""
        if not self.void_shields or used & SECOND_SHIELD:
            return 0
        return SECOND_SHIELD if used & FIRST_SHIELD else FIRST_SHIELD

    def meets_plating(self, used: int) -> bool:
        return self.plated_armour > 0 and not used & PLATING

    def punch_now(self, used: int) -> Punch:
        if self.shield_met(used):
            return self.punch._replace(armour=SHIELD_ARMOUR)
        return self.punch._replace(armour=self.plated_armour) if self.meets_plating(used) else self.punch

    def save_now(self, used: int, effect: int) -> tuple[Save, int]:
        """The save that is taken, and the defence that taking it uses up."""
        own = self.glance_save if effect == Effect.GLANCE else NEVER
        if self.flare_save < own and (used & FLARING or not used & FLARES):
            return Save(self.flare_save), FLARES | FLARING
        if self.first_hit_save < own and not used & FIRST_HIT_SAVE:
            return Save(self.first_hit_save), FIRST_HIT_SAVE
        if own < NEVER:
            return Save(own), 0
        if self.save.rerolls_passes and self.may_reroll(self.save, used):  # the two re-rolls cancel
            return Save(self.save.needs), SAVE_REROLL
        return self.save, 0

    def may_reroll(self, save: Save, used: int) -> bool:
        return self.rerolls_first_save and save.needs < NEVER and not save.rerolls and not used & SAVE_REROLL


@Rule
def damage(dice: Dice, table: DamageTable, armed: bool) -> Blow:
    """A penetrating hit's result, apart from the hull points that any such hit costs."""
    result = 0
    for _ in range(dice.roll("cluster_warhead", 3) if table.cluster_warhead else 1):
        result = max(result, dice.roll("damage") + table.bonus)
    if table.bonus:
        dice.emit("modified", by=table.bonus)
    if table.super_heavy:
        return Blow(HEAVY_DAMAGE.roll(dice, "more_hull_points") if result >= EXPLODES else 0)
    if result >= EXPLODES:
        return Blow(fate=Fate.EXPLODED)
    if result == WEAPON_LOST and armed and not table.immobilises_on_five:
        return Blow(takes_weapon=True)
    if result >= WEAPON_LOST and not table.zooming:
        return Blow(immobilises=True)
    if result >= WEAPON_LOST and not dice.test(STAYS_UP, "stays_up"):
        return Blow(fate=Fate.CRASHED)
    return Blow(crew=rattle(dice, table, Crew.STUNNED if result >= STUNNED else Crew.SHAKEN))


def rattle(dice: Dice, table: DamageTable, crew: Crew) -> Crew:
    """What is left of a Shaken or Stunned result after the rules that ignore or soften it."""
    faces = table.ignores_stunned if crew == Crew.STUNNED else table.ignores_shaken
    if dice.test(NEVER - faces, "ignored"):
        return Crew.STEADY
    if crew == Crew.STUNNED and table.softens_stunned:
        return Crew.STEADY if table.ignores_shaken == 6 else Crew.SHAKEN
    return crew


@Rule
def strike(dice: Dice, hit: Hit, used: int, armed: bool) -> Blow:
    """One hit on a vehicle that has `used` these defences, and is `armed` if it has a weapon to lose."""
    effect, shield = penetrate(dice, hit.punch_now(used)), hit.shield_met(used)
    if shield:
        drops = effect != Effect.NONE or hit.punch.strength == STRENGTH_D
        dice.emit("void_shield", drops=drops)
        return Blow(used=shield if drops else 0)
    dice.emit("effect", effect=effect)
    if not effect:
        return Blow()
    uses = PLATING if hit.meets_plating(used) else 0
    if hit.ward and effect != Effect.GLANCE and not used & WARD:
        uses |= WARD
        if dice.test(hit.ward, "warded_off"):
            return Blow(used=uses)
    if effect != Effect.DEVASTATING:
        save, spent = hit.save_now(used, effect)
        if spent & ~used & FLARING:
            dice.emit("flares")
        is_saved, uses = saved(dice, save), uses | spent
        if not is_saved and hit.may_reroll(save, used | spent):
            is_saved, uses = dice.test(save.needs, "re-rolled"), uses | SAVE_REROLL
        if is_saved:
            dice.emit("saved")
            return Blow(used=uses)
    if effect == Effect.GLANCE:
        return Blow(1, used=uses)
    lost = hull_points_lost(effect).roll(dice, "hull_points")
    result = damage(dice, hit.table, armed)
    return result._replace(hull_points=lost + result.hull_points, used=uses)


def hull_points_lost(effect: int) -> Amount:
    return DEVASTATING_DAMAGE if effect == Effect.DEVASTATING else HEAVY_DAMAGE if effect == Effect.HEAVY else Amount(1)


def land(dice: Dice, hit: Hit, target: Sheet, condition: Condition) -> Condition:
    """The target's condition after one hit."""
    armed = condition.weapons & target.losable != 0
    return suffer(dice, strike(dice, hit, condition.used, armed), target, condition)


def suffer(dice: Dice, blow: Blow, target: Sheet, condition: Condition) -> Condition:
    hull_points, weapons = condition.hull_points - blow.hull_points, condition.weapons
    hull_points -= blow.immobilises and condition.immobilised
    if target.traits.keeps_hull_points and blow.fate is None:
        for _ in range(blow.hull_points):
            hull_points += dice.test(target.traits.keeps_hull_points, "holds_together")
    if blow.fate is not None or hull_points <= 0:
        fate = Fate.WRECKED if blow.fate is None else blow.fate
        dice.emit("destroyed", fate=fate)
        return Condition(0, fate=fate)
    if hull_points < condition.hull_points:
        dice.emit("hull_points", left=hull_points)
    if blow.crew:
        dice.emit("crew", crew=blow.crew)
    if blow.immobilises:
        dice.emit("immobilised")
    if blow.takes_weapon:
        gun = target.guns[random_line(dice, target.guns, weapons & target.losable)]
        weapons = gun.without(weapons, 1)
        dice.emit("weapon_lost", weapon=gun.name)
    crew, used = max(condition.crew, blow.crew), condition.used | blow.used
    return Condition(hull_points, weapons, crew, used, immobilised=condition.immobilised or blow.immobilises)


def hurt_itself(dice: Dice, flyer: Sheet, condition: Condition, hull_points: int) -> Condition:
    if not (hull_points and condition.hull_points):
        return condition
    dice.emit("hurts_itself")
    return suffer(dice, Blow(hull_points), flyer, condition)._replace(fate=None)
