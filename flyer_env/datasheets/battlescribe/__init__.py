"""Flyers from the army lists and catalogues of BattleScribe and New Recruit."""

from collections.abc import Hashable
from pathlib import Path
from typing import NamedTuple

from flyer_env.datasheets.battlescribe import catalogue, files
from flyer_env.datasheets.battlescribe.selections import flyers_among, selections_of
from flyer_env.datasheets.battlescribe.translation import Imported, translate
from flyer_env.datasheets.skills import MAX_WING
from flyer_env.documents import Source, keyword, one_line, refusal
from flyer_env.errors import InputError, TooLargeError

MAX_FLYERS = 100


class Skipped(NamedTuple):
    name: str
    why: str


class Army(NamedTuple):
    name: str
    flyers: list[Imported]
    """One for each model of a list, or for each entry of a catalogue."""
    skipped: list[Skipped]
    notes: list[str]
    wings: list[list[int]]
    """Models of one datasheet that a list has in one squadron, as places in `flyers`."""


def read_army(source: Source) -> Army:
    """It has at least one flyer, imported or skipped."""
    try:
        return _army(Path(source).expanduser())
    except RecursionError:
        raise refusal(source, "nested too deeply, or an entry holds itself") from None
    except OSError as error:
        raise refusal(source, error.strerror) from None
    except (ValueError, RuntimeError) as error:  # the second is for a ~name that has no home
        raise refusal(source, error) from None


def _army(path: Path) -> Army:
    root = files.read(path)
    notes: list[str] = []
    if root.tag == "roster":
        found = list(flyers_among(selections_of(root)))
    else:
        found, notes = catalogue.flyers_of(root, files.linked(root, path))
    if not found:
        raise InputError("; ".join([f"this {'list' if root.tag == 'roster' else 'catalogue'} has no flyers", *notes]))
    if sum(each.number for each in found) > MAX_FLYERS:
        raise TooLargeError(f"has more than the limit of {MAX_FLYERS} flyers")
    army = Army(one_line(root.get("name", "")) or path.stem, [], [], notes, [])
    squadrons: dict[Hashable, list[int]] = {}
    for selection in found:
        try:
            flyer = translate(selection)
        except InputError as error:
            army.skipped.append(Skipped(selection.name, str(error)))
            continue
        if root.tag == "roster":
            alike = squadrons.setdefault(
                (selection.squadron or selection, flyer.sheet.roster_id or flyer.sheet.name), []
            )
            alike += range(len(army.flyers), len(army.flyers) + selection.number)
            army.flyers.extend([flyer] * selection.number)
        elif not any(each.sheet == flyer.sheet for each in army.flyers):
            army.flyers.append(flyer)
    flights = (alike[at : at + MAX_WING] for alike in squadrons.values() for at in range(0, len(alike), MAX_WING))
    army.wings.extend(flight for flight in flights if len(flight) > 1)
    return army._replace(skipped=list({keyword(each.name): each for each in army.skipped}.values()))


def whole_army(source: Source) -> Army:
    """For a caller that cannot tell the user of any flyers that were skipped."""
    army = read_army(source)
    for name, why in army.skipped:
        raise refusal(source, name, f"{why}; `flyer import --out` saves the other flyers")
    return army
