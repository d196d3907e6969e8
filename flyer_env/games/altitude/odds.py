"""The exact chances of one attack on a flyer under these rules."""

from flyer_env.games.altitude import aiming
from flyer_env.games.altitude.levels import LARGE, RUN_SPEED, Place
from flyer_env.games.skirmish.aiming import Stance
from flyer_env.games.skirmish.odds import attack_on_flyer
from flyer_env.tabletop.one_attack import Chances, RuleSystem, Shot


def _chances(shot: Shot) -> Chances | None:
    flyer = Stance(Place.RUN if shot.speed >= RUN_SPEED else Place.HIGH, speed=shot.speed, size=LARGE)
    if shot.weapon.is_dropped:
        return None
    return attack_on_flyer(shot, lambda gun: aiming.shot(gun, shot.bs, Stance(Place.GROUND), flyer))


SYSTEM = RuleSystem(
    "Gemini", 'at High Altitude, which adds 12" to the range; its speed counts; no save or evasion', _chances
)
