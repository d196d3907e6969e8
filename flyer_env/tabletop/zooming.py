"""One gun on the ground against a Zooming flyer, under Death from the Skies."""

from flyer_env.combat.gunnery import Gunnery
from flyer_env.datasheets import Datasheet
from flyer_env.dice import Odds, then
from flyer_env.rules.condition import Condition, at_start
from flyer_env.rules.firing import Firing, can_fire, snap_shoots
from flyer_env.rules.sheet import sheet_of
from flyer_env.tabletop.one_attack import Chances, RuleSystem, Shot

_GUNNER = {"name": "Gunner", "role": "attack", "pursuit": 0, "agility": 0, "armour": "10/10/10", "hull_points": 1}


def _chances(shot: Shot) -> Chances | None:
    rules = [rule for rule in shot.weapon.rules if rule != "interceptor_drone"]
    weapon = shot.weapon.model_dump() | {"count": 1, "rules": rules}
    gunner, flyer = sheet_of(Datasheet.load(_GUNNER | {"bs": shot.bs, "weapons": [weapon]})), sheet_of(shot.target)
    firing = Firing(
        shot.distance, facing=shot.facing, clear_shot=shot.anti_air, target_jinking=shot.evading, gets_hot=False
    )
    if not can_fire(gunner.guns[0], firing, snap_shoots(gunner.guns[0], firing)):
        return None
    gunnery = Gunnery(gunner, flyer)
    battery = gunnery.batteries[firing.between(gunner, flyer)]

    def fired_at(target: Condition) -> Odds[Condition]:
        return gunnery.odds(battery, at_start(gunner), target)[0][1] if target.hull_points else {target: 1.0}

    whole = at_start(flyer)
    odds = {whole: 1.0}
    for _ in range(shot.weapon.count):
        odds = then(odds, fired_at)
    hull_points = then(odds, lambda after: {after.hull_points: 1.0})
    return Chances.of(hull_points, whole.hull_points, bool)


SYSTEM = RuleSystem(
    "Death from the Skies", "Zooming, with its hull points and special rules; it evades by Jinking", _chances
)
