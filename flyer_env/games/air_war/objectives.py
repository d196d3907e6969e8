"""The missions' rules for objectives: dropping them, the ammunition in them, and their mysteries."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.air_war import damage, flight, score, wrecks
from flyer_env.games.air_war.actions import BREAK_TURN, FIRST_MOVE, PASS, TAKE_SKYFIRE, inches_of
from flyer_env.games.air_war.engagements import SABOTAGED, SKYFIRE_NEXUS
from flyer_env.games.air_war.state import Battle, Supply
from flyer_env.games.air_war.tables import Hazard
from flyer_env.rules.geometry import Point, ahead, distance, heading_to, scatter, within

_WARDEN = 1


def ask_drop(battle: Battle, step: Step) -> None:
    """How far along its path a carrier lets go."""
    unit = battle.units[step.unit]
    for action in range(FIRST_MOVE, BREAK_TURN):
        if unit.on_table and unit.supply == Supply.UNSURE and inches_of(action) <= unit.flown:
            battle.offer(step.seat, action)


def drop(battle: Battle, dice: Dice, unit: int, action: int) -> None:
    table, aim = battle.tables.table, flight.along_path(battle, unit, inches_of(action))
    dice.emit("drops_munitions", unit=unit)
    at = scatter(dice, aim, 3)
    if not table.holds(at):
        at = ahead(aim, heading_to(aim, at), table.room_ahead(aim, heading_to(aim, at)))
        at = Point(min(table.width - 1, max(1.0, at.x)), min(table.depth - 1, max(1.0, at.y)))
    for piece in battle.tables.terrain:
        if piece.solid and distance(at, piece.at) < piece.radius:
            at = table.clamp(ahead(piece.at, heading_to(piece.at, at), piece.radius))
    battle.units[unit].supply = Supply.OUT
    battle.drops.append(at)
    dice.emit("objective_lands", number=len(battle.drops), x=at.x, y=at.y)


def resupply(battle: Battle) -> None:
    for unit in battle.tables.sides[0].ground if battle.drops else range(0):
        if battle.tables.profiles[unit].short_of_ammunition and score.objective_held_by(battle, unit) != NOBODY:
            battle.units[unit].supply = Supply.FULL


def has_ammunition(battle: Battle, unit: int) -> bool:
    return not (battle.tables.profiles[unit].short_of_ammunition and battle.units[unit].supply == Supply.OUT)


def finds_ammunition(battle: Battle, dice: Dice, unit: int) -> bool:
    """Before it shoots."""
    if battle.tables.profiles[unit].short_of_ammunition and battle.units[unit].supply == Supply.UNSURE:
        dice.emit("checks_ammunition", unit=unit)
        if not dice.test(2):
            dice.emit("out_of_ammunition")
            battle.units[unit].supply = Supply.OUT
    return has_ammunition(battle, unit)


def _unknown_near(battle: Battle, unit: int) -> int:
    objective = score.objective_of(battle, unit)
    return objective if objective != NOBODY and not battle.mysteries[objective] else NOBODY


def ask_mystery(battle: Battle, step: Step) -> None:
    """`pass` rolls for it."""
    if battle.mysteries and _unknown_near(battle, step.unit) != NOBODY:
        battle.offer(step.seat, PASS)
        if step.seat == _WARDEN:
            battle.offer(step.seat, TAKE_SKYFIRE)


def identify(battle: Battle, dice: Dice, unit: int, action: int) -> None:
    objective = _unknown_near(battle, unit)
    dice.emit("identifies", unit=unit, number=objective + 1)
    battle.mysteries[objective] = SKYFIRE_NEXUS if action == TAKE_SKYFIRE else dice.roll()
    dice.emit("mystery", result=battle.mysteries[objective])


def sabotage(battle: Battle, dice: Dice) -> None:
    for objective, result in enumerate(battle.mysteries):
        if result != SABOTAGED:
            continue
        dice.emit("sabotaged", number=objective + 1)
        for number in range(0 if dice.test(2, "holds") else len(battle.units)):
            unit, reach = battle.units[number], score.OBJECTIVE_REACH + battle.tables.profiles[number].radius
            if unit.on_table and not battle.zooms(number) and within(unit.at, battle.objectives[objective], reach):
                hits = dice.roll("hits")
                dice.emit("struck", unit=number, hits=hits, x=unit.x, y=unit.y)
                damage.suffer(battle, dice, number, Hazard.EXPLOSION, hits)
        wrecks.clear(battle, dice)
