"""The best reply to an opponent's habit: what it gains, and what it risks if the habit was a bluff."""

import math
import re
from typing import NamedTuple

import numpy as np

from flyer_app.phrases import label
from flyer_env.datasheets import Role
from flyer_env.documents import keyword
from flyer_env.errors import InputError, unknown
from flyer_env.exact import Solution, induction
from flyer_env.exact.arrays import Floats
from flyer_env.exact.restricted import facing, safe_reply
from flyer_env.games.base import SEATS
from flyer_env.games.dogfight.state import PICKS, Phase
from flyer_env.games.dogfight.tables import TABLES, pick_names

Frequencies = dict[tuple[Phase, int], Floats]
"""By table and seat, the chances of picks 1, 2 and 3."""

ALMOST_FULL_TRUST = 1 - 1e-7
"""Of the replies that gain most, the trace of doubt chooses the safest."""

_NUMBER = r"(\d{1,9}(?:\.\d{0,20})?|\.\d{1,20})\s*(%?)"
_EXAMPLES = 'such as 50/30/20, or "loop=60%, stall"'


def frequencies(typed: str, attacker: Role = Role.FIGHTER) -> Frequencies | None:
    """What `50/30/20` or `loop=60%, stall` says. None for text that is more like an agent's name or path."""
    if re.fullmatch(r"[-\d\s.,/:;%]+", typed):
        numbers = [number for number, _ in re.findall(_NUMBER, typed)]
        if len(numbers) != len(PICKS) or re.search(r"(^|[\s,/:;])-", typed):
            raise InputError(f"{typed[:80]!r} should be how often picks 1, 2 and 3 are made, {_EXAMPLES}")
        mix = _in_proportion(list(map(float, numbers)))
        return {(phase, seat): mix for phase in TABLES for seat in SEATS}
    places = {
        name: (phase, seat, face)
        for phase in TABLES
        for seat in SEATS
        for face, name in enumerate(pick_names(attacker, phase, seat))
    }
    parts = [part.partition("=") for part in typed.split(",") if part.strip()]
    if "=" not in typed and not any(keyword(name) in places for name, _, _ in parts):
        return None
    given: dict[tuple[Phase, int], dict[int, str]] = {}
    for name, equals, amount in parts:
        if keyword(name) not in places:
            raise unknown("pick", name.strip(), places)
        phase, seat, face = places[keyword(name)]
        if face in given.setdefault((phase, seat), {}):
            raise InputError(f"the pick {name.strip()!r} is given twice")
        given[phase, seat][face] = amount.strip() if equals else "100%"
    return {place: _named_mix(amounts, place[0]) for place, amounts in given.items()}


def _named_mix(amounts: dict[int, str], phase: Phase) -> Floats:
    """All three picks may be counts. Fewer must be percentages, and the others share what is left."""
    mix, percentages = np.zeros(len(PICKS)), []
    for face, amount in amounts.items():
        if not (found := re.fullmatch(_NUMBER, amount)):
            raise InputError(f"{amount[:40]!r} should be a count or a percentage, {_EXAMPLES}")
        mix[face] = float(found[1])
        percentages.append(bool(found[2]))
    if others := [face for face in PICKS if face not in amounts]:
        if not all(percentages) or mix.sum() > 100:
            raise InputError(f"{label(phase)}: give all three picks, or percentages of 100% at most, {_EXAMPLES}")
        mix[others] = (100 - mix.sum()) / len(others)
    elif any(percentages) and not all(percentages):
        raise InputError(f"{label(phase)}: give counts or percentages, but not both")
    return _in_proportion(mix.tolist())


def _in_proportion(counts: list[float]) -> Floats:
    if not sum(counts):
        raise InputError("the frequencies of a table's picks cannot all be 0")
    return np.divide(counts, sum(counts))


def with_frequencies(solution: Solution, habit: Frequencies) -> Floats:
    """The policy of an opponent who has this habit, and otherwise plays perfectly."""
    policy = solution.policy.copy()
    for table in solution.tables:
        for seat in SEATS:
            if (mix := habit.get((table.state["phase"], seat))) is not None:
                policy[table.node, seat, PICKS] = mix
    return policy


class Reply(NamedTuple):
    """One seat's answer to the other's habit. Payoffs are this seat's."""

    seat: int
    policy: Floats
    """This seat's reply and the other's habit, by node, seat and action."""
    reach: Floats
    payoff: float
    gain: float
    """Over the game's value."""
    risk: float
    """What it concedes, below the game's value, to an opponent who sees it coming."""


def reply_to(solution: Solution, habit: Floats, seat: int, most_risk: float = math.inf) -> Reply:
    return outcome_of(solution, safe_reply(solution, habit, seat, most_risk, ALMOST_FULL_TRUST), habit, seat)


def outcome_of(solution: Solution, own: Floats, habit: Floats, seat: int) -> Reply:
    """How any policy in this seat fares against the habit."""
    sign, both = 1 - 2 * seat, facing(own, habit, seat)
    payoff, reach = sign * solution.payoff(both), induction.reach(solution.graph.arrays, both)
    return Reply(seat, both, reach, payoff, payoff - sign * solution.value, solution.concedes(own, seat))
