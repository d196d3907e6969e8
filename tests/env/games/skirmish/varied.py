"""Random scenarios with every kind of unit and weapon."""

import random

from flyer_env.games import altitude, attack_run
from flyer_env.tabletop.damage_tables import Result

RULES = [
    *("blast", "template", "barrage", "ordnance", "aa_mount", "heavy", "one_use", "rapid_fire", "twin_linked", "tesla"),
    *("rending", "melta", "lance", "gauss", "haywire", "pinning", "poisoned", "smart", "low_velocity", "stalling"),
]


def _gun(rng, drops):
    return {
        "name": "Gun",
        "range": rng.choice([12, 24, 48]),
        "strength": rng.choice([3, 5, 7, 8, 9, "D6+4", "D"]),
        "ap": rng.choice([None, 2, 4]),
        "shots": rng.choice([1, 1, 2, "D3"]),
        "count": rng.randint(1, 3),
        "arc": rng.choice(["hull", "front", "side", "rear", "turret", "turret"]),
        "rules": rng.sample(RULES + ["bomb", "stone"] * drops, rng.randint(0, 3)),
    }


def _unit(rng, is_vehicle, drops=False):
    unit = {"name": "Unit", "points": rng.randint(5, 30) * 10, "x": rng.uniform(9, 27), "y": rng.randint(9, 27)}
    unit["weapons"] = [_gun(rng, drops) for _ in range(rng.randint(1, 3))]
    if is_vehicle:
        return unit | {"armour": [rng.randint(10, 13), 11, 10], "structure_points": rng.choice([1, 1, 3])}
    body = {"models": rng.randint(1, 6), "wounds": rng.randint(1, 3), "toughness": 4, "save": rng.choice([None, 4])}
    return unit | body | {"strength": rng.randint(3, 7), "initiative": rng.randint(3, 4), "jump": rng.random() < 0.5}


def _attack_run(rng):
    stores = "rockets", "bombs", "heavy_bombs", "smart_bombs", "smart_heavy_bombs"
    flyers = [
        _unit(rng, True, True) | {"name": name, "capacity": 12, **kind} | dict.fromkeys(rng.sample(stores, 2), 2)
        for name, kind in (("Lander", {"lander": True}), ("Gunship", {"vtol": True}))
    ]
    return {
        "flyers": flyers,
        "troops": [_unit(rng, False) | {"aboard": "Lander"}, _unit(rng, False)],
        "ground": [_unit(rng, rng.random() < 0.5) for _ in range(rng.randint(2, 5))],
        "defending_flyers": flyers[: rng.randint(0, 2)],
        "terrain": [
            {"name": "Wood", "x": 20, "y": 20, "kind": "wood"},
            {"name": "Rock", "x": 5, "y": 5, "kind": "solid"},
        ],
        "troops_landed": 100,
        "troops_rescued": 80,
        "landing_zone": rng.choice([None, {"x": 18, "y": 18}]),
    }


def _altitude(rng):
    def unit():
        flies = rng.random() < 0.7
        flight = {"flies": True, "speed": rng.choice([12, 24, 48]), "minimum_speed": rng.choice([0, 6])}
        flight |= {"altitude": rng.choice(["attack", "high"]), "bomb_sights": rng.random() < 0.5}
        return _unit(rng, rng.random() < 0.4, flies) | {"size": rng.randint(1, 3)} | (flight if flies else {})

    terrain = [
        {"name": "Terrain", "x": rng.randint(0, 36), "y": rng.randint(0, 36), "radius": 8, **kind}
        for kind in ({"levels": 2}, {"levels": 4}, {"dangerous": True})
    ]
    forces = {seat: [unit() for _ in range(rng.randint(2, 4))] for seat in ("first", "second")}
    return forces | {"terrain": terrain, "high_drops": rng.random() < 0.5}


def varied(name, seed, hints=True):
    rng = random.Random(seed)
    module, forces = {"attack-run": (attack_run, _attack_run), "altitude": (altitude, _altitude)}[name]
    glancing = [rng.sample(list(Result), rng.randint(0, 2)) for _ in range(6)]
    tables = {"glancing": glancing} if seed % 2 else {}
    return module.build(forces(rng) | {"table": {"width": 48, "depth": 36}, "damage_tables": tables}, hints)
