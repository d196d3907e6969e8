"""OpenSpiel's solver and best response on our Dogfight, beside ours. Needs the `bench` extra.

Both sides are handed the same compiled game, so the dice are worked out before the clock starts. Times are CPU time.
"""

from collections.abc import Callable
from time import process_time
from timeit import Timer

import pyspiel
import typer
from open_spiel.python.algorithms.best_response import BestResponsePolicy
from open_spiel.python.algorithms.value_iteration import value_iteration

from flyer_app.exports.openspiel import SpielGame, SpielPolicy
from flyer_env import make_game
from flyer_env.exact import Solution, graph_of
from flyer_env.games.base import SEATS
from flyer_env.opponents import make_agent

AGREEMENT = 1e-6
"""OpenSpiel's linear programs are solved to a tolerance."""


def value_by_openspiel(game: SpielGame) -> float:
    # `cyclic_game` makes it list each state once, rather than once for every path to it.
    values = value_iteration(game, depth_limit=-1, threshold=AGREEMENT, cyclic_game=True)
    return float(values[str(game.new_initial_state())])


def exploitability_by_openspiel(game: SpielGame, policy: SpielPolicy) -> float:
    start: pyspiel.State = game.new_initial_state()
    return float(sum(BestResponsePolicy(game, seat, policy).value(start) for seat in SEATS) / 2)


def row(work: str, ours: Callable[[], float], theirs: Callable[[], float]) -> str:
    our_result = ours()  # this also loads the kernels
    runs, seconds = Timer(ours, timer=process_time).autorange()
    our_time = seconds / runs
    began = process_time()
    their_result = theirs()
    their_time = process_time() - began
    if abs(our_result - their_result) > AGREEMENT:
        raise SystemExit(f"{work}: we found {our_result}, but OpenSpiel found {their_result}")
    times = f"{our_time * 1000:.2g} ms | {their_time:.1f} s | {float(f'{their_time / our_time:.2g}'):,.0f} ×"
    return f"| {work} | {times} | {our_result:.6f} | {abs(our_result - their_result):.0e} |"


def main(attacker: str = "stormhawk", defender: str = "valkyrie") -> None:
    """Print a Markdown table of OpenSpiel's times on one Dogfight, beside ours."""
    game = make_game("dogfight", attacker=attacker, defender=defender)
    graph, spiel = graph_of(game), SpielGame(game)
    solution, blind, spiel_blind = Solution(graph), make_agent("blind", game), SpielPolicy(spiel, "blind")
    print(f"| {game.title} | flyer-env | OpenSpiel {pyspiel.__version__} | Ratio | Result | Difference |")
    print("|---|--:|--:|--:|--:|--:|")
    print(row("Solve (OpenSpiel: `value_iteration`)", lambda: Solution(graph).value, lambda: value_by_openspiel(spiel)))
    print(
        row(
            "Exploitability of `blind` (OpenSpiel: `BestResponsePolicy`)",
            lambda: solution.exploitability(blind.table()),
            lambda: exploitability_by_openspiel(spiel, spiel_blind),
        )
    )


if __name__ == "__main__":
    typer.run(main)
