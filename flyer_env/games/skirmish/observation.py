"""A state as numbers, from one seat's side."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from flyer_env.engine.battle import NOBODY
from flyer_env.engine.records import Row, scratch
from flyer_env.games.layout import Block, numbered
from flyer_env.games.skirmish.firing import REMEMBERED
from flyer_env.games.skirmish.hints import NO_HINT, add_hints
from flyer_env.games.skirmish.profiles import Profile
from flyer_env.games.skirmish.state import MOST_OPTIONS, Battle, Tables
from flyer_env.rules.condition import Crew
from flyer_env.rules.geometry import direction, length

_CONDITION = "life", "points", "armed", "shaken", "stunned", "immobilised"
_CONDITIONS = len(_CONDITION)


def layout_of(tables: Tables, actions: Sequence[str], decisions: Sequence[str], details: Sequence[str]) -> list[Block]:
    unit, units = (*_CONDITION, *details), numbered(tables.actions - tables.first_target)
    plain = [
        Block(
            "situation",
            ("seat", "turn", "payoff", "deciding"),
            "seat, share of the turns begun, payoff so far, whether the decision is one's own",
        ),
        Block("decision", decisions, f"one of {', '.join(decisions)}"),
        Block("actor", (*unit, "x", "y", "east", "north"), f"the acting unit: {', '.join(unit)}, x, y, east, north"),
        Block(
            "own",
            (*unit, "ahead", "left", "away"),
            "each unit's condition and place, and where it is from the actor",
            units,
        ),
        Block("enemy", (*unit, "ahead", "left", "away"), "the same for each enemy", units),
    ]
    hints = [
        Block("stakes", ("points", "inches"), "how much 1 stands for in `gain` and `risk`, and in `gap`"),
        Block(
            "options",
            ("gain", "risk", "gap"),
            "for each legal action, its gain, risk and gap, above the least of them",
            actions,
        ),
    ]
    return plain + hints if tables.hints else plain


def observe(battle: Battle, seat: int, seen: Row) -> None:
    tables, units = battle.tables, battle.units
    actor, deciding = tables.first_force if seat else 0, False
    if not battle.over and battle.now.unit != NOBODY:
        actor, deciding = battle.now.unit, battle.now.seat == seat
        seen[4 + battle.now.phase] = 1
    seen[0], seen[1], seen[3] = seat, battle.turn / tables.turns, deciding
    seen[2] = max(-1.0, min(1.0, battle.payoff())) * (1 - 2 * seat)

    at, row = 4 + tables.decisions, _CONDITIONS + tables.details
    (width, depth), x, y = tables.table, units[actor].x, units[actor].y
    (east, north), span = direction(units[actor].heading), length(width, depth)
    _add_unit(battle, actor, seen, at)
    at += row
    seen[at], seen[at + 1], seen[at + 2], seen[at + 3] = 2 * x / width - 1, 2 * y / depth - 1, east, north

    first, force = at + 4, (tables.actions - tables.first_target) * (row + 3)
    for side in (seat, 1 - seat):
        at = first if side == seat else first + force
        for number in battle.force(side):
            unit = units[number]
            _add_unit(battle, number, seen, at)
            at += row + 3
            if unit.life and unit.on_table:
                across, up = (unit.x - x) / span, (unit.y - y) / span
                seen[at - 3], seen[at - 2] = across * east + up * north, up * east - across * north
                seen[at - 1] = length(across, up)
    if deciding and tables.hints:
        _add_hints(battle, seat, seen, first + 2 * force, span)


def _add_unit(battle: Battle, number: int, seen: Row, at: int) -> None:
    unit, profile = battle.units[number], battle.tables.profiles[number]
    if unit.life:
        seen[at], seen[at + 1] = unit.life / profile.life, profile.cost / battle.tables.stake
        seen[at + 2] = _share_armed(profile, unit.weapons)
        if unit.crew:
            seen[at + (3 if unit.crew == Crew.SHAKEN else 4)] = 1
        seen[at + 5] = unit.immobilised
        unit.observe(seen, at + _CONDITIONS)


@lru_cache(REMEMBERED)
def _share_armed(profile: Profile, weapons: int) -> float:
    if weapons == profile.weapons:
        return 1.0 if weapons else 0.0
    return profile.count(weapons) / profile.count(profile.weapons)


def _add_hints(battle: Battle, seat: int, seen: Row, at: int, span: float) -> None:
    """Scaled to the differences between the options, so that a small matter is as plain to see as a great one."""
    hints, stake = scratch(NO_HINT, 0, MOST_OPTIONS), battle.tables.stake
    add_hints(battle, hints)
    least_gain, least_risk, least_gap = hints[0]
    for gain, risk, gap in hints:
        least_gain, least_risk, least_gap = min(least_gain, gain), min(least_risk, risk), min(least_gap, gap)
    points, inches = stake / 500, 1.0
    for gain, risk, gap in hints:
        points, inches = max(points, gain - least_gain, risk - least_risk), max(inches, gap - least_gap)
    seen[at], seen[at + 1] = min(1.0, 5 * points / stake), min(1.0, 2 * inches / span)
    for option, (gain, risk, gap) in enumerate(hints):
        first = at + 2 + 3 * battle.options[seat][option]
        seen[first], seen[first + 1] = (gain - least_gain) / points, (risk - least_risk) / points
        seen[first + 2] = (gap - least_gap) / inches
