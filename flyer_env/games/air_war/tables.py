"""All that a scenario fixes, as the rules read it."""

from __future__ import annotations

from enum import StrEnum

from flyer_env.datasheets.skills import WING_LEADER_ABILITIES
from flyer_env.engine import battle
from flyer_env.engine.records import Constants
from flyer_env.rules.geometry import Point, Table
from flyer_env.rules.sheet import Sheet
from flyer_env.rules.wounds import MODELS_UNDER_A_MARKER

Ability = StrEnum("Ability", {name: name for name in WING_LEADER_ABILITIES})  # type: ignore[misc]

BLOODED, WATCHED, WING_SKILLS = 1, 2, {"guided_wing": 4, "driven_wing": 8}
MOMENTS = 16
"""A pilot's skills depend on its last turn's kills and on its Wing. Those bits together make a moment."""


class Talent(Constants):
    """A pilot with one roll on the Wing Leader table, or with none."""

    ability: Ability | None
    gives_wing: int
    """The bits of a moment that it gives its wingmen."""
    sheets: list[int]
    """By moment: a place in `Tables.sheets`."""


class Profile(Constants):
    seat: int
    points: int
    full_strength: int
    """Its hull points, or its models."""
    flyer: bool
    infantry: bool
    air_target: bool
    counts_as_kill: bool
    toughness: int
    save: int
    repairs: int
    """What it needs on a D6 to give back a hull point, or 0."""
    hover: bool
    transport: bool
    secures_objectives: bool
    """Whether it has Objective Secured when it Hovers."""
    strafing_run: bool
    supersonic: bool
    vector_dancer: bool
    wingmen: list[int]
    """Only where its skills can depend on them."""
    talents: list[Talent]
    """The first has no ability."""
    leader_table: list[list[int]]
    """For a leader that rolls: the talents for 1–2, 3–4 and 5–6. Where there are several, a further die decides."""

    def hits_from_marker(self, strength: int) -> int:
        return min(strength, MODELS_UNDER_A_MARKER) if self.infantry else 1


class Side(Constants):
    """Units are numbered through both sides: a side's flyers, then their passengers, then its ground units."""

    first: int
    first_on_ground: int
    stop: int
    flights: list[list[int]]
    """Each Wing, and each lone flyer."""
    commander: int
    detachment: bool

    @property
    def units(self) -> range:
        return range(self.first, self.stop)

    @property
    def flyers(self) -> range:
        return range(self.first, self.first_on_ground)

    @property
    def ground(self) -> range:
        return range(self.first_on_ground, self.stop)


class Objective(Constants):
    at: Point
    points: int


class Tables(battle.Tables):
    has_table: bool
    table: Table
    turns: int
    superiority_weight: float
    damage_weight: float
    arcs: bool
    fighter_skyfire: bool
    electives: bool
    stake: int
    """The larger force's points."""
    most_units: int
    most_flyers: int
    sides: list[Side]
    profiles: list[Profile]
    sheets: list[Sheet]
    objectives: list[Objective]
    hints: bool
    punch: list[list[list[float]]]
    """For the hints: by shooter and by enemy, the mean damage of each weapon in each situation."""
