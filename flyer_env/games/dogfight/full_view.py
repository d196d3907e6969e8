"""A fuller view of a Dogfight than its observation, which hides Jink saves, rear arcs and an Interceptor's two dice.

Like the observation's firepower, it comes from the dice rules and not from the solver. Each phase is shown only what
bears on it, so that a network has less to mistake for a pattern.
"""

from __future__ import annotations

from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_env.games.base import SEATS, Field, once_per_game
from flyer_env.games.dogfight import rules
from flyer_env.games.dogfight.game import STANCES, Dogfight
from flyer_env.games.dogfight.observation import PHASES, STAT_SPAN, side_of
from flyer_env.games.dogfight.state import ATTACKER, DISTANCES, PICKS, Conditions, Phase, Position, State
from flyer_env.games.dogfight.tables import sets_two_dice
from flyer_env.memo import Memo

_VOLLEYS = 4
FIELDS = (
    Field("phase", len(PHASES), "one-hot, as in the observation"),
    Field("situation", 9, "seat, winner, lead, who sets two dice, the four advantages, and who closes in"),
    Field("picks", 2 * len(PICKS), "while a die is kept, one-hot: the one left out, and the Defender's"),
    Field("volleys", 1 + _VOLLEYS, "in the Attack: the stakes; then the mean loss and kills of each side's fire"),
    Field("stances", 1 + _VOLLEYS * len(STANCES), "in the Manoeuvre: the same after each side's every pivot or Jink"),
    Field("ranges", 1 + 4 * len(DISTANCES), "in the Interception: the stakes; then each side's best trade by range"),
)
_LOW_STAKES = 0.05


def _chooser(stance: tuple[tuple[int, int], int | None]) -> int | None:
    """The winner of the Manoeuvre who brings it about. Either may leave the flyers head-on."""
    (attacker, defender), jinking = stance
    return 1 if attacker else 0 if defender else jinking


def _seen_by(seat: int) -> list[int]:
    """The stances in an order that means the same to either seat."""
    return sorted(range(len(STANCES)), key=lambda place: side_of(_chooser(STANCES[place]), seat))


class _Prospects(NamedTuple):
    volleys: NDArray[np.float64]
    """By distance and stance: the loss and the kills that the seat's volley deals, then those that it suffers."""
    ranges: NDArray[np.float64]
    """The trade of fire if the seat wins the Manoeuvre, without the lead and with it, and then if the other does."""


def _prospects(game: Dogfight, key: tuple[Conditions, int]) -> _Prospects:
    (conditions, seat), alike = key, game.exchange.standard_ranges
    volleys = {
        far: [[game.volley(conditions, side, Position(far, *each)) for side in (seat, 1 - seat)] for each in STANCES]
        for far in set(alike.values())
    }
    table = np.array([volleys[alike[far]] for far in DISTANCES]).reshape(len(DISTANCES), len(STANCES), _VOLLEYS)
    gain, kills, risk, killed = np.moveaxis(table, 2, 0)
    trade = gain * (1 - killed / 2) - risk * (1 - kills / 2)  # either may shoot first
    best = []
    for side, lead in product((seat, 1 - seat), (False, True)):
        won, legal = State(Phase.PIVOT, conditions, winner=side, lead=lead), list[int]()
        rules.add_choices(game.matchup, won, side, legal)
        reached = [rules.after_choice(game.matchup, won, side, action).position[1:] for action in legal]
        best.append((np.max if side == seat else np.min)(trade[:, list(map(STANCES.index, reached))], axis=1))
    return _Prospects(table, _scaled(np.array(best)))


@once_per_game
def _kept(game: Any) -> Memo[tuple[Conditions, int], _Prospects]:
    return Memo(partial(_prospects, game))


def _scaled(numbers: NDArray[np.float64]) -> NDArray[np.float64]:
    """The largest, and each as about its share of that: good play depends on their ratios."""
    stakes = np.abs(numbers).max()
    return np.append(stakes, numbers / (stakes + _LOW_STAKES))


_ORDERS = [_seen_by(seat) for seat in SEATS]
*_STARTS, SIZE = np.cumsum([0, *(field.size for field in FIELDS)]).tolist()


def full_view(game: Dogfight, state: State, seat: int) -> NDArray[np.float32]:
    seen, keeps, matchup = np.zeros(SIZE, np.float32), state.phase is Phase.KEEP, game.matchup
    phase, sign = state.table if keeps else state.phase, 1 - 2 * seat
    if phase not in PHASES:
        return seen
    _, situation, picks, volleys, stances, ranges = (seen[start:] for start in _STARTS)
    pursuit, agility, role = rules.advantages(matchup, state.conditions)
    edge = rules.contest(matchup, State(Phase.INTERCEPTION, state.conditions))[1]
    attacker, defender = matchup.sheets
    seen[PHASES.index(phase)] = 1
    situation[:9] = (
        *(sign, side_of(state.winner, seat), state.lead),
        sign * sets_two_dice(attacker.role, Phase.INTERCEPTION),
        *(max(-1.0, min(1.0, sign * each / STAT_SPAN)) for each in (pursuit, edge, agility, role * STAT_SPAN)),
        sign * (attacker.traits.closes_in - defender.traits.closes_in),
    )
    if keeps:
        picks[state.picks[ATTACKER]] = picks[len(PICKS) + state.picks[1 - ATTACKER]] = 1
    prospects = _kept(game)[state.conditions, seat]
    here = prospects.volleys[DISTANCES.index(state.distance)]
    if phase is Phase.ATTACK:
        block, numbers = volleys, _scaled(here[STANCES.index(state.position[1:])])
    elif phase in (Phase.MANOEUVRE, Phase.PIVOT):
        block, numbers = stances, _scaled(here[_ORDERS[seat]])
    else:
        block, numbers = ranges, prospects.ranges
    block[: len(numbers)] = numbers
    return seen


class FullView(Dogfight):
    """A Dogfight whose observation is the full view."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields = FIELDS

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        return full_view(self, state, seat)


@once_per_game
def with_other_view(game: Any) -> Dogfight:
    """The same Dogfight, with the full view if this has the usual observation, and the other way about."""
    attacker, defender = game.flyers
    return (Dogfight if isinstance(game, FullView) else FullView)(attacker, defender, game.options)
