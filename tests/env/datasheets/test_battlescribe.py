import pytest

from flyer_env import Datasheet, InputError, make_game
from flyer_env.datasheets.battlescribe import read_army
from flyer_env.registry import make_games
from tests.army_files import NIGHT_SCYTHE, SYSTEM, army_list, gun, pick, profile, profile_xml, save, stormhawk, tag

KESTREL = profile("Kestrel", "3|11|10|10|2|Flyer, Hover|Attack |2|4")
CANNON = gun("Chin Cannon", "36|7|4|Heavy  2, Gets Hot!")
TROOPER = profile("Trooper", "4|4|4", ("BS", "T", "W"))


def sheets(path):
    return [each.sheet for each in read_army(path).flyers]


def carried(sheet):
    return {weapon.name: weapon.count for weapon in sheet.weapons}


@pytest.mark.parametrize(
    ("name", "version"), [("a.rosz", "1.15"), ("a.ros", "2.01"), ("a.ros", "2.03"), ("a.json", "2.03")]
)
def test_every_format_gives_the_rosters_own_flyers(name, version, tmp_path):
    squadron = pick("Wing", stormhawk(number=2), kind="unit")
    warriors = pick("Warriors", pick("Warrior", TROOPER, number=10, points=130), NIGHT_SCYTHE, kind="unit")
    army = read_army(army_list(tmp_path / name, squadron, warriors, version=version))
    assert army.flyers == [(Datasheet.load(each), []) for each in ("stormhawk", "stormhawk", "night-scythe")]


def test_chosen_weapons_upgrades_and_points(tmp_path):
    modes = gun("Typhoon (Frag)", "48|4|6|Heavy 2, Blast"), gun("Typhoon (Krak)", "48|8|3|Heavy 2")
    extras = pick("Typhoon Missile Launcher", *modes, points=40, number=2), pick("Extra armour", points=10, number=2)
    first, second = sheets(army_list(tmp_path / "a.ros", stormhawk(*extras, number=2)))
    typed = {"based_on": "stormhawk", "add": "Typhoon missile launcher, Extra Armour", "points": 150}
    assert first == second == Datasheet.load(typed)


def test_a_flyer_that_is_not_in_the_roster(tmp_path):
    kestrel = pick(
        "(FW) Kestrel",
        KESTREL,
        pick("2 x Turret-mounted Twin-linked Chin Cannons", CANNON),
        pick(
            "Four Darts + 2x Mines", gun("Mine", 'Bomb|6|4|Heavy 1, 5" Blast'), gun("Dart", "Infinite|8|3|Heavy 1, Zap")
        ),
        pick("Odd Gun", gun("Odd Gun", "12|lots|3|Heavy 1")),
        pick("Fighter Ace", points=35),
        points=100,
        rules=["Strafing Run", "Transport Capacity 3"],
    )
    ((sheet, notes),) = read_army(army_list(tmp_path / "a.ros", kestrel)).flyers
    assert (sheet.name, sheet.role, sheet.pursuit, sheet.agility, sheet.points) == ("Kestrel", "attack", 2, 4, 135)
    assert (sheet.hover, sheet.active_rules) == (True, ("strafing_run",))
    assert set(sheet.ignored_rules) == {"fighter_ace", "odd_gun"}
    cannon, dart, mine = sheet.weapons
    assert (cannon.count, cannon.arc, str(cannon.shots), cannon.rules) == (
        2,
        "turret",
        "2",
        ("gets_hot", "twin_linked"),
    )
    assert (dart.count, dart.ignored_rules, mine.count, mine.blast_size) == (4, ("zap",), 2, "large")
    assert "Dart is taken to be hull-mounted." in notes
    assert any(note.startswith("Odd Gun is left out") for note in notes)


def test_what_is_missing_or_impossible_comes_from_the_roster_and_a_difference_is_told(tmp_path):
    ((sheet, notes),) = read_army(
        army_list(tmp_path / "a.ros", stormhawk(row="4|13|11|11|56|Flyer|N/A|N/A|N/A"))
    ).flyers
    assert sheet == Datasheet.load({"based_on": "stormhawk", "front": 13})
    assert "front is 13, which is used; the roster's is 12" in notes[0]
    assert "role (N/A), pursuit (N/A), agility (N/A), hull_points (56)" in notes[1]


def test_an_upgrade_may_bring_the_profile_and_a_squadron_may_hold_it(tmp_path):
    exarch = pick("Exarch", profile("Ace Kestrel", "5|11|10|10|2|Flyer|N/A|N/A|N/A"), points=20)
    model = pick("Kestrel", pick("Chin Cannon", CANNON, number=2), kind="model", number=2)
    flyers = pick("Kestrel", KESTREL, exarch, points=100), pick("Kestrels", KESTREL, model, points=200, kind="unit")
    found = [(each.bs, each.agility, each.points) for each in sheets(army_list(tmp_path / "a.ros", *flyers))]
    assert found == [(5, 4, 120), (3, 4, 100), (3, 4, 100)]


def test_a_flyer_without_a_role_is_skipped_and_is_never_dropped_in_silence(tmp_path):
    path = army_list(tmp_path / "a.ros", NIGHT_SCYTHE, pick("Barge", profile("Barge", "3|12|12|10|6|Flyer")))
    ((name, why),) = read_army(path).skipped
    assert (name, why[:46]) == ("Barge", "the file has no usable role, pursuit, agility,")
    with pytest.raises(InputError, match="Barge: the file has no usable role"):
        make_games(attacker=path)


def entry(name, *content, points=0, least=0, most=-1, element="selectionEntry", **attributes):
    limits = [
        tag("constraint", id=f"{name} {kind}", type=kind, value=value, field="selections", scope="parent")
        for kind, value in (("min", least), ("max", most))
    ]
    costs = tag("costs", tag("cost", name="pts", value=points)) if element == "selectionEntry" else ""
    return tag(element, *content, tag("constraints", *limits), costs, id=name, name=name, **attributes)


def modifiers(kind, field, value, given=None):
    condition = tag("condition", type="atLeast", value=1, childId=given) if given else ""
    return tag("modifiers", tag("modifier", tag("conditions", condition), type=kind, field=field, value=value))


def link(target, *content, kind="entryLink"):
    return tag(f"{kind}s", tag(kind, *content, id=f"to {target}", targetId=target))


def test_a_catalogue_with_links_defaults_and_modifiers(tmp_path):
    shared = tag("sharedProfiles", profile_xml(CANNON, id="cannon"))
    save(tmp_path / "system.gstz", tag("gameSystem", shared, id=SYSTEM))
    save(tmp_path / "another.gst", tag("gameSystem", id="another"))
    cannon = entry(
        "Chin Cannon", link("cannon", modifiers("append", "Type", ", Twin-linked"), kind="infoLink"), points=20
    )
    dart = entry("Dart", tag("profiles", profile_xml(gun("Dart", "72|8|3|Heavy 1, One shot"))), points=5, most=4)
    wings = entry(
        "Wings",
        link("Chin Cannon", modifiers("set", "points", 3)),
        tag("selectionEntries", entry("Nothing")),
        least=2,
        element="selectionEntryGroup",
        defaultSelectionEntryId="to Chin Cannon",
    )
    kestrel = entry(
        "Kestrel",
        tag("profiles", profile_xml(KESTREL)),
        tag("selectionEntryGroups", wings),
        link("Dart", modifiers("increment", "Dart min", 3, given="Chin Cannon")),
        tag("selectionEntries", entry("Extra Armour", points=5, most=1), entry("Searchlight", least=1, hidden="true")),
        modifiers("set", "points", 1, given="a detachment"),
        points=100,
        type="model",
    )
    content = link("Kestrel"), tag("sharedSelectionEntries", cannon, dart, kestrel)
    path = save(tmp_path / "a.catz", tag("catalogue", *content, gameSystemId=SYSTEM))
    (sheet,) = sheets(path)
    assert (sheet.points, sheet.rules, carried(sheet)) == (100 + 2 * 3 + 3 * 5, (), {"Chin Cannon": 2, "Dart": 3})
    assert sheet.weapons[0].has("twin_linked")
    (tmp_path / "system.gstz").unlink()
    assert "No .gst" in read_army(path).notes[0]


def test_a_catalogue_of_version_1_15(tmp_path):
    cannon = tag("entry", tag("profiles", profile_xml(CANNON)), id="c", name="Chin Cannon", points=7, maxSelections=2)
    group = tag("entryGroup", link("c", kind="link"), name="Turret", minSelections=2, defaultEntryId="to c")
    kestrel = tag("entry", tag("profiles", profile_xml(KESTREL)), tag("entryGroups", group), name="Kestrel", points=90)
    (sheet,) = sheets(save(tmp_path / "a.cat", tag("catalogue", tag("entries", kestrel), tag("sharedEntries", cannon))))
    assert (sheet.points, carried(sheet), sheet.weapons[0].arc) == (104, {"Chin Cannon": 2}, "turret")


LOOP = entry("Kestrel", tag("profiles", profile_xml(KESTREL)), link("Kestrel"), least=1)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.ros", tag("roster", gameSystemId="x", gameSystemName="40k 10th"), "another game or edition, '40k 10th'"),
        ("a.json", '{"roster": {"gameSystemId": "x"}}', "another game or edition"),
        ("a.ros", tag("roster", gameSystemId=SYSTEM), "this list has no flyers"),
        ("a.gst", tag("gameSystem"), "give a catalogue or an army list"),
        ("a.rosz", "<roster>" + " " * (11 << 20), "limit of 10 MB"),
        ("a.ros", "<roster>" + "<a/>" * 250_000, "limit of 250,000 tags"),
        ("a.ros", tag("roster", tag("selections", "<s/>" * 501)), "limit of 500 selections"),
        ("a.ros", "<roster><forces>", "not valid XML"),
        ("a.ros", '<!DOCTYPE r [<!ENTITY a "b">]><roster/>', "DOCTYPE"),
        ("a.ros", "name: Kestrel", "not an army list"),
        ("a.ros", "PK, but no zip", "zip is damaged"),
        ("a.ros", "<roster>" + "<forces><f>" * 3000 + "</f></forces>" * 3000 + "</roster>", "nested too deeply"),
        ("a.cat", tag("catalogue", tag("selectionEntries", LOOP)), "an entry holds itself"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_imported_is_refused_with_its_cause(name, text, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read_army(save(tmp_path / name, text))


def test_too_many_flyers(tmp_path):
    with pytest.raises(InputError, match="limit of 100 flyers"):
        read_army(army_list(tmp_path / "a.ros", stormhawk(number=10**9)))


@pytest.mark.parametrize("name", ["ours.rosz", "ours.json", "ours.rosz.zip", "ours.xml"])
def test_a_list_stands_for_a_force_a_set_of_flyers_or_its_one_flyer(name, tmp_path):
    ours = army_list(tmp_path / name, stormhawk(number=2), NIGHT_SCYTHE)
    theirs = army_list(tmp_path / "theirs.ros", NIGHT_SCYTHE)
    scenario = save(tmp_path / "war.yaml", f"table: false\nblue: {name}\nred:\n  flyers: [theirs.ros, valkyrie]")
    forces = make_game("air-war", scenario=scenario).scenario.forces
    flyers = [[each.datasheet.roster_id for each in force.pilots] for force in forces]
    assert flyers == [["stormhawk", "stormhawk", "night-scythe"], ["night-scythe", "valkyrie"]]
    assert len(make_games(attacker=ours, defender=[theirs, "valkyrie"])) == 6
    assert Datasheet.load(theirs) == Datasheet.load("night-scythe")
    with pytest.raises(InputError, match="one flyer is needed, not 3"):
        Datasheet.load(ours)
    with pytest.raises(InputError, match="only a file may name"):
        make_game("air-war", scenario={"blue": {"flyers": [str(ours)]}, "red": {"flyers": ["valkyrie"]}})


def test_a_squadron_flies_as_wings_where_a_game_has_them(tmp_path):
    squadron = pick("Hawks", stormhawk(), stormhawk(pick("Extra Armour", points=5)), NIGHT_SCYTHE, kind="unit")
    army = read_army(army_list(tmp_path / "a.ros", squadron, stormhawk(), stormhawk(number=5)))
    assert army.wings == [[0, 1], [4, 5, 6, 7]]
    army_list(tmp_path / "b.ros", stormhawk(number=3))
    scenario = save(tmp_path / "war.yaml", "table: false\nblue: a.ros\nred:\n  flyers: [b.ros, b.ros]")
    blue, red = make_game("air-war", scenario=scenario).scenario.forces
    assert (blue.flights, red.flights) == (((0, 1), (2,), (3,), (4, 5, 6, 7), (8,)), ((0, 1, 2), (3, 4, 5)))
    assert make_game("orders", scenario=save(scenario, "first: b.ros\nsecond: b.ros"))


def test_a_name_may_have_its_faction_and_a_variant_borrows_what_it_lacks(tmp_path):
    names = "Blood Angels Stormraven Gunship", "Relic Stormraven", "Relic Storm Raven"
    army = read_army(
        army_list(tmp_path / "a.ros", *(pick(name, profile(name, "5|12|12|12|3|Flyer"), points=210) for name in names))
    )
    (own, _), (variant, notes) = army.flyers
    assert (own.roster_id, variant.roster_id, variant.name) == ("stormraven", None, "Relic Stormraven")
    assert (variant.role, variant.pursuit, variant.agility, variant.bs) == ("attack", 3, 2, 5)
    assert "variant of the roster's Stormraven Gunship" in notes[0]
    assert [each.name for each in army.skipped] == ["Relic Storm Raven"]  # and is no Raven Strike Fighter


def test_an_upgrade_is_not_the_whole_price_of_a_flyer_that_the_file_forgot_to_price(tmp_path):
    (sheet,) = sheets(army_list(tmp_path / "a.ros", stormhawk(pick("Extra Armour", points=5)) | {"points": 0}))
    assert sheet.points == 130


def test_a_plural_is_the_rosters_number_and_missing_guns_and_odd_points_are_told(tmp_path):
    raven = pick(
        "Stormraven",
        profile("Stormraven", "4|12|12|12|3|Flyer|Attack Flyer|3|2"),
        pick("Hurricane bolters", gun("Hurricane bolter", "24|4|5|3x Rapid Fire, Twin-linked"), points=25),
        points=200,
    )
    ((sheet, notes),) = read_army(army_list(tmp_path / "a.ros", raven)).flyers
    assert sheet.weapons == Datasheet.load({"based_on": "stormraven", "add": "Hurricane bolter"}).weapons[-1:]
    assert "The file gives it 0 of Stormstrike missile, and the roster 4." in notes
    assert "The file's 225 points are used; the roster's prices come to 230." in notes


def test_a_like_name_is_the_rosters_weapon_only_with_its_numbers(tmp_path):
    misspelt = pick("Skyhamer Missile Launcher", gun("Skyhamer", "60|7|4|Heavy 3"))
    other = pick("Twin-linked Quad Heavy Bolter", gun("Quad Heavy Bolter", "36|5|4|Heavy 6"))
    slip = pick("Twin-liked Multi-melta", gun("Multi-melta", "24|8|1|Heavy 1, Melta"))
    (sheet,) = sheets(army_list(tmp_path / "a.ros", stormhawk(slip)))
    assert sheet.weapons[-1].has("twin_linked")
    (sheet,) = sheets(army_list(tmp_path / "a.ros", stormhawk(misspelt, other)))
    assert list(carried(sheet))[2:] == ["Skyhammer missile launcher", "Twin-linked Quad Heavy Bolter"]
