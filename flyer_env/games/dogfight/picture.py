"""A picture of a Dogfight from above."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Sequence

from PIL import Image, ImageDraw

from flyer_env.datasheets import Datasheet, Role
from flyer_env.games.dogfight.state import ATTACKER, DEFENDER, ELECTIVE_PHASES, SEAT_NAMES, Phase, State
from flyer_env.tabletop.picture import (
    BACKDROP,
    FADED,
    GOLD,
    INK,
    OVERSAMPLE,
    SEAT_COLOURS,
    Colour,
    font_of_size,
    lettered,
)

WIDTH, HEIGHT = 720, 400
_PIXELS_AN_INCH = 7
_BASE_RADIUS = 44
_MARGIN = 24
_FLIGHT_LINE, _RULER_LINE = 204, 312
_SKY, _GRID = (22, 32, 51), (32, 45, 69)

# A point is x + yj. Each outline is half of a flyer that faces along x, from its nose to its tail.
_OUTLINES = {
    Role.FIGHTER: (36, 22 + 4j, 8 + 6j, -16 + 30j, -23 + 30j, -15 + 7j, -22 + 6j, -31 + 15j, -35 + 14j, -30),
    Role.ATTACK: (33, 27 + 6j, 10 + 9j, 1 + 33j, -10 + 33j, -11 + 8j, -24 + 5j, -28 + 17j, -35 + 17j, -32),
    Role.BOMBER: (32, 25 + 8j, 14 + 11j, -9 + 40j, -19 + 40j, -13 + 19j, -22 + 10j, -31 + 19j, -36 + 17j, -30),
}
_CANOPY = (23, 18 + 2.6j, 9 + 2.8j, 6)


def draw(flyers: tuple[Datasheet, Datasheet], history: Sequence[State]) -> Image.Image:
    """The last state of `history`. A finished game is drawn where the flyers last stood."""
    state = history[-1]
    position = next((earlier for earlier in reversed(history) if earlier.phase is not Phase.OVER), state)
    pen = _Pen()
    _sky(pen)
    _ruler(pen, position.distance)
    for seat, flyer in enumerate(flyers):
        hull_points = state.conditions[seat].hull_points
        _heading(pen, seat, flyer, hull_points)
        _flyer(pen, seat, flyer, hull_points, position)
    _phases(pen, state.table if state.phase is Phase.KEEP else state.phase)
    pen.text(complex(WIDTH - _MARGIN, HEIGHT - 22), _caption(state, position), 15, INK, "rm")
    return pen.image.reduce(OVERSAMPLE)


class _Pen:
    """Draws large, so that edges are smooth once the picture is reduced."""

    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH * OVERSAMPLE, HEIGHT * OVERSAMPLE), _SKY)
        self._draw = ImageDraw.Draw(self.image)

    def line(self, points: Iterable[complex], colour: Colour, width: float = 1) -> None:
        self._draw.line([_pixel(point) for point in points], colour, round(width * OVERSAMPLE), "curve")

    def polygon(self, points: Iterable[complex], colour: Colour) -> None:
        self._draw.polygon([_pixel(point) for point in points], colour)

    def box(self, corner: complex, size: complex, colour: Colour) -> None:
        self._draw.rectangle((_pixel(corner), _pixel(corner + size)), colour)

    def disc(self, centre: complex, radius: float, colour: Colour) -> None:
        self._draw.ellipse((_pixel(centre - radius * (1 + 1j)), _pixel(centre + radius * (1 + 1j))), colour)

    def text(self, point: complex, text: str, size: int, colour: Colour, anchor: str = "mm") -> None:
        self._draw.text(_pixel(point), text, colour, font_of_size(size), anchor)


def _pixel(point: complex) -> tuple[float, float]:
    return point.real * OVERSAMPLE, point.imag * OVERSAMPLE


def _width(text: str, size: int) -> float:
    return font_of_size(size).getlength(text) / OVERSAMPLE


def _fitted(name: str, otherwise: str, size: int, room: float) -> str:
    """A name cut to fit. One that is mostly in letters that the font lacks gives way to `otherwise`."""
    text = lettered(name)
    if 2 * text.count("?") >= len(text):
        text = otherwise
    while _width(text, size) > room:
        text = text.removesuffix("...")[:-1].rstrip() + "..."
    return text


def _faded(colour: Colour, strength: float) -> Colour:
    red, green, blue = (round(sky + strength * (own - sky)) for own, sky in zip(colour, _SKY, strict=True))
    return red, green, blue


def _sky(pen: _Pen) -> None:
    step = 6 * _PIXELS_AN_INCH
    for x in range(WIDTH // 2 % step, WIDTH, step):
        pen.line((x, complex(x, HEIGHT)), _GRID)
    for y in range(_FLIGHT_LINE % step, HEIGHT, step):
        pen.line((complex(0, y), complex(WIDTH, y)), _GRID)
    pen.box(0, complex(WIDTH, 84), BACKDROP)
    pen.box(complex(0, HEIGHT - 44), complex(WIDTH, 44), BACKDROP)


def _ruler(pen: _Pen, distance: int) -> None:
    left = complex(WIDTH / 2 - distance * _PIXELS_AN_INCH / 2, _RULER_LINE)
    pen.line((left, left + distance * _PIXELS_AN_INCH), FADED)
    for inches in range(0, distance + 1, 6):
        mark, reach = left + inches * _PIXELS_AN_INCH, 7j if inches in (0, distance) else 3j
        pen.line((mark - reach, mark + reach), FADED)
    pen.text(complex(WIDTH / 2, _RULER_LINE + 22), f'{distance}"', 17, INK)


def _heading(pen: _Pen, seat: int, flyer: Datasheet, hull_points: int) -> None:
    edge, inward, anchor = (_MARGIN, 1, "lm") if seat == ATTACKER else (WIDTH - _MARGIN, -1, "rm")
    colour, room = SEAT_COLOURS[seat], WIDTH / 2 - _MARGIN - 12
    pen.text(edge + 18j, f"{SEAT_NAMES[seat]}  /  {flyer.role.label}".upper(), 11, colour, anchor)
    pen.text(edge + 40j, _fitted(flyer.name, SEAT_NAMES[seat].title(), 20, room), 20, INK, anchor)
    step = min(26, (room - 80) / flyer.hull_points)
    for point in range(flyer.hull_points):
        start = edge + inward * point * step + 66j
        pen.line((start, start + inward * (step - 3)), colour if point < hull_points else _faded(colour, 0.2), 8)
    count = f"{hull_points} of {flyer.hull_points} HP"
    pen.text(edge + inward * (flyer.hull_points * step + 6) + 66j, count, 12, FADED, anchor)


def _flyer(pen: _Pen, seat: int, flyer: Datasheet, hull_points: int, position: State) -> None:
    inward, colour, turn = 1 - 2 * seat, SEAT_COLOURS[seat], position.turns[seat]
    # The ruler measures between the edges of the flyers' bases.
    centre = complex(WIDTH / 2 - inward * (position.distance * _PIXELS_AN_INCH / 2 + _BASE_RADIUS), _FLIGHT_LINE)
    heading = cmath.rect(1, -math.radians(turn if seat == ATTACKER else 180 - turn))

    def placed(half: Sequence[complex]) -> list[complex]:
        return [centre + heading * point for point in (*half, *(point.conjugate() for point in reversed(half)))]

    pen.disc(centre, _BASE_RADIUS, _faded(colour, 0.13))
    if hull_points:
        _trail(pen, centre, heading, colour, weaving=position.jinking == seat)
    pen.polygon(placed(_OUTLINES[flyer.role.fights_as]), colour if hull_points else _faded(FADED, 0.5))
    pen.polygon(placed(_CANOPY), BACKDROP)
    if not hull_points:
        _flames(pen, centre, 27)
    elif hull_points < flyer.hull_points:
        _flames(pen, centre + heading * (-7 + 13j), 9)
    notes = ("Destroyed", not hull_points), ("Jinking", position.jinking == seat), (f"Turned {turn}°", turn)
    pen.text(centre + 86j, next((note for note, applies in notes if applies), ""), 14, colour)


def _trail(pen: _Pen, centre: complex, heading: complex, colour: Colour, *, weaving: bool) -> None:
    length = 64 if weaving else 36
    for side in (-5j, 5j):
        path = [side - 36 - back + weaving * 11j * math.sin(back / 7) for back in range(length)]
        for back in range(length - 2):
            points = (centre + heading * point for point in path[back : back + 3])
            pen.line(points, _faded(colour, 0.85 * (1 - back / length)), 2)


def _flames(pen: _Pen, centre: complex, radius: float) -> None:
    reaches = (1, 0.45, 0.75, 0.4, 0.95, 0.5, 0.7, 0.4, 1.05, 0.45, 0.8, 0.5, 0.9, 0.4, 0.7, 0.45)
    spikes = [cmath.rect(radius * reach, index * math.tau / len(reaches) + 0.3) for index, reach in enumerate(reaches)]
    pen.polygon((centre + spike for spike in spikes), GOLD)
    pen.polygon((centre + spike / 2 for spike in spikes), INK)


def _phases(pen: _Pen, now: Phase) -> None:
    point = complex(_MARGIN, HEIGHT - 22)
    now = {Phase.BOOST: Phase.INTERCEPTION, Phase.VOLLEY: Phase.ATTACK}.get(now, now)
    for phase in (phase for phase in Phase if phase not in (*ELECTIVE_PHASES, Phase.KEEP)):
        label = phase.upper()
        pen.text(point, label, 11, INK if phase is now else _faded(FADED, 0.7), "lm")
        if phase is now:
            pen.line((point + 11j, point + 11j + _width(label, 11)), GOLD, 2)
        point += _width(label, 11) + 16


def _caption(state: State, position: State) -> str:
    if state.phase is Phase.KEEP:
        return "Attacker keeps one of its two dice"
    if state.winner is not None and state.phase in ELECTIVE_PHASES:
        return f"{SEAT_NAMES[state.winner].title()} may use an elective rule"
    if state.winner is not None:
        return f"{SEAT_NAMES[state.winner].title()} wins{', with the lead' if state.lead else ''}"
    if state.phase is not Phase.OVER:
        return "Both pick in secret"
    if position.phase is Phase.RANGE and position.winner is not None:
        return f"{SEAT_NAMES[position.winner].title()} disengages"
    if not any(condition.hull_points for condition in state.conditions):
        return "Both are destroyed"
    for seat in (ATTACKER, DEFENDER):
        if not state.conditions[seat].hull_points:
            return f"{SEAT_NAMES[1 - seat].title()} scores a kill"
    return "Both fly on"
