"""What a seat sees. Its view is turned so that its own edge is nearest."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf

from flyer_env.engine.battle import NOBODY, Step
from flyer_env.engine.records import Row, ordinal, paste, scratch
from flyer_env.games.air_war import dogfights, score
from flyer_env.games.air_war.hints import add_hints
from flyer_env.games.air_war.runs import MOST_HINTS, Hint
from flyer_env.games.air_war.state import DECISIONS, MOST_LEGS, Battle, Phase, Place, Unit
from flyer_env.games.air_war.tables import Pattern, Tables
from flyer_env.games.dogfight import observation as dogfight
from flyer_env.games.layout import Block, numbered
from flyer_env.rules.condition import ONCE_A_GAME
from flyer_env.rules.geometry import Edge, Point, direction, distance
from flyer_env.rules.gun import bit_count

_SITUATION = (
    "seat turn first deciding reserve_modifier payoff own_die other_die other_modifier own_turn steps_left night "
    "first_blood superiority missiles second_mode turns_left mission width depth "
    + " ".join(f"leg_{leg}_{axis}" for leg in numbered(MOST_LEGS) for axis in "xy")
).split()
CONDITION = "strength weapons in_reserve on_table hovering snap_shots ability spent acting x y east north".split()  # noqa: SIM905
_MORE_CONDITION = ["place", "armament", "crew", "used", "moved", "turned", "acted", "pattern", "link", "mission_state"]
_BEARING = ["ahead", "left", "nearness"]
_RELATION = [*_BEARING, "aspect"]
_STATISTICS = (  # noqa: SIM905
    "kind worth size radius front side rear save bs pursuit agility capacity role wing range shots punch skyfire"
).split()
_OBJECTIVE, _PIECE = ("held", "x", "y", "worth", "mystery", *_BEARING), ("x", "y", "radius", "height", "cover", "solid")
_RELATION_AT, _FIXED_AT = len(CONDITION + _MORE_CONDITION), len(CONDITION + _MORE_CONDITION + _RELATION)
_UNIT_SIZE = _FIXED_AT + len(_STATISTICS)
_FIRST_UNIT, _FIRST_LEG = DECISIONS + len(_SITUATION), DECISIONS + _SITUATION.index("leg_1_x")
_OBJECTIVE_SIZE, _FIXED_SITUATION = len(_OBJECTIVE), DECISIONS + _SITUATION.index("mission")
_SCALE = 5
"""One volley seldom decides more than a fifth of the payoff."""
_NEAR = 12
"""The inches at which `nearness` is a half."""


def layout(tables: Tables, room: Mapping[str, int]) -> list[Block]:
    unit, units = [*CONDITION, *_MORE_CONDITION, *_RELATION, *_STATISTICS], numbered(room["units"])
    phases = [phase.name.lower() for phase in Phase if phase < DECISIONS]
    option = ["legal", *(("gain", "risk", "trade") if tables.hints else ())]
    hints = f"; what it may win and what it risks, × {_SCALE}; their difference, from 0 for the worst to 1 for the best"
    best = Block(
        "best", ("gain", "risk", "lead"), f"the best option's gain and risk, and its lead on the worst, × {_SCALE}"
    )
    return [
        Block("phase", phases, f"one-hot: {', '.join(phases)}"),
        Block("situation", _SITUATION, ", ".join(_SITUATION)),
        Block("own", unit, f"a row for each unit: {', '.join(unit)}", units),
        Block("enemy", unit, "the same for each enemy unit", units),
        Block("objectives", _OBJECTIVE, f"a row for each: {', '.join(_OBJECTIVE)}", numbered(room["objectives"])),
        Block("terrain", _PIECE, f"a row for each piece: {', '.join(_PIECE)}", numbered(room["pieces"])),
        *([best] if tables.hints else []),
        Block(
            "options",
            option,
            f"a row for each option: 1 if it is legal{hints * tables.hints}",
            numbered(tables.most_options),
        ),
        Block("dogfight", _dogfight_columns(tables), "during a Dogfight, its own observation"),
    ]


def _dogfight_columns(tables: Tables) -> list[str]:
    """They are numbered as if the hints were there, so that a name means the same with them and without."""
    shown = dogfight.fields(tables.electives, tables.hints)
    owners = [field for field in dogfight.fields(tables.electives) for _ in range(field.size)]
    return [str(number) for number, field in enumerate(owners, 1) if field in shown]


def _clipped(number: float) -> float:
    return min(1.0, max(-1.0, number))


def _turned(edge: Edge, x: float, y: float) -> Point:
    if edge == Edge.SOUTH or edge == Edge.NORTH:
        return Point(x, y) if edge == Edge.SOUTH else Point(-x, -y)
    return Point(-y, x) if edge == Edge.WEST else Point(y, -x)


def _viewed(tables: Tables, seat: int, at: Point) -> Point:
    x, y = 2 * at.x / tables.table.width - 1, 2 * at.y / tables.table.depth - 1
    return _turned(tables.sides[seat].edge, _clipped(x), _clipped(y))


def _statistics(tables: Tables, number: int) -> list[float]:
    profile = tables.profiles[number]
    sheet = tables.sheets[profile.talents[0].sheets[0]]
    guns = [(gun, gun.count * gun.shots.mean) for gun in sheet.guns]
    shots = sum(count for _, count in guns)
    kind = 1 if profile.flyer else -1 if profile.fortification else -0.5 if profile.infantry else 0.5
    armour = [profile.toughness / 10] * 3 if profile.infantry else [value / 14 for value in sheet.armour]
    return [
        *(kind, profile.worth, profile.full_strength / 10, profile.radius / 4, *armour),
        (7 - min(profile.save, sheet.invulnerable_save)) / 6,
        *(sheet.bs / 10, (sheet.pursuit or profile.pace / 2) / 6, sheet.agility / 6),
        (profile.capacity / 50 + 0.5) * profile.hover - profile.capacity / 50 * (not profile.hover),
        (ordinal(sheet.role) + 1) / 7 if profile.flyer else -float(profile.air_target),
        (profile.flight[0] - tables.sides[profile.seat].first + 1) / 12 * (len(profile.flight) > 1),
        max((gun.range for gun, _ in guns if not gun.bomb), default=0) / 72,
        shots / 30,
        sum(count * (gun.strength.mean if gun.strength.most > 0 else 12) for gun, count in guns) / max(1, 12 * shots),
        sum(count * gun.traits.skyfire for gun, count in guns) / max(1, shots),
    ]


def scenery(tables: Tables, seat: int, pieces: int) -> Row:
    """Its observation up to the options, with only what never changes."""
    seen = [0.0] * (_FIRST_UNIT + 2 * tables.most_units * _UNIT_SIZE + tables.most_objectives * _OBJECTIVE_SIZE)
    mission = tables.mission / 6 * (-1 if tables.graded else 1)
    seen[_FIXED_SITUATION:_FIRST_LEG] = mission, tables.table.width / 144, tables.table.depth / 96
    for side, first in ((seat, 0), (1 - seat, tables.most_units)):
        for row, unit in enumerate(tables.sides[side].units, first):
            at = _FIRST_UNIT + row * _UNIT_SIZE
            seen[at + _FIXED_AT : at + _UNIT_SIZE] = map(_clipped, _statistics(tables, unit))
    for piece in tables.terrain:
        cover, solid = (7 - piece.cover) / 6, piece.solid - piece.cloud
        seen += *_viewed(tables, seat, piece.at), piece.radius / 24, _clipped(piece.height / 12), cover, solid
    return Row("f", seen + [0.0] * len(_PIECE) * (pieces - len(tables.terrain)))


def observe(battle: Battle, seat: int, seen: Row) -> None:
    tables, step, held = battle.tables, Step(NOBODY) if battle.over else battle.now, score.held(battle)
    fixed = tables.scenery[seat]
    paste(seen, 0, fixed)
    _write_situation(battle, seat, step, score.payoff_with(battle, held), seen)
    at, looks = _FIRST_UNIT, step.unit != NOBODY and battle.units[step.unit].on_table
    for side in (seat, 1 - seat):
        for place, unit in enumerate(tables.sides[side].units):
            _write_unit(battle, unit, seat, step, seen, at + place * _UNIT_SIZE)
            if looks and unit != step.unit and battle.units[unit].on_table:
                other, first = battle.units[unit], at + place * _UNIT_SIZE + _RELATION_AT
                toward, nose = _write_bearing(battle.units[step.unit], other.at, seen, first), direction(other.heading)
                seen[first + 3] = -toward.x * nose.x - toward.y * nose.y
        at += tables.most_units * _UNIT_SIZE
    for number, objective in enumerate(battle.objectives):
        seen[at] = (held[seat] >> number & 1) - (held[1 - seat] >> number & 1)
        seen[at + 1], seen[at + 2] = _viewed(tables, seat, objective)
        seen[at + 3] = min(1.0, tables.objective_points[number] * tables.objective_worth)
        if looks:
            _write_bearing(battle.units[step.unit], objective, seen, at + 5)
        seen[at + 4], at = battle.mysteries[number] / 6 if battle.mysteries else 0.0, at + _OBJECTIVE_SIZE
    first, width = len(fixed) + 3 * tables.hints, 1 + 3 * tables.hints
    if step.phase == Phase.DOGFIGHT:
        firepower = dogfights.firepower(battle) if tables.hints else scratch(0.0, 0, 1)
        at = first + width * tables.most_options
        dogfight.write(
            dogfights.matchup_of(battle, step), battle.fight, seat ^ step.seat, firepower, tables.electives, seen, at
        )
    elif battle.decides(seat):
        for action in battle.options[seat]:
            seen[first + width * tables.rows[action]] = 1
        if tables.hints and step.seat != NOBODY:
            _write_hints(battle, step, seen, len(fixed))


def _write_situation(battle: Battle, seat: int, step: Step, payoff: float, seen: Row) -> None:
    tables, sign, at, active = battle.tables, 1 - 2 * seat, DECISIONS, NOBODY
    for later in battle.agenda:
        active = later.seat if later.phase == Phase.RECOVERY else active
    seen[at], seen[at + 1], seen[at + 2] = (
        sign,
        battle.turn / (tables.sure_turns + 2),
        dogfight.side_of(battle.first, seat),
    )
    seen[at + 3], seen[at + 4], seen[at + 5] = (
        battle.decides(seat),
        battle.reserve_modifiers[seat] / 2,
        _clipped(sign * payoff),
    )
    seen[at + 6], seen[at + 7] = battle.command_dice[seat] / 6, battle.command_dice[1 - seat] / 6
    seen[at + 8], seen[at + 9] = battle.reserve_modifiers[1 - seat] / 2, dogfight.side_of(active, seat)
    seen[at + 10], seen[at + 11] = len(battle.agenda) / (len(battle.agenda) + 20), battle.night
    seen[at + 12] = ((battle.first_blood >> seat & 1) * 2 - (battle.first_blood >> 1 - seat & 1)) / 2
    seen[at + 13], seen[at + 14] = sign * battle.superiority_turns / 10, max(0, 3 - battle.missiles) / 3
    seen[at + 15], seen[at + 16] = battle.second_mode, (tables.turns - battle.turn) / 10
    if not battle.over:
        seen[step.phase] = 1
    if step.unit != NOBODY:
        for leg, start in enumerate(battle.units[step.unit].path):
            seen[_FIRST_LEG + 2 * leg], seen[_FIRST_LEG + 2 * leg + 1] = _viewed(tables, seat, start)


def _write_unit(battle: Battle, number: int, seat: int, step: Step, seen: Row, at: int) -> None:
    """Most of a row is usually 0, and is left alone."""
    unit, profile = battle.units[number], battle.tables.profiles[number]
    seen[at + 13] = (ordinal(unit.place) + 1) * (-1 / 7 if unit.returning else 1 / 7)
    if unit.losses or unit.armour_lost or unit.studied_by or ordinal(unit.supply):
        marks = unit.losses + unit.armour_lost / 7 + ordinal(unit.supply) / 3 + unit.studied_by / 4099
        seen[at + 22] = 1 - 1 / (1 + marks)
    if number == step.unit or number == step.other:
        seen[at + 8] = 1 if number == step.unit else -1
    elif number == battle.second_target or number == battle.third_target:
        seen[at + 8] = -0.5 if number == battle.second_target else -0.25
    if not unit.hull_points:
        return
    seen[at] = unit.hull_points / profile.full_strength
    if unit.weapons:
        armed = battle.tables.sheets[profile.talents[0].sheets[0]].starting_weapons | unit.weapons
        whole = unit.weapons == armed
        seen[at + 1] = 1.0 if whole else bit_count(unit.weapons) / bit_count(armed)
        seen[at + 14] = 1.0 if whole else unit.weapons / (2 * armed)
    if unit.ability is not None:
        seen[at + 6] = battle.talent_number(number) / len(profile.talents)
    if unit.snaps or unit.immobilised:
        seen[at + 5] = unit.snaps
        seen[at + 15] = (unit.crew + 3 * unit.immobilised + 6 * unit.jinking + 12 * unit.hurried) / 24
    if unit.used or unit.killed or unit.blooded:
        seen[at + 7] = unit.used & ONCE_A_GAME != 0
        seen[at + 16] = unit.used / 4096 + (unit.killed + 2 * unit.blooded) / 16384
    if unit.carrier != NOBODY or unit.quarry != NOBODY:
        seen[at + 21] = (unit.carrier - unit.quarry) / 100
    seen[at + 2], seen[at + 3] = unit.in_reserve, unit.on_table
    if unit.on_table or unit.path or (unit.place == Place.RESERVE and not profile.flyer):
        _write_flight(battle.tables, unit, seat, seen, at)


def _write_bearing(actor: Unit, place: Point, seen: Row, at: int) -> Point:
    """How a place lies from the unit that is acting. Returns the direction to it."""
    inches, nose = distance(actor.at, place), direction(actor.heading)
    toward = Point((place.x - actor.at.x) / (inches + 0.01), (place.y - actor.at.y) / (inches + 0.01))
    seen[at], seen[at + 1] = toward.x * nose.x + toward.y * nose.y, toward.y * nose.x - toward.x * nose.y
    seen[at + 2] = _NEAR / (_NEAR + inches)
    return toward


def _write_flight(tables: Tables, unit: Unit, seat: int, seen: Row, at: int) -> None:
    nose = direction(unit.heading)
    seen[at + 9], seen[at + 10] = _viewed(tables, seat, unit.at)
    seen[at + 11], seen[at + 12] = _turned(tables.sides[seat].edge, nose.x, nose.y)
    acted = unit.entering + 2 * unit.fired + 4 * unit.sped + 8 * unit.bombed + 16 * unit.intercepted + 32 * unit.danced
    seen[at + 4], seen[at + 19] = unit.hovering, (acted + 64 * unit.struck + 128 * unit.unloaded) / 256
    if unit.flown or unit.turned:
        seen[at + 17], seen[at + 18] = min(1.0, unit.flown / 100), _clipped(unit.turned / 180)
    if unit.pattern != Pattern.NONE:
        seen[at + 20] = ordinal(unit.pattern) / 7 * (1 if unit.leads else -1)


def _write_hints(battle: Battle, step: Step, seen: Row, at: int) -> None:
    hints, best, worst = scratch(Hint(), 0, MOST_HINTS), -inf, inf
    add_hints(battle, step, hints)
    for gain, risk in hints:
        if gain - risk > best:
            seen[at], seen[at + 1], best = _clipped(_SCALE * gain), _clipped(_SCALE * risk), gain - risk
        worst = min(worst, gain - risk)
    seen[at + 2] = min(1.0, _SCALE * (best - worst))
    for index, (gain, risk) in enumerate(hints):
        row = at + 3 + 4 * battle.tables.rows[battle.options[step.seat][index]]
        seen[row + 1], seen[row + 2] = _clipped(_SCALE * gain), _clipped(_SCALE * risk)
        seen[row + 3] = (gain - risk - worst) / max(1e-4, best - worst)
