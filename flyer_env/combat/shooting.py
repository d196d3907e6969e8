"""The dice of one weapon's fire at a vehicle: to hit, to penetrate, to save, and the damage table."""

from __future__ import annotations

from enum import IntEnum
from typing import Literal, NamedTuple

from flyer_env.combat.condition import FIRST_HIT_SAVE, PLATING, SAVE_REROLL, WARD, Crew, Fate
from flyer_env.dice import Amount, Dice, Rule

NEVER = 7
"""What a D6 needs when it cannot succeed."""


class Aim(NamedTuple):
    needs: int
    reroll_needs: int = NEVER
    hits_on_six: int = 1
    rerolls_ones: bool = False


def aim(
    bs: int, *, snap: bool, rerolls: bool = False, tesla: bool = False, rerolls_ones: bool = False, marks: int = 0
) -> Aim:
    """A Snap Shot is at BS 1, which only markerlight hits can raise."""
    bs = (1 if snap else bs) + marks
    needs = max(2, 7 - bs)
    again = needs if rerolls else min(NEVER, max(2, 12 - bs))
    return Aim(needs, again, 3 if tesla and not snap else 1, rerolls_ones and not rerolls)


class Shot(NamedTuple):
    hits: int
    six: bool
    one: bool
    second_chance: bool
    """Whether the firer may still re-roll its first miss."""


@Rule
def shoot(dice: Dice, aim: Aim, second_chance: bool) -> Shot:
    """One roll to hit. No die is re-rolled twice, so a second chance waits for a miss that has no re-roll as good."""
    needs = aim.needs
    face = dice.roll(f"to hit on {needs}+") if needs < NEVER else 0
    if face < needs:
        needs = needs if face == 1 and aim.rerolls_ones else aim.reroll_needs
        if second_chance and needs > aim.needs:
            needs, second_chance = aim.needs, False
        if needs < NEVER:
            face = dice.roll(f"re-rolled on {needs}+")
    return Shot(0 if face < needs else aim.hits_on_six if face == 6 else 1, face == 6, face == 1, second_chance)


@Rule
def to_hit(dice: Dice, aim: Aim) -> int:
    """The hits from one shot."""
    return shoot(dice, aim, False).hits


class Effect(IntEnum):
    NONE = 0
    GLANCE = 1
    PENETRATE = 2
    HEAVY = 3  # the last two come from Strength D
    DEVASTATING = 4


class Punch(NamedTuple):
    """A hit's Strength against the armour that it meets."""

    strength: Amount | Literal["D"]
    armour: int
    dice: int = 1
    best_of_two: bool = False
    rending: bool = False
    gauss: bool = False
    haywire: bool = False
    rerolls: bool = False
    rerolls_ones: bool = False


@Rule
def penetrate(dice: Dice, punch: Punch) -> Effect:
    if punch.haywire:
        return _on_one_die(dice.roll("haywire"), Effect.GLANCE, Effect.PENETRATE)
    if punch.strength == "D":
        return _on_one_die(dice.roll("Strength D"), Effect.HEAVY, Effect.DEVASTATING)
    strength = punch.strength.roll(dice, "Strength")
    effect = _against_armour(dice, punch, strength)
    return _against_armour(dice, punch, strength) if punch.rerolls and not effect else effect


def _on_one_die(face: int, on_two: Effect, on_six: Effect) -> Effect:
    return on_six if face == 6 else on_two if face >= 2 else Effect.NONE


@Rule
def _against_armour(dice: Dice, punch: Punch, strength: int) -> Effect:
    dice.note(f"S{strength} against armour {punch.armour}:")
    total, sixes = _penetration_dice(dice, punch.dice, punch.rerolls_ones)
    if punch.best_of_two:
        total, sixes = max((total, sixes), _penetration_dice(dice, punch.dice, punch.rerolls_ones))
    if punch.rending:
        total += sum(dice.roll("rending", 3) for _ in range(sixes))
    if strength + total > punch.armour:
        return Effect.PENETRATE
    return Effect.GLANCE if strength + total == punch.armour or (punch.gauss and sixes) else Effect.NONE


@Rule
def _penetration_dice(dice: Dice, count: int, rerolls_ones: bool) -> tuple[int, int]:
    faces = [dice.roll() for _ in range(count)]
    if rerolls_ones:
        faces = [dice.roll("re-rolled") if face == 1 else face for face in faces]
    return sum(faces), faces.count(6)


class Save(NamedTuple):
    needs: int = NEVER
    rerolls: bool = False

    @property
    def chance(self) -> float:
        return saved.odds(self).get(True, 0.0)


@Rule
def saved(dice: Dice, save: Save) -> bool:
    return dice.test(save.needs, "save") or (save.rerolls and dice.test(save.needs, "re-rolled"))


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


def ap_bonus(ap: int | None) -> int:
    return {1: 2, 2: 1}.get(ap or 0, 0)


@Rule
def damage(dice: Dice, table: DamageTable, armed: bool) -> Blow:
    """A penetrating hit's result, apart from its hull points."""
    result = dice.roll(f"damage +{table.bonus}" if table.bonus else "damage") + table.bonus
    if result >= 7:
        return Blow(fate=Fate.EXPLODED)
    if result == 5 and armed and not table.immobilises_on_five:
        return Blow(takes_weapon=True)
    if result >= 5 and not table.zooming:
        return Blow(immobilises=True)
    if result >= 5 and not dice.test(3, "Immobilised, it stays up"):
        return Blow(fate=Fate.CRASHED)
    return Blow(crew=rattle(dice, table, Crew.STUNNED if result >= 4 else Crew.SHAKEN))


def rattle(dice: Dice, table: DamageTable, crew: Crew) -> Crew:
    """What is left of a Shaken or Stunned result after the rules that ignore or soften it."""
    faces = table.ignores_stunned if crew is Crew.STUNNED else table.ignores_shaken
    if dice.test(NEVER - faces, "ignored"):
        return Crew.STEADY
    if crew is Crew.STUNNED and table.softens_stunned:
        return Crew.STEADY if table.ignores_shaken == 6 else Crew.SHAKEN
    return crew


class Hit(NamedTuple):
    """Everything that a hit's dice depend on."""

    punch: Punch
    save: Save = Save()
    table: DamageTable = DamageTable()
    first_hit_save: Save | None = None
    """Only where it is better than `save`."""
    plated: Punch | None = None
    """In place of `punch`, until the target is first glanced or penetrated."""
    ward: int = 0
    rerolls_first_save: bool = False


_HULL_POINTS_LOST = {Effect.HEAVY: Amount(0, 1, 3), Effect.DEVASTATING: Amount(6, 1, 6)}
_HARMLESS = Blow()


@Rule
def strike(dice: Dice, hit: Hit, used: int, armed: bool) -> Blow:
    """One hit on a flyer that has `used` these defences, and is `armed` if it has a weapon to lose."""
    punch, uses = (hit.plated, PLATING) if hit.plated and not used & PLATING else (hit.punch, 0)
    effect = penetrate(dice, punch)
    dice.note(("no effect", "glances", "penetrates")[min(effect, Effect.PENETRATE)])
    if not effect:
        return _HARMLESS
    if hit.ward and effect is not Effect.GLANCE and not used & WARD:
        uses |= WARD
        if dice.test(hit.ward, "warded off"):
            return Blow(used=uses)
    if effect is not Effect.DEVASTATING:
        is_saved, spent = _take_save(dice, hit, used)
        uses |= spent
        if is_saved:
            dice.note("saved")
            return Blow(used=uses)
    if effect is Effect.GLANCE:
        return Blow(1, used=uses)
    lost = _HULL_POINTS_LOST[effect].roll(dice, "hull points") if effect in _HULL_POINTS_LOST else 1
    result = damage(dice, hit.table, armed)
    return Blow(lost, result.crew, result.takes_weapon, result.fate, uses, result.immobilises)


def _take_save(dice: Dice, hit: Hit, used: int) -> tuple[bool, int]:
    """Whether the hit is saved, and the defences that this uses up."""
    save, uses = hit.save, 0
    if hit.first_hit_save and not used & FIRST_HIT_SAVE:
        save, uses = hit.first_hit_save, FIRST_HIT_SAVE
    if save.needs >= NEVER:
        return False, uses
    if saved(dice, save):
        return True, uses
    if hit.rerolls_first_save and not (save.rerolls or used & SAVE_REROLL):
        return dice.test(save.needs, "re-rolled"), uses | SAVE_REROLL
    return False, uses


class Attack(NamedTuple):
    """One weapon's fire, with every modifier applied."""

    shots: Amount
    aim: Aim | None
    """None for a weapon that hits without rolling."""
    hit: Hit
    salvoes: int = 1
    """Rapid fire doubles the shots."""
    on_six: Hit | None = None
    """In place of `hit`, after a 6 to hit."""
    gets_hot: Save | None = None
    """For a weapon that can overheat, the firer's save."""


@Rule
def overheats(dice: Dice, save: Save) -> bool:
    """Whether a 1 to hit costs the firer a hull point."""
    return not dice.test(4, "Gets Hot, but does no harm") and not saved(dice, save)
