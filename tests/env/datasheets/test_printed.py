"""Profiles as books print them, and changes to a roster flyer."""

import json

import pytest

from flyer_env import InputError, make_game
from flyer_env.datasheets import Datasheet, Ignored, Weapon, ignored_in
from flyer_env.documents import parse

GUN = {"name": "Autocannon", "range": 48, "strength": 7, "ap": 4}


def sheet(text):
    loaded = Datasheet.load(parse(text.encode()))
    assert Datasheet.load(loaded.model_dump(mode="json")) == loaded.changed() == loaded
    return loaded


def carried(flyer):
    return [f"{weapon.count} {weapon.name}" for weapon in flyer.weapons]


def refusal(load, source):
    with pytest.raises(InputError) as refused:
        load(source)
    return str(refused.value)


@pytest.mark.parametrize("field", ["Type", "rules"])
@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("Heavy 2, Twin-linked", {"type": "heavy", "shots": 2, "rules": ["twin_linked"]}),
        ("Heavy3; Gets Hot!", {"type": "heavy", "shots": 3, "rules": ["gets_hot"]}),
        ("Heavy 4/Twinlinked Rending", {"type": "heavy", "shots": 4, "rules": ["twin_linked", "rending"]}),
        ("Assault 2D6", {"type": "assault", "shots": "2D6"}),
        ("Heavy D3+1", {"type": "heavy", "shots": "D3+1"}),
        ("Heavy 3+D3", {"type": "heavy", "shots": "D3+3"}),
        ("Salvo 2/4", {"type": "salvo", "shots": 4}),
        ("Salvo 10/20", {"type": "salvo", "shots": 20}),
        ("Pistol", {"type": "pistol"}),
        ("Rapid Fire", {"rules": ["rapid_fire"]}),
        ("Ordnance 2, One Use Only", {"shots": 2, "rules": ["ordnance", "one_use"]}),
        ("Bomb 1, Large Blast", {"rules": ["bomb", "blast"], "blast_size": "large"}),
        ('Heavy 1, 5" Blast', {"type": "heavy", "rules": ["blast"], "blast_size": "large"}),
        ("Massive Blast (7”)", {"rules": ["blast"], "blast_size": "massive"}),
        ("Apocalyptic Barrage", {"rules": ["blast", "barrage"], "blast_size": "apocalyptic"}),
        ("Poisoned (2+), Armorbane", {"rules": ["poisoned", "armourbane"], "poisoned_on": 2}),
        ("Barrage", {"rules": ["barrage"]}),
        ("-", {}),
    ],
)
def test_a_printed_type(field, printed, meant):
    assert Weapon.load(GUN | {field: printed}) == Weapon.load(GUN | meant)


@pytest.mark.parametrize(
    ("printed", "meant"),
    [
        ("Template", {"range": None, "rules": ["template"]}),
        ('12" – 48"', {"minimum_range": 12}),
        ("Unlimited", {"range": 1000}),
    ],
)
def test_a_printed_range(printed, meant):
    assert Weapon.load(GUN | {"range": printed}) == Weapon.load(GUN | meant)


@pytest.mark.parametrize(
    "line",
    [
        '{Name: Autocannon, Range: 48", Str: 7, AP: 4, Type: "Heavy 2, Twin-linked"}',
        '{Weapon: Autocannon, Range: 48", Type: Heavy 2, Twin-linked, S: 7, AP: 4}',
        'Autocannon 48" 7 4 Heavy 2, Twin-linked',
        'Autocannon: 48" S7 AP4 Heavy 2, Twin-linked',
        'Autocannon: {Range: 48", S: 7, AP: 4, Type: "Heavy 2, Twin-linked"}',
        "Autocannon, Range 48, Str 7, AP 4, Heavy 2, TL",
    ],
)
def test_a_printed_line(line):
    (weapon,) = sheet(f"based_on: valkyrie\nweapons:\n  - {line}").weapons
    assert weapon == Weapon.load(GUN | {"type": "heavy", "shots": 2, "rules": "twin_linked"})


@pytest.mark.parametrize(
    ("name", "count", "twin_linked"),
    [
        *((name, 2, False) for name in ("2x Gun", "2 x Gun", "2×Gun", "Gun x2", "Gun (x2)", "Gun ×2", "x2 Gun")),
        *(
            (name, 2, False)
            for name in ("Two guns", "2 Guns", "A pair of guns", "Gun (2x)", "Guns (2)", "2 xenos guns")
        ),
        *((name, 1, True) for name in ("Twin-linked gun", "TL gun", "Gun (twin linked)", "Twin\u2011Linked Gun")),
        ("Three twin-linked guns", 3, True),
        *((name, 1, False) for name in ("Gun 2", "Vortex 2", "20mm cannon", "20 mm cannon", "Two-stage rocket")),
        *((name, 1, False) for name in ("One shot rocket", "Battle cannon", "Twin cannon")),
    ],
)
def test_a_count_or_twin_linked_in_a_name(name, count, twin_linked):
    weapon = Weapon.load(GUN | {"name": name})
    assert (weapon.count, weapon.traits.rerolls_misses) == (count, twin_linked)
    assert weapon.changed() == weapon


def test_a_whole_sheet_as_printed():
    printed = sheet("""
        Name: Gunship
        Points: 125 pts
        BS: 4
        Front: 12
        Side: 11
        Rear: 10
        HP: 3
        Unit Type: Vehicle (Flyer, Hover, Transport)
        Combat Role: Attack Flyer
        Pursuit: 3
        Agility: 2
        Special Rules: Supersonic, 5+ invulnerable save
        Wargear: [Two turret-mounted autocannons, Four Hellstrike missiles, Armoured Ceramite]
        Weapons:
          - Autocannon 48" 7 4 Heavy 2
    """)
    assert (printed.points, printed.hover, printed.transport, printed.invulnerable_save) == (125, True, True, 5)
    assert dict(printed.armour) == {"front": 12, "side": 11, "rear": 10}
    assert printed.rules == ("supersonic", "ceramite_plating")
    assert carried(printed) == ["2 Autocannon", "4 Hellstrike missile"]
    assert printed.weapons[0].arc == "turret"


ASSAULT_CANNON, BOLTER = "1 Twin-linked assault cannon", "1 Twin-linked heavy bolter"


@pytest.mark.parametrize(
    ("base", "change", "weapons"),
    [
        ("vendetta", "weapons: [Twin-linked lascannon, Heavy bolter]", ["3 Twin-linked lascannon", "2 Heavy bolter"]),
        ("vendetta", "weapons: [TL lascannon, TL lascannon]", ["2 Twin-linked lascannon"]),
        ("vendetta", "weapons: [{name: Hellstrike missile, count: 4}]", ["4 Hellstrike missile"]),
        ("vendetta", "weapons: [Hellstrike missile: 4]", ["4 Hellstrike missile"]),
        ("vendetta", "weapons: [Twin-linked multi-laser]", ["1 Twin-linked multi-laser"]),
        ("vendetta", "remove: 1x Twin-linked lascannon", ["2 Twin-linked lascannon"]),
        ("vendetta", "remove: Twin-linked lascannons", []),
        ("vendetta", "add: Twin-linked lascannon", ["4 Twin-linked lascannon"]),
        ("vendetta", "wargear: Three twin-linked lascannons", ["3 Twin-linked lascannon"]),
        ("dakkajet", "add: Twin-linked supa shoota", ["3 Twin-linked supa shoota"]),
        ("crimson-hunter-exarch", "add: Starcannons", ["2 Starcannon", "1 Pulse laser"]),
        ("crimson-hunter-exarch", "add: 1x Starcannon", ["1 Starcannon", "1 Bright lance", "1 Pulse laser"]),
        ("stormhawk", "add: Icarus stormcannon", [ASSAULT_CANNON, "1 Icarus stormcannon", BOLTER]),
        (
            "stormhawk",
            "add: [Icarus stormcannon, Extra Armour, 2x Hellstrike missile]\nremove: [Twin-linked heavy bolter]",
            [ASSAULT_CANNON, "1 Icarus stormcannon", "2 Hellstrike missile"],
        ),
        (
            "stormtalon",
            "add: Typhoon missile launcher\nremove: TL heavy bolter",
            [ASSAULT_CANNON, "1 Typhoon missile launcher (krak)"],
        ),
        ("night-scythe", 'add: [Gun 48" 7 4]', ["1 Twin-linked tesla destructor", "1 Gun"]),
    ],
)
def test_changing_a_roster_flyers_weapons(base, change, weapons):
    assert carried(sheet(f"based_on: {base}\n{change}")) == weapons


def test_rules_add_and_one_can_be_removed():
    own = Datasheet.load("stormhawk").rules
    for field in ("rules", "add", "wargear"):
        assert sheet(f"based_on: stormhawk\n{field}: Extra Armour").rules == (*own, "extra_armour")
    assert sheet("based_on: stormhawk\nremove: Supersonic").rules == own[1:]
    assert not sheet("based_on: valkyrie\nremove: Hover").hover
    assert dict(sheet("based_on: stormhawk\nfront: 13").armour) == {"front": 13, "side": 11, "rear": 11}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("remove: Lascannon", "unknown weapon or rule of this flyer 'Lascannon'"),
        ("remove: 2x Las-talon", "it has 1 of these"),
        ("add: [Skyhammer missile launcher, Typhoon missile launcher]", "both replace the Twin-linked heavy bolter"),
        ("add: Icarus stormcanon", "the nearest known is 'Icarus stormcannon'"),
        ("add: Extra Armuor", "the nearest known is 'extra_armour'"),
        ("add: 2x Railgun", "give its range and strength"),
        ("add: Crack Shot", "list it under skills"),
        ("weapons: [{name: Lascannon, type: Heavy N}]", "cannot read the shots"),
        ("rules: Twin-linked", "is a weapon's rule"),
        ("weapons: [{name: Lascannon, rules: Missile Lock}]", "is a flyer's rule"),
        ("weapons: [{name: Lascannon, type: Haevy 2}]", "the nearest known is 'heavy_2'"),
        ("weapons: [{name: Lascannon, type: Heavy 2, shots: 3}]", "makes shots 2, but it is also given as 3"),
        ("weapons: [{name: 2x Lascannon, count: 3}]", "makes count 2, but it is also given as 3"),
    ],
)
def test_what_we_can_read_is_never_to_be_ignored(change, cause):
    message = refusal(sheet, f"based_on: stormhawk\n{change}")
    assert cause in message
    assert "ignored_rules" not in message


@pytest.mark.parametrize("rule", ["Outflank", "Fleshbane", "Shred", "Eternal Warrior"])
def test_another_rule_is_not_taken_for_a_misspelling(rule):
    for change in (f"rules: {rule}", f"weapons: [{{name: Lascannon, rules: {rule}}}]"):
        message = refusal(sheet, f"based_on: stormhawk\n{change}")
        assert f"unknown rule {rule!r}; to play without it" in message


def test_printed_wording_acts_even_if_it_is_listed_as_ignored():
    rules = ["Heavy 2", "Large Blast"]
    gun = GUN | {"rules": rules}
    for fields in ({"weapons": [gun | {"ignored_rules": rules}]}, {"weapons": [gun], "ignored_rules": rules}):
        flyer = Datasheet.load({"based_on": "stormhawk", **fields})
        assert (str(flyer.weapons[0].shots), flyer.weapons[0].traits.misses_flyers) == ("2", True)
        assert ignored_in(flyer) == []


def test_what_is_ignored_is_listed_for_any_game():
    gun = GUN | {"type": "Heavy 2, Shred"}
    flyer = {"based_on": "valkyrie", "add": ["Scout", gun], "ignored_rules": "Scout, Shred"}
    expected = [Ignored("Valkyrie", None, "scout"), Ignored("Valkyrie", "Autocannon", "shred")]
    battle = {"blue": {"flyers": [{"flyer": flyer}]}, "red": {"flyers": "stormhawk"}}
    for game in (
        make_game(attacker=flyer),
        make_game("aces-high", defender=flyer),
        make_game("air-war", scenario=battle),
    ):
        assert ignored_in(game) == expected
    forces = {"first": {"name": "A", "flyers": [{"based_on": flyer}]}, "second": {"name": "B", "flyers": "dakkajet"}}
    unplayed = Ignored("Valkyrie", None, "extra_armour")
    assert set(ignored_in(make_game("orders", scenario=forces))) == {*expected, unplayed}
    assert ignored_in(make_game(), make_game("altitude")) == []


def test_every_mistake_is_named_at_once_with_its_line_and_weapon(tmp_path):
    fields = {"based_on": "stormhawk", "persuit": 3, "bs": 11, "rules": ["Agil"]}
    fields["weapons"] = [GUN | {"ap": 9, "type": "Heavy 2, Shred"}, "Lastallon"]
    (file := tmp_path / "hawk.yaml").write_text("""\
based_on: stormhawk
persuit: 3
bs: 11
rules: [Agil]
weapons:
  - name: Autocannon
    range: 48
    strength: 7
    ap: 9
    type: Heavy 2, Shred
  - Lastallon
""")
    mistakes = refusal(Datasheet.load, file).split(" | ")
    places = ["2", "3", "4", "9, 'Autocannon'", "10, 'Autocannon'", "11"]
    assert [mistake.rpartition("(line ")[2] for mistake in mistakes] == [f"{place})" for place in places]
    assert mistakes[0].startswith(f"{file}: 6 mistakes: unknown field 'persuit'")
    (file := tmp_path / "hawk.json").write_text(json.dumps(fields, indent=1))
    assert "got 11 (line 4)" in refusal(Datasheet.load, file)


def test_the_older_systems_read_the_same_lines_and_only_troops_are_slowed_by_heavy_weapons():
    gun = 'Two twin-linked autocannons 48" 7 4 Heavy 2'
    tank = {"Name": "Tank", "Points": "75 pts", "Front": 12, "Side": 10, "Rear": 10, "Unit Type": "Vehicle (Tank)"}
    units = [tank | {"weapons": [gun]}, {"name": "Team", "T": 3, "models": 2, "wargear": [gun]}]
    flyer = {"based_on": "vendetta", "remove": "1x TL lascannon"}
    orders = {"first": {"name": "A", "flyers": [flyer]}, "second": {"name": "B", "ground": units}}
    orders = make_game("orders", scenario=orders).scenario
    run = make_game("attack-run", scenario={"flyers": [flyer], "ground": units}).scenario
    altitude = make_game("altitude", scenario={"first": [flyer], "second": units}).scenario
    for vendetta, *ground in (
        (*orders.first.flyers, *orders.second.ground),
        (*run.flyers, *run.ground),
        (*altitude.first, *altitude.second),
    ):
        assert carried(vendetta) == ["2 Twin-linked lascannon"]
        lines = [(str(each.shots), each.count, each.rules) for unit in ground for each in unit.weapons]
        assert lines == [("2", 2, ("twin_linked",)), ("2", 2, ("twin_linked", "heavy"))]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "hangar").mkdir()
    (tmp_path / "hangar" / "hawk.yaml").write_text("based_on: stormhawk\nname: My hawk\nadd: Icarus stormcannon")
    return tmp_path


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("air-war", "blue: {flyers: [{pilot: Vex, flyer: hangar/hawk.yaml}]}\nred: {flyers: [dakkajet]}"),
        ("air-war", "blue:\n  flyers: valkyrie, hangar/hawk.yaml\nred: {flyers: [dakkajet]}"),
        ("aces-high", "ace: hangar/hawk.yaml\nwing: dakkajet"),
        ("orders", "first: {name: A, flyers: [hangar/hawk.yaml]}\nsecond: {name: B, flyers: dakkajet}"),
        ("altitude", "first: [{based_on: hangar/hawk.yaml, x: 9}]\nsecond: [dakkajet]"),
    ],
)
def test_only_a_file_may_name_a_datasheet_by_its_path(folder, monkeypatch, game, text):
    (file := folder / "scenario.yaml").write_text(text)
    assert "Icarus stormcannon" in make_game(game, scenario=file).scenario.model_dump_json()
    monkeypatch.chdir(folder)
    assert "only a file may name" in refusal(lambda fields: make_game(game, scenario=fields), parse(text.encode()))


def test_a_mistake_in_a_named_file_is_placed_there(folder):
    (file := folder / "variant.yaml").write_text("based_on: hangar/hawk.yaml\nbs: 5")
    assert (Datasheet.load(file).name, Datasheet.load(file).based_on) == ("My hawk", "stormhawk")
    (folder / "hangar" / "hawk.yaml").write_text("based_on: stormhawk\n\nbs: 0")
    assert "(line 3 of hangar/hawk.yaml)" in refusal(Datasheet.load, file)
    (folder / "hangar" / "hawk.yaml").write_text("based_on: ../variant.yaml")
    assert "is based on itself" in refusal(Datasheet.load, file)
