"""What the pictures of these games have in common. Import this only where one is drawn."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from flyer_env.games.staged.game import StagedGame
from flyer_env.tabletop.picture import SEAT_COLOURS, Canvas
from flyer_env.tabletop.skirmish.state import P, State, X

if TYPE_CHECKING:
    from PIL.Image import Image


def draw_units(
    canvas: Canvas,
    game: StagedGame[P, X],
    history: Sequence[State[P, X]],
    shadow: Callable[[int], float | None],
    remarks: Mapping[Any, str],
) -> None:
    """`shadow` is None for a unit that is not drawn as an aircraft. `remarks` are added to labels, by place."""
    state = history[-1]
    present = [unit for unit, piece in enumerate(state.pieces) if piece.place not in game.absent]
    for unit in sorted(present, key=lambda unit: (bool(state.conditions[unit].structure), shadow(unit) or 0)):
        profile, condition, piece = game.units[unit], state.conditions[unit], state.pieces[unit]
        colour, height = SEAT_COLOURS[game.owners[unit]], shadow(unit)
        label = ", ".join(filter(None, (game.labels[unit], remarks.get(piece.place), *game.ailments(state, unit))))
        if not condition.structure:
            canvas.wreck(piece.at, colour)
            continue
        if piece.origin != piece.at:
            canvas.trail((piece.origin, piece.at), colour)
        if height is not None:
            canvas.flyer(piece.at, piece.heading, colour, label, height)
        elif profile.is_vehicle:
            canvas.vehicle(piece.at, piece.heading, colour, label)
        else:
            canvas.infantry(piece.at, profile.models_left(condition), colour, label)
    if state.actor in present:
        canvas.highlight(state.pieces[state.actor or 0].at)


def finish(canvas: Canvas, game: StagedGame[P, X], state: State[P, X]) -> Image:
    """Add the heading, and each side's points and absent units."""
    canvas.heading(game.title, f"Turn {state.turn} of {game.setting.turns}: {state.phase.replace('_', ' ')}")
    lines = []
    for seat, side, points in zip(game.seats, game.sides, game.scores(state), strict=True):
        absent = (
            f"{game.labels[unit]} {state.pieces[unit].place if state.conditions[unit].structure else 'destroyed'}"
            for unit in side
            if state.pieces[unit].place in game.absent or not state.conditions[unit].structure
        )
        lines.append(f"{seat.title()}: {points:.0f} points.  {', '.join(absent)}")
    if state.actor is not None and state.decision:
        lines.append(f"{game.labels[state.actor]} to choose: {state.decision.replace('_', ' ')}")
    canvas.caption(*lines)
    return canvas.image()
