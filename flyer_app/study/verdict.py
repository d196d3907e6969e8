"""Who is ahead in a Dogfight, why, and what would change it."""

from typing import NamedTuple

import numpy as np

from flyer_app.phrases import either, label
from flyer_app.study.digest import stages
from flyer_env import InputError, make_game
from flyer_env.games.base import SEATS
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.state import Phase
from flyer_env.policies.basic import blind
from flyer_env.solver import Choice, solution_of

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
    """What a seat does with its likeliest wins."""
    solution, sign = solution_of(game), 1 - 2 * seat

    def wins(phase: Phase) -> list[Choice]:
        own = [each for each in solution.choices if each.state["phase"] == phase and each.seat == game.seats[seat]]
        return sorted(own, key=lambda choice: -choice.reach)

    if not (ranges := wins(Phase.RANGE)):
        return f"The {names(game)[seat]} charges to the closest range whenever it wins the Interception."
    opening = f"The {names(game)[seat]} wins the Interception {sum(each.reach for each in ranges):.0%} of the time"
    if "disengage" in ranges[0].best:
        alone = len(ranges[0].best) == 1
        return f"{opening} and then {'disengages' if alone else 'may as well disengage'}: no range pays it."
    distance = int(ranges[0].best[0].removeprefix("range_"))
    pivot = next(each for each in wins(Phase.PIVOT) if each.state["distance"] == distance)
    worth = sign * pivot.values[pivot.best[-1]]
    turn = pivot.best[-1].removeprefix("pivot_")
    move = {"jink": "a Jink", "0": "a head-on pass"}.get(turn, f"turning the enemy {turn}°")
    return (
        f"{opening} and sets the range to {either(ranges[0].best)}; if it wins the Manoeuvre there, "
        f"{move} is worth {worth:.3f} to it."
    )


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
