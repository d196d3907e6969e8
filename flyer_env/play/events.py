"""Events as JSON values, so that a front end can show what happened without reading the narration."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import Enum
from numbers import Integral, Real
from typing import Any

from flyer_env.dice import Event
from flyer_env.games.base import Game


def public_events(game: Game[Any], events: Iterable[Event]) -> list[dict[str, Any]]:
    """Each event's `code`, `facts`, `names` and `text`, and the `line` of `game.narrate(events)` that tells of it."""
    public, lines = [], 0
    for event in events:
        told = game.narrate([event])
        # Told twice, an event that goes on the line before adds no line.
        added = len(game.narrate([event, event])) - len(told) if lines else len(told)
        public.append(
            {
                "code": event.code,
                "facts": _plain_facts(event.facts),
                "names": {fact: name for fact, name in game.named(event.facts).items() if isinstance(name, str)},
                "text": "\n".join(told).strip(),
                "line": lines - (not added) if told else None,
            }
        )
        lines += added
    return public


def _plain_facts(facts: Mapping[str, Any]) -> dict[str, Any]:
    """The rules' own records, such as a whole weapon, are only for the wording and are left out."""
    return {name: _plain(fact) for name, fact in facts.items() if fact is None or isinstance(fact, Enum | str | Real)}


def _plain(fact: Any) -> Any:
    if isinstance(fact, Enum):
        return fact.name.lower()
    if fact is None or isinstance(fact, str | bool):
        return fact
    return int(fact) if isinstance(fact, Integral) else float(fact)
