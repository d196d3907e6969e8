"""Sentences from events."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from flyer_env.dice import Event

Facts = Mapping[str, Any]
Wording = Mapping[str, str | Callable[[Facts], str]]
"""By an event's code: a format for its facts, or a function of them.

Words that begin with `…` go on the line before. An event whose words are empty is not told.
"""

_DICE = {
    "penetration": "",
    "dogfight": "",
    "banzai": "Banzai!",
    "wing_leader_table": "Wing Leader table",
    "wazbom_row": "Wazbom row",
    "strength": "Strength",
    "strength_d": "Strength D",
    "stays_up": "Immobilised, it stays up",
    "gets_hot": "Gets Hot, but does no harm",
}


def _die(facts: Facts) -> str:
    why, needs = _DICE.get(facts["why"], facts["why"].replace("_", " ")), facts["needs"]
    return "…" + " ".join(filter(None, (why, needs and f"on {needs}+", f"[{facts['face']}]")))


DICE: Wording = {
    "die": _die,
    "tie": "…roll again",
    "modified": "…{by:+}",
    "against_armour": "…S{strength} against armour {armour}:",
}


def narrated(events: Iterable[Event], wording: Wording, named: Callable[[Facts], Facts]) -> list[str]:
    """`named` gives the names that stand in for an event's numbers, such as its unit's."""
    lines: list[str] = []
    for code, facts in events:
        words, known = wording[code], {**facts, **named(facts)}
        text = words.format_map(known) if isinstance(words, str) else words(known)
        if text.startswith("…") and lines:
            lines[-1] += (" " if lines[-1].endswith((":", ".", " ")) or code == "modified" else ", ") + text[1:]
        elif text:
            lines.extend(text.removeprefix("…").split("\n"))
    return lines
