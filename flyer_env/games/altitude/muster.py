"""Random battles."""

from random import Random

from flyer_env.games.skirmish.muster import Fields, deployed, muster


def random_scenario(chance: Random) -> Fields:
    air, ground = chance.randrange(150, 350), chance.randrange(100, 250)
    return {
        seat: deployed(
            chance, muster(chance, ["fliers"], air, 3) + muster(chance, ["infantry", "vehicles"], ground, 2), rows
        )
        for seat, rows in (("first", (4, 14)), ("second", (34, 44)))
    }
