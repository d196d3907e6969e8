"""What each option may gain and what it risks, and the scripted player's choice among them."""

from __future__ import annotations

from flyer_env.datasheets import Facing
from flyer_env.engine.battle import Step
from flyer_env.games.altitude import assault, movement, shooting
from flyer_env.games.altitude.actions import STRAIGHT, TURNS, Phase
from flyer_env.games.altitude.levels import Place
from flyer_env.games.altitude.state import PIVOT, Battle, ground_at
from flyer_env.games.skirmish.hints import ALL_ROUND, attack_gain, best_option, hint_at, spot_after_walk, spot_ahead
from flyer_env.games.skirmish.profiles import Blows
from flyer_env.games.skirmish.state import HOLD, Hint, Mark
from flyer_env.rules.geometry import HULL_ARC, direction, distance, heading_to

LIKELY_MOVE = 12
"""How far a flier is taken to go, before it has chosen."""
STAND_OFF = 4
_DEAD_AHEAD, _PIVOTED = direction(HULL_ARC).x, direction(HULL_ARC + PIVOT).x


def scripted(battle: Battle, seat: int) -> int:
    return best_option(battle, caution=1.0 if battle.now.phase == Phase.ASSAULT else 0.4, haste=0.1)


def add_mark(battle: Battle, enemy: int, marks: list[Mark]) -> None:
    unit = battle.units[enemy]
    if unit.in_play:
        marks.append(Mark(enemy, unit.at, battle.stance(enemy), 0 if unit.crew else unit.weapons))


def hint(battle: Battle, step: Step, action: int, marks: list[Mark]) -> Hint:
    if step.phase not in (Phase.TARGET, Phase.RUN_TARGET, Phase.ASSAULT):
        return _move(battle, step, action, marks)
    if action == HOLD:
        return Hint()
    unit, target = step.unit, battle.target_of(step.seat, action)
    if step.phase == Phase.ASSAULT:
        return _charge(battle, unit, target)
    risk = attack_gain(battle, battle.aim(target, unit)) if shooting.answers(battle, unit, target) else 0.0
    return Hint(attack_gain(battle, battle.aim(unit, target)), risk)


def _move(battle: Battle, step: Step, action: int, marks: list[Mark]) -> Hint:
    phase, seat, number, _ = step
    unit, profile = battle.units[number], battle.tables.profiles[number]
    at, place, speed, storeys, arc = unit.at, unit.place, unit.speed, 0, ALL_ROUND
    match phase:
        case Phase.LEVEL:  # after a move towards the nearest enemy
            place, goal = movement.place_after(place, action), battle.nearest_enemy(seat, at)
            reach = profile.stride if place == unit.place == Place.GROUND else movement.allowance(profile, place)
            spot = spot_ahead(at, heading_to(at, goal), min(max(0.0, distance(at, goal) - STAND_OFF), reach))
            speed = 0 if place == Place.GROUND else max(LIKELY_MOVE, movement.least_move(profile, place))
        case Phase.TURN | Phase.RUN_TURN:
            turn, speed = TURNS[action - STRAIGHT], max(LIKELY_MOVE, movement.least_move(profile, place))
            spot = spot_ahead(at, unit.heading + turn, min(speed, movement.longest_move(battle, number, place, turn)))
        case Phase.DISTANCE:
            speed = movement.inches_of(battle, number, action)
            place = place if speed >= movement.least_move(profile, place) else Place.GROUND
            spot = spot_ahead(at, unit.heading, speed, speed if place == Place.RUN else 0)
        case Phase.WALK:
            spot, speed = spot_after_walk(battle, number, action), int(action != HOLD)
            storeys = ground_at(battle.tables, spot.at)[0]
        case _:  # falling back
            place, spot = movement.place_after(place, action), spot_ahead(at, unit.heading)
    if profile.is_vehicle and phase in (Phase.TURN, Phase.RUN_TURN, Phase.DISTANCE):
        arc = _PIVOTED if place == Place.RUN else _DEAD_AHEAD
    weapons = 0 if unit.crew else unit.weapons
    there = hint_at(battle, number, weapons, profile.stance(place, speed, storeys), marks, spot, arc)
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
