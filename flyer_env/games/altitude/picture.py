"""The table from above. A flier's shadow falls further off the higher it is."""

from typing import Any

from PIL.Image import Image

from flyer_env.games.altitude.levels import LEVELS, Place
from flyer_env.games.altitude.state import Battle
from flyer_env.games.skirmish.game import Skirmish
from flyer_env.games.skirmish.picture import finish
from flyer_env.tabletop.picture import FADED, GOLD, Canvas


def draw(game: Skirmish[Any], state: Battle) -> Image:
    canvas = Canvas(state.tables.table)
    for terrain in game.scenario.terrain:
        colour = GOLD if terrain.dangerous else FADED
        canvas.circle(terrain.position, terrain.radius, colour, opacity=16 + 8 * min(terrain.levels, 4))
        name = f"{terrain.name}, level {terrain.levels}" if terrain.levels else terrain.name
        canvas.label(terrain.position, name, colour, below=-terrain.radius * canvas.scale - 8)

    def shadow(unit: int) -> float | None:
        profile, level = state.tables.profiles[unit], LEVELS[state.units[unit].place]
        return level if level or (profile.flies and profile.is_vehicle) else None

    return finish(canvas, game, state, shadow, {Place.ATTACK: "low", Place.HIGH: "high", Place.RUN: "Attack Run"})
