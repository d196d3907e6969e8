"""Aces High to the death, at the command line and in the service."""

from pytest import approx

DUEL = "stormtalon", "dakkajet", "--game", "aces-high", "--to-the-death"


def test_a_solve_says_how_the_fight_ends(flyer):
    solved = flyer.json("solve", *DUEL)
    endings = solved["endings"]
    assert solved["method"] == "exact" and "to the death" in solved["title"]
    assert solved["value"] == approx(endings["1_kill"] - endings["ace_destroyed"])
    assert "How it ends: round cap reached" in flyer("solve", *DUEL)
    assert "has no setting 'to_the_death'" in flyer.refusal("solve", "--to-the-death")


def test_the_service_sends_the_endings_even_without_the_tables(api):
    request = {"game": "aces-high", "attacker": "stormtalon", "defender": "dakkajet"}
    small = api.post("/v1/solutions", json=request | {"options": {"to_the_death": True, "rounds": 2}}).json()
    assert small["tables"] and small["endings"]["round_cap_reached"] > 0.5
    plain = {"name": "Plain", "role": "fighter", "pursuit": 3, "agility": 3, "bs": 4, "armour": "10/10/10"}
    plain |= {"hull_points": 2, "weapons": [{"name": "Gun", "range": 72, "strength": 9}]}
    request |= {"attacker": plain, "defender": plain, "options": {"to_the_death": True, "count": 4}}
    large = api.post("/v1/solutions", json=request).json()
    assert not large["tables"] and large["value"] == approx(
        large["endings"]["4_kills"] - large["endings"]["ace_destroyed"]
    )
