from itertools import product

import pytest

import flyer_env
from flyer_env.datasheets import Datasheet, roster_ids
from flyer_env.errors import TooLargeError
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.budget import MAX_STEPS, steps_caused
from tests.env.combat.trials import flyer, gun


def unlike(number, *rules, **fields):
    return [
        gun(*rules, name=f"Gun {n}", strength=7 + n % 4, shots=1 + n % 4, range=24 + 12 * (n % 5)) | fields
        for n in range(number)
    ]


SUPER_HEAVY = flyer(*unlike(12), hull_points=9, rules=["power_of_the_machine_spirit"])
REALISTIC = {
    "super-heavy": SUPER_HEAVY,
    "thirty hull points": flyer(*unlike(4), hull_points=30),
    "forty of a kind": flyer(gun(count=40, shots=20), hull_points=30),
    "forty written out": flyer(*["Las-talon"] * 40, hull_points=9),
}
TOO_LARGE = {
    "weapon sets": flyer(*unlike(40), rules=["power_of_the_machine_spirit"]),
    "drone sets": flyer(*unlike(40, "interceptor_drone")),
    "sets of losses": flyer(*unlike(2, shots=20), *unlike(38, "blast"), hull_points=30),
    "damage states": flyer(*unlike(4, shots=20), gun("interceptor_drone", shots=20), hull_points=30),
    "long volleys": flyer(*unlike(12, "tesla", shots=20), hull_points=30, rules=["stikkbomb_flinga"]),
}


def test_the_roster_is_far_inside_the_budget():
    pairs = product(map(Datasheet.load, roster_ids()), repeat=2)
    assert max(steps_caused(*pair) for pair in pairs) < MAX_STEPS / 20


@pytest.mark.parametrize("large", REALISTIC.values(), ids=REALISTIC)
def test_large_flyers_are_accepted_against_themselves_and_the_roster(large):
    for other in (large, *map(Datasheet.load, roster_ids())):
        assert steps_caused(large, other) + steps_caused(other, large) <= MAX_STEPS


def test_a_super_heavy_solves_against_a_flyer_with_drones():
    assert flyer_env.solve(SUPER_HEAVY, "sun-shark").value > 0


@pytest.mark.parametrize("large", TOO_LARGE.values(), ids=TOO_LARGE)
def test_too_much_work_is_refused(large):
    with pytest.raises(TooLargeError, match=r"about [\d,]+ steps, where the budget is 20,000,000"):
        Dogfight(large, large)


@pytest.mark.parametrize("order", [1, -1])
def test_a_refusal_names_the_large_flyer_and_its_size(order):
    flyers = flyer(*unlike(40, "interceptor_drone"), name="Hive"), Datasheet.load("valkyrie")
    with pytest.raises(TooLargeError, match=r"^Hive \(hull points: 1, weapons: 40, kinds: 40\) is too large"):
        flyer_env.solve(*flyers[::order])
