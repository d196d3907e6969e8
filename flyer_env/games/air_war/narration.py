"""Words for the air war's events, and what a person at the terminal is told before a decision."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from flyer_env.engine.narration import Wording
from flyer_env.games.air_war import arrivals
from flyer_env.games.air_war.actions import ENTRY_POINTS
from flyer_env.games.air_war.engagements import SABOTAGED, SCATTERFIELD, SKYFIRE_NEXUS, TARGETING_RELAY
from flyer_env.games.air_war.state import Battle, Phase, Unit
from flyer_env.games.dogfight import narration as dogfight
from flyer_env.rules.geometry import Point, bearing, distance

if TYPE_CHECKING:
    from flyer_env.games.table import TableGame

_MYSTERIES = {
    SABOTAGED: "it is sabotaged",
    SKYFIRE_NEXUS: "its holder has skyfire",
    TARGETING_RELAY: "its holder re-rolls 1s to hit",
    SCATTERFIELD: "its holder has +1 cover",
}
_QUESTIONS = {
    Phase.CALL: "comes on, or waits, as its comms post says",
    Phase.MODE: "may Zoom or Hover",
    Phase.BOOST: "may use its rokkit boostaz",
    Phase.MOVE: "picks how many inches to fly",
    Phase.BREAK_POINT: "picks how many inches to fly before its Break Turn",
    Phase.CARRY_ON: "picks how many inches to fly on",
    Phase.FLAT_OUT: "picks how many inches to go Flat Out",
    Phase.EDGE: "picks the edge to come on by",
    Phase.PATTERN: "fits more than one pattern with its Wing, and picks one",
    Phase.DISEMBARK: "may unload its passengers",
    Phase.FORM_UP: "has moved. Its Wing may form a pattern on it, or just come on beside it",
    Phase.DROP: "drops its munitions so many inches along its path",
    Phase.SPOT: "gets out toward a goal, or beside its Transport",
    Phase.ADVANCE: "may move toward a goal",
    Phase.PACE: 'may go 6" more, and then fires only Snap Shots',
    Phase.RUN: "runs toward a goal",
    Phase.EMBARK: "may board its Transport",
    Phase.MYSTERY: "may take skyfire from its objective, or pass and roll for it",
    Phase.STUDY: "picks an enemy for its Wing to study",
    Phase.BOMB: "may bomb a unit that it has passed over",
    Phase.STRIKE: "may strike a unit that it has passed over",
    Phase.INTERCEPT: "may fire at the arrival, and then rests for a turn",
    Phase.FIRE: "may shoot",
    Phase.SPLIT: "may name another target",
    Phase.JINK: "may Jink, and then fires only Snap Shots next turn",
    Phase.MISSILES: "says how many one-use weapons it may fire",
    Phase.FIRING_MODE: "picks a mode for its weapons that have two",
}

WORDING: Wording = {
    **dogfight.WORDING,
    "roll_for_first": "The roll for the first turn:",
    "goes_first": "…first turn to {seat}",
    "game_turn": "=== Game turn {turn} ===",
    "roll_to_go_on": "The roll for another turn:",
    "battle_over": "The battle is over.",
    "wants_dogfight": "{seat} would fight a Dogfight.",
    "declines_dogfight": "{seat} would decline a Dogfight.",
    "no_dogfight": "There is no Dogfight.",
    "roll_for_attacker": "The roll for Attacker, with {seat} at {advantage:+}:",
    "commander_rerolls": "The commander of {seat} re-rolls:",
    "attacker": "{seat} will attack, and pick both flyers.",
    "dogfight": "{unit} attacks {target}.",
    "air_superiority": "Air Superiority goes to {seat}.",
    "reserve_modifier": "{seat} will have {modifier:+} on Reserve rolls.",
    "reserves": "Reserves:",
    "on_the_way": "…{unit} is on the way",
    "held_back": "…{unit} is held back",
    "movement_phase": "--- Movement phase: {seat} ---",
    "zooms": "{unit} Zooms.",
    "hovers": "{unit} Hovers.",
    "comes_on": "{unit} comes on at {x:.0f}, {y:.0f}.",
    "turns": lambda facts: f"{facts['unit']} turns {_to_the_side(facts['degrees'])}.",
    "flies": '{unit} flies {inches}" to {x:.0f}, {y:.0f}.',
    "leaves": '{unit} flies {inches}" and leaves combat airspace.',
    "cannot_move": '{unit} has nowhere to end a move of {inches}", and is Wrecked.',
    "tries_break_turn": "{unit} tries a Break Turn, on {agility} or less:",
    "made": "…made",
    "failed": "…failed",
    "flat_out": "{unit} goes Flat Out.",
    "embarks": "{unit} embarks.",
    "disembarks": "{unit} gets out at {x:.0f}, {y:.0f}.",
    "drops": "{unit} drops toward {x:.0f}, {y:.0f}:",
    "lands_at": "…lands at {x:.0f}, {y:.0f} with {left} left",
    "mishap": "…comes down where it cannot stand, and is lost",
    "forms_up": "{unit} comes on with its Wing, at {x:.0f}, {y:.0f}.",
    "makes_room": "{unit} has no legal move, and is put at {x:.0f}, {y:.0f}.",
    "pattern": lambda facts: f"The Wing of {facts['unit']} is in the {facts['pattern'].title()} pattern.",
    "studies": "The Wing of {unit} has Preferred Enemy against {target} and its like.",
    "moves": '{unit} moves {inches:.0f}" to {x:.0f}, {y:.0f}.',
    "runs": "{unit} runs:",
    "dangerous_terrain": "{unit} ends in terrain:",
    "cleansing_flame": "{unit} calls on its cleansing flame:",
    "seize_the_initiative": "{seat} may seize the first turn:",
    "roll_for_night": "The roll for night:",
    "drops_munitions": "{unit} drops its munitions:",
    "objective_lands": "…objective {number} lands at {x:.0f}, {y:.0f}",
    "checks_ammunition": "{unit} checks its ammunition:",
    "out_of_ammunition": "…it has run out",
    "identifies": "{unit} identifies objective {number}:",
    "mystery": lambda facts: "…" + _MYSTERIES.get(facts["result"], "nothing of note"),
    "sabotaged": "Objective {number} is sabotaged:",
    "stranded": "{unit} is still in Reserve, and counts as destroyed.",
    "strikes": "{unit} strikes {target} as it passes:",
    "at_target": "  At {target}:",
    "new_bomb": "{unit} makes a new bomb:",
    "raises_shield": "{unit} raises a void shield:",
    "weakened": "…its armour is {by} less",
    "explodes": "{unit} explodes:",
    "blows_up": "{unit} blows up:",
    "bails_out": "{unit} bails out.",
    "beamed_away": "{unit} is beamed away unhurt.",
    "will_return": "{unit} will return from Ongoing Reserve.",
    "shooting_phase": "--- Shooting phase: {seat} ---",
    "fires_at": '{unit} fires at {target}, {inches:.0f}" away.',
    "jinks": "{unit} Jinks.",
    "bombs": "{unit} bombs {target}.",
    "models": "…{left} left",
    "lost_with_transport": "{unit} is lost with the Transport.",
    "crashes": "{unit} crashes:",
    "struck": lambda facts: f"    {facts['unit']} takes {facts['hits']} hit{'s' * (facts['hits'] != 1)}:",
    "repairs": "{target} is repaired by {unit}:",
}


def _to_the_side(degrees: int) -> str:
    return f"{abs(degrees)}° {'left' if degrees > 0 else 'right'}" if degrees else "dead ahead"


def briefing(game: TableGame[Battle], battle: Battle) -> Iterator[str]:
    """Where things are, when a unit is about to come on or move, and what it is asked."""
    step, table = battle.now, battle.tables.table
    name, unit = game.units[step.unit].name, battle.units[step.unit]
    if step.phase == Phase.ENTRY:
        first, last = (
            arrivals.entry_point(table, arrivals.inward_heading(battle, step), end) for end in (0, ENTRY_POINTS - 1)
        )
        ends = f"{first.x:.0f}, {first.y:.0f} to {last.x:.0f}, {last.y:.0f}"
        yield f"{name} picks where to come on: the entry points run from {ends}."
    elif step.phase in (Phase.PIVOT, Phase.BREAK_TURN, Phase.LAST_PIVOT):
        where, room = (
            f"{unit.x:.0f}, {unit.y:.0f}, heading {unit.heading:.0f}°",
            table.room_ahead(unit.at, unit.heading),
        )
        yield f'{name} is at {where}, with {room:.0f}" of table ahead.'
    else:
        if step.phase in _QUESTIONS:
            yield f"{name} {_QUESTIONS[Phase(step.phase)]}."
        if step.phase not in (Phase.ADVANCE, Phase.RUN):
            return
    sights = [
        (f"{number}: {game.scenario.objective_name(number)}", at) for number, at in enumerate(battle.objectives, 1)
    ]
    for number in battle.tables.sides[1 - step.seat].units:
        if (enemy := battle.units[number]).on_table:
            strength = f"{enemy.hull_points}/{battle.tables.profiles[number].full_strength}"
            sights.append((f"{game.units[number].name} ({strength})", enemy.at))
    if sights:
        yield "  " + "; ".join(f"{name} {_whereabouts(at, unit)}" for name, at in sights)


def _whereabouts(at: Point, viewer: Unit) -> str:
    if not viewer.on_table:
        return f"at {at.x:.0f}, {at.y:.0f}"
    return f'{distance(viewer.at, at):.0f}" {_to_the_side(round(bearing(viewer.at, viewer.heading, at)))}'
