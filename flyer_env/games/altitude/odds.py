"""The exact chances of one attack on a flyer under these rules."""

from flyer_env.games.altitude import aiming
from flyer_env.games.altitude.levels import LARGE, RUN_SPEED, Place
from flyer_env.games.skirmish.aiming import FORBIDDEN, Stance
from flyer_env.games.skirmish.odds import attack_on_flyer
from flyer_env.tabletop.one_attack import Chances, RuleSystem, Shot


def _chances(shot: Shot) -> Chances | None:
    own, flyer = (
        Stance(Place.GROUND),
        Stance(Place.RUN if shot.speed >= RUN_SPEED else Place.HIGH, False, shot.speed, LARGE),
    )
    return attack_on_flyer(
        shot, lambda gun: FORBIDDEN if shot.weapon.is_dropped else aiming.shot(gun, shot.bs, own, flyer)
    )


SYSTEM = RuleSystem(
    "Gemini", 'at High Altitude, which adds 12" to the range; its speed counts; no save or evasion', _chances
)
