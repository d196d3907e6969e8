"""Datasheets as people type and save them."""

import json
import pickle
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flyer_env.datasheets import Datasheet, Weapon
from flyer_env.errors import InputError

CLEAN = """\
name: Kestrel
role: attack
pursuit: 3
agility: 2
bs: 4
armour: {front: 12, side: 11, rear: 10}
hull_points: 3
invulnerable_save: 5
rules: [extra_armour, agile]
weapons:
  - name: Cannon
    range: 36
    strength: D6+4
    ap: null
    shots: 3
    arc: turret
    rules: [twin_linked]
"""
CANNON = {"name": "Cannon", "range": 36, "strength": "D6+4", "shots": 3, "arc": "turret", "rules": ["twin_linked"]}
FIELDS = {
    **{"name": "Kestrel", "role": "attack", "pursuit": 3, "agility": 2, "bs": 4, "hull_points": 3},
    **{"armour": {"front": 12, "side": 11, "rear": 10}, "invulnerable_save": 5},
    **{"rules": ["extra_armour", "agile"], "weapons": [CANNON]},
}
KESTREL = Datasheet.load(FIELDS)


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8", name="kestrel.yaml"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def retyped(clean, typed):
    assert CLEAN.count(clean) == 1
    return CLEAN.replace(clean, typed)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \n\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_encodings_and_line_ends(saved, encoding, line_end):
    for name, text in (("a.yml", retyped("ap: null", "ap: -")), ("A.JSON", json.dumps(FIELDS, indent="\t"))):
        assert Datasheet.load(saved(text.replace("\n", line_end), encoding, name)) == KESTREL


ARMOUR = "{front: 12, side: 11, rear: 10}"


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("role: attack", "Combat Role: Attack Flyer"),
        ("role: attack", "ROLE :   ' ATTACK '"),
        ("hull_points: 3", "Hull Points: '3'"),
        ("hull_points: 3", "HP: 3.0"),
        ("bs: 4", "BS:\xa04"),
        ("armour:", "Armor:"),
        *((ARMOUR, row) for row in ("12/11/10", "12 / 11 / 10", "12 11 10", "[12, 11, 10]", "{R: 10, S: 11, F: 12}")),
        *(("save: 5", f"save: {save}") for save in ("5+", "5++", "'5+'")),
        ("[extra_armour, agile]", "Extra Armour, AGILE,"),
        ("[extra_armour, agile]", "[extra_armour, agile, Agile]"),
        ("[twin_linked]", "Twin-linked"),
        *(("36", reach) for reach in ('36"', "36”", "36″", "36''", "36 in", '"36"', "'36\"'")),
        *(("ap: null", f"AP: {none}") for none in ("-", "–", "—", "'-'", "- # none", "", "None", "n/a")),
        ("strength: D6+4", "S: d6 + 4"),
        ("arc: turret", "Mount: Turret"),
        ("name: Kestrel", "name: '  Kestrel '"),
    ],
)
def test_other_spellings_read_the_same(saved, clean, typed):
    assert Datasheet.load(saved(retyped(clean, typed))) == KESTREL


@pytest.mark.parametrize(
    "name", ["雷鹰", "Буревестник", "صقر", "बाज़", "🚀", "No", "007", "1e3", "[b]x[/b]", "AP: -, x"]
)
def test_a_name_is_kept_as_typed(saved, name):
    typed = f'"{name}"' if set(name) & set("[:") else name
    assert Datasheet.load(saved(retyped("Kestrel", typed))).name == name


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("pursuit", "persuit", "unknown field 'persuit'; the nearest known is 'pursuit'"),
        ("shots", "shot", "weapons[0]: unknown field 'shot'; the nearest known is 'shots'"),
        ("agile", "agil", "rules[1]: unknown rule 'agil'; the nearest known is 'agile'"),
        (
            "twin_linked",
            "Twin-liked",
            "weapons[0].rules[0]: unknown rule 'Twin-liked'; the nearest known is 'twin_linked'",
        ),
        ("bs: 4\n", "", "bs: this field is required"),
        ("bs: 4", "bs: 3+", "bs: should be a whole number, got '3+'"),
        ("bs: 4", "bs: .nan", "bs: should be a whole number"),
        ("bs: 4", "bs: 4\nBS: 5", "the field 'bs' is given twice"),
        ("agility: 2", "agility: -2", "agility: should be greater than or equal to 0"),
        ("role: attack", "role: gunship", "role: should be 'fighter', 'attack', 'bomber', 'interceptor'"),
        (ARMOUR, "12/11", "armour: should be front, side and rear"),
        (ARMOUR, "12/11/x", "armour.rear: should be a whole number"),
        ("hull_points: 3", "hull_points: 31", "hull_points: should be less than or equal to 30"),
        ("hull_points: 3", "hull_points: 2.5", "hull_points: should be a whole number"),
        ("save: 5", "save: 1+", "invulnerable_save: should be greater than or equal to 2"),
        ("36", "24/36", "weapons[0].range: should be a whole number"),
        ("36", "48-36", "weapons[0]: minimum_range: more than its range"),
        ("36", "-", "weapons[0]: range: only a bomb"),
        ("ap: null", "ap: -1", "weapons[0].ap: should be greater than or equal to 1"),
        ("D6+4", "D8", "weapons[0].strength: should be a whole number or dice"),
        ("shots: 3", "shots: 1 2", "weapons[0].shots: should be a whole number or dice"),
        ("shots: 3", "shots: 21", "weapons[0].shots: should be from 1 to the limit of 20"),
        ("shots: 3", "shots: 4D6", "weapons[0].shots: should be from 1 to the limit of 20"),
        ("    shots: 3", "    count: 41", "weapons[0].count: should be less than or equal to 40"),
        ("weapons:", "weapons:" + "\n  - Las-talon" * 40, "weapons: 41 is more than the limit of 40"),
        ("weapons:", "weapons:\n  - {name: a, range: 1, s: 1, count: 40}", "weapons: 41 is more than the limit of 40"),
        (
            "weapons:",
            "weapons:\n  - Lastallon",
            "weapons[0]: unknown weapon 'Lastallon'; the nearest known is 'Las-talon'",
        ),
        ("bs: 4", "bs: 4\nbased_on: valkirie", "based_on: unknown flyer 'valkirie'; the nearest known is 'valkyrie'"),
        ("bs: 4", "bs: 4\ncondition: {hull_points: 4}", "condition.hull_points: more than the flyer's 3"),
        ("bs: 4", "bs: 4\ncondition: {weapons_lost: [Canon]}", "condition: unknown weapon 'Canon'"),
        ("bs: 4", "bs: 4\ncondition: {lost: Cannon, spent: Cannon}", "condition: 'Cannon' is lost or spent more times"),
    ],
)
def test_a_mistake_is_refused_with_the_file_the_field_and_the_cause(saved, clean, typed, message):
    path = saved(retyped(clean, typed))
    with pytest.raises(InputError, match=re.escape(f"{path}: {message}")):
        Datasheet.load(path)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"ignored_rules": "a," * 100_000, "weapons": [CANNON] * 40}, "ignored_rules: 100000 is more than the limit"),
        ({"weapons": ["a " * 450_000]}, "unknown weapon"),
        ({"based_on": "a" + "\u0301\u0316" * 200_000}, "unknown flyer"),
    ],
)
def test_huge_values_are_refused_briefly(fields, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        Datasheet.load(FIELDS | fields)
    assert len(str(refusal.value)) < 250


def test_a_weapon_needs_only_a_name_a_range_and_a_strength():
    (weapon,) = KESTREL.changed(weapons=[{"name": "Gun", "range": 24, "strength": 6}]).weapons
    assert (str(weapon.shots), weapon.count, weapon.arc, weapon.ap) == ("1", 1, "hull", None)


def test_ignored_rules_are_carried_without_effect():
    sheet = KESTREL.changed(rules=["Locator Beacon", "agile"], ignored_rules=["locator beacon", "Agile", "Twin-linked"])
    assert sheet.rules == ("locator_beacon", "agile")
    assert sheet.weapons[0].rules == ("twin_linked",)
    assert sheet.active_rules == sheet.weapons[0].active_rules == ()
    assert Datasheet.load(sheet.model_dump(mode="json")) == sheet


def test_a_weapon_written_again_is_counted_but_the_order_is_kept():
    sheet = KESTREL.changed(weapons=["Las-talon", "Las-talon", "Multi-laser", "Las-talon"])
    assert [(weapon.name, weapon.count) for weapon in sheet.weapons] == [
        ("Las-talon", 2),
        ("Multi-laser", 1),
        ("Las-talon", 1),
    ]


@pytest.mark.parametrize("names", [("का", "की"), ("🚀", "💣")])
def test_a_lost_weapon_is_told_from_others_in_any_script(names):
    weapons = [CANNON | {"name": name} for name in names]
    assert KESTREL.changed(weapons=weapons, condition={"weapons_lost": [names[1]]}).starting_weapons == (1, 0)


def test_the_example_loads_with_its_condition_too(saved):
    text = (Path(__file__).parents[3] / "configs" / "datasheet.yaml").read_text(encoding="utf-8")
    assert Datasheet.load(saved(text)).starting_weapons == (1, 2, 1)
    damaged = Datasheet.load(saved(re.sub(r"(?m)^# (condition:|  \w+:)", r"\1", text)))
    assert (damaged.starting_hull_points, damaged.starting_weapons) == (2, (0, 1, 1))
    assert pickle.loads(pickle.dumps(damaged)) == damaged


@pytest.mark.parametrize("mode", ["validation", "serialization"])
def test_the_schema_lists_what_is_required(mode):
    schema = json.loads(json.dumps(Datasheet.model_json_schema(mode=mode)))
    assert schema["required"] == ["name", "role", "pursuit", "agility", "bs", "armour", "hull_points", "weapons"]
    assert schema["properties"]["hull_points"]["maximum"] == 30
    assert schema["$defs"]["Weapon"]["properties"]["shots"]["default"] == 1


WORDS = st.sampled_from(
    [
        "-",
        "",
        "D",
        "2D3",
        "4+",
        "valkyrie",
        "Las-talon",
        "Cannon",
        "agile",
        "melta",
        "1/2/3",
        "Heavy 2",
        "2x Lascannon",
        "0x Cannon",
    ]
)
KEYS = st.sampled_from(["name", "rules", "ignored_rules", "hull_points", "weapons_lost", "front", "<<"])
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 12) | st.integers() | st.floats() | st.text(max_size=5) | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=60)
@given(ANYTHING)
def test_any_value_in_any_field_is_refused_in_one_line_or_read_back_the_same(value):
    sheets = [FIELDS | {field: value} for field in (*Datasheet.model_fields, *Datasheet.shorthand)]
    sheets += [{"based_on": "valkyrie", field: value} for field in ("armour", *Datasheet.shorthand)]
    sheets += [FIELDS | {"weapons": [CANNON | {field: value}], "ignored_rules": "x"} for field in Weapon.model_fields]
    for fields in sheets:
        try:
            sheet = Datasheet.load(fields)
        except InputError as refusal:
            assert str(refusal).isprintable()
        else:
            assert Datasheet.load(sheet.model_dump(mode="json")) == sheet
