"""What follows when a unit is destroyed: the kill, its crash or explosion, its passengers, and its return."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.air_war import damage, score, space
from flyer_env.games.air_war.actions import PASS
from flyer_env.games.air_war.state import Battle, Phase, Place
from flyer_env.games.air_war.tables import Hazard
from flyer_env.rules.condition import Fate
from flyer_env.rules.geometry import Point, distance, scatter

_UNHURT, _KILLED = -1, -2
"""In place of the hazard that strikes passengers."""
_RINGS = 3


def _is_doomed(battle: Battle, number: int) -> bool:
    unit = battle.units[number]
    return not unit.hull_points and unit.place != Place.WRECK and unit.place != Place.LOST


def clear(battle: Battle, dice: Dice, attacker: int = NOBODY) -> None:
    """Remove all that has been destroyed, and all that their ends destroy. Only the first count as kills."""
    found = False
    for number in range(len(battle.units)):
        if _is_doomed(battle, number):
            found = True
            credit(battle, attacker, number)
    while found:
        found = False
        for number in range(len(battle.units)):
            if _is_doomed(battle, number):
                found = True
                _destroy(battle, dice, number)
        if not found:
            score.note_first_blood(battle)


def credit(battle: Battle, attacker: int, victim: int) -> None:
    profile, profiles = battle.tables.profiles[victim], battle.tables.profiles
    if attacker != NOBODY and profiles[attacker].seat != profile.seat and battle.units[victim].fate is not None:
        battle.units[attacker].kills += profile.flyer or (profile.creature and profile.air_target)


def remove(battle: Battle, number: int, place: Place) -> None:
    unit, profile = battle.units[number], battle.tables.profiles[number]
    x, y, heading, ability = unit.x, unit.y, unit.heading, unit.ability
    unit.retire(place, 0)
    if profile.returns and not profile.forgets:
        unit.ability = ability
    unit.losses += battle.tables.mission > 0
    if place == Place.WRECK:
        unit.x, unit.y, unit.heading = x, y, heading


def _destroy(battle: Battle, dice: Dice, number: int) -> None:
    unit, profile = battle.units[number], battle.tables.profiles[number]
    at, zooms, on_table = unit.at, battle.zooms(number), unit.on_table
    explodes = damage.has_exploded(unit.fate) or profile.explosion_of_pus
    remove(battle, number, Place.WRECK if on_table else Place.LOST)
    if not on_table:
        fall_to_earth(battle, dice, number)
    elif zooms or battle.sheet(number).traits.super_heavy:
        _crash(battle, dice, number, at)
    else:
        unit.fate = Fate.EXPLODED if explodes else Fate.WRECKED
        if explodes:
            dice.emit("explodes", unit=number)
            damage.explode(battle, dice, at, profile.radius + dice.roll("inches"))
        _abandon(battle, dice, number, at, Hazard.EXPLOSION if explodes else _UNHURT)


def note_fate_in_the_air(battle: Battle, number: int) -> None:
    """The column of Death in the Skies."""
    battle.units[number].fate = Fate.EXPLODED if battle.sheet(number).traits.super_heavy else Fate.CRASHED


def fall_to_earth(battle: Battle, dice: Dice, number: int) -> None:
    """Far from the table."""
    note_fate_in_the_air(battle, number)
    _abandon(battle, dice, number, battle.units[number].at, _KILLED)


def _crash(battle: Battle, dice: Dice, number: int, over: Point) -> None:
    note_fate_in_the_air(battle, number)
    super_heavy = battle.sheet(number).traits.super_heavy
    dice.emit("blows_up" if super_heavy else "crashes", unit=number)
    at = scatter(dice, over)
    if super_heavy:
        damage.blast(battle, dice, at, Hazard.RINGS + _RINGS * min(2, dice.roll("blast") // 2), _RINGS)
    else:
        damage.blast(battle, dice, at, Hazard.CRASH)
    unit = battle.units[number]
    unit.place, (unit.x, unit.y) = Place.WRECK, battle.tables.table.clamp(at)
    _abandon(battle, dice, number, at, Hazard.CRASH_LANDING)


def _abandon(battle: Battle, dice: Dice, carrier: int, at: Point, hazard: int) -> None:
    """Its passengers get out, after its blast. Then it may return."""
    profile = battle.tables.profiles[carrier]
    for number in battle.tables.sides[profile.seat].ground if profile.capacity else range(0):
        unit = battle.units[number]
        if unit.carrier != carrier:
            continue
        if profile.invasion_beams and battle.tables.has_table:
            dice.emit("beamed_away", unit=number)
            unit.place, unit.carrier = Place.ONGOING_RESERVE, NOBODY
            continue
        dice.emit("lost_with_transport" if hazard == _KILLED else "bails_out", unit=number)
        if hazard >= 0:
            damage.suffer(battle, dice, number, hazard, unit.hull_points)
        if unit.hull_points and hazard != _KILLED:
            space.set_down(battle, number, at)
        else:
            remove(battle, number, Place.LOST)
            _bring_back(battle, dice, number)
    _bring_back(battle, dice, carrier)


def _bring_back(battle: Battle, dice: Dice, number: int) -> None:
    unit, profile = battle.units[number], battle.tables.profiles[number]
    if profile.returns:
        dice.emit("will_return", unit=number)
        unit.lift()
        unit.place, unit.hull_points, unit.returning = Place.ONGOING_RESERVE, profile.full_strength, True
        for place, step in enumerate(battle.agenda):
            if step.phase == Phase.MODE and step.unit == number:  # it must not return in the phase in which it fell
                battle.agenda[place] = Step(Phase.LAST_PIVOT, step.seat, number)
        for gun in battle.sheet(number).guns:
            unit.weapons |= gun.bits


# A flyer that falls from a Dogfight on to the table


def ask_crash_site(battle: Battle, seat: int) -> None:
    """The wreck goes over an enemy ground unit, or in the corner that is farthest from anyone."""
    battle.offer(seat, PASS)
    for enemy in battle.tables.sides[1 - seat].ground:
        if battle.units[enemy].on_table:
            battle.offer_target(seat, enemy)


def place_crash(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    over = _empty_corner(battle) if action == PASS else battle.units[battle.target_of(step.seat, action)].at
    _crash(battle, dice, step.unit, over)
    clear(battle, dice)


def _empty_corner(battle: Battle) -> Point:
    table, best, most = battle.tables.table, Point(0.0, 0.0), -1.0
    for number in range(4):
        corner, room = Point(table.width * (number % 2), table.depth * (number // 2)), table.width + table.depth
        for unit in battle.units:
            room = min(room, distance(corner, unit.at)) if unit.on_table else room
        best, most = (corner, room) if room > most else (best, most)
    return best
