"""The hints for a flyer's moves.

They add up the mean damage of the weapons that would bear and reach at a move's end. They leave out terrain, Wing
Leaders' rolls, the limit on weapons fired and the gains of close range, so that hundreds of places take microseconds.
"""

from __future__ import annotations

from itertools import product
from math import cos, inf, radians
from typing import NamedTuple

from flyer_env.datasheets import Facing, Mount
from flyer_env.datasheets.weapon import MAX_WEAPONS
from flyer_env.engine.battle import Step
from flyer_env.engine.records import ordinal, scratch
from flyer_env.games.air_war import arrivals, flight, score
from flyer_env.games.air_war.actions import (
    BREAK_TURN,
    ENTRY_POINTS,
    FIRST_ENTRY,
    FOLLOW,
    HOVER,
    MOVE_STEP,
    PASS,
    degrees_of,
    inches_of,
)
from flyer_env.games.air_war.army import MAX_FLYERS, MAX_GROUND_UNITS
from flyer_env.games.air_war.engagements import engagement_at
from flyer_env.games.air_war.fire_plan import stake_of, value_of
from flyer_env.games.air_war.flight import HOVER_FLAT_OUT, HOVER_MOVE, MAXIMUM_MOVE, MINIMUM_MOVE, SHARPEST_TURN
from flyer_env.games.air_war.state import Battle, Phase
from flyer_env.games.air_war.tables import Pattern
from flyer_env.games.air_war.volleys import mean_of
from flyer_env.rules.firing import Firing
from flyer_env.rules.geometry import HULL_ARC, Point, ahead, bears, direction, distance, length, quarter_of

STEADY, HOVERING, SNAPPING = range(3)
MOST_HINTS = MAX_FLYERS**2
_MOST_ENEMIES = 2 * MAX_FLYERS + MAX_GROUND_UNITS
_MOST_LINES = 2 * _MOST_ENEMIES * MAX_WEAPONS
_WITHIN_A_PIVOT = cos(radians(SHARPEST_TURN + HULL_ARC))
_LURE = 36
"""Inches from an objective at which its pull is a fifth."""
_ABSENCE, _IN_PATTERN = 0.08, 0.05
"""As shares of a flyer's worth: a turn off the table, and staying in a pattern."""


class Hint(NamedTuple):
    gain: float = 0.0
    risk: float = 0.0


_UNSEEN = Hint(0.0, inf)


def punch_table(start: Battle, unit: int, enemy: int) -> list[float]:
    """By whether the enemy Zooms, then by aim, line and facing."""
    own, other, means = start.tables.profiles[unit], start.tables.profiles[enemy], []
    for zooms, aim, gun, facing in product((False, True), range(3), start.sheet(unit).guns, Facing):
        zooms = other.flyer and (zooms or not other.hover)
        shown = Facing.SIDE if other.infantry else facing
        firing = Firing(
            0 if gun.bomb else gun.range, facing=shown, clear_shot=False, snap_only=aim == SNAPPING, target_zooms=zooms
        )
        means.append(
            mean_of(engagement_at(start, unit, enemy, firing, 0, hovering=aim == HOVERING and own.hover), gun, False)
        )
    return means


def follows(battle: Battle, phase: int) -> bool:
    return len(battle.agenda) > 1 and battle.agenda[-2].phase == phase


class _Line(NamedTuple):
    """A line of weapons against one target."""

    reach: float
    arc: Mount
    bomb: bool
    damage: tuple[float, float, float]
    """By facing."""


_NO_LINE = _Line(0.0, Mount.HULL, False, (0.0, 0.0, 0.0))


def _add_lines(battle: Battle, number: int, target: int, zooms: bool, aim: int, lines: list[_Line]) -> None:
    tables, unit = battle.tables, battle.units[number]
    profile = tables.profiles[number]
    sheet, punch = (
        tables.sheets[profile.talents[0].sheets[0]],
        tables.punch[number][target - tables.sides[1 - profile.seat].first],
    )
    share = unit.hull_points / profile.full_strength if profile.infantry else 1.0
    for line, gun in enumerate(sheet.guns):
        at = ((3 * zooms + (SNAPPING if unit.snaps else aim)) * len(sheet.guns) + line) * 3
        weapons = min(gun.working(unit.weapons), sheet.slots if profile.flyer else MAX_WEAPONS) * share
        if weapons and punch[at] + punch[at + 1] + punch[at + 2]:
            weapons = min(1.0, weapons) if gun.bomb else weapons
            damage = weapons * punch[at], weapons * punch[at + 1], weapons * punch[at + 2]
            lines.append(_Line(gun.range, gun.arc if profile.flyer and tables.arcs else Mount.TURRET, gun.bomb, damage))


def side_shot(battle: Battle, unit: int, target: int) -> float:
    lines, damage = scratch(_NO_LINE, 0, MAX_WEAPONS), 0.0
    _add_lines(battle, unit, target, True, STEADY, lines)
    for line in lines:
        damage += line.damage[1]
    return value_of(battle, target, damage)


class _Enemy(NamedTuple):
    at: Point
    nose: Point
    zooms: bool
    hovers: bool
    stake: float
    strength: int
    radius: float
    ours: int
    theirs: int
    stop: int
    """Our lines against it are from `ours` up to `theirs`, and its lines against us from there to `stop`."""


_NO_ENEMY = _Enemy(Point(0.0, 0.0), Point(0.0, 0.0), False, False, 0.0, 0, 0.0, 0, 0, 0)


class _Flight(NamedTuple):
    """Who is flying, how, and at whom."""

    enemies: list[_Enemy]
    lines: list[_Line]
    radius: float
    leaving: float
    """The risk of flying off the table, or infinity if it may not."""
    cornered: float
    """The risk of ending where its next move must."""
    objectives: int
    """Bits for those that it wants."""
    goal_line: float
    stake: float
    strength: int


def add_moves(battle: Battle, step: Step, hints: list[Hint]) -> None:
    unit, table, legal = battle.units[step.unit], battle.tables.table, battle.options[step.seat]
    enemies, lines = scratch(_NO_ENEMY, 0, _MOST_ENEMIES), scratch(_NO_LINE, 0, _MOST_LINES)
    flat_out = step.phase == Phase.FLAT_OUT or follows(battle, Phase.FLAT_OUT)
    plan = _plan(battle, step, unit.hovering, flat_out, enemies, lines)
    least, most = (0, HOVER_FLAT_OUT if flat_out else HOVER_MOVE) if unit.hovering else flight.limits(battle, step.unit)
    inward = arrivals.inward_heading(battle, step)
    for action in legal:
        match step.phase:
            case Phase.MODE:
                plan = _plan(battle, step, action == HOVER, False, enemies, lines)
                least, most, turn = (
                    (0, HOVER_MOVE, 180) if action == HOVER else (MINIMUM_MOVE, MAXIMUM_MOVE, SHARPEST_TURN)
                )
                best = _best_run(battle, plan, unit.at, unit.heading, least, most, turn) if unit.on_table else _UNSEEN
                for point in range(0, 0 if unit.on_table else ENTRY_POINTS, 3):
                    at = arrivals.entry_point(table, inward, point)
                    best = _better(best, _best_run(battle, plan, at, inward, least, most, 60))
            case Phase.ENTRY:
                at = arrivals.entry_point(table, inward, action - FIRST_ENTRY)
                best = _best_run(battle, plan, at, inward, least, most, 60)
            case Phase.PIVOT if action == FOLLOW:
                lead = battle.units[flight.lead_of(battle, step.unit)]
                best = _best_run(battle, plan, unit.at, unit.heading + lead.turned, lead.flown, lead.flown, 0)
                best = Hint(best.gain + plan.stake * _IN_PATTERN * (unit.pattern != Pattern.NONE), best.risk)
            case Phase.PIVOT | Phase.BREAK_TURN:
                best = _best_run(battle, plan, unit.at, unit.heading + degrees_of(action), least, most, 0)
            case Phase.LAST_PIVOT:
                best = _best_run(battle, plan, unit.at, unit.heading + degrees_of(action), 0, 0, 0)
            case Phase.BREAK_POINT:  # supposing that the turn is made
                gone, at = inches_of(action), ahead(unit.at, unit.heading, inches_of(action))
                best = _best_run(
                    battle, plan, at, unit.heading, max(0, MINIMUM_MOVE - gone), MAXIMUM_MOVE - gone, SHARPEST_TURN
                )
            case _:
                inches = inches_of(action) + (
                    flight.flat_out_bonus(battle, step.unit) if step.phase == Phase.FLAT_OUT else 0
                )
                best = (
                    Hint(0.0, plan.stake * _ABSENCE + plan.leaving / 2 if plan.leaving < inf else plan.stake)
                    if action in (BREAK_TURN, PASS)
                    else _best_run(battle, plan, unit.at, unit.heading, inches, inches, 0)
                )
        hints.append(best)


def _plan(
    battle: Battle, step: Step, hovering: bool, flat_out: bool, enemies: list[_Enemy], lines: list[_Line]
) -> _Flight:
    tables, own = battle.tables, battle.units[step.unit]
    enemies.clear()
    lines.clear()
    for number in tables.sides[1 - step.seat].units:
        unit, ours, zooms = battle.units[number], len(lines), battle.zooms(number)
        if unit.on_table:
            if not flat_out:
                _add_lines(battle, step.unit, number, zooms, HOVERING if hovering else STEADY, lines)
            theirs, nose, stake = len(lines), direction(unit.heading), stake_of(battle, number)
            _add_lines(battle, number, step.unit, not hovering, STEADY, lines)
            if len(lines) > ours:
                enemies.append(
                    _Enemy(
                        unit.at,
                        nose,
                        zooms,
                        unit.hovering,
                        stake,
                        unit.hull_points,
                        tables.profiles[number].radius,
                        ours,
                        theirs,
                        len(lines),
                    )
                )
    aboard = 0.0
    for number in tables.sides[step.seat].ground:
        aboard += stake_of(battle, number) if battle.units[number].carrier == step.unit else 0.0
    profile, stake = tables.profiles[step.unit], stake_of(battle, step.unit) + aboard
    last = _chance_of_ending(battle, battle.turn) if not (tables.mission and not profile.bounty) else 0.0
    leaving = stake * (_ABSENCE + last) if own.on_table and not (hovering or own.entering) else inf
    cornered = 0.0 if profile.hover else stake * (_ABSENCE + _chance_of_ending(battle, battle.turn + 1)) / 2
    lured = aboard > 0 or (hovering and battle.turn >= tables.sure_turns - 1)
    objectives = wanted_objectives(battle, step.unit) if lured else 0
    line = tables.profiles[tables.sides[step.seat].stop - 1].scores_beyond if aboard else inf
    return _Flight(enemies, lines, profile.radius, leaving, cornered, objectives, line, stake, own.hull_points)


def _chance_of_ending(battle: Battle, turn: int) -> float:
    tables = battle.tables
    return 1.0 if turn >= tables.turns else 0.0 if turn < tables.sure_turns else (2 + turn - tables.sure_turns) / 6


def wanted_objectives(battle: Battle, unit: int) -> int:
    """Bits for those that no other unit holds for its side."""
    return (1 << len(battle.objectives)) - 1 & ~score.held(battle, unit)[battle.tables.profiles[unit].seat]


def _better(best: Hint, other: Hint) -> Hint:
    return other if other.gain - other.risk > best.gain - best.risk else best


def _best_run(battle: Battle, plan: _Flight, start: Point, heading: float, least: int, most: int, turn: int) -> Hint:
    """Of the straight runs of these lengths, turned by up to so many degrees either way."""
    table, best = battle.tables.table, _UNSEEN
    for degrees in range(-turn, turn + 1, 30 if turn < SHARPEST_TURN else 45):
        nose = direction(heading + degrees)
        for inches in range(least, most + 1, 3 * MOVE_STEP if turn else MOVE_STEP):
            end = Point(start.x + inches * nose.x, start.y + inches * nose.y)
            if table.holds(end):
                gain, risk = _exchange(plan, end, nose, inches)
                if plan.objectives or plan.goal_line < inf:
                    gain += lure(battle, end, plan.radius, plan.objectives, plan.goal_line)
                if plan.cornered and _is_cornered(battle, end, nose):
                    risk += plan.cornered
                best = _better(best, Hint(gain, risk))
            elif plan.leaving < inf:
                best = _better(best, Hint(0.0, plan.leaving))
    return Hint(0.0, plan.stake) if best == _UNSEEN else best


def _is_cornered(battle: Battle, at: Point, nose: Point) -> bool:
    table, across, up = battle.tables.table, MINIMUM_MOVE * nose.y, MINIMUM_MOVE * nose.x
    return not (
        table.holds(Point(at.x + up, at.y + across))
        or table.holds(Point(at.x + across, at.y - up))
        or table.holds(Point(at.x - across, at.y + up))
    )


def _exchange(plan: _Flight, at: Point, nose: Point, flown: int) -> Hint:
    """Its best volley from here, and what it would lose here if every enemy came for it."""
    gain = suffered = 0.0
    for enemy in plan.enemies:
        across, up = enemy.at.x - at.x, enemy.at.y - at.y
        inches, along = max(0.01, length(across, up)), across * nose.x + up * nose.y
        bearing, seen, dealt = along / inches, -(across * enemy.nose.x + up * enemy.nose.y) / inches, 0.0
        for index in range(enemy.ours, enemy.theirs):
            line = plan.lines[index]
            if line.bomb:
                dealt += (
                    line.damage[1] if abs(up * nose.x - across * nose.y) <= enemy.radius and -flown <= along <= 0 else 0
                )
            elif inches - plan.radius - enemy.radius <= line.reach and bears(line.arc, bearing):
                dealt += line.damage[ordinal(quarter_of(seen))]
        gain = max(gain, enemy.stake * min(1.0, dealt / enemy.strength))
        nose_on = not enemy.zooms or (inches > MINIMUM_MOVE and seen > _WITHIN_A_PIVOT)
        gap = max(inches - MAXIMUM_MOVE, MINIMUM_MOVE - inches) if enemy.zooms else inches - HOVER_MOVE * enemy.hovers
        for index in range(enemy.theirs, enemy.stop):
            line = plan.lines[index]
            if (
                gap - plan.radius - enemy.radius <= line.reach
                and not line.bomb
                and (nose_on or line.arc == Mount.TURRET)
            ):
                suffered += line.damage[ordinal(quarter_of(bearing))]
    return Hint(gain, plan.stake * min(1.0, suffered / plan.strength))


def lure(battle: Battle, at: Point, radius: float, objectives: int, goal_line: float) -> float:
    """What a place is worth for being near one of these objectives, or near the line beyond which units score."""
    best = _pull(goal_line + radius - at.x) if goal_line < inf else 0.0
    for number, objective in enumerate(battle.objectives):
        if objectives >> number & 1:
            beyond = distance(objective, at) - score.OBJECTIVE_REACH - radius
            best = max(best, battle.tables.objective_points[number] * _pull(beyond))
    return best * battle.tables.objective_worth


def _pull(beyond: float) -> float:
    return 1.0 if beyond <= 0 else 0.7 * _LURE / (_LURE + 4 * beyond)


def entry_named(battle: Battle, step: Step, action: int) -> Point:
    return arrivals.entry_point(battle.tables.table, arrivals.inward_heading(battle, step), action - FIRST_ENTRY)
