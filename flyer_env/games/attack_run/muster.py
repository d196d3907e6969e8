"""Random battles."""

from random import Random

from flyer_env.games.skirmish.muster import Fields, deployed, muster, points


def random_scenario(chance: Random) -> Fields:
    flyers = muster(chance, ["flyers"], chance.randrange(200, 450), 3)
    ground = muster(chance, ["infantry", "vehicles"], points(flyers), 5)
    return {"flyers": flyers, "ground": deployed(chance, ground, (24, 34, 44))}
