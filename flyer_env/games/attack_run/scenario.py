"""The scenario file, and the stores that only flyers carry."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import Field, model_validator

from flyer_env.datasheets import Weapon
from flyer_env.documents import Document, Inches, Points, Text, Whole, keyword
from flyer_env.engine.battle import NOBODY
from flyer_env.errors import InputError, unknown
from flyer_env.games.skirmish.actions import MAX_STORES
from flyer_env.games.skirmish.scenario import MAX_UNITS, Setting, Unit
from flyer_env.rules.geometry import Point
from flyer_env.tabletop.ground import Coordinate

MAX_SUPER_HEAVIES = 3
GROUND_FIRE = 5
_SIDES = ("flyers", "troops"), ("defending_flyers", "ground")
BOMB_RANGE = 48
SMART_SURCHARGE = 1.5


class Store(NamedTuple):
    points: float
    profile: dict[str, Any]

    def smart(self) -> Store:
        name, rules = f"Smart {self.profile['name'].lower()}", f"{self.profile['rules']}, smart"
        return Store(self.points * SMART_SURCHARGE, self.profile | {"name": name, "rules": rules})


_BOMB = Store(5, {"name": "Bomb", "range": BOMB_RANGE, "strength": 4, "ap": 6, "rules": "one_use, bomb, pinning"})
_HEAVY = {
    "name": "Heavy bomb",
    "minimum_range": 12,
    "strength": 6,
    "ap": 4,
    "rules": "one_use, bomb, pinning, ordnance",
}
_HEAVY_BOMB = Store(20, _BOMB.profile | _HEAVY)
STORES = {
    "rockets": Store(10, {"name": "Rocket", "range": 1000, "strength": 8, "ap": 3, "rules": "one_use"}),
    "bombs": _BOMB,
    "heavy_bombs": _HEAVY_BOMB,
    "smart_bombs": _BOMB.smart(),
    "smart_heavy_bombs": _HEAVY_BOMB.smart(),
}

Stores = Annotated[Whole, Field(ge=0, le=MAX_STORES)]


class Flyer(Unit):
    """Its `points` leave out its stores."""

    unit_types: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        **Unit.unit_types,
        **{"flyer": {}, "transport": {}, "hover": {"vtol": True}},
    }

    vtol: bool = False
    lander: bool = False
    capacity: Annotated[Whole, Field(ge=0, le=100)] = 0
    rockets: Stores = 0
    bombs: Stores = 0
    heavy_bombs: Stores = 0
    smart_bombs: Stores = 0
    smart_heavy_bombs: Stores = 0

    @model_validator(mode="after")
    def _check_flyer(self) -> Self:
        if not self.is_vehicle:
            raise InputError("armour: a flyer is a vehicle, and needs it")
        if self.capacity and not (self.vtol or self.lander):
            raise InputError("capacity: a transport needs vtol or lander, to set its passengers down")
        if any(gun.traits.one_use and gun.count > MAX_STORES for gun in self.weapons):
            raise InputError(f"weapons: more than the limit of {MAX_STORES} one-use weapons of a kind")
        return self

    @cached_property
    def guns(self) -> tuple[Weapon, ...]:
        carried = (store.profile | {"count": count} for kind, store in STORES.items() if (count := getattr(self, kind)))
        return (*self.weapons, *map(Weapon.load, carried))

    @cached_property
    def cost(self) -> float:
        stores: float = sum(store.points * getattr(self, kind) for kind, store in STORES.items())
        return self.points + stores


class Troops(Unit):
    """A unit on the ground at `x`, `y`, or infantry in the flyer of its side that `aboard` names."""

    aboard: Text | None = None

    @model_validator(mode="after")
    def _check_troops(self) -> Self:
        if self.is_vehicle and self.aboard is not None:
            raise InputError("aboard: only infantry can be carried")
        if any(gun.has("bomb") for gun in self.weapons):
            raise InputError("weapons: only a flyer may carry bombs")
        return self


class Zone(Document):
    x: Coordinate
    y: Coordinate
    radius: Annotated[Inches, Field(ge=3, le=200)] = 12

    @cached_property
    def position(self) -> Point:
        return Point(self.x, self.y)


class Scenario(Setting):
    flyers: Annotated[tuple[Flyer, ...], Field(min_length=1, max_length=MAX_UNITS)]
    troops: Annotated[tuple[Troops, ...], Field(max_length=MAX_UNITS)] = ()
    ground: Annotated[tuple[Troops, ...], Field(min_length=1, max_length=MAX_UNITS)]
    defending_flyers: Annotated[tuple[Flyer, ...], Field(max_length=MAX_UNITS)] = ()
    """The ground side's."""
    ground_fire: Points | None = None
    troops_landed: Points = 0
    troops_rescued: Points = 0
    landing_zone: Zone | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.landing_zone and not self.surface.holds(self.landing_zone.position):
            raise InputError("landing_zone: its centre is off the table")
        for field in ("troops", "ground", "terrain"):
            self.check_on_table(field, getattr(self, field))
        for in_air, on_ground in _SIDES:
            flyers, troops = getattr(self, in_air), getattr(self, on_ground)
            if len(flyers) + len(troops) > MAX_UNITS:
                raise InputError(f"{in_air} and {on_ground}: more than the limit of {MAX_UNITS} units a side")
            if sum(flyer.super_heavy for flyer in flyers) > MAX_SUPER_HEAVIES:
                raise InputError(f"{in_air}: a detachment has at most {MAX_SUPER_HEAVIES} super-heavy flyers")
            carriers = [carrier_of(unit, flyers, on_ground) for unit in troops]
            for number, flyer in enumerate(flyers):
                load = sum(unit.models for unit, by in zip(troops, carriers, strict=True) if by == number)
                if load > flyer.capacity:
                    raise InputError(f"{in_air}[{number}].capacity: {flyer.capacity}, but {load} models are aboard")
        return self

    @property
    def forces(self) -> tuple[tuple[Unit, ...], ...]:
        return (*self.flyers, *self.troops), (*self.ground, *self.defending_flyers)

    @property
    def ground_fire_points(self) -> int:
        """They stand in for a ground war, so by default there are none where there is one."""
        usual = 0 if any(unit.aboard is None for unit in self.troops) else GROUND_FIRE
        return usual if self.ground_fire is None else self.ground_fire


def carrier_of(unit: Troops, force: Sequence[Unit], field: str = "") -> int:
    """The place in its force of the flyer in which it begins."""
    if unit.aboard is None:
        return NOBODY
    names = {number: each.name for number, each in enumerate(force) if isinstance(each, Flyer)}
    found = [number for number, name in names.items() if keyword(name) == keyword(unit.aboard)]
    if not found:
        raise InputError(f"{field}: aboard: {unknown('flyer', unit.aboard, names.values())}")
    if len(found) > 1:
        raise InputError(f"{field}: aboard: {len(found)} flyers are named {unit.aboard!r}; give each a name of its own")
    return found[0]
