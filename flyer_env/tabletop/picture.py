"""The table from above. Import this only where a picture is drawn, since it loads Pillow."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import cos, radians, sin, sqrt

from PIL import Image, ImageDraw, ImageFont

from flyer_env.rules.geometry import Point, Table, ahead, distance, heading_to

Colour = tuple[int, int, int]

SEAT_COLOURS: tuple[Colour, Colour] = ((96, 176, 255), (255, 128, 96))
BACKDROP: Colour = (16, 20, 27)
GROUND: Colour = (38, 50, 47)
SKY: Colour = (28, 41, 64)
INK: Colour = (232, 236, 241)
FADED: Colour = (140, 150, 160)
GOLD: Colour = (244, 204, 92)

WIDTH, HEIGHT = 800, 640
"""Of every picture, in pixels."""
_MARGIN, _HEADER, _FOOTER = 22, 56, 78
OVERSAMPLE = 2
_GRID_INCHES = 12
_SIDESTEPS = (*range(0, 60, 4), *range(-48, -200, -4))
"""Where a label tries to stand, in pixels: further out from its model, and then on the model's other side."""

# Outlines in pixels, nose along +x. Only the left half is listed.
_FLYER = ((17, 0), (11, 2.5), (4, 3.2), (-6, 15), (-9, 15), (-6, 3.2), (-11, 2.6), (-14, 7), (-16, 7), (-14, 0))
_HULL = ((11, 5), (9, 8), (-11, 8))
_BARREL = ((16, 1.2), (0, 1.2))


class Canvas:
    """Draws in inches on a table that is scaled to fit. Later things cover earlier ones, and labels cover all."""

    def __init__(self, table: Table | None = None, ground: Colour = GROUND, *, grid: bool = True) -> None:
        self.table = table = table or Table()
        self.scale = min((WIDTH - 2 * _MARGIN) / table.width, (HEIGHT - _HEADER - _FOOTER) / table.depth)
        self._image = Image.new("RGB", (WIDTH * OVERSAMPLE, HEIGHT * OVERSAMPLE), BACKDROP)
        self._pen = ImageDraw.Draw(self._image, "RGBA")
        self._labels: list[tuple[Point, str, Colour, float]] = []
        self.rectangle(Point(0, 0), Point(table.width, table.depth), ground, 255)
        if grid:
            for x in range(_GRID_INCHES, int(table.width), _GRID_INCHES):
                self.line(Point(x, 0), Point(x, table.depth), INK, width=1, opacity=16)
            for y in range(_GRID_INCHES, int(table.depth), _GRID_INCHES):
                self.line(Point(0, y), Point(table.width, y), INK, width=1, opacity=16)

    # Plain shapes

    def rectangle(self, south_west: Point, north_east: Point, colour: Colour, opacity: int = 60) -> None:
        (left, bottom), (right, top) = self._pixel(south_west), self._pixel(north_east)
        self._pen.rectangle((left, top, right, bottom), (*colour, opacity))

    def line(self, start: Point, end: Point, colour: Colour, width: float = 2, opacity: int = 255) -> None:
        self._pen.line((self._pixel(start), self._pixel(end)), (*colour, opacity), round(width * OVERSAMPLE))

    def circle(self, centre: Point, inches: float, colour: Colour, opacity: int = 30) -> None:
        """A tinted area with a rim, such as a blast or a range."""
        box = _box(self._pixel(centre), inches * self.scale)
        self._pen.ellipse(box, (*colour, opacity), (*colour, min(255, 4 * opacity)), OVERSAMPLE)

    def trail(self, points: Sequence[Point], colour: Colour) -> None:
        """A path that fades towards its first point."""
        for leg, (start, end) in enumerate(pairwise(points), 1):
            self.line(start, end, colour, opacity=40 + 130 * leg // (len(points) - 1))

    def shot(self, start: Point, end: Point, colour: Colour = GOLD) -> None:
        """A dashed line of fire."""
        heading, length, dash = heading_to(start, end), distance(start, end), 6 / self.scale
        for step in range(0, int(length / dash), 2):
            self.line(ahead(start, heading, step * dash), ahead(start, heading, (step + 1) * dash), colour, width=1.5)

    # Models

    def flyer(self, at: Point, heading: float, colour: Colour, label: str = "", height: float = 1) -> None:
        """`height` sets how far off its shadow falls: 0 on the ground."""
        x, y = self._pixel(at)
        drop = 5 * height * OVERSAMPLE
        self._pen.polygon(_turned(_FLYER, (x + drop, y + drop), heading), (0, 0, 0, 90))
        self._pen.polygon(_turned(_FLYER, (x, y), heading), colour, BACKDROP, OVERSAMPLE)
        self._pen.polygon(_turned(((11, 0), (8, 1.4), (3, 1.2)), (x, y), heading), BACKDROP)
        self.label(at, label, colour, below=26)

    def vehicle(self, at: Point, heading: float, colour: Colour, label: str = "") -> None:
        centre = self._pixel(at)
        self._pen.polygon(_turned(_HULL, centre, heading), _dimmed(colour), colour, OVERSAMPLE)
        self._pen.polygon(_turned(_BARREL, centre, heading), colour)
        self._pen.ellipse(_box(centre, 4.5), colour)
        self.label(at, label, colour, below=22)

    def infantry(self, at: Point, models: int, colour: Colour, label: str = "") -> None:
        """A dot for each model, up to twenty."""
        x, y = self._pixel(at)
        for model in range(min(models, 20)):
            spread, angle = 3.9 * sqrt(model + 0.3) * OVERSAMPLE, radians(137.5 * model)  # a sunflower packs evenly
            self._pen.ellipse(_box((x + spread * cos(angle), y + spread * sin(angle)), 2.7), colour, BACKDROP)
        self.label(at, label, colour, below=22)

    def objective(self, at: Point, label: str = "", colour: Colour = GOLD, inches: float = 3) -> None:
        self.circle(at, inches, colour, opacity=24)
        self._pen.polygon(_turned(((5, 0), (0, 5), (-5, 0)), self._pixel(at), 0), colour)
        self.label(at, label, colour, below=-inches * self.scale - 8)

    def wreck(self, at: Point, colour: Colour = FADED, label: str = "") -> None:
        centre = self._pixel(at)
        self._pen.ellipse(_box(centre, 11), (0, 0, 0, 80))
        for heading in (45, 135):
            self._pen.polygon(_turned(((8, 1.2), (-8, 1.2)), centre, heading), (*colour, 170))
        self.label(at, label, FADED, below=20)

    def highlight(self, at: Point, colour: Colour = INK) -> None:
        """A ring around the model whose decision it is."""
        self._pen.ellipse(_box(self._pixel(at), 21), None, (*colour, 170), OVERSAMPLE)

    # Words

    def label(self, at: Point, text: str, colour: Colour = INK, below: float = 0) -> None:
        """Small text, centred `below` pixels under a point. It keeps clear of earlier labels, and of the captions."""
        if text:
            self._labels.append((at, text, colour, below))

    def heading(self, title: str, aside: str = "") -> None:
        """The bar above the table: `title` on the left and `aside` on the right."""
        room = WIDTH - 2 * _MARGIN
        taken = self._write((WIDTH - _MARGIN, _HEADER / 2), aside, FADED, 15, "rm", room / 2)
        self._write((_MARGIN, _HEADER / 2), title, INK, 19, "lm", room - taken - _MARGIN)

    def caption(self, *lines: str, colours: Sequence[Colour] = (*SEAT_COLOURS, FADED)) -> None:
        """Up to three lines under the table: by default one for each seat, then a remark."""
        for row, (text, colour) in enumerate(zip(lines[:3], colours, strict=False)):
            self._write((_MARGIN, HEIGHT - _FOOTER + 19 + 20 * row), text, colour, 14, "lm", WIDTH - 2 * _MARGIN)

    def image(self) -> Image.Image:
        """The finished picture, `WIDTH` by `HEIGHT`."""
        placed: list[tuple[float, float, float]] = []
        for at, text, colour, below in self._labels:
            x, y = (value / OVERSAMPLE for value in self._pixel(at))
            half = min(font_of_size(12).getlength(text) / OVERSAMPLE, 220) / 2
            x, y = min(WIDTH - half - 4, max(half + 4, x)), y + below
            rows = [y + (offset if below >= 0 else -offset) for offset in _SIDESTEPS]
            rows = [row for row in rows if _HEADER - 6 <= row <= HEIGHT - _FOOTER + 3]
            crowd = [row for other, row, reach in placed if abs(x - other) < half + reach]
            y = next((row for row in rows if all(abs(row - taken) >= 13 for taken in crowd)), rows[0])
            placed.append((x, y, half))
            self._write((x, y), text, colour, 12, "mm", 220)
        return self._image.reduce(OVERSAMPLE)

    def _write(self, at: tuple[float, float], text: str, colour: Colour, size: int, anchor: str, room: float) -> float:
        """Returns the width that it took. Text that is too long for its `room` is cut short."""
        font, text = font_of_size(size), lettered(text)
        while len(text) > 3 and font.getlength(text) > room * OVERSAMPLE:
            text = text[:-4] + "..."
        place = at[0] * OVERSAMPLE, at[1] * OVERSAMPLE
        self._pen.text(place, text, colour, font, anchor, stroke_width=OVERSAMPLE, stroke_fill=(*BACKDROP, 160))
        return font.getlength(text) / OVERSAMPLE

    def _pixel(self, point: Point) -> tuple[float, float]:
        x = WIDTH / 2 + (point[0] - self.table.width / 2) * self.scale
        y = (_HEADER + HEIGHT - _FOOTER) / 2 - (point[1] - self.table.depth / 2) * self.scale
        return x * OVERSAMPLE, y * OVERSAMPLE


@cache
def font_of_size(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * OVERSAMPLE)


_LOOKALIKES = str.maketrans("×–—−’″“”·", 'x---\'"""|')


def lettered(text: str) -> str:
    """Pillow's own font has only plain Latin letters."""
    marks = unicodedata.normalize("NFKD", " ".join(text.translate(_LOOKALIKES).split()))
    return "".join(mark for mark in marks if not unicodedata.combining(mark)).encode("ascii", "replace").decode()


def _dimmed(colour: Colour) -> Colour:
    red, green, blue = colour
    return red * 2 // 5, green * 2 // 5, blue * 2 // 5


def _box(centre: tuple[float, float], radius: float) -> tuple[float, float, float, float]:
    (x, y), reach = centre, radius * OVERSAMPLE
    return x - reach, y - reach, x + reach, y + reach


def _turned(
    left_half: Sequence[tuple[float, float]], centre: tuple[float, float], heading: float
) -> list[tuple[float, float]]:
    outline = [*left_half, *((forward, -left) for forward, left in reversed(left_half))]
    east, north = cos(radians(heading)) * OVERSAMPLE, sin(radians(heading)) * OVERSAMPLE
    x, y = centre
    return [(x + forward * east - left * north, y - forward * north - left * east) for forward, left in outline]
