"""How many roster pairings of Dogfight 40,000 are within the exact solver's limits, and what solving some takes."""

import argparse
import random
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product

import numpy as np

from flyer_env import TooLargeError, make_game
from flyer_env.datasheets import roster
from flyer_env.opponents import make_agent

AGENTS = {"nash": "nash", "uniform": "uniform", "scripted": "scripted", "a network": lambda seen, masks: masks}


def game_of(names):
    sides = {"first": names[: len(names) // 2], "second": names[len(names) // 2 :]}
    return make_game("orders", scenario={side: {"name": side, "flyers": flyers} for side, flyers in sides.items()})


def fits(game, agent):
    try:
        game.own_solver.needs(None if agent == "nash" else make_agent(agent, game))
    except TooLargeError:
        return False
    return True


def solve(names):
    """Seconds, their ratio to the estimate, and gigabytes."""
    game, began = game_of(names), time.perf_counter()
    game.own_solver.value(game.start())
    seconds = time.perf_counter() - began
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return seconds, seconds / game.own_solver.needs().seconds, peak / 1e9


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairings", type=int, default=1000, help="how many of two against two to draw")
    parser.add_argument("--solve", type=int, default=100, help="how many of those that fit to solve")
    options, ids, generator = parser.parse_args(), list(roster.roster_ids()), random.Random(0)
    drawn = [generator.choices(ids, k=4) for _ in range(options.pairings)]
    for title, pairings in {"duels": list(product(ids, ids)), "two against two": drawn}.items():
        within = np.array([[fits(game, agent) for agent in AGENTS.values()] for game in map(game_of, pairings)])
        print(f"Of {len(pairings)} {title}:", dict(zip(AGENTS, within.sum(axis=0).tolist(), strict=True)), flush=True)
    chosen = [names for names, row in zip(drawn, within, strict=True) if row[0]][: options.solve]
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:  # a process each, for its peak memory
        runs = list(pool.map(solve, chosen))
    for name, column in zip(("seconds", "against the estimate", "GB"), zip(*runs, strict=True), strict=False):
        print(f"{name}: least, median, 90th percentile and most {np.quantile(column, [0, 0.5, 0.9, 1]).round(2)}")


if __name__ == "__main__":
    main()
