"""The exact chances of one attack on a flyer under these rules."""

from flyer_env.dice import then
from flyer_env.games.orders.shooting import Angle, Target, fire_of, volley
from flyer_env.games.orders.state import Order
from flyer_env.games.orders.units import Flyer
from flyer_env.tabletop.damage_tables import FIFTH_EDITION, VehicleState
from flyer_env.tabletop.one_attack import Chances, RuleSystem, Shot


def _chances(shot: Shot) -> Chances | None:
    weapon = shot.weapon.with_rules(*["aa_mount"] * shot.anti_air)
    lines = zip(shot.target.weapons, shot.target.starting_weapons, strict=True)
    working = [line.model_copy(update={"count": count}) for line, count in lines if count]
    flyer = Flyer.load(Flyer.fields_from(shot.target) | {"weapons": working})
    target = Target(flyer, Order.EVASIVE_ACTION if shot.evading else None, FIFTH_EDITION)
    fire = fire_of(weapon, shot.bs, target, Angle.FROM_BELOW)
    if fire is None or not weapon.reaches(shot.distance):
        return None
    whole = VehicleState(flyer.life, tuple(line.count for line in flyer.weapons))
    odds = {whole: 1.0}
    for _ in range(weapon.count):
        odds = then(odds, lambda body: volley.odds((fire,), body))
    return Chances.of(odds, whole, lambda body: body.structure)


SYSTEM = RuleSystem("Dogfight 40,000", "always struck on its side; it evades by Evasive Action", _chances)
