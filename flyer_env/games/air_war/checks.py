"""Whether a user's state fits its scenario, beyond what its fields' types say."""

from __future__ import annotations

from flyer_env.datasheets.weapon import MAX_WEAPONS
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.air_war.state import MOST_LEGS, Battle, Phase, Place, Supply
from flyer_env.rules.condition import usable

_LONGEST_FLIGHT = 150
_ONLY_NEXT = {Phase.SET_UP, Phase.OPT_IN, Phase.COMMAND, Phase.PAIR, Phase.DOGFIGHT}
_WHOLE_GAME = {*_ONLY_NEXT, Phase.GAME_TURN, Phase.REGROUP, Phase.SUPERIORITY, Phase.TURN_END} - {
    Phase.PAIR,
    Phase.DOGFIGHT,
}
_WHOLE_SIDE = {
    Phase.PAIR,
    Phase.RESERVE_MODIFIER,
    Phase.RESERVES,
    *map(Phase, range(Phase.RUNNING_REPAIRS, Phase.TURN_END)),
}
_IN_THE_SKY = {*_WHOLE_GAME, Phase.PAIR, Phase.DOGFIGHT, Phase.RESERVE_MODIFIER, Phase.RESERVES}
_PLANNING = {Phase.SPLIT, Phase.MISSILES, Phase.FIRING_MODE}
_ATTACKS = {Phase.VOLLEY, Phase.INTERCEPTING_VOLLEY, Phase.BOMBING}
_WITH_AN_OPPONENT = {*_PLANNING, *_ATTACKS, Phase.INTERCEPT, Phase.DOGFIGHT, Phase.JINK}
_ON_THE_GROUND = {Phase.SPOT, Phase.ADVANCE, Phase.PACE, Phase.RUN, Phase.EMBARK}
_ANY_UNIT = {*_WITH_AN_OPPONENT, Phase.FIRE, Phase.HALT, Phase.EDGE, Phase.ENTRY, Phase.CALL, Phase.MYSTERY} - {
    Phase.JINK
}


def fault_in(battle: Battle, start: Battle) -> str | None:
    tables, last = battle.tables, battle.tables.sure_turns + 2
    if not 0 <= battle.turn <= last or abs(battle.superiority_turns) > last:
        return f"turn: a battle has at most {last}"
    dropped = sum(
        each.munitions and unit.supply is Supply.OUT for each, unit in zip(tables.profiles, battle.units, strict=True)
    )
    if len(battle.drops) != dropped or not all(map(tables.table.holds, battle.drops)):
        return "drops: there is one on the table for each carrier whose supply is out"
    if len(battle.mysteries) not in (0, len(tables.objectives) * tables.mysteries) or not set(battle.mysteries) <= set(
        range(7)
    ):
        return "mysteries: should be a roll, or 0, for each mysterious objective"
    if not (0 <= battle.first_blood <= 3 and 0 <= battle.missiles <= MAX_WEAPONS):
        return f"first_blood is from 0 to 3, and missiles from 0 to {MAX_WEAPONS}"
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
        "its counts cannot be negative": min(unit.flown, unit.kills, unit.losses, unit.armour_lost, unit.studied_by)
        < 0,
        "flown: no move is that long": unit.flown > _LONGEST_FLIGHT,
        "turned: should be from -180 to 180": abs(unit.turned) > 180,
        f"path: has at most {MOST_LEGS} points": len(unit.path) > MOST_LEGS,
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
    if phase in _ONLY_NEXT - {Phase.SET_UP} and not (is_next and battle.has_reserves(0) and battle.has_reserves(1)):
        return False
    if (step.seat == NOBODY) != (phase in _WHOLE_GAME) or (step.other != NOBODY) != (phase in _WITH_AN_OPPONENT):
        return False
    if phase in _WHOLE_GAME or phase in _WHOLE_SIDE:
        return step.unit == NOBODY
    if phase == Phase.CRASH_SITE:
        return step.unit in (*sides[0].flyers, *sides[1].flyers) and battle.units[step.unit].place is Place.LOST
    if phase in _PLANNING and not any(later.phase in _ATTACKS for later in battle.agenda):
        return False
    own, enemy = sides[step.seat], sides[1 - step.seat]
    if phase == Phase.DOGFIGHT:
        waiting = battle.units[step.unit].in_reserve and battle.units[step.other].in_reserve
        return step.unit in own.flyers and step.other in enemy.flyers and waiting
    return step.unit in (
        own.ground if phase in _ON_THE_GROUND else own.units if phase in _ANY_UNIT else own.flyers
    ) and step.other in (NOBODY, *enemy.units)
