"""Random battles."""

from random import Random

from flyer_env.games.skirmish.muster import Fields, deployed, muster, points, scenery


def random_scenario(chance: Random) -> Fields:
    air, ground = chance.randrange(150, 350), chance.randrange(100, 250)
    forces = []
    for rows in (4, 14), (34, 44):
        fliers = muster(chance, ["fliers"], air, 3)
        troops = muster(chance, ["infantry", "vehicles"], air + ground - points(fliers), 3)
        forces.append(deployed(chance, fliers + troops, rows))
    terrain = scenery(chance, forces[0] + forces[1])
    for unit in forces[0] + forces[1]:
        if any((piece["x"], piece["y"]) == (unit["x"], unit["y"]) for piece in terrain):
            unit["hidden"] = chance.random() < 0.5
    return {"first": forces[0], "second": forces[1], "terrain": terrain}
