"""The hull points that a flyer regains in the turn that passes between two rounds."""

from flyer_env.combat.condition import Condition
from flyer_env.datasheets import Datasheet
from flyer_env.dice import Dice, Rule

_WILL_NOT_DIE = 5


def repaired(dice: Dice, name: str, flyer: Datasheet, condition: Condition) -> Condition:
    """Running repairs come as the turn starts, and It Will Not Die as it ends."""
    hull_points, traits = condition.hull_points, flyer.traits
    if traits.repairs_each and 0 < hull_points < flyer.hull_points:
        dice.say(f"{name} makes running repairs:")
        hull_points += _mended(dice, traits.repairs_each, flyer.hull_points - hull_points)
        dice.note(f"hull points: {hull_points}")
    if traits.it_will_not_die and 0 < hull_points < flyer.hull_points:
        dice.say(f"{name} will not die:")
        hull_points += _mended(dice, _WILL_NOT_DIE, 1)
        dice.note(f"hull points: {hull_points}")
    return condition._replace(hull_points=hull_points)


@Rule
def _mended(dice: Dice, needs: int, rolls: int) -> int:
    return dice.test(needs, "repaired") + _mended(dice, needs, rolls - 1) if rolls else 0
