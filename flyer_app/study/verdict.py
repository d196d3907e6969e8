"""Who is ahead in a Dogfight, why, and what would change it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from flyer_app.phrases import either, in_effect, label, one_of, signed
from flyer_app.study.digest import gathered, opening, stages
from flyer_env import InputError, make_game
from flyer_env.exact import Choice, solution_of
from flyer_env.games.base import SEATS
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.state import Phase
from flyer_env.opponents.basic import blind

NEGLIGIBLE = 0.0005
"""A payoff that is shown as 0.000."""
STATS = {"pursuit": "Pursuit", "agility": "Agility", "bs": "BS"}


class Fate(NamedTuple):
    """One flyer's chances under best play. They add to 1."""

    destroyed: float
    damaged: float
    unharmed: float


def fates(game: Dogfight) -> list[Fate]:
    solution = solution_of(game)

    def fate(seat: int) -> Fate:
        left = np.array([state.conditions[seat].hull_points for state in solution.graph.states])
        ends = np.where(np.arange(len(left)) >= solution.graph.unfinished, solution.reach, 0)
        whole = left >= game.flyers[seat].starting_hull_points
        return Fate(*(float(ends[which].sum()) for which in (left == 0, (left > 0) & ~whole, whole)))

    return [fate(seat) for seat in SEATS]


def upgrades(game: Dogfight) -> list[dict[str, float | None]]:
    """For each seat, what one more point of each stat gains it; None where a datasheet cannot have more."""

    def gain(seat: int, stat: str) -> float | None:
        flyers = list(game.flyers)
        try:
            flyers[seat] = flyers[seat].changed(**{stat: getattr(flyers[seat], stat) + 1})
            better = make_game(attacker=flyers[0], defender=flyers[1], **game.options.model_dump())
        except InputError:
            return None
        return (1 - 2 * seat) * (solution_of(better).value - solution_of(game).value)

    return [{stat: gain(seat, stat) for stat in STATS} for seat in SEATS]


def names(game: Dogfight) -> list[str]:
    """What to call the flyers in a sentence: their names, unless those are the same."""
    own = [flyer.name for flyer in game.flyers]
    return own if own[0] != own[1] else list(map(label, game.seats))


def headline(game: Dogfight) -> str:
    value = solution_of(game).value
    if abs(value) < NEGLIGIBLE:
        return "With best play, neither flyer comes out ahead."
    return f"With best play, the {names(game)[value < 0]} comes out ahead by {abs(value):.3f} of a kill."


def why(game: Dogfight) -> list[str]:
    """What each side is playing for, the favourite first, and how much the hidden picks matter."""
    solution = solution_of(game)
    if np.ptp(solution.values) < NEGLIGIBLE:
        return ["Neither can do the other any harm that counts, so no pick matters."]
    return [*(_plan(game, seat) for seat in sorted(SEATS, reverse=solution.value < -NEGLIGIBLE)), _picks(game)]


def _plan(game: Dogfight, seat: int) -> str:
    """What a seat does when it wins, with the lead and without."""
    solution, name = solution_of(game), names(game)[seat]
    start = opening(solution)
    own = [
        choice
        for choice in solution.choices
        if choice.seat == game.seats[seat] and in_effect(choice.state) == in_effect(start.state)
    ]
    if not (ranges := [choice for choice in own if choice.state["phase"] == Phase.RANGE]):
        return f"The {name} charges to the closest range that it can whenever it wins the Interception."
    wins = sum(choice.reach for choice in ranges) / start.reach
    given = "" if start.reach > 1 - NEGLIGIBLE else f" with {in_effect(start.state) or 'nobody boosting'}"
    plan = f"The {name} wins the Interception {wins:.0%} of the time{given}. Then {_by_lead(ranges, _range)}."
    if not (fights := [choice for choice in ranges if "disengage" not in choice.best]):
        return plan
    distance = int(max(fights, key=lambda choice: choice.reach).best[0].removeprefix("range_"))
    pivots = [choice for choice in own if choice.state["phase"] == Phase.PIVOT and choice.state["distance"] == distance]
    return f'{plan} If it also wins the Manoeuvre at {distance}", {_by_lead(pivots, _pivot)}.'


def _by_lead(choices: list[Choice], words: Callable[[Choice], str]) -> str:
    """One clause where the lead changes nothing, and otherwise one for each case."""
    clauses = gathered(sorted(choices, key=lambda choice: not choice.state["lead"]), words)
    cases = ("with the lead it", "without the lead it") if len(clauses) > 1 else ("it",)
    return "; ".join(f"{case} {clause}" for case, clause in zip(cases, clauses, strict=True))


def _range(choice: Choice) -> str:
    if "disengage" not in choice.best:
        return f"sets the range to {either(choice.best)} {_worth(choice)}"
    return f"{'may as well disengage' if choice.best[1:] else 'disengages'}, as no range that it can reach pays it"


def _pivot(choice: Choice) -> str:
    turns = [action for action in choice.best if action != "jink"]
    turning = "stays head-on" if turns == ["pivot_0"] else f"turns the enemy {either(turns)}"
    return f"{one_of([turning] * bool(turns) + ['Jinks'] * ('jink' in choice.best))} {_worth(choice)}"


def _worth(choice: Choice) -> str:
    value = choice.values[choice.best[0]]
    return f"({signed(value if choice.seat == 'attacker' else -value)} to it)"


def _picks(game: Dogfight) -> str:
    """What a fair die costs, and at which table."""
    solution, die = solution_of(game), blind(game).table()
    costs = [solution.concedes(die, seat) for seat in SEATS]
    if max(costs) < NEGLIGIBLE:
        return "A fair die makes the hidden picks as well as anything here."
    by_phase = {}
    for stage in stages(solution):
        nodes = [table.node for group in stage.groups for table in group.tables]
        policy = solution.policy.copy()
        policy[nodes] = die[nodes]
        by_phase[stage.phase] = solution.exploitability(policy)
    return (
        f"The {label(max(by_phase, key=by_phase.__getitem__))} pick matters most: making all three by a fair die "
        f"gives away up to {costs[0]:.3f} as Attacker and {costs[1]:.3f} as Defender."
    )
