"""Whether a user's state fits its scenario, beyond what its fields' types say."""

from __future__ import annotations

from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.air_war.scenario import LAST_TURN
from flyer_env.games.air_war.state import MOST_LEGS, Battle, Phase, Place
from flyer_env.rules.condition import usable

_ONLY_NEXT = {Phase.SET_UP, Phase.GAME_TURN, Phase.OPT_IN, Phase.COMMAND, Phase.PAIR, Phase.DOGFIGHT}
_WHOLE_GAME = {*_ONLY_NEXT, Phase.REGROUP, Phase.SUPERIORITY, Phase.TURN_END} - {Phase.PAIR, Phase.DOGFIGHT}
_WHOLE_SIDE = {
    Phase.PAIR,
    Phase.RESERVE_MODIFIER,
    Phase.RESERVES,
    *map(Phase, range(Phase.RUNNING_REPAIRS, Phase.TURN_END)),
}
_IN_THE_SKY = {*_WHOLE_GAME, Phase.PAIR, Phase.DOGFIGHT, Phase.RESERVE_MODIFIER, Phase.RESERVES}
_ANY_UNIT = {Phase.FIRE, Phase.INTERCEPT, Phase.VOLLEY, Phase.INTERCEPTING_VOLLEY}
_WITH_AN_OPPONENT = {*_ANY_UNIT, Phase.DOGFIGHT, Phase.JINK} - {Phase.FIRE}


def fault_in(battle: Battle, start: Battle) -> str | None:
    if not 0 <= battle.turn <= LAST_TURN or abs(battle.superiority_turns) > LAST_TURN:
        return f"turn: a battle has at most {LAST_TURN}"
    if max(map(abs, battle.reserve_modifiers)) > 2:
        return "reserve_modifiers: should be from -2 to 2"
    if battle.agenda and battle.first == NOBODY:
        return "first: this field is required while the game lasts"
    for number in range(len(battle.units)):
        if fault := _fault_in_unit(battle, number):
            return f"units[{number}]: {fault}"
    for number, step in enumerate(reversed(battle.agenda)):
        if not (battle == start if step.phase == Phase.SET_UP else _fits(battle, step, is_next=number == 0)):
            return f"agenda[{number}]: this step does not fit the scenario and the units"
    return None


def _fault_in_unit(battle: Battle, number: int) -> str | None:
    tables, unit = battle.tables, battle.units[number]
    profile, aboard, gone = tables.profiles[number], unit.place is Place.ABOARD, unit.place in (Place.WRECK, Place.LOST)
    most, carriers = profile.full_strength, tables.sides[profile.seat].flyers
    faults = {
        f"hull_points: should be from 0 to its {most}": not 0 <= unit.hull_points <= most,
        "a unit has no hull points when, and only when, it is a wreck or lost": gone != (unit.hull_points == 0),
        "it is off the table": unit.on_table and not (tables.has_table and tables.table.holds(unit.at)),
        "heading: should be from 0 to 360": not 0 <= unit.heading <= 360,
        "flown and kills: cannot be negative": min(unit.flown, unit.kills) < 0,
        f"path: has at most {MOST_LEGS} points": len(unit.path) > MOST_LEGS,
        "place: only a flyer can be there": not profile.flyer and unit.place in (Place.ONGOING_RESERVE, Place.ARRIVED),
        "carrier: passengers have one, and nobody else": aboard != (unit.carrier != NOBODY),
        "carrier: it is no transport of this side": aboard and (profile.flyer or unit.carrier not in carriers),
        "hovering: it cannot Hover": unit.hovering and not (profile.hover and unit.place is not Place.RESERVE),
        "ability: it cannot have rolled that": unit.ability != battle.talent(number).ability,
        "used: it has no such rule": unit.used & ~usable(battle.sheet(number)),
    }
    return next((fault for fault, found in faults.items() if found), None)


def _fits(battle: Battle, step: Step, *, is_next: bool) -> bool:
    sides, phase = battle.tables.sides, step.phase
    if phase == Phase.AFTERMATH or (phase not in _IN_THE_SKY and not battle.tables.has_table):
        return False
    if phase in _ONLY_NEXT and not (is_next and battle.has_reserves(0) and battle.has_reserves(1)):
        return False
    if (step.seat == NOBODY) != (phase in _WHOLE_GAME) or (step.other != NOBODY) != (phase in _WITH_AN_OPPONENT):
        return False
    if phase in _WHOLE_GAME or phase in _WHOLE_SIDE:
        return step.unit == NOBODY
    if phase == Phase.CRASH_SITE:
        return step.unit in (*sides[0].flyers, *sides[1].flyers) and battle.units[step.unit].place is Place.LOST
    own, enemy = sides[step.seat], sides[1 - step.seat]
    if phase == Phase.DOGFIGHT:
        waiting = battle.units[step.unit].in_reserve and battle.units[step.other].in_reserve
        return step.unit in own.flyers and step.other in enemy.flyers and waiting
    return step.unit in (own.units if phase in _ANY_UNIT else own.flyers) and step.other in (NOBODY, *enemy.units)
