"""The exact outcome of the Attacker's fire in a Dogfight, with none in return."""

from collections import Counter
from typing import NamedTuple

from flyer_env.combat.condition import Condition, Crew
from flyer_env.datasheets import Facing
from flyer_env.dice import Odds
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.exchange import Position
from flyer_env.games.dogfight.state import ATTACKER
from flyer_env.tabletop.one_attack import followed_by


class Outcome(NamedTuple):
    facing: Facing
    fired: list[str]
    """At a target that is as it began. After drones, a flyer chooses its weapons for what is left."""
    hull_points_lost: list[float]
    """The chance of each number, from 0. The last is the target's destruction, however that comes."""
    destroyed: float
    shaken: float
    stunned: float
    weapon_lost: float


def volley_outcome(game: Dogfight, position: Position) -> Outcome:
    gunnery, (shooter, whole) = game.exchange.gunnery[ATTACKER], map(Condition.at_start, game.flyers)
    firing = game.exchange.firing(ATTACKER, position)
    odds, fired = {whole: 1.0}, Counter[str]()
    for battery in (gunnery.batteries[firing._replace(drones=drones)] for drones in (True, False)):
        guns = gunnery.choose(battery, shooter.weapons, whole).volley.guns
        fired.update(gun.name + " (Snap Shots)" * gun.snap for gun in guns)
        after: dict[Condition, Odds[Condition]] = {
            target: gunnery.odds(battery, shooter, target)[0][1] if target.hull_points else {target: 1.0}
            for target in odds
        }
        odds = followed_by(odds, after.__getitem__)
    lost = [0.0] * (whole.hull_points + 1)
    for target, chance in odds.items():
        lost[whole.hull_points - target.hull_points] += chance
    survivors = [(target, chance) for target, chance in odds.items() if target.hull_points]
    return Outcome(
        firing.facing,
        [f"{count} × {name}" for name, count in fired.items()],
        lost,
        lost[-1],
        sum(chance for target, chance in survivors if target.crew is Crew.SHAKEN),
        sum(chance for target, chance in survivors if target.crew is Crew.STUNNED),
        sum(chance for target, chance in survivors if target.weapons != whole.weapons),
    )
