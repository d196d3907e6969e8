"""From a player's choices to a scenario, with each force's points and whatever is illegal about it."""

from __future__ import annotations

import re
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field

from flyer_app.forces.deployment import Battlefield
from flyer_app.forces.forms import FORMS, Fields, Form, Roll
from flyer_app.forces.lines import (
    STRICT,
    Line,
    Name,
    Scalar,
    Slot,
    datasheet_of,
    options_of,
    parsed,
    sheet_of,
    slots_of,
)
from flyer_app.forces.settings import Setting
from flyer_app.forces.wording import plainly
from flyer_app.in_play import InPlay, in_play
from flyer_env.datasheets import Datasheet
from flyer_env.datasheets.roster import every_id
from flyer_env.documents import Document, read_file
from flyer_env.errors import InputError, unknown

MAX_LINES = 120
"""Far more than any game allows, so that a long army list can be shown and then cut down."""
USUAL = "usual"


class Plan(BaseModel):
    model_config = STRICT | {"json_schema_extra": {"examples": [{"forces": {"attacker": [{"flyer": "dakkajet"}]}}]}}

    game: Name = "dogfight"
    mission: Name = Field(USUAL, description="One of the game's. `random:7` is the random battle of that number.")
    scenario: str | None = Field(None, description="A scenario in YAML or JSON, in place of a mission.")
    forces: dict[Name, Annotated[list[Line], Field(max_length=MAX_LINES)]] = Field(
        default_factory=dict, description="By seat. A seat that is left out has the mission's own."
    )
    rules: dict[Name, Scalar] = Field(default_factory=dict, description="Those that the game lacks are passed over.")


class Offer(BaseModel):
    name: str
    points: int


class Unit(BaseModel):
    line: Line
    name: str
    points: float = 0
    is_flyer: bool = True
    summary: str = Field("", description="Its weapons and its passengers.")
    datasheet: dict[str, Any] | None = Field(None, description="A flyer's, if it has one.")
    in_play: InPlay | None = Field(None, description="Its numbers, in a game between two flyers.")
    options: list[str] = Field([], description="What it has bought.")
    slots: list[Slot] = []
    settings: list[Setting] = []
    places: list[list[float]] = Field([], description="The x and y at which it starts, or each of a Wing does.")
    problem: str | None = None


class Force(BaseModel):
    seat: str
    title: str
    points: float
    units: list[Unit]
    ground: list[Offer] = Field(description="The ground units that may be added.")
    rules: list[Setting] = Field([], description="Those of a plan's `rules` that are about this force alone.")


class Prepared(BaseModel):
    request: dict[str, Any] | None = Field(None, description="The fields that ask for this game, if it is legal.")
    problem: str | None = Field(None, description="Why it is not.")
    is_duel: bool = Field(False, description="Whether each force is one line.")
    has_skills: bool = False
    forces: list[Force] = []
    battlefield: Battlefield | None = None
    rules: list[Setting] = []
    notes: list[str] = Field([], description="What is ignored, and what is chosen for the players.")
    opponents: list[str] = Field([], description="The agents that can play it.")
    slow: list[str] = Field([], description="Those of them that must first solve a large game.")
    opponent: str | None = Field(None, description="The one to suggest.")


class _Enrolled(NamedTuple):
    unit: Unit
    roll: Roll | None = None
    entry: Fields | None = None


@cache
def catalogue() -> dict[str, Fields]:
    """The games, with their missions."""
    games: dict[str, Fields] = read_file(Path(__file__).with_name("missions.yaml"))
    return games


def prepare(plan: Plan) -> Prepared:
    """An illegal plan is described as far as it can be, so that the player can see what to change."""
    try:
        form = _form(plan)
    except InputError as error:
        return Prepared(problem=str(error))
    fields, scenario = form.fields(), form.scenario
    names: dict[str, str] = {}
    forces = [_force(form, fields, seat, plan.forces.get(name), names) for seat, name in enumerate(form.seats)]
    problem = next((unit.problem for force in forces for unit in force.units if unit.problem), None)
    for path in form.rules:
        if (name := path.rpartition(".")[2]) in plan.rules:
            _put(fields, path, plan.rules[name])
    try:
        scenario = form.model.load(fields)
    except InputError as error:
        problem = problem or plainly(str(error), names)
    offered = (form.rule(path, scenario) for path in form.rules)
    rules = {rule.name: rule.model_copy(update={"value": plan.rules.get(rule.name, rule.value)}) for rule in offered}
    for force, side in zip(forces, form.sides, strict=True):
        if side.count_rule:
            force.rules, force.points = [rules.pop(side.count_rule)], force.points * getattr(scenario, side.count_rule)
    return Prepared(
        request=None if problem else {"game": plan.game, **form.request(fields)},
        problem=problem,
        is_duel=form.is_duel,
        has_skills=form.has_skills,
        forces=forces,
        battlefield=form.battlefield(),
        rules=list(rules.values()),
    )


def _form(plan: Plan) -> Form:
    if plan.game not in FORMS:
        raise unknown("game", plan.game, FORMS)
    kind = FORMS[plan.game]
    for seat in plan.forces.keys() - set(kind.seats):
        raise unknown("seat", seat, kind.seats)
    return kind(kind.scenario_of(plan.game, _source(plan)))


def _source(plan: Plan) -> object:
    """What the game's `scenario` setting is given. Text never names a file."""
    if plan.scenario is not None:
        if not plan.scenario.strip():
            raise InputError("the scenario has no text yet")
        return scenario_fields(plan.scenario)
    missions = {USUAL: {}} | catalogue()[plan.game].get("missions", {})
    if "random" in missions and re.fullmatch(r"random(:\d{1,9})?", plan.mission):
        return f"random:{plan.mission.partition(':')[2] or 0}"
    if plan.mission not in missions:
        raise unknown("mission", plan.mission, missions)
    return missions[plan.mission].get("scenario")


def scenario_fields(text: str) -> Fields:
    if not isinstance(fields := parsed(text), dict):
        raise InputError("expected fields written as `name: value`")
    return fields


def _got(fields: Any, path: str) -> Any:
    for name in path.split("."):
        fields = fields.get(name, ())
    return fields


def _put(fields: Fields, path: str, value: object) -> None:
    *holders, name = path.split(".")
    (fields.setdefault(holders[0], {}) if holders else fields)[name] = value


def _force(form: Form, fields: Fields, seat: int, lines: list[Line] | None, names: dict[str, str]) -> Force:
    """Any `lines` take the place of the force in `fields`. `names` gets the player's words for each of its fields."""
    side = form.sides[seat]
    rolls = list(dict.fromkeys(filter(None, (side.flyers, side.ground))))
    held = {roll: _got(fields, roll.path) for roll in rolls}
    own = [(roll, entry) for roll in rolls for entry in ([held[roll]] if form.is_duel else held[roll])]
    usual = [Line(own=place, flyer=_roster_id(entry)) for place, (_, entry) in enumerate(own)]
    chosen = usual if lines is None else (lines or usual)[:1] if form.is_duel else lines
    form.begin([own[line.own][1] for line in chosen if line.own is not None and line.own < len(own)])
    enrolled = [_enrol(form, seat, line, own) for line in chosen]
    if lines is not None and all(each.entry for each in enrolled):
        for roll in rolls:
            entries = [each.entry for each in enrolled if each.roll == roll]
            _put(fields, roll.path, entries[0] if form.is_duel else entries)
        form.renew(fields, seat, any(each.roll == side.flyers and each.unit.line.own is not None for each in enrolled))
    owner = side.title.partition(",")[0]
    for roll in rolls:
        units = [each.unit for each in enrolled if each.roll == roll]
        kind = "units" if side.flyers == side.ground else "flyers" if roll == side.flyers else "ground units"
        names |= {form.seats[seat]: f"{owner}'s force", roll.path: f"{owner}'s {kind}"}
        names |= {f"{roll.path}[{place}]": f"{owner}'s {unit.name}" for place, unit in enumerate(units)}
    return Force(
        seat=form.seats[seat],
        title=side.title,
        points=sum(each.unit.points for each in enrolled),
        units=[each.unit for each in enrolled],
        ground=[Offer(name=each["name"], points=each["points"]) for each in form.ground_units(seat)],
    )


def _roster_id(entry: Fields) -> str | None:
    """Of a flyer that is just as the roster has it."""
    flyer_id = entry.get("id")
    return flyer_id if flyer_id in every_id() and datasheet_of(flyer_id) == datasheet_of(entry) else None


def _enrol(form: Form, seat: int, line: Line, own: list[tuple[Roll, Fields]]) -> _Enrolled:
    unit = Unit(line=line, name=line.name or "Unreadable unit")
    try:
        roll, entry = _origin(form, seat, line, own)
        flyer = form.flyer_in(entry, roll) if entry else None
        if flyer or not entry:
            sheet = _describe_flyer(unit, form, sheet_of(line, flyer))
            entry = form.with_flyer(entry, sheet.model_dump(mode="json"))
        unit.is_flyer = roll == form.sides[seat].flyers and entry.get("flies", line.ground is None)
        unit.name = entry.get("name") or unit.name
        unit.settings = form.complete(entry, roll, seat, line)
        _describe(unit, checked := roll.model.load(entry))
        unit.places = list(map(list, form.places(checked, seat)))
    except InputError as error:
        unit.problem = plainly(str(error), {})
        return _Enrolled(unit)
    return _Enrolled(unit, roll, entry)


def _origin(form: Form, seat: int, line: Line, own: list[tuple[Roll, Fields]]) -> tuple[Roll, Fields]:
    """Where a line belongs, and the fields that it starts from: none for a new flyer."""
    side = form.sides[seat]
    if line.own is not None:
        if line.own >= len(own):
            raise InputError(f"own: the mission gives this force only {len(own)} units")
        return deepcopy(own[line.own])
    if line.ground is None:
        return side.flyers, {}
    offered = {each["name"]: each for each in form.ground_units(seat)}
    if line.ground not in offered or not side.ground:
        raise unknown("ground unit", line.ground, offered)
    return side.ground, dict(offered[line.ground])


def _describe_flyer(unit: Unit, form: Form, sheet: Datasheet) -> Datasheet:
    unit.name, unit.datasheet = sheet.name, sheet.model_dump(mode="json")
    unit.in_play = in_play(sheet) if form.is_duel else None
    if (bought := options_of(sheet)) is not None:
        unit.options, unit.slots = bought, slots_of(sheet)
    return sheet


def _describe(unit: Unit, checked: Document) -> None:
    """The games' units have no common type, but they name alike what they share."""
    profile: Any = getattr(checked, "datasheet", checked)
    count, passengers = getattr(checked, "count", 1), getattr(checked, "passengers", None)
    unit.name = f"{count} × " * (count > 1) + unit.name
    unit.points = count * (getattr(profile, "cost", profile.points) + (passengers.points if passengers else 0))
    weapons = [
        f"{each.count} × ".removeprefix("1 × ") + each.name for each in getattr(profile, "guns", profile.weapons)
    ]
    models, carrier = getattr(profile, "models", 1), getattr(profile, "aboard", None)
    parts = [f"{models} models"] * (models > 1) + (weapons or ["Unarmed"]) + [f"aboard the {carrier}"] * bool(carrier)
    parts += [f"carrying {getattr(passengers, 'name', 'troops')}"] * bool(passengers)
    parts += [f"flying in {wing}"] if (wing := getattr(checked, "wing", None)) else []
    unit.summary = ", ".join(parts)
