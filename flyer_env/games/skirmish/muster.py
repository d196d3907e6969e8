"""The makings of a random battle on the usual table."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import yaml

Fields = dict[str, Any]
RANDOM_ROOM = {"units": 6, "weapons": 4, "terrain": 4}
_TRIES = 20


@cache
def catalogue() -> dict[str, list[Fields]]:
    return dict(yaml.safe_load(Path(__file__).with_name("muster.yaml").read_bytes()))


def points(units: Sequence[Fields]) -> int:
    return sum(unit["points"] for unit in units)


def muster(chance: Random, kinds: Sequence[str], budget: float, most: int) -> list[Fields]:
    """From 1 to `most` units of these kinds: of several such forces, the one nearest to the budget."""
    choices = [unit for kind in kinds for unit in catalogue()[kind]]
    forces = (chance.choices(choices, k=chance.randint(1, most)) for _ in range(_TRIES))
    return min(forces, key=lambda force: abs(points(force) - budget))


def deployed(chance: Random, units: Sequence[Fields], rows: Sequence[int]) -> list[Fields]:
    """Each in a plot of its own, so that none touch. `rows` are at least 10" apart."""
    plots = chance.sample([(x, y) for x in range(6, 72, 12) for y in rows], len(units))
    return [unit | {"x": x + chance.randint(-1, 1), "y": y} for unit, (x, y) in zip(units, plots, strict=True)]


def scenery(chance: Random, units: Sequence[Fields]) -> list[Fields]:
    """Cover for some of the infantry, and other pieces across the middle of the table, where no unit starts."""
    infantry = [unit for unit in units if "toughness" in unit and not unit.get("flies")]
    sheltered = chance.sample(infantry, chance.randint(0, min(2, len(infantry))))
    shelters = [chance.choice(catalogue()["shelters"]) | {"x": unit["x"], "y": unit["y"]} for unit in sheltered]
    others = chance.choices(catalogue()["shelters"] + catalogue()["obstacles"], k=chance.randint(0, 2))
    return shelters + deployed(chance, others, [24])
