"""The exact chances of one attack on a flyer under these rules."""

from flyer_env.games.altitude.aiming import Stance, sighting
from flyer_env.games.altitude.state import LARGE, RUN_SPEED, Place
from flyer_env.tabletop.one_attack import Chances, RuleSystem, Shot
from flyer_env.tabletop.skirmish.fire import attack_on_flyer
from flyer_env.tabletop.skirmish.units import Gun

_CRUISING = Stance(Place.HIGH, LARGE, RUN_SPEED - 12)


def _chances(shot: Shot) -> Chances | None:
    gun = Gun.of(shot.weapon, anti_air=shot.anti_air)
    flyer = Stance(Place.RUN, LARGE, RUN_SPEED) if shot.evading else _CRUISING
    return attack_on_flyer(gun, None if gun.is_dropped else sighting(gun, shot.bs, Stance(Place.GROUND), flyer), shot)


SYSTEM = RuleSystem(
    "Gemini",
    f'at High Altitude, which adds 12" to the range, moving {_CRUISING.speed}"; it evades at Attack Run speed; no save',
    _chances,
)
