"""An environment's episode of a game on a table: in the kernel, or in plain Python when it is rendered.

Each step's dice are seeded from the environment's, so the two play the same game.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.dice import RandomDice
from flyer_env.engine.batch import NO_ACTIONS, Battles, Player, Task, chosen_action, waits_for_caller
from flyer_env.engine.generator import SeededDice
from flyer_env.games.base import Actions, Game, once_per_game
from flyer_env.games.table import TableGame
from flyer_env.opponents.agent import Agent
from flyer_env.opponents.basic import Scripted, Uniform
from flyer_env.play.episode import Episode, begin

CALLER = Player.CALLER
Players = tuple[Player, Player]
_PLAYERS: dict[type[Agent], Player] = {Uniform: Player.UNIFORM, Scripted: Player.SCRIPTED}


def player_for(agent: Agent) -> Player:
    """Who plays for this agent in a kernel."""
    return _PLAYERS.get(type(agent), CALLER)


def new_episode(game: Game[Any], dice: RandomDice, state: Any, render_mode: str | None) -> Episode:
    narrate = render_mode == "ansi"
    if not isinstance(game, TableGame):
        return begin(game, dice, state, narrate=narrate)
    return BattleEpisode(game, dice, state, narrate=narrate) if render_mode else KernelEpisode(game, dice, state)


class BattleEpisode(Episode):
    played: Actions
    """In the first step of the last `advance`."""

    def advance(self, actions: Actions, players: Players = (CALLER, CALLER)) -> None:
        """A seat that is not the caller's chooses for itself, and play then goes on until the caller has a choice."""
        dice = SeededDice(seed=self.dice.generator.getrandbits(62))
        if self.narrator:
            self.narrator.dice = dice
        self.played = self._step(dice, players, actions)
        while any(players) and not (self.over or waits_for_caller(self.state, *players)):
            self._step(dice, players, actions)

    def _step(self, dice: SeededDice, players: Players, given: Actions) -> Actions:
        first, second = (chosen_action(self.state, dice, seat, players[seat], given[seat]) for seat in range(2))
        self._enter(self.game.advance(self.state, (first, second), self.narrator or dice))
        return first, second


@once_per_game
def _battles_of(game: Game[Any]) -> Battles:
    return Battles([game.start()], 0)


_SLOT, _BOTH_SEATS = np.zeros(1, np.int64), np.array([[0, 1]], np.int8)
_SEAT = _BOTH_SEATS[:, :1].copy(), _BOTH_SEATS[:, 1:].copy()
_STEP, _STEPS = Task.ADVANCE + Task.SHOW, Task.ADVANCE + Task.PLAY_ON + Task.SHOW
_OBSERVE = Task.SHOW + Task.SHOW_WAITING


class KernelEpisode(BattleEpisode):
    """It keeps no history, and unpacks its state only when it is asked for."""

    def __init__(self, game: Game[Any], dice: RandomDice, state: Any) -> None:
        self.game, self.dice, self.narrator = game, dice, None
        self._battles, self._masks = _battles_of(game).others(1), np.empty((1, 2, len(game.actions)), np.int8)
        if state is not None:
            self._battles.set_state(0, 0, state)
        self._run(Task.SHOW, NO_ACTIONS)

    def _run(self, tasks: int, actions: NDArray[np.int64]) -> None:
        self._battles.run(tasks, _SLOT, actions, _BOTH_SEATS, masks=self._masks)
        self.over, masks, self._state = self._battles.stock.ended.item(), self._masks[0], None
        self.legal = ((), ()) if self.over else (masks[0].nonzero()[0].tolist(), masks[1].nonzero()[0].tolist())

    @property
    def state(self) -> Any:
        if self._state is None:
            self._state = self._battles.state(0)
        return self._state

    @property
    def played(self) -> Actions:  # type: ignore[override]
        return self._battles.stock.played.item(0), self._battles.stock.played.item(1)

    def advance(self, actions: Actions, players: Players = (CALLER, CALLER)) -> None:
        stock = self._battles.stock
        stock.seeds[0] = self.dice.generator.getrandbits(62)
        stock.players[0, 0], stock.players[0, 1] = map(int, players)
        self._run(_STEPS if any(players) else _STEP, np.array([actions], np.int64))

    def observation(self, seat: int) -> NDArray[np.float32]:
        seen, mask = np.empty((1, 1, self.game.observation_size), np.float32), self._masks[:, seat : seat + 1]
        self._battles.run(_OBSERVE, _SLOT, NO_ACTIONS, _SEAT[seat], seen, mask)
        return seen[0, 0]  # type: ignore[no-any-return]

    def mask(self, seat: int) -> NDArray[np.int8]:
        return self._masks[0, seat].copy()  # type: ignore[no-any-return]

    def payoff(self, seat: int) -> float:
        return (1 - 2 * seat) * self._battles.stock.payoffs.item() + 0.0
