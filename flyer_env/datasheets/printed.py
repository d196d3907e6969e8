"""How books and army lists word things. These functions turn that wording into our fields' values."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

from flyer_env.datasheets.rules import FLYER_RULES, WEAPON_RULES
from flyer_env.documents import keyword
from flyer_env.errors import InputError, misspelt, unknown

UNLIMITED = 1000
_LONGEST = 200
"""Longer text is no name or profile, and is not searched."""

Meaning = list[tuple[str, Any]]
"""What some words say, as fields and their values. Each `rules` entry is one rule."""


def squeezed(name: object) -> str:
    return keyword(name).replace("_", "").replace("armor", "armour")


# Rules. The patterns match keywords, in which `Heavy D3+1` is `heavy_d3_1` and `Blast (5")` is `blast_5`.

_OTHER_NAMES = {
    "ceramite_plating": "armoured_ceramite ceramite ceramite_armour ceramite_shielding",
    "agile": "agile_flyer",
    "cluster_warhead": "cluster_warheads",
    "dispersion_shield": "barracuda_dispersion_shield",
    "distinctive_paint": "distinctive_paint_decals distinctive_paint_scheme_or_decals "
    "distinctive_paint_scheme_or_markings",
    "independent_machine_spirits": "independant_gun_spirits",
    "dual_void_shield_generator": "2x_void_shields",
    "flare_launcher": "chaff_launcher flare_chaff_launcher flare_or_chaff_launcher",
    "frag_assault_launchers": "frag_assault_launcher",
    "red_paint": "red_paint_job",
    "repair": "simulacra_repair",
    "sky_assassin": "sky_assassins",
    "extra_armour": "extra_armour_plating",
    "power_of_the_machine_spirit": "potms machine_spirit",
    "it_will_not_die": "iwnd",
    "searchlight": "searchlights",
    "precision_shots": "precision_shot",
    "one_use": "one_use_only one_shot one_shot_only single_use",
    "twin_linked": "tl",
    "ignores_cover": "ignore_cover no_cover_save no_cover_saves",
    "template": "hellstorm flame_template",
    "concussive": "concussion",
    "poisoned": "poison",
    "aa_mount": "anti_aircraft_mount",
    "pintle_mount": "pintle_mounted",
}
_SPELLINGS = {
    squeezed(name): rule
    for rule in (*FLYER_RULES, *WEAPON_RULES)
    for name in (rule, *_OTHER_NAMES.get(rule, "").split())
}
_DICE = r"\d?d[36]"
_TYPE = re.compile(
    r"(?P<type>assault|heavy|pistol|salvo|rapid_?fire|ordnance(?:_barrage)?|bomb|primary_weapon)_?"
    rf"(?:(?P<dice>{_DICE})(?:_(?P<plus>\d+))?|(?P<shots>\d+)(?:_(?P<more>{_DICE})|(?:(?<=salvo_\d)|(?<=salvo_\d\d))_(?P<still>\d+))?)"
    r"(?:_|$)"
)
_TYPES = ("assault", "heavy", "pistol", "salvo")
_DIAMETERS = {"3": "small", "5": "large", "7": "massive", "10": "apocalyptic", "15": "apocalyptic"}
_DIAMETER = "|".join(_DIAMETERS)
_BLAST = re.compile(
    rf"(?:({_DIAMETER})_?(?:inch_|in_)?)?(?:(small|large|massive|apocalyptic)_?)?(?:mega_?)?(blast|barrage)"
    rf"(?:_?({_DIAMETER}))?"
)
_POISONED = re.compile(r"poison(?:ed)?_?(\d)")
_INVULNERABLE = re.compile(r"(\d_)?inv(?:ul|uln|ulnerable)?(?:_save)?(?(1)|_(\d))")
_TRANSPORT = re.compile(r"transport(?:_\d+)?")
_MOST_WORDS = 12


def _one_weapon_rule(words: str) -> Meaning | None:
    if (rule := _SPELLINGS.get(squeezed(words))) in WEAPON_RULES:
        return [("rules", rule)]
    if words in _TYPES:
        return [("type", words)]
    if found := _POISONED.fullmatch(words):
        return [("rules", "poisoned"), ("poisoned_on", found[1])]
    if found := _BLAST.fullmatch(words):
        size = found[2] or _DIAMETERS.get(found[1] or found[4], "small")
        return [("rules", "blast"), ("rules", found[3]), ("blast_size", size)]
    return None


def _weapon_rules(words: list[str]) -> Meaning | None:
    """Old books leave out the commas."""
    for length in range(len(words), 0, -1):
        if (first := _one_weapon_rule("_".join(words[:length]))) is not None:
            rest = _weapon_rule("_".join(words[length:])) if words[length:] else []
            if rest is not None:
                return first + rest
    return None


def _weapon_type(found: re.Match[str]) -> Meaning:
    kind = found["type"]
    dice, plus = found["dice"] or found["more"], found["plus"] or found["shots"]
    shots = "+".join(filter(None, (dice, plus))) if dice else found["still"] or plus
    if kind in _TYPES:
        return [("type", kind), ("shots", shots)]
    rules = [_SPELLINGS.get(squeezed(kind), kind)] if kind != "ordnance_barrage" else kind.split("_")
    return [*(("rules", rule) for rule in rules), ("shots", shots)]


@lru_cache(maxsize=1024)
def _weapon_rule(name: str) -> Meaning | None:
    if name.count("_") > _MOST_WORDS:
        return None
    if found := _TYPE.match(name):
        rest = name[found.end() :]
        return _weapon_type(found) + (weapon_rule(rest) if rest else [])
    return _weapon_rules(name.split("_"))


def weapon_rule(name: str, ignored: Collection[str] = ()) -> Meaning:
    """One entry of a weapon's Type, as a keyword. Words that we cannot read come back as a rule of that name."""
    return (name not in ignored and _weapon_rule(name)) or [("rules", name)]


def flyer_rule(name: str) -> Meaning:
    """One of a flyer's special rules or unit types, as a keyword, in the same way."""
    if name in ("vehicle", "flyer", "flier", "tank", "character"):
        return []
    if name in ("hover", "hover_mode") or _TRANSPORT.fullmatch(name):
        return [(name.partition("_")[0], True)]
    if found := _INVULNERABLE.fullmatch(name):
        return [("invulnerable_save", (found[1] or found[2])[0])]
    if re.fullmatch(r"super_?heavy(?:_flyer|_flier|_vehicle)?", name):
        return [("rules", "invincible_behemoth")]
    return [("rules", _SPELLINGS.get(squeezed(name), name))]


def left_to_ignore(name: str) -> list[str]:
    """The rules that an entry of `ignored_rules` names. Printed wording that we read, such as Large Blast, acts."""
    plain = [("rules", name)]
    meaning = next((each for each in (weapon_rule(name), flyer_rule(name)) if each != plain), None)
    if meaning is None:
        return [name]
    return [rule for field, rule in meaning if field == "rules" and squeezed(rule) not in _SPELLINGS]


def unknown_rule(name: str, known: Collection[str], typed: str) -> InputError:
    """`typed` is the entry that the name is, or is a part of."""
    shown = typed if keyword(typed) == name else name
    if known is FLYER_RULES and _weapon_rule(name):
        return InputError(f"{shown!r} is a weapon's rule; give it to the weapons that have it")
    if known is WEAPON_RULES and _SPELLINGS.get(squeezed(name)) in FLYER_RULES:
        return InputError(f"{shown!r} is a flyer's rule; give it to the flyer")
    if known is WEAPON_RULES and re.match(r"(?:assault|heavy|salvo|ordnance)_(?:\d|[nx]$|d\d)", name):
        return InputError(f"cannot read the shots of {shown[:80]!r}; write a number, or dice such as D6+1")
    names = [other for rule in known for other in (rule, *_OTHER_NAMES.get(rule, "").split())]
    if known is WEAPON_RULES:  # with its own numbers, so that `Haevy 2` is a slip for `heavy_2`
        numbers = re.sub(r"^\D*?(?=_d?\d|$)", "", name)
        names += [f"{size}_blast{numbers}" for size in _DIAMETERS.values()]
        names += [kind + numbers for kind in (*_TYPES, "ordnance", "bomb", "rapid_fire", "poisoned", "blast")]
        names = [other for other in names if other != name]
    if misspelt(shown, names):
        return unknown("rule", shown, names)
    return InputError(f"{unknown('rule', shown, ())}; to play without it, list it under ignored_rules too")


def unit_types(typed: object) -> list[str]:
    """The words of `Vehicle (Flyer, Hover)`, each as typed."""
    text = ",".join(map(str, typed)) if isinstance(typed, list | tuple) else str(typed or "")
    return [word.strip() for word in re.split(r"[(),/;]", text[:_LONGEST]) if keyword(word)]


# A weapon's name.

_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_NOT_COUNTED = r"(?!(?:mm|cm|in|inch|lb|pdr|pounder|barrel|barrell?ed|use|shot|stage|shooter)\b)"
_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<count>\d+)(?:[x×] *| +[x×] +| +×| +x(?-i:(?=[A-Z])))(?P<name>\D.*)",
        r"(?:[x×]|\((?=\w+\))[x×]?)(?P<count>\d+)[x×]?\)? +(?P<name>.+)",
        rf"(?:a +)?(?P<count>\d\d?|{'|'.join(_NUMBERS)}|pair(?= of))(?: +of)? +{_NOT_COUNTED}(?P<name>.+)",
        r"(?P<name>.+?)(?:[ ,]+[(\[]?|[(\[]|(?=×))[x×] *(?P<count>\d+)[)\]]?",
        r"(?P<name>.+?) *\((?P<count>\d\d?)\)",
        r"(?P<name>.+?)(?:[ ,]+[(\[]?|[(\[])(?P<count>\d+) *[x×][)\]]?",
    )
]
_GAP = r"[\s_\u2010-\u2015-]*"
_TWIN_LINKED = re.compile(rf"(?<!non-)(?<!not )\(?\b(?:twin{_GAP}lin?ked|t[-/]?l)\b\)?", re.IGNORECASE)
_MOUNTS = {"hull": "hull", "nose": "hull", "wing": "hull", "turret": "turret", "front": "front"}
_MOUNTS |= {"side": "side", "sponson": "side", "rear": "rear", "tail": "rear"}
_MOUNTED = re.compile(rf"\(?\b({'|'.join(_MOUNTS)}){_GAP}mounted\b\)?", re.IGNORECASE)
_PLURAL = re.compile(r"(?:(ies)|(?<=o)es|(?<=\w\w[^s\W])s)(?=\s*(?:\(.*\))?$)", re.IGNORECASE)


class WeaponName(NamedTuple):
    name: str
    """Without the count."""
    count_given: int | None
    twin_linked: bool
    arc: str | None
    kinds: tuple[str, str]
    """The rest of the name, for comparing: with any firing mode in brackets, and without."""

    def names(self, other: str, *, twin_linked: bool | None = None) -> bool:
        """Whether it is a way to write that weapon's name."""
        own, wanted = weapon_name(other), self.twin_linked if twin_linked is None else twin_linked
        return own.twin_linked == wanted and self.kinds[0] in own.kinds


def says_twin_linked(text: str) -> bool:
    return bool(_TWIN_LINKED.search(text))


def _singular(name: str) -> str:
    return _PLURAL.sub(lambda found: "y" if found[1] else "", name)


@lru_cache(maxsize=1024)
def _weapon_name(name: str) -> WeaponName:
    count = None
    if found := next(filter(None, (pattern.fullmatch(name) for pattern in _COUNTS)), None):
        said = found["count"].lower()
        count = 2 if said == "pair" else _NUMBERS.index(said) + 1 if said in _NUMBERS else int(said)
        name = _singular(found["name"]) if count > 1 else found["name"]
        name = name[0].upper() + name[1:]
    mounted = _MOUNTED.search(name)
    rest, twin_linked = _TWIN_LINKED.subn("", _MOUNTED.sub("", name))
    kind = _singular(re.sub(r"(?i)^an? ", "", rest.strip(" ,")))
    kinds = squeezed(kind), squeezed(kind.partition("(")[0])
    return WeaponName(name, count, bool(twin_linked), mounted and _MOUNTS.get(keyword(mounted[1])), kinds)


def weapon_name(typed: str) -> WeaponName:
    """Reads `Two turret-mounted twin-linked lascannons`, `TL lascannon x2` and the like."""
    return _weapon_name(" ".join(typed[:_LONGEST].split()))


# A weapon's range, and its whole profile in a row.

_INCHES = r"\d+ ?(?:\"|”|“|″|''|’’|in\b)?"
_DASH = r"[-\u2010-\u2015−]"
_SPAN = re.compile(rf"(?:({_INCHES}) *(?:{_DASH}|to) *|up to )?({_INCHES}|unlimited|infinite|∞)", re.IGNORECASE)
_SPACE = r"[\s,|;]+"
_ROW = re.compile(
    rf"(?P<name>.+?):?{_SPACE}(?:range:? *)?"
    rf"(?P<range>{_INCHES}(?:{_DASH}{_INCHES})?|template|hellstorm|unlimited|{_DASH})"
    rf"{_SPACE}(?:s(?:tr|trength)?:? *)?(?P<strength>\d*d[36](?:\+\d+)?|\d+|d|{_DASH})"
    rf"{_SPACE}(?:ap:? *)?(?P<ap>\d|{_DASH})(?:{_SPACE}(?:type:? *)?(?P<type>[^\W\d].*))?",
    re.IGNORECASE,
)


def weapon_range(typed: str) -> Meaning:
    if (name := keyword(typed)) in ("template", "hellstorm", "bomb"):
        return [("range", None), *weapon_rule(name)]
    if not (found := _SPAN.fullmatch(typed.strip()[:_LONGEST])):
        return [("range", typed)]
    longest = found[2] if found[2][0].isdecimal() else UNLIMITED
    return [("range", longest), *([("minimum_range", found[1])] if found[1] else [])]


def weapon_row(typed: str) -> dict[str, str] | None:
    """The fields of `Autocannon 48" 7 4 Heavy 2`."""
    found = len(typed) <= _LONGEST and _ROW.fullmatch(" ".join(typed.split()))
    return {field: value for field, value in found.groupdict().items() if value} if found else None
