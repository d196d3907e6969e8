"""A flyer's way on to the table, across it and off again."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.games.attack_run import actions
from flyer_env.games.attack_run.actions import HALTS, TURNS, Phase, Place
from flyer_env.games.attack_run.state import Battle
from flyer_env.games.skirmish.actions import entry
from flyer_env.games.skirmish.moving import can_stand
from flyer_env.rules.geometry import TOLERANCE, ahead
from flyer_env.tabletop.damage_tables import reserve_needs

SECOND_STRIKE = 2


def roll_arrivals(battle: Battle, dice: Dice, seat: int) -> None:
    for flyer in battle.flyers(seat):
        unit = battle.units[flyer]
        if battle.turn > 1 and unit.life and unit.place in (Place.RESERVE, Place.AWAY):
            waiting = unit.place == Place.RESERVE
            dice.emit("on_station" if waiting else "second_strike", unit=flyer)
            if dice.test(reserve_needs(battle.turn) if waiting else SECOND_STRIKE, "arrives"):
                unit.put(Place.ARRIVING)


def choose_edge(battle: Battle, seat: int, flyer: int, action: int) -> None:
    at, heading = entry(battle.tables.table, action)
    battle.units[flyer].put(Place.EDGE, at, heading)
    battle.then(Phase.HEADING, seat, flyer)


def choose_heading(battle: Battle, dice: Dice, flyer: int, action: int) -> None:
    unit = battle.units[flyer]
    unit.heading = (unit.heading + TURNS[action - actions.FIRST_TURN]) % 360
    dice.emit("appears", unit=flyer, x=unit.x, y=unit.y, heading=unit.heading)


def offer_halts(battle: Battle, seat: int, flyer: int) -> None:
    room = battle.tables.table.room_ahead(battle.units[flyer].at, battle.units[flyer].heading) + TOLERANCE
    for number in range(len(HALTS)):
        if not number or HALTS[number] <= room:
            battle.offer(seat, actions.FIRST_HALT + number)


def run(battle: Battle, dice: Dice, seat: int, flyer: int, action: int) -> None:
    unit, inches = battle.units[flyer], HALTS[action - actions.FIRST_HALT]
    unit.place = Place.RUN
    unit.move_to(battle.tables.table.clamp(ahead(unit.at, unit.heading, inches)))
    dice.emit("runs", unit=flyer, inches=inches, x=unit.x, y=unit.y)
    battle.then(Phase.HOVER, seat, flyer)


def hover(battle: Battle, dice: Dice, flyer: int) -> None:
    dice.emit("hovers", unit=flyer)
    battle.units[flyer].place = Place.HOVERING


def offer_pivots(battle: Battle, seat: int, flyer: int) -> None:
    battle.offer_several(seat, actions.FIRST_TURN, len(TURNS))
    if battle.tables.profiles[flyer].lander and can_stand(battle, flyer, battle.units[flyer].at, 0):
        battle.offer(seat, actions.LAND)


def pivot(battle: Battle, dice: Dice, seat: int, flyer: int, action: int) -> None:
    """Once the enemy has fired: turn to attack, or land."""
    unit = battle.units[flyer]
    if action == actions.LAND:
        dice.emit("lands", unit=flyer)
        unit.put(Place.LANDED, unit.at, unit.heading)
        battle.then(Phase.UNLOAD, seat, flyer)
    else:
        unit.heading = (unit.heading + TURNS[action - actions.FIRST_TURN]) % 360
        dice.emit("pivots", unit=flyer, heading=unit.heading)
        if not unit.can_shoot:
            dice.emit("too_shaken", unit=flyer)
        battle.then(Phase.TARGET, seat, flyer)


def fly_off(battle: Battle, dice: Dice, flyer: int) -> None:
    dice.emit("flies_off", unit=flyer)
    battle.units[flyer].put(Place.AWAY)
    battle.units[flyer].recover()


def end_runs(battle: Battle, dice: Dice, seat: int) -> None:
    for flyer in battle.flyers(seat):
        unit = battle.units[flyer]
        if unit.place == Place.RUN and unit.life:
            fly_off(battle, dice, flyer)
        unit.stand_still()
