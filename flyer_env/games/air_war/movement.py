"""The Movement phase's order, and all that follows the end of any unit's move."""

from __future__ import annotations

from flyer_env.dice import NEVER, Dice
from flyer_env.engine.battle import Step
from flyer_env.games.air_war import damage, objectives, space, troops, wrecks
from flyer_env.games.air_war.engagements import interceptors_of
from flyer_env.games.air_war.patterns import UNMERCIFUL, benefits
from flyer_env.games.air_war.state import Battle, Phase
from flyer_env.games.air_war.tables import Hazard, Prey, skill_bit
from flyer_env.rules.damage import Blow, suffer

_FLAME_REACH = 9
_CLEANSING_FLAME = skill_bit("cleansing_flame")


def begin(battle: Battle, dice: Dice, seat: int) -> None:
    side = battle.tables.sides[seat]
    dice.emit("movement_phase", seat=seat)
    for unit in side.flyers:
        battle.then(Phase.MODE, seat, unit)
    for unit in side.ground:
        troops.begin(battle, dice, seat, unit)
    check_patterns(battle, seat)


def check_patterns(battle: Battle, seat: int) -> None:
    for flight in battle.tables.sides[seat].flights:
        if len(flight) > 1:
            battle.then(Phase.PATTERN, seat, flight[0])


def halt(battle: Battle, dice: Dice, step: Step) -> None:
    """After a move in the Movement phase, a run or Flat Out."""
    seat, number, unit, profile = step.seat, step.unit, battle.units[step.unit], battle.tables.profiles[step.unit]
    _risk_terrain(battle, dice, number)
    objectives.resupply(battle)
    if battle.mysteries:
        battle.then(Phase.MYSTERY, seat, number)
    unmerciful = benefits(unit) & UNMERCIFUL != 0
    if battle.sheet(number).bombs and profile.flyer and (not unit.sped or (unmerciful and profile.prey == Prey.BOMBED)):
        battle.then(Phase.BOMB, seat, number)
    if unit.sped:
        if profile.hits_and_runs or unmerciful:
            battle.then(Phase.FIRE, seat, number)
        return
    _burn(battle, dice, number)
    if profile.meteoric_descent:
        battle.then(Phase.STRIKE, seat, number)
    if profile.munitions:
        battle.then(Phase.DROP, seat, number)
    if profile.capacity or profile.infantry:
        battle.then(Phase.EMBARK if profile.infantry else Phase.DISEMBARK, seat, number)
    for enemy in battle.tables.sides[1 - seat].units if unit.entering else range(0):
        if battle.units[enemy].on_table and interceptors_of(battle, enemy):
            battle.then(Phase.INTERCEPT, 1 - seat, enemy, number)


def _risk_terrain(battle: Battle, dice: Dice, number: int) -> None:
    unit = battle.units[number]
    exposed = unit.on_table and unit.flown > 0 and not (battle.zooms(number) or battle.tables.profiles[number].infantry)
    if exposed and space.cover_at(battle, unit.at) < NEVER:
        dice.emit("dangerous_terrain", unit=number)
        if not dice.test(2):
            sheet = battle.sheet(number)
            damage.leave_in(
                battle, number, suffer(dice, Blow(1, immobilises=not sheet.traits.super_heavy), sheet, unit.condition)
            )
            wrecks.clear(battle, dice)


def _burn(battle: Battle, dice: Dice, number: int) -> None:
    if not (battle.units[number].on_table and battle.talent(number).skills & _CLEANSING_FLAME):
        return
    dice.emit("cleansing_flame", unit=number)
    for enemy in battle.tables.sides[1 - battle.tables.profiles[number].seat].units if dice.test(4) else range(0):
        if battle.units[enemy].on_table and battle.gap(number, enemy) <= _FLAME_REACH:
            hits = dice.roll("hits") + dice.roll("hits")
            dice.emit("struck", unit=enemy, hits=hits, x=battle.units[enemy].x, y=battle.units[enemy].y)
            damage.suffer(battle, dice, enemy, Hazard.FLAME, hits)
    wrecks.clear(battle, dice, number)
