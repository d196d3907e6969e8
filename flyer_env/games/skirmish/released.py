"""What agents of version 0 saw, under today's names."""

from __future__ import annotations

from collections.abc import Mapping

from flyer_env.games.layout import Block, Names, inputs_of, numbered

_HINTS = "gain", "risk", "gap"
COMPASS = "go_east go_north_east go_north go_north_west go_west go_south_west go_south go_south_east"


def released_names(units: int, decisions: str, details: str, actions: str, like: Mapping[str, str]) -> Names:
    """The three texts are names with spaces between."""
    names = [*actions.split(), *(f"target_{number}" for number in numbered(units))]
    unit = f"life points armed shaken stunned immobilised {details}".split()
    layout = (
        Block("situation", ("seat", "turn", "payoff", "deciding")),
        Block("decision", decisions.split()),
        Block("actor", (*unit, "x", "y", "east", "north")),
        *(Block(side, (*unit, "ahead", "left", "distance"), rows=numbered(units)) for side in ("own", "enemy")),
        Block("stakes", ("points", "inches")),
        *(Block("options", [hint], rows=names) for hint in _HINTS),
    )
    # A new option is weighed as the agent weighs an old one with the same hints.
    options = {"drive_6": "go_east", "drive_full": "go_west", "release_1": "target_1"}
    options |= {f"weapon_{number}": f"target_{number}" for number in numbered(units)}
    hints = {f"options.{new}.{hint}": f"options.{old}.{hint}" for new, old in options.items() for hint in _HINTS}
    shots = {f"decision.{new}": "decision.target" for new in ("split", "release", "weapon_lost", "silence")}
    return Names(inputs_of(layout), names, options | hints | shots | dict(like))
