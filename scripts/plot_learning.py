"""Learning curves from a sweep over `algo`, with a panel for each matchup. Needs the `bench` extra."""

from collections import defaultdict
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import typer

import flyer_env
from flyer_agents import RunFolder


def curves(sweep: Path) -> dict[tuple[str, str], dict[str, list[np.ndarray]]]:
    """By matchup and learner: each seed's seconds and exploitability."""
    found = defaultdict(lambda: defaultdict(list))
    for run in map(RunFolder, sorted(sweep.glob("*/seed-*"))):
        if rows := [(row["seconds"], row["exploitability"]) for row in run.metrics()]:
            config = run.config()
            found[config.settings["attacker"], config.settings["defender"]][config.algo].append(np.array(rows))
    return found


def main(sweep: Path, out: Path = Path("docs/images/learning.png")) -> None:
    """Draw each learner's median over the seeds, and their range."""
    matchups = curves(sweep)
    figure, (panels,) = plt.subplots(
        1, len(matchups), figsize=(12, 4), sharey=True, squeeze=False, layout="constrained"
    )
    for panel, (matchup, learners) in zip(panels, matchups.items(), strict=True):
        learners.pop("best-response", None)  # its figure is its opponent's
        for algo, runs in learners.items():
            seconds, conceded = np.array(runs).T
            (line,) = panel.plot(np.median(seconds, axis=1), np.median(conceded, axis=1), label=algo)
            band = conceded.min(axis=1), conceded.max(axis=1)
            panel.fill_between(np.median(seconds, axis=1), *band, color=line.get_color(), alpha=0.15, linewidth=0)
        panel.axhline(flyer_env.exploitability("blind", *matchup), color="grey", linestyle="--", label="blind")
        panel.set(title=" against ".join(matchup), xlabel="seconds", yscale="log")
        panel.grid(alpha=0.25)
    panels[0].set_ylabel("exact exploitability")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=8, frameon=False)
    figure.savefig(out, dpi=100)


if __name__ == "__main__":
    typer.run(main)
