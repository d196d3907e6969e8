"""The exact chances of one attack on a flyer under these rules."""

from flyer_env.datasheets import Datasheet, Facing, Weapon
from flyer_env.games.attack_run.gunnery import at_a_flyer
from flyer_env.tabletop.skirmish.fire import attack_on_flyer
from flyer_env.tabletop.skirmish.units import Gun

ASSUMES = (
    "The flyer is on an attack run, the distance is measured over the table to the nearest point of that run, "
    "and of the flyer's datasheet only its armour and its number of weapons count."
)


def one_attack(
    weapon: Weapon, bs: int, target: Datasheet, distance: int, facing: Facing, anti_air: bool
) -> dict[str, float]:
    """`damaged` is Shaken, Stunned or a weapon lost. All of the weapon's `count` fire."""
    gun = Gun.of(weapon, anti_air=anti_air)
    return attack_on_flyer(gun, at_a_flyer(gun, bs, hovering=False), target, distance, facing)
