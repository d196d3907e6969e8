import pytest

from flyer_env.datasheets import Datasheet, roster_ids
from flyer_env.datasheets.outfits import outfits


def carried(sheet):
    return {weapon.name: weapon.count for weapon in sheet.weapons}


@pytest.mark.parametrize(
    ("fields", "points"),
    [
        ({"based_on": "stormhawk", "add": "Icarus stormcannon"}, 125),
        ({"based_on": "stormhawk", "add": "Typhoon missile launcher, 2x Hellstrike missile, Extra Armour"}, 145),
        ({"based_on": "stormhawk", "add": "Typhoon missile launcher", "points": "99 pts"}, 99),
        ({"based_on": "stormraven", "add": "Typhoon missile launcher, Hurricane bolters, Extra Armour"}, 260),
        ({"based_on": "dakkajet", "add": "Twin-linked supa shoota"}, 130),
        ({"based_on": "burna-bommer", "add": "3x Skorcha missile"}, 145),
        ({"based_on": "valkyrie", "remove": "Multi-laser"}, 125),
        ({"based_on": {"based_on": "valkyrie", "add": "Heavy bolters"}, "remove": "Heavy bolters"}, 125),
        (Datasheet.load("valkyrie").model_dump() | {"add": "Lascannon"}, 135),
    ],
)
def test_an_option_changes_the_points(fields, points):
    assert Datasheet.load(fields).points == points


def test_an_option_replaces_as_many_as_the_book_says():
    vendetta = Datasheet.load({"based_on": "vendetta", "add": "Hellfury missiles"})
    assert carried(vendetta) == {"Twin-linked lascannon": 1, "Hellfury missile": 2}
    razorwing = carried(Datasheet.load({"based_on": "razorwing", "add": "3x Shatterfield missile"}))
    assert (razorwing["Monoscythe missile"], razorwing["Shatterfield missile"]) == (1, 3)


def test_an_upgrade_may_replace_a_rule():
    wazbom = Datasheet.load({"based_on": "wazbom", "add": "Kustom Force Field, Red Paint Job"})
    assert (wazbom.points, "stikkbomb_flinga" in wazbom.rules) == (170, False)


def test_an_option_takes_the_place_of_a_rival_that_the_base_flyer_bought():
    typhoon = {"based_on": "stormhawk", "add": "Typhoon missile launcher"}
    swapped = Datasheet.load({"based_on": typhoon, "add": "Skyhammer missile launcher"})
    assert swapped == Datasheet.load({"based_on": "stormhawk", "add": "Skyhammer missile launcher"})


@pytest.mark.parametrize("flyer", roster_ids())
def test_each_load_out_differs_costs_its_options_and_leads_back_to_the_others(flyer):
    stock, every = Datasheet.load(flyer), outfits(Datasheet.load(flyer))

    def kit(sheet):
        return frozenset(carried(sheet).items()), frozenset(sheet.rules), sheet.points

    assert len({kit(each.sheet) for each in every}) == len(every)
    for each in every:
        assert each.sheet.points == stock.points + sum(option.points for option in each.options)
    assert kit(outfits(every[-1].sheet)[0].sheet) == kit(stock)


@pytest.mark.parametrize(("flyer", "count"), [("stormhawk", 2 * 3), ("valkyrie", 2**3), ("doom-scythe", 1)])
def test_the_number_of_load_outs(flyer, count):
    assert len(outfits(Datasheet.load(flyer))) == count
