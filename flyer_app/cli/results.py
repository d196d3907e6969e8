"""What commands print alike. Each ends with `tell`: its result, and then whatever that result leaves out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from flyer_app.cli.output import grid, heading, print_json, say
from flyer_app.in_play import InPlay
from flyer_app.phrases import label, signed
from flyer_app.study.digest import ChoiceGrid
from flyer_app.summary import caveats, ignored
from flyer_env.games.dogfight.state import SEAT_NAMES


def tell(
    about: Sequence[Any],
    as_json: bool,
    content: Callable[[], Mapping[str, Any]],
    print_text: Callable[[], object],
    remarks: Iterable[str] = (),
) -> None:
    """Print a result as JSON or as text, with notes on the games, datasheets or campaign that it is `about`."""
    notes = list(dict.fromkeys([*filter(None, remarks), *caveats(*about)]))
    if as_json:
        said = {"notes": notes, "ignored": [each._asdict() for each in ignored(*about)]}
        print_json({**content(), **{key: listed for key, listed in said.items() if listed}})
        return
    print_text()
    for note in notes:
        say(note, style="yellow")


def print_choices(choices: ChoiceGrid) -> None:
    heading(f"{choices.title}: the best choice")
    by_place = any(choices.rows)
    table = grid(*[choices.heading] * by_place, *choices.columns, text_columns=1 + len(choices.columns))
    for place, row in choices.rows.items():
        cells = (best.actions + ("" if best.value is None else f" ({signed(best.value)})") for best in row)
        table.add_row(*[place] * by_place, *cells)
    say(table)


def flyers_text(flyers: Iterable[InPlay]) -> str:
    """The numbers in play for each seat, and the reasons for them."""
    lines = []
    for seat, flyer in zip(SEAT_NAMES, flyers, strict=False):
        lines += [f"{label(seat)}: {', '.join(flyer.summary)}", *(f"  {reason}" for reason in flyer.reasons)]
    return "\n".join(lines)


def flyers_json(flyers: Iterable[InPlay]) -> dict[str, Any]:
    """A result about play always has `notes`, for `tell` to fill."""
    return {"in_play": [flyer.model_dump() for flyer in flyers], "notes": []}
