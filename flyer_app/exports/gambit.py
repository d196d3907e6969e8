"""Games in Gambit's text formats, kept to what OpenSpiel reads as well."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import count
from typing import Any

import numpy as np

from flyer_app.exports.about import settings
from flyer_app.exports.moves import Moves
from flyer_app.summary import caveats
from flyer_env.errors import InputError, TooLargeError
from flyer_env.exact import solution_of
from flyer_env.games.base import SEATS, Game

FORMAT_VERSION = 1
MAX_NODES = 2_000_000
DECIMALS = 18
"""Of a chance. Gambit reads a decimal as an exact fraction."""

_PLAIN = str.maketrans('"\\', "'/")
"""Gambit and OpenSpiel disagree on escapes, so a label has neither a double quote nor a backslash."""


def nfg(game: Game[Any], state: Mapping[str, Any] | None = None) -> str:
    """One table, whose cells assume best play afterwards: the game's first, or the one in a public state."""
    solution = solution_of(game)
    hidden = solution.graph.arrays.choices.min(axis=1) > 1
    node = int(hidden.argmax()) if state is None else solution.graph.find(state)
    if not hidden[node]:
        where = f"{game.title} has no state" if state is None else "state: this is not one"
        raise InputError(f"{where} in which both seats pick, so there is no table to write; use --format efg")
    table = solution.table(node)
    # OpenSpiel reads neither strategies' names nor a comment, so the title carries both.
    picks = [f"{seat}: {', '.join(names)}" for seat, names in zip(game.seats, table.picks, strict=True)]
    title = "; ".join([game.title, describe(table.state), *picks, _about(game)])
    rows, columns = table.matrix.shape
    first_seat_fastest = table.matrix.T.ravel().tolist()
    header = f"NFG 1 R {_quoted(title)} {_players(game)} {{ {rows} {columns} }}"
    return "\n".join([header, "", *map(_payoffs, first_seat_fastest), ""])


def efg(game: Game[Any], state: Mapping[str, Any] | None = None) -> str:
    """The whole tree, from the start or from a public state. The seats see all that happens but a pick being made."""
    moves = Moves(game)
    root = 0 if state is None else moves.graph.find(state)
    tree = _Tree(moves)
    tree.size(root)
    comment = f"{_about(game)}; from {tree.label(root)}"
    header = f"EFG 2 R {_quoted(game.title)} {_players(game)}"
    return "\n".join([header, _quoted(comment), "", *tree.lines(root), ""])


def _about(game: Game[Any]) -> str:
    parts = (
        f"flyer-env format {FORMAT_VERSION}",
        f"{game.name} v{game.version}",
        *caveats(game),
        describe(settings(game)),
    )
    return "; ".join(parts)


class _Tree:
    """Unfolds a game's graph. Each visit to a state has information sets of its own, so recall is perfect."""

    def __init__(self, moves: Moves) -> None:
        self.moves, self.graph, self.game = moves, moves.graph, moves.graph.game
        self.information_sets = count(1), count(1)
        self.chance_sets = count(1)
        self.size, self.label = cache(self._size), cache(self._label)
        self.ending, self.odds = cache(self._ending), cache(self._odds)

    def _size(self, node: int) -> int:
        """How many lines it takes."""
        if self.moves.is_over(node):
            return 1
        rows, columns = (len(self.moves.legal(node, seat)) for seat in SEATS)
        size = (rows > 1) + rows * (columns > 1)
        for lottery in self.moves.lotteries(node):
            following = self.moves.outcomes(lottery)
            size += (len(following) > 1) + sum(self.size(successor) for successor, _ in following)
        if size > MAX_NODES:
            raise TooLargeError(
                f"the tree of {self.game.title} has at least {size:,} nodes, and the limit for .efg is {MAX_NODES:,}; "
                "give a later --state"
            )
        return size

    def lines(self, node: int) -> Iterator[str]:
        if self.moves.is_over(node):
            yield self.ending(node)
            return
        first, second = (self._decision(node, seat) for seat in SEATS)
        columns = len(self.moves.legal(node, 1))
        yield from first
        for cell, lottery in enumerate(self.moves.lotteries(node)):
            if cell % columns == 0:
                yield from second  # the same information set after each of the first seat's picks
            following = self.moves.outcomes(lottery)
            if len(following) > 1:
                yield f'c "" {next(self.chance_sets)} "" {self.odds(lottery)} 0'
            for successor, _ in following:
                yield from self.lines(successor)

    def _decision(self, node: int, seat: int) -> list[str]:
        """A seat's line, or none if it has no choice."""
        legal = self.moves.legal(node, seat)
        if len(legal) == 1:
            return []
        number = next(self.information_sets[seat])
        names = " ".join(_quoted(self.game.action_name(self.graph.states[node], seat, action)) for action in legal)
        return [f'p "" {seat + 1} {number} {_quoted(f"{number}: {self.label(node)}")} {{ {names} }} 0']

    def _ending(self, node: int) -> str:
        number = node - self.graph.unfinished + 1
        return f't "" {number} "ending {number}" {{ {_payoffs(self.graph.arrays.payoff[node])} }}'

    def _odds(self, lottery: int) -> str:
        successors, chances = zip(*self.moves.outcomes(lottery), strict=True)
        # Labels must differ, and two states that are over may read alike.
        labels = (_quoted(f"{rank}: {self.label(node)}") for rank, node in enumerate(successors, 1))
        branches = map(" ".join, zip(labels, _adding_to_one(chances), strict=True))
        return f"{{ {' '.join(branches)} }}"

    def _label(self, node: int) -> str:
        return describe(self.game.public_state(self.graph.states[node]))


def _adding_to_one(chances: tuple[float, ...]) -> list[str]:
    """As decimals that add to exactly 1. The likeliest absorbs the rounding."""
    whole = 10**DECIMALS
    parts = [max(1, round(chance * whole)) for chance in chances]
    parts[parts.index(max(parts))] += whole - sum(parts)
    return [f"0.{part:0{DECIMALS}}".rstrip("0") for part in parts]


def _payoffs(first: float) -> str:
    return " ".join(np.format_float_positional(payoff + 0.0, trim="-") for payoff in (first, -first))


def describe(state: Mapping[str, Any]) -> str:
    """Such as `phase=range winner=attacker lead=true`."""
    fields = (f"{name}={json.dumps(value, separators=(',', ':'), ensure_ascii=False)}" for name, value in state.items())
    return " ".join(fields).replace('"', "")


def _players(game: Game[Any]) -> str:
    return f"{{ {' '.join(map(_quoted, game.seats))} }}"


def _quoted(text: str) -> str:
    return f'"{text.translate(_PLAIN)}"'
