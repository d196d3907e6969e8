"""What a campaign holds. Its roster is its scenario's flyers, each with one named pilot."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from itertools import count
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from flyer_env.datasheets import Datasheet
from flyer_env.datasheets.flyer import SkillNames
from flyer_env.datasheets.migration import from_format_1
from flyer_env.datasheets.skills import has_leader_ability
from flyer_env.documents import Document, Draft, Keyword, Text, Whole, keyword, listed
from flyer_env.errors import InputError, unknown
from flyer_env.games.air_war import Scenario
from flyer_env.games.air_war.army import FlyerEntry, Force
from flyer_env.games.air_war.state import SEAT_NAMES
from flyer_env.rules.condition import Fate

FORMAT_VERSION = 2
KILLS_A_SKILL = 5
MOST_KILLS_IN_A_BATTLE = 100
LOGGED_BATTLES = 50
REMEMBERED_ACES = 50
ACES_HIGH = "aces-high"
MISSIONS = ("fighter-sweep", "tactical-strike", "lightning-assault", "munitions-drop", ACES_HIGH, "crashing-thunder")

Count = Annotated[Whole, Field(ge=0)]
Result = Literal["blue", "red", "draw"]
Side = Annotated[Literal["blue", "red"], Keyword]


class Casualty(StrEnum):
    """What becomes of an Ace whose flyer is destroyed."""

    KIA = "kia"
    WIA = "wia"
    ESCAPE = "escape"


_WORDINGS = {
    Fate.WRECKED: "wreck wrecks",
    Fate.EXPLODED: "explode explodes explosion",
    Fate.CRASHED: "crash crashes crash_and_burn crash_burn crashed_and_burned crashes_and_burns",
    Casualty.KIA: "killed killed_in_action",
    Casualty.WIA: "wounded wounded_in_action",
    Casualty.ESCAPE: "escaped escapes",
}
_RESULTS = {wording: result for result, wordings in _WORDINGS.items() for wording in wordings.split()}
AsInTheTables = BeforeValidator(lambda typed: _RESULTS.get(keyword(typed), keyword(typed)))


class Sortie(Document):
    """One pilot's battle."""

    pilot: Text
    kills: Annotated[Whole, Field(ge=0, le=MOST_KILLS_IN_A_BATTLE)] = 0
    lost: Annotated[Fate, AsInTheTables] | None = None
    """How the flyer was destroyed."""
    casualty: Annotated[Casualty, AsInTheTables] | None = None
    skills: SkillNames = ()
    """Those gained."""
    stand_in: bool = False
    """The pilot was wounded, and somebody else flew."""


class Battle(Document):
    winner: Annotated[Result, Keyword] | None = None
    simulated: bool = False
    sorties: tuple[Sortie, ...] = ()


class FallenAce(Document):
    name: Text
    side: Side
    flyer: Text
    kills: Count
    battle: Count


class Pilot(Document):
    """One who has no flyer in the next mission."""

    side: Side
    name: Text
    datasheet: Datasheet
    kills: Count = 0
    skills: SkillNames = ()


def is_ace(pilot: FlyerEntry | Pilot) -> bool:
    return pilot.kills >= KILLS_A_SKILL or bool(pilot.skills)


def name_of(pilot: FlyerEntry) -> str:
    return pilot.name or pilot.datasheet.name


def with_pilots(scenario: Scenario, change: Callable[[str, FlyerEntry], FlyerEntry]) -> Scenario:
    """The scenario with each pilot changed, given their side. Command stays with its Wing, whoever now leads that."""
    fields = scenario.model_dump(exclude_unset=True)
    for side, force in zip(SEAT_NAMES, scenario.forces, strict=True):
        # As fields, because a copy of an entry still has the datasheet that was derived from its old skills.
        pilots = [change(side, pilot).model_dump(exclude_unset=True) | {"commander": False} for pilot in force.flyers]
        fields[side]["flyers"] = pilots
        for marked in (place for place, pilot in enumerate(force.flyers) if pilot.commander):
            wing = next(flight for flight in force.flights if marked in flight)
            leader = next(place for place in Force.load(fields[side]).leaders if place in wing)
            is_outranked = has_leader_ability(FlyerEntry.load(pilots[leader]).sheet)
            pilots[leader if is_outranked else marked]["commander"] = True
    return Scenario.load(fields)


def unused_name(stem: str, taken: Iterable[str]) -> str:
    folded = set(map(keyword, taken))
    return next(name for number in count(1) if keyword(name := f"{stem[:90]} {number}") not in folded)


def _enlisted(scenario: Scenario) -> Scenario:
    """One entry a flyer, with a name of its own and the skills on the pilot, who may die."""
    entries = [entry for force in scenario.forces for entry in force.flyers]
    given = Counter(keyword(entry.name) for entry in entries if entry.name)
    if twice := next((entry.name for entry in entries if entry.name and given[keyword(entry.name)] > 1), None):
        raise InputError(f"two pilots are called {twice!r}; give each a name of its own")
    uses = Counter(keyword(name_of(entry)) for force in scenario.forces for entry in force.pilots)
    taken, fields = list(map(name_of, entries)), scenario.model_dump(exclude_unset=True)
    for side, force in zip(SEAT_NAMES, scenario.forces, strict=True):
        fields[side]["flyers"] = []
        for entry in force.flyers:
            wings = [each["wing"] for each in fields[side]["flyers"] if each["wing"]]
            wings += [each.wing for each in force.flyers if each.wing]
            wing = entry.wing or (unused_name("Wing", wings) if entry.count > 1 else None)
            for place, at in enumerate(entry.places(scenario.brief.edges[SEAT_NAMES.index(side)].inward)):
                is_distinct = (entry.name and entry.count == 1) or uses[keyword(name_of(entry))] == 1
                taken.append(name := name_of(entry) if is_distinct else unused_name(name_of(entry), taken))
                own = {"name": name, "count": 1, "wing": wing, "commander": entry.commander and not place}
                own |= {"x": at.x, "y": at.y, "pattern": "none"} if at else {}
                own["skills"] = list(dict.fromkeys(entry.skills + entry.datasheet.skills))
                own["datasheet"] = entry.datasheet.changed(skills=()) if entry.datasheet.skills else entry.datasheet
                fields[side]["flyers"].append(entry.model_dump(exclude_unset=True) | own)
    return Scenario.load(fields)


class Campaign(Document):
    format_version: Annotated[Whole, Field(ge=1, le=FORMAT_VERSION)]
    missions: bool = False
    """Whether its battles are the `MISSIONS`. The scenario is then the next of them."""
    battles: Count = 0
    blue_wins: Count = 0
    red_wins: Count = 0
    scenario: Annotated[Scenario, AfterValidator(_enlisted)]
    resting: Annotated[tuple[Pilot, ...], BeforeValidator(listed)] = ()
    wounded: Annotated[tuple[Text, ...], BeforeValidator(listed)] = ()
    """The Aces who miss the next battle."""
    fallen: Annotated[tuple[FallenAce, ...], BeforeValidator(listed)] = ()
    log: Annotated[tuple[Battle, ...], BeforeValidator(listed)] = ()
    """The latest battles, the oldest first."""

    @classmethod
    def expanded(cls, typed: Any) -> Any:
        """Before the fields, because those of a scenario or of a later format would only be called unknown."""
        if isinstance(typed, Mapping):
            fields = {keyword(name): value for name, value in typed.items()}
            version = str(fields.get("format_version")).strip()[:9]
            if version.isdecimal() and int(version) > FORMAT_VERSION:
                raise InputError(f"format_version: {version} needs a later flyer-env; this one reads {FORMAT_VERSION}")
            if SEAT_NAMES[0] in fields:
                raise InputError("this is a scenario; start a campaign from it with `flyer campaign new --scenario`")
        return typed

    @classmethod
    def complete(cls, draft: Draft) -> None:
        if keyword(draft.get("format_version")) == "1" and "scenario" in draft:
            draft.update(format_version=FORMAT_VERSION, scenario=from_format_1(draft["scenario"], "air-war"))

    @model_validator(mode="after")
    def _check(self) -> Self:
        names = {keyword(pilot.name): pilot.name or "" for _, pilot in self.everyone}
        if len(names) < len(self.everyone):
            raise InputError("resting: give each pilot a name of its own")
        for name in (name for name in self.wounded if keyword(name) not in names):
            raise InputError(f"wounded: {unknown('pilot', name, names.values())}")
        if max(len(self.log), self.blue_wins + self.red_wins) > self.battles:
            raise InputError(f"battles: {self.battles} is fewer than the wins or the log show")
        return self

    @classmethod
    def begin(cls, scenario: Scenario) -> Campaign:
        return cls.load({"format_version": FORMAT_VERSION, "scenario": scenario})

    @property
    def roster(self) -> list[tuple[str, FlyerEntry]]:
        """Every pilot of the next battle, with their side."""
        return [(side, pilot) for side in SEAT_NAMES for pilot in getattr(self.scenario, side).flyers]

    @property
    def everyone(self) -> list[tuple[str, FlyerEntry | Pilot]]:
        return [*self.roster, *((pilot.side, pilot) for pilot in self.resting)]

    @property
    def mission(self) -> str | None:
        """The next, if it has one."""
        return MISSIONS[self.battles] if self.missions and self.battles < len(MISSIONS) else None

    @property
    def is_aces_high(self) -> bool:
        return self.mission == ACES_HIGH

    @property
    def winner(self) -> Result | None:
        """Once the missions are over. Equal wins go to the winner of the last."""
        if self.mission or not self.missions:
            return None
        if self.blue_wins != self.red_wins:
            return "blue" if self.blue_wins > self.red_wins else "red"
        return (self.log[-1].winner if self.log else None) or "draw"

    def check_open(self) -> None:
        if self.winner:
            raise InputError(f"the campaign's {len(MISSIONS)} missions have all been fought")

    def pilot(self, name: str) -> FlyerEntry:
        for _, pilot in self.roster:
            if keyword(pilot.name) == keyword(name):
                return pilot
        raise unknown("pilot", name, (name_of(pilot) for _, pilot in self.roster))

    def is_wounded(self, pilot: FlyerEntry | Pilot) -> bool:
        return keyword(pilot.name) in map(keyword, self.wounded)

    def next_scenario(self) -> Scenario:
        """The next battle, in which a stand-in with no kills flies for each wounded Ace."""
        self.check_open()

        def flying(_: str, pilot: FlyerEntry) -> FlyerEntry:
            stand_in = {"name": f"Stand-in for {name_of(pilot)[:80]}", "kills": 0, "skills": ()}
            return pilot.model_copy(update=stand_in) if self.is_wounded(pilot) else pilot

        return with_pilots(self.scenario, flying)
