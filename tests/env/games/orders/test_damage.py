"""Super-heavies, lost weapons, blasts and bombs, and what the release stored."""

from pathlib import Path

import pytest
from pytest import approx

from flyer_app.summary import caveats
from flyer_env import InputError
from flyer_env.exact import graph_of, solution_of
from flyer_env.games.orders import build
from flyer_env.opponents import make_agent
from tests.env.games.orders.positions import Sky, flyer
from tests.env.games.orders.test_induction import SKIES, small
from tests.env.games.skirmish.table import gun, squad, vehicle

RELEASED = Path(__file__).parents[3] / "data" / "released" / "orders"
PENETRATES, MISS = (6, 6), 1
GUNS = gun(name="Weak", strength=5), gun(name="Strong")
SURE_TO_WOUND = {"name": "T", "models": 10, "toughness": 1}


def shot_at(target, *faces, ap=2):
    """Each face is the damage roll of one penetrating hit."""
    sky = Sky([target], [vehicle(gun(ap=ap, shots=len(faces)))]).play("A: Escort")
    return sky.play("Tank shoots at A", *(die for face in faces for die in (*PENETRATES, *map(int, str(face)))))


@pytest.mark.parametrize(("ap", "one", "more"), [(2, 1 / 6, 0), (1, 1 / 3, 1 / 18)])
def test_a_fresh_super_heavys_first_roll(ap, one, more):
    sky = Sky([flyer("A", structure_points=3)], [vehicle(gun(ap=ap, strength=10))]).play("A: Escort")
    odds = sky.game.outcomes(sky.state, sky.actions("Tank shoots at A"))
    lost = [sum(p for state, p in odds.items() if state.units[0].body.structure <= left) for left in (2, 1)]
    assert lost == approx([one / 6, more / 6])  # it is hit on a 6


@pytest.mark.parametrize(
    ("faces", "body"),
    [
        ((1,), {"silenced": 1}),
        ((1, 2, 2), {"silenced": 2}),
        ((3,), {"weapons": (1, 0)}),
        ((3, 3, 3), {"weapons": (0, 0), "drive_damage": 1}),
        ((4, 4), {"structure": 0, "weapons": ()}),
        ((5,), {"structure": 2}),
        ((61,), {"structure": 2, "silenced": 1}),
    ],
)
def test_the_super_heavy_table(faces, body):
    heavy = flyer("A", *GUNS, structure_points=3)
    sky = shot_at(heavy, *faces, ap=1)
    assert sky["A"].body == sky.game.start().units[0].body._replace(**body)
    assert sky.game.parse_state(sky.game.public_state(sky.state)) == sky.state


def test_a_primary_weapon_ignores_its_damage_on_four():
    heavy = flyer("A", gun("primary_weapon"), structure_points=3)
    assert [shot_at(heavy, face, ap=1)["A"].body.weapons for face in (34, 33)] == [(1,), (0,)]


def test_a_silenced_weapon_misses_one_turn():
    sky = shot_at(flyer("A", *GUNS, structure_points=3), 1).play("A: Ground Attack").play("A shoots at Tank", MISS)
    sky.orders("hold_fire", "A: Ground Attack").play("A shoots at Tank", MISS, MISS)


def test_a_super_heavy_on_the_ground_survives_its_drive():
    sky = Sky([flyer("A", gun(ap=2, shots=3))], [vehicle(structure_points=3)]).play("A: Ground Attack")
    assert sky.play("A shoots at Tank", *(*PENETRATES, 4) * 3)["Tank"].body.structure == 2


def test_the_attacker_takes_the_most_dangerous_weapon():
    assert [shot_at(flyer("A", *guns), 4)["A"].body.weapons for guns in (GUNS, GUNS[::-1])] == [(1, 0), (0, 1)]


def test_only_a_super_heavy_has_its_kinds_of_damage():
    sky = Sky([flyer("A")], [flyer("B")])
    public = sky.game.public_state(sky.state)
    for field in ("silenced", "drive_damage"):
        with pytest.raises(InputError, match=field):
            sky.game.parse_state(public | {"units": [public["units"][0] | {field: 1}, public["units"][1]]})


def test_a_small_blast_and_a_large_bomb_on_ten_models():
    sky = Sky([flyer("A", gun("blast"), gun("bomb", range=None, blast_size="large"))], [squad(**SURE_TO_WOUND)])
    assert sky.mean_loss("A bombs T", "T") == approx(4 * 5 / 6)
    assert sky.play("A: Ground Attack").mean_loss("A shoots at T", "T") == approx(89 / 54 * 5 / 6)


def test_banzais_wreckage_hits_two_dice_of_models():
    sky = Sky([flyer("A")], [squad(**SURE_TO_WOUND | {"models": 11})]).play("A: Ram")
    if_ten_are_left, if_eleven = 62 / 9, 7 - 1 / 36
    assert sky.mean_loss("A dives on T", "T") == approx((1 + 5 / 6 * if_ten_are_left + if_eleven / 6) * 5 / 6 / 3)


def test_a_bombing_run_drops_one_bomb_or_all():
    for run, left in (("A bombs Tank", 2), ("A drops every bomb on Tank", 0)):
        sky = Sky([flyer("A", gun("bomb", range=None, count=3))], [vehicle(armour="14/14/14")])
        assert sky.play(run, *(6, 1) * (3 - left))["A"].body.weapons == (left,)


def test_ground_units_may_shoot_at_each_other():
    sky = Sky([flyer("A"), vehicle(gun(ap=2))], [vehicle(name="T")]).play("A: Escort")
    assert not sky.play("Tank shoots at T", 4, 6, 5).left("T")


def test_the_sources_own_units_and_forge_worlds_super_heavies():
    ours = ["Harpy", "harridan", {"based_on": "Ork Fighta", "name": "Zog"}]
    flyers = build({"first": ours, "second": ["thunderhawk"]}).forces.flyers.values()
    assert [(each.points, each.life) for each in flyers][:3] == [(160, 4), (1000, 8), (110, 1)]
    assert list(flyers)[3].structure_points == 3


def test_a_result_names_what_was_not_played():
    (note,) = caveats(Sky([flyer("A")], [vehicle(structure_points=2)], positions=True).game)
    assert "positions on the table; split fire on Tank; repairs on Tank" in note


@pytest.mark.parametrize("name", SKIES)
def test_the_estimate_of_the_states_is_enough(name):
    assert len(graph_of(small(name)).states) <= small(name).size()


@pytest.mark.parametrize("kind", ["network", "table"])
def test_a_released_agent_opens_and_drops_one_bomb_at_a_time(kind):
    game = build(RELEASED / "scenario.yaml")
    agent = make_agent(RELEASED / f"{kind}.safetensors", game)
    opening = agent.policy(game.public_state(game.start()), "first")
    assert opening["Bomber drops every bomb on Tank"] == 0 < opening["Bomber bombs Tank"]
    assert agent.table().sum(axis=2)[: graph_of(game).unfinished] == approx(1)
    if kind == "table":  # against itself it scores as it did then
        assert solution_of(game).payoff(agent.table()) == approx(-0.0011574, abs=1e-6)
