"""Play that the server does not remember: an agent's action, the referee's ruling, and a network's inputs."""

from __future__ import annotations

from typing import Annotated

from pydantic import BaseModel, Field

from flyer_app.service.schemas import MATCHUP, STRICT, Event, GameRequest, Name, Object, Seed, State, example, shape
from flyer_app.service.schemas.matches import Situation, Step
from flyer_env.play.real_dice import Kind
from flyer_env.play.referee import GivenActions, GivenDice

MAX_HISTORY = 2000
Measured = Annotated[Object, shape("measured state")]
Notes = Annotated[
    list[str], Field(default_factory=list, description="Present only where a datasheet's rule is ignored.")
]
_STATE = "A public state. A Dogfight's distance and turns may be as measured, and its `lead` may be left out."
_STATE_OR_FIRST = f"{_STATE} By default, the first."


class PastStep(BaseModel):
    model_config = STRICT

    state: Measured
    actions: dict[str, Name] = Field(description="By seat. One that had no choice may be left out.")


class ActRequest(GameRequest):
    model_config = example(**MATCHUP, agent="nash", seat="attacker", state={"phase": "interception"})

    agent: Name | None = Field(None, description="One of /v1/agents. By default, the game's usual opponent.")
    seat: Name = Field(description="The seat that the agent plays.")
    state: Measured = Field(description=_STATE)
    seed: Seed = None
    whole_move: bool = Field(False, description="On a table, play on to the end of the unit's move.")
    history: list[PastStep] = Field(
        default_factory=list,
        max_length=MAX_HISTORY,
        description="The match so far, over all its games, oldest first. Only an agent with a memory reads it.",
    )


class Place(BaseModel):
    """In inches from the table's south-west corner."""

    x: float
    y: float


class Stance(Place):
    heading: float = Field(description="In degrees: 0 is east, and 90 is north.")


class ChosenMove(BaseModel):
    unit: str
    actions: list[str] = Field(description="In order. /v1/advance takes this list as the seat's action.")
    path: list[Place]
    end: Stance | None = Field(description="Where it stops or leaves. Null if it is never on the table.")
    leaves: bool = Field(description="Whether it flies off the table.")
    stalls: bool = Field(description="Whether it stalls or crashes.")
    rolls: bool = Field(description="Whether dice decide how it ends. The path is then the one that sixes would give.")


class Act(BaseModel):
    action: str = Field(description="Drawn from `policy`.")
    policy: dict[str, float] = Field(description="The chance of each legal action.")
    move: ChosenMove | None = Field(None, description="With `whole_move`, if `action` is part of a move.")
    state: State | None = Field(None, description="Present if the state was rounded or completed: how it was read.")
    notes: Notes


class AdvanceRequest(GameRequest):
    model_config = example(**MATCHUP, actions={"attacker": "climb", "defender": "dive"}, dice=[4, 2])

    state: Measured | None = Field(None, description=_STATE_OR_FIRST)
    actions: GivenActions = Field(
        default_factory=dict,
        description="By seat, an action or several in a row. A seat that has no choice may be left out. "
        "With none at all, the game is played only up to its next choice.",
    )
    dice: GivenDice | None = Field(None, description="The faces that were rolled, in the order they are asked for.")
    seed: Seed = None


class _Told(BaseModel):
    events: list[Event]
    narration: list[str] = Field(description="The events in words. A die's face is in square brackets.")


class Needs(_Told):
    """The next die, and what has happened up to it."""

    sides: int = Field(description="Its faces are 1 to this.")
    why: str = Field(description="What to roll and what for, in words for a player.")
    situation: str = Field(description="The first part of `why`: what is going on.")
    instruction: str = Field(description="The next part: what to roll.")
    kind: Kind = Field(
        description="A `scatter` die's Hit is 5 or 6. Its `arrow` is a heading. A D6 stands in for any smaller die."
    )


class DieWanted(BaseModel):
    """Send the same request again, with one more face at the end of `dice`."""

    needs: Needs


class Fired(BaseModel):
    unit: str
    weapon: str


class Ruling(_Told):
    state: State
    fired: list[Fired] = Field(description="Each kind of weapon that fired, in order.")
    dice: list[int] = Field(description="The faces that were used. Sent as `dice`, they repeat what a seed did.")
    choices: dict[str, list[str]] = Field(description="The legal actions of each seat that must choose next.")
    over: bool
    payoff: float = Field(description="The first seat's. It is 0 until the game is over.")
    notes: Notes


class TableRequest(AdvanceRequest):
    """With neither `dice` nor a `seed`, nothing is played."""

    model_config = example(**MATCHUP, seat="attacker", actions={"attacker": "climb", "defender": "dive"}, dice=[4])

    seat: Name = Field(description="Yours.")


class TableView(BaseModel):
    steps: list[Step] = Field(description="While a die is needed, the last is unfinished and ends where it began.")
    needs: Needs | None
    situation: Situation | None = Field(description="Where play has come to, unless a die is needed.")
    choosing: list[str] = Field(description="The seats that must choose there.")
    payoff: float = Field(description="Yours. It is 0 until the game is over.")
    notes: list[str]


class ObservationRequest(GameRequest):
    model_config = example(**MATCHUP, seat="attacker", state={"phase": "manoeuvre", "distance": 24})

    seat: Name
    state: Measured | None = Field(None, description=_STATE_OR_FIRST)


class Observation(BaseModel):
    observation: list[float] = Field(description="One row of an exported network's `observations`.")
    mask: list[int] = Field(description="One row of its `masks`: 1 for each legal action.")
    actions: list[str] = Field(description="The name here of each column of its `probabilities`.")
