"""What this game's decisions have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flyer_env.games.altitude.state import Piece
from flyer_env.games.staged import Decision

if TYPE_CHECKING:
    from flyer_env.games.altitude.game import Altitude


class Step(Decision[Piece, None]):
    caution, haste = 0.4, 0.1

    def __init__(self, game: Altitude) -> None:
        self.game, self.gunnery, self.outlook, self.units = game, game.gunnery, game.outlook, game.units
