"""Words for the air war's events, and what a person at the terminal is told before a decision."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from flyer_env.engine.narration import Wording
from flyer_env.games.air_war.state import Battle, Phase, Unit
from flyer_env.games.dogfight import narration as dogfight
from flyer_env.rules.geometry import Point, bearing, distance

if TYPE_CHECKING:
    from flyer_env.games.table import TableGame

WORDING: Wording = {
    **dogfight.WORDING,
    "roll_for_first": "Who goes first:",
    "goes_first": "…{seat}",
    "game_turn": "=== Game turn {turn} ===",
    "roll_to_go_on": "The battle goes on:",
    "battle_over": "The battle is over.",
    "wants_dogfight": "{seat} wants a Dogfight.",
    "declines_dogfight": "{seat} declines a Dogfight.",
    "no_dogfight": "There is no Dogfight.",
    "roll_for_attacker": "The roll for Attacker, with {seat} at {advantage:+}:",
    "commander_rerolls": "The commander of {seat} re-rolls:",
    "attacker": "{seat} is the Attacker, and picks both flyers.",
    "dogfight": "{unit} attacks {target}.",
    "air_superiority": "{seat} has Air Superiority.",
    "reserve_modifier": "{seat} takes {modifier:+} on Reserve rolls.",
    "reserves": "Reserves:",
    "on_the_way": "…{unit} is on the way",
    "held_back": "…{unit} is held back",
    "movement_phase": "--- {seat} moves ---",
    "zooms": "{unit} Zooms.",
    "hovers": "{unit} Hovers.",
    "comes_on": '{unit} comes on at x = {x:.0f}".',
    "turns": lambda facts: f"{facts['unit']} turns {_to_the_side(facts['degrees'])}.",
    "flies": '{unit} flies {inches}" to {x:.0f}, {y:.0f}.',
    "leaves": '{unit} flies {inches}" and leaves combat airspace.',
    "cannot_move": '{unit} has nowhere to end a move of {inches}", and is Wrecked.',
    "tries_break_turn": "{unit} tries a Break Turn, on {agility} or less:",
    "made": "…made",
    "failed": "…failed",
    "flat_out": "{unit} goes Flat Out.",
    "embarks": "{unit} embarks.",
    "disembarks": "{unit} disembarks.",
    "shooting_phase": "--- {seat} shoots ---",
    "fires_at": '{unit} fires at {target}, {inches:.0f}" away.',
    "jinks": "{unit} Jinks.",
    "bombs": "{unit} bombs {target}.",
    "hits_in_all": lambda facts: f"…{facts['hits']} hit{'' if facts['hits'] == 1 else 's'} in all",
    "hit": "    hit {number}:",
    "models": "…{left} left",
    "lost_with_transport": "{unit} is lost with the Transport.",
    "crashes": "{unit} crashes:",
    "struck": "{unit} is struck:",
    "repairs": "{target} is repaired by {unit}:",
}


def _to_the_side(degrees: int) -> str:
    return f"{abs(degrees)}° {'left' if degrees > 0 else 'right'}" if degrees else "dead ahead"


def briefing(game: TableGame[Battle], battle: Battle) -> Iterator[str]:
    """Where things are, when a flyer is about to come on or turn."""
    step, table = battle.now, battle.tables.table
    name, unit = game.units[step.unit].name, battle.units[step.unit]
    if step.phase == Phase.ENTRY:
        ends = f'0" to {table.width}"' if step.seat == 0 else f'{table.width}" to 0"'
        yield f"{name} picks where to come on: the entry points run from x = {ends}."
    elif step.phase in (Phase.PIVOT, Phase.BREAK_TURN, Phase.LAST_PIVOT):
        where, room = (
            f"{unit.x:.0f}, {unit.y:.0f}, heading {unit.heading:.0f}°",
            table.room_ahead(unit.at, unit.heading),
        )
        yield f'{name} is at {where}, with {room:.0f}" of table ahead.'
    else:
        return
    sights = [(objective.name, objective.position) for objective in game.scenario.objectives]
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
