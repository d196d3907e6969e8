"""The environments' speed beside their peers', on one core. Needs the `bench` extra.

We and the peer take turns for several rounds, and each figure is the median round. Only `step` and `reset` are timed.
"""

import os
import random
import time
from collections.abc import Callable
from statistics import median

os.environ |= dict.fromkeys(("NUMBA_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

import gymnasium
import jax
import numpy as np
import pgx
from pettingzoo.classic import rps_v2
from pgx.experimental import auto_reset

import flyer_env
from flyer_env.dice import RandomDice
from flyer_env.play.episode import Episode

GAMES = 4096
ROUNDS = 31

Round = Callable[[], float]
"""Runs for a moment, and gives its steps a second."""


def replayed(reset: Callable, step: Callable, choose: Callable, steps: int) -> Round:
    """Record random legal actions from a seed, then time their replay, so that choosing them costs nothing."""
    actions, decisions, seen = [], 0, reset()
    for _ in range(steps):
        action, real = choose(seen)
        actions.append(action)
        decisions, seen = decisions + real, step(action)

    def run() -> float:
        seen = reset()
        began = time.perf_counter()
        for action in actions:
            seen = step(action)  # kept until the next, as a training loop keeps it  # noqa: F841
        return decisions / (time.perf_counter() - began)

    return run


def vector(name: str, **arguments: object) -> Round:
    """A peer is credited with every step. We count only those with more than one legal action."""
    env, generator = gymnasium.make_vec(name, GAMES, "vector_entry_point", **arguments), np.random.default_rng(0)

    def choose(seen: tuple) -> tuple[np.ndarray, int]:
        if (masks := seen[-1].get("action_mask")) is None:
            return generator.integers(2, size=GAMES), GAMES
        return (generator.random(masks.shape) * masks).argmax(axis=1), int((masks.sum(axis=1) > 1).sum())

    return replayed(lambda: env.reset(seed=0), env.step, choose, 500)


def single(name: str) -> Round:
    env, generator = gymnasium.make(name), random.Random(0)

    def step(action: int) -> tuple:
        seen = env.step(action)
        return env.reset() if seen[2] or seen[3] else seen

    def choose(seen: tuple) -> tuple[int, int]:
        return generator.choice(np.flatnonzero(seen[-1].get("action_mask", [1, 1])).tolist()), 1

    return replayed(lambda: env.reset(seed=0), step, choose, 10_000)


def parallel(env, steps: int) -> Round:
    generator = random.Random(0)

    def step(actions: dict) -> tuple:
        seen = env.step(actions)
        return seen if env.agents else env.reset()

    def choose(seen: tuple) -> tuple[dict, int]:
        masks = {seat: seen[-1][seat].get("action_mask", [1, 1, 1]) for seat in env.agents}
        return {seat: generator.choice(np.flatnonzero(mask).tolist()) for seat, mask in masks.items()}, 1

    return replayed(lambda: env.reset(seed=0), step, choose, steps)


def kuhn_poker() -> Round:
    env, keys = pgx.make("kuhn_poker"), jax.random.split(jax.random.key(0), (100, GAMES))
    init, stepper = jax.jit(jax.vmap(env.init)), jax.jit(jax.vmap(auto_reset(env.step, env.init)))
    generator, keys, state = np.random.default_rng(0), list(keys), None

    def reset():
        nonlocal state
        state = init(keys[0])
        return state

    def step(move: tuple):
        nonlocal state
        state = jax.block_until_ready(stepper(state, *move))
        return state

    def choose(seen) -> tuple[tuple, int]:
        masks = np.asarray(seen.legal_action_mask)
        actions = jax.numpy.asarray((generator.random(masks.shape) * masks).argmax(axis=1))
        return (actions, keys[generator.integers(len(keys))]), GAMES

    return replayed(reset, step, choose, 100)


def direct(name: str) -> tuple[float, float]:
    """Steps and games a second of random legal play, by the rules alone."""
    game, dice, steps, games = flyer_env.make_game(name), RandomDice(0), 0, 0
    began = time.perf_counter()
    while (elapsed := time.perf_counter() - began) < 4:
        episode = Episode(game, dice)
        while not episode.over:
            episode.advance((dice.generator.choice(episode.legal[0]), dice.generator.choice(episode.legal[1])))
        steps, games = steps + len(episode.history) - 1, games + 1
    return steps / elapsed, games / elapsed


def compare(work: str, ours: Round, peer: str, theirs: Round) -> None:
    own, other = map(median, zip(*[(ours(), theirs()) for _ in range(ROUNDS)], strict=True))
    print(f"| {work} | {own:,.0f} | {peer} | {other:,.0f} | {own / other:.1f} × |", flush=True)


def main() -> None:
    dogfight = "flyer_env/Dogfight-v0"
    print("| Work | Steps a second | Peer | Its steps a second | Ratio |\n|---|--:|---|--:|--:|")
    ours, cart_pole = vector(dogfight), vector("CartPole-v1")
    compare("vector", ours, "native vector CartPole", cart_pole)
    compare("vector", ours, "Pgx Kuhn poker", kuhn_poker())
    compare("vector, same-step", vector(dogfight, autoreset_mode="same-step"), "native vector CartPole", cart_pole)
    compare("single", single(dogfight), "CartPole", single("CartPole-v1"))
    rock_paper_scissors = parallel(rps_v2.parallel_env(), 1000)
    compare("PettingZoo", parallel(flyer_env.parallel_env(), 10_000), "rock-paper-scissors", rock_paper_scissors)

    print("\n| Game | Steps a second | Games a second | Through `gymnasium.make` |\n|---|--:|--:|--:|")
    for name, entry in flyer_env.GAMES.items():
        steps, games = direct(name)
        print(
            f"| `{name}` | {steps:,.0f} | {games:,.0f} | {single(f'flyer_env/{entry.environment}')():,.0f} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
