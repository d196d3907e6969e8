"""One side's turn, in every state at once. It follows the order of play in `Turns`.

Stances, such as Orders and who has yet to attack, are followed by recursion, and the arrays hold only the bodies.
Each method gives the first seat's values over a frame, from that point of the turn on.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from flyer_env.games.orders.exact.axes import Change, Frame, Mask, Values, stances, with_axes
from flyer_env.games.orders.exact.choice import Best, Decision, Legal, Mixed, Player
from flyer_env.games.orders.exact.exchanges import Exchange
from flyer_env.games.orders.exact.rules import Rules
from flyer_env.games.orders.state import Order, Phase, State, Unit
from flyer_env.games.orders.turn import (
    Choices,
    Move,
    Play,
    at_rest,
    departed,
    is_chasing,
    readied,
    uncounted,
)

Step = Change | Exchange


class OneTurn:
    """`following` gives the values once the turn is over. A seat that is not among `players` plays its best."""

    def __init__(
        self, rules: Rules, turn: int, side: int, following: Callable[[Frame], Values], players: Mapping[int, Player]
    ) -> None:
        self.rules, self.turns, self.forces = rules, rules.turns, rules.forces
        self.turn, self.side, self.following, self.players = turn, side, following, players
        self.own = self.forces.sides[side]
        self._known: dict[tuple[Phase, Frame], Values] = {}
        self._shared: dict[object, Values] = {}
        """Arrays that are the same whatever Orders the enemy is on, and those that are one step from them."""
        self._is_shared: set[int] = set()

    def ordering(self, frames: Sequence[Frame]) -> Iterator[Values]:
        """These frames differ only in the enemy's stances. They are taken together, since they share much work."""
        waiting = self.turns.waiting(self._state(Phase.ORDERS, frames[0]))
        if not waiting:
            yield from self._shooting(frames)
            return
        choices = [self._orders(frame, waiting) for frame in frames]
        for play in dict.fromkeys(play for choice in choices for play in choice.plays):
            takers = [(frame, choice) for frame, choice in zip(frames, choices, strict=True) if play in choice.plays]
            steps = [self._step(frame, waiting[0], play) for frame, _ in takers]
            later = self.ordering([after for after, _ in steps])
            for (_, choice), (_, step), values in zip(takers, steps, later, strict=True):
                choice.add(play, step.values_before(values))
        while choices:
            yield choices.pop(0).values

    def _orders(self, frame: Frame, waiting: list[int]) -> Best | Mixed:
        rules, flyer = self.rules, waiting[0]
        legal: dict[Play, Mask] = {Order.EVASIVE_ACTION: rules.everywhere}
        for order in (order for order in Order if self.turns.allows(order, self.turn, flyer)):
            if (where := rules.can_take(order, frame, flyer)) is not None:
                legal[order] = where
        if self.turns.may_bomb(self._state(Phase.ORDERS, frame)):
            for index in waiting:
                legal.update(rules.moves(Phase.ORDERS, frame, frame[index]).items())
        return self._choice(Phase.ORDERS, frame, self.side, legal, flyer)

    def _step(self, frame: Frame, flyer: int, play: Play) -> tuple[Frame, Step]:
        if isinstance(play, Order):
            change = self.rules.ordered(frame[flyer], play, self.rules.can_take(play, frame, flyer))
            return with_axes(frame, change.after), change
        assert play
        exchange = self.rules.attack(frame, play)
        return with_axes(frame, *exchange.after), exchange

    def _shooting(self, frames: Sequence[Frame]) -> Iterator[Values]:
        ground = [index for index in self.own if index not in self.forces.flyers]
        for frame in frames:
            yield self._changed(frame, readied, ground, partial(self.attacking, Phase.SHOOTING))
            self._known.clear()
        self._shared.clear()
        self._is_shared.clear()

    def attacking(self, phase: Phase, frame: Frame) -> Values:
        """In any phase after the Orders."""
        if (phase, frame) not in self._known:
            self._known[phase, frame] = self._attacking(phase, frame)
        return self._known[phase, frame]

    def _attacking(self, phase: Phase, frame: Frame) -> Values:
        legal: dict[Play, Mask] = {None: self.rules.everywhere}
        rules, parting = self.rules, phase is Phase.PARTING_SHOT
        if not parting:
            for index in (index for index in self.own if frame[index].stance.ready):
                legal.update(rules.moves(phase, frame, frame[index]).items())
        elif (leaving := self.turns.leaving(self._state(phase, frame))) is not None:
            for enemy in self.forces.reach[leaving]:
                legal.update(rules.moves_against(phase, frame[enemy], (frame[leaving],)).items())
        if len(legal) == 1:
            return self._next(phase, frame)
        choice = self._choice(phase, frame, self.side ^ parting, legal)
        for play in choice.plays:
            choice.add(play, self._attacked(phase, frame, play) if isinstance(play, Move) else self._next(phase, frame))
        return choice.values

    def _attacked(self, phase: Phase, frame: Frame, move: Move) -> Values:
        exchange = self.rules.attack(frame, move)
        after = with_axes(frame, *exchange.after)
        forgotten = () if any(map(is_chasing, stances(after))) else self.forces.side_flyers[1 - self.side]
        return self._values_before(exchange, self._changed(after, uncounted, forgotten, partial(self.attacking, phase)))

    def _next(self, phase: Phase, frame: Frame) -> Values:
        """When nothing more is done in this phase."""
        return self._changed(frame, at_rest, range(len(frame)), partial(self._rested, phase))

    def _rested(self, phase: Phase, frame: Frame) -> Values:
        if phase is Phase.SHOOTING and (leapers := [index for index in self.turns.leapers if index in self.own]):
            return self._changed(frame, readied, leapers, partial(self.attacking, Phase.ASSAULT))
        leaving = self.turns.leaving(self._state(phase, frame))
        if leaving is None:
            return self._changed(frame, _lapsed, self.forces.side_flyers[1 - self.side], self._end)
        gone = [leaving] if phase is Phase.PARTING_SHOT else []
        return self._changed(frame, departed, gone, partial(self.attacking, Phase.PARTING_SHOT))

    def _end(self, frame: Frame) -> Values:
        return self._share(frame, lambda: self.following(frame))

    def _changed(
        self, frame: Frame, rule: Callable[[Unit], Unit], indices: Sequence[int], then: Callable[[Frame], Values]
    ) -> Values:
        changes = [self.rules.axes.change(frame[index], rule) for index in indices]
        values = then(with_axes(frame, *(change.after for change in changes)))
        for change in changes:
            values = self._values_before(change, values) if change.positions else values
        return values

    def _values_before(self, step: Step, later: Values) -> Values:
        if id(later) not in self._is_shared:
            return step.values_before(later)
        return self._share((step, id(later)), lambda: step.values_before(later))

    def _share(self, key: object, compute: Callable[[], Values]) -> Values:
        if key not in self._shared:
            self._shared[key] = compute()
            self._is_shared.add(id(self._shared[key]))
        return self._shared[key]

    def _state(self, phase: Phase, frame: Frame) -> State:
        return State(self.turn, self.side, phase, stances(frame))

    def _choice(self, phase: Phase, frame: Frame, seat: int, legal: Legal, flyer: int = -1) -> Best | Mixed:
        if seat not in self.players:
            return Best(seat, legal)
        attacks = tuple(play for play in legal if isinstance(play, Move))
        choices = Choices(seat, attacks, tuple(order for order in Order if order in legal), flyer)
        return Mixed(Decision(self._state(phase, frame), choices, frame, legal), self.players[seat])


def _lapsed(unit: Unit) -> Unit:
    return unit._replace(order=None)
