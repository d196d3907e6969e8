"""Rolling a volley on the table, and what follows: casualties, wrecks and crashes."""

from __future__ import annotations

from flyer_env.combat.condition import DESTROYED, Condition
from flyer_env.combat.rolled import Progress, roll_attack
from flyer_env.combat.shooting import to_hit
from flyer_env.dice import Amount, Dice
from flyer_env.games.air_war.battle import Battle
from flyer_env.games.air_war.state import NOBODY
from flyer_env.games.air_war.volleys import Profile, Scatter, Shot, Volley, crash_shot
from flyer_env.tabletop.geometry import Point, scatter, within
from flyer_env.tabletop.ground import BLAST_REACH, blast_lands, slays


def fire(battle: Battle, unit: int, target: int, volley: Volley) -> None:
    hangar, dice = battle.game.hangar, battle.dice
    weapons, victim = hangar.profile(battle.pieces, unit).sheet.weapons, hangar.profile(battle.pieces, target)
    working, condition = list(battle.pieces[unit].condition.weapons), battle.pieces[target].condition
    for shot in volley.shots:
        working[shot.line] -= weapons[shot.line].traits.one_use
        if condition.hull_points:
            dice.say(f"  {weapons[shot.line].name}{' (Snap Shots)' if shot.snap else ''}:")
            condition = roll_shot(dice, shot, victim, condition)
    if (left := tuple(working)) != battle.pieces[unit].condition.weapons:
        battle.change(unit, condition=battle.pieces[unit].condition._replace(weapons=left))
    suffer(battle, target, condition, unit)


def roll_shot(dice: Dice, shot: Shot, target: Profile, condition: Condition) -> Condition:
    """The target's condition after one weapon's fire."""
    attack = shot.attack
    if attack.aim and not shot.wound:
        return roll_attack(dice, attack, target.sheet, Progress(condition)).target
    hits = 0
    for _ in range(attack.shots.roll(dice, "shots") * attack.salvoes):
        if attack.aim:
            hits += to_hit(dice, attack.aim)
        elif shot.scatter is None or _lands(dice, shot.scatter):
            hits += target.unit.hits_from_marker(condition.hull_points)
    dice.note(f"{hits} hit{'' if hits == 1 else 's'}")
    return take_hits(dice, shot, hits, target, condition)


def _lands(dice: Dice, scatter: Scatter) -> bool:
    return any(blast_lands(dice, scatter.dice, scatter.less) for _ in range(1 + scatter.rerolls))


def take_hits(dice: Dice, shot: Shot, hits: int, target: Profile, condition: Condition) -> Condition:
    if not hits:
        return condition
    if not shot.wound:
        return roll_attack(dice, shot.attack._replace(shots=Amount(hits), aim=None, salvoes=1), target.sheet, Progress(condition)).target
    left = max(0, condition.hull_points - sum(slays(dice, shot.wound) for _ in range(hits)))
    dice.note(f"{left} left")
    return condition._replace(hull_points=left) if left else DESTROYED


def suffer(battle: Battle, unit: int, condition: Condition, attacker: int = NOBODY) -> None:
    """Leave a unit on the table in this condition. A Zooming flyer that is destroyed crashes."""
    piece = battle.pieces[unit]
    if condition is piece.condition:
        return
    battle.leave_in(unit, condition, attacker)
    if not condition.hull_points and battle.units[unit].entry and not piece.hovering:
        crash(battle, unit, piece.at)


def crash(battle: Battle, flyer: int, aim: Point) -> None:
    """Crash and Burn: a large blast that strikes every ground unit near where it lands."""
    battle.say(flyer, "crashes:")
    site = scatter(battle.dice, aim)
    for side in battle.forces.ground:
        for unit in battle.on_table(side):
            piece = battle.pieces[unit]
            if within(site, piece.at, BLAST_REACH):
                battle.say(unit, "is struck:")
                target = battle.game.hangar.profile(battle.pieces, unit)
                hits = target.unit.hits_from_marker(piece.condition.hull_points)
                battle.leave_in(unit, take_hits(battle.dice, crash_shot(target), hits, target, piece.condition))
