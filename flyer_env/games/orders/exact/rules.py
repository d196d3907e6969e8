"""What can be done in each state of a frame, and the steps that do it. Every turn of a scenario shares them."""

from __future__ import annotations

from functools import cache, partial, reduce
from operator import or_

import numpy as np

from flyer_env.games.orders.exact.axes import Axes, Axis, Change, Frame, Mask
from flyer_env.games.orders.exact.exchanges import Exchange, Exchanges
from flyer_env.games.orders.state import Order, Phase, Place
from flyer_env.games.orders.turn import NEEDING_A_TARGET, Move, Turns, is_screened
from flyer_env.memo import Memo


class Rules:
    def __init__(self, turns: Turns) -> None:
        self.forces, self.turns = turns.forces, turns
        self.axes = Axes(self.forces)
        self.everywhere: Mask = np.ones((1,) * len(self.forces.profiles), np.bool_)
        self._exchanges = Exchanges(self.forces, self.axes)
        self._ordering = cache(lambda flyer, order: partial(turns.ordered, flyer, order))
        self._moves, self._takers = Memo(self._find_moves, limit=20_000), Memo(self._find_takers, limit=20_000)

    def moves(self, phase: Phase, frame: Frame, own: Axis) -> dict[Move, Mask]:
        """`Turns.moves`, with where each can be made."""
        return self.moves_against(phase, own, self._in_reach(frame, own))

    def moves_against(self, phase: Phase, own: Axis, enemies: Frame) -> dict[Move, Mask]:
        return self._moves[phase, own, enemies]

    def can_take(self, order: Order, frame: Frame, flyer: int) -> Mask | None:
        """Where the flyer has whatever target the Order needs. None if that is nowhere."""
        if order not in NEEDING_A_TARGET:
            return self.everywhere
        if order is Order.INTERCEPT:
            enemies = (frame[enemy] for enemy in self.forces.enemy_flyers(flyer))
            in_play = [other.alive for other in enemies if other.stance.place is Place.TABLE and other.alive.any()]
            return reduce(or_, in_play) if in_play else None
        return self._takers[self.ordered(frame[flyer], order).after, self._in_reach(frame, frame[flyer])]

    def ordered(self, own: Axis, order: Order, where: Mask | None = None) -> Change:
        """Leaving out the bodies that can take the Order nowhere, such as the Shaken, makes later arrays smaller."""
        wanted = None
        if where is not None and order in (Order.RAM, Order.GROUND_ATTACK):
            wanted = tuple(where.swapaxes(0, own.index).reshape(len(own), -1).any(axis=1).flat)
        return self.axes.change(own, self._ordering(own.index, order), wanted)

    def attack(self, frame: Frame, move: Move) -> Exchange:
        return self._exchanges.of[move, frame[move.attacker], frame[move.enemy]]

    def _in_reach(self, frame: Frame, own: Axis) -> Frame:
        return tuple(frame[enemy] for enemy in self.forces.reach[own.index])

    def _find_takers(self, key: tuple[Axis, Frame]) -> Mask | None:
        """Each enemy is taken alone, since an escort stops attacks but not Orders."""
        own, enemies = key
        each = [legal for other in enemies for legal in self.moves_against(Phase.SHOOTING, own, (other,)).values()]
        return reduce(or_, each) if each else None

    def _find_moves(self, key: tuple[Phase, Axis, Frame]) -> dict[Move, Mask]:
        phase, own, enemies = key
        escorts = (other.alive for other in enemies if other.stance.order is Order.ESCORT)
        unescorted, moves = ~reduce(or_, escorts, ~self.everywhere), {}
        for other in (other for other in enemies if other.stance.place is Place.TABLE):
            each = [
                self.turns.open[phase, own.index, unit, other.index, other.stance] if unit.place is Place.TABLE else ()
                for unit in own.units
            ]
            for move in max(each, key=len):
                legal = own.spread([move in open_to_it for open_to_it in each]) & other.alive
                moves[move] = legal & unescorted if is_screened(move, other.stance) else legal
        return {move: legal for move, legal in moves.items() if legal.any()}
