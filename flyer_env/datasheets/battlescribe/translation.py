"""A selected flyer as a datasheet. The file gives the numbers, and the roster gives what files lack, such as mounts."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import chain
from typing import Any, NamedTuple

from flyer_env.datasheets import printed, roster
from flyer_env.datasheets.battlescribe.selections import Profile, Selection
from flyer_env.datasheets.flyer import Datasheet, Facing, Role
from flyer_env.datasheets.loadout import bought, price_of_options
from flyer_env.datasheets.rules import FLYER_RULES, WEAPON_RULES
from flyer_env.datasheets.weapon import Carrier, Weapon
from flyer_env.documents import Document, checked, keyword
from flyer_env.errors import InputError, misspelt

_STATS = ("role", "pursuit", "agility", "bs", *map(str, Facing), "hull_points")
_NUMBERS = ("range", "strength", "ap", "shots")
_TAGS = re.compile(r"\[.*?\]|\((?:FW|DftS|IA|Forge).*?\)|\*", re.IGNORECASE)
_FILLER = {"pattern", "assault", "gunship", "fighter", "strike", "interceptor", "bomber", "imperial", "navy", "super"}
_FILLER |= {"corsair", "heavy", "dropship", "air", "superiority", "drop", "pod", "grey", "knight", "jetfighter"}
_NO_RULE = re.compile(
    r"transport|access_point|fire_point|^jink$|special_manoeuvres|break_turn|combat_role|^may_carry|^fast_attack$|^heavy_support$|^$"
)
"""What every flyer of its kind has."""
_MOUNT = re.compile(r"(turret)|(sponson)", re.IGNORECASE)


class Imported(NamedTuple):
    sheet: Datasheet
    notes: list[str]
    """What was assumed or left out, and where the file differs from the roster."""


def translate(flyer: Selection) -> Imported:
    return _Translation(flyer).imported()


def _words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in keyword(_TAGS.sub("", name)).split("_")} - _FILLER


def _roster_flyer(names: Iterable[str]) -> Datasheet | None:
    """Catalogues word a name in their own ways: `(FW) Xiphon Pattern Interceptor`, `Darktalon`."""
    for name in names:
        extra = _words_beyond(name)
        alike = (each for each in extra if extra[each] <= _words(" ".join(roster.entry(each).get("factions", ()))))
        if found := roster.find_id(_TAGS.sub("", name)) or next(alike, None):
            return Datasheet.load(found)
    return None


def _words_beyond(name: str) -> dict[str, set[str]]:
    """For each roster flyer that it names, what else it says: the fewest words first."""
    words = _words(name)
    ours = ((each, _words(own)) for each in roster.every_id() for own in (each, roster.entry(each)["name"]))
    extra: dict[str, set[str]] = {}
    for each, own in sorted(ours, key=lambda pair: -len(pair[1])):
        if own and own <= words:
            extra.setdefault(each, words - own)
    return extra


def _original(name: str, profile: Profile) -> Datasheet | None:
    """The roster's flyer of which this is a variant: its name is within this one's, and its armour or hull is alike."""
    named, front, hull = map(Datasheet.load, _words_beyond(name)), *map(profile.values.get, ("front", "hp"))
    return next((each for each in named if front == str(each.armour.front) or hull == str(each.hull_points)), None)


def _role(typed: str) -> str:
    """`Strike-flyer` and `Attack Flyer (see Lynx Combat Role)` are known by their first words."""
    return next((role for role in Role if keyword(typed).partition("_")[0] == role.partition("_")[0]), typed)


def _kind(name: str) -> str:
    return printed.weapon_name(name).kinds[1]


def _refused(model: type[Document], fields: dict[str, Any]) -> str | None:
    try:
        checked(model.model_validate, fields)
    except InputError as error:
        return str(error)
    return None


class _Translation:
    def __init__(self, flyer: Selection) -> None:
        self.flyer, self.notes = flyer, [note for each in flyer.walk() for note in each.notes]
        self.pilot = next((part.flight_profile for part in flyer.parts if part.flight_profile), None)
        self.profiles = [profile for profile in (self.pilot, flyer.flight_profile) if profile]
        names = [self.pilot.name] if self.pilot else []
        self.base = _roster_flyer([*names, flyer.name, self.profiles[-1].name])
        self.like = self.base or _original(flyer.name, self.profiles[-1])
        if self.like and not self.base:
            self.notes.append(f"It is taken to be a variant of the roster's {self.like.name}, for what the file lacks.")
        self.roster_id, self.stock = (self.like.id, self.like.weapons) if self.like else (None, ())
        self.rules: list[str] = []
        self.ignored: list[str] = []
        self.unplayed: list[str] = []
        self.fields: dict[str, Any] = {}

    def imported(self) -> Imported:
        base, stats = self.base, self.stats()
        for name in printed.unit_types(self.profiles[0].unit_type):
            self.read_rule(name, is_bought=False, quietly=True)
        weapons = self.weapons(self.read(self.flyer))
        points = sum(each.points / self.models_sharing(each) for each in self.flyer.walk())
        if base and not self.flyer.points and points < base.points / 2:
            self.notes.append("The file gives the flyer itself no points, so it has the roster's.")
            points += base.points
        fields = {**self.fields, **stats, "points": round(points), "weapons": weapons, "ignored_rules": self.ignored}
        if base:
            options = roster.options(base.id)
            given_up = {each.replaces for each in options if each.rule in self.rules}
            rules = [rule for rule in (*base.rules, *self.rules) if rule not in given_up]
            fields = base.model_dump(exclude={"armour"}) | {"id": None, "based_on": base.id} | fields
            self.ignored += base.ignored_rules
        else:
            rules, fields["name"] = self.rules, " ".join(_TAGS.sub("", self.flyer.name).split())
        sheet = Datasheet.load(fields | {"rules": rules + self.ignored})
        if self.unplayed:
            self.notes.append(f"Left out, as not played here: {', '.join(dict.fromkeys(self.unplayed))}.")
        if base:
            self.compare(sheet, base)
        if base and sheet.changed(id=base.id, based_on=base.based_on) == base:
            sheet = base
        return Imported(sheet, list(dict.fromkeys(self.notes)))

    def models_sharing(self, part: Selection) -> int:
        """A number that cannot be the total of so many models is each model's."""
        return 1 if part.number % self.flyer.number else self.flyer.number

    def stats(self) -> dict[str, Any]:
        given = [{Datasheet.field_named(name): value for name, value in each.values.items()} for each in self.profiles]
        any_flyer = self.like or Datasheet.load(roster.roster_ids()[0])
        ours = {name: {**dict(any_flyer), **dict(any_flyer.armour)}[name] for name in _STATS}
        stats, lacking = {}, []
        for name in _STATS:
            typed = [_role(each[name]) if name == "role" else each[name] for each in given if name in each]
            valid = (value for value in typed if not _refused(Datasheet, {"based_on": any_flyer, name: value}))
            stats[name] = next(valid, None)
            if stats[name] is None:
                stats[name] = ours[name]
                lacking.append(name + "".join(f" ({value[:30]})" for value in typed[:1]))
            elif self.base and keyword(stats[name]) != keyword(ours[name]):
                self.notes.append(f"The file's {name} is {stats[name]}, which is used; the roster's is {ours[name]}.")
        if lacking and not self.like:
            raise InputError(f"the file has no usable {', '.join(lacking)}, and the roster has no flyer of this name")
        if lacking:
            self.notes.append(f"The file has no usable {', '.join(lacking)}, so the roster's is used.")
        return stats

    def read(self, part: Selection) -> Iterator[tuple[Selection, list[Profile]]]:
        """Takes in its rules, and gives each weapon within it, with a profile for each mode."""
        is_whole, guns = part is self.flyer, [profile for profile in part.profiles if profile.is_weapon]
        count = part.number // self.models_sharing(part)
        if guns:
            kinds = {_kind(gun.name): gun.name for gun in guns}
            names = re.split(r" and | \+ | & |, ", part.name)
            if is_whole:
                within = {_kind(gun.name) for each in part.parts for inner in each.walk() for gun in inner.profiles}
                within |= {_kind(inner.name) for each in part.parts for inner in each.walk()}
                names = [name for kind, name in kinds.items() if kind not in within]
            if is_whole or 1 < len(names) == len(kinds):
                for name in names:
                    kind = max(kinds, key=lambda kind: SequenceMatcher(None, kind, _kind(name)).ratio())
                    modes = [gun for gun in guns if _kind(gun.name) == kind]
                    yield replace(part, name=name, number=count, rules=[] if is_whole else part.rules), modes
            else:
                yield replace(part, number=count), guns
        elif not is_whole and not part.is_armed and not part.has_models:
            if modes := self.described_elsewhere(part.name):
                yield replace(part, number=count), modes
            elif not part.parts:
                said = [*part.rules, *(profile.name for profile in part.profiles)]
                known = next((name for name in (part.name, *said) if self.meaning(name)), part.name)
                self.read_rule(known, is_bought=part.points > 0)
        if is_whole or part.flight_profile:
            for name in (*part.rules, *(each.name for each in part.profiles if len(each.values) == 1)):
                self.read_rule(name, is_bought=False)
        for each in part.parts:
            is_carried = each.has_models and not each.flight_profile
            if is_carried and not any(weapon.traits.drone for weapon in self.arsenal()):
                self.unplayed.append(each.name)
            else:
                yield from self.read(each)

    def described_elsewhere(self, name: str) -> list[Profile]:
        """A selection may name a weapon whose profile is on the flyer, or in a file that is missing."""
        guns = [gun for gun in self.flyer.profiles if gun.is_weapon and _kind(gun.name) == _kind(name)]
        return guns or [Profile(name, {})] * bool(Carrier().find(printed.weapon_name(name)))

    @staticmethod
    def meaning(name: str) -> printed.Meaning | None:
        """None, unless it is a rule that we play."""
        typed = keyword(name.partition("(")[0])
        typed = "lynx_sky_hunter" if typed == "sky_hunter" else typed  # the Crimson Hunter's Skyhunter is another rule
        meaning = printed.flyer_rule(typed)
        if all(field != "rules" or value in FLYER_RULES for field, value in meaning):
            return meaning
        return [("rules", rule)] if (rule := misspelt(typed, FLYER_RULES)) else None

    def read_rule(self, name: str, *, is_bought: bool, quietly: bool = False) -> None:
        """The roster already has what matters of its own flyers' standard rules."""
        if (meaning := self.meaning(name)) is not None:
            self.rules += [value for field, value in meaning if field == "rules" and not self.is_covered(value)]
            self.fields |= {field: value for field, value in meaning if field != "rules"}
        elif not (quietly or _NO_RULE.search(keyword(name)) or _is_weapon_rule(name) or name == self.flyer.name):
            self.unplayed.append(name)
            self.ignored += [keyword(name)] * (is_bought or not self.base)

    def is_covered(self, rule: str) -> bool:
        """The roster writes some rules as numbers: a save, or a gunner's BS."""
        base = self.base
        gunner = rule == "grot_gunner" and base and any(weapon.bs for weapon in base.weapons)
        return bool(gunner or (rule == "daemon" and base and base.invulnerable_save))

    def arsenal(self) -> list[Weapon]:
        return [*self.stock, *map(Weapon.load, roster.optional_weapons(self.roster_id))]

    def weapons(self, selected: Iterable[tuple[Selection, list[Profile]]]) -> list[Weapon]:
        counts = dict[Weapon, int]()
        for part, modes in selected:
            try:
                weapon = self.weapon(part, modes)
            except InputError as error:
                self.notes.append(f"{part.name} is left out: {error}.")
                self.ignored.append(keyword(printed.weapon_name(part.name).name))
                continue
            counts[weapon] = counts.get(weapon, 0) + self.count(part, weapon)
        if self.stock and not counts:
            self.notes.append("The file gives it no weapons, so it has the roster's.")
            return list(self.stock)
        lines = [line for weapon, count in counts.items() for line in self.mounted(weapon.changed(count=count))]
        return sorted(lines, key=self.place)

    def mounted(self, weapon: Weapon) -> list[Weapon]:
        """The roster's flyer may have the same number of it on several mounts."""
        lines = [each for each in self.stock if each.name == weapon.name]
        if sum(each.count for each in lines) != weapon.count:
            return [weapon]
        return [weapon.changed(count=each.count, arc=each.arc, bs=each.bs) for each in lines]

    def place(self, weapon: Weapon) -> int:
        """Weapons keep the roster's order, and an option stands where what it replaces did."""
        options = roster.options(self.roster_id)
        names = [weapon.name, *(str(o.replaces) for o in options if o.weapon and o.weapon["name"] == weapon.name)]
        named = (
            line for name in names for line, own in enumerate(self.stock) if printed.weapon_name(name).names(own.name)
        )
        return self.stock.index(weapon) if weapon in self.stock else next(named, len(self.stock))

    def count(self, part: Selection, weapon: Weapon) -> int:
        usual = next((each.count for each in self.arsenal() if each.name == weapon.name), 1)
        if stated := printed.weapon_name(part.name).count_given:
            if is_said_twice := 1 < stated == part.number == usual:
                self.notes.append(f"{part.name} is selected {stated} times, which is taken to mean {stated} in all.")
            return stated if is_said_twice else part.number * stated
        if part.number > 1 or not re.search(r"[^s]s$", part.name):
            return part.number
        if (count := printed.weapon_name(part.group).count_given or usual) > 1:
            self.notes.append(f"{part.name} are taken to be {count}.")
        return count

    def compare(self, sheet: Datasheet, base: Datasheet) -> None:
        """Notes what the roster's options do not explain."""
        options = [option for option, _ in bought(base.id, sheet.weapons, sheet.rules)]
        explained = {_kind(name) for each in options for name in (each.name, each.replaces or "")}
        for name in (weapon.name for weapon in base.weapons):
            count, standard = (sum(gun.count for gun in each.weapons if gun.name == name) for each in (sheet, base))
            if count != standard and _kind(name) not in explained:
                self.notes.append(f"The file gives it {count} of {name}, and the roster {standard}.")
        points = base.points + price_of_options(base.id, sheet.weapons, sheet.rules)
        knows_prices = base.id in roster.roster_ids() and not self.ignored
        if sheet.points != points and (knows_prices or not any(part.points for part in self.flyer.parts)):
            self.notes.append(f"The file's {sheet.points} points are used; the roster's prices come to {points}.")

    def weapon(self, part: Selection, modes: list[Profile]) -> Weapon:
        """One of it, in its first mode that can hit a flyer."""
        named = printed.weapon_name(part.name)
        said = " ".join([part.name, *(f"{mode.name} {mode.unit_type}" for mode in modes), *part.rules])
        twin_linked = printed.says_twin_linked(said)
        ours = self.counterpart(part.name, modes, twin_linked)
        readable, refusals = [], []
        for mode in modes:
            try:
                readable.append((mode, _read_profile(mode, named.name, ours, twin_linked)))
            except InputError as error:
                refusals.append(error)
        if not readable and not ours:
            raise refusals[0]
        if not readable and ours:
            self.notes.append(f"The file's profile of {named.name} cannot be read, so the roster's is used.")
            return ours.changed(count=1)
        mode, weapon = min(readable, key=lambda each: (bool(ours and _differences(each[1], ours)), each[1].is_area))
        if ours:
            if differences := _differences(weapon, ours):
                self.notes.append(
                    f"The file's {ours.name} is used, though it differs from the roster's: {differences}."
                )
            return weapon
        if len(modes) > 1:
            self.notes.append(f"{named.name} always fires as {mode.name}.")
        mount = _MOUNT.search(f"{part.name} {part.group}")
        arc = named.arc or (mount and ("turret" if mount[1] else "side"))
        self.notes += [f"{weapon.name} is taken to be hull-mounted."] * (not arc and not weapon.is_area)
        return weapon.changed(arc=arc or "hull")

    def counterpart(self, name: str, modes: list[Profile], twin_linked: bool) -> Weapon | None:
        """The roster's weapon for this flyer: of the same name, or of a misspelt or longer one and the same numbers."""
        fitting = [each for each in self.arsenal() if twin_linked or not printed.says_twin_linked(each.name)]
        count = printed.weapon_name(name).count_given or 1
        fitting.sort(key=lambda each: (each.has("twin_linked") != twin_linked, each.count != count))
        kinds = _kind(name), _kind(modes[0].name)

        def resembles(ours: Weapon) -> bool:
            if any(_kind(ours.name) in kind or misspelt(kind, [_kind(ours.name)]) for kind in kinds):
                with suppress(InputError):
                    read = (_read_profile(mode, name, ours, twin_linked) for mode in modes)
                    return any(_numbers(each) == _numbers(ours) for each in read)
            return False

        same = (each for kind in kinds for each in fitting if _kind(each.name) == kind)
        return next(chain(same, filter(resembles, fitting)), None)


def _is_weapon_rule(name: str) -> bool:
    return all(field != "rules" or value in WEAPON_RULES for field, value in printed.weapon_rule(keyword(name)))


def _read_profile(mode: Profile, name: str, ours: Weapon | None, twin_linked: bool) -> Weapon:
    fields = {Weapon.field_named(key): value for key, value in mode.values.items()}
    entries = [entry for entry in re.split("[,;]", fields.get("type", "")) if keyword(entry)]
    unknown = [entry for entry in entries if not _is_weapon_rule(entry)]
    fields = {key: fields[key].replace("_", "-") for key in _NUMBERS if key in fields}
    if fields.get("strength") in ("X", "*"):  # it wounds by a rule of its own
        fields["strength"] = str(ours and ours.strength)
    if not ours:
        if any(re.match(r"\W*(?:assault|heavy|salvo|ordnance) ", entry, re.IGNORECASE) for entry in unknown):
            raise InputError(f"cannot read the shots of {mode.unit_type[:60]!r}")
        return Weapon.load(
            {**fields, "name": name, "type": entries, "ignored_rules": unknown, "twin_linked": twin_linked}
        )
    known = [entry for entry in entries if entry not in unknown]
    read = Weapon.load(ours.model_dump(include={*_NUMBERS[:3]}) | fields | {"name": "Weapon", "type": known})
    has_shots = any(field == "shots" for entry in known for field, _ in printed.weapon_rule(keyword(entry)))
    numbers = read.model_dump(include={*_NUMBERS[: 3 + has_shots]})
    rules = [rule for rule in read.rules if WEAPON_RULES[rule].traits] + ["twin_linked"] * twin_linked
    return ours.changed(**numbers, count=1, rules=(*ours.rules, *rules))


def _numbers(weapon: Weapon) -> dict[str, Any]:
    return weapon.model_dump(include=set(_NUMBERS))


def _differences(weapon: Weapon, ours: Weapon) -> str:
    theirs, own = _numbers(weapon), _numbers(ours)
    numbers = [f"{name} {theirs[name]} for {own[name]}" for name in _NUMBERS if theirs[name] != own[name]]
    return ", ".join(numbers + [f"with {rule}" for rule in weapon.rules if rule not in ours.rules])
