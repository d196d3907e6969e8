"""Rolling a volley on the table, and what follows: casualties, wrecks and crashes."""

from __future__ import annotations

from flyer_env.combat import electives
from flyer_env.combat.condition import DESTROYED, Condition
from flyer_env.combat.rolled import Progress, hurt_itself, roll_attack, take_aim
from flyer_env.combat.shooting import overheats
from flyer_env.dice import Amount, Dice
from flyer_env.games.air_war.battle import Battle
from flyer_env.games.air_war.state import NOBODY
from flyer_env.games.air_war.volleys import Profile, Scatter, Shot, Volley, crash_shot
from flyer_env.tabletop.geometry import Point, scatter, within
from flyer_env.tabletop.ground import BLAST_REACH, blast_lands, slays


def fire(battle: Battle, unit: int, target: int, volley: Volley, *, daemonforge: bool = False) -> None:
    shooter = battle.game.hangar.profile(battle.pieces, unit)
    if spent := [shot.line for shot in volley.shots if shooter.sheet.weapons[shot.line].traits.one_use]:
        own = battle.pieces[unit].condition
        left = tuple(count - spent.count(line) for line, count in enumerate(own.weapons))
        battle.change(unit, condition=own._replace(weapons=left))
    burns = _shoot(battle, shooter, unit, target, volley)
    own = hurt_itself(battle.dice, shooter.sheet, battle.pieces[unit].condition, burns)
    suffer(battle, unit, electives.after_daemonforge(battle.dice, shooter.sheet, own) if daemonforge else own)


def fire_last_volley(battle: Battle, dying: Profile, unit: int, target: int, volley: Volley) -> None:
    if volley.shots and battle.pieces[target].condition.hull_points:
        battle.say(unit, "fires a last volley.")
        _shoot(battle, dying, unit, target, volley)


def _shoot(battle: Battle, shooter: Profile, unit: int, target: int, volley: Volley) -> int:
    """Returns the hull points that the firer is to lose by overheating."""
    victim, sheet = battle.game.hangar.profile(battle.pieces, target), shooter.sheet
    progress = Progress(battle.pieces[target].condition, sheet.traits.rerolls_first_miss)
    for shot in volley.shots:
        if progress.target.hull_points:
            battle.dice.say(f"  {sheet.weapons[shot.line].name}{' (Snap Shots)' if shot.snap else ''}:")
            progress = roll_shot(battle.dice, shot, victim, progress)
    suffer(battle, target, progress.target, unit)
    return progress.burns


def roll_shot(dice: Dice, shot: Shot, target: Profile, progress: Progress) -> Progress:
    """One weapon's fire."""
    attack = shot.attack
    if attack.aim and not shot.wound:
        return roll_attack(dice, attack, target.sheet, progress)
    hits, (condition, second_chance, burns) = 0, progress
    for _ in range(attack.shots.roll(dice, "shots") * attack.salvoes):
        if attack.aim:
            more, _, second_chance, burnt = take_aim(dice, attack, second_chance)
            hits, burns = hits + more, burns + burnt
        elif attack.gets_hot and not dice.test(2, "stays cool"):
            burns += overheats(dice, attack.gets_hot)
        elif shot.scatter is None or _lands(dice, shot.scatter):
            hits += target.unit.hits_from_marker(condition.hull_points)
    dice.note(f"{hits} hit{'' if hits == 1 else 's'} in all")
    return Progress(take_hits(dice, shot, hits, target, condition), second_chance, burns)


def _lands(dice: Dice, scatter: Scatter) -> bool:
    return any(blast_lands(dice, scatter.dice, scatter.less) for _ in range(1 + scatter.rerolls))


def take_hits(dice: Dice, shot: Shot, hits: int, target: Profile, condition: Condition) -> Condition:
    if not hits:
        return condition
    if not shot.wound:
        sure = shot.attack._replace(shots=Amount(hits), aim=None, salvoes=1)
        return roll_attack(dice, sure, target.sheet, Progress(condition)).target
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
    """Crash and Burn: a large blast that strikes all that is near where it lands, except Zooming flyers."""
    battle.say(flyer, "crashes:")
    site = scatter(battle.dice, aim)
    for side in battle.forces.sides:
        for unit in battle.on_table(side):
            piece = battle.pieces[unit]
            if (piece.hovering or battle.units[unit].troops) and within(site, piece.at, BLAST_REACH):
                battle.say(unit, "is struck:")
                target = battle.game.hangar.profile(battle.pieces, unit)
                hits = target.unit.hits_from_marker(piece.condition.hull_points)
                battle.leave_in(unit, take_hits(battle.dice, crash_shot(target), hits, target, piece.condition))
