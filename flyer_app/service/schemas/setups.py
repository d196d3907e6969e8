"""What a set-up form offers, and army lists. A plan and its answer are in `flyer_app.forces.plans`."""

from pydantic import BaseModel, Field

from flyer_app.forces.lines import Line
from flyer_app.service.schemas.lists import AgentEntry


class MenuItem(BaseModel):
    name: str
    title: str
    summary: str


class MenuGame(MenuItem):
    seats: list[str]
    missions: list[MenuItem] = Field(description="Empty for a game that takes no scenario.")


class MenuFlyer(BaseModel):
    id: str
    name: str
    faction: str
    points: int
    forge_world: bool


class Menu(BaseModel):
    games: list[MenuGame]
    flyers: list[MenuFlyer]
    skills: list[MenuItem]
    agents: list[AgentEntry]
    army_bytes: int = Field(description="The largest army list that is read.")
    body_bytes: int = Field(description="The largest request of any other kind.")


class ListedFlyer(BaseModel):
    line: Line = Field(description="For a plan's force.")
    name: str
    points: int


class ArmyList(BaseModel):
    name: str
    flyers: list[ListedFlyer] = Field(description="One for each model.")
    skipped: list[str] = Field(description="Each flyer that could not be read, and why.")
    notes: list[str] = Field(description="What was assumed or left out.")
