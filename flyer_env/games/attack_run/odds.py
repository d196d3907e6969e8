"""The exact chances of one attack on a flyer under these rules."""

from flyer_env.games.attack_run.gunnery import at_a_flyer
from flyer_env.tabletop.one_attack import Chances, RuleSystem, Shot
from flyer_env.tabletop.skirmish.fire import attack_on_flyer


def _chances(shot: Shot) -> Chances | None:
    gun = shot.weapon.with_rules(*["aa_mount"] * shot.anti_air)
    return attack_on_flyer(gun, at_a_flyer(gun, shot.bs, hovering=False), shot)


SYSTEM = RuleSystem("Imperial Armour", 'on an attack run, which adds 12" to the range; no save or evasion', _chances)
