"""Flyers and their weapons: the roster, and users' own."""

from flyer_env.datasheets.flyer import Armour, Datasheet, Facing, Flyer, Role
from flyer_env.datasheets.ignored import Ignored, ignored_in
from flyer_env.datasheets.roster import roster_ids
from flyer_env.datasheets.sets import Flyers, flyers_in
from flyer_env.datasheets.weapon import Mount, Weapon

__all__ = [
    "Armour",
    "Datasheet",
    "Facing",
    "Flyer",
    "Flyers",
    "Ignored",
    "Mount",
    "Role",
    "Weapon",
    "flyers_in",
    "ignored_in",
    "roster_ids",
]
