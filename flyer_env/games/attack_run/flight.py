"""A flyer's way on to the table, across it and off again."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.games.attack_run import actions
from flyer_env.games.attack_run.actions import EDGES, HALTS, TURNS, Phase, Place
from flyer_env.games.attack_run.state import AIR, Battle
from flyer_env.games.skirmish.state import HOLD
from flyer_env.rules.condition import Crew
from flyer_env.rules.geometry import TOLERANCE, Point, Table, ahead, inward
from flyer_env.tabletop.damage_tables import reserve_needs

SECOND_STRIKE = 2
ACCESS = 2
"""How near to a flyer troops get in and out."""


def roll_arrivals(battle: Battle, dice: Dice) -> None:
    for flyer in battle.flyers:
        unit = battle.units[flyer]
        if battle.turn > 1 and unit.life and unit.place in (Place.RESERVE, Place.AWAY):
            waiting = unit.place == Place.RESERVE
            dice.emit("on_station" if waiting else "second_strike", unit=flyer)
            if dice.test(reserve_needs(battle.turn) if waiting else SECOND_STRIKE, "arrives"):
                unit.put(Place.ARRIVING)


def entry(table: Table, action: int) -> tuple[Point, int]:
    """The middle of a third of an edge, and the heading straight in."""
    edge, third = EDGES[(action - actions.FIRST_ENTRY) // 3], (action - actions.FIRST_ENTRY) % 3
    return table.on_edge(edge, (2 * third + 1) / 6), inward(edge)


def choose_edge(battle: Battle, flyer: int, action: int) -> None:
    at, heading = entry(battle.tables.table, action)
    battle.units[flyer].put(Place.EDGE, at, heading)
    battle.then(Phase.HEADING, AIR, flyer)


def choose_heading(battle: Battle, dice: Dice, flyer: int, action: int) -> None:
    unit = battle.units[flyer]
    unit.heading = (unit.heading + TURNS[action - actions.FIRST_TURN]) % 360
    dice.emit("appears", unit=flyer, x=unit.x, y=unit.y, heading=unit.heading)


def offer_halts(battle: Battle, flyer: int) -> None:
    room = battle.tables.table.room_ahead(battle.units[flyer].at, battle.units[flyer].heading) + TOLERANCE
    for number in range(len(HALTS)):
        if not number or HALTS[number] <= room:
            battle.offer(AIR, actions.FIRST_HALT + number)


def run(battle: Battle, dice: Dice, flyer: int, action: int) -> None:
    unit, inches = battle.units[flyer], HALTS[action - actions.FIRST_HALT]
    unit.place = Place.RUN
    unit.move_to(battle.tables.table.clamp(ahead(unit.at, unit.heading, inches)))
    dice.emit("runs", unit=flyer, inches=inches, x=unit.x, y=unit.y)
    battle.then(Phase.HOVER, AIR, flyer)


def hover(battle: Battle, dice: Dice, flyer: int) -> None:
    dice.emit("hovers", unit=flyer)
    battle.units[flyer].place = Place.HOVERING


def offer_pivots(battle: Battle, flyer: int) -> None:
    if battle.units[flyer].can_shoot:
        battle.offer_several(AIR, actions.FIRST_TURN, len(TURNS))
    else:
        battle.offer(AIR, actions.STRAIGHT)
    if battle.tables.profiles[flyer].lander:
        battle.offer(AIR, actions.LAND)


def pivot(battle: Battle, dice: Dice, flyer: int, action: int) -> None:
    """Once the enemy has fired: turn to attack, or land."""
    unit = battle.units[flyer]
    if action == actions.LAND:
        dice.emit("lands", unit=flyer)
        unit.put(Place.LANDED, unit.at, unit.heading)
        battle.then(Phase.UNLOAD, AIR, flyer)
    elif unit.can_shoot:
        unit.heading = (unit.heading + TURNS[action - actions.FIRST_TURN]) % 360
        dice.emit("pivots", unit=flyer, heading=unit.heading)
        battle.then(Phase.TARGET, AIR, flyer)
    else:
        dice.emit("too_shaken", unit=flyer)


def offer_unloading(battle: Battle, flyer: int) -> None:
    battle.offer(AIR, HOLD)
    if battle.units[flyer].place != Place.RUN and battle.load(flyer):
        battle.offer(AIR, actions.UNLOAD)


def unload(battle: Battle, dice: Dice, flyer: int) -> None:
    """The first unit gets out at the rear, and each of the others a quarter turn further round."""
    unit, side = battle.units[flyer], 180
    for troops in battle.troops:
        if battle.is_aboard(troops, flyer):
            at = battle.tables.table.clamp(ahead(unit.at, unit.heading + side, ACCESS))
            dice.emit("disembarks", unit=troops, target=flyer, x=at.x, y=at.y)
            battle.units[troops].put(Place.GROUND, at, unit.heading)
            side += 90


def fly_off(battle: Battle, dice: Dice, flyer: int) -> None:
    dice.emit("flies_off", unit=flyer)
    battle.units[flyer].put(Place.AWAY)
    battle.units[flyer].crew = Crew.STEADY


def end_runs(battle: Battle, dice: Dice) -> None:
    for flyer in battle.flyers:
        unit = battle.units[flyer]
        if unit.place == Place.RUN and unit.life:
            fly_off(battle, dice, flyer)
        unit.origin = unit.at
