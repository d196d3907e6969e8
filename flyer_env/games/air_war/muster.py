"""Random battles on points, on the usual table."""

from __future__ import annotations

from functools import cache
from math import isclose
from pathlib import Path
from random import Random
from typing import Any

import yaml

from flyer_env.datasheets import roster

Fields = dict[str, Any]
RANDOM_ROOM = {"units": 7, "flyers": 4, "objectives": 3, "pieces": 3}
_GROUND_UNITS = 2
_UNEVEN = 0.1
"""The most by which the smaller force may fall short, as a share of the larger."""
_COLUMNS = range(6, 72, 12)


@cache
def _catalogue() -> dict[str, list[Fields]]:
    return dict(yaml.safe_load(Path(__file__).with_name("muster.yaml").read_bytes()))


def _placed(chance: Random, things: list[Fields], *rows: int) -> list[Fields]:
    """Each in a plot of its own, so that none touch."""
    plots = chance.sample([(x, y) for x in _COLUMNS for y in rows], len(things))
    return [thing | {"x": x + chance.randint(-1, 1), "y": y} for thing, (x, y) in zip(things, plots, strict=True)]


def _force(chance: Random, *rows: int) -> tuple[int, Fields]:
    """Its points, and its fields. Its flyers are of one faction, and one at most has passengers."""
    sheets = {name: roster.entry(name) for name in roster.roster_ids()}
    faction = chance.choice(list(sheets.values()))["factions"][0]
    kin = [name for name, sheet in sheets.items() if faction in sheet["factions"]]
    flyers: list[Fields] = []
    left = chance.randint(1, RANDOM_ROOM["flyers"])
    while left:
        flyers.append({"datasheet": chance.choice(kin), "count": chance.choice((1, chance.randint(1, left)))})
        left -= flyers[-1]["count"]
    ground = _placed(chance, chance.sample(_catalogue()["ground"], chance.randint(0, _GROUND_UNITS)), *rows)
    points = sum(int(sheets[each["datasheet"]]["points"]) * each["count"] for each in flyers)
    transports = [each for each in flyers if each["count"] == 1 and sheets[each["datasheet"]].get("transport")]
    if transports and chance.random() < 2 / 3:
        passengers = transports[0]["passengers"] = dict(chance.choice(_catalogue()["passengers"]))
        points += passengers["points"]
    return points + sum(each["points"] for each in ground), {"faction": faction, "flyers": flyers, "ground": ground}


def random_scenario(chance: Random) -> Fields:
    while True:
        (blue_points, blue), (red_points, red) = _force(chance, 4, 12), _force(chance, 36, 44)
        if isclose(blue_points, red_points, rel_tol=_UNEVEN):
            break
    pieces = chance.sample(_catalogue()["terrain"], chance.randint(0, RANDOM_ROOM["pieces"]))
    marks = [
        {"name": name, "points": chance.choice((25, 50, 75))}
        for name in ("Bridge", "Beacon", "Depot")[: chance.randint(0, RANDOM_ROOM["objectives"])]
    ]
    middle = _placed(chance, pieces + marks, 19, 29)
    return {"blue": blue, "red": red, "terrain": middle[: len(pieces)], "objectives": middle[len(pieces) :]}
