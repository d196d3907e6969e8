"""A table as a front end draws it. Places are in inches, with x east and y north, and units go by their numbers."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, Field

from flyer_app.duels.scenes import FightScene

Spot = tuple[float, float]


class Terrain(BaseModel):
    name: str
    kind: str = Field(description="`ruin`, `wood`, `crater`, `solid`, `cloud`, `building` or `dangerous`.")
    at: Spot
    radius: float
    effect: str


class Armament(BaseModel):
    name: str
    count: int
    range: int | None = Field(
        description="From the edge of its unit's disc. None for a bomb, or where it is unlimited."
    )
    arcs: list[tuple[float, float]] = Field(description="Each from and to so many degrees left of the nose.")
    figures: str


class UnitCard(BaseModel):
    name: str
    short_name: str
    seat: int
    shape: Literal["fighter", "attack", "bomber", "winged", "vehicle", "infantry", "fortification"]
    radius: float
    life: int
    life_word: str = Field(description="What `life` counts, such as `hull point` or `model`.")
    figures: list[str]
    weapons: list[Armament]
    rules: list[str] = Field(description="Its special rules and skills, by name.")


class Piece(BaseModel):
    at: Spot | None = Field(description="None for a unit that is not on the table.")
    heading: float
    height: int = Field(description="0 on the ground, 1 Hovering or at Attack Altitude, and 2 above that.")
    trail: list[Spot] = Field(description="Where each leg of its latest move began.")
    life: int
    losses: int = Field(description="How often it has been destroyed. In some missions it comes back.")
    weapons: list[int] = Field(description="How many of each line are neither lost nor spent.")
    carrier: int | None
    place: str = Field(description="In words, such as `In Reserve`.")
    status: list[str]
    ability: str | None = Field(None, description="What it rolled as a Wing Leader.")
    lined_up: bool = Field(False, description="Whether it is about to run straight across the table.")
    tag: str = Field("", description="What is unusual about it, in brief, for its label.")


class Objective(BaseModel):
    name: str
    at: Spot
    radius: float
    holder: int | None
    effect: str


class ScoreLine(BaseModel):
    why: str
    points: float


class Position(BaseModel):
    turn: str
    units: list[Piece]
    objectives: list[Objective]
    scores: list[list[ScoreLine]] = Field(description="Where each seat's points would come from, if it ended now.")
    verdict: str | None = Field(description="How the scores make the payoff, once the battle is over.")
    payoff: float = Field(description="The first seat's, if it ended now.")
    fight: FightScene | None = Field(description="The Dogfight that is being fought.")


class Board(BaseModel):
    """All that a scenario fixes."""

    size: Spot | None = Field(description="None where only the sky is played.")
    sides: list[str] = Field(description="Each seat's name.")
    edges: list[str] = Field(description="Each seat's own edge, where it has one.")
    zone: float | None = Field(None, description="Ground units score for ending this far east, or further.")
    mission: str
    briefs: list[list[str]] = Field(description="How each seat wins.")
    terrain: list[Terrain]
    units: list[UnitCard]
    opening: Position | None = Field(None, description="The position before the first step.")


class Prospect(BaseModel):
    unit: int
    damage: float = Field(description="The life that a volley takes on average.")


class WholeMove(BaseModel):
    actions: list[str] = Field(description="Send the first as `action`, and the rest as `then`.")
    way: str | None = Field(description="One of `ways`, or None for a move that is a choice by itself.")
    extras: list[str] = Field(description="Those of the decision's `extras` that it uses.")
    label: str
    hints: list[str]
    warnings: list[str]
    path: list[Spot]
    heading: float
    height: int
    on_the_spot: bool = Field(description="Whether it only turns.")
    lines_up: bool = Field(description="Whether it is then about to run straight across the table.")
    handle: Spot | None = Field(description="Where to point for it.")
    shots: list[Prospect] = Field(description="The enemies that it could attack from there.")
    threats: list[Prospect] = Field(description="The enemies that could fire at it there, as they stand.")


class Aim(BaseModel):
    target: int | None = None
    destroys: float | None = Field(None, description="The chance, in a sample of the game's own dice.")
    spots: list[Spot] = Field(default_factory=list, description="Where it would put things.")


class Pointing(BaseModel):
    """A decision, as places to point at."""

    unit: int | None = Field(description="The one that the decision is about.")
    attacker: int | None = Field(description="An enemy that is firing at it.")
    ways: dict[str, str] = Field(description="Each way to move, such as Zoom or Hover, with what it means.")
    extras: dict[str, str] = Field(description="What may be added to a move, such as a Break Turn.")
    moves: list[WholeMove]
    aims: dict[str, Aim] = Field(description="By action, for the choices that are no part of a move.")
