"""A state as numbers, from one seat's point of view."""

from __future__ import annotations

from itertools import product

import numpy as np
from numpy.typing import NDArray

from flyer_env.games.base import Field
from flyer_env.games.inputs import numbered_inputs
from flyer_env.games.layout import numbered
from flyer_env.games.orders.attacks import Attack
from flyer_env.games.orders.forces import Forces
from flyer_env.games.orders.hints import Hints
from flyer_env.games.orders.state import Order, Phase, Place, State, Unit
from flyer_env.games.orders.turn import ATTACKING_ORDERS, Choices, Turns
from flyer_env.memo import Memo

GAIN_SCALE = 8
"""Gains are a small share of a force's points, so they are magnified and then kept within ±1."""

Features = NDArray[np.float32]

_ORDER_SLOTS = {order: slot for slot, order in enumerate(Order)}
_UNIT = (
    "flyer, on the table, Disengaged or in Reserve, share of structure, wounds or models left (a Drive Damaged is "
    "a third of a point), share of weapons left, share of those Shaken, "
    "attack still to make, attackers so far ÷ 5, points at stake, Dogfight value ÷ 30, passengers aboard, "
    "and its Order, one-hot"
)
_UNIT_SIZE, _STAKE = 11 + len(Order), 9
"""The second numbers the column of the points at stake, by which a network weighs a unit."""
_PHASES = tuple(Phase)[:-1]


class Observer:
    def __init__(self, forces: Forces, turns: Turns, hints: Hints) -> None:
        self.forces, self.turns, self.hints = forces, turns, hints
        slots = forces.slots
        self.fields = (
            Field("clock", 4, "share of the turns left, last turn, own turn, and whether it is the second seat"),
            Field("phase", len(_PHASES), "Orders, shooting, assault or parting shot, one-hot"),
            Field("own_units", slots * _UNIT_SIZE, f"for each: {_UNIT}"),
            Field("enemy_units", slots * _UNIT_SIZE, "the same"),
            Field("flyer_to_order", slots, "which own unit takes the next Order, one-hot"),
            Field(
                "order_gain", len(Order), "for each legal Order, the likely gain from the best attack that it allows"
            ),
            Field(
                "order_exposure", len(Order), "for each legal Order, the enemy's likely gain from attacking the flyer"
            ),
            Field("attack_gain", slots * slots, "for each legal `unit_…_attacks_…`, in that order, its likely gain"),
        )
        rows, orders = numbered(slots), [order.value for order in Order]
        columns = ["worth" if column == _STAKE else column for column in numbered(_UNIT_SIZE)]
        self.inputs = [
            *numbered_inputs(self.fields[:2]),
            *(f"{side}.{row}.{column}" for side, row, column in product(("own", "enemy"), rows, columns)),
            *(f"own.{row}.acting" for row in rows),
            *(f"options.{order}.{hint}" for hint in ("gain", "risk") for order in orders),
            *(f"options.unit_{own}_attacks_{enemy}.gain" for own in rows for enemy in rows),
        ]
        self.size = sum(field.size for field in self.fields)
        self.decision_size = sum(field.size for field in self.fields[-4:])
        self._no_decision = np.zeros(self.decision_size, np.float32)
        self._padding = [np.zeros((slots - len(side)) * _UNIT_SIZE, np.float32) for side in forces.sides]
        self._clocks = Memo(self._clock)
        self.units = Memo(self._unit)

    def encode(self, state: State, seat: int) -> Features:
        decision = self._no_decision
        if state.phase is not Phase.OVER and (choices := self.turns.choices[state]).seat == seat:
            decision = self.fill_decision(decision.copy(), self.hints, state, choices)
        return np.concatenate(
            [*self.board(state, seat, [self.units[each] for each in enumerate(state.units)]), decision]
        )

    def board(self, state: State, seat: int, units: list[Features]) -> list[Features]:
        """The parts that come before the decision's, given each unit's."""
        parts = [self._clocks[state.turn, state.side, state.phase, seat]]
        for side in (seat, 1 - seat):
            parts += units[self.forces.sides[side].start : self.forces.sides[side].stop]
            parts.append(self._padding[side])
        return parts

    def _clock(self, key: tuple[int, int, Phase, int]) -> Features:
        turn, side, phase, seat = key
        last = self.turns.last_turn
        clock = (last - turn) / last, turn == last, side == seat, seat
        return np.array([*clock, *(phase is each for each in _PHASES)], np.float32)

    def _unit(self, key: tuple[int, Unit]) -> Features:
        index, unit = key
        profile, flyer = self.forces.profiles[index], self.forces.flyers.get(index)
        if unit.place is Place.DESTROYED:
            return np.zeros(_UNIT_SIZE, np.float32)
        features = [
            flyer is not None,
            unit.place is Place.TABLE,
            (unit.place is Place.DISENGAGED) - (unit.place is Place.RESERVE),
            (unit.body.structure - unit.body.drive_damage / 3) / profile.life,
            sum(unit.body.weapons) / max(1, sum(weapon.count for weapon in profile.weapons)),
            bool(unit.body.crew) or unit.body.silenced / max(1, sum(unit.body.weapons)),
            unit.ready,
            unit.attackers / 5,
            self.hints.stake(index, unit),
            self.forces.value(index, unit) / 30 if flyer and unit.order else 0,
            bool(flyer and flyer.passengers and not unit.unloaded),
            *(unit.order is order for order in Order),
        ]
        return np.array(features, np.float32).clip(-1, 1)

    def fill_decision(self, features: Features, hints: Hints, state: State, choices: Choices) -> Features:
        """Into zeros, by feature. Given hints that are arrays, it fills in many states at once."""
        forces, units = self.forces, state.units
        gains, exposures, attacks = forces.slots, forces.slots + len(Order), forces.slots + 2 * len(Order)
        if choices.orders:
            features[forces.slot[choices.flyer]] = 1
        for order in choices.orders:
            if order in ATTACKING_ORDERS:
                features[gains + _ORDER_SLOTS[order]] = _scaled(hints.of_order(state, choices.flyer, order))
            features[exposures + _ORDER_SLOTS[order]] = _scaled(hints.exposure(units, choices.flyer, order))
        for move in (move for move in choices.attacks if move.attack is not Attack.BOMB_ALL):
            gain = hints.gain(move, units[move.attacker], units[move.enemy])
            features[attacks + forces.slot[move.attacker] * forces.slots + forces.slot[move.enemy]] = _scaled(gain)
        return features


def _scaled(gain: float) -> float:
    magnified = gain * GAIN_SCALE
    return magnified / (1 + abs(magnified))
