"""The rules of close combat that need no state: who can reach whom, and what a blow needs."""

from __future__ import annotations

from flyer_env.datasheets import Facing
from flyer_env.games.altitude.scenario import Combatant
from flyer_env.games.altitude.state import LEVEL, Place
from flyer_env.tabletop.skirmish.fire import Harm, bare_harm

SLOW_VEHICLE = 6


def level_for_charge(unit: Combatant, place: Place, climbed: int, target: Place) -> Place | None:
    """Where a unit would fight a target, or None if it cannot. A charge may be its one change of level in a turn."""
    if unit.is_vehicle or place is Place.RUN:
        return None
    if target is Place.GROUND:
        return place if place is Place.GROUND or (place is Place.ATTACK and climbed >= 0) else None
    step = LEVEL[target] - LEVEL[place]
    if LEVEL[target] > unit.top_level or abs(step) > (0 if climbed else 1):
        return None
    return Place.HIGH if target is Place.RUN else target


def trades_blows(unit: Combatant, place: Place) -> bool:
    """A vehicle does not strike back, and nor does a creature that flashes past on an Attack Run."""
    return not unit.is_vehicle and place is not Place.RUN


def blows_at(striker: Combatant, victim: Combatant, place: Place, speed: int, facing: Facing) -> tuple[int, Harm]:
    """What a blow needs to hit a victim that is in this place and has moved so far, and what it then does."""
    if place is Place.RUN:
        needs = 6
    elif victim.is_vehicle:
        needs = 6 if speed > SLOW_VEHICLE or victim.skimmer else 4 if speed else 1
    else:
        needs = 3 if striker.ws > victim.ws else 5 if victim.ws > 2 * striker.ws else 4
    airborne, running = place is not Place.GROUND, place is Place.RUN
    return needs, bare_harm(striker.strength, victim, facing, airborne=airborne, glancing_only=running)
