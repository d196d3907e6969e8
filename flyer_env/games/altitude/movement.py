"""A unit's move: a level, then a turn and a distance in the air, or a walk on the ground."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY
from flyer_env.games.altitude import actions
from flyer_env.games.altitude.actions import FLIGHTS, LEGS, TURNS, Phase
from flyer_env.games.altitude.aiming import Profile
from flyer_env.games.altitude.levels import LARGE, LEVELS, RUN_SPEED, Place
from flyer_env.games.altitude.state import Battle, UnitState
from flyer_env.games.skirmish.actions import HOLD, entry
from flyer_env.games.skirmish.moving import settle, touch_down
from flyer_env.rules.geometry import TOLERANCE, ahead

TURNING_COST = 2
"""Inches for each 45°."""
LOW_SPEED_LIMIT = 24
"""For a Large flier at Attack Altitude."""
RETURNS_ON = 2


def least_move(profile: Profile, place: int) -> int:
    """The shortest move that keeps a flier in this place."""
    return RUN_SPEED if place == Place.RUN else 0 if place == Place.GROUND else profile.minimum_speed


def allowance(profile: Profile, place: int) -> int:
    """Its inches for turning and flying."""
    return profile.air_speed if place >= Place.HIGH or profile.size < LARGE else min(profile.air_speed, LOW_SPEED_LIMIT)


def cost(turn: int) -> int:
    return TURNING_COST * abs(turn) // 45


def flown(unit: UnitState) -> int:
    """The inches of the first leg of a move that is under way."""
    return unit.speed * unit.turned


def inches_left(battle: Battle, number: int, turn: int = 0) -> int:
    """Of its move, after this turn. At High Altitude only an Attack Run reaches that speed."""
    unit = battle.units[number]
    most = allowance(battle.tables.profiles[number], unit.place) - cost(turn) - unit.turning
    return (min(most, RUN_SPEED - 1) if unit.place == Place.HIGH else most) - flown(unit)


def longest_move(battle: Battle, number: int, turn: int = 0) -> int:
    """On the table."""
    unit = battle.units[number]
    room = int(battle.tables.table.room_ahead(unit.at, unit.heading + turn) + TOLERANCE)
    return min(inches_left(battle, number, turn), room)


def still_to_fly(battle: Battle, number: int) -> int:
    unit = battle.units[number]
    return max(0, least_move(battle.tables.profiles[number], unit.place) - flown(unit))


# The level


def _can_move(unit: UnitState) -> bool:
    return unit.foe == NOBODY and (unit.place != Place.GROUND or unit.can_move)


def offer_levels(battle: Battle, seat: int, number: int) -> None:
    unit, profile = battle.units[number], battle.tables.profiles[number]
    battle.offer(seat, HOLD)
    if profile.flies and unit.on_table and _can_move(unit):
        offer_climbs(battle, seat, number)
        fast = unit.place != Place.GROUND and profile.top_level == Place.HIGH and profile.air_speed >= RUN_SPEED
        if fast:
            battle.offer(seat, actions.ATTACK_RUN)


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
    if not unit.on_table:
        dice.emit("turns_back", unit=number)
        if dice.test(RETURNS_ON, "returns"):
            battle.then(Phase.EDGE, seat, number)
        return
    unit.stand_still()
    unit.climbed, unit.speed = LEVELS[place] - LEVELS[unit.place], RUN_SPEED if place == Place.RUN else 0
    unit.place, unit.hidden = place, unit.hidden and place == Place.GROUND
    if place == Place.RUN:
        dice.emit("lines_up", unit=number)
        return
    if unit.climbed and place != Place.GROUND:
        dice.emit("climbs" if unit.climbed > 0 else "dives", unit=number, place=place)
    if unit.is_flying and unit.foe == NOBODY:
        battle.then(Phase.TURN, seat, number)
    elif battle.tables.profiles[number].stride and _can_move(unit):
        battle.then(Phase.WALK, seat, number)


def come_back(battle: Battle, dice: Dice, number: int, action: int) -> None:
    unit, (at, heading) = battle.units[number], entry(battle.tables.table, action)
    unit.place, unit.x, unit.y, unit.heading = Place.RUN, at.x, at.y, heading
    unit.stand_still()
    unit.speed = RUN_SPEED
    dice.emit("returns", unit=number, x=unit.x, y=unit.y)


# In the air


def offer_turns(battle: Battle, seat: int, number: int) -> None:
    """Those that leave it enough speed, and room on the table if any do. An Attack Run may leave instead."""
    least, runs = still_to_fly(battle, number), battle.units[number].place == Place.RUN
    for option in range(len(TURNS)):
        if longest_move(battle, number, TURNS[option]) >= least:
            battle.offer(seat, actions.STRAIGHT + option)
    for option in range(len(TURNS) if runs and not battle.options[seat] else 0):
        if inches_left(battle, number, TURNS[option]) >= least:
            battle.offer(seat, actions.STRAIGHT + option)
    if not battle.options[seat]:
        battle.offer(seat, actions.STRAIGHT)
    if runs and _way_out(battle, number) != NOBODY:
        battle.offer(seat, actions.LEAVE)


def _way_out(battle: Battle, number: int) -> int:
    """The action of the least turn after which it can reach an edge."""
    for option in range(len(TURNS)):
        if longest_move(battle, number, TURNS[option]) < inches_left(battle, number, TURNS[option]):
            return actions.STRAIGHT + option
    return NOBODY


def turn(battle: Battle, dice: Dice, seat: int, number: int, action: int) -> None:
    leaves = action == actions.LEAVE
    unit, angle = battle.units[number], TURNS[(_way_out(battle, number) if leaves else action) - actions.STRAIGHT]
    unit.heading, unit.turning = (unit.heading + angle) % 360, unit.turning + cost(angle)
    if leaves:
        fly(battle, dice, seat, number, action)
    else:
        battle.then(Phase.DISTANCE, seat, number)


def offer_distances(battle: Battle, seat: int, number: int) -> None:
    unit, least, most = battle.units[number], still_to_fly(battle, number), longest_move(battle, number)
    left = inches_left(battle, number)
    leaves = unit.place == Place.RUN and most < left
    if unit.place != Place.RUN or (most < least and not leaves):
        battle.offer(seat, HOLD)
    for option in range(len(FLIGHTS)):
        if least <= FLIGHTS[option] <= most:
            battle.offer(seat, actions.FIRST_FLIGHT + option)
    if most >= max(least, 1) and most not in FLIGHTS:
        battle.offer(seat, actions.FLY_FULL)
    for option in range(0 if unit.turned else len(LEGS)):
        if LEGS[option] <= most and max(least, LEGS[option]) + TURNING_COST <= left:
            battle.offer(seat, actions.FIRST_LEG + option)
    if leaves:
        battle.offer(seat, actions.LEAVE)


def inches_of(battle: Battle, number: int, action: int) -> int:
    if action in (actions.FLY_FULL, actions.LEAVE):
        return longest_move(battle, number)
    if action >= actions.FIRST_LEG:
        return LEGS[action - actions.FIRST_LEG]
    return 0 if action == HOLD else FLIGHTS[action - actions.FIRST_FLIGHT]


def stalls(unit: UnitState, profile: Profile, inches: int) -> bool:
    """A flier that has just left High Altitude is still too high to land."""
    high = unit.place >= Place.HIGH or (unit.place == Place.ATTACK and unit.climbed < 0)
    return high and inches < profile.minimum_speed


def fly(battle: Battle, dice: Dice, seat: int, number: int, action: int) -> None:
    unit, profile, inches = battle.units[number], battle.tables.profiles[number], inches_of(battle, number, action)
    unit.speed = flown(unit) + inches
    unit.x, unit.y = battle.tables.table.clamp(ahead(unit.at, unit.heading, inches))
    if inches or not (least_move(profile, unit.place) or unit.turned):
        dice.emit("flies" if inches else "hovers", unit=number, inches=inches, x=unit.x, y=unit.y, heading=unit.heading)
    if actions.FIRST_LEG <= action < actions.LEAVE:
        unit.turned, unit.corner = True, unit.at
        battle.then(Phase.SECOND_TURN, seat, number)
        return
    unit.turning = 0
    if action == actions.LEAVE:
        dice.emit("flies_off", unit=number)
        unit.place, unit.climbed = Place.AWAY, 0
        unit.stand_still()
    elif stalls(unit, profile, unit.speed):
        battle.fall(dice, number, battle.tables.high_fall)
    elif unit.place == Place.GROUND or (unit.place == Place.ATTACK and unit.speed < profile.minimum_speed):
        dice.emit("lands", unit=number)
        unit.place, unit.climbed = Place.GROUND, -1
        settle(battle, number)
        touch_down(battle, dice, number)
    else:
        settle(battle, number)
