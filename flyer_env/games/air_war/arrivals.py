"""Coming on to the table: the edge, the point on it, and a Wing's other flyers."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import Step
from flyer_env.engine.records import ordinal
from flyer_env.games.air_war import flight, patterns, space
from flyer_env.games.air_war.actions import ENTRY_POINTS, FIRST_EDGE, FIRST_ENTRY, FIRST_PATTERN, PASS
from flyer_env.games.air_war.state import Battle, Phase, Place
from flyer_env.rules.condition import Crew
from flyer_env.rules.geometry import TOLERANCE, Edge, Point, Table, ahead, direction, inward

_EDGES = Edge.SOUTH, Edge.NORTH, Edge.WEST, Edge.EAST
_NOWHERE = Point(-1.0, -1.0)


def entry_point(table: Table, heading: float, number: int) -> Point:
    """On the edge that is behind this heading. Entry points are counted from 0 at the left."""
    east, north = direction(heading)
    right = 2 * number / (ENTRY_POINTS - 1) - 1
    x, y = 1 + right * round(north) - round(east), 1 - right * round(east) - round(north)
    return Point(table.width * x / 2, table.depth * y / 2)


def ask_edge(battle: Battle, step: Step) -> None:
    unit, sides = battle.units[step.unit], battle.tables.sides
    encircles = unit.place == Place.ONGOING_RESERVE and battle.wing_has(step.unit, battle.tables.encircling_wing)
    flanks = unit.returning and battle.tables.profiles[step.unit].flanks
    for edge in _EDGES:
        if unit.is_coming_on and (
            edge == sides[step.seat].edge or encircles or (flanks and edge != sides[1 - step.seat].edge)
        ):
            battle.offer(step.seat, FIRST_EDGE + ordinal(edge))


def choose_edge(battle: Battle, step: Step, action: int) -> None:
    battle.units[step.unit].heading = inward(_EDGES[action - FIRST_EDGE])
    battle.then(Phase.ENTRY, step.seat, step.unit)


def inward_heading(battle: Battle, step: Step) -> float:
    """A state that a user wrote may leave out the heading of a unit that is about to come on."""
    heading = battle.units[step.unit].heading
    chosen = battle.wing_has(step.unit, battle.tables.encircling_wing) or battle.tables.profiles[step.unit].flanks
    return heading if chosen and step.phase == Phase.ENTRY else inward(battle.tables.sides[step.seat].edge)


def ask_entry(battle: Battle, step: Step) -> None:
    for point in range(ENTRY_POINTS if battle.units[step.unit].is_coming_on else 0):
        battle.offer(step.seat, FIRST_ENTRY + point)


def enter(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    unit = battle.units[step.unit]
    unit.heading = inward_heading(battle, step)
    unit.x, unit.y = entry_point(battle.tables.table, unit.heading, action - FIRST_ENTRY)
    unit.place, unit.returning = Place.TABLE, False
    if not battle.tables.profiles[step.unit].flyer:
        space.set_down(battle, step.unit, unit.at)
    dice.emit("comes_on", unit=step.unit, x=unit.x, y=unit.y, heading=unit.heading)


# A Wing arrives together


def _start_for(battle: Battle, lead: int, wingman: int, at: Point) -> Point:
    """Where the wingman would have come on, to end here on the lead's heading, if that is a legal move."""
    own, table, edge = (
        battle.units[lead],
        battle.tables.table,
        battle.tables.sides[battle.tables.profiles[lead].seat].edge,
    )
    if not space.is_free(battle, wingman, at, not own.hovering):
        return _NOWHERE
    inches = table.room_ahead(at, own.heading + 180)
    start, (least, most) = ahead(at, own.heading + 180, inches), (flight.MINIMUM_MOVE, flight.MAXIMUM_MOVE)
    if own.hovering:
        least, most = 0, flight.HOVER_MOVE
    elif battle.units[wingman].crew == Crew.STUNNED:
        most = least
    from_its_edge = table.room_ahead(table.clamp(start), inward(edge) + 180) <= TOLERANCE
    return table.clamp(start) if from_its_edge and least - TOLERANCE <= inches <= most + TOLERANCE else _NOWHERE


def _station(battle: Battle, lead: int, action: int, place: int) -> Point:
    own, radius = battle.units[lead], battle.tables.profiles[lead].radius
    shape = patterns.shape_named(battle, action)
    return patterns.station(shape, place, patterns.side_named(action), own.at, own.heading, radius)


def _can_form(battle: Battle, lead: int, action: int) -> bool:
    place = 0
    for wingman in battle.tables.profiles[lead].flight:
        if battle.units[wingman].place == Place.ARRIVED:
            place += 1
            if place >= len(patterns.shape_named(battle, action).stations):
                return False
            if _start_for(battle, lead, wingman, _station(battle, lead, action, place)) == _NOWHERE:
                return False
        elif wingman != lead and battle.units[wingman].hull_points and not battle.units[wingman].returning:
            return False
    return place + 1 == len(patterns.shape_named(battle, action).stations)


def ask_form_up(battle: Battle, step: Step) -> None:
    if battle.units[step.unit].on_table:
        battle.offer(step.seat, PASS)
        for action in range(FIRST_PATTERN, FIRST_PATTERN + 2 * len(battle.tables.shapes)):
            if _can_form(battle, step.unit, action):
                battle.offer(step.seat, action)


def _loose_station(battle: Battle, lead: int, wingman: int) -> Point:
    """An inch from a flyer of its Wing: beside it if it can, or else behind or ahead."""
    for other in battle.tables.profiles[lead].flight:
        unit = battle.units[other]
        for degrees in (-90, 90, -135, 135, -45, 45, 180, 0):
            at = ahead(unit.at, unit.heading + degrees, 2 * battle.tables.profiles[lead].radius + 1)
            if unit.on_table and unit.entering and _start_for(battle, lead, wingman, at) != _NOWHERE:
                return at
    return _NOWHERE


def form_up(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    """A wingman that has no legal place comes on by itself."""
    lead, place = battle.units[step.unit], 0
    for wingman in battle.tables.profiles[step.unit].flight:
        unit = battle.units[wingman]
        if unit.place != Place.ARRIVED:
            continue
        place += 1
        at = (
            _loose_station(battle, step.unit, wingman) if action == PASS else _station(battle, step.unit, action, place)
        )
        if at != _NOWHERE:
            start = _start_for(battle, step.unit, wingman, at)
            unit.path.append(start)
            unit.x, unit.y, unit.heading, unit.hovering = at.x, at.y, lead.heading, lead.hovering
            unit.place, unit.entering = Place.TABLE, True
            unit.flown = round(battle.tables.table.room_ahead(at, lead.heading + 180))
            dice.emit("forms_up", unit=wingman, x=at.x, y=at.y, heading=unit.heading)
            battle.then(Phase.HALT, step.seat, wingman)
