"""Where things go in each plot, in the units of its SVG. The templates draw them."""

import math
from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from flyer_env.exact import Choice
from flyer_env.games.dogfight.state import STARTING_DISTANCE

WIDTH = 440
LOWEST_LEVEL = 1e-6
MOST_POINTS = 600


class Point(NamedTuple):
    x: float
    y: float


class Bar(NamedTuple):
    distance: int
    value: float
    middle: float
    top: float
    height: float


class RangeBars(NamedTuple):
    bars: list[Bar]
    zero: float
    without_lead: list[Bar]
    """Those that any winner may choose."""


def range_bars(choices: Sequence[Choice], top: float = 22, bottom: float = 168) -> RangeBars:
    offered = (item for choice in choices for item in choice.values.items())
    values = {int(name.removeprefix("range_")): value for name, value in offered if name.startswith("range_")}
    low, high = min(0, *values.values()), max(0, *values.values())
    span = (low, high) if high - low > 1e-6 else (-1, 1)

    def y(value: float) -> float:
        return round(float(np.interp(value, span, (bottom, top))), 1)

    width = WIDTH / len(values)
    bars = [
        Bar(distance, value, round((place + 0.5) * width, 1), y(max(value, 0)), round(abs(y(value) - y(0)), 1))
        for place, (distance, value) in enumerate(sorted(values.items()))
    ]
    return RangeBars(bars, y(0), [bar for bar in bars if abs(bar.distance - STARTING_DISTANCE) <= 12])


class Curve(NamedTuple):
    """A measure against steps, on a logarithmic scale. Each dict gives the place of a label."""

    points: list[Point]
    levels: dict[str, float]
    steps: dict[str, float]
    baselines: dict[str, float]


def curve(steps: Sequence[float], values: Sequence[float], baselines: Mapping[str, float]) -> Curve:
    powers = np.log10(np.maximum([*values, *baselines.values()], LOWEST_LEVEL))
    low, high = math.floor(powers.min()), math.floor(powers.max()) + 1
    last = max(*steps, 1)

    def x(step: float) -> float:
        return round(float(np.interp(step, (0, last), (56, 1010))), 1)

    def y(value: float) -> float:
        return round(float(np.interp(math.log10(max(value, LOWEST_LEVEL)), (low, high), (230, 10))), 1)

    stride = next(size * 10**power for power in count() for size in (1, 2, 5) if size * 10**power * 6 > last)
    return Curve(
        _thinned([Point(x(step), y(value)) for step, value in zip(steps, values, strict=True)]),
        {f"{10.0**power:.{max(0, -power)}f}": y(10.0**power) for power in range(low, high + 1)},
        {f"{step:,}": x(step) for step in range(0, int(last) + 1, stride)},
        {name: y(value) for name, value in baselines.items()},
    )


class Triangle(NamedTuple):
    """Mixes of three picks. The nearer a point is to a corner, the more often that pick is made."""

    path: list[Point]
    target: Point
    corners: tuple[Point, ...] = (Point(110, 22), Point(14, 188), Point(206, 188))


def triangle(mixes: Sequence[Sequence[float]], target: Sequence[float]) -> Triangle:
    places = (np.array([*mixes, target]) @ Triangle._field_defaults["corners"]).round(1).tolist()
    *path, goal = (Point(*place) for place in places)
    return Triangle(_thinned(path), goal)


def _thinned(points: list[Point]) -> list[Point]:
    """Evenly spaced ones, with the first and the last."""
    return [points[index] for index in np.linspace(0, len(points) - 1, min(len(points), MOST_POINTS)).astype(int)]
