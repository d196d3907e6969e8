"""What a screen needs to draw a position of the Dogfight, Aces High or Dogfight 40,000."""

from pydantic import BaseModel, Field


class Plane(BaseModel):
    unit: int = Field(description="Its number in events.")
    seat: int
    name: str
    role: str
    hull_points: int
    full_hull_points: int
    marks: list[str] = Field(description="What ails or aids it, such as Shaken.")
    weapons: list[str] = Field(description="Those that are neither lost nor spent.")


class Fighter(Plane):
    pursuit: int
    agility: int
    turn: int = Field(description="The degrees by which it is turned from facing the other.")
    jinking: bool
    picks: list[str] = Field(description="What the faces 1, 2 and 3 of its die stand for in this table.")
    two_dice: bool = Field(description="Whether it hides two dice, so that its pick is the face that it leaves out.")
    pick: int | None = Field(description="From 0, while it lies revealed and an Interceptor chooses a die to keep.")


class FightScene(BaseModel):
    phase: str = Field(description="boost, interception, range, manoeuvre, pivot, attack or over.")
    hidden: bool = Field(description="Whether both now pick in secret.")
    distance: int
    fighters: list[Fighter] = Field(description="The Attacker and the Defender.")


class Squadron(BaseModel):
    round: int
    rounds: int
    to_the_death: bool
    planes: list[Plane] = Field(description="The Ace, and then the Wing.")


class Combatant(BaseModel):
    name: str
    seat: int
    kind: str = Field(description="flyer, vehicle or troops.")
    role: str = Field(description="The role whose outline suits a flyer.")
    points: int
    place: str = Field(description="table, reserve, disengaged or destroyed.")
    order: str | None
    life: int = Field(description="Its structure points, wounds or models.")
    full_life: int
    dogfight_value: int | None
    marks: list[str] = Field(description="Its damage, such as Shaken.")
    weapons: list[str] = Field(description="Those that are neither lost nor spent.")


class OpenAttack(BaseModel):
    action: str
    unit: int
    target: int


class Engagement(BaseModel):
    turn: int
    turns: int
    side: int = Field(description="The seat whose turn it is.")
    phase: str
    forces: list[str]
    units: list[Combatant] = Field(description="By their numbers in events.")
    ordering: int | None = Field(description="The flyer that takes the next Order.")
    attacks: list[OpenAttack] = Field(description="Those that can be made now.")


class Points(BaseModel):
    cause: str
    payoff: float = Field(description="To the first seat.")


class Scene(BaseModel):
    score: list[Points] = Field(description="They add up to the payoff, if the game ends now.")
    fight: FightScene | None = Field(None, description="The Dogfight that is being fought.")
    squadron: Squadron | None = Field(None, description="In Aces High.")
    engagement: Engagement | None = Field(None, description="In Dogfight 40,000.")
