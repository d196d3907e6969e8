"""What every environment shares: its games, its spaces, and how an episode begins and is shown."""

from __future__ import annotations

import warnings
from collections import UserDict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from flyer_env.dice import RandomDice
from flyer_env.engine.battle import Battle
from flyer_env.engine.records import packed
from flyer_env.envs.episodes import new_episode
from flyer_env.errors import InputError, unknown
from flyer_env.games.base import Game
from flyer_env.opponents import AgentFactory, AgentSource
from flyer_env.opponents.agent import MaskedActionWarning, reachable_state
from flyer_env.play.episode import Episode, random_state
from flyer_env.registry import make_games

RENDER_MODES = ["ansi", "rgb_array"]
DEFAULT = "default"
"""As an opponent: the game's usual one."""
RANDOM_SEAT = -1
NO_SWAP = "opponent=None has other spaces, so it is chosen when the environment is made"
_MASKED = (
    "A masked action was replaced by a random legal one, as any later ones will be without a warning. Choose from "
    'info["action_mask"], as MaskablePPO does, or pass strict=True to make this an error.'
)

Games = str | Game[Any] | Sequence[Game[Any]]


class Lineup:
    """The games from which each episode's is drawn."""

    def __init__(self, games: Games, settings: Mapping[str, Any], exploring_starts: float = 0.0) -> None:
        if not (isinstance(exploring_starts, int | float) and 0 <= exploring_starts <= 1):
            raise InputError(f"exploring_starts should be from 0 to 1, got {exploring_starts!r}")
        if "frameskip" in settings:  # TorchRL offers it to every environment, and goes on only after these words
            raise TypeError("got an unexpected keyword argument 'frameskip'")
        if isinstance(games, str):
            games = make_games(games, **settings)
        elif settings:
            raise InputError(f"a game that is already made takes no settings, such as {next(iter(settings))}")
        self.games = [games] if isinstance(games, Game) else list(games)
        self.first = self.games[0]
        self.exploring_starts = exploring_starts
        self.has_warned = False

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(-1, 1, (self.first.observation_size,), np.float32)

    def action_space(self, *, both_seats: bool = False) -> spaces.Space[Any]:
        count = len(self.first.actions)
        return spaces.MultiDiscrete([count, count]) if both_seats else spaces.Discrete(count)

    def seat(self, name: str | int | None) -> int:
        return 0 if name is None else RANDOM_SEAT if name == "random" else self.first.seat_index(name)

    def opponent(self, source: AgentSource) -> AgentFactory:
        """An opponent that cannot play this game is refused here, before it replaces another."""
        maker = AgentFactory(self.first.default_opponent if isinstance(source, str) and source == DEFAULT else source)
        maker(self.first)
        return maker

    def begin(self, dice: RandomDice, state: Any = None, render_mode: str | None = None) -> Episode:
        game = self.first if len(self.games) == 1 else dice.generator.choice(self.games)
        if state is not None:
            return new_episode(game, dice, state_in(game, state), render_mode)
        explores = self.exploring_starts and dice.generator.random() < self.exploring_starts
        return new_episode(game, dice, random_state(game, dice) if explores else None, render_mode)

    def playable(self, episode: Episode, seat: int, action: Any, *, strict: bool) -> tuple[int, bool]:
        """The action to play, and whether the one asked for was masked. That one is replaced by a random legal one."""
        game = episode.game
        try:
            index = action.__index__()
        except (AttributeError, TypeError):
            index = -1
        legal = episode.legal[seat] or (game.wait,)
        if not 0 <= index < len(game.actions):
            raise InputError(f"an action is a whole number from 0 to {len(game.actions) - 1}, got {action!r}")
        if index in legal:
            return index, False
        if strict:
            raise InputError(f"action {index} ({game.actions[index]}) is masked here; the legal ones are {list(legal)}")
        self.warn_of_masked_action()
        return episode.dice.generator.choice(legal), True

    def in_range(self, actions: NDArray[np.int64]) -> bool:
        return bool(actions.view(np.uint64).max() < len(self.first.actions))  # unsigned, a negative number is huge

    def check_range(self, actions: NDArray[np.int64]) -> None:
        if not self.in_range(actions):
            raise InputError(f"an action is a whole number from 0 to {len(self.first.actions) - 1}")

    def warn_of_masked_action(self) -> None:
        if not self.has_warned:
            self.has_warned = True
            warnings.warn(_MASKED, MaskedActionWarning, stacklevel=1)


def check_seed(seed: object) -> int | None:
    if seed is None:
        return None
    if not (isinstance(seed, int | np.integer) and seed >= 0):
        raise InputError(f"a seed is a whole number of at least 0, got {seed!r:.40}")
    return int(seed)


def action_array(given: ArrayLike, shape: tuple[int, ...] | None) -> NDArray[np.int64]:
    try:
        actions = np.asarray(given)
    except ValueError:
        raise InputError(f"actions are whole numbers of shape {shape}, but their rows differ in length") from None
    if actions.shape != shape or actions.dtype.kind not in "iu":
        raise InputError(f"actions are whole numbers of shape {shape}, got {actions.dtype} of shape {actions.shape}")
    return np.require(actions, np.int64, ("C", "W"))


def state_in(game: Game[Any], state: Any) -> Any:
    """A user's state, which is either one of the game's own or its public form."""
    start = game.start()
    if type(state) is not type(start):
        return reachable_state(game, state)
    if isinstance(state, Battle) and len(packed(state, state.tables)) != len(packed(start, start.tables)):
        raise InputError(f"state: it is of another scenario than {game.title}")
    return state


def state_for_info(episode: Episode) -> Mapping[str, Any]:
    """Gymnasium's vectors batch a dict key by key, typed by the first game's value, but take any other mapping whole.

    The air war needs that, because its `dogfight` may be a dict in one game and null in the next.
    """
    state = episode.public_state()
    return UserDict(state) if episode.game.name == "air-war" else state


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise unknown("render mode", mode, RENDER_MODES)
    return mode


def render(episode: Episode, mode: str | None) -> str | NDArray[np.uint8] | None:
    """`ansi` tells the whole episode so far, and `rgb_array` draws its present state."""
    if mode == "rgb_array":
        return np.array(episode.game.draw(episode.history))
    return (
        "\n".join([f"{episode.game.title}.", *episode.game.narrate(episode.narrator.events), ""])
        if episode.narrator
        else None
    )
