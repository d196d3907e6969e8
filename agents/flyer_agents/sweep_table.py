"""A sweep's one table: a row for each group of seeds."""

from __future__ import annotations

from itertools import groupby
from pathlib import Path
from statistics import median
from typing import Any

from scipy.stats import binom

from flyer_agents.run_folder import Result, RunFolder
from flyer_agents.sweep_plan import Job

CONFIDENCE = 0.95


def median_interval(values: list[float]) -> tuple[float, float, float]:
    """Two of the values, and the chance that the true median lies between them, whatever their distribution.

    That chance is at least `CONFIDENCE` from six values on. With fewer, these are the least and the greatest.
    """
    ordered = sorted(values)
    outside = max(0, int(binom.ppf((1 - CONFIDENCE) / 2, len(values), 0.5)) - 1)
    return ordered[outside], ordered[-1 - outside], float(1 - 2 * binom.cdf(outside, len(values), 0.5))


def summarise(jobs: list[Job], out: Path) -> list[dict[str, Any]]:
    rows = []
    for _, same in groupby(jobs, key=lambda job: Path(job.name).parent):
        members = list(same)
        results = [result for job in members if (result := RunFolder(out / job.name).result())]
        row: dict[str, Any] = members[0].group | {"finished": len(results), "failed": len(members) - len(results)}
        row |= dict.fromkeys(("measure", "median", "low", "high", "confidence", "median_seconds"))
        if results:
            measures, values = zip(*map(_grade, results), strict=True)
            row |= zip(("low", "high", "confidence"), median_interval(list(values)), strict=True)
            seconds = median(result["seconds"] for result in results)
            row |= {"measure": measures[0], "median": median(values), "median_seconds": seconds}
        rows.append(row)
    return rows


def _grade(result: Result) -> tuple[str, float]:
    if result["exploitability"] is None:
        return "against_scripted", result["against"]["scripted"]["mean_payoff"]
    return "exploitability", result["exploitability"]
