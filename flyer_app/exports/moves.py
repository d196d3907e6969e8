"""A compiled game as plain Python values, for exports that walk it one move at a time."""

from functools import cache
from typing import Any

from flyer_env.exact import graph_of
from flyer_env.games.base import SEATS, Game


class Moves:
    """A tree visits each node thousands of times, so every answer is kept."""

    def __init__(self, game: Game[Any]) -> None:
        self.graph = graph_of(game)
        self.legal, self.lotteries, self.outcomes = cache(self._legal), cache(self._lotteries), cache(self._outcomes)

    def is_over(self, node: int) -> bool:
        return node >= self.graph.unfinished

    def _legal(self, node: int, seat: int) -> tuple[int, ...]:
        return tuple(self.graph.legal(node, seat).tolist())

    def _lotteries(self, node: int) -> tuple[int, ...]:
        """One for each pair of legal actions, row by row."""
        arrays = self.graph.arrays
        rows, columns = (len(self._legal(node, seat)) for seat in SEATS)
        return tuple(arrays.lottery[arrays.first_cell[node] :][: rows * columns].tolist())

    def _outcomes(self, lottery: int) -> tuple[tuple[int, float], ...]:
        """The nodes that may follow, with their chances."""
        arrays = self.graph.arrays
        run = slice(*arrays.first_outcome[lottery : lottery + 2])
        return tuple(zip(arrays.successor[run].tolist(), arrays.chance[run].tolist(), strict=True))
