"""The table from above, with the flyers' runs."""

from typing import Any

from PIL.Image import Image

from flyer_env.games.attack_run.actions import STOPPED, Place
from flyer_env.games.attack_run.state import Battle
from flyer_env.games.skirmish.game import Skirmish
from flyer_env.games.skirmish.picture import begin, finish
from flyer_env.rules.geometry import ahead
from flyer_env.tabletop.picture import SEAT_COLOURS

_SHADOWS = {Place.EDGE: 2.0, Place.RUN: 2.0, Place.HOVERING: 1.0, Place.LANDED: 0.0}


def draw(game: Skirmish[Any], state: Battle) -> Image:
    tables, table = state.tables, state.tables.table
    canvas = begin(game, state)
    if tables.zone_radius:
        canvas.objective(tables.zone, "Landing zone", inches=min(tables.zone_radius, table.depth))
    for unit, profile in zip(state.units, tables.profiles, strict=True):
        if unit.place == Place.EDGE:
            far_edge = ahead(unit.at, unit.heading, table.room_ahead(unit.at, unit.heading))
            canvas.shot(unit.at, far_edge, SEAT_COLOURS[profile.seat])
    places: dict[int, str] = {place: place.name.lower() for place in STOPPED}
    return finish(canvas, game, state, lambda unit: _SHADOWS.get(state.units[unit].place), places)
