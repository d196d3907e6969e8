"""Flyers and their weapons: the roster, and users' own."""

from flyer_env.datasheets.flyer import Armour, Datasheet, Facing, Flyer, Role
from flyer_env.datasheets.roster import roster_ids
from flyer_env.datasheets.weapon import Mount, Weapon

__all__ = ["Armour", "Datasheet", "Facing", "Flyer", "Mount", "Role", "Weapon", "roster_ids"]
