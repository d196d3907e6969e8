"""A unit's profile as the rules read it, with the odds of each of its weapons against each unit."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, Self

from flyer_env.datasheets import Facing, Mount, Weapon
from flyer_env.datasheets.weapon import MAX_STRENGTH, BlastSize
from flyer_env.dice import NEVER, Amount, odds_of, then
from flyer_env.engine.records import Constants, Row, Wide, ordinal
from flyer_env.games.skirmish.aiming import Sighting, Stance, is_area, marker_radius
from flyer_env.games.skirmish.scenario import Unit
from flyer_env.rules.armour import LANCE_ARMOUR, Effect, Punch, penetrate
from flyer_env.rules.geometry import bears, direction, quarter_of
from flyer_env.rules.gun import STRENGTH_D, Gun, guns_of, working_of
from flyer_env.rules.hitting import chance_of
from flyer_env.rules.wounds import Wound, needed_to_save, slaying_chance
from flyer_env.tabletop.damage_tables import DamageTables, Result, Table, counts_as


class Hit(NamedTuple):
    """What one hit's dice depend on, besides the weapon and the target."""

    facing: Facing
    close: bool = False
    """Within half range."""
    airborne: bool = False
    glancing_only: bool = False
    cover: int = NEVER


class Blows(NamedTuple):
    number: int
    needs: int
    hit: Hit


class Effects(NamedTuple):
    """A number for each kind of hit. On infantry, a wound that is not saved counts as penetrating."""

    glancing: float
    penetrating: float


_SUPER_HEAVY = Effects(1 / 6, 2 / 5)
"""The structure points that a hit takes, with chain reactions."""
WEAPON_CONDITION = "working", "silenced", "released"
WEAPON_STATISTICS = "range", "strength", "ap", "shots", "arc", "blast", "aa_mount", "one_use"
_ARCS = {Mount.HULL: 0.25, Mount.FRONT: 0.5, Mount.TURRET: 1.0, Mount.SIDE: -0.5, Mount.REAR: -1.0}


def few(count: float) -> float:
    """A count as a number below 1, on which small ones are far apart."""
    return count / (count + 3)


class Line(Gun):
    """Its `bits` hold a count in binary, since a flyer with its stores may have more weapons than a word has bits."""

    lowest_bit: int
    primary: bool
    battery: Wide = 0
    """For a bomb, the weapons that fall together with it."""
    chances: list[Effects]
    """By target, facing and whether it is close."""

    def working(self, weapons: int) -> int:
        return (weapons & self.bits) >> self.lowest_bit

    def without(self, weapons: int, gone: int) -> int:
        return weapons - self.first(min(gone, self.working(weapons)))

    def first(self, count: int) -> int:
        return min(count, self.count) << self.lowest_bit

    def against(self, target: Profile, hit: Hit) -> Effects:
        return self.chances[6 * target.number + 2 * ordinal(hit.facing) + hit.close]


def lines_of(weapons: Sequence[Weapon]) -> list[Line]:
    lines, lowest = [], 0
    for weapon, gun in zip(weapons, guns_of(weapons), strict=True):
        bits = (1 << weapon.count.bit_length()) - 1 << lowest
        line = Line(**vars(gun), lowest_bit=lowest, primary=weapon.has("primary_weapon"), chances=[])
        if gun.traits.ordnance and gun.blast_size is BlastSize.SMALL:
            line.blast_size = BlastSize.LARGE
        line.range, line.bits = weapon.reach, bits
        lines.append(line)
        lowest = bits.bit_length()
    bombs = [line for line in lines if is_area(line) and (line.bomb or line.smart) and not line.template]
    for line, other in product(bombs, bombs):
        if (line.strength, line.ap, line.blast_size) == (other.strength, other.ap, other.blast_size):
            line.battery |= other.bits
    return lines


def _statistics(gun: Line, mount: Mount) -> list[float]:
    strength = 1.0 if gun.strength == STRENGTH_D else gun.strength.mean / MAX_STRENGTH
    blast = marker_radius(gun) / 5 * is_area(gun) * (-1 if gun.template else 1)
    numbers = min(1, gun.range / 72), strength, (NEVER - gun.ap) / 6, few(gun.shots.mean), _ARCS[mount], blast
    return [*map(float, (*numbers, gun.aa_mount, gun.traits.one_use))]


def bare_hit(name: str, strength: int, ap: int | None = None) -> Line:
    """A blow or a fall, which has Strength and nothing else."""
    return lines_of([Weapon.load({"name": name, "range": 1, "strength": strength, "ap": ap})])[0]


def punch_of(gun: Gun, armour: int, close: bool) -> Punch:
    traits = gun.traits
    dice = 2 if traits.armourbane or (traits.melta and close) else 1
    armour = min(armour, LANCE_ARMOUR) if traits.lance else armour
    return Punch(gun.strength, armour, dice, traits.ordnance, traits.rending, traits.gauss, traits.haywire)


class Profile(Constants):
    """A game adds its own fields in a subclass, and its rules for aiming."""

    name: str
    number: int
    seat: int
    cost: float
    life: int
    """A vehicle's structure points, or the wounds of all the models."""
    points_per_life: float
    is_vehicle: bool
    super_heavy: bool
    armour: list[int]
    """By facing."""
    toughness: int
    save: int
    models: int
    wounds: int
    bs: int
    ws: int
    initiative: int
    attacks: int
    leadership: int
    jump: bool
    stride: int
    radius: float
    size: int = 0
    flies: bool = False
    skimmer: bool = False
    hops: bool = False
    """Whether it crosses walls without climbing them."""
    drives: bool = False
    """Whether moving limits how many weapons it fires."""
    statistics: Row
    """The end of its row in an observation, while all its weapons work."""
    guns: list[Line]
    blow: Line
    weapons: Wide
    stores: Wide
    """Its one-use weapons."""
    smart: Wide
    unsplit: Wide
    """Its stores and bombs, which go only at the first of its targets."""
    exclusive: Wide = 0
    """Weapons that cannot fire together with its others."""
    has_arcs: bool
    arcs: list[Wide]
    """The weapons that bear dead ahead, and then on each quarter."""
    losses: list[Effects]
    """The mean life that a hit takes from it when whole: on the ground, and in the air."""

    def sighting(self, gun: Gun, own: Stance, target: Stance) -> Sighting:
        raise NotImplementedError

    def charge_gain(self, own: Stance, enemy: Self, other: Stance) -> float:
        """The points that hints expect of a charge."""
        return 0.0

    @classmethod
    def mount(cls, weapon: Weapon) -> Mount:
        return weapon.mount

    @classmethod
    def of(cls, unit: Unit, name: str, number: int, seat: int, damage: DamageTables, **more: Any) -> Self:
        guns, life = lines_of(unit.guns), unit.structure_points * unit.models * unit.wounds
        mounts = [cls.mount(weapon) if unit.is_vehicle else Mount.TURRET for weapon in unit.guns]
        copied = "is_vehicle super_heavy models wounds bs ws initiative attacks leadership jump stride cost radius"

        def loss(table: Table, airborne: bool) -> float:
            rows = ({counts_as(result, bool(guns), False, airborne) for result in row} for row in table)
            return sum(bool(row & {Result.WRECKED, Result.EXPLODES}) for row in rows) / 6 if unit.armour else 1.0

        profile = cls(
            name=name,
            number=number,
            seat=seat,
            life=life,
            points_per_life=unit.cost / life,
            armour=[unit.armour[facing] if unit.armour else 0 for facing in Facing],
            toughness=unit.toughness or 0,
            save=NEVER if unit.is_vehicle else unit.save or NEVER,
            guns=guns,
            blow=bare_hit("Blow", unit.strength),
            weapons=working_of(guns, [gun.count for gun in guns]),
            stores=sum(gun.bits for gun in guns if gun.traits.one_use),
            smart=sum(gun.bits for gun in guns if gun.smart),
            unsplit=sum(gun.bits for gun in guns if gun.traits.one_use or gun.battery),
            has_arcs=set(mounts) - {Mount.TURRET} != set(),
            statistics=Row("f"),
            arcs=[
                sum(gun.bits for gun, mount in zip(guns, mounts, strict=True) if bears(mount, direction(bearing).x))
                for bearing in (0, 45, 90, 180)
            ],
            losses=[
                _SUPER_HEAVY if unit.super_heavy else Effects(loss(damage.glancing, air), loss(damage.penetrating, air))
                for air in (False, True)
            ],
            **{field: getattr(unit, field) for field in copied.split()} | more,
        )
        profile.hops = profile.flies or profile.skimmer
        profile.drives = unit.is_vehicle and not (profile.flies or unit.super_heavy)
        profile.statistics.extend(profile.observed().values())
        for gun, mount in zip(guns, mounts, strict=True):
            profile.statistics.extend([few(gun.count), 0.0, 0.0, *_statistics(gun, mount)])
        return profile

    def observed(self) -> dict[str, float]:
        """Its statistics, each from 0 to 1."""
        armour = {f"{facing}_armour": value / 20 for facing, value in zip(Facing, self.armour, strict=True)}
        scores = {
            name: getattr(self, name) / 10 for name in ["toughness", "bs", "ws", "initiative", "attacks", "leadership"]
        }
        return {
            **{"full_life": few(self.life), "models": few(self.models), "radius": self.radius / 4, **armour, **scores},
            **{"strength": self.blow.strength.fixed / 10, "save": (NEVER - self.save) / 6, "stride": self.stride / 72},
        }

    def bearing(self, cosine: float) -> int:
        """The weapons that bear on a target so far off its nose."""
        return self.arcs[0 if bears(Mount.HULL, cosine) else 1 + ordinal(quarter_of(cosine))]

    def count(self, weapons: int) -> int:
        total = 0
        for gun in self.guns:
            total += gun.working(weapons)
        return total

    def models_left(self, life: int) -> int:
        return min(self.models, life if self.wounds == 1 else (life + self.wounds - 1) // self.wounds)

    def wound(self, gun: Gun, cover: int = NEVER) -> Wound:
        return Wound(gun.strength, gun.ap, self.toughness, self.save, gun.poison, cover)

    def mean_loss(self, gun: Line, hit: Hit) -> float:
        """The life that one hit takes from it when whole."""
        chances, losses = gun.against(self, hit), self.losses[hit.airborne]
        worst = losses.glancing if hit.glancing_only else losses.penetrating
        loss = chances.glancing * losses.glancing + chances.penetrating * worst
        if hit.cover == NEVER:
            return loss
        save = needed_to_save(self.save, gun.ap)
        return loss * (1 - chance_of(min(save, hit.cover))) / (1 - chance_of(save))

    def blows_gain(self, target: Profile, life: int, blows: Blows) -> float:
        """The mean points that they destroy, up to the `life` that the target has left."""
        loss = blows.number * chance_of(blows.needs) * target.mean_loss(self.blow, blows.hit)
        return min(loss, life) * target.points_per_life


def work_out_chances(gun: Line, targets: Sequence[Profile]) -> None:
    for target in targets:
        if not target.is_vehicle:
            gun.chances += [Effects(0.0, slaying_chance(target.wound(gun)))] * 6
        else:
            gun.chances += [_chances(punch_of(gun, *each)) for each in product(target.armour, (False, True))]


@lru_cache(1 << 14)
def _chances(punch: Punch) -> Effects:
    """Taken one Strength at a time, since weapons whose Strength is rolled then share most of the work."""
    odds = then(odds_of(punch.strength.roll), lambda each: penetrate.odds(punch._replace(strength=Amount(each))))
    return Effects(odds.get(Effect.GLANCE, 0.0), sum(odds[effect] for effect in odds if effect > Effect.GLANCE))
