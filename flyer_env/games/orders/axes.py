"""Each way in which a unit can stand, as an axis of an array, and the rules as sparse maps between axes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from flyer_env.combat.condition import Crew
from flyer_env.games.orders.forces import Forces
from flyer_env.games.orders.state import Order, Place, Unit
from flyer_env.games.orders.units import Ground, Profile, is_squad
from flyer_env.tabletop.damage_tables import WRECK, VehicleState

Stance = Order | Place
"""On the table under an Order, or in a place without one."""
Values = NDArray[np.float64]


def _choices(profile: Profile, life: int) -> list[Sequence[Any]]:
    """What each field of a body can be: every line of weapons, then the crew, then whether it is Immobilised."""
    counts = [weapon.count for weapon in profile.weapons]
    carried = profile.weapons_carried(life) if isinstance(profile, Ground) and is_squad(profile) else counts
    lines = zip(profile.weapons, carried, strict=True)
    weapons = [range(0 if profile.armour or weapon.is_store else count, count + 1) for weapon, count in lines]
    crew = (Crew.STEADY, Crew.SHAKEN) if profile.armour and profile.weapons else (Crew.STEADY,)
    return [*weapons, crew, (False, True) if profile.armour and isinstance(profile, Ground) else (False,)]


def _bodies(profile: Profile) -> Iterator[VehicleState]:
    for life in range(1, profile.life + 1):
        for *weapons, crew, immobilised in product(*_choices(profile, life)):
            if any(weapons) or not crew:
                yield VehicleState(life, tuple(weapons), crew, immobilised)


def _loads(forces: Forces, index: int) -> tuple[bool, ...]:
    flyer = forces.flyers.get(index)
    return (False, True) if flyer and flyer.passengers and flyer.can_hover else (False,)


def ways_to_stand(forces: Forces, index: int) -> float:
    """At most this many in one stance. It lists none of them."""
    profile = forces.profiles[index]
    lives = (np.prod([float(len(each)) for each in _choices(profile, life + 1)]) for life in range(profile.life))
    return float(sum(lives)) * len(_loads(forces, index))


class Axis:
    """The ways in which one unit can stand in some stances, stance by stance."""

    def __init__(self, forces: Forces, index: int, stances: tuple[Stance, ...]) -> None:
        self.stances = stances
        self.units = [
            Unit(body, Place.TABLE, stance, unloaded=unloaded)
            if isinstance(stance, Order)
            else Unit(body, stance, unloaded=unloaded)
            for stance in stances
            for body in ([WRECK] if stance is Place.DESTROYED else _bodies(forces.profiles[index]))
            for unloaded in _loads(forces, index)
        ]
        self._positions = {unit: position for position, unit in enumerate(self.units)}

    def __len__(self) -> int:
        return len(self.units)

    def find(self, unit: Unit) -> int:
        """Whether it is ready, and how many have attacked it, are not part of an axis."""
        return self._positions[Unit(unit.body, unit.place, unit.order, unloaded=unit.unloaded)]

    def where(self, test: Callable[[Unit], object]) -> NDArray[np.bool_]:
        return np.array([bool(test(unit)) for unit in self.units])


class Step(NamedTuple):
    """A rule that changes one or two units: a row for how they stand before it, and a column for how they end."""

    chances: csr_array
    indices: tuple[int, ...]
    shape: tuple[int, ...]

    @classmethod
    def of(
        cls,
        rule: Callable[..., Mapping[tuple[Unit, ...], float]],
        before: Mapping[int, Axis],
        after: Sequence[Axis],
    ) -> Step:
        rows, columns, chances = [], [], []
        for row, units in enumerate(product(*(axis.units for axis in before.values()))):
            for changed, chance in rule(*units).items():
                column = 0
                for axis, unit in zip(after, changed, strict=True):
                    column = column * len(axis) + axis.find(unit)
                rows.append(row)
                columns.append(column)
                chances.append(chance)
        shape = tuple(map(len, before.values()))
        size = int(np.prod(shape)), int(np.prod(list(map(len, after))))
        return cls(csr_array((chances, (rows, columns)), size), tuple(before), shape)

    def worth(self, later: Values) -> Values:
        """The values before the step, from those after it."""
        first = range(len(self.indices))
        moved = np.moveaxis(later, self.indices, first)
        earlier: Values = self.chances @ moved.reshape(self.chances.shape[1], -1)
        return np.moveaxis(earlier.reshape(*self.shape, *moved.shape[len(first) :]), first, self.indices)


def spread(values: NDArray[Any], indices: Sequence[int], dimensions: int) -> NDArray[Any]:
    """An array over these units' axes, shaped to broadcast over every unit's."""
    return np.moveaxis(values.reshape(values.shape + (1,) * (dimensions - values.ndim)), range(values.ndim), indices)
