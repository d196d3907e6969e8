"""The table from above. A flier's shadow falls further off the higher it is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from flyer_env.games.altitude.state import LEVEL, Place, State
from flyer_env.games.staged.picture import draw_units, finish
from flyer_env.tabletop.picture import FADED, GOLD, Canvas

if TYPE_CHECKING:
    from PIL.Image import Image

    from flyer_env.games.altitude.game import Altitude

_REMARKS = {Place.ATTACK: "low", Place.HIGH: "high", Place.RUN: "Attack Run"}


def draw(game: Altitude, history: Sequence[State]) -> Image:
    state, canvas = history[-1], Canvas(game.table)
    for terrain in game.scenario.terrain:
        colour = GOLD if terrain.dangerous else FADED
        canvas.circle(terrain.position, terrain.radius, colour, opacity=16 + 8 * min(terrain.levels, 4))
        name = f"{terrain.name}, level {terrain.levels}" if terrain.levels else terrain.name
        canvas.label(terrain.position, name, colour, below=-terrain.radius * canvas.scale - 8)

    def shadow(unit: int) -> float | None:
        profile, level = game.units[unit], LEVEL[state.pieces[unit].place]
        return level if level or (profile.flies and profile.is_vehicle) else None

    draw_units(canvas, game, history, shadow, _REMARKS)
    return finish(canvas, game, state)
