"""The table from above. A flier's shadow falls further off the higher it is."""

from typing import Any

from PIL.Image import Image

from flyer_env.games.altitude.levels import LEVELS, Place
from flyer_env.games.altitude.state import Battle
from flyer_env.games.skirmish.game import Skirmish
from flyer_env.games.skirmish.picture import begin, finish


def draw(game: Skirmish[Any], state: Battle) -> Image:
    def shadow(unit: int) -> float | None:
        profile, level = state.tables.profiles[unit], LEVELS[state.units[unit].place]
        return level if level or (profile.flies and profile.is_vehicle) else None

    return finish(
        begin(game, state), game, state, shadow, {Place.ATTACK: "low", Place.HIGH: "high", Place.RUN: "Attack Run"}
    )
