"""Any solvable game as an OpenSpiel game. Importing this registers each by name: `flyer_dogfight`, and so on."""

from __future__ import annotations

import inspect
import json
from collections.abc import Mapping, Sequence
from functools import cache
from pkgutil import resolve_name
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.policy import Policy

from flyer_app.exports.moves import Moves
from flyer_env.documents import keyword
from flyer_env.games.base import SEATS, Game
from flyer_env.policies import AgentSource, make_agent
from flyer_env.registry import GAMES, make_game

CHANCE, BOTH, NOBODY = (int(getattr(pyspiel.PlayerId, name)) for name in ("CHANCE", "SIMULTANEOUS", "TERMINAL"))


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """A simultaneous-move game with explicit chance. Actions keep their indices, and a seat that waits is skipped."""

    def __init__(self, game: Game[Any], parameters: Mapping[str, Any] | None = None) -> None:
        self.game, self.moves = game, Moves(game)
        arrays = self.moves.graph.arrays
        stakes = float(np.abs(arrays.payoff).max())
        facts = pyspiel.GameInfo(
            num_distinct_actions=len(game.actions),
            max_chance_outcomes=int(np.diff(arrays.first_outcome).max(initial=0)),
            num_players=len(SEATS),
            min_utility=-stakes,
            max_utility=stakes,
            utility_sum=0.0,
            max_game_length=_longest_play(self.moves),
        )
        # OpenSpiel serialises a game as its name and parameters. Without those it must fail, not load the default.
        name = game.name if parameters is not None else f"unnamed {game.name}"
        super().__init__(_game_type(name), facts, dict(parameters or {}))

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def make_py_observer(self, kind: Any = None, parameters: Any = None) -> _Observer:
        return _Observer(self.game, recalls=bool(getattr(kind, "perfect_recall", False)))


class SpielState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel deep-copies a state's attributes at each move, so they are just numbers."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._enter(0)

    @property
    def _moves(self) -> Moves:
        moves: Moves = self.get_game().moves
        return moves

    def _enter(self, node: int) -> None:
        moves = self._moves
        self.node, self.lottery = node, -1
        if moves.is_over(node):
            self.mover = NOBODY
        elif choosers := [seat for seat in SEATS if len(moves.legal(node, seat)) > 1]:
            self.mover = BOTH if len(choosers) > 1 else choosers[0]
        else:
            self.mover, self.lottery = CHANCE, moves.lotteries(node)[0]

    def _play(self, cell: int) -> None:
        moves = self._moves
        self.mover, self.lottery = CHANCE, moves.lotteries(self.node)[cell]
        if len(following := moves.outcomes(self.lottery)) == 1:
            self._enter(following[0][0])

    def current_player(self) -> int:
        return self.mover

    def is_terminal(self) -> bool:
        return self.mover == NOBODY

    def _legal_actions(self, player: int) -> Sequence[int]:
        return self._moves.legal(self.node, player)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(rank, chance) for rank, (_, chance) in enumerate(self._moves.outcomes(self.lottery))]

    def _apply_action(self, action: int) -> None:
        if self.mover == CHANCE:
            self._enter(self._moves.outcomes(self.lottery)[action][0])
        else:
            self._play(self._legal_actions(self.mover).index(action))

    def _apply_actions(self, actions: Sequence[int]) -> None:
        rows, columns = map(self._legal_actions, SEATS)
        self._play(rows.index(actions[0]) * len(columns) + columns.index(actions[1]))

    def _action_to_string(self, player: int, action: int) -> str:
        if player == CHANCE:
            return self._describe(self._moves.outcomes(self.lottery)[action][0])
        graph = self._moves.graph
        return graph.game.action_name(graph.states[self.node], player, action)

    def returns(self) -> list[float]:
        payoff = float(self._moves.graph.arrays.payoff[self.node])
        return [payoff, -payoff]

    def __str__(self) -> str:
        """The same for every path to a state, which OpenSpiel's value iteration relies on."""
        return self._describe(self.node) + (f" roll {self.lottery}" if self.mover == CHANCE else "")

    def _describe(self, node: int) -> str:
        graph = self._moves.graph
        return f"{node} {json.dumps(graph.game.public_state(graph.states[node]))}"


class _Observer:
    """A seat's observation. Its information state is the history as well, since picks are revealed."""

    def __init__(self, game: Game[Any], recalls: bool) -> None:
        self.game, self.recalls = game, recalls
        self.tensor = np.zeros(game.observation_size, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        self.tensor[:] = self.game.observe(state.get_game().moves.graph.states[state.node], player)

    def string_from(self, state: SpielState, player: int) -> str:
        return f"{self.game.seats[player]}: {state.history_str() if self.recalls else state}"


class SpielPolicy(Policy):  # type: ignore[misc]
    """One of our agents, as an OpenSpiel policy for both seats."""

    def __init__(self, game: SpielGame, agent: AgentSource = "nash") -> None:
        super().__init__(game, list(SEATS))
        self.table = make_agent(agent, game.game).table()

    def action_probabilities(self, state: SpielState, player_id: int | None = None) -> dict[int, float]:
        mix = self.table[state.node, state.current_player() if player_id is None else player_id].tolist()
        return {action: chance for action, chance in enumerate(mix) if chance}


def _longest_play(moves: Moves) -> int:
    arrays = moves.graph.arrays
    steps = np.zeros(len(arrays.payoff), np.int32)
    for node in reversed(range(moves.graph.unfinished)):
        runs = (slice(*arrays.first_outcome[lottery : lottery + 2]) for lottery in set(moves.lotteries(node)))
        steps[node] = 1 + max(steps[arrays.successor[run]].max() for run in runs)
    return int(steps[0])


@cache
def _defaults(name: str) -> dict[str, Any]:
    """A game's settings as OpenSpiel's parameters. Those have no None, so an empty text stands for it."""
    settings = inspect.signature(resolve_name(GAMES[name].builder)).parameters if name in GAMES else {}
    return {
        setting: parameter.default if isinstance(parameter.default, int | float | str) else ""
        for setting, parameter in settings.items()
    }


def _game_type(name: str) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=f"flyer_{keyword(name)}",
        long_name=f"flyer-env {name}",
        dynamics=kinds.Dynamics.SIMULTANEOUS,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=len(SEATS),
        min_num_players=len(SEATS),
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_defaults(name),
    )


def _register(name: str) -> None:
    # A class rather than a function, because OpenSpiel frees what it is given after the interpreter has gone.
    class Registered(SpielGame):
        def __init__(self, parameters: Mapping[str, Any]) -> None:
            given = {setting: value for setting, value in parameters.items() if value != _defaults(name)[setting]}
            super().__init__(make_game(name, **given), parameters)

    pyspiel.register_game(_game_type(name), Registered)


for _name in GAMES:
    _register(_name)
