"""How much of the exact exploitability `flyer evaluate --estimate` finds. These are the figures of docs/rating.md."""

import argparse
import time
from itertools import product

import flyer_env
from flyer_agents import estimate_exploitability
from flyer_agents.challenge import SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=["aces-high", "orders"])
    parser.add_argument("--agents", nargs="+", default=["blind", "scripted", "rookie"])
    parser.add_argument("--seconds", type=float, default=SECONDS)
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    print("| Game | Agent | Exact | Bound | Share | Found by | Processor seconds |\n|---|---|--:|--:|--:|---|--:|")
    for game, name in product(map(flyer_env.make_game, asked.games), asked.agents):
        agent = flyer_env.opponents.make_agent(name, game)
        if (exact := flyer_env.exploitability(agent)) < 1e-9:  # there is nothing to find
            continue
        started = time.process_time()
        bound = estimate_exploitability(agent, seconds=asked.seconds, seed=asked.seed)
        found, seconds = bound.exploitability_at_least, time.process_time() - started
        print(
            f"| `{game.name}` | `{name}` | {exact:.4f} | {found:.4f} ± {bound.standard_error:.4f} "
            f"| {found / exact:.0%} | {bound.found_by} | {seconds:.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
