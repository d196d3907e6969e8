"""Which weapons a unit would fire at a target, and at which point of a passing flyer's run."""

from __future__ import annotations

from flyer_env.games.skirmish.firing import Attack, Situation, mean_loss, weapons_fired, whole
from flyer_env.games.skirmish.state import Battle
from flyer_env.rules.geometry import HULL_ARC, QUARTER, Point, cosine_to, direction, distance, heading_to, quarter_of

_ARC_EDGES = HULL_ARC, -HULL_ARC, QUARTER, -QUARTER
_PAST = 0.01
"""How far beyond a shooter that is right beneath it a flyer shows its rear."""


def aim(battle: Battle, shooter: int, target: int, best: bool = True) -> Attack:
    """Without `best`, any point of a run at which it can fire will do."""
    other = battle.units[target]
    if not other.is_passing or other.origin == other.at:
        return _aim_at(battle, shooter, target, other.at, other.heading)
    attack = _aim_along(battle, shooter, target, other.last_leg, other.at, other.heading, best)
    if other.turned:
        heading = heading_to(other.origin, other.corner)
        earlier = _aim_along(battle, shooter, target, other.origin, other.corner, heading, best)
        return earlier if _is_better(battle, earlier, attack) else attack
    return attack


def can_fire_at(battle: Battle, shooter: int, target: int) -> bool:
    return battle.units[target].is_target and aim(battle, shooter, target, False).weapons != 0


def _aim_at(battle: Battle, shooter: int, target: int, mark: Point, heading: float) -> Attack:
    at, profile, victim = battle.units[shooter].at, battle.tables.profiles[shooter], battle.tables.profiles[target]
    own = battle.stance_towards(shooter, target)
    other = battle.tables.seen_from(at, own, mark, battle.stance(target))
    inches, facing = (
        whole(distance(at, mark) - profile.radius - victim.radius),
        quarter_of(cosine_to(mark, heading, at)),
    )
    situation = Situation(own, other, inches, facing, battle.off_path(shooter, target))
    weapons = battle.ready(shooter) & battle.bearing(shooter, mark)
    return Attack(shooter, target, weapons_fired(profile, weapons, victim, situation), situation)


def _aim_along(
    battle: Battle, shooter: int, target: int, start: Point, end: Point, heading: float, best: bool
) -> Attack:
    """The best point is the nearest one, or else where the flyer's facing changes or it enters a weapon's arc."""
    own, profiles, inches = battle.units[shooter], battle.tables.profiles, distance(start, end)
    east, north = (end.x - start.x) / max(inches, _PAST), (end.y - start.y) / max(inches, _PAST)
    across, up, armour = own.x - start.x, own.y - start.y, profiles[target].armour
    abreast, aside = across * east + up * north, max(_PAST, abs(across * north - up * east))
    flown = min(inches, max(0.0, abreast))
    attack = _aim_at(battle, shooter, target, Point(start.x + flown * east, start.y + flown * north), heading)
    for point in range(6 if profiles[shooter].has_arcs else 2):
        if attack.weapons and not best:
            break
        if point < 2:
            flown = abreast + (aside if point else -aside)
            if armour[2 * point] >= armour[1] and not profiles[shooter].has_arcs:
                continue
        else:
            edge = direction(own.heading + _ARC_EDGES[point - 2])
            slant = east * edge.y - north * edge.x
            flown = (across * edge.y - up * edge.x) / slant if slant else -1.0
        if 0 <= flown <= inches:
            other = _aim_at(battle, shooter, target, Point(start.x + flown * east, start.y + flown * north), heading)
            attack = other if _is_better(battle, other, attack) else attack
    return attack


def _is_better(battle: Battle, attack: Attack, than: Attack) -> bool:
    if not (attack.weapons and than.weapons):
        return attack.weapons != 0
    lead = harm(battle, attack) - harm(battle, than)
    return lead > 1e-9 or (lead > -1e-9 and attack.situation.distance < than.situation.distance)


def harm(battle: Battle, attack: Attack) -> float:
    """The mean life that it takes."""
    profiles = battle.tables.profiles
    return mean_loss(profiles[attack.shooter], attack.weapons, profiles[attack.target], attack.situation)
