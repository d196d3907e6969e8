"""The environments' speed beside their peers', on one core. The part `peers` needs the `bench` extra.

Each piece of work takes turns with Gymnasium's vector CartPole for several rounds, and each figure is the median round.
Only `step` and `reset` are timed. A step is one game's, and ours count only if a seat had a choice. Batches hold
4,096 games, or 1,024 where a game on a table has its hints.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import cache
from statistics import median
from typing import Annotated

os.environ |= dict.fromkeys(("NUMBA_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")

import gymnasium
import numba
import numpy as np
import typer

import flyer_env
from flyer_env.dice import RandomDice
from flyer_env.engine.batch import Battles, Player, Task
from flyer_env.play.episode import Episode

GAMES, ROUNDS = 4096, 7
CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
ON_A_TABLE = "air-war", "attack-run", "altitude"
LISTED = "dogfight", "aces-high", "orders"
TWELVE_A_SIDE = {
    "blue": {"name": "Blue", "flyers": [{"datasheet": "stormhawk", "count": 3}] * 4},
    "red": {"name": "Red", "flyers": [{"datasheet": "dakkajet", "count": 3}] * 4},
}

Round = Callable[[], float]
"""Runs for a moment, and gives its steps a second."""


def use_cores(count: int) -> None:
    numba.config.NUMBA_NUM_THREADS = count
    if CORES:
        os.sched_setaffinity(0, CORES[-count:])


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


def any_legal(masks: np.ndarray, generator: np.random.Generator) -> np.ndarray:
    return (generator.integers(1, 1 << 15, masks.shape, np.int16) * masks).argmax(axis=-1)


def id_of(name: str) -> str:
    return f"flyer_env/{flyer_env.GAMES[name].environment}" if name in flyer_env.GAMES else name


def batch(name: str, size: int = GAMES, steps: int = 100, **settings: object) -> Round:
    games, generator = flyer_env.make_batch(name, size, **settings), np.random.default_rng(0)

    def choose(seen: tuple) -> tuple[np.ndarray, int]:
        return any_legal(seen.masks, generator), int(seen.deciding.any(axis=1).sum())

    return replayed(lambda: games.reset(seed=0), games.step, choose, steps)


def vector(name: str, steps: int = 100, size: int = GAMES, **arguments: object) -> Round:
    env, generator = gymnasium.make_vec(id_of(name), size, "vector_entry_point", **arguments), np.random.default_rng(0)

    def choose(seen: tuple) -> tuple[np.ndarray, int]:
        if (masks := seen[-1].get("action_mask")) is None:
            return generator.integers(2, size=size), size
        return any_legal(masks, generator), int((masks.sum(axis=1) > 1).sum())

    return replayed(lambda: env.reset(seed=0), env.step, choose, steps)


def single(name: str) -> Round:
    env, generator = gymnasium.make(id_of(name)), random.Random(0)

    def step(action: int) -> tuple:
        seen = env.step(action)
        return env.reset() if seen[2] or seen[3] else seen

    def choose(seen: tuple) -> tuple[int, int]:
        return generator.choice(np.flatnonzero(seen[-1].get("action_mask", [1, 1])).tolist()), 1

    return replayed(lambda: env.reset(seed=0), step, choose, 1000)


def parallel(env) -> Round:
    generator = random.Random(0)

    def step(actions: dict) -> tuple:
        seen = env.step(actions)
        return seen if env.agents else env.reset()

    def choose(seen: tuple) -> tuple[dict, int]:
        legal = {seat: np.flatnonzero(seen[-1][seat].get("action_mask", [1, 1, 1])).tolist() for seat in env.agents}
        return {seat: generator.choice(each) for seat, each in legal.items()}, max(map(len, legal.values())) > 1

    return replayed(lambda: env.reset(seed=0), step, choose, 1000)


def timed(play: Callable[[], int]) -> Round:
    def run() -> float:
        began = time.perf_counter()
        return play() / (time.perf_counter() - began)

    return run


def playouts(name: str, **settings: object) -> Round:
    """Whole games of random actions in the kernel. The few steps in which only the dice move count here."""
    battles = Battles([flyer_env.make_game(name, hints=False, **settings).start()], 1024)
    battles.stock.seeds[:], battles.stock.players[:] = np.arange(1024), Player.UNIFORM
    return timed(lambda: battles.run(Task.RESTART + Task.PLAY_ON, np.arange(1024)))


def plain_playouts(name: str) -> Round:
    game, dice = flyer_env.make_game(name), RandomDice(0)

    def play() -> int:
        steps = 0
        while steps < 1000:
            episode = Episode(game, dice)
            while not episode.over:
                episode.advance((dice.generator.choice(episode.legal[0]), dice.generator.choice(episode.legal[1])))
            steps += len(episode.history) - 1
        return steps

    return timed(play)


def in_pgx(name: str, steps: int) -> Round:
    """With one seat's observation and mask, and a new game at once."""
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, keys = pgx.make(name), list(jax.random.split(jax.random.key(0), (steps, GAMES)))
    init, stepper = jax.jit(jax.vmap(env.init)), jax.jit(jax.vmap(auto_reset(env.step, env.init)))
    generator, state, unused = np.random.default_rng(0), None, iter(keys)

    def reset():
        nonlocal state
        state = jax.block_until_ready(init(keys[-1]))
        return state

    def step(move: tuple):
        nonlocal state
        state = jax.block_until_ready(stepper(state, *move))
        return state

    def choose(seen) -> tuple[tuple, int]:
        return (jax.numpy.asarray(any_legal(np.asarray(seen.legal_action_mask), generator)), next(unused)), GAMES

    return replayed(reset, step, choose, steps)


def in_openspiel(name: str) -> Round:
    """Random play from Python with one seat's observation. Its rolls are timed, but are not steps."""
    import pyspiel

    game, generator = pyspiel.load_game(name), random.Random(0)

    def play() -> int:
        steps = 0
        while steps < 5000:
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(generator.choices(*zip(*state.chance_outcomes(), strict=True))[0])
                else:
                    state.observation_tensor()
                    state.apply_action(generator.choice(state.legal_actions()))
                    steps += 1
        return steps

    return timed(play)


def in_turns(*rounds: Round, count: int = ROUNDS) -> list[float]:
    return list(map(median, zip(*[[each() for each in rounds] for _ in range(count)], strict=True)))


@cache
def cart_pole() -> Round:
    return vector("CartPole-v1", 200)


def heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n|---{'|--:' * (len(columns) - 1)}|")


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def speeds(title: str, work: dict[str, Callable[[], Round]]) -> None:
    heading(title, "Steps a second", "CartPole's", "Ratio")
    for name, make in work.items():
        own, other = in_turns(make(), cart_pole())
        row(name, f"{own:,.0f}", f"{other:,.0f}", f"{own / other:.2g}")


def rules(games: list[str]) -> None:
    """Random playouts without observations."""
    speeds("Rules alone, compiled", {name: lambda name=name: playouts(name) for name in games if name in ON_A_TABLE})
    speeds("Rules alone, in plain Python", {name: lambda name=name: plain_playouts(name) for name in games})


def batches(games: list[str]) -> None:
    work = {}
    for name in games:
        if name in ON_A_TABLE:
            work[f"{name}, `hints=False`"] = lambda name=name: batch(name, hints=False)
        work[name] = lambda name=name: batch(name, 1024 if name in ON_A_TABLE else GAMES)
    speeds("`make_batch`", work)


def environments(games: list[str]) -> None:
    """Each against its default opponent, whose steps are not counted."""
    sizes = {name: (40, 1024) if name in ON_A_TABLE else (40, GAMES) for name in games}
    speeds("`make_vec`", {name: lambda name=name: vector(name, *sizes[name]) for name in games})
    speeds("`gymnasium.make`", {name: lambda name=name: single(name) for name in [*games, "CartPole-v1"]})
    speeds("`parallel_env`", {name: lambda name=name: parallel(flyer_env.parallel_env(name)) for name in games})


def threads(games: list[str]) -> None:
    def on(count: int, work: Round) -> Round:
        def run() -> float:
            use_cores(count)
            return work()

        return run

    heading("`make_batch`", "Games", "One thread", "Two threads", "Ratio")
    for name in games:
        size, settings = (GAMES, {"hints": False}) if name in ON_A_TABLE else (16 * GAMES, {})
        work = batch(name, size, 50 if name in ON_A_TABLE else 15, **settings)
        two, one = in_turns(on(2, work), on(1, work))
        row(name + ", `hints=False`" * bool(settings), f"{size:,}", f"{one:,.0f}", f"{two:,.0f}", f"{two / one:.2f}")


def scale(games: list[str]) -> None:
    """Memory is the peak that NumPy and Python hold for a batch and its steps, once its game is loaded."""

    def memory(name: str, size: int, settings: dict) -> int:
        game = flyer_env.make_game(name, **settings)
        flyer_env.make_batch(game, size).reset()
        tracemalloc.start()
        step = (played := flyer_env.make_batch(game, size, seed=0)).reset()
        for _ in range(3):
            step = played.step(step.masks.argmax(axis=2))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    heading("Ten times the games", "Games", "Steps a second", "Time", "Memory, MB", "Memory")
    for name in games:
        sizes, settings = (1024, 10_240), {"hints": False} if name in ON_A_TABLE else {}
        few, many = in_turns(*(batch(name, size, 30, **settings) for size in sizes), count=5)
        less, more = (memory(name, size, settings) / 1e6 for size in sizes)
        times = f"{few:,.0f} → {many:,.0f}", f"{10 * few / many:.1f} ×"
        row(name, "{:,} → {:,}".format(*sizes), *times, f"{less:.0f} → {more:.0f}", f"{more / less:.1f} ×")
    if "air-war" in games:
        twelve = {"scenario": TWELVE_A_SIDE}
        work = {
            "rules alone": lambda: playouts("air-war", **twelve),
            "`make_batch`, `hints=False`": lambda: batch("air-war", 256, 300, hints=False, **twelve),
            "`make_batch`": lambda: batch("air-war", 64, 300, **twelve),
        }
        speeds("The air war with 12 flyers a side", work)


def peers(_: list[str]) -> None:
    from pettingzoo.classic import rps_v2

    work = {
        "Pgx backgammon": lambda: in_pgx("backgammon", 4),
        "OpenSpiel backgammon": lambda: in_openspiel("backgammon"),
        "Pgx Kuhn poker": lambda: in_pgx("kuhn_poker", 100),
        "PettingZoo rock-paper-scissors": lambda: parallel(rps_v2.parallel_env()),
    }
    speeds("Peer", work)


def starts(games: list[str]) -> None:
    """In new processes, with an empty cache at first. The cold match comes before the cold batch."""
    code = """
import sys, time
import flyer_env
from flyer_app.cli.play import play
began = time.perf_counter()
if sys.argv[2] == "match":
    play(sys.argv[1], seed=0)
else:
    games = flyer_env.make_batch(sys.argv[1], 4096)
    games.step(games.reset().masks.argmax(axis=2))
print(time.perf_counter() - began)
"""

    def seconds(name: str, work: str, folder: str) -> str:
        command, variables = [sys.executable, "-c", code, name, work], os.environ | {"NUMBA_CACHE_DIR": folder}
        printed = subprocess.run(command, env=variables, capture_output=True, text=True, check=True).stdout
        return f"{float(printed.split()[-1]):.2f}"

    heading("Seconds after the import", "One match, cold", "A batch's first step, cold", "The same, warm")
    for name in games:
        with tempfile.TemporaryDirectory() as folder:
            row(name, *(seconds(name, work, folder) for work in ("match", "batch", "batch")))


PARTS = {part.__name__: part for part in (rules, batches, environments, threads, scale, peers, starts)}


def main(
    part: Annotated[list[str] | None, typer.Option(help=f"Only these: {', '.join(PARTS)}.")] = None,
    game: Annotated[list[str] | None, typer.Option(help="Only these games.")] = None,
) -> None:
    """Print Markdown tables."""
    if unknown := set(part or ()) - set(PARTS):
        raise typer.BadParameter(f"there is no part {unknown.pop()}")
    use_cores(1)
    for name in part or PARTS:
        PARTS[name](game or [*ON_A_TABLE, *LISTED])


if __name__ == "__main__":
    typer.run(main)
