"""Shooting at flyers, from them, and from anti-aircraft mounts."""

from __future__ import annotations

from flyer_env.datasheets.printed import UNLIMITED
from flyer_env.games.attack_run.actions import AIRBORNE, Place
from flyer_env.games.attack_run.scenario import BOMB_RANGE
from flyer_env.games.skirmish import profiles
from flyer_env.games.skirmish.aiming import FORBIDDEN, ON_TARGET, Accuracy, Sighting, Stance, aimed, at_the_ground
from flyer_env.rules.gun import Gun
from flyer_env.rules.hitting import Aim

HEIGHT = 12
"""Added to the range of every shot at a flyer in the air."""
SCATTER_DIE_HIT = Aim(ON_TARGET)


class Profile(profiles.Profile):
    vtol: bool = False
    lander: bool = False
    capacity: int = 0
    airlifted: bool = False
    """Whether these are troops that begin aboard a flyer."""

    def observed(self) -> dict[str, float]:
        own = {name: getattr(self, name) for name in ("flies", "vtol", "lander", "airlifted", "jump")}
        return super().observed() | own | {"capacity": self.capacity / 100}

    def needs_to_stand(self, gun: Gun) -> bool:
        return (gun.aa_mount and not self.super_heavy) or (gun.heavy and not self.is_vehicle)

    def sighting(self, gun: Gun, own: Stance, target: Stance) -> Sighting:
        if (own.moved and self.needs_to_stand(gun)) or (own.place == Place.LANDED and (gun.traits.one_use or gun.bomb)):
            return FORBIDDEN
        bs = gun.bs or self.bs
        if target.place in AIRBORNE:
            return at_a_flyer(gun, bs, hovering=target.place == Place.HOVERING)
        has_range = gun.half_range < UNLIMITED
        return Sighting(at_the_ground(gun, bs, own, target), BOMB_RANGE if gun.bomb and not has_range else gun.range)


def at_a_flyer(gun: Gun, bs: int, *, hovering: bool) -> Sighting:
    lobbed = gun.traits.ordnance or gun.barrage or gun.bomb
    if lobbed and not gun.aa_mount:
        return FORBIDDEN
    aim = SCATTER_DIE_HIT if lobbed else aimed(gun, bs, sixes=not (hovering or gun.aa_mount))
    return Sighting(Accuracy(aim), gun.range, airborne=True, glancing_only=True, extra_range=HEIGHT)
