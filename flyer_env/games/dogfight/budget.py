"""Refusing a pair of flyers whose volleys would take too long to work out.

The estimate counts what the exact odds loop over, supposing that every weapon bears and hurts. Its weights come from
timing awkward datasheets, and make a step at most about a microsecond and 32 bytes.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import permutations
from math import prod
from typing import NamedTuple

from flyer_env.combat import stepwise
from flyer_env.combat.exact import count_selections, losable
from flyer_env.datasheets import Datasheet, Weapon
from flyer_env.datasheets.weapon import MAX_WEAPONS
from flyer_env.errors import TooLargeError
from flyer_env.games.dogfight.state import DISTANCES
from flyer_env.rules.chances import MOST_CELLS
from flyer_env.rules.condition import ONCE_A_GAME, Crew, can_repair, defences, most_hull_points, usable
from flyer_env.rules.gun import bit_count
from flyer_env.rules.sheet import WEAPON_SLOTS, sheet_of
from flyer_env.rules.volley import has_electives

MAX_STEPS = 20_000_000

_TARGET_ASPECTS = 4  # front, side, rear, or Jinking
_AIMS = 3  # Snap Shots, full BS, or the bonus
_ORDERS = 27  # at one distance: nine positions, in which either flyer fires first or the Attacker has the bonus
_MOST_STRENGTH_D_DAMAGE = 12


class _Guns(NamedTuple):
    """A flyer's drones, or its own weapons. The last four fields are the most for one volley."""

    sets: int = 0
    """That it chooses among, added over its range bands."""
    bands: int = 1
    weapons: int = 1
    hits: int = 0
    damage: int = 0
    spent: int = 0


class _Size(NamedTuple):
    """What the estimate needs of one flyer."""

    hull_points: int
    defences: int
    losable: tuple[int, ...]
    own: _Guns
    drones: _Guns


Counted = tuple[bool, bool]
"""For each flyer, whether the exact odds count the weapons that it loses, and do not name them."""


def counted_losses(flyers: tuple[Datasheet, Datasheet]) -> Counted:
    """For a lone Dogfight that chooses one flyer's elective rules. The other's losses need names only for the choice.

    It can see them only after its own drones have fired. If that is too much work, it goes by their number.
    """
    has = [has_electives(sheet_of(flyer)) for flyer in flyers]
    defender = sheet_of(flyers[1])
    if sum(has) != 1 or defender.defensive & defender.losable or any(_is_named(*pair) for pair in permutations(flyers)):
        return False, False
    if _size(flyers[has.index(True)]).drones.hits and sum(_shares(flyers, False, (False, False))) <= MAX_STEPS:
        return False, False
    return not has[0], not has[1]


def _is_named(flyer: Datasheet, other: Datasheet) -> bool:
    return flyer.traits.last_volley or stepwise.is_needed(sheet_of(flyer), sheet_of(other))


def _shares(flyers: tuple[Datasheet, Datasheet], electives: bool, counted: Counted) -> list[int]:
    return [
        steps_caused(own, other) + _naming(own, other, electives, counts)
        for (own, other), counts in zip(permutations(flyers), permutations(counted), strict=True)
    ]


def check_work(flyers: tuple[Datasheet, Datasheet], electives: bool = False, counted: Counted = (False, False)) -> None:
    """Raises `TooLargeError`, naming the flyer that causes more of the work, when there is more than `MAX_STEPS`."""
    attacker, defender = flyers
    for flyer in flyers:
        if (flyer.hull_points + 1) * flyer.hull_points * _size(flyer).defences > MOST_CELLS:
            raise TooLargeError(f"{_described(flyer)} has too many once-only defences for its hull points")
    shares = _shares(flyers, electives, counted)
    if sum(shares) > MAX_STEPS:
        flyer, other = (attacker, defender) if shares[0] >= shares[1] else (defender, attacker)
        raise TooLargeError(
            f"{_described(flyer)} is too large to solve against {_described(other)}: about {sum(shares):,} steps, "
            f"where the budget is {MAX_STEPS:,}; give like weapons one line with a count, or leave some out"
        )


def _described(flyer: Datasheet) -> str:
    weapons = sum(weapon.count for weapon in flyer.weapons)
    return f"{flyer.name} (hull points: {flyer.hull_points}, weapons: {weapons}, kinds: {len(flyer.weapons)})"


def steps_caused(flyer: Datasheet, other: Datasheet) -> int:
    """The work that one flyer's shooting adds to solving a Dogfight."""
    shooter, target = _size(flyer), _size(other)
    return round(_choosing(shooter, target) + _exchanging(shooter, target))


def conditions_after_fire(flyer: Datasheet, other: Datasheet, *, drones_only: bool = False) -> int:
    """The most conditions in which one Dogfight's fire can leave a flyer alive."""
    own, enemy = _size(flyer), _size(other)
    guns = [enemy.drones] if drones_only else [enemy.drones, enemy.own]
    most_damage = min(sum(each.damage for each in guns), own.hull_points - 1)
    kept = sum(each.hits for each in guns) if flyer.traits.keeps_hull_points else 0
    losses = (count_selections(own.losable, min(sum(own.losable), gone + kept)) for gone in range(most_damage + 1))
    return (own.defences if most_damage or not drones_only else 1) * (
        len(Crew) * sum(losses) - (0 if kept else len(Crew) - 1)
    )


def lasting_conditions(flyer: Datasheet, saves_missiles: bool = False) -> int:
    """The most conditions in which any number of Dogfights can leave a flyer alive and rested.

    Each hull point lost may take a weapon with it. With a slot for every weapon, missiles not saved are all fired.
    """
    sheet = sheet_of(flyer)
    lines = list(zip(flyer.weapons, losable(sheet, sheet.starting_weapons), strict=True))
    is_missile = [weapon.traits.one_use and not weapon.traits.misses_flyers for weapon, _ in lines]
    missiles = [
        count for (weapon, _), count, spent in zip(lines, flyer.starting_weapons, is_missile, strict=True) if spent
    ]
    others = tuple(count for (_, count), spent in zip(lines, is_missile, strict=True) if not spent)
    kept = MAX_WEAPONS if flyer.traits.keeps_hull_points or can_repair(sheet) else 0
    losses = [min(gone + kept, MAX_WEAPONS) for gone in range(most_hull_points(sheet))]
    fires_all = sum(count for weapon, count in lines if not weapon.traits.misses_flyers) <= WEAPON_SLOTS
    if fires_all and len(missiles) == 1 and not saves_missiles:
        ways = sum(
            count_selections(others, lost) + count_selections((*others, max(0, missiles[0] - 1)), lost)
            for lost in losses
        )
    else:
        ways = sum(count_selections(others, lost) for lost in losses) * prod(count + 1 for count in missiles)
    return ways << (usable(sheet) & ONCE_A_GAME).bit_count()


def _naming(flyer: Datasheet, other: Datasheet, electives: bool, counted: tuple[bool, ...]) -> int:
    """The further work where a skill or an elective rule of either flyer needs lost weapons to be named."""
    asks = [has_electives(sheet_of(each)) for each in (flyer, other)]
    by_shot = [stepwise.is_needed(*map(sheet_of, pair)) for pair in ((flyer, other), (other, flyer))]
    if not any((*asks, *by_shot, flyer.traits.last_volley, other.traits.last_volley)):
        return 0
    shooter, target = _size(flyer), _size(other)
    own = _states(shooter, target.drones, target.own) if counted[0] else conditions_after_fire(flyer, other)
    hit = _states(target, shooter.drones, shooter.own) if counted[1] else conditions_after_fire(other, flyer)
    burns = shooter.own.hits + 1 if by_shot[0] and any(line.traits.gets_hot for line in flyer.weapons) else 1
    marks = sum(line.count * line.shots.most for line in flyer.armament if line.traits.markerlight)
    uses = 1 + asks[0] * (1 + electives)
    variants = (1 + marks) * uses * (1 + other.traits.last_volley) * min(burns, shooter.hull_points + 1)
    bands = min(len(DISTANCES), shooter.own.bands + target.own.bands + shooter.drones.bands + target.drones.bands - 3)
    exchanges = _ORDERS * bands * own * hit * variants / 2
    volleys = _AIMS * shooter.own.bands * own * (1 + (target.hull_points if shooter.drones.hits else 0))
    return round(exchanges + by_shot[0] * volleys * shooter.own.hits * hit * burns + marks * _choosing(shooter, target))


def _choosing(shooter: _Size, target: _Size) -> float:
    """Ranking every set of weapons by its exact damage, then finding the best one after every set of losses."""
    own, lines = shooter.own, len(shooter.losable)
    cells = (target.hull_points + 1) * len(Crew) * min(sum(target.losable) + 1, target.hull_points) * target.defences

    def ranking(guns: _Guns) -> float:
        return guns.sets * (2 + 2 * guns.weapons + lines / 2 + cells * (0.25 + guns.hits / guns.weapons / 80))

    rankings = _TARGET_ASPECTS * _AIMS * _targets(target, shooter.drones)
    most_lost = min(target.own.hits + target.drones.hits + 1, sum(shooter.losable), shooter.hull_points - 1)
    losses = count_selections(shooter.losable, most_lost)
    listing = losses * lines * (1 + most_lost / 8)
    searching = losses * own.sets / 2000 + own.bands * (most_lost + 1) * (20 + cells / 20)
    return _TARGET_ASPECTS * ranking(shooter.drones) + rankings * (ranking(own) + searching) + listing


def _targets(target: _Size, drones: _Guns) -> int:
    """The states in which drones, and its own spent missiles, can leave a target. Each has its own best volleys."""
    weapons, count = sum(target.losable), 0
    for gone in range(min(drones.damage, target.hull_points - 1) + 1):
        fewest = max(0, weapons - min(gone, drones.hits) - target.own.spent)
        most_that_matter = min(weapons, target.hull_points - gone - 1)
        count += 1 + max(0, most_that_matter - fewest)
    return count * (target.defences if drones.hits else 1)


def _exchanging(first: _Size, second: _Size) -> float:
    """One flyer's volley from every state that the drones leave, and the other's reply to each result."""
    bands = 1 + sum(guns.bands - 1 for guns in (first.own, first.drones, second.own, second.drones))
    starts = _states(first, second.drones) * (first.own.spent + 1)
    volleys = _states(second, first.drones) * _states(second, first.own) / 4
    replies = _states(second, first.drones, first.own) * (3 + min(first.hull_points, second.own.damage) / 3)
    return _ORDERS / 2 * min(bands, len(DISTANCES)) * starts * (volleys + replies)


def _states(flyer: _Size, *volleys: _Guns) -> int:
    """The ways in which these volleys can leave a flyer alive: by hull points, weapons lost and crew."""
    most_lost = min(sum(guns.hits for guns in volleys), sum(flyer.losable))
    most_damage = min(sum(guns.damage for guns in volleys), flyer.hull_points - 1)
    return flyer.defences + len(Crew) * sum(min(gone, most_lost) + 1 for gone in range(1, most_damage + 1))


@lru_cache(maxsize=256)
def _size(flyer: Datasheet) -> _Size:
    able = [weapon for weapon in flyer.armament if weapon.strength and not weapon.traits.misses_flyers]
    sheet, drones = sheet_of(flyer), [weapon for weapon in able if weapon.traits.drone]
    return _Size(
        flyer.starting_hull_points,
        1 << defences(sheet).bit_count(),
        losable(sheet, sheet.starting_weapons),
        _guns(
            [weapon for weapon in able if not weapon.traits.drone],
            sheet.slots + bit_count(sheet.slotless | sheet.defensive),
            not flyer.traits.super_heavy,
        ),
        _guns(drones, sum(weapon.count for weapon in drones)),
    )


def _guns(lines: list[Weapon], slots: int, chooses: bool = True) -> _Guns:
    if not lines:
        return _Guns()
    bands = {tuple(line.range_band(distance) for line in lines): distance for distance in DISTANCES}
    in_range = [tuple(line.count for line in lines if line.reaches(distance)) for distance in bands.values()]
    weapons = [line for line in lines for _ in range(line.count)]
    hits = sum(sorted(map(_most_hits, weapons), reverse=True)[:slots])
    return _Guns(
        sets=sum(count_selections(counts, slots) if chooses else 1 for counts in in_range),
        bands=len(bands),
        weapons=min(slots, len(weapons)),
        hits=hits,
        damage=hits * (_MOST_STRENGTH_D_DAMAGE if any(line.strength == "D" for line in lines) else 1),
        spent=min(slots, sum(weapon.traits.one_use for weapon in weapons)) * chooses,
    )


def _most_hits(weapon: Weapon) -> int:
    return weapon.shots.most * (2 if weapon.traits.rapid_fire else 1) * (3 if weapon.traits.tesla else 1)
