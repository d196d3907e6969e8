"""Both forces by unit number: who can reach whom, with which weapons, and each flyer's Dogfight value."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from flyer_env.dice import Amount
from flyer_env.games.orders.scenario import Scenario
from flyer_env.games.orders.shooting import Angle, Fire, Target, fire_of, volley
from flyer_env.games.orders.state import Order, Place, Unit, Units
from flyer_env.games.orders.units import INITIATIVE, Flyer, Profile, Race, is_squad
from flyer_env.memo import Memo
from flyer_env.tabletop.damage_tables import VehicleState, working_lines

LESSER_DAMAGE = 0.1
"""What a hit that leaves its target standing counts for, beside a kill, when weapons are ranked."""

_ORDER_MODIFIERS = {Order.INTERCEPT: 1, Order.ESCORT: 1, Order.GROUND_ATTACK: -1}
_PROTECTIVE = (Order.EVASIVE_ACTION, Order.HOVER)


class Gun(NamedTuple):
    line: int
    fire: Fire
    harm: float
    """The share of an undamaged target that one firing takes, on average."""


class Salvo(NamedTuple):
    """The weapons chosen for one attack."""

    fires: tuple[Fire, ...]
    left: tuple[int, ...]
    """The shooter's weapons once its stores are spent."""
    harm: float
    """A rough share of the target destroyed, taking the weapons as independent."""


class Forces:
    """What follows from a scenario. It remembers what it has worked out."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.names = scenario.names
        self.profiles = *scenario.first.units, *scenario.second.units
        split = len(scenario.first.units)
        self.sides = range(split), range(split, len(self.profiles))
        self.slots = max(map(len, self.sides))
        self.slot = [slot for side in self.sides for slot in range(len(side))]
        """Each unit's place in its own force."""
        self.flyers = {index: unit for index, unit in enumerate(self.profiles) if isinstance(unit, Flyer)}
        self.side_flyers = [[index for index in side if index in self.flyers] for side in self.sides]
        self.reach = [
            [enemy for enemy in self.sides[index < split] if (index, enemy) not in scenario.forbidden]
            for index in range(len(self.profiles))
        ]
        self.larger_points = max(scenario.first.points, scenario.second.points)
        self._guns = Memo(self._ranked_guns)
        self._salvoes = Memo(self._salvo)
        self.blows = Memo(self._blows)
        self.rankings = Memo(self._ranking)
        self._values = Memo(self._value)

    def at_start(self, index: int) -> Unit:
        body, flyer = _undamaged(self.profiles[index]), self.flyers.get(index)
        return Unit(body, Place.RESERVE if flyer and flyer.in_reserve else Place.TABLE, flyer.order if flyer else None)

    def target(self, index: int, order: Order | None) -> Target:
        return Target(self.profiles[index], order, self.scenario.damage_table, self.rankings[index])

    def _ranking(self, index: int) -> tuple[int, ...]:
        """An attacker takes first the weapon that can take most points from one unit of its side."""
        owner, table = self.profiles[index], self.scenario.damage_table

        def danger(line: int) -> float:
            weapon, worst = owner.weapons[line], 0.0
            for enemy in (self.profiles[each] for each in self.reach[index]):
                angle = Angle.TAILING if isinstance(enemy, Flyer) else Angle.PASSING
                angle = Angle.BOMBING if weapon.is_bomb else angle if index in self.flyers else Angle.FROM_BELOW
                if fire := fire_of(weapon, owner.bs, Target(enemy, None, table), angle):
                    worst = max(worst, enemy.points * harm_of(fire))
            return -round(worst, 9)

        lines = range(len(owner.weapons))
        return tuple(sorted(lines, key=danger) if len(lines) > 1 else lines)

    def enemy_flyers(self, index: int) -> list[int]:
        return self.side_flyers[index in self.sides[0]]

    def is_high(self, index: int, unit: Unit) -> bool:
        """Whether it is fighting as a flyer, and not on or near the ground."""
        return index in self.flyers and unit.order is not Order.HOVER

    def lead(self, units: Units) -> float:
        """The first seat's payoff, if the game ends now."""
        return self.lead_after([self.points_lost(index, unit) for index, unit in enumerate(units)])

    def lead_after(self, lost: Sequence[Any]) -> float:
        """From each unit's `points_lost`. Given arrays, it answers for many states at once."""
        first, second = (sum(lost[index] for index in side) for side in self.sides)
        lead: float = (second - first) / self.larger_points
        return lead

    def points_lost(self, index: int, unit: Unit) -> float:
        """What the unit's side is charged for it if the game ends now. Troops landed count the other way."""
        profile, flyer = self.profiles[index], self.flyers.get(index)
        if is_squad(profile):
            return profile.points * (1 - unit.body.structure / profile.life)
        gone = unit.place in (Place.DESTROYED, Place.DISENGAGED)
        if not (flyer and flyer.passengers):
            return profile.points * gone
        troops = flyer.passengers
        return profile.points * gone + (-troops.landing_points if unit.unloaded else troops.points * gone)

    # Dogfight values

    def value(self, index: int, unit: Unit) -> int:
        """A flyer's Dogfight value before its die."""
        return self._values[index, unit.order, unit.body.weapons, unit.unloaded]

    def _value(self, key: tuple[int, Order | None, tuple[int, ...], bool]) -> int:
        index, order, weapons, unloaded = key
        flyer = self.flyers[index]
        initiative = flyer.initiative or INITIATIVE[flyer.race]
        if flyer.race is Race.ORK and order in (Order.INTERCEPT, Order.ESCORT):
            initiative *= 2
        for_order = _ORDER_MODIFIERS.get(order, 0) if order else 0
        penalty = _for_bulk(flyer) + _for_stores(flyer, weapons) + (0 if unloaded else _for_passengers(flyer))
        return flyer.bs + initiative + for_order - penalty

    # Weapons

    def salvo(self, index: int, unit: Unit, enemy: int, target: Unit, angle: Angle, most: int | None = None) -> Salvo:
        """The best weapons, up to `most`, that can hurt the target. A Shaken unit has none."""
        if unit.body.crew:
            return Salvo((), unit.body.weapons, 0.0)
        order = target.order if target.order in _PROTECTIVE else None
        return self._salvoes[index, unit.body.weapons, unit.body.silenced, enemy, order, angle, most]

    def _salvo(self, key: tuple[int, tuple[int, ...], int, int, Order | None, Angle, int | None]) -> Salvo:
        index, weapons, silenced, enemy, order, angle, most = key
        lines = working_lines(VehicleState(1, weapons), self.rankings[index])[silenced:]
        working = (gun for gun in self._guns[index, enemy, order, angle] for _ in range(lines.count(gun.line)))
        chosen = list(islice(working, most))
        left, spared = list(weapons), 1.0
        for gun in chosen:
            left[gun.line] -= self.profiles[index].weapons[gun.line].is_store
            spared *= 1 - gun.harm
        return Salvo(tuple(gun.fire for gun in chosen), tuple(left), 1 - spared)

    def _ranked_guns(self, key: tuple[int, int, Order | None, Angle]) -> list[Gun]:
        index, enemy, order, angle = key
        shooter, target = self.profiles[index], self.target(enemy, order)
        fires = enumerate(fire_of(weapon, shooter.bs, target, angle) for weapon in shooter.weapons)
        guns = [Gun(line, fire, harm) for line, fire in fires if fire and (harm := harm_of(fire))]
        if isinstance(shooter, Flyer) and shooter.fires_as_listed:
            return guns
        return sorted(guns, key=lambda gun: (-round(gun.harm, 12), shooter.weapons[gun.line].is_store))

    def _blows(self, key: tuple[int, int, int, Order | None]) -> Salvo:
        """The close combat of a unit with this much left of it. A model strikes once at a flyer."""
        index, life, enemy, order = key
        profile = self.profiles[index]
        fire = profile.melee and fire_of(profile.melee.weapon, profile.bs, self.target(enemy, order), Angle.MELEE)
        if fire and enemy in self.flyers:
            fire = replace(fire, shots=Amount(life if is_squad(profile) else 1))
        harm = harm_of(fire) if fire else 0.0
        return Salvo((fire,) if fire and harm else (), (), harm)


def harm_of(fire: Fire) -> float:
    """The mean share of its target that it takes, with a little for lesser damage: 0 only if it can do nothing."""
    whole = _undamaged(fire.hit.target.profile)
    return sum(
        chance * (1 - after.structure / whole.structure or LESSER_DAMAGE / whole.structure)
        for after, chance in volley.odds((fire,), whole).items()
        if after != whole
    )


def _undamaged(profile: Profile) -> VehicleState:
    return VehicleState(profile.life, tuple(weapon.count for weapon in profile.weapons))


def _for_bulk(flyer: Flyer) -> int:
    if not flyer.armour:
        return max(0, flyer.wounds - 6) + max(0, (flyer.toughness or 0) - 8)
    total = flyer.armour.front + 2 * flyer.armour.side + flyer.armour.rear
    return flyer.structure_points // 2 + (total >= 41) + (total >= 43)


def _for_stores(flyer: Flyer, weapons: tuple[int, ...]) -> int:
    carried = [weapon for weapon, count in zip(flyer.weapons, weapons, strict=True) if count and weapon.is_store]
    return 2 if any(weapon.has("heavy_store") for weapon in carried) else int(bool(carried) or flyer.fuel_tanks)


def _for_passengers(flyer: Flyer) -> int:
    troops = flyer.passengers
    return 0 if not troops else 2 if 2 * troops.models > troops.capacity else 1
