"""`flyer solve` for the games that take a scenario."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from flyer_app.cli.output import grid, heading, say, warn_of_wait
from flyer_app.cli.results import tell
from flyer_app.phrases import label, one_of, percent, signed
from flyer_env.errors import TooLargeError
from flyer_env.exact import solver_of
from flyer_env.games.base import Game
from flyer_env.planning.advice import Advice, Decision, advice_on

MOST_CHANGES = 10
_UNTOLD = ("name", "agenda", "stage")
"""Fields of a public state that say nothing that the decision's own heading does not."""


def advise(game: Game[Any], episodes: int | None, seed: int | None, exact: bool, as_json: bool) -> None:
    with suppress(TooLargeError):  # the advice says so
        warn_of_wait(solver_of(game).needs().seconds)
    advice = advice_on(game, episodes, seed, exact=exact)
    decisions = [asdict(each) | {"too_close_to_call": each.too_close_to_call} for each in advice.decisions]
    content = {"game": game.name, "title": game.title, **asdict(advice), "decisions": decisions}
    tell([game], as_json, lambda: content, lambda: _print_advice(game, advice))


def _print_advice(game: Game[Any], advice: Advice) -> None:
    say(game.title, style="bold")
    _print_value(advice, label(game.seats[0]))
    if endings := [f"{label(name).lower()} {percent(chance)}" for name, chance in advice.endings.items() if chance]:
        say(f"How it ends: {', '.join(endings)}.")
    states = {0: game.public_state(game.start())} | {each.situation: each.state for each in advice.decisions}
    for decision in advice.decisions:
        _print_decision(decision, states[decision.after])


def _print_value(advice: Advice, first_seat: str) -> None:
    if advice.standard_error is None:
        say(f"Solved exactly. With best play on both sides, the value to {first_seat} is {signed(advice.value)}.")
        return
    say(f"Estimated by simulation, not solved: {advice.reason}.", style="yellow")
    say(
        f"With the generalist on both sides, the value to {first_seat} is {signed(advice.value)} "
        f"± {advice.standard_error:.3f} (one standard error, {advice.episodes:,} games)."
    )


def _print_decision(decision: Decision, earlier: Mapping[str, Any]) -> None:
    secretly = " in secret" if decision.hidden else ""
    heading(f"{decision.situation}. {label(decision.seat)} decides{secretly}{_how_often(decision.reach)}")
    if changes := list(_changes(earlier, decision.state)):
        more = ["and more"] * (len(changes) > MOST_CHANGES)
        say(f"Since {decision.after or 'the start'}: {'; '.join(changes[:MOST_CHANGES] + more)}.", style="dim")
    if decision.question:
        say(decision.question)
    errors = ["Standard error"] if decision.episodes else []
    rows = grid("Action", f"Worth to {label(decision.seat)}", *errors, *["Play"] * decision.hidden)
    for option in decision.options:
        error = [f"{option.standard_error:.3f}"] if errors else []
        cells = _name(option.action), signed(option.value), *error, *[percent(option.play)] * decision.hidden
        rows.add_row(*cells, style="green" if option.play else None)
    say(rows)
    say(_recommendation(decision))


def _how_often(reach: float) -> str:
    if not reach:
        return ", if the advice was not followed"
    return "" if reach == 1 else f", in about {max(reach, 0.01):.0%} of games"


def _recommendation(decision: Decision) -> str:
    best = [_name(option.action) for option in decision.options if option.play]
    if decision.hidden and len(best) > 1:
        verdict = "Best: pick at random, as often as Play says" + (
            ", which is only an estimate." if decision.episodes else "."
        )
    else:
        verdict = f"Best: {one_of(best)}."
    if not decision.episodes:
        return verdict
    close = [name for name in map(_name, decision.too_close_to_call) if name not in best]
    doubt = f" Too close to call: {'; '.join(close)}." if close else ""
    return f"{verdict}{doubt} ({decision.episodes:,} playouts each, by the generalist.)"


def _name(action: str) -> str:
    """An action that is named in words keeps its users' spelling."""
    return action if " " in action else label(action)


def _changes(before: Any, after: Any, path: str = "") -> Iterator[str]:
    """What differs between two public states, such as "Fighta: place destroyed"."""
    if before == after:
        return
    if isinstance(after, Mapping):
        before = before if isinstance(before, Mapping) else {}
        parts = [
            change
            for field, value in after.items()
            if field not in _UNTOLD
            for change in _changes(before.get(field), value, field.replace("_", " "))
        ]
        name = after.get("name", path)
        yield from [f"{name}: {', '.join(parts)}"] if name and parts else parts
    elif isinstance(after, list) and any(isinstance(item, Mapping | list) for item in after):
        before = before if isinstance(before, list) and len(before) == len(after) else [None] * len(after)
        for number, (old, new) in enumerate(zip(before, after, strict=True), 1):
            yield from _changes(old, new, f"{path} {number}")
    elif before is not None or after not in (False, []):
        yield _in_words(path, after)


def _in_words(field: str, value: Any) -> str:
    if isinstance(value, bool):
        return field if value else f"not {field}"
    if value is None or value == []:
        return f"no {field}"
    items = value if isinstance(value, list) else [value]
    return f"{field} " + "/".join(f"{item:.3g}" if isinstance(item, float) else str(item) for item in items).replace(
        "_", " "
    )
