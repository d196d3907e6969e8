"""The PettingZoo parallel environment of any game."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from flyer_env.dice import RandomDice
from flyer_env.envs.copies import OwnDice
from flyer_env.envs.lineup import RENDER_MODES, Games, Lineup, checked_render_mode, render
from flyer_env.errors import InputError
from flyer_env.play.episode import Episode

Observations = dict[str, NDArray[np.float32]]
Infos = dict[str, dict[str, Any]]


class FlyerParallelEnv(OwnDice, ParallelEnv):  # type: ignore[misc]
    """Both seats act at every step. A seat with nothing to decide plays `wait`."""

    def __init__(
        self,
        game: Games = "dogfight",
        *,
        exploring_starts: float = 0.0,
        strict: bool = False,
        render_mode: str | None = None,
        details: bool = False,
        **settings: Any,
    ) -> None:
        self.lineup = Lineup(game, settings, exploring_starts)
        self.render_mode, self.strict, self.details = checked_render_mode(render_mode), strict, details
        first = self.lineup.first
        name = f"{first.name.replace('-', '_')}_v{first.version}"
        self.metadata = {"name": name, "render_modes": RENDER_MODES, "render_fps": 1, "is_parallelizable": True}
        self.possible_agents = list(first.seats)
        self.agents: list[str] = []
        self.observation_spaces = {seat: self.lineup.observation_space() for seat in first.seats}
        self.action_spaces = {seat: self.lineup.action_space() for seat in first.seats}
        self.state_space = self.lineup.observation_space()
        self._dice = RandomDice()
        self._episode: Episode | None = None

    def _fresh_dice(self) -> None:
        self._dice.generator.seed()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        if seed is not None:
            self._dice.generator.seed(int(seed))
        state = options.get("state") if options else None
        self._episode = self.lineup.begin(self._dice, state, self.render_mode)
        self.agents = self.possible_agents.copy()
        return self._views(self._episode)

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        episode = self._episode
        if episode is None or episode.over:
            raise ResetNeeded("the episode is over or has not begun: call reset()")
        first, second = self.possible_agents
        if first not in actions or second not in actions:
            raise InputError(f"both {first} and {second} act at every step; a seat with nothing to decide plays wait")
        first_action, first_illegal = self.lineup.playable(episode, 0, actions[first], strict=self.strict)
        second_action, second_illegal = self.lineup.playable(episode, 1, actions[second], strict=self.strict)
        picks = self.details and episode.picks((first_action, second_action))
        episode.advance((first_action, second_action))
        observations, infos = self._views(episode)
        infos[first]["illegal_action"], infos[second]["illegal_action"] = first_illegal, second_illegal
        if picks:
            infos[first]["picks"], infos[second]["picks"] = picks, picks.copy()
        if episode.over:
            self.agents = []
        rewards = {first: episode.payoff(0), second: episode.payoff(1)}
        return observations, rewards, {first: episode.over, second: episode.over}, {first: False, second: False}, infos

    def _views(self, episode: Episode) -> tuple[Observations, Infos]:
        first, second = self.possible_agents
        infos: Infos = {first: {"action_mask": episode.mask(0)}, second: {"action_mask": episode.mask(1)}}
        if self.details:
            infos[first]["state"], infos[second]["state"] = episode.public_state(), episode.public_state()
        return {first: episode.observation(0), second: episode.observation(1)}, infos

    def _present(self) -> Episode:
        if self._episode is None:
            raise ResetNeeded("the episode has not begun: call reset()")
        return self._episode

    def state(self) -> NDArray[np.float32]:
        """Nothing is hidden between steps, so this is the first seat's observation."""
        return self._present().observation(0)

    def render(self) -> Any:
        return render(self._present(), self.render_mode)
