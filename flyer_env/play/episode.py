"""One game in progress."""

from __future__ import annotations

from bisect import bisect
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.dice import Event, RandomDice, RecordedDice
from flyer_env.exact import graph_of, is_small
from flyer_env.games.base import Actions, Game, once_per_game
from flyer_env.memo import Memo

Picks = dict[str, str] | None


class Episode:
    """One game, stepped directly. With `narrate`, `narrator` gathers the story, which changes nothing else."""

    def __init__(self, game: Game[Any], dice: RandomDice, state: Any = None, *, narrate: bool = False) -> None:
        self.game, self.dice = game, dice
        self.narrator = RecordedDice(dice) if narrate else None
        self.history: list[Any] = []
        self._enter(game.start() if state is None else state)

    def _enter(self, state: Any) -> None:
        game = self.game
        self.state, self.over = state, game.is_over(state)
        self.legal = ((), ()) if self.over else (game.legal_actions(state, 0), game.legal_actions(state, 1))
        self.history.append(state)

    def advance(self, actions: Actions) -> None:
        self._enter(self.game.advance(self.state, actions, self.narrator or self.dice))

    def observation(self, seat: int) -> NDArray[np.float32]:
        return self.game.observe(self.state, seat)

    def mask(self, seat: int) -> NDArray[np.int8]:
        mask = np.zeros(len(self.game.actions), np.int8)
        mask[self.game.wait if self.over else list(self.legal[seat])] = 1
        return mask

    def public_state(self) -> dict[str, Any]:
        return self.game.public_state(self.state)

    def payoff(self, seat: int) -> float:
        """0 until the game is over."""
        return (1 - 2 * seat) * self.game.payoff(self.state) + 0.0 if self.over else 0.0

    def waits(self, seat: int) -> bool:
        legal = self.legal[seat]
        return len(legal) == 1 and legal[0] == self.game.wait

    @property
    def both_decide(self) -> bool:
        return len(self.legal[0]) > 1 < len(self.legal[1])

    def names(self, actions: Actions) -> dict[str, str]:
        """Both seats' actions in the present state, by name."""
        return self.game.action_names(self.state, actions)

    def picks(self, actions: Actions) -> Picks:
        """Their names, if both seats choose in the present state."""
        return self.names(actions) if self.both_decide else None

    def take_events(self) -> list[Event]:
        """Those that have not been taken yet."""
        if not self.narrator:
            return []
        events, self.narrator.events = self.narrator.events, []
        return events

    def take_narration(self) -> list[str]:
        return self.game.narrate(self.take_events())


class _Node:
    """What a listed episode needs of one state, as plain Python values."""

    def __init__(self, game: Game[Any], node: int) -> None:
        graph = graph_of(game)
        self.state, self.over = graph.states[node], node >= graph.unfinished
        self.legal = tuple(graph.legal(node, 0).tolist()), tuple(graph.legal(node, 1).tolist())
        self.observations, self.masks = tuple(graph.observations[node]), tuple(graph.masks[node])
        self.public, self.payoff = game.public_state(self.state), float(graph.arrays.payoff[node])
        self.is_flat = not any(isinstance(value, dict | list) for value in self.public.values())
        self.outcomes: dict[Actions, tuple[list[float], list[int]]] = {}
        self.names: dict[Actions, dict[str, str]] = {}
        arrays, cell = graph.arrays, int(graph.arrays.first_cell[node])
        for offset, actions in enumerate(product(*self.legal)):
            outcomes = slice(*arrays.first_outcome[arrays.lottery[cell + offset] :][:2])
            self.outcomes[actions] = (
                np.cumsum(arrays.chance[outcomes])[:-1].tolist(),
                arrays.successor[outcomes].tolist(),
            )


@once_per_game
def _nodes_of(game: Game[Any]) -> Memo[int, _Node] | None:
    return Memo(partial(_Node, game)) if is_small(game) else None


class ListedEpisode(Episode):
    """A small game, stepped by looking up its graph."""

    def __init__(self, game: Game[Any], nodes: Memo[int, _Node], dice: RandomDice, node: int, narrate: bool) -> None:
        self.game, self.dice, self._nodes = game, dice, nodes
        self.narrator = RecordedDice(RandomDice(hash(dice.generator.getstate()[1]))) if narrate else None
        self.history = []
        self._enter(node)

    def _enter(self, state: int) -> None:
        node = self._node = self._nodes[state]
        self.state, self.over, self.legal = node.state, node.over, node.legal
        self.history.append(node.state)

    def advance(self, actions: Actions) -> None:
        bounds, successors = self._node.outcomes[actions]
        self._enter(successors[bisect(bounds, self.dice.generator.random())])
        if self.narrator:
            self._explain(self.narrator, actions)

    def _explain(self, narrator: RecordedDice, actions: Actions) -> None:
        """Roll spare dice until they give the result that was drawn, which makes them a fair account of it."""
        told = len(narrator.events)
        while self.game.advance(self.history[-2], actions, narrator) != self.state:
            del narrator.events[told:]

    def observation(self, seat: int) -> NDArray[np.float32]:
        return self._node.observations[seat].copy()  # type: ignore[no-any-return]

    def mask(self, seat: int) -> NDArray[np.int8]:
        return self._node.masks[seat].copy()  # type: ignore[no-any-return]

    def public_state(self) -> dict[str, Any]:
        return self._node.public.copy() if self._node.is_flat else super().public_state()

    def payoff(self, seat: int) -> float:
        return (1 - 2 * seat) * self._node.payoff + 0.0

    def names(self, actions: Actions) -> dict[str, str]:
        known = self._node.names
        return (known.get(actions) or known.setdefault(actions, super().names(actions))).copy()


def begin(game: Game[Any], dice: RandomDice, state: Any = None, *, narrate: bool = False) -> Episode:
    """A new episode, from the start or from a state."""
    if (nodes := _nodes_of(game)) is None:
        return Episode(game, dice, state, narrate=narrate)
    return ListedEpisode(game, nodes, dice, 0 if state is None else graph_of(game).node(state), narrate)


def random_state(game: Game[Any], dice: RandomDice) -> Any:
    """A state that play can reach: any alike in a small game, and otherwise one along a game of random actions."""
    choose = dice.generator.choice
    if is_small(game):
        graph = graph_of(game)
        return graph.states[dice.generator.randrange(graph.unfinished)]
    episode = Episode(game, dice)
    while not episode.over:
        episode.advance((choose(episode.legal[0]), choose(episode.legal[1])))
    return choose(episode.history[:-1])
