from flyer_env.games.altitude import build
from tests.env.games.skirmish.table import Table, squad, vehicle

OWN, ENEMY = 0, 1


def birds(*weapons, **fields):
    return squad(*weapons, flies=True, **fields)


def plane(*weapons, **fields):
    return vehicle(*weapons, flies=True, **fields)


def table(own, *enemies, apart=12, **fields):
    """The first unit is at (36, 6) and faces north. The others are so far north of it, and face south."""
    second = [{"x": 36, "y": 6 + apart} | unit for unit in enemies or [squad()]]
    return Table(build({"first": [{"x": 36, "y": 6} | own], "second": second} | fields))


def terrain(x, y, **fields):
    return [{"name": "Terrain", "x": x, "y": y, "radius": 2} | fields]
