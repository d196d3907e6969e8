"""What a flyer may have that a Dogfight leaves to other games."""

from collections.abc import Iterable

from flyer_env.datasheets import Datasheet, Ignored
from flyer_env.datasheets.skills import SKILLS

ON_A_TABLE = frozenset({"boosted_by_wingman"})
IN_A_LATER_TURN = frozenset({"boosted_by_kill", "repairs_each", "it_will_not_die"})
OLDER_MOUNTS = ("aa_mount", "pintle_mount")


def idle_skills(flyers: Iterable[Datasheet], traits: frozenset[str]) -> list[Ignored]:
    """Those that give only these traits, which the game never reads, and the mounts that help only in older rules."""
    idle = []
    for flyer in flyers:
        idle += [Ignored(flyer.name, None, skill) for skill in flyer.skills if traits.issuperset(SKILLS[skill].traits)]
        idle += [Ignored(flyer.name, gun.name, rule) for gun in flyer.weapons for rule in OLDER_MOUNTS if gun.has(rule)]
    return idle
