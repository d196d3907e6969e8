"""When to use an elective rule. A volley may offer one in thousands of states, which a few lines tell apart."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import reduce
from operator import and_
from typing import Any, NamedTuple

from flyer_app.phrases import label
from flyer_env.errors import InputError
from flyer_env.exact import Solution, solution_of
from flyer_env.games.base import SEATS, Game, once_per_game
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.state import State
from flyer_env.rules.condition import USED

OTHERWISE, ALWAYS = "otherwise", "always"
_CANDIDATES = 12
"""How many part-built lines the search keeps at each length."""


class _Test(NamedTuple):
    words: str
    states: int
    """A bit for each state in which it holds."""


@once_per_game
def with_electives(game: Game[Any]) -> Solution | None:
    """The solution of the Dogfight that asks its players what this one decides for them, unless that is too large."""
    if isinstance(game, Dogfight) and game.elects:
        with suppress(InputError):
            return solution_of(Dogfight(*game.flyers, game.options.model_copy(update={"electives": True})))
    return None


def when_to_use(solution: Solution, best: Mapping[int, Collection[str]]) -> dict[str, str]:
    """Some conditions, each with an action. At each of these nodes, the first that holds gives one of its best."""
    game = solution.game
    assert isinstance(game, Dogfight)
    actions = sorted({action for each in best.values() for action in each}, key=game.actions.index)
    suits = {action: _bits(action in each for each in best.values()) for action in actions}
    left, lines, tests = (1 << len(best)) - 1, dict[str, str](), list[_Test]()
    while not (last := [action for action in actions if not left & ~suits[action]]):
        tests = tests or _tests(game, [solution.graph.states[node] for node in best])
        found = {action: _widest_line(tests, left, suits[action]) for action in actions if left & suits[action]}
        action = max(found, key=lambda action: _covered(found[action], left).bit_count())
        lines[", ".join(test.words for test in sorted(found[action], key=tests.index))] = action
        left &= ~_covered(found[action], left)
    return lines | {OTHERWISE if lines else ALWAYS: last[0]}


def _covered(line: Collection[_Test], left: int) -> int:
    return reduce(and_, (test.states for test in line), left)


def _widest_line(tests: list[_Test], left: int, wanted: int) -> tuple[_Test, ...]:
    """Tests that together hold in many of the states that are left, and only in wanted ones."""

    def promise(states: int) -> float:
        return float((states & wanted).bit_count() * ((states & wanted).bit_count() / states.bit_count()) ** 2)

    growing: dict[int, tuple[_Test, ...]] = {left: ()}
    most, widest = 0, tuple[_Test, ...]()
    while growing:
        longer: dict[int, tuple[_Test, ...]] = {}
        for states, line in growing.items():
            for test in tests:
                if (fewer := states & test.states) != states and (count := (fewer & wanted).bit_count()) > most:
                    if fewer & ~wanted:
                        longer.setdefault(fewer, (*line, test))
                    else:
                        most, widest = count, (*line, test)
        growing = {states: longer[states] for states in sorted(longer, key=promise, reverse=True)[:_CANDIDATES]}
    return widest


def _bits(flags: Iterator[object]) -> int:
    return sum(1 << place for place, flag in enumerate(flags) if flag)


def _tests(game: Dogfight, states: list[State]) -> list[_Test]:
    """All that a player can see at the table, which is enough to tell any two states apart."""
    tests: list[_Test] = []

    def either(yes: str, no: str, flags: Iterator[object]) -> None:
        holds = _bits(flags)
        tests.extend((_Test(yes, holds), _Test(no, ~holds)))

    def scale(words: str, numbers: list[int]) -> None:
        steps = sorted(set(numbers))
        for step in steps:
            tests.append(_Test(words.format(step, ""), _bits(number == step for number in numbers)))
        for step in steps[1:-1]:
            tests.append(_Test(words.format(step, " or less"), _bits(number <= step for number in numbers)))
            tests.append(_Test(words.format(step, " or more"), _bits(number >= step for number in numbers)))

    scale('at {}"{}', [state.distance for state in states])
    either("Attacker fires first", "Defender fires first", (not state.first for state in states))
    either("Attacker has the +1 BS", "Attacker lacks the +1 BS", (state.bonus for state in states))
    for seat in SEATS:
        who, conditions = label(game.seats[seat]), [state.conditions[seat] for state in states]
        scale(who + " turned {}°{}", [state.turns[seat] for state in states])
        either(f"{who} Jinking", f"{who} not Jinking", (state.jinking == seat for state in states))
        scale(who + " on {} HP{}", [each.hull_points for each in conditions])
        either(f"{who} Shaken or Stunned", f"{who} not Shaken or Stunned", (each.crew for each in conditions))
        scale(who + " has {}{} weapons left", [each.weapons.bit_count() for each in conditions])
        for weapon in game.matchup.sheets[seat].guns:
            name = weapon.name.replace("{", "{{").replace("}", "}}")
            scale(who + " has {}{} × " + name, [weapon.working(each.weapons) for each in conditions])
        for name, bit in USED.items():
            either(f"{who} has used {name}", f"{who} has not used {name}", (each.used & bit for each in conditions))
    return tests
