"""The ways in which a unit can stand, as the axes of arrays that hold a value for every state at once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_env.errors import InputError
from flyer_env.games.orders.forces import Forces
from flyer_env.games.orders.size import carried, drive_states
from flyer_env.games.orders.state import Unit, Units
from flyer_env.games.orders.units import Profile
from flyer_env.rules.condition import Crew
from flyer_env.tabletop.damage_tables import WRECK, VehicleState

Values = NDArray[np.float64]
Mask = NDArray[np.bool_]


def _bodies(profile: Profile, ranking: tuple[int, ...]) -> Iterator[VehicleState]:
    yield WRECK
    guns = [line for line in ranking for _ in range(profile.weapons[line].count) if not profile.weapons[line].is_store]
    for life, lost in product(range(1, profile.life + 1), range(len(guns) * profile.is_vehicle + 1)):
        left = [count - guns[:lost].count(line) for line, count in enumerate(carried(profile, life))]
        lines = (
            range(0 if weapon.is_store else count, count + 1)
            for weapon, count in zip(profile.weapons, left, strict=True)
        )
        for weapons, (immobilised, drive_damage) in product(product(*lines), drive_states(profile)):
            yield (steady := VehicleState(life, weapons, Crew.STEADY, immobilised, 0, drive_damage))
            if profile.structure_points > 1:
                yield from (steady._replace(silenced=count + 1) for count in range(sum(weapons)))
            elif profile.armour and any(weapons):
                yield steady._replace(crew=Crew.SHAKEN)


class Places(dict[Any, int]):
    """Each item's position in a sequence."""

    def __init__(self, items: Iterable[Any]) -> None:
        super().__init__((item, position) for position, item in enumerate(items))

    def __missing__(self, item: Any) -> int:
        raise InputError("state: it cannot arise in this scenario")


@dataclass(frozen=True, eq=False)
class Axis:
    """One unit in one stance, with each of some bodies. Equal axes are one object."""

    index: int
    stance: Unit
    """Everything but the body."""
    bodies: tuple[VehicleState, ...]
    dimensions: int

    def __len__(self) -> int:
        return len(self.bodies)

    @cached_property
    def units(self) -> Units:
        return tuple(map(self.stance.with_body, self.bodies))

    @cached_property
    def alive(self) -> Mask:
        return self.spread([body.structure > 0 for body in self.bodies])

    def spread(self, values: Sequence[Any]) -> NDArray[Any]:
        """An item for each body, shaped to broadcast over every unit's axis."""
        array = np.array(values)
        shape = (len(self) if index == self.index else 1 for index in range(self.dimensions))
        return array.reshape(*shape, *array.shape[1:])


Frame = tuple[Axis, ...]
"""Each unit's axis."""


def stances(frame: Frame) -> Units:
    return tuple(axis.stance for axis in frame)


def with_axes(frame: Frame, *axes: Axis) -> Frame:
    changed = list(frame)
    for axis in axes:
        changed[axis.index] = axis
    return tuple(changed)


class Change(NamedTuple):
    """A rule that needs no dice and changes one unit."""

    after: Axis
    positions: tuple[int, ...] | None
    """Where each body goes, unless they all stay where they are."""

    def values_before(self, later: Values) -> Values:
        """The values before the change, from those after it."""
        return later if self.positions is None else later.take(self.positions, self.after.index)


class Axes:
    """Makes a scenario's axes."""

    def __init__(self, forces: Forces) -> None:
        self.bodies = [tuple(_bodies(each, forces.rankings[index])) for index, each in enumerate(forces.profiles)]
        self.numbers = list(map(Places, self.bodies))
        self._axis, self.change = cache(Axis), cache(self._change)

    def of(self, index: int, stance: Unit, bodies: Iterable[VehicleState]) -> Axis:
        ranked = tuple(sorted(set(bodies), key=self.numbers[index].__getitem__))
        return self._axis(index, stance._replace(body=WRECK), ranked, len(self.bodies))

    def only(self, units: Units) -> Frame:
        """The frame of one state."""
        return tuple(self.of(index, unit, [unit.body]) for index, unit in enumerate(units))

    def _change(self, axis: Axis, rule: Callable[[Unit], Unit], wanted: tuple[bool, ...] | None = None) -> Change:
        """Bodies that are not `wanted` are left out of the axis that follows, and get any value."""
        bodies = [rule(unit).body for unit in axis.units]
        kept = (body for row, body in enumerate(bodies) if wanted is None or wanted[row])
        after = self.of(axis.index, rule(axis.stance), kept)
        places = Places(after.bodies)
        positions = tuple(places.get(body, 0) for body in bodies)
        return Change(after, None if positions == tuple(range(len(after))) else positions)
