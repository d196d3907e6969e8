"""What `ace` wins from `veteran` in a game that is too large to solve, and how long it thinks.

Games against a search are slow, so their luck is taken out. Each step is played on several clones, and the game goes on
from the first. Its luck is the generalist's value there, less the mean value of the others. That is 0 on average
however wrong the values are, so taking it from the payoff leaves the mean as it was.
"""

import argparse
import time
from itertools import cycle, islice
from typing import Any

import numpy as np
import yaml

from flyer_env import make_games
from flyer_env.games.base import SEATS, Game
from flyer_env.opponents import Agent, make_agent
from flyer_env.opponents.generalists import generalist
from flyer_env.planning.clones import Clones
from flyer_env.play.match import Score

CLONES = 32


def play(
    game: Game[Any], agents: list[Agent], clones: Clones, chance: np.random.Generator
) -> tuple[float, float, list[list[float]]]:
    """The first seat's payoff and its luck, and the seconds of each seat's decisions."""
    state, luck, seconds = game.start(), 0.0, [list[float]() for _ in SEATS]
    while not game.is_over(state):
        actions = []
        for seat, agent in enumerate(agents):
            began = time.perf_counter()
            mix = agent.mix(state, seat)
            seconds[seat] += [time.perf_counter() - began] * (len(mix) > 1)
            actions.append(chance.choice(list(mix), CLONES, p=list(mix.values())))
        dice = chance.integers(1 << 63, size=CLONES, dtype=np.uint64)
        values = clones.payoffs(clones.plant([state]).repeat(CLONES), np.stack(actions, axis=1), dice, horizon=0)
        (state,), luck = clones.arena.states(clones.arena.everyone[:1]), luck + values[0] - values[1:].mean()
    return game.payoff(state), luck, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("scenario", type=yaml.safe_load, help="a name, a file, or a scenario's own YAML")
    parser.add_argument("--agents", nargs=2, default=["ace", "veteran"])
    parser.add_argument("--deals", type=int, default=50, help="each is played once in each seat")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.deals < 2:
        parser.error("a standard error needs at least 2 deals")

    raw, fair, thinking = [], [], list[float]()
    for deal, game in enumerate(islice(cycle(make_games(args.game, scenario=args.scenario)), args.deals)):
        agents, clones = [make_agent(name, game) for name in args.agents], Clones(generalist(game), CLONES + 1)
        first, second = (
            play(game, order, clones, np.random.default_rng([args.seed, deal])) for order in (agents, agents[::-1])
        )
        raw.append((first[0] - second[0]) / 2)
        fair.append(raw[-1] - (first[1] - second[1]) / 2)
        thinking += first[2][0] + second[2][1]
    for name, score in (("as played", Score.of(raw)), ("without luck", Score.of(fair))):
        print(f"{name}: {score.mean_payoff:+.3f} ± {score.standard_error:.3f}")
    mean, usual, most = np.mean(thinking), np.quantile(thinking, 0.99), max(thinking)
    print(f"{len(thinking):,} decisions, in seconds: mean {mean:.3f}, 99th percentile {usual:.3f}, most {most:.3f}")


if __name__ == "__main__":
    main()
