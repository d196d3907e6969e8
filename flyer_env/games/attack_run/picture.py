"""The table from above, with the flyers' runs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from flyer_env.games.attack_run.state import STOPPED, Place, State
from flyer_env.games.staged.picture import draw_units, finish
from flyer_env.tabletop.geometry import ahead
from flyer_env.tabletop.ground import BLAST_REACH
from flyer_env.tabletop.picture import GOLD, SEAT_COLOURS, Canvas

if TYPE_CHECKING:
    from PIL.Image import Image

    from flyer_env.games.attack_run.game import AttackRun

_SHADOWS = {Place.EDGE: 2.0, Place.RUN: 2.0, Place.HOVERING: 1.0, Place.LANDED: 0.0}


def draw(game: AttackRun, history: Sequence[State]) -> Image:
    state, canvas = history[-1], Canvas(game.table)
    if zone := game.scenario.landing_zone:
        canvas.objective(zone.position, "Landing zone", inches=min(zone.radius, game.table.depth))
    for flyer in game.flyers:
        piece = state.pieces[flyer]
        if piece.place is Place.EDGE:
            far_edge = ahead(piece.at, piece.heading, game.table.room_ahead(piece.at, piece.heading))
            canvas.shot(piece.at, far_edge, SEAT_COLOURS[0])
    if state.notes.marker:
        canvas.circle(state.notes.marker, BLAST_REACH, GOLD, opacity=60)
    remarks = {place: str(place) for place in STOPPED}
    draw_units(canvas, game, history, lambda unit: _SHADOWS.get(state.pieces[unit].place), remarks)
    return finish(canvas, game, state)
