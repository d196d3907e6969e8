"""Where each game's scenario keeps its forces and its rules, and what a player may set on a unit."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

from flyer_app.forces.deployment import UNIT_RADIUS, Battlefield, Disc, Feature, boxes_of, free_spot
from flyer_app.forces.lines import Line
from flyer_app.forces.settings import Setting, field_setting, setting
from flyer_app.phrases import label
from flyer_env.datasheets import Datasheet
from flyer_env.documents import Document, keyword, read_file
from flyer_env.errors import InputError
from flyer_env.games import aces_high, air_war, altitude, attack_run, orders
from flyer_env.games.air_war import army
from flyer_env.games.air_war.patterns import SHAPES
from flyer_env.games.air_war.tables import Pattern
from flyer_env.games.altitude.scenario import Combatant
from flyer_env.games.attack_run.scenario import STORES, Flyer, Troops
from flyer_env.games.dogfight import DEFAULT_MATCHUP, Options
from flyer_env.games.orders import units
from flyer_env.games.skirmish.muster import catalogue
from flyer_env.registry import make_game
from flyer_env.rules.geometry import Edge, Point

Fields = dict[str, Any]
_NOBODY = "Nobody"
_BUNKER = {"name": "Bunker", "type": "bunker", "points": 55}
_AIR_WAR_UNITS: dict[str, list[Fields]] = read_file(air_war.DEFAULT_SCENARIO.with_name("muster.yaml"))
_DOGFIGHT_RULES = tuple(Options.model_fields)


class Roll(NamedTuple):
    """A field of a scenario that holds units, such as `blue.flyers`."""

    path: str
    model: type[Document]


class Side(NamedTuple):
    title: str
    flyers: Roll
    ground: Roll | None = None
    count_rule: str | None = None
    """In a duel, the rule that says how many of its one flyer it has."""


class Matchup(Options):
    """A Dogfight has no scenario, so this stands for one."""

    attacker: Datasheet
    defender: Datasheet


class Form:
    """Of a game between two flyers. One is made for each plan, from its mission's scenario."""

    model: ClassVar[type[Document]] = Matchup
    seats: ClassVar[Sequence[str]] = "attacker", "defender"
    sides: Sequence[Side] = Side("Attacker", Roll("attacker", Datasheet)), Side("Defender", Roll("defender", Datasheet))
    rules: Sequence[str] = _DOGFIGHT_RULES
    is_duel: ClassVar[bool] = True
    has_skills: ClassVar[bool] = True

    def __init__(self, scenario: Any) -> None:
        self.scenario = scenario

    @classmethod
    def scenario_of(cls, game: str, source: object) -> Document:
        if source is not None:
            raise InputError(f"the game {game} takes no scenario")
        return Matchup.load(dict(zip(cls.seats, DEFAULT_MATCHUP, strict=True)))

    def fields(self) -> Fields:
        """Without those that were left out, since one's default may depend on another."""
        fields: Fields = self.scenario.model_dump(mode="json")
        return {name: fields[name] for name in fields if name in self.scenario.model_fields_set}

    def request(self, fields: Fields) -> Fields:
        """The part of an API request that asks for this scenario."""
        return {seat: fields.pop(seat) for seat in self.seats} | {"options": fields}

    def rule(self, path: str, scenario: Document) -> Setting:
        *holders, name = path.split(".")
        holder = getattr(scenario, holders[0]) if holders else scenario
        return field_setting(type(holder), name, dict(holder))

    def ground_units(self, seat: int) -> list[Fields]:
        """Those that may be added."""
        return []

    def flyer_in(self, entry: Fields, roll: Roll) -> object:
        """The datasheet of one of the scenario's own units, if it has one."""
        return entry

    def with_flyer(self, entry: Fields, sheet: Fields) -> Fields:
        return sheet

    def begin(self, kept: Sequence[Fields]) -> None:
        """Before a force is put together, sees which of the mission's own units it keeps."""

    def complete(self, entry: Fields, roll: Roll, seat: int, line: Line) -> list[Setting]:
        """Gives a unit its line's settings and whatever else it lacks, and says what may be set."""
        return []

    def renew(self, fields: Fields, seat: int, keeps_flyers: bool) -> None:
        """After a force has changed, drops what no longer describes it."""

    def battlefield(self) -> Battlefield | None:
        return None

    def places(self, unit: Any, seat: int) -> list[Point]:
        """Where a checked unit's models start on the table."""
        return []


class WithScenario(Form):
    @classmethod
    def scenario_of(cls, game: str, source: object) -> Document:
        scenario: Document = vars(make_game(game, scenario=source))["scenario"]
        return scenario

    def request(self, fields: Fields) -> Fields:
        return {"options": {"scenario": fields}}


class AcesHigh(WithScenario):
    model = aces_high.Scenario
    sides = Side("Ace", Roll("ace", Datasheet)), Side("Wing", Roll("wing", Datasheet), count_rule="count")
    rules = "count", "rounds", "to_the_death", "random_skill", *_DOGFIGHT_RULES

    def fields(self) -> Fields:
        ace = self.scenario.ace.with_skills(*self.scenario.skills)
        return super().fields() | {"ace": ace.model_dump(mode="json"), "skills": []}

    def renew(self, fields: Fields, seat: int, keeps_flyers: bool) -> None:
        if not keeps_flyers:
            fields |= {"name": None, "faction": None} if seat else {"name": None}


class Forces(WithScenario):
    """Of a game with several units a side. In the older systems, a unit is `based_on` a datasheet."""

    is_duel, has_skills = False, False

    def ground_units(self, seat: int) -> list[Fields]:
        return catalogue()["infantry"] + catalogue()["vehicles"]

    def flyer_in(self, entry: Fields, roll: Roll) -> object:
        return None

    def with_flyer(self, entry: Fields, sheet: Fields) -> Fields:
        return {"based_on": sheet}


class Orders(Forces):
    model, seats = orders.Scenario, orders.Orders.seats
    sides = tuple(
        Side(label(seat), Roll(f"{seat}.flyers", units.Flyer), Roll(f"{seat}.ground", units.Ground)) for seat in seats
    )
    rules = "turns", "jump_assault"

    def ground_units(self, seat: int) -> list[Fields]:
        known = units.Ground.model_fields
        offered = (unit for unit in super().ground_units(seat) if not unit.get("jump"))
        return [{name: value for name, value in unit.items() if name in known} for unit in offered]

    def complete(self, entry: Fields, roll: Roll, seat: int, line: Line) -> list[Setting]:
        return _plain(entry, roll, line, ["in_reserve"])

    def renew(self, fields: Fields, seat: int, keeps_flyers: bool) -> None:
        if not keeps_flyers:
            fields[self.seats[seat]]["name"] = f"{label(self.seats[seat])} army"


def _plain(entry: Fields, roll: Roll, line: Line, names: Sequence[str]) -> list[Setting]:
    """Settings that are just fields of the unit."""
    own = [name for name in names if name in roll.model.model_fields]
    entry |= {name: line.settings[name] for name in own if name in line.settings}
    return [field_setting(roll.model, name, entry) for name in own]


class OnATable(Forces):
    homes: Sequence[Edge] = Edge.SOUTH, Edge.NORTH

    def __init__(self, scenario: Any) -> None:
        super().__init__(scenario)
        self.taken: list[Disc] = [(piece.position, piece.radius) for piece in scenario.terrain]
        self.taken += [(at, UNIT_RADIUS) for at in self.standing()]

    def standing(self) -> Iterator[Point]:
        return (
            at for seat, force in enumerate(self.scenario.forces) for unit in force for at in self.places(unit, seat)
        )

    def places(self, unit: Any, seat: int) -> list[Point]:
        is_away = isinstance(unit, Flyer) or getattr(unit, "aboard", None) or getattr(unit, "reserve", False)
        return [] if is_away else [unit.position]

    def battlefield(self) -> Battlefield | None:
        features = [Feature(**dict(piece)) for piece in self.scenario.terrain]
        features += [Feature(**dict(mark), is_goal=True) for mark in getattr(self.scenario, "objectives", ())]
        if zone := getattr(self.scenario, "landing_zone", None):
            features.append(Feature(name="Landing zone", **dict(zone), is_goal=True))
        return Battlefield(**self.scenario.surface._asdict(), features=features)

    def place(
        self,
        entry: Fields,
        seat: int,
        line: Line,
        allowed: Callable[[Point], bool] = lambda at: True,
        places: Callable[[Point], Sequence[Point]] = lambda at: [at],
    ) -> list[Setting]:
        table = self.scenario.surface
        if entry.get("x") is None:
            entry["x"], entry["y"] = spot = free_spot(table, self.homes[seat], self.taken, allowed, places)
            self.taken += [(at, UNIT_RADIUS) for at in places(spot)]
        entry |= {axis: line.settings[axis] for axis in "xy" if axis in line.settings}
        return [
            setting(axis, entry[axis], minimum=0, maximum=side, step=1) for axis, side in zip("xy", table, strict=True)
        ]


class AttackRun(OnATable):
    model, seats = attack_run.Scenario, attack_run.AttackRun.seats
    sides = (
        Side("Air", Roll("flyers", Flyer), Roll("troops", Troops)),
        Side("Ground", Roll("defending_flyers", Flyer), Roll("ground", Troops)),
    )
    rules = ("turns",)

    def complete(self, entry: Fields, roll: Roll, seat: int, line: Line) -> list[Setting]:
        is_placed = roll.model is Troops and not entry.get("aboard")
        return self.place(entry, seat, line) if is_placed else _plain(entry, roll, line, list(STORES))

    def begin(self, kept: Sequence[Fields]) -> None:
        """Passengers whose flyer is gone start on the ground."""
        names = {keyword(entry["name"]) for entry in kept}
        for entry in kept:
            if entry.get("aboard") and keyword(entry["aboard"]) not in names:
                entry |= {"aboard": None, "x": None}


class Altitude(OnATable):
    model, seats = altitude.Scenario, altitude.Altitude.seats
    sides = tuple(Side(label(seat), Roll(seat, Combatant), Roll(seat, Combatant)) for seat in seats)
    rules = "turns", "high_drops"

    def complete(self, entry: Fields, roll: Roll, seat: int, line: Line) -> list[Setting]:
        offered = []
        if entry.get("flies") or (line.ground is None and line.own is None):
            entry["altitude"] = keyword(line.settings.get("altitude", entry.get("altitude", "attack")))
            offered.append(setting("altitude", label(entry["altitude"]), choices=["Ground", "Attack", "High"]))
        return offered + self.place(entry, seat, line)


class AirWar(OnATable):
    model, seats = air_war.Scenario, air_war.AirWar.seats
    has_skills = True

    def __init__(self, scenario: Any) -> None:
        super().__init__(scenario)
        self.homes, roles = scenario.brief.edges, (", the Invader", ", the Warden") if scenario.mission else ("", "")
        self.sides = [
            Side(label(seat) + role, Roll(f"{seat}.flyers", army.FlyerEntry), Roll(f"{seat}.ground", army.Troops))
            for seat, role in zip(self.seats, roles, strict=True)
        ]
        own = ["graded"] * bool(scenario.mission) + ["superiority_weight"] * (not scenario.table)
        self.rules = "turns", *own, *(f"options.{name}" for name in _DOGFIGHT_RULES)

    def standing(self) -> Iterator[Point]:
        return (unit.at for seat in (0, 1) for unit in self.scenario.enlisted(seat) if unit.at)

    def places(self, unit: Any, seat: int) -> list[Point]:
        if isinstance(unit, army.FlyerEntry):
            return list(filter(None, unit.places(self.homes[seat].inward)))
        return super().places(unit, seat)

    def battlefield(self) -> Battlefield | None:
        if (field := super().battlefield()) and self.scenario.mission:
            field.zones = [boxes_of(self.scenario.surface, zone.holds) for zone in self.scenario.brief.zones]
        return field if self.scenario.table else None

    def rule(self, path: str, scenario: Document) -> Setting:
        most = {"maximum": self.scenario.brief.last_turn} if path == "turns" else {}
        return super().rule(path, scenario).model_copy(update=most)

    def ground_units(self, seat: int) -> list[Fields]:
        if not self.scenario.table or not self._may(seat, "ground"):
            return []
        return _AIR_WAR_UNITS["ground"] + [_BUNKER] * self._may(seat, "ground", "deployed")

    def flyer_in(self, entry: Fields, roll: Roll) -> object:
        sheet = entry.get("datasheet")
        return sheet and sheet | {"skills": list(dict.fromkeys(sheet["skills"] + entry["skills"]))}

    def with_flyer(self, entry: Fields, sheet: Fields) -> Fields:
        return entry | {"datasheet": sheet, "skills": []}

    def _may(self, seat: int, *words: str) -> bool:
        """Whether the mission allows a unit that these words describe."""
        own = {"warden" if seat else "invader", *words}
        return not any(need.most == 0 and own.issuperset(need.units.split()) for need in self.scenario.brief.needs)

    def complete(self, entry: Fields, roll: Roll, seat: int, line: Line) -> list[Setting]:
        is_flyer = roll.model is army.FlyerEntry
        offered = self._crew(entry, roll, seat, line) if is_flyer else []
        if not self.scenario.table:
            return offered
        usual = entry.get("x") is not None if is_flyer else not entry.get("reserve")
        kind = "flyer" if is_flyer else "ground"
        ways = [way for way in (True, False) if self._may(seat, kind, "deployed" if way else "reserve")]
        is_deployed = ways[0] if len(ways) == 1 else bool(line.settings.get("deployed", usual))
        offered += [setting("deployed", is_deployed)] * (len(ways) > 1)
        zone = self.scenario.brief.zones[seat].holds
        if not is_flyer:
            entry["reserve"] = not is_deployed
            return offered + (self.place(entry, seat, line, zone) if is_deployed else [])
        if not is_deployed:
            entry |= {"x": None, "y": None, "pattern": Pattern.NONE}
            return offered
        patterns = [Pattern.NONE, *(shape.pattern for shape in SHAPES if len(shape.stations) == entry.get("count", 1))]
        pattern = keyword(line.settings.get("pattern", entry.get("pattern")))
        entry["pattern"] = pattern if pattern in patterns else Pattern.NONE
        if patterns[1:]:
            offered.append(
                setting("pattern", label(entry["pattern"]), choices=list(dict.fromkeys(map(label, patterns))))
            )
        wing = army.FlyerEntry.load(entry | {"x": 0, "y": 0})
        return offered + self.place(
            entry, seat, line, zone, lambda at: self.places(wing.model_copy(update=at._asdict()), seat)
        )

    def _crew(self, entry: Fields, roll: Roll, seat: int, line: Line) -> list[Setting]:
        entry |= {"wing": line.wing} if line.wing else {}
        entry |= {"name": None} if line.name else {}
        carries = self.scenario.mission == "munitions-drop" and seat == 0
        offered = _plain(entry, roll, line, ["count", *["munitions"] * carries])
        if entry["datasheet"]["transport"]:
            aboard = entry.get("passengers")
            troops = {each["name"]: each for each in filter(None, [*_AIR_WAR_UNITS["passengers"], aboard])}
            chosen = str(line.settings.get("passengers", aboard["name"] if aboard else _NOBODY))
            entry["passengers"] = troops.get(chosen)
            offered.append(setting("passengers", chosen, choices=[_NOBODY, *troops]))
        return offered

    def renew(self, fields: Fields, seat: int, keeps_flyers: bool) -> None:
        force = fields[self.seats[seat]]
        is_mixed = any(force["faction"] not in each["datasheet"]["factions"] for each in force["flyers"])
        if force["faction"] and is_mixed and not force["detachment"]:
            force |= {"name": None, "faction": None}


FORMS: dict[str, type[Form]] = {
    "dogfight": Form,
    "tactics": Form,
    "aces-high": AcesHigh,
    "air-war": AirWar,
    "orders": Orders,
    "attack-run": AttackRun,
    "altitude": Altitude,
}
