"""Checks that OpenSpiel's solver and best response agree with ours on a Dogfight. Needs the `bench` extra.

Nothing is timed, because OpenSpiel would spend most of its time in our Python adapter.
"""

import pyspiel
import typer
from open_spiel.python.algorithms.best_response import BestResponsePolicy
from open_spiel.python.algorithms.value_iteration import value_iteration

from flyer_app.exports.openspiel import SpielGame, SpielPolicy
from flyer_env import make_game
from flyer_env.exact import solution_of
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


def row(work: str, ours: float, theirs: float) -> str:
    if abs(ours - theirs) > AGREEMENT:
        raise SystemExit(f"{work}: we found {ours}, but OpenSpiel found {theirs}")
    return f"| {work} | {ours:.6f} | {theirs:.6f} | {abs(ours - theirs):.0e} |"


def main(attacker: str = "stormhawk", defender: str = "valkyrie") -> None:
    """Print a Markdown table of OpenSpiel's results for one Dogfight, beside ours."""
    game = make_game("dogfight", attacker=attacker, defender=defender)
    spiel, solution = SpielGame(game), solution_of(game)
    print(f"| {game.title} | flyer-env | OpenSpiel {pyspiel.__version__} | Difference |\n|---|--:|--:|--:|")
    print(row("Value (OpenSpiel: `value_iteration`)", solution.value, value_by_openspiel(spiel)))
    ours = solution.exploitability(make_agent("blind", game).table())
    theirs = exploitability_by_openspiel(spiel, SpielPolicy(spiel, "blind"))
    print(row("Exploitability of `blind` (OpenSpiel: `BestResponsePolicy`)", ours, theirs))


if __name__ == "__main__":
    typer.run(main)
