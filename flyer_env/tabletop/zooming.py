"""One gun on the ground against a Zooming flyer, under Death from the Skies."""

from flyer_env.combat.condition import Condition
from flyer_env.combat.firing import Firing, can_fire
from flyer_env.combat.gunnery import Gunnery
from flyer_env.datasheets import Datasheet, Mount
from flyer_env.dice import Odds
from flyer_env.tabletop.one_attack import Chances, RuleSystem, Shot, followed_by

_GUNNER = {"name": "Gunner", "role": "attack", "pursuit": 0, "agility": 0, "armour": "10/10/10", "hull_points": 1}


def _chances(shot: Shot) -> Chances | None:
    rules = [rule for rule in shot.weapon.rules if rule != "interceptor_drone"]
    gunner = Datasheet.load(
        _GUNNER | {"bs": shot.bs, "weapons": [shot.weapon.model_dump() | {"count": 1, "rules": rules}]}
    )
    firing = Firing(shot.distance, frozenset(Mount), shot.facing, shot.anti_air, target_jinking=shot.evading)
    if not can_fire(gunner.weapons[0], firing):
        return None
    gunnery = Gunnery(gunner, shot.target)
    battery = gunnery.batteries[firing.between(gunner, shot.target)]

    def fired_at(target: Condition) -> Odds[Condition]:
        return gunnery.odds(battery, Condition.at_start(gunner), target)[0][1] if target.hull_points else {target: 1.0}

    whole = Condition.at_start(shot.target)
    odds = {whole: 1.0}
    for _ in range(shot.weapon.count):
        odds = followed_by(odds, fired_at)
    hull_points = followed_by(odds, lambda after: {after.hull_points: 1.0})
    return Chances.of(hull_points, whole.hull_points, bool)


SYSTEM = RuleSystem(
    "Death from the Skies", "Zooming, with its hull points and special rules; it evades by Jinking", _chances
)
