"""The Dogfight, Aces High and Dogfight 40,000 as a player is shown them: questions, hints, scenes and scores."""

from __future__ import annotations

from typing import Any, Protocol

from flyer_app.duels.dogfights import Targeting, lone_scene
from flyer_app.duels.fight import fight_in
from flyer_app.duels.orders import Ordering
from flyer_app.duels.scenes import Scene
from flyer_env.datasheets import Datasheet
from flyer_env.games.aces_high import AcesHigh
from flyer_env.games.base import Game
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.orders import Orders
from flyer_env.tactics import full_game

__all__ = ["Asker", "Scene", "asker_in", "duellists", "fight_in", "scene_of"]


class Asker(Protocol):
    """The words for the decision in one state."""

    def topic(self) -> str:
        """Its kind, which recurs from game to game."""

    def title(self, seat: int) -> str:
        """What tells it from the game's other decisions."""

    def question(self, seat: int) -> str: ...

    def label(self, action: int, name: str) -> str: ...

    def hints(self, seat: int, action: int) -> list[str]: ...


def asker_in(game: Game[Any], state: Any) -> Asker | None:
    """None for a game on a table, outside its Dogfights."""
    return fight_in(game, state) or _outside_a_fight(game, state)


def scene_of(game: Game[Any], state: Any) -> Scene | None:
    """None for a game on a table."""
    if duellists(game) and (fight := fight_in(game, state)):
        return lone_scene(fight)
    return around.scene() if (around := _outside_a_fight(game, state)) else None


def _outside_a_fight(game: Game[Any], state: Any) -> Targeting | Ordering | None:
    if isinstance(game, AcesHigh):
        return Targeting(game, state)
    return Ordering(game, state) if isinstance(game, Orders) else None


def duellists(game: Game[Any]) -> tuple[Datasheet, ...]:
    """Each seat's flyer where the game is a lone Dogfight, and otherwise nothing."""
    dogfight = full_game(game)
    return dogfight.flyers if isinstance(dogfight, Dogfight) else ()
