"""What wears off at the end of a player's turn, and all that mends a vehicle."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.air_war import objectives
from flyer_env.games.air_war.actions import REPAIR_HULL, REPAIR_MOVEMENT, REPAIR_WEAPON
from flyer_env.games.air_war.patterns import FORTIFIED, benefits
from flyer_env.games.air_war.state import Battle, Place
from flyer_env.rules.condition import FIRST_SHIELD, ONCE_A_GAME, SECOND_SHIELD, WILL_NOT_DIE

REPAIR_REACH = 3
_SHIELD_RETURNS = 5


def make_running_repairs(battle: Battle, dice: Dice, seat: int) -> None:
    for unit in battle.tables.sides[seat].flyers:
        needs = battle.sheet(unit).traits.repairs_each
        for _ in range(_missing_hull_points(battle, unit) if needs and battle.units[unit].on_table else 0):
            dice.emit("running_repairs", unit=unit)
            _mend(battle, dice, unit, needs)


def recover(battle: Battle, dice: Dice, seat: int) -> None:
    side = battle.tables.sides[seat]
    for number in side.units:
        battle.units[number].end_turn()
        if battle.units[number].place == Place.ONGOING_RESERVE:
            battle.units[number].lift()
    for unit in battle.units:
        unit.used &= ONCE_A_GAME | FIRST_SHIELD | SECOND_SHIELD
    for number in side.flyers:
        unit = battle.units[number]
        hurt = unit.on_table and _missing_hull_points(battle, number) > 0
        if hurt and (battle.sheet(number).traits.it_will_not_die or benefits(unit) & FORTIFIED):
            dice.emit("will_not_die", unit=number)
            _mend(battle, dice, number, WILL_NOT_DIE)
        for _ in range(int(unit.used & FIRST_SHIELD != 0) + int(unit.used & SECOND_SHIELD != 0)):
            dice.emit("raises_shield", unit=number)
            if dice.test(_SHIELD_RETURNS):
                unit.used &= ~(SECOND_SHIELD if unit.used & SECOND_SHIELD else FIRST_SHIELD)
    objectives.sabotage(battle, dice)
    objectives.resupply(battle)


def _missing_hull_points(battle: Battle, unit: int) -> int:
    return battle.tables.profiles[unit].full_strength - battle.units[unit].hull_points


def _mend(battle: Battle, dice: Dice, unit: int, needs: int) -> None:
    if dice.test(needs):
        battle.units[unit].hull_points += 1
        dice.emit("mended", unit=unit, left=battle.units[unit].hull_points)


# Repairs, in place of shooting


def _with_a_weapon_back(battle: Battle, vehicle: int) -> int:
    """Its weapons with the first that it has lost. A one-use weapon counts as spent."""
    weapons = battle.units[vehicle].weapons
    for gun in battle.sheet(vehicle).guns:
        if gun.working(weapons) < gun.count and not gun.traits.one_use:
            return weapons | gun.first(gun.working(weapons) + 1)
    return weapons


def _needs(battle: Battle, vehicle: int, action: int) -> bool:
    if action == REPAIR_WEAPON:
        return _with_a_weapon_back(battle, vehicle) != battle.units[vehicle].weapons
    return _missing_hull_points(battle, vehicle) > 0 if action == REPAIR_HULL else battle.units[vehicle].immobilised


def patient(battle: Battle, number: int, action: int) -> int:
    """The first vehicle that it could make this repair to. A Zooming flyer can be mended only from inside."""
    mechanic, profiles = battle.units[number], battle.tables.profiles
    for vehicle in battle.tables.sides[profiles[number].seat].units:
        beside = mechanic.on_table and not battle.zooms(vehicle) and battle.gap(number, vehicle) <= REPAIR_REACH
        is_vehicle = battle.units[vehicle].on_table and not (
            profiles[vehicle].infantry or profiles[vehicle].fortification
        )
        if is_vehicle and (beside or mechanic.carrier == vehicle) and _needs(battle, vehicle, action):
            return vehicle
    return NOBODY


def offer_repairs(battle: Battle, step: Step) -> None:
    for action in range(REPAIR_HULL, REPAIR_MOVEMENT + 1 if battle.tables.profiles[step.unit].repairs else 0):
        if patient(battle, step.unit, action) != NOBODY:
            battle.offer(step.seat, action)


def repair(battle: Battle, dice: Dice, unit: int, action: int) -> None:
    vehicle, needs = patient(battle, unit, action), battle.tables.profiles[unit].repairs
    dice.emit("repairs", unit=unit, target=vehicle)
    if action == REPAIR_HULL:
        _mend(battle, dice, vehicle, needs)
    elif dice.test(needs):
        dice.emit("made")
        if action == REPAIR_WEAPON:
            battle.units[vehicle].weapons = _with_a_weapon_back(battle, vehicle)
        else:
            battle.units[vehicle].immobilised = False
