"""The skills that a Dogfight leaves to the game around it."""

from collections.abc import Iterable

from flyer_env.datasheets import Datasheet, Ignored
from flyer_env.datasheets.skills import SKILLS

ON_A_TABLE = frozenset({"boosted_by_wingman"})
IN_A_LATER_TURN = frozenset({"boosted_by_kill", "repairs_each", "it_will_not_die"})


def idle_skills(flyers: Iterable[Datasheet], traits: frozenset[str]) -> list[Ignored]:
    """Those that give only these traits, which the game never reads."""
    held = ((flyer.name, skill) for flyer in flyers for skill in flyer.skills)
    return [Ignored(name, None, skill) for name, skill in held if traits.issuperset(SKILLS[skill].traits)]
