"""Charges, rounds of close combat, and falling back. One unit fights one."""

from __future__ import annotations

from flyer_env.dice import Amount, Dice
from flyer_env.engine.battle import NOBODY
from flyer_env.games.altitude.levels import LEVELS, Place
from flyer_env.games.altitude.movement import place_after
from flyer_env.games.altitude.state import Battle
from flyer_env.games.skirmish.actions import HOLD
from flyer_env.games.skirmish.damage import holds_nerve, strike_blows
from flyer_env.games.skirmish.moving import climb, settle, touch_down
from flyer_env.games.skirmish.profiles import Blows
from flyer_env.games.skirmish.scenario import CHARGE
from flyer_env.rules.geometry import TOLERANCE, Point, ahead, cosine_to, heading_to, quarter_of

_ABOVE_ANY_INITIATIVE = 100


def offer_charges(battle: Battle, seat: int, number: int) -> None:
    """A unit that is locked in combat has no choice, and fights another round."""
    unit = battle.units[number]
    if unit.foe != NOBODY:
        battle.offer(seat, battle.target_action(unit.foe))
        return
    battle.offer(seat, HOLD)
    for enemy in battle.force(1 - seat):
        other = battle.units[enemy]
        spare = CHARGE + TOLERANCE - battle.gap(number, enemy)
        near = spare >= 0 and other.is_target and not other.beaten and climb(battle, number, other.at) <= spare
        if near and level_for_charge(battle, number, enemy) != NOBODY:
            battle.offer(seat, battle.target_action(enemy))


def level_for_charge(battle: Battle, number: int, enemy: int) -> int:
    unit = battle.units[number]
    return battle.tables.profiles[number].level_for_charge(unit.place, unit.climbed, battle.units[enemy].place)


def contact(battle: Battle, number: int, enemy: int) -> Point:
    """Where a charge ends."""
    start, end = battle.units[number].at, battle.units[enemy].at
    return battle.tables.table.clamp(ahead(start, heading_to(start, end), battle.gap(number, enemy)))


def blows_at(battle: Battle, striker: int, enemy: int, at: Point, bonus: bool) -> Blows:
    """Those of a unit that stands `at` a point."""
    profiles, other = battle.tables.profiles, battle.units[enemy]
    facing = quarter_of(cosine_to(other.at, other.heading, at))
    needs, hit = profiles[striker].blow_at(profiles[enemy], other.place, other.speed, facing)
    return Blows(battle.models_left(striker) * (profiles[striker].attacks + bonus), needs, hit)


def assault(battle: Battle, dice: Dice, number: int, enemy: int) -> None:
    unit, other = battle.units[number], battle.units[enemy]
    charging = unit.foe == NOBODY
    if charging:
        unit.place = LEVELS[level_for_charge(battle, number, enemy)]
        unit.x, unit.y = contact(battle, number, enemy)
        unit.hidden = False
        settle(battle, number, 0.0)
    dice.emit("assaults" if charging else "fights_on", unit=number, target=enemy, x=unit.x, y=unit.y)
    bonus = charging and unit.place == Place.GROUND
    if not battle.tables.profiles[enemy].trades_blows(other.place):
        strike_blows(battle, dice, number, enemy, blows_at(battle, number, enemy, unit.at, bonus))
        return
    unit.foe, other.foe = enemy, number
    own, theirs = unit.life, other.life
    if _quickness(battle, number) >= _quickness(battle, enemy):
        _round(battle, dice, number, enemy, bonus, False)
    else:
        _round(battle, dice, enemy, number, False, bonus)
    margin = (theirs - other.life) - (own - unit.life)
    if margin and unit.foe != NOBODY:
        _lose(battle, dice, enemy if margin > 0 else number)


def _quickness(battle: Battle, number: int) -> int:
    """Fliers strike before troops on the ground, and otherwise by Initiative."""
    flying = battle.units[number].place != Place.GROUND
    return _ABOVE_ANY_INITIATIVE * flying + battle.tables.profiles[number].initiative


def _round(battle: Battle, dice: Dice, first: int, second: int, first_bonus: bool, second_bonus: bool) -> None:
    """Equals strike together."""
    reply = blows_at(battle, second, first, battle.units[second].at, second_bonus)
    strike_blows(battle, dice, first, second, blows_at(battle, first, second, battle.units[first].at, first_bonus))
    if _quickness(battle, first) > _quickness(battle, second):
        reply = blows_at(battle, second, first, battle.units[second].at, second_bonus)
    if reply.number:
        strike_blows(battle, dice, second, first, reply)


def _lose(battle: Battle, dice: Dice, loser: int) -> None:
    unit, profile = battle.units[loser], battle.tables.profiles[loser]
    winner, flying = battle.units[unit.foe], unit.place != Place.GROUND
    dice.emit("rout_test", unit=loser, leadership=profile.leadership)
    if not holds_nerve(dice, profile):
        inches = Amount(0, 3 if profile.flies or profile.jump else 2).roll(dice, "falls_back")
        unit.turned = False
        unit.move_to(battle.tables.table.clamp(ahead(unit.at, heading_to(winner.at, unit.at), inches)))
        dice.emit("routs", unit=loser, x=unit.x, y=unit.y)
    elif not flying:
        dice.emit("stands_firm", unit=loser)
        return
    if flying and winner.place == Place.GROUND:
        unit.place = LEVELS[profile.top_level]
        dice.emit("breaks_off", unit=loser, place=unit.place)
    elif flying:
        unit.beaten = True
    battle.part(loser)
    settle(battle, loser)


def fall_back(battle: Battle, dice: Dice, number: int, action: int) -> None:
    """A flier that another has beaten goes up a level or down one."""
    unit = battle.units[number]
    unit.place, unit.beaten = place_after(unit.place, action), False
    dice.emit("falls_back", unit=number, place=unit.place)
    settle(battle, number)
    if unit.place == Place.GROUND:
        touch_down(battle, dice, number)
