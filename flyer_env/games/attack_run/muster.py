"""Random battles: half are raids on a ground force, and in half both sides fly."""

from random import Random

from flyer_env.games.skirmish.muster import Fields, catalogue, deployed, muster, points, scenery

_GROUND = "infantry", "vehicles"
_RAID_ODDS = 1.0
"""The ground side's points for each of the raiders', at which `scripted` about breaks even."""


def random_scenario(chance: Random) -> Fields:
    budget = chance.randrange(200, 400)
    flyers, troops = _wing(chance, budget)
    if chance.random() < 0.5:
        ground = deployed(chance, muster(chance, _GROUND, _RAID_ODDS * points(flyers + troops), 5), (34, 44))
        forces = {"flyers": flyers, "troops": troops, "ground": ground, "ground_fire": 5}
    else:
        defenders, passengers = _wing(chance, budget)
        total = max(points(flyers + troops), points(defenders + passengers)) + chance.randrange(100, 200)
        troops += deployed(chance, muster(chance, _GROUND, total - points(flyers + troops), 2), (4, 14))
        ground = deployed(chance, muster(chance, _GROUND, total - points(defenders + passengers), 2), (34, 44))
        forces = {"flyers": flyers, "troops": troops, "ground": ground + passengers, "defending_flyers": defenders}
    standing = [unit for unit in troops + ground if "x" in unit]
    zone = {"x": chance.randint(12, 60), "y": 24, "radius": 10}
    return forces | {"terrain": scenery(chance, standing), "troops_landed": 60, "landing_zone": zone}


def _wing(chance: Random, budget: int) -> tuple[list[Fields], list[Fields]]:
    """Flyers, and passengers for the first that has room."""
    flyers = muster(chance, ["flyers"], budget, 3)
    for place, flyer in enumerate(flyers):
        if "capacity" in flyer:
            flyers[place] = flyer | {"name": (name := f"Loaded {flyer['name']}")}
            return flyers, [chance.choice(catalogue()["infantry"]) | {"aboard": name}]
    return flyers, []
