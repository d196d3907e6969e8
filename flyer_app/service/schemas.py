"""What requests and answers hold. The OpenAPI document is made from these."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, JsonValue, WithJsonSchema

SHAPE = "x-shape"
"""Marks an object whose schema `openapi.with_shapes` fills in."""


def _shape(name: str) -> WithJsonSchema:
    return WithJsonSchema({"type": "object", SHAPE: name})


Object = dict[str, JsonValue]
Datasheet = Annotated[dict[str, Any], _shape("datasheet")]
Scenario = Annotated[dict[str, Any], _shape("typed scenario")]
Name = Annotated[str, Field(max_length=200)]
Flyer = Annotated[
    Name | Annotated[Object, _shape("typed datasheet")] | None,
    Field(description="A roster id or an inline datasheet, never a path."),
]
Seed = Annotated[int | None, Field(ge=0, le=2**63 - 1, description="Makes the result repeat, and so predictable.")]
State = Annotated[dict[str, Any], _shape("state"), Field(description="A public state.")]
BySeat = Annotated[dict[str, str], Field(description="By seat.")]

_MATCHUP: dict[str, Any] = {"attacker": "stormhawk", "defender": "valkyrie"}
_STRICT = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


def _example(**fields: Any) -> ConfigDict:
    return ConfigDict(**_STRICT, json_schema_extra={"examples": [fields]})


class GameRequest(BaseModel):
    model_config = _example(**_MATCHUP, options={"damage_weight": 0.5})

    game: Name = Field("dogfight", description="One of /v1/games.")
    attacker: Flyer = None
    defender: Flyer = None
    options: Annotated[Object, _shape("options")] = Field(
        default_factory=dict, description="The game's other settings: numbers, true or false, or an inline `scenario`."
    )


class ActRequest(GameRequest):
    model_config = _example(**_MATCHUP, agent="nash", seat="attacker", state={"phase": "interception"})

    agent: Name | None = Field(None, description="One of /v1/agents. By default, the game's usual opponent.")
    seat: Name = Field(description="The seat that the agent plays.")
    state: Annotated[Object, _shape("state")] = Field(description="The public state.")
    seed: Seed = None


class MatchRequest(GameRequest):
    model_config = _example(**_MATCHUP, seat="attacker", opponent="nash")

    seat: Name | None = Field(None, description="Your seat. By default, the first.")
    opponent: Name | None = Field(None, description="One of /v1/agents. By default, the game's usual opponent.")
    seed: Seed = None


class MoveRequest(BaseModel):
    model_config = _example(action="climb")

    action: Name = Field(description="One of the match's `choices`.")
    commitment: Name | None = Field(
        None, description="The commitment that you are answering. With it, a move that is sent twice is played once."
    )


class DatasheetRequest(BaseModel):
    model_config = _example(text="name: Red Baron\nbased_on: dakkajet\nbs: 4\n")

    text: str = Field(description="A datasheet in YAML or JSON.")


class ScenarioRequest(BaseModel):
    model_config = _STRICT

    game: Name = Field(description="One of /v1/games that takes a `scenario`.")
    text: str = Field(description="A scenario in YAML or JSON.")


class Problem(BaseModel):
    detail: str = Field(description="One line: the field and the cause.")
    field: str | None = Field(description="The field at fault, if one is.")


class GameEntry(BaseModel):
    name: str
    summary: str
    seats: list[str]
    settings: dict[str, JsonValue] = Field(
        description="With their defaults. `attacker` and `defender` are fields of a request; the rest are options."
    )
    opponent: str = Field(description="The usual one.")
    agents: list[str] = Field(description="All but those that need an exact solution which the game does not have.")


class AgentEntry(BaseModel):
    name: str
    built_in: bool
    summary: str


class Act(BaseModel):
    action: str = Field(description="Drawn from `policy`.")
    policy: dict[str, float] = Field(description="The chance of each legal action.")
    notes: list[str] = Field(default_factory=list, description="Present only where a datasheet's rule is ignored.")


class SolutionAnswer(BaseModel):
    value: float = Field(description="To the first seat.")
    tables: list[dict[str, Any]] = Field(description="Every hidden pick, as `flyer solve --json` prints it.")
    choices: list[dict[str, Any]] = Field(description="Every choice that one seat makes alone.")
    endings: dict[str, float] = Field(
        default={},
        description="In Aces High, the chance of each. If its tables and choices are too many, they are left out.",
    )
    notes: list[str]


class Choice(BaseModel):
    action: str
    label: str
    hints: list[str] = Field(description="What it does, where the rules can say so briefly.")


class Reveal(BaseModel):
    """`commitment` is the SHA-256, in hexadecimal, of the text `salt:action`."""

    commitment: str
    salt: str
    action: str


class Step(BaseModel):
    state: State
    actions: BySeat
    labels: BySeat
    indices: dict[str, int] = Field(description="By seat, each action's index in the environments.")
    reveal: Reveal | None = Field(description="The server's sealed action, at each step where you had a choice.")
    narration: list[str] = Field(description="Every roll. A die's face is in square brackets.")
    result: State


class MatchView(BaseModel):
    id: str
    game: str
    title: str
    seats: list[str]
    seat: str = Field(description="Yours.")
    opponent: str
    notes: list[str]
    flyers: list[Datasheet] = Field(description="Each seat's datasheet, where the game is a duel of two flyers.")
    has_review: bool = Field(description="Whether the game has an exact solution, for the coach to compare with.")
    steps: list[Step] = Field(description="What happened because of the last request.")
    state: State
    over: bool = Field(description="Whether the present game is over.")
    choices: list[Choice] = Field(description="Your legal actions.")
    commitment: str | None = Field(description="The hash of the action that the server has already chosen.")
    payoffs: list[float] = Field(description="Yours, for each finished game.")


class Option(BaseModel):
    action: str
    label: str
    nash: float = Field(description="Its chance in the equilibrium.")
    value: float = Field(description="What it is worth to you against the equilibrium.")
    hindsight: float = Field(description="What it is worth to you against the action that the opponent took.")


class Decision(BaseModel):
    state: State
    situation: str
    action: str
    reply: str | None = Field(description="The label of the opponent's pick, where both picked at once.")
    cost: float = Field(description="What your action gave away against the equilibrium.")
    options: list[Option]


class Review(BaseModel):
    """From your side: payoff = value − cost + gifts + guesses + dice."""

    value: float = Field(description="What the game is worth under best play.")
    cost: float = Field(description="What your decisions gave away.")
    gifts: float = Field(description="What the opponent's decisions gave away.")
    guesses: float = Field(description="What came of how the hidden picks met.")
    dice: float = Field(description="What came of the rolls.")
    payoff: float
    decisions: list[Decision]
