"""What `ignored_rules` leaves out of a game, so that every result can say so."""

from collections.abc import Iterator
from typing import NamedTuple

from flyer_env.datasheets.weapon import Weapon
from flyer_env.documents import Document


class Ignored(NamedTuple):
    flyer: str
    """Or the ground unit."""
    weapon: str | None
    rule: str

    @property
    def owner(self) -> str:
        return f"{self.flyer}'s {self.weapon}" if self.weapon else self.flyer

    def __str__(self) -> str:
        return f"{self.rule} on {self.owner}"


def ignored_in(*subjects: object) -> list[Ignored]:
    """The rules that are carried without effect in any games, datasheets, scenarios or campaigns, each once."""
    return list(dict.fromkeys(_within(subjects)))


def _within(subject: object) -> Iterator[Ignored]:
    if isinstance(subject, list | tuple):
        for part in subject:
            yield from _within(part)
    elif not isinstance(subject, Document):  # a game has a scenario, or else just its flyers
        yield from getattr(subject, "idle_rules", ())
        if source := getattr(subject, "scenario", None) or getattr(subject, "flyers", None):
            yield from _within(source)
    elif "weapons" in (fields := dict(subject)):
        weapons: tuple[Weapon, ...] = fields["weapons"]
        on_weapons = [Ignored(fields["name"], each.name, rule) for each in weapons for rule in each.ignored_rules]
        handed_down = {each.rule for each in on_weapons}.difference(fields.get("rules", ()))
        yield from (Ignored(fields["name"], None, r) for r in fields.get("ignored_rules", ()) if r not in handed_down)
        yield from on_weapons
    else:
        yield from _within([fields[name] for name in type(subject).model_fields])
