"""The baselines of docs/rating.md. Each learner trains on the set `train` with its defaults."""

import time
from pathlib import Path

import typer

import flyer_env
from flyer_agents import train
from flyer_env.benchmarks import SETS

BUILT_IN = "uniform", "scripted", "blind", "generalist"
LEARNERS = ["fitted-q", "mmd", "ppo", "self-play"]


def row(name: str, agent: object) -> None:
    grades = " | ".join(f"{grade:.4f}" for grade in flyer_env.benchmark(agent).values())
    print(f"| {name} | {grades} |", flush=True)


def main(learner: list[str] = LEARNERS, seed: int = 0, out: Path = Path("runs/benchmark")) -> None:
    print(f"| Agent | {' | '.join(f'`{name}`' for name in SETS)} |\n|---|{'--:|' * len(SETS)}")
    for name in BUILT_IN:
        row(f"`{name}`", name)
    for algo in learner:
        started, folder = time.process_time(), out / f"{algo}-{seed}"
        train({"algo": algo, "seed": seed, "stages": 1, "settings": {"matchups": "all"}}, folder)
        row(f"`{algo}`, {time.process_time() - started:.0f} s", folder)


if __name__ == "__main__":
    typer.run(main)
