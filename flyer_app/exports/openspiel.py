"""Every game as an OpenSpiel game. Importing this registers each by name: `flyer_dogfight`, and so on."""

from __future__ import annotations

import inspect
import json
import math
import random
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple, Self

import numpy as np
import pyspiel
from open_spiel.python.policy import Policy

from flyer_env.dice import DieNeeded, RandomDice, Tape
from flyer_env.documents import keyword
from flyer_env.exact import Graph, graph_of, is_solvable
from flyer_env.games.base import SEATS, Actions, Game
from flyer_env.memo import Memo
from flyer_env.opponents import AgentSource, make_agent
from flyer_env.registry import GAMES, make_game

CHANCE, BOTH, NOBODY = (int(getattr(pyspiel.PlayerId, name)) for name in ("CHANCE", "SIMULTANEOUS", "TERMINAL"))
SEED = "rng_seed"
"""OpenSpiel's usual parameter for sampled chance. Below 0, the dice are not seeded."""
LONGEST_SAMPLED_GAME = 100_000
ROLLS = 32
"""The outcomes of a sampled chance node."""


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """A simultaneous-move game. Actions keep their indices, and a seat with nothing to decide plays `wait`.

    Chance is explicit where the states can be listed. Elsewhere each game draws a few rolls of the dice for each chance
    node, and they are its outcomes. One history then always leads to one state, as a search tree needs.
    """

    def __init__(self, game: Game[Any], parameters: Mapping[str, Any] | None = None) -> None:
        self.game, self.listed = game, is_solvable(game)
        seed = (parameters or {}).get(SEED, -1)
        self.seeds = random.Random(seed if seed >= 0 else None)
        self.outcomes = Memo[tuple[Any, Actions], list[tuple[Any, float]]](lambda cell: [*game.outcomes(*cell).items()])
        self.texts = Memo[Any, str](lambda state: json.dumps(game.public_state(state)), limit=20_000)
        stakes, outcomes, length = _bounds(graph_of(game)) if self.listed else (math.inf, ROLLS, LONGEST_SAMPLED_GAME)
        facts = pyspiel.GameInfo(
            num_distinct_actions=len(game.actions),
            max_chance_outcomes=outcomes,
            num_players=len(SEATS),
            min_utility=-stakes,
            max_utility=stakes,
            utility_sum=0.0,
            max_game_length=length,
        )
        # OpenSpiel serialises a game as its name and parameters. Without those it must fail, not load the default.
        name = game.name if parameters is not None else f"unnamed {game.name}"
        super().__init__(_game_type(name, self.listed), facts, dict(parameters or {}))

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def make_py_observer(self, kind: Any = None, parameters: Any = None) -> _Observer:
        return _Observer(self, recalls=bool(getattr(kind, "perfect_recall", False)))


class _Position(NamedTuple):
    state: Any
    """The game's own."""
    past: tuple[tuple[int, int, int], ...] = ()
    """For each step, both actions and then chance's outcome, or the seed of its dice."""
    actions: Actions | None = None
    """Those that wait for chance."""
    luck: int = 0
    """The seed from which the next sampled chance node's rolls are drawn."""

    def __deepcopy__(self, memo: object) -> Self:
        """OpenSpiel deep-copies a state at each move, but this never changes."""
        return self


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame, state: Any = None) -> None:
        """The game's first state, or else the one given."""
        super().__init__(game)
        self._enter(_Position(game.game.start() if state is None else state, luck=game.seeds.getrandbits(63)))

    @property
    def _game(self) -> Game[Any]:
        game: Game[Any] = self.get_game().game
        return game

    def _enter(self, position: _Position) -> None:
        self.position, self.mover = position, NOBODY if self._game.is_over(position.state) else BOTH
        if self.mover == BOTH:
            rows, columns = map(self._legal_actions, SEATS)
            if len(rows) == len(columns) == 1:
                self.position, self.mover = position._replace(actions=(rows[0], columns[0])), CHANCE

    def current_player(self) -> int:
        return self.mover

    def is_terminal(self) -> bool:
        return self.mover == NOBODY

    def _legal_actions(self, player: int) -> Sequence[int]:
        if player == BOTH:
            return range(math.prod(len(self._legal_actions(seat)) for seat in SEATS))
        return self._game.legal_actions(self.position.state, player)

    def _pair(self, joint: int) -> Actions:
        """The actions that one of OpenSpiel's flat joint actions stands for. The first seat's varies fastest."""
        rows, columns = map(self._legal_actions, SEATS)
        column, row = divmod(joint, len(rows))
        return rows[row], columns[column]

    def apply_action(self, action: int) -> None:
        """A joint action enters the history as its pair, as in OpenSpiel's own games."""
        if self.mover == BOTH:
            self.apply_actions(self._pair(action))
        else:
            super().apply_action(action)

    def child(self, action: int) -> SpielState:
        child: SpielState = self.clone()
        child.apply_action(action)
        return child

    def _outcomes(self) -> list[tuple[Any, float]]:
        game: SpielGame = self.get_game()
        assert self.position.actions
        return game.outcomes[self.position.state, self.position.actions] if game.listed else [(None, 1 / ROLLS)] * ROLLS

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(rank, chance) for rank, (_, chance) in enumerate(self._outcomes())]

    def _apply_action(self, action: int) -> None:
        state, past, actions, luck = self.position
        if actions is None:
            self._apply_actions(self._pair(action))
        elif self.get_game().listed:
            self._enter(_Position(self._outcomes()[action][0], (*past, (*actions, action))))
        else:
            dice = RandomDice(seed := luck * ROLLS + action)
            following = self._game.advance(state, actions, dice)
            self._enter(_Position(following, (*past, (*actions, seed)), luck=dice.generator.getrandbits(63)))

    def _apply_actions(self, actions: Sequence[int]) -> None:
        for seat, action in zip(SEATS, actions, strict=True):
            if action not in self._legal_actions(seat):
                raise pyspiel.SpielError(f"action {action} is not legal for player {seat} here")
        (state, past, _, luck), pair = self.position, (actions[0], actions[1])
        self.position, self.mover = _Position(state, past, pair, luck), CHANCE
        if not self.get_game().listed:
            with suppress(DieNeeded):  # a step without dice has no chance node
                self._enter(_Position(self._game.advance(state, pair, Tape(())), (*past, (*pair, 0)), luck=luck))
        elif len(self._outcomes()) == 1:
            self._apply_action(0)

    def _action_to_string(self, player: int, action: int) -> str:
        game: SpielGame = self.get_game()
        if player == CHANCE:
            return game.texts[self._outcomes()[action][0]] if game.listed else f"roll {action}"
        if player == BOTH:
            return ", ".join(map(self._action_to_string, SEATS, self._pair(action)))
        return game.game.action_name(self.position.state, player, action)

    def returns(self) -> list[float]:
        payoff = float(self._game.payoff(self.position.state)) if self.mover == NOBODY else 0.0
        return [payoff, -payoff]

    def __str__(self) -> str:
        """The same for every path to a state, which OpenSpiel's value iteration relies on."""
        state, _, actions, _ = self.position
        text: str = self.get_game().texts[state]
        return f"{text} roll for {actions}" if actions else text


class _Observer:
    """A seat's observation. Its information state has the history as well, since picks are revealed."""

    def __init__(self, game: SpielGame, recalls: bool) -> None:
        self.game, self.recalls, self.outcomes = game.game, recalls, game.max_chance_outcomes()
        size, steps = game.game.observation_size, game.max_game_length() if recalls and game.listed else 0
        self.tensor = np.zeros(size + steps * (2 * len(game.game.actions) + 1), np.float32)
        self.dict = {"observation": self.tensor[:size]}
        if steps:
            self.dict["history"] = self.tensor[size:].reshape(steps, -1)

    def set_from(self, state: SpielState, player: int) -> None:
        """A row of history has each seat's action, one-hot, and then the number of chance's outcome, scaled to 1."""
        now, past, actions, _ = state.position
        self.tensor.fill(0)
        self.dict["observation"][:] = self.game.observe(now, player)
        steps = (*past, (*actions, -1)) if actions else past
        for row, (first, second, outcome) in zip(self.dict.get("history", ()), steps, strict=False):
            row[[first, len(self.game.actions) + second, -1]] = 1, 1, (outcome + 1) / self.outcomes

    def string_from(self, state: SpielState, player: int) -> str:
        return f"{self.game.seats[player]}: {state.position[1:3] if self.recalls else state}"


class SpielPolicy(Policy):  # type: ignore[misc]
    """One of our agents, as an OpenSpiel policy for both seats."""

    def __init__(self, game: SpielGame, agent: AgentSource = "nash") -> None:
        super().__init__(game, list(SEATS))
        player = make_agent(agent, game.game)
        player.check_gradable()
        self._mixes = Memo[tuple[Any, int], dict[int, float]](lambda key: player.mix(*key))

    def action_probabilities(self, state: SpielState, player_id: int | None = None) -> dict[int, float]:
        """Without a player, those of the seat that has a choice.

        Every legal action is listed, even at no chance: OpenSpiel's best response looks only down those that are.
        """
        if player_id is None:
            choosers = [seat for seat in SEATS if len(state.legal_actions(seat)) > 1]
            if len(choosers) != 1:
                raise pyspiel.SpielError("both players choose here, so give a player_id")
            player_id = choosers[0]
        return self._mixes[state.position.state, player_id].copy()


def _bounds(graph: Graph) -> tuple[float, int, int]:
    """The largest payoff, the most outcomes of one roll, and the most steps in a game."""
    arrays = graph.arrays
    steps = np.zeros(len(arrays.payoff), np.int32)
    for node in reversed(range(graph.unfinished)):
        lotteries = arrays.lottery[arrays.first_cell[node] :][: arrays.choices[node].prod()]
        runs = (slice(*arrays.first_outcome[lottery : lottery + 2]) for lottery in set(lotteries.tolist()))
        steps[node] = 1 + max(steps[arrays.successor[run]].max() for run in runs)
    return float(np.abs(arrays.payoff).max()), int(np.diff(arrays.first_outcome).max(initial=0)), int(steps[0])


@cache
def _defaults(name: str) -> dict[str, Any]:
    """A game's settings as OpenSpiel's parameters. Those have no None, so −1 or an empty text stands for it."""
    settings = inspect.signature(resolve_name(GAMES[name].builder)).parameters if name in GAMES else {}
    unset = {"int | None": -1, "float | None": -1.0}
    return {
        setting: each.default if isinstance(each.default, int | float | str) else unset.get(str(each.annotation), "")
        for setting, each in settings.items()
    }


def _game_type(name: str, listed: bool) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=f"flyer_{keyword(name)}",
        long_name=f"flyer-env {name}",
        dynamics=kinds.Dynamics.SIMULTANEOUS,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC if listed else kinds.ChanceMode.SAMPLED_STOCHASTIC,
        information=kinds.Information.PERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=len(SEATS),
        min_num_players=len(SEATS),
        provides_information_state_string=True,
        provides_information_state_tensor=listed,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_defaults(name) | {SEED: -1},
    )


def _register(name: str) -> None:
    # A class rather than a function, because OpenSpiel frees what it is given after the interpreter has gone.
    class Registered(SpielGame):
        def __init__(self, parameters: Mapping[str, Any]) -> None:
            given = {key: value for key, value in parameters.items() if key != SEED and value != _defaults(name)[key]}
            super().__init__(make_game(name, **given), parameters)

    pyspiel.register_game(_game_type(name, listed=True), Registered)


for _name in GAMES:
    _register(_name)
