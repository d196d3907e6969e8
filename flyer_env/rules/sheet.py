"""A datasheet as the 7th edition's rules read it."""

from __future__ import annotations

from functools import lru_cache
from typing import Annotated

from flyer_env.datasheets import Datasheet, Role, Weapon
from flyer_env.datasheets.rules import FlyerTraits
from flyer_env.datasheets.weapon import MAX_WEAPONS
from flyer_env.dice import NEVER, Amount
from flyer_env.documents import keyword
from flyer_env.engine.records import IN_PLACE, Constants, Wide
from flyer_env.rules.gun import Gun, guns_of, working_of

WEAPON_SLOTS = 4
(_AERIAL_STRIKE,) = guns_of([Weapon(name="Aerial strike", range=12, strength=Amount(7), ap=2)])


class Sheet(Constants):
    role: Role
    fights_as: Role
    rolls_as: Role
    """In the air war's roll for Attacker."""
    pursuit: int
    agility: int
    bs: int
    armour: list[int]
    """Front, side and rear."""
    hull_points: int
    starting_hull_points: int
    invulnerable_save: int
    slots: int
    shrouded: bool
    of_chaos: bool
    distinctive_paint: bool
    traits: Annotated[FlyerTraits, IN_PLACE]
    guns: list[Gun]
    """As its pilot fires them."""
    aerial_strike: Gun
    starting_weapons: Wide
    # The bits of `Working` for each kind of weapon.
    drones: Wide
    one_use: Wide
    ordnance: Wide
    """Only where it hinders the other weapons."""
    losable: Wide
    """Those that damage can take."""
    slotless: Wide
    """Those that always fire, beside the ones that fill its slots."""
    defensive: Wide
    markerlights: Wide
    bombs: Wide
    interceptors: Wide


@lru_cache(maxsize=1024)
def sheet_of(flyer: Datasheet) -> Sheet:
    guns, traits = guns_of(flyer.armament), flyer.traits
    own = [gun for gun in guns if not gun.traits.drone]
    turrets = [gun for gun in own if gun.independent_turret and traits.independent_turrets]
    return Sheet(
        role=flyer.role,
        fights_as=flyer.role.fights_as,
        rolls_as=Role.BOMBER if "armoured_cockpit" in flyer.rules_in_force else flyer.role.fights_as,
        distinctive_paint="distinctive_paint" in flyer.rules_in_force,
        pursuit=flyer.pursuit,
        agility=flyer.agility,
        bs=flyer.bs,
        armour=[flyer.armour.front, flyer.armour.side, flyer.armour.rear],
        hull_points=flyer.hull_points,
        starting_hull_points=flyer.starting_hull_points,
        invulnerable_save=min(flyer.invulnerable_save or NEVER, NEVER - traits.ignores_hits),
        slots=MAX_WEAPONS if traits.super_heavy else WEAPON_SLOTS + traits.extra_weapons,
        shrouded="shrouded" in flyer.rules_in_force,
        of_chaos="chaos_space_marines" in map(keyword, flyer.factions),
        traits=traits,
        guns=guns,
        aerial_strike=_AERIAL_STRIKE,
        starting_weapons=working_of(guns, flyer.starting_weapons),
        drones=sum(gun.bits for gun in guns if gun.traits.drone),
        one_use=sum(gun.bits for gun in guns if gun.traits.one_use),
        ordnance=sum(gun.bits for gun in guns if gun.traits.ordnance and not traits.super_heavy),
        losable=sum(gun.bits for gun in own if not traits.super_heavy),
        slotless=sum(gun.bits for gun in (own if traits.super_heavy else turrets)),
        defensive=sum(gun.bits for gun in own if gun.is_light and flyer.role is Role.AIR_LEVIATHAN),
        markerlights=sum(gun.bits for gun in guns if gun.traits.markerlight),
        bombs=sum(gun.bits for gun in guns if gun.bomb),
        interceptors=sum(gun.bits for gun in guns if gun.interceptor),
    )
