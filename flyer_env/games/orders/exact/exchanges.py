"""An attack's odds for every way in which its two units can stand, as one sparse matrix.

Playing `exchange` out for each pair is far too slow. But once the Dogfight's margin is known the two units suffer
independently, so the matrix is put together from each one's own odds.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array, vstack

from flyer_env.dice import Dice, odds_of
from flyer_env.games.orders import attacks
from flyer_env.games.orders.attacks import AIR_TO_AIR, BOMBING_RUNS, NEEDING_NO_WEAPON, RAM_STRENGTH, Attack
from flyer_env.games.orders.exact.axes import Axes, Axis, Places, Values
from flyer_env.games.orders.exact.kernels import Offsets, Rows, fill_means, joint_odds, offsets
from flyer_env.games.orders.forces import Forces, Salvo
from flyer_env.games.orders.shooting import Fire, Target, strike, volley
from flyer_env.games.orders.state import Order, Unit
from flyer_env.games.orders.turn import Move, departed
from flyer_env.memo import Memo
from flyer_env.tabletop.damage_tables import WRECK, VehicleState

Harm = tuple[tuple[Any, ...], ...]
"""Rules that befall a body one after another. Each is a function of `(dice, ..., body)`, and those other arguments."""


class Part(NamedTuple):
    """For each unit of an axis: its body once it has fired, and what befalls the other unit."""

    bodies: Sequence[VehicleState]
    harms: Sequence[Harm]


Case = tuple[Any, Part, Part]
"""A chance, which may be an array by pair, and then the attacker's part and the target's."""


@dataclass(frozen=True, eq=False)
class Exchange:
    odds: Rows
    """A row for each pair of bodies before it, and a column for each pair after."""
    before: tuple[Axis, Axis]
    after: tuple[Axis, Axis]

    def values_before(self, later: Values) -> Values:
        """The values before the attack, from those after it."""
        shape, pair = list(later.shape), (self.before[0].index, self.before[1].index)
        shape[pair[0]], shape[pair[1]] = map(len, self.before)
        earlier = np.empty(shape)
        fill_means(
            self.odds, later.ravel(), _LAYOUTS[later.shape, pair], earlier.ravel(), _LAYOUTS[earlier.shape, pair]
        )
        return earlier


def _layout(key: tuple[tuple[int, ...], tuple[int, int]]) -> tuple[Offsets, Offsets]:
    shape, pair = key
    steps = [np.arange(length) * prod(shape[index + 1 :]) for index, length in enumerate(shape)]
    return offsets(steps[index] for index in pair), offsets(s for index, s in enumerate(steps) if index not in pair)


_LAYOUTS = Memo(_layout, limit=2048)


class _Fates:
    """What every harm that has been met does to each of one unit's bodies."""

    def __init__(self, numbers: Places) -> None:
        self.numbers = numbers
        self.matrices: list[csr_array] = []
        self.number_of = cache(self._number_of)

    def _number_of(self, harm: Harm) -> int:
        if len(harm) == 1:
            matrix = self._of_rule(*harm[0])
        elif harm:
            matrix = self.matrices[self.number_of(harm[:-1])] @ self.matrices[self.number_of(harm[-1:])]
        else:
            matrix = eye_array(len(self.numbers), format="csr")
        self.matrices.append(matrix)
        vars(self).pop("rows", None)
        return len(self.matrices) - 1

    def _of_rule(self, rule: Any, *arguments: Any) -> csr_array:
        def befall(dice: Dice, body: VehicleState) -> Any:
            return rule(dice, *arguments, body) if body.structure else body

        entries = [
            (chance, row, self.numbers[after])
            for body, row in self.numbers.items()
            for after, chance in odds_of(befall, body).items()
        ]
        chances, rows, columns = zip(*entries, strict=True)
        return csr_array((chances, (rows, columns)), (len(self.numbers),) * 2)

    @cached_property
    def rows(self) -> Rows:
        """By harm, then by body."""
        stacked = vstack(self.matrices, format="csr")
        return Rows(stacked.indptr.astype(np.int64), stacked.indices.astype(np.uint32), stacked.data)

    def rows_for(self, part: Part, other: Part) -> NDArray[np.int64]:
        """By this unit's body and the other's."""
        harms = np.array(list(map(self.number_of, other.harms))) * len(self.numbers)
        return np.asarray(np.add.outer([self.numbers[body] for body in part.bodies], harms))


class Exchanges:
    def __init__(self, forces: Forces, axes: Axes) -> None:
        self.forces, self.axes = forces, axes
        self.fates = list(map(_Fates, axes.numbers))
        self.of = Memo(self._exchange, limit=20_000)
        self._parts = Memo(self._dogfight_part, limit=20_000)

    def _exchange(self, key: tuple[Move, Axis, Axis]) -> Exchange:
        """A pair that cannot make the attack has an empty row."""
        (index, enemy, attack), own, other = key
        unit = own.stance._replace(order=Order.GROUND_ATTACK) if attack in BOMBING_RUNS else own.stance
        target = departed(other.stance) if other.stance.order is Order.DISENGAGE else other.stance
        target = target._replace(attackers=target.attackers + (attack in AIR_TO_AIR))
        fires = attack in NEEDING_NO_WEAPON or [bool(salvo.fires) for salvo in self._salvoes(*key)]
        possible = np.outer(own.alive.ravel() & fires, other.alive)
        cases = list((self._dogfight if attack in AIR_TO_AIR else self._one_sided)(*key))
        by_case = (
            [possible * chance for chance, _, _ in cases],
            [self.fates[index].rows_for(part, answer) for _, part, answer in cases],
            [self.fates[enemy].rows_for(answer, part).T for _, part, answer in cases],
        )
        chances, own_rows, other_rows = (np.stack(each, axis=2).reshape(-1, len(cases)) for each in by_case)
        width = len(self.axes.bodies[enemy])
        odds = joint_odds(chances, own_rows, other_rows, self.fates[index].rows, self.fates[enemy].rows, width)
        own_fates, other_fates = np.divmod(odds.columns, width)
        own_after, rows = self._reached(index, unit.stood_down(), own_fates)
        other_after, columns = self._reached(enemy, target, other_fates)
        odds = odds._replace(columns=(rows * len(other_after) + columns).astype(np.uint32))
        return Exchange(odds, (own, other), (own_after, other_after))

    def _reached(self, index: int, stance: Unit, fates: NDArray[Any]) -> tuple[Axis, NDArray[Any]]:
        """The axis of just these bodies, and where each is on it."""
        reached = np.bincount(fates) > 0
        axis = self.axes.of(index, stance, (self.axes.bodies[index][number] for number in np.flatnonzero(reached)))
        return axis, (np.cumsum(reached) - 1)[fates]

    def _salvoes(self, move: Move, own: Axis, other: Axis) -> list[Salvo]:
        index, enemy, attack = move
        return [
            attacks.weapons_for(self.forces, attack, index, unit, enemy, other.stance) if alive else _NO_SALVO
            for unit, alive in zip(own.units, own.alive.ravel(), strict=True)
        ]

    def _one_sided(self, move: Move, own: Axis, other: Axis) -> Iterator[Case]:
        forces, (index, enemy, attack) = self.forces, move
        if attack is Attack.BANZAI:
            dive = attacks.banzai, forces.flyers[index], forces.target(enemy, other.stance.order)
            yield 1.0, Part([WRECK] * len(own), [(dive,)] * len(own)), _passive(other)
        elif attack is Attack.LEAP:
            blows = [_fired(salvo.fires) for salvo in self._salvoes(move, own, other)]
            yield 1.0, Part(_rested(own), blows), _passive(other, (attacks.come_down, forces.profiles[index]))
        else:
            bodies = [body.recovered() for body in own.bodies] if attack in BOMBING_RUNS else _rested(own)
            yield 1.0, _firing(bodies, self._salvoes(move, own, other)), _passive(other)

    def _dogfight(self, move: Move, own: Axis, other: Axis) -> Iterator[Case]:
        forces, (index, enemy, attack) = self.forces, move
        advantage = np.subtract.outer(self._values(own), self._values(other))
        rolls = attacks.dogfight_margin.odds(0, other.stance.attackers)
        rammed = 0.0
        for margin in range(advantage.min() + min(rolls), advantage.max() + max(rolls) + 1):
            chance = sum(chance * (advantage == margin - roll) for roll, chance in rolls.items())
            if attack is Attack.RAM and margin > 0:
                rammed += chance
            else:
                yield (
                    chance,
                    self._parts[margin, own, enemy, other.stance],
                    self._parts[-margin, other, index, own.stance],
                )
        if attack is Attack.RAM:
            hits = odds_of(Dice.test, attacks.ram_needs(forces.flyers[index]))[True]
            struck = [(_collide, forces.target(axis.index, axis.stance.order)) for axis in (own, other)]
            yield rammed * hits, _passive(own, struck[1]), _passive(other, struck[0])
            yield rammed * (1 - hits), _passive(own), _passive(other)

    def _values(self, axis: Axis) -> list[int]:
        """A wreck has none, and takes another's."""
        return [self.forces.value(axis.index, u if u.body.structure else axis.units[-1]) for u in axis.units]

    def _dogfight_part(self, key: tuple[int, Axis, int, Unit]) -> Part:
        margin, axis, enemy, target = key
        salvoes = [
            attacks.dogfight_salvo(self.forces, margin, axis.index, unit, enemy, target) if alive else _NO_SALVO
            for unit, alive in zip(axis.units, axis.alive.ravel(), strict=True)
        ]
        return _firing(_rested(axis), salvoes)


_NO_SALVO = Salvo((), (), 0.0)


def _rested(axis: Axis) -> Sequence[VehicleState]:
    """A unit that makes its own attack stands down as it does."""
    return [body.recovered() for body in axis.bodies] if axis.stance.ready else axis.bodies


def _passive(axis: Axis, *harm: tuple[Any, ...]) -> Part:
    return Part(_rested(axis), [harm] * len(axis))


def _firing(bodies: Sequence[VehicleState], salvoes: Sequence[Salvo]) -> Part:
    spent = [body._replace(weapons=salvo.left) for body, salvo in zip(bodies, salvoes, strict=True)]
    return Part(spent, [_fired(salvo.fires) for salvo in salvoes])


def _fired(fires: tuple[Fire, ...]) -> Harm:
    return tuple((volley, (fire,)) for fire in fires)


def _collide(dice: Dice, target: Target, body: VehicleState) -> VehicleState:
    """A `Hit` equals only itself, so one made beforehand would be a new harm every time."""
    return strike(dice, attacks.collision(target, RAM_STRENGTH), body)
