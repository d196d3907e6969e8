"""Every legal load-out of a flyer."""

from collections import Counter
from itertools import combinations_with_replacement
from typing import NamedTuple

from flyer_env.datasheets import printed, roster
from flyer_env.datasheets.flyer import Datasheet
from flyer_env.datasheets.loadout import bought


class Outfit(NamedTuple):
    flyer: Datasheet
    """Without options."""
    options: tuple[roster.Option, ...]
    sheet: Datasheet
    """With them."""

    @property
    def words(self) -> str:
        taken = Counter(option.name for option in self.options)
        return ", ".join(f"{times}x " * (times > 1) + name for name, times in taken.items()) or "standard"


def outfits(sheet: Datasheet) -> list[Outfit]:
    """Its options are chosen afresh. Whatever else sets it apart from the roster's flyer, such as skills, it keeps."""
    flyer, slots = _without_options(sheet), dict[str, list[roster.Option]]()
    for option in roster.options(sheet.roster_id):
        if option.rule not in flyer.rules:
            slots.setdefault(option.slot, []).append(option)
    every = [Outfit(flyer, (), flyer)]
    for rivals in slots.values():
        ways = [taken for times in range(rivals[0].most + 1) for taken in combinations_with_replacement(rivals, times)]
        every = [
            Outfit(flyer, so_far + taken, _fitted(sheet, add=[name for each in taken for name in each.names]))
            for _, so_far, sheet in every
            for taken in ways
        ]
    return every


def _fitted(flyer: Datasheet, **changes: object) -> Datasheet:
    return Datasheet.load({"based_on": flyer, **changes}) if any(changes.values()) else flyer


def _without_options(sheet: Datasheet) -> Datasheet:
    if not (extras := bought(sheet.roster_id, sheet.weapons, sheet.rules)):
        return sheet
    stock, remove, restore = Datasheet.load(str(sheet.roster_id)), [], []
    for option, count in extras:
        remove.append(option.rule or f"{count}x {printed.weapon_name(option.name).name}")
    for name in dict.fromkeys(option.replaces for option, _ in extras if option.replaces):
        named = printed.weapon_name(name)
        standard, left = (sum(w.count for w in each.weapons if named.names(w.name)) for each in (stock, sheet))
        restore += [name] if name in stock.rules else [f"{standard - left}x {named.name}"] * (standard > left)
    return _fitted(sheet, remove=remove, add=restore)
