"""What each option may gain and what it risks, and the scripted player's choice among them."""

from __future__ import annotations

from flyer_env.datasheets import Facing
from flyer_env.engine.battle import Step
from flyer_env.games.altitude import assault, movement, shooting
from flyer_env.games.altitude.actions import FIRST_MOVE, STRAIGHT, TURNS, Phase
from flyer_env.games.altitude.levels import Place
from flyer_env.games.altitude.state import PIVOT, Battle, ground_at
from flyer_env.games.skirmish.hints import (
    ALL_ROUND,
    NO_HINT,
    Spot,
    attack_gain,
    best_option,
    blows_gain,
    hint_at,
    spot_ahead,
)
from flyer_env.games.skirmish.state import HOLD, Hint, Mark
from flyer_env.tabletop.geometry import HULL_ARC, direction, distance, heading_to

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
    phase, seat, number, _ = step
    unit, profile = battle.units[number], battle.tables.profiles[number]
    match phase:
        case Phase.LEVEL:  # after a move towards the nearest enemy
            place, goal = movement.place_after(unit.place, action), battle.nearest_enemy(seat, unit.at)
            walks = place == Place.GROUND and unit.place == Place.GROUND
            reach = profile.stride if walks else movement.allowance(profile, place)
            spot = spot_ahead(
                unit.at, heading_to(unit.at, goal), min(max(0.0, distance(unit.at, goal) - STAND_OFF), reach)
            )
            speed = 0 if place == Place.GROUND else max(LIKELY_MOVE, movement.least_move(profile, place))
            return _standing(battle, number, place, speed, marks, spot)
        case Phase.TURN | Phase.RUN_TURN:
            turn, speed = TURNS[action - STRAIGHT], max(LIKELY_MOVE, movement.least_move(profile, unit.place))
            spot = spot_ahead(
                unit.at, unit.heading + turn, min(speed, movement.longest_move(battle, number, unit.place, turn))
            )
            return _standing(battle, number, unit.place, speed, marks, spot, arcs=True)
        case Phase.DISTANCE:
            speed = movement.inches_of(battle, number, action)
            place = unit.place if speed >= movement.least_move(profile, unit.place) else Place.GROUND
            spot = spot_ahead(unit.at, unit.heading, speed, speed if place == Place.RUN else 0)
            flown = _standing(battle, number, place, speed, marks, spot, arcs=True)
            stalls = movement.stalls(unit, profile, speed)
            return Hint(0.0, flown.risk + profile.points_per_life * unit.life, flown.gap) if stalls else flown
        case Phase.WALK:
            moves = action != HOLD
            spot = spot_ahead(unit.at, 45 * (action - FIRST_MOVE), profile.stride) if moves else spot_ahead(unit.at, 0)
            return _standing(
                battle, number, Place.GROUND, int(moves), marks, spot, ground_at(battle.tables, spot.at)[0]
            )
        case Phase.FALL_BACK:
            place = movement.place_after(unit.place, action)
            return _standing(battle, number, place, unit.speed, marks, spot_ahead(unit.at, unit.heading))
        case _ if action == HOLD:
            return NO_HINT
        case Phase.ASSAULT:
            return _charge(battle, number, battle.target_of(seat, action))
    target = battle.target_of(seat, action)
    risk = attack_gain(battle, battle.aim(target, number)) if shooting.answers(battle, number, target) else 0.0
    return Hint(attack_gain(battle, battle.aim(number, target)), risk)


def _standing(
    battle: Battle,
    number: int,
    place: int,
    speed: int,
    marks: list[Mark],
    spot: Spot,
    storeys: int = 0,
    arcs: bool = False,
) -> Hint:
    """With `arcs`, a vehicle has to face its target."""
    unit, profile = battle.units[number], battle.tables.profiles[number]
    arc = ALL_ROUND if not (arcs and profile.is_vehicle) else _PIVOTED if place == Place.RUN else _DEAD_AHEAD
    weapons = 0 if unit.crew else unit.weapons
    return hint_at(battle, number, weapons, profile.stance(place, speed, storeys), marks, spot, arc)


def _charge(battle: Battle, number: int, enemy: int) -> Hint:
    own, other = battle.tables.profiles[number], battle.tables.profiles[enemy]
    level, at = assault.level_for_charge(battle, number, enemy), assault.contact(battle, number, enemy)
    blows, needs, hit = assault.blows_at(battle, number, enemy, at, level == Place.GROUND)
    gain = blows_gain(own, other, battle.units[enemy].life, blows, needs, hit)
    if not other.trades_blows(battle.units[enemy].place):
        return Hint(gain)
    needs, hit = other.blow_at(own, level, 0, Facing.SIDE)
    blows = battle.models_left(enemy) * other.attacks
    return Hint(gain, blows_gain(other, own, battle.units[number].life, blows, needs, hit))
