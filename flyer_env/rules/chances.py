"""The odds of attacks on a vehicle, in a form that a kernel can work out. The tests hold them to the dice rules.

`cells` has the chance of each state of the target: by hull points left, then weapons lost, then defences used.
Skills that tie one shot to another, or that keep hull points, are left out, as is the hull point that a second
Immobilised costs.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from flyer_env.datasheets.flyer import MAX_HULL_POINTS
from flyer_env.datasheets.weapon import MAX_SHOTS, MAX_WEAPONS
from flyer_env.dice import Amount
from flyer_env.engine.records import scratch
from flyer_env.rules.armour import Effect, Punch
from flyer_env.rules.condition import PLATING, SAVE_REROLL, WARD, Condition, defences, packed, unpacked
from flyer_env.rules.damage import EXPLODES, HEAVY_DAMAGE, STAYS_UP, WEAPON_LOST, DamageTable, Hit, hull_points_lost
from flyer_env.rules.firing import Attack, Firing, aim_of, snap_shoots
from flyer_env.rules.gun import STRENGTH_D, bit_count
from flyer_env.rules.hitting import chance_of, hit_chances
from flyer_env.rules.sheet import Sheet

MOST_CELLS = (MAX_HULL_POINTS + 1) * MAX_HULL_POINTS * 2 * PLATING
MOST_MARKS = MAX_WEAPONS * MAX_SHOTS


class Target(NamedTuple):
    """All that the odds need to know of a target, which gives the shape of `cells`."""

    hull_points: int
    losses: int
    """One more than the weapons that it can lose; or 1, if it cannot live to lose them all."""
    can_be_disarmed: bool
    defences: int
    ways: int
    """In which it can have used its `defences`."""
    used: int

    @property
    def size(self) -> int:
        return self.cell(self.hull_points + 1, 0, 0)

    def cell(self, hull_points: int, lost: int, used: int) -> int:
        if hull_points <= 0:
            return 0
        return (hull_points * self.losses + lost) * self.ways + (packed(used, self.defences) if used else 0)


def target_of(sheet: Sheet, hull_points: int, weapons: int, used: int) -> Target:
    """`weapons` is how many it has that damage can take."""
    disarmed, own = weapons < hull_points - 1, defences(sheet)
    return Target(hull_points, weapons + 1 if disarmed else 1, disarmed, own, 1 << bit_count(own), used & own)


def target_in(sheet: Sheet, condition: Condition) -> Target:
    return target_of(sheet, condition.hull_points, bit_count(condition.weapons & sheet.losable), condition.used)


@lru_cache(maxsize=1 << 12)
def effect_chances(punch: Punch) -> tuple[float, float]:
    """Of the lesser and of the greater effect: a glance and a penetrating hit, or the two of Strength D."""
    if punch.haywire or punch.strength == STRENGTH_D:
        return 4 / 6, 0.0 if punch.distorts and not punch.haywire else 1 / 6
    glances = penetrates = 0.0
    for strength in range(punch.strength.fixed + punch.strength.dice, punch.strength.most + 1):
        glance, penetrate = _against_armour(punch, punch.armour - strength)
        chance = punch.strength.chance_of(strength) * (2 - glance - penetrate if punch.rerolls else 1.0)
        glances, penetrates = glances + chance * glance, penetrates + chance * penetrate
    return glances, penetrates


def _against_armour(punch: Punch, needs: int) -> tuple[float, float]:
    glance = penetrate = below = 0.0
    one, other = (1 / 36, 7 / 36) if punch.rerolls_ones else (1 / 6, 1 / 6)
    for total in range(punch.dice, 6 * punch.dice + 1):
        for sixes in range(punch.dice + 1 if total >= 6 else 1):
            chance = (one if total == 1 else other) * (sixes == (total == 6))
            if punch.dice == 2:
                chance = _two_dice(total, sixes, one, other)
            if punch.best_of_two:
                chance, below = chance * (2 * below + chance), below + chance
            bonus = Amount(total, sixes if punch.rending else 0, 3)
            for result in range(total + bonus.dice, bonus.most + 1):
                if result > needs:
                    penetrate += chance * bonus.chance_of(result)
                elif result == needs or (punch.gauss and sixes):
                    glance += chance * bonus.chance_of(result)
    return glance, penetrate


def _two_dice(total: int, sixes: int, one: float, other: float) -> float:
    chance = 0.0
    for first in range(max(1, total - 6), min(6, total - 1) + 1):
        if int(first == 6) + int(total - first == 6) == sixes:
            chance += (one if first == 1 else other) * (one if total - first == 1 else other)
    return chance


def _at_least(table: DamageTable, result: int) -> float:
    once = chance_of(result - table.bonus)
    return 1 - (1 - once) * (1 + (1 - once) * (2 - once)) / 3 if table.cluster_warhead else once


def _result_chances(table: DamageTable, armed: bool) -> tuple[float, float]:
    """That the damage table destroys the target, and that it takes a weapon."""
    explodes, five_up = _at_least(table, EXPLODES), _at_least(table, WEAPON_LOST)
    disarms = five_up - _at_least(table, WEAPON_LOST + 1) if armed and not table.immobilises_on_five else 0.0
    immobilises = five_up - explodes - disarms
    return explodes + (immobilises * (1 - chance_of(STAYS_UP)) if table.zooming else 0.0), disarms


def after_hit(cells: list[float], target: Target, hit: Hit, share: float) -> None:
    """A hit lands in this share of cases. Chance only moves to cells that have been visited already."""
    first = Effect.HEAVY if hit.punch.strength == STRENGTH_D and not hit.punch.haywire else Effect.GLANCE
    for way in range(target.ways - 1, -1, -1):
        used = unpacked(way, target.defences)
        shield, (lesser, greater) = hit.shield_met(used), effect_chances(hit.punch_now(used))
        for hull_points in range(1, target.hull_points + 1):
            for lost in range(target.losses):
                cell = target.cell(hull_points, lost, used)
                reached = cells[cell] * share
                if reached and shield:
                    dropped = reached if hit.punch.strength == STRENGTH_D else reached * (lesser + greater)
                    cells[cell] -= dropped
                    cells[target.cell(hull_points, lost, used | shield)] += dropped
                elif reached:
                    cells[cell] -= reached * (lesser + greater)
                    _land(cells, target, hit, first, reached * lesser, hull_points, lost, used)
                    _land(cells, target, hit, first + 1, reached * greater, hull_points, lost, used)


def _land(
    cells: list[float], target: Target, hit: Hit, effect: int, chance: float, hull_points: int, lost: int, used: int
) -> None:
    after = used | (PLATING if hit.meets_plating(used) else 0)
    if hit.ward and effect != Effect.GLANCE and not used & WARD:
        after |= WARD
        cells[target.cell(hull_points, lost, after)] += chance * chance_of(hit.ward)
        chance *= 1 - chance_of(hit.ward)
    if effect != Effect.DEVASTATING:
        save, spent = hit.save_now(used, effect)
        after |= spent
        cells[target.cell(hull_points, lost, after)] += chance * save.chance
        chance *= 1 - save.chance
        if hit.may_reroll(save, used | spent):
            after |= SAVE_REROLL
            cells[target.cell(hull_points, lost, after)] += chance * save.chance
            chance *= 1 - save.chance
    armed = not target.can_be_disarmed or lost < target.losses - 1
    kills, disarms = (0.0, 0.0) if effect == Effect.GLANCE else _result_chances(hit.table, armed)
    amount = hull_points_lost(effect)
    if hit.table.super_heavy:
        kills, disarms = 0.0 if effect == Effect.GLANCE else _at_least(hit.table, EXPLODES), 0.0
    else:
        cells[0] += chance * kills
    for gone in range(amount.fixed + amount.dice, amount.most + 1):
        each = chance * amount.chance_of(gone)
        for more in range(1, HEAVY_DAMAGE.most + 1 if hit.table.super_heavy else 0):
            cells[target.cell(hull_points - gone - more, lost, after)] += each * kills * HEAVY_DAMAGE.chance_of(more)
        cells[target.cell(hull_points - gone, lost, after)] += each * (1 - kills - disarms)
        cells[target.cell(hull_points - gone, min(lost + 1, target.losses - 1), after)] += each * disarms


def after_attack(cells: list[float], target: Target, attack: Attack) -> None:
    hits, sixes = hit_chances(attack.aim)
    triple = sixes if attack.aim.hits_on_six > 1 else 0.0
    total = scratch(0.0, len(cells) if attack.shots.dice else 0, MOST_CELLS)
    for shots in range(1, attack.shots.most + 1):
        for _ in range(attack.salvoes):
            _after_shot(cells, target, attack, hits, triple)
        for cell in range(len(total)):
            total[cell] += cells[cell] * attack.shots.chance_of(shots)
    for cell in range(len(total)):
        cells[cell] = total[cell]


def _after_shot(cells: list[float], target: Target, attack: Attack, hits: float, triple: float) -> None:
    arcing = scratch(0.0, len(cells) if triple else 0, MOST_CELLS)
    for cell in range(len(arcing)):
        arcing[cell], cells[cell] = cells[cell] * triple, cells[cell] * (1 - triple)
    after_hit(cells, target, attack.hit, (hits - triple) / (1 - triple))
    for _ in range(attack.aim.hits_on_six if triple else 0):
        after_hit(arcing, target, attack.hit, 1.0)
    for cell in range(len(arcing)):
        cells[cell] += arcing[cell]


def hull_points_left(cells: list[float], target: Target) -> float:
    """On average."""
    left = 0.0
    for hull_points in range(1, target.hull_points + 1):
        for cell in range(target.cell(hull_points, 0, 0), target.cell(hull_points + 1, 0, 0)):
            left += hull_points * cells[cell]
    return left


@lru_cache(maxsize=1 << 14)
def mean_damage(hit: Hit, sheet: Sheet) -> float:
    """The hull points that one hit takes from a fresh target."""
    target = target_of(sheet, sheet.hull_points, sheet.hull_points, 0)
    cells = scratch(0.0, target.size, MOST_CELLS)
    cells[target.cell(sheet.hull_points, 0, 0)] = 1.0
    after_hit(cells, target, hit, 1.0)
    return sheet.hull_points - hull_points_left(cells, target)


def marker_chances(shooter: Sheet, firing: Firing, markers: int, chances: list[float]) -> None:
    """Of each number of markerlight hits, given `[1.0]`. Dice for the number of shots count as their mean."""
    for gun in shooter.guns:
        for _ in range(int(gun.shots.mean) * gun.working(markers)):
            hits = hit_chances(aim_of(gun, shooter, firing, snap_shoots(gun, firing)))[0]
            chances.append(0.0)
            for count in range(len(chances) - 1, -1, -1):
                chances[count] = chances[count] * (1 - hits) + (chances[count - 1] * hits if count else 0.0)
