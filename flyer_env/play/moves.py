"""A unit's whole move on a table: the run of small decisions, such as level, turn and distance, that make it.

Moves are found by playing copies of the battle, so they hold no rule of their own.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from flyer_env.dice import Dice, Event, RecordedDice
from flyer_env.engine.battle import Step, advance
from flyer_env.games.air_war.actions import FLAT_OUT
from flyer_env.games.air_war.state import Phase as AirWarPhase
from flyer_env.games.base import Game
from flyer_env.games.table import TableGame
from flyer_env.rules.geometry import Point, distance

_FLYING = "MODE BOOST EDGE ENTRY PIVOT MOVE BREAK_POINT BREAK_TURN CARRY_ON LAST_PIVOT FLAT_OUT"
_MOVING = {
    "air-war": f"{_FLYING} SPOT ADVANCE PACE RUN".split(),
    "attack-run": ["EDGE", "HEADING", "HALT", "HOVER", "PIVOT", "MOVE", "PACE"],
    "altitude": ["LEVEL", "EDGE", "TURN", "RUN_TURN", "SECOND_TURN", "DISTANCE", "WALK", "PACE"],
}
_FRESH_STARTS = "LAST_PIVOT", "SECOND_TURN"
"""Listing stops before these, and after an air war's entry, each of which would multiply the moves by ten or more."""


class Move(NamedTuple):
    """Where `rolls`, the rest is what comes of dice that all show their highest face."""

    unit: int
    actions: tuple[int, ...]
    names: tuple[str, ...]
    phases: tuple[str, ...]
    """The decision that each action answers, such as `PIVOT`."""
    path: tuple[Point, ...]
    """From where it stood or came on, to where it ends or leaves. It is empty if the unit is never on the table."""
    events: tuple[Event, ...]
    after: Any
    """A battle to look at, and not to play on: its agenda holds only what is left of this unit's steps."""
    goes_on: bool
    """Whether the seat's next decision belongs to this move too."""

    @property
    def end(self) -> Point | None:
        return self.path[-1] if self.path else None

    @property
    def heading(self) -> float:
        return float(self.after.units[self.unit].heading)

    @property
    def leaves(self) -> bool:
        """The table."""
        return self.has("leaves", "flies_off")

    @property
    def stalls(self) -> bool:
        """Or crashes, for want of room."""
        return self.has("stalls", "cannot_move")

    @property
    def rolls(self) -> bool:
        """Whether dice decide how it ends."""
        return self.has("die")

    def has(self, *codes: str) -> bool:
        return any(event.code in codes for event in self.events)


class _Highest(Dice):
    def roll(self, why: str = "", sides: int = 6, needs: int = 0) -> int:
        return sides

    def pick(self, weights: Sequence[float]) -> int:
        return max(range(len(weights)), key=weights.__getitem__)


def phase_of(game: TableGame[Any], step: Step) -> str:
    """Its name, such as `PIVOT`."""
    return (AirWarPhase if game.name == "air-war" else game.phases)(step.phase).name


def moving_actions(game: Game[Any], state: Any, seat: int) -> Sequence[int]:
    """The seat's legal actions that begin or continue a move. A game that has no table has none."""
    if not isinstance(game, TableGame) or game.name not in _MOVING or state.over or not state.decides(seat):
        return ()
    legal: list[int] = state.options[seat]
    if phase_of(game, state.now) == "FIRE":
        return [action for action in legal if action == FLAT_OUT]
    return legal if _is_moving(game, _own_steps(state)) else ()


def whole_moves(game: Game[Any], state: Any, seat: int) -> list[Move]:
    """Every way to make the present move. One that stops for dice, or to keep the list short, is taken up again."""
    if not (isinstance(game, TableGame) and (actions := moving_actions(game, state, seat))):
        return []
    return list(_branches(game, seat, _standing(state), actions))


def chosen_move(game: Game[Any], state: Any, seat: int, choose: Callable[[Any], int]) -> Move | None:
    """The move that `choose` makes, when asked for an action in each state, up to its end or its first die.

    It is None if the first action is no part of a move.
    """
    action = choose(state)
    if not (isinstance(game, TableGame) and action in moving_actions(game, state, seat)):
        return None
    move = _extended(game, seat, _standing(state), action)
    while move.goes_on:
        state = game.advance(state, (game.wait, action) if seat else (action, game.wait), _Highest())
        move = _extended(game, seat, move, action := choose(state))
    return move


def _own_steps(state: Any) -> list[Step]:
    """The deciding unit's, from the top of the agenda."""
    _, seat, unit, _ = state.now
    return list(takewhile(lambda step: (step.seat, step.unit) == (seat, unit), reversed(state.agenda)))[::-1]


def _is_moving(game: TableGame[Any], steps: Sequence[Step]) -> bool:
    """A question that comes in the middle of a move, such as whether to unload first, is a part of it."""
    return any(phase_of(game, step) in _MOVING[game.name] for step in steps)


def _standing(state: Any) -> Move:
    alone, unit = state.copy(), state.units[state.now.unit]
    alone.agenda[:] = _own_steps(state)
    return Move(state.now.unit, (), (), (), (unit.at,) if unit.on_table else (), (), alone, True)


def _branches(game: TableGame[Any], seat: int, move: Move, actions: Sequence[int]) -> Iterator[Move]:
    for action in actions:
        longer = _extended(game, seat, move, action)
        if longer.goes_on and longer.phases[-1] != "ENTRY" and phase_of(game, longer.after.now) not in _FRESH_STARTS:
            yield from _branches(game, seat, longer, longer.after.options[seat])
        else:
            yield longer


def _extended(game: TableGame[Any], seat: int, move: Move, action: int) -> Move:
    before, after, dice = move.after, move.after.copy(), RecordedDice(_Highest())
    advance(after, dice, *((game.wait, action) if seat else (action, game.wait)))
    path, unit = list(move.path), after.units[move.unit]
    told = [
        Point(facts["x"], facts["y"]) for _, facts in dice.events if "x" in facts and facts.get("unit") == move.unit
    ]
    for point in told + [unit.at] * unit.on_table:
        if not path or distance(path[-1], point) > 0.01:
            path.append(point)
    asked = not after.over and after.now.unit == move.unit and after.decides(seat)
    return Move(
        move.unit,
        (*move.actions, action),
        (*move.names, game.action_name(before, seat, action)),
        (*move.phases, phase_of(game, before.now)),
        tuple(path),
        (*move.events, *dice.events),
        after,
        asked and all(code != "die" for code, _ in dice.events) and _is_moving(game, _own_steps(after)),
    )
