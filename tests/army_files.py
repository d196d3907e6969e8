"""Small army lists and catalogues, in the shapes that BattleScribe and New Recruit save."""

import json
import zipfile
from xml.sax.saxutils import escape, quoteattr

SYSTEM = "e1ebd931-a209-3ce4-87b4-d9918d25530b"
STATS = ("BS", "Front", "Side", "Rear", "HP", "Type", "Combat Role", "Pursuit", "Agility")


def profile(name, row, headings=STATS):
    return {"name": name, "values": dict(zip(headings, row.split("|"), strict=False))}


def gun(name, row):
    return profile(name, row, ("Range", "Strength", "AP", "Type"))


def pick(name, *within, points=0, number=1, kind="upgrade", rules=()):
    profiles, parts = [each for each in within if "values" in each], [each for each in within if "values" not in each]
    return {"name": name, "type": kind, "number": number, "points": points, "rules": rules} | {
        "profiles": profiles,
        "parts": parts,
    }


def stormhawk(*extras, number=1, row="4|12|11|11|2|Vehicle (Flyer)|Fighter|3|3"):
    return pick(
        "Stormhawk Interceptor",
        profile("Stormhawk Interceptor", row),
        pick("Twin-Linked Assault Cannon", gun("Assault Cannon", '24"|6|4|Heavy 4, Rending'), number=number),
        pick("Las-Talon", gun("Las-Talon", '24"|9|2|Heavy 2'), number=number),
        *(extras or [pick("Twin-Linked Heavy Bolter", gun("Heavy Bolter", "36|5|4|Heavy 3"), number=number)]),
        points=125 * number,
        number=number,
        kind="model",
        rules=["Supersonic", "Special Manoeuvres"],
    )


NIGHT_SCYTHE = pick(
    "Night Scythe",
    profile("Night Scythe", "4|11|11|11|3|Vehicle (Flyer, Transport 15)|Attack Flyer|4|2"),
    pick("Twin-linked Tesla Destructor", gun("Tesla Destructor", '24"|7|-|Heavy 4, Tesla')),
    points=130,
    kind="model",
)


def tag(element, *content, **attributes):
    stated = "".join(f" {key}={quoteattr(str(value))}" for key, value in attributes.items())
    return f"<{element}{stated}>{''.join(content)}</{element}>"


def profile_xml(each, version="2.00", **attributes):
    cells = (
        tag("characteristic", escape(value), name=name, typeId=name)
        if version == "2.03"
        else tag("characteristic", name=name, value=value, characteristicTypeId=name)
        for name, value in each["values"].items()
    )
    return tag("profile", tag("characteristics", *cells), name=each["name"], **attributes)


def _selection_xml(each, version):
    old = version == "1.15"
    return tag(
        "selection",
        tag("rules", *(tag("rule", name=rule) for rule in each["rules"])),
        tag("profiles", *(profile_xml(one, version) for one in each["profiles"])),
        tag("selections", *(_selection_xml(part, version) for part in each["parts"])),
        "" if old else tag("costs", tag("cost", name="pts", value=float(each["points"]))),
        **{key: each[key] for key in ("name", "type", "number", *["points"] * old)},
    )


def _selection_json(each):
    def cells(values):
        return [{"$text": value, "name": name} for name, value in values.items()]

    return {key: each[key] for key in ("name", "type", "number")} | {
        "rules": [{"name": rule, "hidden": False} for rule in each["rules"]],
        "profiles": [{"name": one["name"], "characteristics": cells(one["values"])} for one in each["profiles"]],
        "selections": list(map(_selection_json, each["parts"])),
        "costs": [{"name": "pts", "typeId": "points", "value": each["points"]}],
    }


def army_list(path, *selections, version="2.03", **attributes):
    """Its selections are in a force within a force. The path's suffix chooses XML, a zip or JSON."""
    attributes = {"name": "Test list", "battleScribeVersion": version, "gameSystemId": SYSTEM, **attributes}
    if path.suffix == ".json":
        forces = [{"forces": [{"selections": list(map(_selection_json, selections))}]}]
        return save(path, json.dumps({"roster": attributes | {"forces": forces}}))
    held = tag("selections", *(_selection_xml(each, version) for each in selections))
    held = tag("categories", tag("category", held)) if version == "1.15" else held
    forces = tag("forces", tag("force", tag("forces", tag("force", held))))
    return save(path, tag("roster", forces, xmlns="http://www.battlescribe.net/schema/rosterSchema", **attributes))


def save(path, text):
    if path.suffix.endswith(("z", "zip")):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("another name.xml", text)
    else:
        path.write_text(text, encoding="utf-8")
    return path
