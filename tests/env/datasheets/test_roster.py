import pytest

from flyer_env.datasheets import Datasheet, Weapon, roster_ids
from flyer_env.datasheets.roster import optional_weapons
from flyer_env.errors import InputError


def test_the_size_of_the_roster():
    assert len(roster_ids()) == 24
    assert sum(len(Datasheet.load(flyer).weapons) for flyer in roster_ids()) == 57
    assert sum(len(optional_weapons(flyer)) for flyer in roster_ids()) == 40


@pytest.mark.parametrize("flyer", roster_ids())
def test_a_flyer_is_found_by_any_of_its_names_and_survives_being_saved(flyer):
    sheet = Datasheet.load(flyer)
    assert sheet.id == flyer
    for name in (flyer.upper(), f" {flyer.replace('-', ' ')} ", sheet.name):
        assert Datasheet.load(name) == sheet
    assert Datasheet.load(sheet.model_dump(mode="json")) == sheet


@pytest.mark.parametrize("flyer", roster_ids())
def test_a_named_weapon_keeps_the_base_flyers_count_and_mount(flyer):
    stock = Datasheet.load(flyer).weapons
    for weapon in (*stock, *map(Weapon.load, optional_weapons(flyer))):
        (named,) = Datasheet.load({"based_on": flyer, "weapons": [weapon.name.upper()]}).weapons
        assert named == next((own for own in stock if own.name == weapon.name), weapon)


def test_a_named_weapon_from_another_flyer_is_hull_mounted():
    assert Datasheet.load("sun-shark").weapons[0].arc == "turret"
    assert Datasheet.load({"based_on": "valkyrie", "weapons": ["Missile pod"]}).weapons[0].arc == "hull"


def test_based_on_takes_what_is_left_out():
    base, variant = Datasheet.load("stormhawk"), Datasheet.load({"Based on": "Storm Hawk", "BS": 5})
    assert variant == base.changed(id=None, based_on="stormhawk", bs=5)
    assert Datasheet.load({"based_on": "stormhawk", "weapons": []}).weapons == ()


def test_a_misspelt_flyer_gets_the_nearest_name():
    with pytest.raises(InputError, match="unknown flyer 'stormhalk'; the nearest known is 'stormhawk'"):
        Datasheet.load("stormhalk")


@pytest.mark.parametrize("source", ["", "雷" * 200, "a\0b", "missing.yaml", ".", None, 3, ["stormhawk"]])
def test_anything_else_is_refused(source):
    with pytest.raises(InputError):
        Datasheet.load(source)
