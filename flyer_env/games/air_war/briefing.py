"""What a person at the terminal needs to be told before a decision."""

from __future__ import annotations

from flyer_env.games.air_war.battle import Battle
from flyer_env.games.air_war.state import Phase, Piece, Place
from flyer_env.tabletop.geometry import Point, bearing, distance

_LOOKING_ROUND = (Phase.PIVOT, Phase.BREAK_TURN, Phase.LAST_PIVOT)


def brief(battle: Battle) -> None:
    """Tell where things are, when a flyer is about to come on or turn."""
    step = battle.agenda[0]
    if step.phase is Phase.ENTRY:
        ends = f'0" to {battle.table.width}"' if step.seat == 0 else f'{battle.table.width}" to 0"'
        battle.say(step.unit, f"picks where to come on: the entry points run from x = {ends}.")
        _list_sights(battle, 1 - step.seat, None)
    elif step.phase in _LOOKING_ROUND:
        piece = battle.pieces[step.unit]
        room = battle.table.room_ahead(piece.at, piece.heading)
        where = f"{piece.at.x:.0f}, {piece.at.y:.0f}, heading {piece.heading:.0f}°"
        battle.say(step.unit, f'is at {where}, with {room:.0f}" of table ahead.')
        _list_sights(battle, 1 - step.seat, piece)


def _list_sights(battle: Battle, enemy_seat: int, viewer: Piece | None) -> None:
    sights = [(objective.name, objective.position) for objective in battle.scenario.objectives]
    for unit in battle.forces.sides[enemy_seat]:
        piece, name = battle.pieces[unit], battle.units[unit].name
        if piece.place is Place.TABLE:
            sights.append((f"{name} ({piece.condition.hull_points}/{battle.units[unit].full_strength})", piece.at))
    if sights:
        battle.dice.say("  " + "; ".join(f"{name} {_whereabouts(at, viewer)}" for name, at in sights))


def _whereabouts(at: Point, viewer: Piece | None) -> str:
    if viewer is None:
        return f"at {at.x:.0f}, {at.y:.0f}"
    left = round(bearing(viewer.at, viewer.heading, at))
    side = f"{abs(left)}° {'left' if left > 0 else 'right'}" if left else "dead ahead"
    return f'{distance(viewer.at, at):.0f}" {side}'
