"""What agents of version 0 saw, under today's names."""

from __future__ import annotations

from collections.abc import Mapping

from flyer_env.games.layout import Block, Names, inputs_of, numbered

COMPASS = "go_east go_north_east go_north go_north_west go_west go_south_west go_south go_south_east"


def released_names(units: int, decisions: str, details: str, actions: str, like: Mapping[str, str]) -> Names:
    """The three texts are names with spaces between."""
    names = [*actions.split(), *(f"target_{number}" for number in numbered(units))]
    unit = f"life points armed shaken stunned immobilised {details}".split()
    layout = (
        Block("situation", ("seat", "turn", "payoff", "deciding")),
        Block("decision", decisions.split()),
        Block("actor", (*unit, "x", "y", "east", "north")),
        *(Block(side, (*unit, "ahead", "left", "away"), rows=numbered(units)) for side in ("own", "enemy")),
        Block("stakes", ("points", "inches")),
        *(Block("options", [hint], rows=names) for hint in ("gain", "risk", "gap")),
    )
    return Names(inputs_of(layout), names, like)
