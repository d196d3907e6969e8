"""Quick estimates of what each option stands to gain and what it risks, in the payoff's units.

A move's hints add up the mean damage of the weapons that would bear and reach at its end. They leave out Wing Leaders'
rolls, the limit on weapons fired and the gains of close range, so that hundreds of places take microseconds.
"""

from __future__ import annotations

from itertools import product
from math import cos, inf, radians
from typing import NamedTuple

from flyer_env.datasheets import Facing, Mount
from flyer_env.datasheets.weapon import MAX_WEAPONS
from flyer_env.engine.battle import Step
from flyer_env.engine.records import ordinal, scratch
from flyer_env.games.air_war import flight, score, shooting
from flyer_env.games.air_war.actions import (
    BREAK_TURN,
    ENTRY_POINTS,
    FIRST_ENTRY,
    FIRST_TARGET,
    HOVER,
    MOVE_STEP,
    PASS,
    degrees_of,
    inches_of,
)
from flyer_env.games.air_war.flight import HOVER_FLAT_OUT, HOVER_MOVE, MAXIMUM_MOVE, MINIMUM_MOVE, SHARPEST_TURN
from flyer_env.games.air_war.scenario import MAX_FLYERS, MAX_GROUND_UNITS
from flyer_env.games.air_war.state import Battle, Phase
from flyer_env.games.air_war.volleys import BOMB_REACH, best_volley, engagement, engagement_at, mean_of
from flyer_env.games.dogfight.state import JINK, use_of
from flyer_env.rules.chances import MOST_MARKS, marker_chances
from flyer_env.rules.firing import Firing
from flyer_env.rules.geometry import HULL_ARC, Point, ahead, bears, direction, distance, length, quarter_of, within

STEADY, HOVERING, SNAPPING = range(3)
_MOST_ENEMIES = 2 * MAX_FLYERS + MAX_GROUND_UNITS
_MOST_LINES = 2 * _MOST_ENEMIES * MAX_WEAPONS
_WITHIN_A_PIVOT = cos(radians(SHARPEST_TURN + HULL_ARC))
_LURE = 24
"""Inches from an objective at which a Transport begins to feel its pull."""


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
        firing = Firing(0 if gun.bomb else gun.range, facing=shown, snap_only=aim == SNAPPING, target_zooms=zooms)
        means.append(
            mean_of(engagement_at(start, unit, enemy, firing, 0, hovering=aim == HOVERING and own.hover), gun, False)
        )
    return means


def stake_of(battle: Battle, unit: int) -> float:
    """What destroying it would be worth."""
    return (battle.tables.profiles[unit].points - score.points_lost(battle, unit)) / battle.tables.stake


def _value(battle: Battle, target: int, damage: float) -> float:
    return stake_of(battle, target) * min(1.0, damage / max(1, battle.units[target].hull_points))


def add_hints(battle: Battle, step: Step, hints: list[Hint]) -> None:
    """One for each of the step's options."""
    if Phase.MODE <= step.phase <= Phase.LAST_PIVOT or step.phase == Phase.FLAT_OUT:
        _add_moves(battle, step, hints)
    else:
        for action in battle.options[step.seat]:
            hints.append(_hint(battle, step, action))


def _hint(battle: Battle, step: Step, action: int) -> Hint:
    if step.phase == Phase.PAIR:
        own, enemy = battle.pair_of(step.seat, action)
        return Hint(_side_shot(battle, own, enemy), _side_shot(battle, enemy, own))
    if action >= FIRST_TARGET:
        target = battle.target_of(step.seat, action)
        return Hint(_value(battle, target, shooting.mean_damage_to(battle, step, target)))
    if step.phase == Phase.JINK:
        engaged = engagement(battle, step.other, step.unit, _follows(battle, Phase.INTERCEPTING_VOLLEY))
        volley = best_volley(engaged._replace(firing=engaged.firing._replace(target_jinking=action == JINK)))
        return Hint(0.0, _value(battle, step.unit, volley.mean))
    if step.phase in (Phase.VOLLEY, Phase.INTERCEPTING_VOLLEY):
        engaged, use, damage = shooting.engagement_in(battle, step), use_of(action), 0.0
        chances = scratch(1.0, 1, MOST_MARKS)
        marker_chances(engaged.shooter, engaged.firing, shooting.markers_in(engaged, use), chances)
        for hits, chance in enumerate(chances):
            damage += chance * best_volley(shooting.with_use(engaged, use, hits)).mean
        return Hint(_value(battle, step.other, damage), _value(battle, step.unit, use.daemonforge / 6))
    prize = 0
    for objective in battle.tables.objectives:
        if step.phase == Phase.DISEMBARK and within(objective.at, battle.units[step.unit].at, score.OBJECTIVE_REACH):
            prize = max(prize, objective.points)
    return Hint(0.0 if action == PASS else prize / battle.tables.stake)


def _follows(battle: Battle, phase: int) -> bool:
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


def _side_shot(battle: Battle, unit: int, target: int) -> float:
    lines, damage = scratch(_NO_LINE, 0, MAX_WEAPONS), 0.0
    _add_lines(battle, unit, target, True, STEADY, lines)
    for line in lines:
        damage += line.damage[1]
    return _value(battle, target, damage)


class _Enemy(NamedTuple):
    at: Point
    nose: Point
    zooms: bool
    hovers: bool
    stake: float
    strength: int
    ours: int
    theirs: int
    stop: int
    """Our lines against it are from `ours` up to `theirs`, and its lines against us from there to `stop`."""


_NO_ENEMY = _Enemy(Point(0.0, 0.0), Point(0.0, 0.0), False, False, 0.0, 0, 0, 0, 0)


class _Flight(NamedTuple):
    """Who is flying, how, and at whom."""

    enemies: list[_Enemy]
    lines: list[_Line]
    may_leave: bool
    wants_objectives: bool
    stake: float
    strength: int


def _add_moves(battle: Battle, step: Step, hints: list[Hint]) -> None:
    unit, table, legal = battle.units[step.unit], battle.tables.table, battle.options[step.seat]
    enemies, lines = scratch(_NO_ENEMY, 0, _MOST_ENEMIES), scratch(_NO_LINE, 0, _MOST_LINES)
    flat_out = step.phase == Phase.FLAT_OUT or _follows(battle, Phase.FLAT_OUT)
    plan = _plan(battle, step, unit.hovering, flat_out, enemies, lines)
    least, most = (0, HOVER_FLAT_OUT if flat_out else HOVER_MOVE) if unit.hovering else flight.zoom_limits(unit.flown)
    for action in legal:
        match step.phase:
            case Phase.MODE:
                plan = _plan(battle, step, action == HOVER, False, enemies, lines)
                least, most, turn = (
                    (0, HOVER_MOVE, 180) if action == HOVER else (MINIMUM_MOVE, MAXIMUM_MOVE, SHARPEST_TURN)
                )
                best = _best_run(battle, plan, unit.at, unit.heading, least, most, turn) if unit.on_table else _UNSEEN
                for point in range(0, 0 if unit.on_table else ENTRY_POINTS, 3):
                    at = flight.entry_point(table, step.seat, point)
                    best = _better(best, _best_run(battle, plan, at, flight.inward(step.seat), least, most, 60))
            case Phase.ENTRY:
                at = flight.entry_point(table, step.seat, action - FIRST_ENTRY)
                best = _best_run(battle, plan, at, flight.inward(step.seat), least, most, 60)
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
                    Hint()
                    if action == BREAK_TURN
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
                    _Enemy(unit.at, nose, zooms, unit.hovering, stake, unit.hull_points, ours, theirs, len(lines))
                )
    aboard = 0.0
    for number in tables.sides[step.seat].ground:
        aboard += stake_of(battle, number) if battle.units[number].carrier == step.unit else 0.0
    may_leave, lured = own.on_table and not (hovering or own.entering), tables.profiles[step.unit].secures_objectives
    return _Flight(
        enemies, lines, may_leave, aboard > 0 or lured, stake_of(battle, step.unit) + aboard, own.hull_points
    )


def _better(best: Hint, other: Hint) -> Hint:
    return other if other.gain - other.risk > best.gain - best.risk else best


def _best_run(battle: Battle, plan: _Flight, start: Point, heading: float, least: int, most: int, turn: int) -> Hint:
    """Of the straight runs of these lengths, turned by up to so many degrees either way."""
    table, best = battle.tables.table, _UNSEEN
    for degrees in range(-turn, turn + 1, 30):
        nose = direction(heading + degrees)
        for inches in range(least, most + 1, 2 * MOVE_STEP if turn else MOVE_STEP):
            end = Point(start.x + inches * nose.x, start.y + inches * nose.y)
            if table.holds(end):
                gain, risk = _exchange(plan, end, nose, inches)
                best = _better(best, Hint(gain + _lure(battle, end) if plan.wants_objectives else gain, risk))
            elif plan.may_leave:
                best = _better(best, Hint())
    return Hint() if best == _UNSEEN else best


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
                    line.damage[1] if abs(up * nose.x - across * nose.y) <= BOMB_REACH and -flown <= along <= 0 else 0
                )
            elif inches <= line.reach and bears(line.arc, bearing):
                dealt += line.damage[ordinal(quarter_of(seen))]
        gain = max(gain, enemy.stake * min(1.0, dealt / enemy.strength))
        nose_on = not enemy.zooms or (inches > MINIMUM_MOVE and seen > _WITHIN_A_PIVOT)
        gap = max(inches - MAXIMUM_MOVE, MINIMUM_MOVE - inches) if enemy.zooms else inches - HOVER_MOVE * enemy.hovers
        for index in range(enemy.theirs, enemy.stop):
            line = plan.lines[index]
            if gap <= line.reach and not line.bomb and (nose_on or line.arc == Mount.TURRET):
                suffered += line.damage[ordinal(quarter_of(bearing))]
    return Hint(gain, plan.stake * min(1.0, suffered / plan.strength))


def _lure(battle: Battle, at: Point) -> float:
    best = 0.0
    for objective in battle.tables.objectives:
        beyond = max(0.0, distance(objective.at, at) - score.OBJECTIVE_REACH)
        best = max(best, objective.points * (1 - beyond / _LURE) * (0.7 if beyond else 1.0))
    return best / battle.tables.stake
