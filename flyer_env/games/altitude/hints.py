"""What each option may gain and what it risks, and the scripted player's choice among them."""

from __future__ import annotations

from flyer_env.datasheets import Facing
from flyer_env.engine.battle import Step
from flyer_env.games.altitude import assault, movement
from flyer_env.games.altitude.actions import FIRST_LEG, LEAVE, STRAIGHT, TURNS, Phase
from flyer_env.games.altitude.levels import RUN_SPEED, Place
from flyer_env.games.altitude.state import PIVOT, Battle
from flyer_env.games.skirmish.actions import HOLD, entry
from flyer_env.games.skirmish.hints import (
    ALL_ROUND,
    DEAD_AHEAD,
    attack_gain,
    best_option,
    hint_at,
    spot_ahead,
    walk_hint,
)
from flyer_env.games.skirmish.profiles import Blows
from flyer_env.games.skirmish.state import Hint, Mark
from flyer_env.games.skirmish.targeting import aim
from flyer_env.rules.geometry import HULL_ARC, ahead, bearing, direction, distance, heading_to

LIKELY_MOVE = 12
"""How far a flier is taken to go, before it has chosen."""
STAND_OFF = 4
_PIVOTED = direction(HULL_ARC + PIVOT).x


def scripted(battle: Battle, seat: int) -> int:
    return best_option(battle, caution=1.0 if battle.now.phase == Phase.ASSAULT else 0.4, haste=0.1)


def add_mark(battle: Battle, enemy: int, marks: list[Mark]) -> None:
    unit = battle.units[enemy]
    if unit.in_play:
        marks.append(Mark(enemy, unit.at, battle.stance(enemy), 0 if unit.crew else battle.ready(enemy)))


def hint(battle: Battle, step: Step, action: int, marks: list[Mark]) -> Hint:
    if step.phase == Phase.WALK:
        return walk_hint(battle, step.unit, action, marks)
    if step.phase not in (Phase.TARGET, Phase.RUN_TARGET, Phase.ASSAULT):
        return _move(battle, step, action, marks)
    if action == HOLD:
        return Hint()
    unit, target = step.unit, battle.target_of(step.seat, action)
    if step.phase == Phase.ASSAULT:
        return _charge(battle, unit, target)
    risk = attack_gain(battle, aim(battle, target, unit)) if battle.answers(unit, target) else 0.0
    return Hint(attack_gain(battle, aim(battle, unit, target)), risk)


def _move(battle: Battle, step: Step, action: int, marks: list[Mark]) -> Hint:
    phase, seat, number, _ = step
    unit, profile = battle.units[number], battle.tables.profiles[number]
    at, place, speed, arc, least = unit.at, unit.place, unit.speed, ALL_ROUND, movement.still_to_fly(battle, number)
    stays = True
    match phase:
        case Phase.LEVEL:  # after a move towards the nearest enemy
            place, goal = movement.place_after(place, action), battle.nearest_enemy(seat, at)
            reach = profile.stride if place == unit.place == Place.GROUND else movement.allowance(profile, place)
            spot = spot_ahead(at, heading_to(at, goal), min(max(0.0, distance(at, goal) - STAND_OFF), reach))
            speed = 0 if place == Place.GROUND else max(LIKELY_MOVE, movement.least_move(profile, place))
        case _ if action == LEAVE:
            return Hint(0.0, 0.0, distance(at, battle.nearest_enemy(seat, at)) + RUN_SPEED)
        case Phase.EDGE:
            start, inward = entry(battle.tables.table, action)
            place, speed, spot = Place.RUN, RUN_SPEED, spot_ahead(start, inward, RUN_SPEED, RUN_SPEED)
        case Phase.TURN | Phase.RUN_TURN | Phase.SECOND_TURN:
            turn, inches = TURNS[action - STRAIGHT], least if unit.turned else max(LIKELY_MOVE, least)
            most = movement.longest_move(battle, number, turn)
            stays = place != Place.RUN or most >= least
            spot, speed = spot_ahead(at, unit.heading + turn, min(inches, most)), movement.flown(unit) + inches
        case Phase.DISTANCE if action >= FIRST_LEG:  # it then turns towards the nearest enemy, and flies the least
            inches = movement.inches_of(battle, number, action)
            corner, speed = ahead(at, unit.heading, inches), max(inches, least)
            most = min(4, (movement.inches_left(battle, number) - speed) // movement.TURNING_COST)
            turn = 45 * max(
                -most, min(most, round(bearing(corner, unit.heading, battle.nearest_enemy(seat, corner)) / 45))
            )
            spot = spot_ahead(corner, unit.heading + turn, speed - inches, speed - inches if place == Place.RUN else 0)
            stays = battle.tables.table.holds(spot.at)
        case Phase.DISTANCE:
            inches = movement.inches_of(battle, number, action)
            place, speed = place if inches >= least else Place.GROUND, movement.flown(unit) + inches
            spot = spot_ahead(at, unit.heading, inches, inches if place == Place.RUN else 0)
        case _:  # falling back
            place, spot = movement.place_after(place, action), spot_ahead(at, unit.heading)
    if profile.is_vehicle and phase not in (Phase.LEVEL, Phase.FALL_BACK):
        arc = _PIVOTED if place == Place.RUN else DEAD_AHEAD
    weapons = battle.ready(number) if stays and not unit.crew else 0
    there = hint_at(battle, number, weapons, battle.tables.stance(number, place, spot.at, speed), marks, spot, arc)
    if phase == Phase.DISTANCE and movement.stalls(unit, profile, speed):
        return Hint(0.0, there.risk + profile.points_per_life * unit.life, there.gap)
    return there


def _charge(battle: Battle, number: int, enemy: int) -> Hint:
    own, other = battle.tables.profiles[number], battle.tables.profiles[enemy]
    level, at = assault.level_for_charge(battle, number, enemy), assault.contact(battle, number, enemy)
    blows = assault.blows_at(battle, number, enemy, at, level == Place.GROUND)
    needs, hit = other.blow_at(own, level, 0, Facing.SIDE)
    replies = battle.models_left(enemy) * other.attacks * other.trades_blows(battle.units[enemy].place)
    risk = other.blows_gain(own, battle.units[number].life, Blows(replies, needs, hit))
    return Hint(own.blows_gain(other, battle.units[enemy].life, blows), risk)
