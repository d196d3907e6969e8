"""The exact chances of one attack on a flyer under these rules."""

from flyer_env.games.altitude.aiming import Stance, sighting
from flyer_env.games.altitude.state import LARGE, RUN_SPEED, Place
from flyer_env.tabletop.one_attack import Chances, RuleSystem, Shot
from flyer_env.tabletop.skirmish.fire import attack_on_flyer


def _chances(shot: Shot) -> Chances | None:
    gun = shot.weapon.with_rules(*["aa_mount"] * shot.anti_air)
    flyer = Stance(Place.RUN if shot.speed >= RUN_SPEED else Place.HIGH, LARGE, shot.speed)
    return attack_on_flyer(gun, None if gun.is_dropped else sighting(gun, shot.bs, Stance(Place.GROUND), flyer), shot)


SYSTEM = RuleSystem(
    "Gemini", 'at High Altitude, which adds 12" to the range; its speed counts; no save or evasion', _chances
)
