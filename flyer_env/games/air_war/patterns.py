"""Attack Patterns: their shapes, when a Wing is in one, and what it gains."""

from __future__ import annotations

from itertools import pairwise

from flyer_env.datasheets.skills import MAX_WING
from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.engine.records import ordinal, scratch
from flyer_env.games.air_war import space
from flyer_env.games.air_war.actions import FIRST_PATTERN, PASS
from flyer_env.games.air_war.state import Battle, Unit
from flyer_env.games.air_war.tables import Link, Pattern, Prey, Shape
from flyer_env.rules.geometry import TOLERANCE, Point, bearing, direction, turn_between

A, B, C, D = range(4)
_ABREAST, _ASTERN = (75 - TOLERANCE, 105 + TOLERANCE), (165 - TOLERANCE, 195 + TOLERANCE)
_RIGHT_ECHELON, _LEFT_ECHELON = (105 + 2 * TOLERANCE, 165 - 2 * TOLERANCE), (195 + 2 * TOLERANCE, 255 - 2 * TOLERANCE)
_CLOSE, _LOOSE = (2, 4), (2, 6)
_LEEWAY = 0.01
_USUAL_RADIUS = 2


def _shape(pattern: Pattern, stations: list[tuple[int, int]], stretch: float, *links: Link) -> Shape:
    return Shape(
        pattern=pattern, links=list(links), stations=[Point(*at) for at in [(0, 0), *stations]], stretch=stretch
    )


def _line(bearings: tuple[float, float], gaps: tuple[int, int], *flyers: int) -> list[Link]:
    return [Link(front, other, *bearings, *gaps) for front, other in pairwise(flyers)]


_VEE = *_line(_LEFT_ECHELON, _LOOSE, A, B), *_line(_RIGHT_ECHELON, _LOOSE, A, C), Link(B, C, *_ABREAST, 6, 12)
_SQUARE = [
    link for bearings, pairs in ((_ABREAST, ((A, B), (C, D))), (_ASTERN, ((A, C), (B, D)))) for pair in pairs
    for link in _line(bearings, _CLOSE, *pair)
]  # fmt: skip
SHAPES = [
    _shape(Pattern.VIGILANCE, [(6, 6)], 3 / 2, *_line(_RIGHT_ECHELON, _LOOSE, A, B)),
    _shape(Pattern.VEHEMENCE, [(-6, 6), (6, 6)], 3 / 2, *_VEE),
    _shape(Pattern.INTOLERANCE, [(6, 6), (12, 12)], 3 / 2, *_line(_RIGHT_ECHELON, _LOOSE, A, B, C)),
    _shape(Pattern.UNMERCIFUL, [(0, 6), (0, 12)], 5 / 3, *_line(_ASTERN, _CLOSE, A, B, C)),
    _shape(Pattern.INDOMITABLE, [(-6, 6), (6, 6), (12, 12)], 3 / 2, *_VEE, *_line(_RIGHT_ECHELON, _LOOSE, C, D)),
    _shape(Pattern.OMNISCIENCE, [(6, 0), (12, 0), (18, 0)], 5 / 3, *_line(_ABREAST, _CLOSE, A, B, C, D)),
    _shape(Pattern.FORTITUDE, [(6, 0), (0, 6), (6, 6)], 5 / 3, *_SQUARE),
]
"""To the right. A mirror image counts too."""


def beside(at: Point, heading: float, right: float, back: float) -> Point:
    east, north = direction(heading)
    return Point(at.x + right * north - back * east, at.y - right * east - back * north)


def station(shape: Shape, place: int, side: int, at: Point, heading: float, radius: float) -> Point:
    """`side` is 1 for the right, and −1 for the left."""
    scale = shape.stretch if radius > _USUAL_RADIUS else 1.0
    return beside(at, heading, side * scale * shape.stations[place].x, scale * shape.stations[place].y)


def shape_named(battle: Battle, action: int) -> Shape:
    return battle.tables.shapes[(action - FIRST_PATTERN) // 2]


def side_named(action: int) -> int:
    return 1 - 2 * ((action - FIRST_PATTERN) % 2)


# Whether a Wing is in a pattern


def _holds(battle: Battle, link: Link, side: int, front: int, other: int) -> bool:
    first = battle.units[front]
    if not link.least_gap - _LEEWAY <= battle.gap(front, other) <= link.most_gap + _LEEWAY:
        return False
    return (
        link.least_bearing
        <= -side * bearing(first.at, first.heading, battle.units[other].at) % 360
        <= link.most_bearing
    )


def _completes(battle: Battle, shape: Shape, side: int, flyers: list[int], placed: int) -> bool:
    """Whether the rest of the flyers can take the other letters. If so, they are left in that order."""
    for link in shape.links:
        if link.other == placed - 1 and not _holds(battle, link, side, flyers[link.front], flyers[link.other]):
            return False
    for place in range(placed, len(flyers)):
        flyers[placed], flyers[place] = flyers[place], flyers[placed]
        if _completes(battle, shape, side, flyers, placed + 1):
            return True
        flyers[placed], flyers[place] = flyers[place], flyers[placed]
    return placed == len(flyers)


def _front_of(battle: Battle, unit: int, action: int) -> int:
    """The flyer at the front, if the survivors of this one's Wing are in that pattern."""
    shape, flyers = shape_named(battle, action), scratch(0, 0, MAX_WING)
    for flyer in battle.tables.profiles[unit].flight:
        if battle.units[flyer].hull_points and not battle.units[flyer].returning:
            flyers.append(flyer)
    fits = len(flyers) == len(shape.stations) and _completes(battle, shape, side_named(action), flyers, 0)
    return flyers[0] if fits else NOBODY


def _flies_together(battle: Battle, unit: int) -> bool:
    first = NOBODY
    for flyer in battle.tables.profiles[unit].flight:
        own = battle.units[flyer]
        if own.hull_points and not own.returning:
            first = flyer if first == NOBODY else first
            if not own.on_table or abs(turn_between(own.heading, battle.units[first].heading)) > 1:
                return False
    return True


def ask_pattern(battle: Battle, step: Step) -> None:
    for number in range(len(battle.tables.shapes) if _flies_together(battle, step.unit) else 0):
        for action in range(FIRST_PATTERN + 2 * number, FIRST_PATTERN + 2 * number + 2):
            if _front_of(battle, step.unit, action) != NOBODY:
                battle.offer(step.seat, action)
                break
    if not battle.options[step.seat]:
        battle.offer(step.seat, PASS)


def take_pattern(battle: Battle, dice: Dice, unit: int, action: int) -> None:
    front = NOBODY if action == PASS else _front_of(battle, unit, action)
    pattern = Pattern.NONE if action == PASS else shape_named(battle, action).pattern
    if front != NOBODY:
        dice.emit("pattern", unit=front, pattern=pattern)
    for flyer in battle.tables.profiles[unit].flight:
        own = battle.units[flyer]
        own.pattern, own.leads = pattern if own.on_table else Pattern.NONE, flyer == front


# Benefits

VIGILANT, TANK_HUNTERS, IGNORES_COVER, UNMERCIFUL, OMNISCIENT, FORTIFIED = 1, 2, 4, 8, 16, 32
_BENEFITS = (
    0,
    VIGILANT,
    TANK_HUNTERS,
    IGNORES_COVER,
    UNMERCIFUL,
    VIGILANT | TANK_HUNTERS | IGNORES_COVER,
    OMNISCIENT,
    FORTIFIED,
)
"""In the order of `Pattern`."""


def benefits(unit: Unit) -> int:
    return _BENEFITS[ordinal(unit.pattern)] & ~(0 if unit.leads else VIGILANT)


def benefits_against(battle: Battle, unit: int, target: int, bombing: bool) -> int:
    """Those that help an attack do so only against its prey."""
    prey = Prey.BOMBED if bombing else Prey.AIR if battle.tables.profiles[target].air_target else Prey.GROUND
    return benefits(battle.units[unit]) if battle.tables.profiles[unit].prey == prey else 0


def wingmen_before(battle: Battle, unit: int, target: int) -> int:
    """In the Unmerciful pattern: how many have attacked this target after going Flat Out, or −1 if another."""
    before = 0
    for flyer in battle.tables.profiles[unit].flight:
        quarry = battle.units[flyer].quarry
        if flyer != unit and quarry != NOBODY:
            before = before + 1 if quarry == target and before >= 0 else -1
    return before


def ask_study(battle: Battle, step: Step) -> None:
    """Omniscience: an enemy that all four see, of a datasheet that the Wing has not yet studied."""
    for enemy in battle.tables.sides[1 - step.seat].units:
        seen = battle.units[enemy].on_table and not has_studied(battle, step.unit, enemy)
        for flyer in battle.tables.profiles[step.unit].flight:
            seen = seen and battle.units[flyer].on_table and not space.sight(battle, flyer, enemy).blocked
        if seen:
            battle.offer_target(step.seat, enemy)


def _bit(battle: Battle, unit: int) -> int:
    return 1 << unit - battle.tables.sides[battle.tables.profiles[unit].seat].first


def has_studied(battle: Battle, unit: int, target: int) -> bool:
    studied_by = battle.units[target].studied_by
    return studied_by != 0 and battle.tables.profiles[unit].flyer and studied_by & _bit(battle, unit) != 0


def study(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    target, profiles = battle.target_of(step.seat, action), battle.tables.profiles
    dice.emit("studies", unit=step.unit, target=target)
    for enemy in battle.tables.sides[1 - step.seat].units:
        for flyer in profiles[step.unit].flight:
            battle.units[enemy].studied_by |= (
                _bit(battle, flyer) if profiles[enemy].kind == profiles[target].kind else 0
            )
