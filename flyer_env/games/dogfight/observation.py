"""What a seat sees of a Dogfight: one layout for any two flyers."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from flyer_env.combat.condition import BOOSTAZ, BOOSTING, DAEMONFORGE, Condition, loss
from flyer_env.datasheets import Datasheet
from flyer_env.games.base import Field
from flyer_env.games.dogfight.exchange import Exchange, Position
from flyer_env.games.dogfight.state import ATTACKER, DISTANCES, ELECTIVE_PHASES, Conditions, Phase, State

PHASES = tuple(phase for phase in Phase if phase not in (*ELECTIVE_PHASES, Phase.OVER))
SAMPLED_DISTANCES = (12, 18, 24, 36, 48, 60)
ANGLES = ((0, 0), (0, 90), (0, 180), (90, 0))
"""The shooter's turn and the target's."""
STAT_SPAN = 6
"""No roll can bridge a larger difference in Pursuit or Agility."""

_BY_ANGLE = "head-on, at the target's side, at its rear, and when itself turned 90°"
_BY_DISTANCE = f"the same four at each of {', '.join(map(str, SAMPLED_DISTANCES))} inches"
_ALL = len(SAMPLED_DISTANCES) * len(ANGLES)

FIELDS = (
    Field("phase", len(PHASES), f"one-hot: {', '.join(PHASES)}; all 0 once it is over"),
    Field("seat", 1, "1 for the Attacker, −1 for the Defender"),
    Field("distance", 1, "(inches − 36) / 24"),
    Field("winner", 1, "while a winner chooses: 1 if it is this seat, −1 if the other"),
    Field("lead", 1, "1 if that winner has the lead"),
    Field("turns", 2, "degrees / 180 that this flyer and the other are turned"),
    Field("jinking", 1, "1 if this flyer Jinks, −1 if the other does"),
    Field("advantage", 3, f"this flyer's Pursuit and Agility less the other's, / {STAT_SPAN}; 1 if its role is first"),
    Field("hull_points", 2, "1 / hull points left of this flyer and the other; −1 if destroyed"),
    Field("firepower_now", len(ANGLES), f"the other's mean loss from one volley at this distance: {_BY_ANGLE}"),
    Field("threat_now", len(ANGLES), "the same for the other flyer's volley at this one"),
    Field("firepower", _ALL, f"this flyer's: {_BY_DISTANCE}"),
    Field("threat", _ALL, f"the other flyer's: {_BY_DISTANCE}"),
)
_RULES = "1 each for daemonforge left, rokkit boostaz left, boosting now, a working markerlight, Shaken or Stunned"
ELECTIVE_FIELDS = (
    *FIELDS,
    Field("elective_phase", len(ELECTIVE_PHASES), f"one-hot: {', '.join(ELECTIVE_PHASES)}"),
    Field("order", 2, "before a volley: 1 if this seat shoots first, −1 if the other; 1 for the Attacker's +1 BS"),
    Field("own_electives", 5, _RULES),
    Field("other_electives", 5, "the same for the other flyer"),
)


def firepower(exchange: Exchange, conditions: Conditions) -> NDArray[np.float32]:
    """The target's mean loss from one volley, by shooting seat, distance and angle. It comes from the dice rules."""
    table = np.zeros((2, len(DISTANCES), len(ANGLES)), np.float32)
    if all(condition.hull_points for condition in conditions):
        for seat, row, column in np.ndindex(table.shape):
            turns = ANGLES[column] if seat == ATTACKER else (ANGLES[column][1], ANGLES[column][0])
            table[seat, row, column] = _mean_loss(exchange, conditions, seat, Position(DISTANCES[row], turns))
    return table


def _mean_loss(exchange: Exchange, conditions: Conditions, seat: int, position: Position) -> float:
    target, weight = exchange.flyers[1 - seat], exchange.options.damage_weight
    order = tuple(fire for fire in exchange.order(position, seat, conditions) if fire.seat == seat)
    odds = exchange.hull_odds(order, conditions)
    before = loss(target, conditions[1 - seat].hull_points, weight)
    return sum(chance * (loss(target, left[1 - seat], weight) - before) for left, chance in odds.items())


_SAMPLED_ROWS = [DISTANCES.index(distance) for distance in SAMPLED_DISTANCES]


def encode(state: State, seat: int, advantages: tuple[int, ...], table: NDArray[np.float32]) -> NDArray[np.float32]:
    """`advantages` are the Attacker's in Pursuit, Agility and role, and `table` is the `firepower`."""
    sign, other = 1 - 2 * seat, 1 - seat
    pursuit, agility, role = advantages
    situation = [
        *(state.phase is phase for phase in PHASES),
        sign,
        (state.distance - 36) / 24,
        _side(state.winner, seat),
        state.lead,
        state.turns[seat] / 180,
        state.turns[other] / 180,
        _side(state.jinking, seat),
        *(max(-1, min(1, sign * advantage)) for advantage in (pursuit / STAT_SPAN, agility / STAT_SPAN, role)),
        *(1 / (state.conditions[side].hull_points or -1) for side in (seat, other)),
    ]
    own_first = table[::sign]
    now, sampled = own_first[:, DISTANCES.index(state.distance)], own_first.take(_SAMPLED_ROWS, axis=1)
    return np.concatenate((situation, now.ravel(), sampled.ravel()), dtype=np.float32)


def encode_electives(state: State, seat: int, flyers: tuple[Datasheet, Datasheet]) -> list[int]:
    own, other = (_electives_left(flyers[side], state.conditions[side]) for side in (seat, 1 - seat))
    return [*(state.phase is phase for phase in ELECTIVE_PHASES), _side(state.first, seat), state.bonus, *own, *other]


def _electives_left(flyer: Datasheet, condition: Condition) -> list[bool]:
    traits, used = flyer.traits, condition.used
    marks = any(
        count and weapon.traits.markerlight for weapon, count in zip(flyer.weapons, condition.weapons, strict=False)
    )
    unused = traits.daemonforge and not used & DAEMONFORGE, traits.rokkit_boostaz and not used & BOOSTAZ
    return [*unused, bool(used & BOOSTING), marks, bool(condition.crew)]


def _side(who: int | None, seat: int) -> int:
    return 0 if who is None else 1 if who == seat else -1
