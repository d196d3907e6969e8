"""A state as numbers, from one seat's side."""

from __future__ import annotations

from array import array
from collections.abc import Hashable, Sequence
from math import hypot
from operator import attrgetter
from struct import Struct
from typing import TYPE_CHECKING, Generic

import numpy as np
from numpy.typing import NDArray

from flyer_env.combat.condition import Crew
from flyer_env.games.base import Field
from flyer_env.memo import Memo
from flyer_env.tabletop.damage_tables import VehicleState
from flyer_env.tabletop.skirmish.state import P, State, X
from flyer_env.tabletop.skirmish.survey import Facts, direction

if TYPE_CHECKING:
    from flyer_env.games.staged.game import StagedGame

_CONDITION = "strength left", "points", "weapons left", "Shaken", "Stunned or pinned", "Immobilised"
# An observation is joined from runs of bytes, most of them remembered, which is far quicker than a list of floats.
_three, _four = Struct("3f").pack, Struct("4f").pack
_NOWHERE = _three(0, 0, 0)


def _packed(numbers: Sequence[float]) -> bytes:
    return array("f", numbers).tobytes()


class Observer(Generic[P, X]):
    def __init__(self, game: StagedGame[P, X]) -> None:
        self.game = game
        self._rows = Memo(self._row)
        self._row_size = row = len(_CONDITION) + len(game.places) + len(game.details)
        self._posture = attrgetter(*game.posture)
        self._asked = {name: _packed([name == other for other in game.decisions]) for name in (None, *game.decisions)}
        self._span = hypot(*game.table)
        self._padding = [_packed([0] * (game.slots - len(side)) * (row + 3)) for side in game.sides]
        side, actions = game.slots * (row + 3), len(game.actions)
        self._no_facts = _packed([0] * (2 + 3 * actions))
        unit = "; ".join((", ".join(_CONDITION), f"its place ({', '.join(game.places)})", *game.details))
        self.fields = (
            Field("situation", 4, "seat, share of the turns begun, payoff so far, whether the decision is one's own"),
            Field("decision", len(game.decisions), f"one of {', '.join(game.decisions)}"),
            Field("actor", row + 4, f"the acting unit: {unit}; x, y, and its heading's cosine and sine"),
            Field("own", side, "each unit's condition and place; how far it is ahead of the actor, left of it, away"),
            Field("enemy", side, "the same for each enemy"),
            Field("stakes", 2, "how much 1 stands for in `gain` and `risk`, and in `gap`"),
            Field("gain", actions, "for each legal action, the points that it may win, above the least of them"),
            Field("risk", actions, "likewise, the points that it may cost"),
            Field("gap", actions, "likewise, the inches that it leaves to the unit's goal"),
        )

    def observe(self, state: State[P, X], seat: int) -> NDArray[np.float32]:
        game, actor = self.game, state.actor
        deciding = actor is not None and game.owners[actor] == seat
        lead = max(-1.0, min(1.0, game.payoff(state))) * (1 - 2 * seat)
        parts = [_four(seat, state.turn / game.setting.turns, lead, deciding), self._asked[state.decision]]
        self._add_units(parts, state, seat, game.sides[seat][0] if actor is None else actor)
        parts.append(self._no_facts)
        numbers = array("f", b"".join(parts))
        if deciding and actor is not None and state.decision is not None:
            options = game.legal_actions(state, seat)
            self._add_facts(numbers, options, game.decisions[state.decision].facts(state, actor, options))
        return np.array(numbers, np.float32)

    def _add_units(self, parts: list[bytes], state: State[P, X], seat: int, actor: int) -> None:
        game, conditions, pieces, rows, span = self.game, state.conditions, state.pieces, self._rows, self._span
        (x, y), (east, north) = pieces[actor].at, direction(pieces[actor].heading)
        posture = self._posture
        parts.append(rows[actor, conditions[actor], posture(pieces[actor])])
        parts.append(_four(2 * x / game.table.width - 1, 2 * y / game.table.depth - 1, east, north))
        for side in (seat, 1 - seat):
            for unit in game.sides[side]:
                condition, piece = conditions[unit], pieces[unit]
                parts.append(rows[unit, condition, posture(piece)])
                if condition.structure and piece.place not in game.absent:
                    across, up = (piece.at[0] - x) / span, (piece.at[1] - y) / span
                    parts.append(_three(across * east + up * north, up * east - across * north, hypot(across, up)))
                else:
                    parts.append(_NOWHERE)
            parts.append(self._padding[side])

    def _row(self, key: tuple[int, VehicleState, Hashable]) -> bytes:
        number, (structure, weapons, crew, immobilised), posture = key
        if not structure:
            return _packed([0] * self._row_size)
        unit = self.game.units[number]
        armed = sum(weapons) / (sum(unit.fresh.weapons) or 1)
        flags = crew is Crew.SHAKEN, crew is Crew.STUNNED, immobilised, *self.game.posture_numbers(posture)
        return _packed([structure / unit.fresh.structure, unit.cost / self.game.stake, armed, *flags])

    def _add_facts(self, into: array[float], options: Sequence[int], facts: Sequence[Facts]) -> None:
        """Scaled to the differences between the options, so that a small matter is as plain to see as a great one."""
        gains, risks, gaps = zip(*facts, strict=True)
        least_gain, least_risk, least_gap = min(gains), min(risks), min(gaps)
        stake, size = self.game.stake, len(self.game.actions)
        points = max(max(gains) - least_gain, max(risks) - least_risk, stake / 500)
        inches = max(max(gaps) - least_gap, 1.0)
        first = len(into) - 3 * size
        into[first - 2], into[first - 1] = min(1.0, 5 * points / stake), min(1.0, 2 * inches / self._span)
        for action, (gain, risk, gap) in zip(options, facts, strict=True):
            into[first + action] = (gain - least_gain) / points
            into[first + size + action] = (risk - least_risk) / points
            into[first + 2 * size + action] = (gap - least_gap) / inches
