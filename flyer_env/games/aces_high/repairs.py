"""The hull points that a flyer regains in the turn that passes between two rounds."""

from flyer_env.dice import Dice, Rule
from flyer_env.rules.condition import WILL_NOT_DIE, Condition
from flyer_env.rules.sheet import Sheet


def repaired(dice: Dice, unit: int, flyer: Sheet, condition: Condition) -> Condition:
    """Running repairs come as the turn starts, and It Will Not Die as it ends."""
    hull_points, traits = condition.hull_points, flyer.traits
    if traits.repairs_each and 0 < hull_points < flyer.hull_points:
        dice.emit("running_repairs", unit=unit)
        hull_points += _mended(dice, traits.repairs_each, flyer.hull_points - hull_points)
    if traits.it_will_not_die and 0 < hull_points < flyer.hull_points:
        dice.emit("will_not_die", unit=unit)
        hull_points += _mended(dice, WILL_NOT_DIE, 1)
    if hull_points > condition.hull_points:
        dice.emit("mended", unit=unit, left=hull_points)
    return condition._replace(hull_points=hull_points)


@Rule
def _mended(dice: Dice, needs: int, rolls: int) -> int:
    return dice.test(needs, "repaired") + _mended(dice, needs, rolls - 1) if rolls else 0
