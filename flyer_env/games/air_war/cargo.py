"""Passengers getting out of a Transport, and into one."""

from __future__ import annotations

from math import inf

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.air_war import flight, space, troops, wrecks
from flyer_env.games.air_war.actions import DISEMBARK, EMBARK, PASS
from flyer_env.games.air_war.engagements import SLOW_MOVE
from flyer_env.games.air_war.state import Battle, Phase, Place
from flyer_env.games.air_war.tables import skill_bit
from flyer_env.rules.geometry import TOLERANCE, Point, ahead, distance, heading_to, scatter, within

BOARDING_REACH, DOOR_REACH, BEACON_REACH = 2, 6, 12
_TOO_FAST_TO_AIM = 24
_HOMING_BEACON = skill_bit("homing_beacon")


def _doors_open(battle: Battle, carrier: int) -> bool:
    unit = battle.units[carrier]
    return unit.on_table and unit.hovering and unit.flown <= SLOW_MOVE


def _must_drop(battle: Battle, carrier: int) -> bool:
    return not (_doors_open(battle, carrier) or battle.tables.profiles[carrier].invasion_beams)


def ask_disembark(battle: Battle, step: Step) -> None:
    unit, profile = battle.units[step.unit], battle.tables.profiles[step.unit]
    able = not _must_drop(battle, step.unit) or (profile.drops_troops and unit.flown > SLOW_MOVE)
    if able and unit.on_table and battle.load(step.unit):
        battle.offer(step.seat, PASS)
        battle.offer(step.seat, DISEMBARK)


def disembark(battle: Battle, step: Step, action: int) -> None:
    for number in battle.tables.sides[step.seat].ground:
        if action == DISEMBARK and battle.units[number].carrier == step.unit:
            battle.units[step.unit].unloaded = True
            battle.then(Phase.SPOT, step.seat, number)


def ask_spot(battle: Battle, step: Step) -> None:
    carrier = battle.units[step.unit].carrier
    if carrier != NOBODY and battle.units[carrier].on_table:
        troops.offer_goals(battle, step, battle.units[carrier].at)


def spot(battle: Battle, unit: int, action: int) -> Point:
    """The legal one nearest its goal: within reach of the doors, or under the path if it drops."""
    carrier, profiles = battle.units[unit].carrier, battle.tables.profiles
    at, reach = battle.units[carrier].at, profiles[carrier].radius + DOOR_REACH - profiles[unit].radius
    goal = at if action == PASS else troops.goal(battle, unit, at, action)
    if not _must_drop(battle, carrier):
        return space.nearest_spot(battle, unit, ahead(at, heading_to(at, goal), min(reach, distance(at, goal))))
    best = troops.NO_GOAL
    for inches in range(battle.units[carrier].flown):
        point = flight.along_path(battle, carrier, inches)
        best = point if distance(point, goal) < distance(best, goal) and space.is_free(battle, unit, point) else best
    return best if best.x < inf else space.nearest_spot(battle, unit, at)


def get_out(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    unit, profile = battle.units[step.unit], battle.tables.profiles[step.unit]
    carrier, aim = unit.carrier, spot(battle, step.unit, action)
    drops = _must_drop(battle, carrier)
    dice.emit("drops" if drops else "disembarks", unit=step.unit, x=aim.x, y=aim.y)
    at = scatter(dice, aim) if drops and not _has_beacon(battle, step.seat, aim) else aim
    for _ in range(unit.hull_points if at != aim else 0):
        unit.hull_points -= not dice.test(2, "lands_safely") and not dice.test(profile.save, "save")
    if at != aim and not space.is_free(battle, step.unit, at):
        dice.emit("mishap")
        unit.hull_points = 0
    elif at != aim:
        dice.emit("lands_at", x=at.x, y=at.y, left=unit.hull_points)
    if unit.hull_points:
        unit.place, unit.carrier, unit.x, unit.y = Place.TABLE, NOBODY, at.x, at.y
        unit.flown, unit.hurried = DOOR_REACH, not drops and battle.units[carrier].flown >= _TOO_FAST_TO_AIM
        battle.then(Phase.MYSTERY, step.seat, step.unit)
    wrecks.clear(battle, dice)


def _has_beacon(battle: Battle, seat: int, at: Point) -> bool:
    for flyer in battle.tables.sides[seat].flyers:
        near = within(battle.units[flyer].at, at, BEACON_REACH + battle.tables.profiles[flyer].radius)
        if near and battle.units[flyer].on_table and battle.talent(flyer).skills & _HOMING_BEACON:
            return True
    return False


def _ride(battle: Battle, step: Step) -> int:
    """The nearest Transport that it could board."""
    nearest = NOBODY
    for flyer in battle.tables.sides[step.seat].flyers if battle.units[step.unit].on_table else range(0):
        waits = _doors_open(battle, flyer) and not battle.units[flyer].unloaded
        if (
            waits
            and battle.gap(step.unit, flyer) <= BOARDING_REACH + TOLERANCE
            and troops.has_room(battle, flyer, step.unit)
        ):
            nearest = troops.nearest_of(battle, step.unit, flyer, nearest)
    return nearest


def ask_embark(battle: Battle, step: Step) -> None:
    if _ride(battle, step) != NOBODY:
        battle.offer(step.seat, PASS)
        battle.offer(step.seat, EMBARK)


def embark(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    if action == EMBARK:
        unit, carrier = battle.units[step.unit], _ride(battle, step)
        unit.lift()
        unit.place, unit.carrier = Place.ABOARD, carrier
        dice.emit("embarks", unit=step.unit, target=carrier)
