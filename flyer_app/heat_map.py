"""Cross-play as a heat map: blue where the row wins, and orange where it loses."""

from io import BytesIO
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

from flyer_env.envs.rating import CrossPlay

INK, _FAINT_INK = "#14181f", "#555c66"
_CELL_WIDTH, _CELL_HEIGHT, _MARGIN = 150, 88, 28
_LOSS, _EVEN, _WIN = (240, 150, 70), (236, 236, 234), (95, 165, 230)


class Cell(NamedTuple):
    payoff: str
    error: str
    colour: str


def _cell(payoff: float, error: float, colour: str) -> Cell:
    return Cell(f"{payoff:+.4f}", f"± {error:.4f}", colour)


def ranked(result: CrossPlay) -> list[int]:
    """The agents from the best rating down."""
    return np.argsort(-result.ratings, kind="stable").tolist()  # type: ignore[no-any-return]


def cells(result: CrossPlay) -> list[list[Cell | None]]:
    """By rank. A payoff within two standard errors of 0 is grey, and an agent has no cell against itself."""
    largest = np.abs(result.payoffs).max()

    def cell(row: int, column: int) -> Cell:
        payoff, error = result.payoffs[row, column], result.standard_errors[row, column]
        strength = 0.2 + 0.8 * abs(payoff) / largest if abs(payoff) > 2 * error else 0
        colour = np.add(_EVEN, strength * np.subtract(_WIN if payoff > 0 else _LOSS, _EVEN))
        return _cell(payoff, error, "#" + bytes(colour.astype(np.uint8)).hex())

    order = ranked(result)
    return [[None if row == column else cell(row, column) for column in order] for row in order]


def picture(result: CrossPlay, title: str) -> bytes:
    """A PNG, with the ratings in a last column."""
    order, font, small = ranked(result), ImageFont.load_default(26), ImageFont.load_default(20)
    names = [_shortened(result.agents[agent]) for agent in order]
    captions = (
        f"The row's mean payoff against the column, in {result.episodes:,} games over both seats, ± standard error.",
        "Blue: the row wins. Orange: it loses. Grey: within two standard errors of even.",
    )
    widest = int(max(map(font.getlength, names)))
    width, left, top = max(_CELL_WIDTH, int(max(map(small.getlength, names))) + 20), 2 * _MARGIN + widest, 200
    right = max(left + width * (len(order) + 1), _MARGIN + int(small.getlength(captions[0])))
    image = Image.new("RGB", (right + _MARGIN, top + _CELL_HEIGHT * len(order) + _MARGIN), "white")
    draw = ImageDraw.Draw(image)
    draw.text((_MARGIN, _MARGIN), _shortened(title, 60), INK, font)
    draw.text((_MARGIN, _MARGIN + 44), "\n".join(captions), _FAINT_INK, small, spacing=8)
    for column, name in enumerate([*names, "Rating"]):
        draw.text((left + width * (column + 0.5), top - 14), name, INK, small, "ms")
    for row, (agent, name, line) in enumerate(zip(order, names, cells(result), strict=True)):
        y, rating = top + _CELL_HEIGHT * row, _cell(result.ratings[agent], result.rating_errors[agent], "white")
        draw.text((left - _MARGIN, y + _CELL_HEIGHT / 2), name, INK, font, "rm")
        for column, cell in enumerate([*line, rating]):
            if cell:
                x = left + width * column
                draw.rectangle((x + 2, y + 2, x + width - 2, y + _CELL_HEIGHT - 2), cell.colour)
                draw.text((x + width / 2, y + 40), cell.payoff, INK, font, "ms")
                draw.text((x + width / 2, y + 68), cell.error, INK, small, "ms")
    (info := PngImagePlugin.PngInfo()).add_text("Software", "flyer rate")
    image.save(content := BytesIO(), "PNG", pnginfo=info)
    return content.getvalue()


def _shortened(name: str, most: int = 24) -> str:
    """On one line. Paths differ at their ends, so that is what is kept."""
    name = " ".join(name.split()).removesuffix(".safetensors")
    return name if len(name) <= most else "..." + name[3 - most :]
