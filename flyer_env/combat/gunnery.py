"""One flyer's volleys at another: which weapons it fires, and what they do."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from flyer_env.combat import exact, stepwise
from flyer_env.datasheets.weapon import MAX_WEAPONS
from flyer_env.dice import Odds
from flyer_env.memo import Memo
from flyer_env.rules.choice import TIE, able_weapons, attack_in, savable, snaps_in
from flyer_env.rules.condition import DESTROYED, Condition, Crew, defences, unpacked
from flyer_env.rules.firing import Attack, Firing, aerial_strike, can_fire, is_close, snap_shoots, strikes
from flyer_env.rules.gun import bit_count, counts_of, working_of
from flyer_env.rules.sheet import Sheet
from flyer_env.rules.volley import Progress, spent


@dataclass(eq=False, slots=True)
class Loaded:
    """A weapon's attack. Equal ones are one object, so that volleys are quick to look up."""

    name: str
    attack: Attack
    snap: bool


@dataclass(eq=False)
class Volley:
    """Some guns fired in order at one target, and the exact damage that they do."""

    guns: tuple[Loaded, ...]
    damage: exact.Damage
    kill_chance: float = 0.0
    hull_points_left: float = 0.0
    longer: dict[Loaded, Volley] = field(default_factory=dict)

    @cached_property
    def hull_odds(self) -> list[float]:
        """The chance of each number of hull points left."""
        return list(map(sum, self.damage.reshape(len(self.damage), -1).tolist()))

    @cached_property
    def hulls(self) -> Odds[Condition]:
        return {Condition(left): chance for left, chance in enumerate(self.hull_odds) if chance}

    def results(self) -> Iterator[tuple[int, int, int, int, float]]:
        """Each possible index of `damage`, and its chance."""
        possible = self.damage.nonzero()
        return zip(*(axis.tolist() for axis in possible), self.damage[possible].tolist(), strict=True)


class Choice(NamedTuple):
    fired: int
    volley: Volley


@dataclass(eq=False)
class Battery:
    """What each line of the datasheet can fire in some situation. Situations that are alike share one."""

    opening: Loaded | None
    guns: tuple[Loaded | None, ...]
    beside_ordnance: tuple[Loaded | None, ...]
    slots: int
    leading: tuple[Loaded | None, ...]
    """`guns`, for the first weapon of a volley."""
    able: int
    """The weapons that have a place in `guns`."""
    free: int
    """Those of them that always fire."""
    missiles: int


SILENT = Battery(None, (), (), 0, (), 0, 0, 0)


class Gunnery:
    """The exact odds of shooting from one flyer at another. It remembers what it has worked out."""

    def __init__(self, shooter: Sheet, target: Sheet, counts_losses: bool = False) -> None:
        """With `counts_losses`, exact odds say how many weapons the target loses, by taking them in a fixed order."""
        self.shooter, self.target, self.counts_losses = shooter, target, counts_losses
        self.is_stepwise = stepwise.is_needed(shooter, target)
        self._stepwise = stepwise.Stepwise(target)
        self._progress = Memo(self._progress_after)
        self.batteries = Memo(self._battery)
        self.defences = defences(target)
        self._alike: dict[tuple[object, ...], Battery] = {}
        self._guns = dict[object, Loaded | None]()
        self._same_guns: dict[tuple[str, Attack, bool], Loaded] = {}
        self._targets = Memo(self.as_target)
        self._unfired = Memo(self._no_volley)
        self._rankings = Memo(self._ranking)
        self._choices = Memo(self._best_choice)
        self._survivors = Memo(self._surviving_weapons)
        self.conditions = Memo(self._conditions_after)

    def __reduce__(self) -> tuple[type, tuple[Sheet, Sheet, bool]]:
        return Gunnery, (self.shooter, self.target, self.counts_losses)

    def choose(self, battery: Battery, weapons: int, target: Condition) -> Choice:
        """The best set of these working weapons."""
        return self._choices[battery, weapons, self._targets[target]]

    def odds(
        self, battery: Battery, shooter: Condition, target: Condition, *, hulls_only: bool = False
    ) -> list[tuple[Condition, Odds[Condition]]]:
        """Each condition of the shooter, with the exact odds of it together with each of the target's.

        With `hulls_only`, nothing but the hull points of either need be right, which is far less work.
        """
        fired, volley = self.choose(battery, shooter.weapons, target)
        shooter = shooter if hulls_only else shooter._replace(weapons=spent(self.shooter, shooter.weapons, fired))
        if not self.is_stepwise:
            return [(shooter, volley.hulls if hulls_only else self.conditions[volley, target])]
        second_chance = self.shooter.traits.rerolls_first_miss and not battery.able & self.shooter.drones
        return [
            (burnt, {after: chance * share for after, chance in odds.items()})
            for burns, odds in self._progress[volley, target, second_chance].items()
            for burnt, share in stepwise.self_harm(self.shooter, shooter, burns).items()
        ]

    # What can fire

    def _battery(self, firing: Firing) -> Battery:
        shooter = self.shooter
        guns = beside_ordnance = leading = self._loaded(firing, 0, False)
        able = sum([gun.bits for gun, loaded in zip(shooter.guns, guns, strict=True) if loaded])
        if able & shooter.ordnance:
            beside_ordnance = self._loaded(firing, able, False)
        if shooter.traits.first_weapon_bs:
            leading = self._loaded(firing, 0, True)
        opening = None
        if strikes(shooter, firing):
            opening = self._same(shooter.aerial_strike.name, aerial_strike(shooter, self.target, firing), False)
        elif not able:
            return SILENT
        slots = bit_count(able) if firing.drones else shooter.slots - firing.slots_taken
        parts = (
            opening,
            guns,
            beside_ordnance,
            slots,
            leading,
            able,
            able & (shooter.slotless | firing.defensive),
            firing.missiles,
        )
        return self._alike.get(parts) or self._alike.setdefault(parts, Battery(*parts))

    def _loaded(self, firing: Firing, fired: int, first: bool) -> tuple[Loaded | None, ...]:
        """Only what tells one of a line's attacks from another is kept of the firing."""
        shooter, loaded = self.shooter, list[Loaded | None]()
        kept = firing.facing, firing.target_jinking, firing.target_shrouded, firing.marks, firing.daemonforge
        for gun in shooter.guns:
            if gun.traits.drone != firing.drones or not can_fire(gun, firing, snap := snap_shoots(gun, firing)):
                loaded.append(None)
                continue
            close = (gun.traits.rapid_fire or gun.traits.melta) and is_close(gun, firing)
            key = gun.bits, fired, first, snap, close, 0 if snap else firing.bs_bonus, firing.gets_hot, kept
            if key not in self._guns:
                self._guns[key] = None
                if able_weapons(shooter, self.target, firing, gun.bits):
                    attack = attack_in(gun, shooter, self.target, firing, fired, first)
                    self._guns[key] = self._same(gun.name, attack, snaps_in(gun, shooter, firing, fired))
            loaded.append(self._guns[key])
        return tuple(loaded)

    def _same(self, name: str, attack: Attack, snap: bool) -> Loaded:
        return self._same_guns.setdefault((name, attack, snap), Loaded(name, attack, snap))

    # Which set is best

    def _best_choice(self, key: tuple[Battery, int, exact.Target]) -> Choice:
        battery, weapons, target = key
        return next(choice for choice in self.ranking(battery, weapons, target) if not choice.fired & ~weapons)

    def ranking(self, battery: Battery, weapons: int, target: exact.Target) -> list[Choice]:
        """The sets that it may fire, now or after losses, best first."""
        return self._rankings[battery, weapons & battery.free, target]

    def _ranking(self, key: tuple[Battery, int, exact.Target]) -> list[Choice]:
        """By the weapons that use no slot, then kills, then damage, then fewer weapons, then earlier ones."""
        battery, free, target = key
        opened = self._unfired[target]
        if battery.opening:
            opened = self._followed_by(opened, battery.opening, target)
        choices, limited = [], savable(self.shooter)
        for fired, lines in _sets(self.shooter, battery.able & ~battery.free, battery.slots, free):
            if limited and (fired & limited).bit_count() > battery.missiles:
                continue
            guns, volley = battery.beside_ordnance if fired & self.shooter.ordnance else battery.guns, opened
            for line in lines:
                gun = battery.leading[line] if volley is opened and guns[line] is battery.guns[line] else guns[line]
                volley = volley.longer.get(gun) or self._followed_by(volley, gun, target)  # type: ignore[arg-type]
            choices.append(Choice(fired, volley))
        choices.sort(key=_merit)
        return sorted(choices, key=lambda choice: -(choice.fired & free).bit_count()) if free else choices

    def _followed_by(self, volley: Volley, gun: Loaded, target: exact.Target) -> Volley:
        attack = gun.attack
        hits = exact.hit_odds(attack.shots, attack.salvoes, attack.aim)
        blows = exact.blow_table(attack.hit, self.defences, target.can_be_disarmed)
        damage = np.zeros(volley.damage.shape)
        kill_chance, left = exact.add_hits(volley.damage, hits, blows, damage)
        longer = volley.longer[gun] = Volley((*volley.guns, gun), damage, kill_chance, left)
        return longer

    # What it does

    def as_target(self, condition: Condition) -> exact.Target:
        weapons = min(bit_count(condition.weapons & self.target.losable), condition.hull_points - 1)
        return exact.Target(condition.hull_points, weapons, condition.used & self.defences, self.defences)

    def _no_volley(self, target: exact.Target) -> Volley:
        return Volley((), target.undamaged(), 0.0, target.hull_points)

    def _surviving_weapons(self, key: tuple[int, int]) -> Odds[int]:
        weapons, count = key
        if self.counts_losses:
            return {exact.without_first(self.target, weapons, count): 1.0}
        return exact.after_losses(self.target, weapons, count)

    def _conditions_after(self, key: tuple[Volley, Condition]) -> Odds[Condition]:
        volley, before = key
        odds: Odds[Condition] = {}
        for hull_points, crew, lost, used, chance in volley.results():
            if not hull_points:
                odds[DESTROYED] = chance
                continue
            worst = max(before.crew, _CREWS[crew])
            for weapons, share in self._survivors[before.weapons, lost].items():
                after = Condition(hull_points, weapons, worst, unpacked(used, self.defences) | before.used)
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


@lru_cache(maxsize=1 << 9)
def _sets(shooter: Sheet, slotted: int, slots: int, free: int) -> list[tuple[int, list[int]]]:
    """Each with the line of each of its weapons, in the order that settles a tie."""
    guns, always = shooter.guns, free & ~shooter.losable
    sets = sorted(exact.selections(tuple(counts_of(guns, slotted)), slots), key=lambda each: (-sum(each), each))
    beside = [working_of(guns, each) for each in exact.selections(exact.losable(shooter, free), MAX_WEAPONS)]
    fired = (working_of(guns, each) | more | always for each in reversed(sets) for more in beside)
    return [(each, [line for line, gun in enumerate(guns) for _ in range(gun.working(each))]) for each in fired]


def _merit(choice: Choice) -> tuple[int, int]:
    return -round(choice.volley.kill_chance / TIE), round(choice.volley.hull_points_left / TIE)
