"""A unit's move: a level, then a turn and a distance in the air, or a walk on the ground."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY
from flyer_env.games.altitude import actions
from flyer_env.games.altitude.actions import FLIGHTS, TURNS, Phase
from flyer_env.games.altitude.aiming import Profile
from flyer_env.games.altitude.levels import LEVELS, MAX_SPEED, RUN_SPEED, Place
from flyer_env.games.altitude.state import Battle, UnitState, ground_at
from flyer_env.games.skirmish.state import HOLD
from flyer_env.rules.geometry import TOLERANCE, ahead

TURNING_COST = 2
"""Inches for each 45°."""
LOW_SPEED_LIMIT = 24


def least_move(profile: Profile, place: int) -> int:
    """The shortest move that keeps a flier in this place."""
    return RUN_SPEED if place == Place.RUN else 0 if place == Place.GROUND else profile.minimum_speed


def allowance(profile: Profile, place: int) -> int:
    """Its inches for turning and flying."""
    return profile.air_speed if place >= Place.HIGH else min(profile.air_speed, LOW_SPEED_LIMIT)


def _cost(turn: int) -> int:
    return TURNING_COST * abs(turn) // 45


def longest_move(battle: Battle, number: int, place: int, turn: int = 0, spent: int = 0) -> int:
    """After this turn: only an Attack Run reaches that speed, and the table ends."""
    unit, left = battle.units[number], allowance(battle.tables.profiles[number], place) - _cost(turn) - spent
    room = int(battle.tables.table.room_ahead(unit.at, unit.heading + turn) + TOLERANCE)
    return min(left, room, MAX_SPEED if place == Place.RUN else RUN_SPEED - 1)


# The level


def _can_move(unit: UnitState) -> bool:
    return unit.foe == NOBODY and (unit.place != Place.GROUND or unit.can_move)


def offer_levels(battle: Battle, seat: int, number: int) -> None:
    unit, profile = battle.units[number], battle.tables.profiles[number]
    battle.offer(seat, HOLD)
    if profile.flies and _can_move(unit):
        offer_climbs(battle, seat, number)
        fast = unit.place != Place.GROUND and profile.top_level == Place.HIGH and profile.air_speed >= RUN_SPEED
        for turn in TURNS:
            if fast and longest_move(battle, number, Place.RUN, turn) >= RUN_SPEED:
                battle.offer(seat, actions.ATTACK_RUN)
                break


def offer_climbs(battle: Battle, seat: int, number: int) -> None:
    if battle.units[number].place < battle.tables.profiles[number].top_level:
        battle.offer(seat, actions.CLIMB)
    if battle.units[number].place != Place.GROUND:
        battle.offer(seat, actions.DIVE)


def place_after(place: int, action: int) -> Place:
    return (
        Place.RUN
        if action == actions.ATTACK_RUN
        else LEVELS[LEVELS[place] + int(action == actions.CLIMB) - int(action == actions.DIVE)]
    )


def choose_level(battle: Battle, dice: Dice, seat: int, number: int, action: int) -> None:
    """Every unit's move begins here. An Attack Run is made in the enemy's turn."""
    unit, place = battle.units[number], place_after(battle.units[number].place, action)
    unit.climbed, unit.speed = LEVELS[place] - LEVELS[unit.place], RUN_SPEED if place == Place.RUN else 0
    unit.place, unit.origin = place, unit.at
    if place == Place.RUN:
        dice.emit("lines_up", unit=number)
        return
    if unit.climbed and place != Place.GROUND:
        dice.emit("climbs" if unit.climbed > 0 else "dives", unit=number, place=place)
    if unit.is_flying and unit.foe == NOBODY:
        battle.then(Phase.TURN, seat, number)
    elif battle.tables.profiles[number].stride and _can_move(unit):
        battle.then(Phase.WALK, seat, number)


# In the air


def offer_turns(battle: Battle, seat: int, number: int) -> None:
    """Those that leave it enough speed."""
    place = battle.units[number].place
    least = least_move(battle.tables.profiles[number], place)
    for option in range(len(TURNS)):
        if longest_move(battle, number, place, TURNS[option]) >= least:
            battle.offer(seat, actions.STRAIGHT + option)
    if not battle.options[seat]:
        battle.offer(seat, actions.STRAIGHT)


def turn(battle: Battle, seat: int, number: int, action: int) -> None:
    unit, angle = battle.units[number], TURNS[action - actions.STRAIGHT]
    unit.heading, unit.turning, unit.origin = (unit.heading + angle) % 360, _cost(angle), unit.at
    battle.then(Phase.DISTANCE, seat, number)


def offer_distances(battle: Battle, seat: int, number: int) -> None:
    place, most = battle.units[number].place, inches_of(battle, number, actions.FLY_FULL)
    least = least_move(battle.tables.profiles[number], place)
    if place != Place.RUN or most < least:
        battle.offer(seat, HOLD)
    for option in range(len(FLIGHTS)):
        if least <= FLIGHTS[option] <= most:
            battle.offer(seat, actions.FIRST_FLIGHT + option)
    if most >= max(least, 1) and most not in FLIGHTS:
        battle.offer(seat, actions.FLY_FULL)


def inches_of(battle: Battle, number: int, action: int) -> int:
    if action == actions.FLY_FULL:
        return longest_move(battle, number, battle.units[number].place, spent=battle.units[number].turning)
    return 0 if action == HOLD else FLIGHTS[action - actions.FIRST_FLIGHT]


def stalls(unit: UnitState, profile: Profile, inches: int) -> bool:
    """A flier that has just left High Altitude is still too high to land."""
    high = unit.place >= Place.HIGH or (unit.place == Place.ATTACK and unit.climbed < 0)
    return high and inches < profile.minimum_speed


def fly(battle: Battle, dice: Dice, number: int, action: int) -> None:
    unit, profile, inches = battle.units[number], battle.tables.profiles[number], inches_of(battle, number, action)
    unit.move_to(battle.tables.table.clamp(ahead(unit.at, unit.heading, inches)))
    unit.speed, unit.turning = inches, 0
    if inches or not least_move(profile, unit.place):
        dice.emit("flies" if inches else "hovers", unit=number, inches=inches, x=unit.x, y=unit.y, heading=unit.heading)
    if stalls(unit, profile, inches):
        battle.fall(dice, number, battle.tables.high_fall)
    elif unit.place == Place.GROUND or (unit.place == Place.ATTACK and inches < profile.minimum_speed):
        dice.emit("lands", unit=number)
        unit.place, unit.climbed = Place.GROUND, -1
        battle.touch_down(dice, number)


# On the ground


def offer_walks(battle: Battle, seat: int, number: int) -> None:
    """Buildings stop vehicles that do not skim."""
    tables, profile = battle.tables, battle.tables.profiles[number]
    battle.offer(seat, HOLD)
    for action in range(actions.FIRST_MOVE, actions.FIRST_MOVE + 8):
        end = battle.walk_end(number, action)
        if tables.table.holds(end) and (profile.skimmer or not profile.is_vehicle or not ground_at(tables, end)[0]):
            battle.offer(seat, action)


def walk(battle: Battle, dice: Dice, number: int, action: int) -> None:
    battle.walk(dice, number, action)
    battle.units[number].speed = battle.tables.profiles[number].stride
    battle.touch_down(dice, number)
