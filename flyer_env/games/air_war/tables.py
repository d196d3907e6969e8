"""All that a scenario fixes, as the rules read it."""

from __future__ import annotations

from enum import IntEnum, StrEnum
from math import inf
from typing import NamedTuple

from flyer_env.datasheets.skills import SKILLS, WING_LEADER_ABILITIES
from flyer_env.engine import battle
from flyer_env.engine.records import Constants, Row, Wide
from flyer_env.rules.geometry import Edge, Point, Table
from flyer_env.rules.gun import Gun
from flyer_env.rules.sheet import Sheet

Ability = StrEnum("Ability", {name: name for name in WING_LEADER_ABILITIES})  # type: ignore[misc]

ON_TABLE, IN_SECOND_MODE, BLOODED, WATCHED, FIRST_GIFT = 1, 2, 4, 8, 16
"""A unit's sheet depends on where it is, its weapons' mode, its kills and its Wing. Those bits make a moment."""


def skill_bit(name: str) -> int:
    return 1 << list(SKILLS).index(name)


class Talent(Constants):
    """A pilot with one roll on the Wing Leader table, or with none."""

    ability: Ability | None
    skills: Wide
    sheets: list[int]
    """By moment: a place in `Tables.sheets`."""


class Gift(Constants):
    """A skill by which one pilot helps its whole Wing."""

    skill: Wide
    anywhere: bool = False
    """Otherwise both flyers must be on the table."""
    needs_pattern: bool = False
    within: float = inf


class Prey(IntEnum):
    """What an Attack Pattern helps a flyer against."""

    AIR = 0
    GROUND = 1
    BOMBED = 2


class Profile(Constants):
    seat: int
    points: int
    worth: float
    """About what its loss costs, in the payoff's units."""
    full_strength: int
    """Its hull points, or its models."""
    starting_strength: int
    radius: float
    flyer: bool
    infantry: bool
    fortification: bool
    air_target: bool
    creature: bool
    toughness: int
    save: int
    pace: int
    """A ground unit's move, in inches."""
    repairs: int
    """What it needs on a D6, or 0."""
    hover: bool
    capacity: int
    secures_objectives: bool
    """Whether it has Objective Secured when it Hovers."""
    splits: int
    """How many more targets it may name."""
    two_modes: Wide
    """The weapons that have a second mode."""
    prey: Prey
    kind: int
    """The same for units of one datasheet."""
    flight: list[int]
    """Its Wing, or itself alone."""
    only_sheet: int
    """Its place in `Tables.sheets`, if it never has another."""
    gifts: list[Gift]
    """Those that its Wing may come to have. Each has a bit of a moment."""
    talents: list[Talent]
    """The first has no ability, and the last no skill at all."""
    leader_table: list[list[int]]
    """For a leader that rolls: the talents for 1–2, 3–4 and 5–6. Where there are several, a further die decides."""
    walks_on: bool
    """A ground unit from Reserve comes on at an edge, and not at its place."""

    # Special rules, by their own names.
    drops_troops: bool
    explosion_of_pus: bool
    gitbusta_turret: bool
    invasion_beams: bool
    meteoric_descent: bool
    night_vision: bool
    pulse_bomb_generator: bool
    red_paint: bool
    stealth: bool
    strafing_run: bool
    supersonic: bool
    vector_dancer: bool
    vectored_afterburners: bool

    # What a mission gives.
    bounty: int = 0
    """The enemy's points each time that it is destroyed."""
    upkeep: int = 0
    """Its own side's points if it stands at the end."""
    scores_beyond: float = inf
    """It is worth a point if it ends this far east."""
    returns: bool = False
    forgets: bool = False
    """It returns without its abilities."""
    flanks: bool = False
    """It returns by any edge but the enemy's."""
    swoops: bool = False
    """It comes on faster, and with Preferred Enemy."""
    saps: bool = False
    """Its one-use weapons are made for fortifications."""
    hits_and_runs: bool = False
    short_of_ammunition: bool = False
    munitions: bool = False
    comms: bool = False


class Side(Constants):
    """Units are numbered through both sides: a side's flyers, then their passengers, then its ground units."""

    first: int
    first_on_ground: int
    stop: int
    flights: list[list[int]]
    """Each Wing, and each lone flyer."""
    commander: int
    detachment: bool
    warlord: int
    edge: Edge

    @property
    def units(self) -> range:
        return range(self.first, self.stop)

    @property
    def flyers(self) -> range:
        return range(self.first, self.first_on_ground)

    @property
    def ground(self) -> range:
        return range(self.first_on_ground, self.stop)


class Piece(Constants):
    """Of terrain."""

    at: Point
    radius: float
    height: float
    cover: int
    solid: bool
    cloud: bool


class Pattern(StrEnum):
    NONE = "none"
    VIGILANCE = "vigilance"
    VEHEMENCE = "vehemence"
    INTOLERANCE = "intolerance"
    UNMERCIFUL = "unmerciful"
    INDOMITABLE = "indomitable"
    OMNISCIENCE = "omniscience"
    FORTITUDE = "fortitude"


class Link(NamedTuple):
    """Where one flyer of a pattern must be from another. A bearing is in degrees to the right of the nose."""

    front: int
    other: int
    least_bearing: float
    most_bearing: float
    least_gap: float
    most_gap: float


class Shape(Constants):
    pattern: Pattern
    links: list[Link]
    stations: list[Point]
    """To the right of the front flyer, and behind it."""
    stretch: float
    """Of the stations, for super-heavies."""


class Hazard(IntEnum):
    """What strikes without being fired. A super-heavy's rings come last, three for each result of its die."""

    CRASH = 0
    EXPLOSION = 1
    CRASH_LANDING = 2
    FLAME = 3
    METEOR = 4
    RINGS = 5


class Tables(battle.Tables):
    has_table: bool
    table: Table
    turns: int
    sure_turns: int
    """After these the battle goes on with a roll of 3+, and then 4+."""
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
    objectives: list[Point]
    objective_points: list[int]
    """Also of those that are still to be dropped."""
    objective_worth: float
    """Of one point, in the payoff's units."""
    terrain: list[Piece]
    shapes: list[Shape]
    drilled_wing: Gift
    encircling_wing: Gift
    hazards: list[Gun]
    nobody: Sheet
    """Who fires a hazard."""

    mission: int
    """Its number, or 0 for a battle on points."""
    graded: bool
    first: int
    night: bool
    bonus_points: bool
    mysteries: bool
    payoffs: list[float]
    """Where the Invader's score alone decides: the payoff for each score. The battle ends at the highest."""

    hints: bool
    punch: list[list[list[float]]]
    """By shooter and by enemy, the mean damage of each weapon in each situation."""
    rows: list[int]
    """By action: its row among an observation's options."""
    scenery: list[Row]
    """By seat: its observation, with only what never changes."""
    most_objectives: int
