"""What a seat sees of a Dogfight: one layout for any two flyers."""

from __future__ import annotations

from functools import lru_cache

from flyer_env.engine.battle import NOBODY
from flyer_env.engine.records import Row, scratch
from flyer_env.games.base import Field
from flyer_env.games.dogfight.rules import (
    Matchup,
    advantages,
    bonus_to_hit,
    defensive_fire,
    firing_from,
    shoots_alike,
    with_crew,
)
from flyer_env.games.dogfight.state import ATTACKER, DISTANCES, ELECTIVE_PHASES, Conditions, Phase, Position, State
from flyer_env.rules.chances import MOST_CELLS, Target, hull_points_left, target_in, target_of
from flyer_env.rules.choice import Choice, able_weapons, after_fire, after_volley, best_choice
from flyer_env.rules.condition import BOOSTAZ, BOOSTING, Condition, unpacked
from flyer_env.rules.firing import Firing
from flyer_env.rules.gun import bit_count
from flyer_env.rules.sheet import Sheet
from flyer_env.rules.volley import may_forge

PHASES = tuple(phase for phase in Phase if phase not in (*ELECTIVE_PHASES, Phase.OVER, Phase.KEEP))
SAMPLED_DISTANCES = (12, 18, 24, 36, 48, 60)
ANGLES = ((0, 0), (0, 90), (0, 180), (90, 0))
"""The shooter's turn and the target's."""
HEAD_ON, SIDE, REAR, TURNED = range(len(ANGLES))
FIREPOWER_SIZE = 2 * len(DISTANCES) * len(ANGLES)
STAT_SPAN = 6
"""No roll can bridge a larger difference in Pursuit or Agility."""

_BY_ANGLE = "head-on, at the target's side, at its rear, and when itself turned 90°"
_BY_DISTANCE = f"the same four at each of {', '.join(map(str, SAMPLED_DISTANCES))} inches"
_ALL = len(SAMPLED_DISTANCES) * len(ANGLES)

_SITUATION = (
    Field(
        "phase", len(PHASES), f"one-hot: {', '.join(PHASES)}; its table's while a die is kept; all 0 once it is over"
    ),
    Field("seat", 1, "1 for the Attacker, −1 for the Defender"),
    Field("distance", 1, "(inches − 36) / 24"),
    Field("winner", 1, "while a winner chooses, or a die is kept: 1 if it is this seat, −1 if the other"),
    Field("lead", 1, "1 if that winner has the lead"),
    Field("turns", 2, "degrees / 180 that this flyer and the other are turned; while a die is kept, their picks / 3"),
    Field("jinking", 1, "1 if this flyer Jinks, −1 if the other does"),
    Field("advantage", 3, f"this flyer's Pursuit and Agility less the other's, / {STAT_SPAN}; 1 if its role is first"),
    Field("hull_points", 2, "1 / hull points left of this flyer and the other; −1 if destroyed"),
)
_HINTS = (
    Field("firepower_now", len(ANGLES), f"the other's mean loss from one volley at this distance: {_BY_ANGLE}"),
    Field("threat_now", len(ANGLES), "the same for the other flyer's volley at this one"),
    Field("firepower", _ALL, f"this flyer's: {_BY_DISTANCE}"),
    Field("threat", _ALL, f"the other flyer's: {_BY_DISTANCE}"),
)
_RULES = "1 each for daemonforge left, rokkit boostaz left, boosting now, a working markerlight, Shaken or Stunned"
_ELECTIVES = (
    Field("elective_phase", len(ELECTIVE_PHASES), f"one-hot: {', '.join(ELECTIVE_PHASES)}"),
    Field("order", 2, "before a volley: 1 if this seat shoots first, −1 if the other; 1 for the Attacker's +1 BS"),
    Field("own_electives", 5, _RULES),
    Field("other_electives", 5, "the same for the other flyer"),
)


def fields(electives: bool, hints: bool = True) -> tuple[Field, ...]:
    return *_SITUATION, *(_HINTS if hints else ()), *(_ELECTIVES if electives else ())


# Firepower: the target's mean loss from one volley, by shooting seat, distance and angle


def place_of(seat: int, distance: int, angle: int) -> int:
    return (seat * len(DISTANCES) + (distance - DISTANCES[0]) // 6) * len(ANGLES) + angle


def position_of(seat: int, distance: int, angle: int) -> Position:
    own, other = ANGLES[angle]
    return Position(distance, (own, other) if seat == ATTACKER else (other, own))


def work_out_firepower(matchup: Matchup, conditions: Conditions, firepower: list[float]) -> None:
    """Fill an empty list. A lone Dogfight reads the same numbers from its exact odds."""
    for seat in range(2):
        shooter, target = matchup.sheets[seat], matchup.sheets[1 - seat]
        for distance in DISTANCES:
            as_before = distance > DISTANCES[0] and shoots_alike(shooter, target, distance - 6, distance)
            for angle in range(len(ANGLES)):
                if as_before:
                    firepower.append(firepower[-len(ANGLES)])
                    continue
                own, position = conditions[seat], position_of(seat, distance, angle)
                firing = firing_from(matchup, seat, position, bonus_to_hit(seat, own, False))
                firing = with_crew(firing, own.crew)
                firepower.append(
                    _mean_loss(shooter, target, firing, own.weapons, conditions[1 - seat], matchup.damage_weight)
                )


@lru_cache(maxsize=1 << 14)
def _mean_loss(shooter: Sheet, target: Sheet, firing: Firing, weapons: int, before: Condition, weight: float) -> float:
    """Its drones fire first, and it chooses its own weapons for what they leave."""
    shape, drones, armed = (
        target_in(target, before),
        firing._replace(drones=True),
        bit_count(before.weapons & target.losable),
    )
    cells = scratch(0.0, shape.size, MOST_CELLS)
    after_volley(cells, shape, shooter, target, drones, best_choice(shooter, target, drones, weapons, shape).fired)
    kills, left = cells[0], 0.0
    for hull_points in range(1, shape.hull_points + 1):
        for lost in range(shape.losses):
            for way in range(shape.ways):
                used = unpacked(way, shape.defences)
                chance = cells[shape.cell(hull_points, lost, used)]
                if chance:
                    choice = _with_defensive_fire(
                        shooter, target, firing, weapons, target_of(target, hull_points, armed - lost, used)
                    )
                    kills, left = kills + chance * choice.kills, left + chance * choice.hull_points_left
    return (1 - weight) * kills + weight * (before.hull_points - left) / target.hull_points


def _with_defensive_fire(shooter: Sheet, target: Sheet, firing: Firing, weapons: int, shape: Target) -> Choice:
    choice = best_choice(shooter, target, firing, weapons, shape)
    if firing.held <= 0:
        return choice
    cells, late = scratch(0.0, shape.size, MOST_CELLS), defensive_fire(firing)
    after_volley(cells, shape, shooter, target, firing, choice.fired)
    after_fire(cells, shape, shooter, target, late, able_weapons(shooter, target, late, weapons))
    return Choice(choice.fired, cells[0], hull_points_left(cells, shape))


def side_of(who: int | None, seat: int) -> int:
    return 0 if who is None or who == NOBODY else 1 if who == seat else -1


def write(
    matchup: Matchup, state: State, seat: int, firepower: list[float], electives: bool, seen: Row, at: int
) -> None:
    """Into a row of zeros. Without `firepower`, its fields are left out."""
    sign, other, conditions, keeps = 1 - 2 * seat, 1 - seat, state.conditions, state.phase == Phase.KEEP
    for phase in PHASES:
        seen[at], at = phase == (state.table if keeps else state.phase), at + 1
    seen[at], seen[at + 1], seen[at + 2], seen[at + 3] = (
        sign,
        (state.distance - 36) / 24,
        side_of(state.winner, seat),
        state.lead,
    )
    seen[at + 4], seen[at + 5], seen[at + 6] = (
        (state.picks[seat] + 1) / 3 if keeps else state.turns[seat] / 180,
        (state.picks[other] + 1) / 3 if keeps else state.turns[other] / 180,
        side_of(state.jinking, seat),
    )
    for place, advantage in enumerate(advantages(matchup, conditions)):
        seen[at + 7 + place] = max(-1.0, min(1.0, sign * advantage / (STAT_SPAN if place < 2 else 1)))
    seen[at + 10], seen[at + 11] = 1 / (conditions[seat].hull_points or -1), 1 / (conditions[other].hull_points or -1)
    at += 12
    if firepower:
        for side in (seat, other):
            at = _write_angles(firepower, side, state.distance, seen, at)
        for side in (seat, other):
            for distance in SAMPLED_DISTANCES:
                at = _write_angles(firepower, side, distance, seen, at)
    if electives:
        seen[at], seen[at + 1] = state.phase == Phase.BOOST, state.phase == Phase.VOLLEY
        seen[at + 2], seen[at + 3] = side_of(state.first, seat), state.bonus
        _write_electives(matchup.sheets[seat], conditions[seat], seen, at + 4)
        _write_electives(matchup.sheets[other], conditions[other], seen, at + 9)


def _write_angles(firepower: list[float], seat: int, distance: int, seen: Row, at: int) -> int:
    first = place_of(seat, distance, 0)
    for angle in range(len(ANGLES)):
        seen[at + angle] = firepower[first + angle]
    return at + len(ANGLES)


def _write_electives(flyer: Sheet, condition: Condition, seen: Row, at: int) -> None:
    seen[at], seen[at + 1] = may_forge(flyer, condition), flyer.traits.rokkit_boostaz and not condition.used & BOOSTAZ
    seen[at + 2], seen[at + 3] = condition.used & BOOSTING != 0, condition.weapons & flyer.markerlights != 0
    seen[at + 4] = condition.crew > 0
