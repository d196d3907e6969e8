"""The Movement phase and Flat Out: coming on, Zooming, Break Turns, Hovering and leaving."""

from __future__ import annotations

from collections.abc import Iterable
from math import hypot

from flyer_env.combat.condition import Condition, Crew, Fate
from flyer_env.games.air_war import damage
from flyer_env.games.air_war.actions import (
    BREAK_TURN,
    ENTRIES,
    ENTRY_POINTS,
    HOVER,
    MOVE_BY,
    MOVE_STEP,
    MOVES,
    PASS,
    TURNS,
    ZOOM,
)
from flyer_env.games.air_war.battle import Battle, Decision, Procedure, Stage
from flyer_env.games.air_war.forces import HOME_EDGES
from flyer_env.games.air_war.state import Legal, Phase, Piece, Place, Step
from flyer_env.tabletop.geometry import TOLERANCE, Point, Table, ahead

MINIMUM_MOVE, MAXIMUM_MOVE = 18, 36
HOVER_MOVE, HOVER_FLAT_OUT = 12, 18
FLAT_OUT, SUPERSONIC_FLAT_OUT = (12, 24), (18, 36)
SHARPEST_TURN = 90
CLEARANCE = 1
"""Inches that a flyer must keep from enemy models where it stops."""

_ANY_TURN = tuple(TURNS)
_ZOOMING_TURNS = tuple(action for action, degrees in TURNS.items() if abs(degrees) <= SHARPEST_TURN)
_COMING_ON = (Place.ARRIVED, Place.ONGOING_RESERVE)


def _movement(battle: Battle, step: Step) -> None:
    battle.dice.say(f"--- {battle.forces.names[step.seat]} moves ---")
    battle.then(*[Step(Phase.MODE, step.seat, unit) for unit in battle.forces.flyers[step.seat]])


# Zoom or Hover, and coming on


def _mode_options(battle: Battle, step: Step) -> Legal:
    piece = battle.pieces[step.unit]
    if piece.place is not Place.TABLE and piece.place not in _COMING_ON:
        return ()
    if piece.condition.immobilised or piece.condition.crew is Crew.STUNNED:
        return (HOVER if piece.hovering else ZOOM,)
    may_hover = battle.units[step.unit].sheet.hover and piece.place is not Place.ONGOING_RESERVE
    return (ZOOM, HOVER) if may_hover else (ZOOM,)


def _choose_mode(battle: Battle, step: Step, action: int) -> None:
    hovering, entering = action == HOVER, battle.pieces[step.unit].place in _COMING_ON
    battle.change(step.unit, hovering=hovering, entering=entering, path=(), flown=0)
    battle.say(step.unit, "Hovers." if hovering else "Zooms.")
    phases = [Phase.PIVOT, Phase.MOVE, Phase.LAST_PIVOT, Phase.BOMB]
    if hovering:
        phases = [Phase.DISEMBARK, *phases, Phase.DISEMBARK if battle.passengers(step.unit) else Phase.EMBARK]
    if entering:
        phases.insert(int(hovering), Phase.ENTRY)
        interceptors = battle.forces.interceptors[1 - step.seat]
        battle.then(*[Step(Phase.INTERCEPT, 1 - step.seat, enemy, step.unit) for enemy in interceptors])
    battle.then(*[Step(phase, step.seat, step.unit) for phase in phases])


def entry_point(table: Table, seat: int, number: int) -> Point:
    """Entry points are counted from 0 at their player's left."""
    share = number / (ENTRY_POINTS - 1)
    return table.on_edge(HOME_EDGES[seat], 1 - share if seat else share)


def _entry_options(battle: Battle, step: Step) -> Legal:
    return tuple(ENTRIES) if battle.pieces[step.unit].place in _COMING_ON else ()


def _enter(battle: Battle, step: Step, action: int) -> None:
    at = entry_point(battle.table, step.seat, ENTRIES.index(action))
    battle.change(step.unit, place=Place.TABLE, at=at, heading=HOME_EDGES[step.seat].inward)
    battle.say(step.unit, f'comes on at x = {at.x:.0f}".')


# Turning


def _is_under_control(piece: Piece) -> bool:
    return piece.place is Place.TABLE and piece.condition.crew is not Crew.STUNNED and not piece.condition.immobilised


def _zooming_turns(battle: Battle, piece: Piece) -> Legal:
    """A flyer that has just come on must have room to finish its move on the table."""
    if not piece.entering:
        return _ZOOMING_TURNS
    needed, room = MINIMUM_MOVE - piece.flown - TOLERANCE, battle.table.room_ahead
    return tuple(action for action in _ZOOMING_TURNS if room(piece.at, piece.heading + TURNS[action]) >= needed)


def _pivot_options(battle: Battle, step: Step) -> Legal:
    piece = battle.pieces[step.unit]
    if not (_is_under_control(piece) or (piece.entering and piece.place is Place.TABLE)):
        return ()
    return _ANY_TURN if piece.hovering else _zooming_turns(battle, piece)


def _last_pivot_options(battle: Battle, step: Step) -> Legal:
    piece = battle.pieces[step.unit]
    if not _is_under_control(piece):
        return ()
    if piece.hovering:
        return _ANY_TURN if piece.flown else ()
    return _ZOOMING_TURNS if battle.units[step.unit].has("vector_dancer") else ()


def _turn(battle: Battle, step: Step, action: int) -> None:
    if degrees := TURNS[action]:
        battle.change(step.unit, heading=(battle.pieces[step.unit].heading + degrees) % 360)
        battle.say(step.unit, f"turns {abs(degrees)}° {'left' if degrees > 0 else 'right'}.")


# Moving


def _steps(least: int, most: int) -> range:
    return range(least, most + 1, MOVE_STEP)


def _clear_moves(battle: Battle, step: Step, lengths: Iterable[int], extra: int = 0) -> Legal:
    """The moves of these lengths, plus `extra` inches, that end where the flyer may stop."""
    piece = battle.pieces[step.unit]
    if piece.entering or piece.hovering:
        room = battle.table.room_ahead(piece.at, piece.heading) + TOLERANCE
        lengths = [inches for inches in lengths if inches + extra <= room]
    east, north = ahead(Point(0, 0), piece.heading, 1)
    for enemy in battle.on_table(battle.forces.sides[1 - step.seat]):
        there = battle.pieces[enemy].at
        x, y = there.x - piece.at.x, there.y - piece.at.y
        along, aside = x * east + y * north, y * east - x * north
        if abs(aside) < CLEARANCE:
            lengths = [far for far in lengths if not far + extra or hypot(far + extra - along, aside) >= CLEARANCE]
    return tuple(MOVE_BY[inches] for inches in lengths)


def zoom_limits(flown: int) -> tuple[int, int]:
    """The least and the most that is left of a Zooming move."""
    steps = flown // MOVE_STEP * MOVE_STEP
    return max(0, MINIMUM_MOVE - steps), MAXIMUM_MOVE - steps


def _move_options(battle: Battle, step: Step) -> Legal:
    piece = battle.pieces[step.unit]
    if piece.place is not Place.TABLE:
        return ()
    if piece.hovering:
        return _clear_moves(battle, step, _steps(0, HOVER_MOVE)) if _is_under_control(piece) else ()
    moves = _clear_moves(battle, step, _steps(*zoom_limits(piece.flown)))
    if not moves:
        return (PASS,)
    if not _is_under_control(piece):
        return moves[:1]
    may_break = step.phase is Phase.MOVE and battle.game.hangar.agility(battle.pieces, step.unit) > 0
    return (*moves, BREAK_TURN) if may_break else moves


def _move(battle: Battle, step: Step, action: int) -> None:
    if action == BREAK_TURN:
        battle.then(step._replace(phase=Phase.BREAK_POINT))
    elif action == PASS:
        battle.say(step.unit, f'has nowhere to end a move of {MINIMUM_MOVE}", and is Wrecked.')
        damage.suffer(battle, step.unit, Condition(0, fate=Fate.WRECKED))
    else:
        _fly(battle, step.unit, MOVES[action])


def _fly(battle: Battle, unit: int, inches: int) -> None:
    if not inches:
        return
    piece = battle.pieces[unit]
    x, y = ahead(piece.at, piece.heading, inches)
    at = Point(round(x, 9), round(y, 9))
    place = Place.TABLE if battle.table.holds(at) else Place.ONGOING_RESERVE
    battle.change(unit, at=at, place=place, path=(*piece.path, piece.at), flown=piece.flown + inches)
    if battle.dice.narrating:
        where = f"to {x:.0f}, {y:.0f}" if place is Place.TABLE else "and leaves combat airspace"
        battle.say(unit, f'flies {inches}" {where}.')


# Break Turns


def _break_point_options(battle: Battle, step: Step) -> Legal:
    """Any point of its line from which it could still finish its move if the turn failed."""
    piece = battle.pieces[step.unit]
    moves = _clear_moves(battle, step, _steps(MINIMUM_MOVE, MAXIMUM_MOVE))
    if not moves or not _is_under_control(piece):
        return ()
    furthest = min(MOVES[moves[-1]], battle.table.room_ahead(piece.at, piece.heading) + TOLERANCE)
    return tuple(MOVE_BY[inches] for inches in _steps(0, int(furthest)))


def _attempt_break_turn(battle: Battle, step: Step, action: int) -> None:
    _fly(battle, step.unit, MOVES[action])
    agility = battle.game.hangar.agility(battle.pieces, step.unit)
    battle.say(step.unit, f"tries a Break Turn, on {agility} or less:")
    succeeds = battle.dice.roll() <= agility
    battle.dice.note("made" if succeeds else "failed")
    battle.then(step._replace(phase=Phase.CARRY_ON))
    if succeeds:
        battle.then(step._replace(phase=Phase.BREAK_TURN))


# Flat Out


def flat_out_bonus(battle: Battle, unit: int) -> int:
    """Inches added to a Flat Out move."""
    return 0 if battle.pieces[unit].hovering else battle.game.hangar.pursuit(battle.pieces, unit)


def flat_out_moves(battle: Battle, step: Step) -> Legal:
    piece = battle.pieces[step.unit]
    if not _is_under_control(piece) or piece.bombed:
        return ()
    limits = SUPERSONIC_FLAT_OUT if battle.units[step.unit].has("supersonic") else FLAT_OUT
    lengths = _steps(0, HOVER_FLAT_OUT) if piece.hovering else _steps(*limits)
    return _clear_moves(battle, step, lengths, flat_out_bonus(battle, step.unit))


def _go_flat_out(battle: Battle, step: Step, action: int) -> None:
    battle.say(step.unit, "goes Flat Out.")
    _fly(battle, step.unit, MOVES[action] + flat_out_bonus(battle, step.unit))


STAGES: dict[Phase, Stage] = {
    Phase.MOVEMENT: Procedure(_movement),
    Phase.MODE: Decision(_mode_options, _choose_mode),
    Phase.ENTRY: Decision(_entry_options, _enter),
    Phase.PIVOT: Decision(_pivot_options, _turn),
    Phase.MOVE: Decision(_move_options, _move),
    Phase.BREAK_POINT: Decision(_break_point_options, _attempt_break_turn),
    Phase.BREAK_TURN: Decision(_pivot_options, _turn),
    Phase.CARRY_ON: Decision(_move_options, _move),
    Phase.LAST_PIVOT: Decision(_last_pivot_options, _turn),
    Phase.FLAT_OUT: Decision(flat_out_moves, _go_flat_out),
}
