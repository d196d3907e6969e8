"""One flyer's volleys at another: which weapons it fires, and what they do."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import le, sub
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_env.combat import exact, stepwise, telling
from flyer_env.combat.condition import DESTROYED, Condition, Crew, defences, losable, without_first
from flyer_env.combat.firing import AERIAL_STRIKE, Firing, aerial_strike, attack_of, can_fire, snap_shoots, weapon_slots
from flyer_env.combat.rolled import Progress, hurt_itself, roll_attack
from flyer_env.combat.shooting import Aim, Attack, Hit, penetrate
from flyer_env.datasheets import Datasheet, Facing, Mount, Weapon
from flyer_env.dice import Amount, Dice, Odds
from flyer_env.memo import Memo

TIE_DECIMALS = 12


@dataclass(eq=False, slots=True)
class Gun:
    """A weapon's attack. Equal ones are one object, so that volleys are quick to look up."""

    name: str
    attack: Attack
    snap: bool


@dataclass(eq=False)
class Volley:
    """Some guns fired in order at one target, and the exact damage that they do."""

    guns: tuple[Gun, ...]
    damage: exact.Damage
    kill_chance: float = 0.0
    hull_points_left: float = 0.0
    longer: dict[Gun, Volley] = field(default_factory=dict)

    @cached_property
    def hull_odds(self) -> list[float]:
        """The chance of each number of hull points left."""
        odds: list[float] = self.damage.reshape(len(self.damage), -1).sum(axis=1).tolist()
        return odds

    @cached_property
    def hulls(self) -> Odds[Condition]:
        return {Condition(left): chance for left, chance in enumerate(self.hull_odds) if chance}

    def results(self) -> Iterator[tuple[int, int, int, int, float]]:
        """Each possible index of `damage`, and its chance."""
        possible = self.damage.nonzero()
        return zip(*(axis.tolist() for axis in possible), self.damage[possible].tolist(), strict=True)


class Choice(NamedTuple):
    fired: tuple[int, ...]
    """How many weapons of each line of the datasheet."""
    volley: Volley


@dataclass(eq=False)
class Battery:
    """What each line of the datasheet can fire in some situation. Situations that are alike share one."""

    opening: Gun | None
    guns: tuple[Gun | None, ...]
    beside_ordnance: tuple[Gun | None, ...]
    slots: int
    leading: tuple[Gun | None, ...]
    """`guns`, for the first weapon of a volley."""

    def __post_init__(self) -> None:
        self.is_loaded = bool(self.opening or any(self.guns))


class Gunnery:
    """Shooting from one flyer at another, exactly or by the dice. It remembers what it has worked out."""

    def __init__(self, shooter: Datasheet, target: Datasheet, counts_losses: bool = False) -> None:
        """With `counts_losses`, exact odds say how many weapons the target loses, by taking them in a fixed order."""
        self.shooter, self.target, self.counts_losses = shooter, target, counts_losses
        self.is_stepwise = stepwise.is_needed(shooter, target)
        self._stepwise = stepwise.Stepwise(target)
        self._progress = Memo(self._progress_after)
        self.batteries = Memo(self._battery)
        self.defences = defences(target)
        self._alike: dict[tuple[object, ...], Battery] = {}
        self._guns = Memo(self._gun)
        self._same_guns: dict[tuple[str, Attack, bool], Gun] = {}
        self._targets = Memo(self.as_target)
        self._unfired = Memo(self._no_volley)
        self.rankings = Memo(self._ranking)
        self._selections = Memo(self._sets)
        self._choices = Memo(self._best_choice)
        self._hit_odds = Memo(self._count_hits)
        self._blows = Memo(self._blow_table)
        self._survivors = Memo(self._surviving_weapons)
        self.conditions = Memo(self._conditions_after)

    def __reduce__(self) -> tuple[type, tuple[Datasheet, Datasheet, bool]]:
        return Gunnery, (self.shooter, self.target, self.counts_losses)

    def choose(self, battery: Battery, weapons: tuple[int, ...], target: Condition) -> Choice:
        """The best set of these working weapons."""
        return self._choices[battery, weapons, self._targets[target]]

    def roll(self, dice: Dice, battery: Battery, shooter: Condition, target: Condition) -> tuple[Condition, Condition]:
        """Fire the best volley. Returns the shooter's condition and the target's."""
        fired, volley = self.choose(battery, shooter.weapons, target)
        progress = Progress(target, self._has_second_chance(battery))
        for gun in volley.guns:
            if progress.target.hull_points:
                if dice.narrating:
                    dice.say(f"  {telling.heading(gun.name, gun.attack, snap=gun.snap)}:")
                progress = roll_attack(dice, gun.attack, self.target, progress)
        return hurt_itself(dice, self.shooter, self.after_firing(shooter, fired), progress.burns), progress.target

    def odds(
        self, battery: Battery, shooter: Condition, target: Condition, *, hulls_only: bool = False
    ) -> list[tuple[Condition, Odds[Condition]]]:
        """As `roll`: each condition of the shooter, with the exact odds of it together with each of the target's.

        With `hulls_only`, nothing but the hull points of either need be right, which is far less work.
        """
        fired, volley = self.choose(battery, shooter.weapons, target)
        shooter = shooter if hulls_only else self.after_firing(shooter, fired)
        if not self.is_stepwise:
            return [(shooter, volley.hulls if hulls_only else self.conditions[volley, target])]
        return [
            (burnt, {after: chance * share for after, chance in odds.items()})
            for burns, odds in self._progress[volley, target, self._has_second_chance(battery)].items()
            for burnt, share in stepwise.self_harm(self.shooter, shooter, burns).items()
        ]

    def _has_second_chance(self, battery: Battery) -> bool:
        lines = zip(self.shooter.weapons, battery.guns, strict=True)
        return self.shooter.traits.rerolls_first_miss and not any(gun and weapon.traits.drone for weapon, gun in lines)

    def after_firing(self, shooter: Condition, fired: tuple[int, ...]) -> Condition:
        spent = [count * weapon.traits.one_use for weapon, count in zip(self.shooter.weapons, fired, strict=True)]
        return shooter._replace(weapons=tuple(map(sub, shooter.weapons, spent))) if any(spent) else shooter

    # What can fire

    def _battery(self, firing: Firing) -> Battery:
        weapons = self.shooter.armament
        guns = [
            self._gun_in(firing, line, snap_shoots(weapon, firing)) if can_fire(weapon, firing) else None
            for line, weapon in enumerate(weapons)
        ]
        beside_ordnance = guns
        if not firing.drones and any(gun and weapon.traits.ordnance for gun, weapon in zip(guns, weapons, strict=True)):
            beside_ordnance = [
                self._gun_in(firing, line, True) if gun and not weapons[line].traits.ordnance else gun
                for line, gun in enumerate(guns)
            ]
        strike = aerial_strike(self.shooter, self.target, firing)
        opening = strike and self._named_gun(AERIAL_STRIKE, strike, False)
        slots = sum(self.shooter.starting_weapons) if firing.drones else weapon_slots(self.shooter)
        leading = guns
        if bonus := self.shooter.traits.first_weapon_bs:
            keener = firing._replace(bs_bonus=firing.bs_bonus + bonus)
            leading = [gun and self._gun_in(keener, line, gun.snap) for line, gun in enumerate(guns)]
        parts = opening, tuple(guns), tuple(beside_ordnance), slots - firing.slots_taken, tuple(leading)
        return self._alike.get(parts) or self._alike.setdefault(parts, Battery(*parts))

    def _gun_in(self, firing: Firing, line: int, snap: bool) -> Gun | None:
        """Only what tells one of this line's attacks from another is kept of the firing."""
        weapon = self.shooter.armament[line]
        distance = 0 if weapon.range_band(firing.distance)[1] else weapon.range or 0
        bonus = 0 if snap else firing.bs_bonus
        aids = firing.target_shrouded, firing.marks, firing.daemonforge, firing.gets_hot
        return self._guns[line, snap, distance, firing.facing, firing.target_jinking, bonus, aids]

    def _gun(self, key: tuple[int, bool, int, Facing, bool, int, tuple[bool, int, bool, bool]]) -> Gun | None:
        line, snap, distance, facing, jinking, bonus, aids = key
        weapon = self.shooter.armament[line]
        firing = Firing(distance, _ANY_MOUNT, facing, not snap, False, False, jinking, bonus, False, *aids)
        attack = attack_of(weapon, self.shooter, self.target, firing, snap=snap)
        return (
            self._named_gun(weapon, attack, snap) if any(penetrate.odds((attack.on_six or attack.hit).punch)) else None
        )

    def _named_gun(self, weapon: Weapon, attack: Attack, snap: bool) -> Gun:
        return self._same_guns.setdefault((weapon.name, attack, snap), Gun(weapon.name, attack, snap))

    # Which set is best

    def _best_choice(self, key: tuple[Battery, tuple[int, ...], exact.Target]) -> Choice:
        battery, weapons, target = key
        return next(choice for choice in self.rankings[battery, target] if all(map(le, choice.fired, weapons)))

    def _ranking(self, key: tuple[Battery, exact.Target]) -> list[Choice]:
        """Every set of weapons, best first: by kills, then damage, then fewer weapons, then earlier ones."""
        battery, target = key
        weapons = self.shooter.weapons
        available = tuple(weapon.count if gun else 0 for weapon, gun in zip(weapons, battery.guns, strict=True))
        ordnance = [line for line, weapon in enumerate(weapons) if weapon.traits.ordnance]
        opened = self._unfired[target]
        if battery.opening:
            opened = self._followed_by(opened, battery.opening, target)
        choices = []
        for fired in self._selections[available, battery.slots]:
            guns = battery.beside_ordnance if any(fired[line] for line in ordnance) else battery.guns
            volley = opened
            for line, count in enumerate(fired):
                for _ in range(count):
                    gun = battery.leading[line] if volley is opened and guns[line] is battery.guns[line] else guns[line]
                    volley = volley.longer.get(gun) or self._followed_by(volley, gun, target)  # type: ignore[arg-type]
            choices.append(Choice(fired, volley))
        return sorted(choices, key=_merit, reverse=True)

    def _sets(self, key: tuple[tuple[int, ...], int]) -> list[tuple[int, ...]]:
        return list(exact.selections(*key))

    def _followed_by(self, volley: Volley, gun: Gun, target: exact.Target) -> Volley:
        attack = gun.attack
        hits = self._hit_odds[attack.shots, attack.salvoes, attack.aim]
        blows = self._blows[attack.hit, target.can_be_disarmed]
        damage = np.zeros(volley.damage.shape)
        kill_chance, left = exact.add_hits(volley.damage, hits, blows, damage)
        longer = volley.longer[gun] = Volley((*volley.guns, gun), damage, kill_chance, left)
        return longer

    # What it does

    def as_target(self, condition: Condition) -> exact.Target:
        weapons = min(sum(losable(self.target, condition.weapons)), condition.hull_points - 1)
        return exact.Target(condition.hull_points, weapons, condition.used & self.defences, self.defences)

    def _no_volley(self, target: exact.Target) -> Volley:
        return Volley((), target.undamaged(), 0.0, target.hull_points)

    def _count_hits(self, key: tuple[Amount, int, Aim | None]) -> NDArray[np.float64]:
        return exact.hit_odds(*key)

    def _blow_table(self, key: tuple[Hit, bool]) -> NDArray[np.float64]:
        return exact.blow_table(key[0], self.defences, key[1])

    def _surviving_weapons(self, key: tuple[tuple[int, ...], int]) -> Odds[tuple[int, ...]]:
        weapons, count = key
        if self.counts_losses:
            return {without_first(self.target, weapons, count): 1.0}
        losses = exact.random_losses(losable(self.target, weapons), count)
        return {tuple(map(sub, weapons, lost)): chance for lost, chance in losses.items()}

    def _conditions_after(self, key: tuple[Volley, Condition]) -> Odds[Condition]:
        volley, before = key
        odds: Odds[Condition] = {}
        for hull_points, crew, lost, used, chance in volley.results():
            if not hull_points:
                odds[DESTROYED] = chance
                continue
            worst = max(before.crew, _CREWS[crew])
            for weapons, share in self._survivors[before.weapons, lost].items():
                after = Condition(hull_points, weapons, worst, used | before.used)
                odds[after] = odds.get(after, 0.0) + chance * share
        return odds

    def _progress_after(self, key: tuple[Volley, Condition, bool]) -> dict[int, Odds[Condition]]:
        """By the hull points that the firer burns."""
        volley, before, second_chance = key
        start, by_burns = Progress(before, second_chance), dict[int, Odds[Condition]]()
        for (after, _, burns), chance in self._stepwise.odds((gun.attack for gun in volley.guns), start).items():
            odds = by_burns.setdefault(burns, {})
            odds[after] = odds.get(after, 0.0) + chance
        return by_burns


_CREWS = tuple(Crew)
_ANY_MOUNT = frozenset(Mount)


def _merit(choice: Choice) -> tuple[float, float, int, tuple[int, ...]]:
    fired, volley = choice
    kills, left = round(volley.kill_chance, TIE_DECIMALS), round(volley.hull_points_left, TIE_DECIMALS)
    return kills, -left, -sum(fired), fired
