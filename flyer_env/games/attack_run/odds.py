"""The exact chances of one attack on a flyer under these rules."""

from flyer_env.games.attack_run.aiming import at_a_flyer
from flyer_env.games.skirmish.odds import attack_on_flyer
from flyer_env.tabletop.one_attack import Chances, RuleSystem, Shot


def _chances(shot: Shot) -> Chances | None:
    return attack_on_flyer(shot, lambda gun: at_a_flyer(gun, shot.bs, hovering=False))


SYSTEM = RuleSystem("Imperial Armour", 'on an attack run, which adds 12" to the range; no save or evasion', _chances)
