"""A state as numbers, from one seat's side. Each means the same in every scenario."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from flyer_env.engine.battle import NOBODY, Step
from flyer_env.engine.records import Row, paste, scratch
from flyer_env.games.layout import Block, numbered
from flyer_env.games.skirmish.actions import MOST_OPTIONS, Decision
from flyer_env.games.skirmish.hints import NO_HINT, Spot, add_hints, spot_ahead
from flyer_env.games.skirmish.profiles import WEAPON_CONDITION, WEAPON_STATISTICS, few
from flyer_env.games.skirmish.scenario import MAX_TURNS, Setting
from flyer_env.games.skirmish.state import Battle
from flyer_env.rules.condition import Crew
from flyer_env.rules.geometry import direction, length

_SITUATION = "seat", "turn", "payoff", "deciding", "own_turn", "line", "marker_x", "marker_y"
_CONDITION = "life", "points", "armed", "shaken", "stunned", "immobilised", "x", "y", "east", "north"
_MORE = "ahead", "left", "distance", "from_x", "from_y", "acting", "aimed_at", "slowed", "halted", "losing", "silencing"
_TERRAIN = "x", "y", "radius", "height", "cover", "solid", "levels", "dangerous"
_SITUATIONS, _CONDITIONS, _MORES = map(len, (_SITUATION, _CONDITION, _MORE))
_WEAPON = *WEAPON_CONDITION, *WEAPON_STATISTICS
_LINE = len(_WEAPON)
_WIDEST, _TALLEST = 144, 30


def scenery_of(scenario: Setting, pieces: int, objectives: Mapping[str, float]) -> tuple[list[Block], Row]:
    """The fields that no rule changes, and their numbers."""
    width, depth = scenario.surface
    setting = {"turns": scenario.turns / MAX_TURNS, "width": width / _WIDEST, "depth": depth / _WIDEST, **objectives}
    numbers = list(setting.values())
    for at, radius, height, cover, solid, storeys, dangerous in (each.piece for each in scenario.terrain):
        place = 2 * at.x / width - 1, 2 * at.y / depth - 1
        numbers += *place, radius / 36, min(1, height / _TALLEST), (7 - cover) / 6, solid, storeys / 10, dangerous
    blocks = [
        Block("scenario", list(setting), ", ".join(setting)),
        Block("terrain", _TERRAIN, f"a row for each piece: {', '.join(_TERRAIN)}", numbered(pieces)),
    ]
    return blocks[: 1 + bool(pieces)], Row("f", numbers)


def layout_of(
    room: Mapping[str, int], decisions: Sequence[str], details: Sequence[str], statistics: Sequence[str]
) -> list[Block]:
    actor, weapon = (*_CONDITION, *details), _WEAPON
    lines = [f"weapon.{line}.{column}" for line in numbered(room["weapons"]) for column in weapon]
    row, units = (*actor, *_MORE, *statistics, *lines), numbered(room["units"])
    meaning = (
        f"as for `actor`, then {', '.join((*_MORE, *statistics))}; and for each line of weapons {', '.join(weapon)}"
    )
    return [
        Block("situation", _SITUATION, ", ".join(_SITUATION)),
        Block("decision", decisions, f"one of {', '.join(decisions)}"),
        Block("actor", actor, f"the unit that the decision is about: {', '.join(actor)}"),
        Block("own", row, f"a row for each unit: {meaning}", units),
        Block("enemy", row, "the same for each enemy", units),
    ]


def hints_layout(actions: Sequence[str]) -> list[Block]:
    options = "a row for each action: the points that it may gain and risk, and the gap that it leaves to a goal"
    return [
        Block("stakes", ("points", "inches"), "how much 1 stands for in `gain` and `risk`, and in `gap`"),
        Block("options", ("gain", "risk", "gap"), f"{options}, each above the least of the legal ones", actions),
    ]


def observe(battle: Battle, seat: int, seen: Row) -> None:
    tables, step = battle.tables, Step(NOBODY) if battle.over else battle.now
    actor = step.unit if step.unit != NOBODY else tables.first_force if seat else 0
    deciding, span = step.unit != NOBODY and step.seat == seat, length(tables.table.width, tables.table.depth)
    seen[0], seen[1], seen[3] = seat, battle.turn / tables.turns, deciding
    seen[2], seen[5] = max(-1.0, min(1.0, battle.payoff())) * (1 - 2 * seat), few(battle.line)
    if step.unit != NOBODY:
        seen[4], seen[_SITUATIONS + step.phase] = battle.agenda[0].seat == seat, 1
    if step.phase == Decision.REROLL:
        mark = battle.units[step.other]
        seen[6], seen[7] = _clipped((battle.marker.x - mark.x) / 6), _clipped((battle.marker.y - mark.y) / 6)
    at = _SITUATIONS + tables.decisions
    if battle.units[actor].life:
        _add_condition(battle, actor, seen, at)
    at += _CONDITIONS + tables.details
    row = _CONDITIONS + tables.details + _MORES + tables.statistics + tables.most_lines * _LINE
    eye = spot_ahead(battle.units[actor].at, battle.units[actor].heading)
    for side in (seat, 1 - seat):
        for place, number in enumerate(battle.force(side)):
            if battle.units[number].life:
                _add_unit(battle, number, step, eye, 1 / span, seen, at + place * row)
        at += tables.most_units * row
    paste(seen, at, tables.scenery)
    if deciding and tables.hints:
        _add_hints(battle, seat, seen, at + tables.scenery_room, span)


def _clipped(number: float) -> float:
    return max(-1.0, min(1.0, number))


def _add_condition(battle: Battle, number: int, seen: Row, at: int) -> None:
    unit, profile, table = battle.units[number], battle.tables.profiles[number], battle.tables.table
    seen[at], seen[at + 1], seen[at + 5] = (
        unit.life / profile.life,
        profile.cost / battle.tables.stake,
        unit.immobilised,
    )
    if unit.weapons:
        whole = unit.weapons == profile.weapons
        seen[at + 2] = 1.0 if whole else profile.count(unit.weapons) / profile.count(profile.weapons)
    if unit.crew:
        seen[at + (3 if unit.crew == Crew.SHAKEN else 4)] = 1
    seen[at + 6], seen[at + 7] = 2 * unit.x / table.width - 1, 2 * unit.y / table.depth - 1
    seen[at + 8], seen[at + 9] = direction(unit.heading)
    seen[at + _CONDITIONS + unit.place] = 1
    battle.observe_unit(number, seen, at + _CONDITIONS)


def _add_unit(battle: Battle, number: int, step: Step, eye: Spot, scale: float, seen: Row, at: int) -> None:
    unit, profile = battle.units[number], battle.tables.profiles[number]
    _add_condition(battle, number, seen, at)
    at += _CONDITIONS + battle.tables.details
    if unit.on_table:
        east, north, across, up = eye.east, eye.north, (unit.x - eye.x) * scale, (unit.y - eye.y) * scale
        seen[at], seen[at + 1], seen[at + 2] = (
            across * east + up * north,
            up * east - across * north,
            length(across, up),
        )
        seen[at + 3], seen[at + 4] = (unit.origin.x - unit.x) * scale, (unit.origin.y - unit.y) * scale
    if number == step.unit:
        seen[at + 5] = 1
    if step.other != NOBODY:
        seen[at + 6] = (number == step.other) - (number == battle.second) - (number == battle.third) / 2
    if unit.slowed or unit.halted:
        seen[at + 7], seen[at + 8] = unit.slowed, unit.halted
    if unit.losing or unit.silencing:
        seen[at + 9], seen[at + 10] = few(unit.losing), few(unit.silencing)
    paste(seen, at + _MORES, profile.statistics)
    at += _MORES + battle.tables.statistics
    if unit.weapons == profile.weapons and not (unit.silenced or unit.salvo):
        return  # as it was pasted
    for gun in profile.guns:
        seen[at], seen[at + 1] = few(gun.working(unit.weapons)), few(gun.working(unit.silenced))
        seen[at + 2], at = few(gun.working(unit.salvo)), at + _LINE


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
