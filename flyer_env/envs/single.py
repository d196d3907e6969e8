"""The Gymnasium environment of any game."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from flyer_env.dice import RandomDice
from flyer_env.envs.copies import OwnDice
from flyer_env.envs.episodes import CALLER, BattleEpisode, player_for
from flyer_env.envs.lineup import (
    DEFAULT,
    NO_SWAP,
    RANDOM_SEAT,
    RENDER_MODES,
    Games,
    Lineup,
    checked_render_mode,
    render,
    state_for_info,
)
from flyer_env.envs.pool import Pool, PoolSource
from flyer_env.errors import InputError
from flyer_env.games.base import SEATS, Game
from flyer_env.memo import Memo
from flyer_env.play.episode import Episode, Picks
from flyer_env.play.match import Player

Observation = NDArray[np.float32]


class FlyerEnv(OwnDice, gymnasium.Env[Observation, Any]):
    """One seat against an opponent; or with `opponent=None`, both seats at once. See docs/environments.md."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: Games = "dogfight",
        *,
        seat: str | int | None = None,
        opponent: PoolSource = DEFAULT,
        exploring_starts: float = 0.0,
        strict: bool = False,
        render_mode: str | None = None,
        details: bool = False,
        **settings: Any,
    ) -> None:
        self.lineup = Lineup(game, settings, exploring_starts)
        self.render_mode, self.strict, self.details = checked_render_mode(render_mode), strict, details
        self._bare = opponent is None
        self._seat_wanted = 0 if self._bare else self.lineup.seat(seat)
        self.observation_space = self.lineup.observation_space()
        self.action_space = self.lineup.action_space(both_seats=self._bare)
        self._dice = RandomDice()
        self._episode: Episode | None = None
        self._seat, self._paid = 0, True
        if not self._bare:
            self.set_opponent(opponent)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_players"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state | {"_players": Memo(self._new_player)})

    def _fresh_dice(self) -> None:
        self._np_random = self._np_random_seed = None
        self._dice.generator.seed()

    @property
    def game(self) -> Game[Any]:
        """The present episode's game."""
        return self._episode.game if self._episode else self.lineup.first

    def set_opponent(self, opponent: PoolSource) -> None:
        """Play against another opponent or pool, from the next step."""
        if self._bare or opponent is None:
            raise InputError(NO_SWAP)
        self._pool, self._players = Pool(opponent, self.lineup), Memo(self._new_player)
        self._draw_opponent()

    def _draw_opponent(self) -> None:
        self._member = int(self._pool.drawn(self._dice.generator.random())) if self._pool.draws else 0

    def _new_player(self, key: tuple[int, Game[Any]]) -> Player:
        member, game = key
        agent = self._pool.members[member](game)
        agent.start_match()
        return Player(agent)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        if seed is not None or self._episode is None:
            super().reset(seed=seed)
            self._dice.generator.seed(int(self.np_random.integers(1 << 63)))
            for player in () if self._bare else self._players.values():
                player.agent.start_match()
        state = options.get("state") if options else None
        episode = self._episode = self.lineup.begin(self._dice, state, self.render_mode)
        self._seat = self._dice.generator.getrandbits(1) if self._seat_wanted == RANDOM_SEAT else self._seat_wanted
        self._paid = False
        if not self._bare:
            self._draw_opponent()
            if episode.waits(self._seat):
                self._play(episode, episode.game.wait)
        return episode.observation(self._seat), self._info(episode)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode, seat = self._episode, self._seat
        if episode is None or self._paid:
            raise ResetNeeded("the episode is over or has not begun: call reset()")
        if self._bare:
            picks, illegal = self._play_both(episode, action)
        else:
            own, illegal = self.lineup.playable(episode, seat, action, strict=self.strict)
            picks = None if episode.over else self._play(episode, own)
        info = self._info(episode)
        info["illegal_action"] = illegal
        if picks:
            info["picks"] = picks
        over = self._paid = episode.over
        return episode.observation(seat), episode.payoff(seat) if over else 0.0, over, False, info

    def _play(self, episode: Episode, own: int) -> Picks:
        """Play this action against the opponent, and go on to the learner's next decision."""
        player, seat, picks = self._players[self._member, episode.game], self._seat, None
        if isinstance(episode, BattleEpisode) and (built_in := player_for(player.agent)):
            hidden_from = episode.state if self.details and episode.both_decide else None
            episode.advance((own, own), (built_in, CALLER) if seat else (CALLER, built_in))
            return None if hidden_from is None else episode.game.action_names(hidden_from, episode.played)
        while True:
            reply = player.choose(episode, 1 - seat, self._dice.generator)
            actions = (reply, own) if seat else (own, reply)
            picks = picks or (episode.picks(actions) if self.details else None)
            if player.agent.has_memory:
                player.agent.reveal(episode.state, 1 - seat, actions)
            episode.advance(actions)
            if not episode.waits(seat):
                return picks
            own = episode.game.wait

    def _play_both(self, episode: Episode, pair: Any) -> tuple[Picks, bool]:
        if np.shape(pair) != (2,):
            raise InputError(f"with opponent=None an action is a pair, one for each seat, got {pair!r}")
        first, second = (self.lineup.playable(episode, seat, pair[seat], strict=self.strict) for seat in SEATS)
        actions = first[0], second[0]
        picks = episode.picks(actions) if self.details else None
        if not episode.over:
            episode.advance(actions)
        return picks, first[1] or second[1]

    def _mask(self, episode: Episode) -> NDArray[np.int8]:
        return np.stack([episode.mask(0), episode.mask(1)]) if self._bare else episode.mask(self._seat)

    def _info(self, episode: Episode) -> dict[str, Any]:
        info: dict[str, Any] = {"action_mask": self._mask(episode)}
        if not self._bare and self._pool.draws:
            info["opponent"] = self._member
        if self.details:
            game = episode.game
            info |= {"state": state_for_info(episode), "seat": game.seats[self._seat], "matchup": game.title}
        return info

    def _present(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("the episode has not begun: call reset()")
        return self._episode

    def action_masks(self) -> NDArray[np.int8]:
        """The present mask, where `MaskablePPO` looks for it."""
        return self._mask(self._present())

    def render(self) -> Any:
        return render(self._present(), self.render_mode)
