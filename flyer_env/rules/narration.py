"""Words for the events of shooting, with the rules that change what its dice mean, and why a flyer fires nothing."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum

from flyer_env.datasheets.skills import SKILLS
from flyer_env.engine.narration import DICE, Wording
from flyer_env.rules.armour import Effect
from flyer_env.rules.firing import Attack, Firing, reaches, snap_shoots
from flyer_env.rules.geometry import bears
from flyer_env.rules.gun import HARMLESS, Gun


def _heading(name: str, attack: Attack, snap: bool) -> str:
    """A weapon's name, with whatever a reader needs beside the narrated dice to reach the same results."""
    punch, table = attack.hit.punch, attack.hit.table
    remarks = {
        "Snap Shots": snap,
        "rapid fire doubles its shots": attack.salvoes > 1,
        "a 6 to hit is three hits": attack.aim.hits_on_six > 1,
        "a 6 to hit rolls 2D6 to penetrate": attack.armourbane_on_six,
        "the higher of two rolls to penetrate": punch.best_of_two,
        "a 6 to penetrate at least glances": punch.gauss,
        "re-rolls failed penetration": punch.rerolls,
        "re-rolls 1s to hit": attack.aim.rerolls_ones,
        "re-rolls 1s to penetrate": punch.rerolls_ones,
        "a passed save is re-rolled": attack.hit.save.rerolls_passes,
        "the highest damage die counts": table.cluster_warhead,
        "a super-heavy ignores damage under 7": table.super_heavy,
        "damage of 5 counts as 6": table.immobilises_on_five,
        "the target ignores Shaken": table.ignores_shaken == 6,
        "the target ignores Stunned": table.ignores_stunned == 6,
        "Stunned becomes Shaken": table.softens_stunned,
    }
    told = "; ".join(remark for remark, applies in remarks.items() if applies)
    return f"{name} ({told})" if told else name


class Silence(Enum):
    """Why a weapon does not fire, in the order of the checks: as said of one, and when none gets any further."""

    MISSES_FLYERS = "cannot hit a flyer", "No weapon can hit a flyer"
    HARMLESS = "does no damage", "No weapon does any damage"
    GONE = "is lost or spent", "Every weapon that could fire is lost or spent"
    HELD = "may not fire now", "No weapon may fire now"
    ASKEW = "does not bear", "No weapon bears"
    FAR = "is out of range", "No weapon that bears is in range"
    NO_SNAP_SHOTS = "cannot Snap Shoot", "No weapon that bears and is in range can Snap Shoot"
    WEAK = "is too weak for this armour", "No weapon can hurt the target"


def why_silent(guns: Sequence[Gun], firing: Firing, weapons: int) -> str:
    """A sentence for a volley in which nothing fires. Where the weapons' reasons differ, it gives each one's."""
    causes = [
        (gun.name, _cause(gun, gun.working(weapons), firing)) for gun in guns if gun.traits.drone == firing.drones
    ]
    reasons = [silence for silence in Silence if any(cause is silence for _, cause in causes)]
    if not reasons:
        return "It has no weapons."
    if len(reasons) == 1:
        return f"{reasons[0].value[1]}."
    each = "; ".join(dict.fromkeys(f"{name} {cause.value[0]}" for name, cause in causes))
    return f"{'No weapon fires' if reasons[-1] is Silence.WEAK else reasons[-1].value[1]} ({each})."


def _cause(weapon: Gun, count: int, firing: Firing) -> Silence:
    checks = {
        Silence.MISSES_FLYERS: weapon.traits.misses_flyers,
        Silence.HARMLESS: weapon.strength == HARMLESS,
        Silence.GONE: not count,
        Silence.HELD: bool(weapon.bits & firing.held),
        Silence.ASKEW: not bears(weapon.arc, firing.bearing),
        Silence.FAR: not reaches(weapon, firing),
        Silence.NO_SNAP_SHOTS: weapon.traits.ordnance and snap_shoots(weapon, firing),
    }
    return next((cause for cause, applies in checks.items() if applies), Silence.WEAK)


WORDING: Wording = {
    **DICE,
    "weapon": lambda facts: f"  {_heading(facts['weapon'], facts['attack'], facts['snap'])}:",
    "silent": lambda facts: f"…{why_silent(facts['guns'], facts['firing'], facts['weapons'])}",
    "shot": "    shot {number}:",
    "hits": lambda facts: f"…{facts['hits']} hits" if facts["hits"] > 1 else "…hit" if facts["hits"] else "…miss",
    "effect": lambda facts: ("…no effect", "…glances", "…penetrates")[min(facts["effect"], Effect.PENETRATE)],
    "void_shield": lambda facts: f"…a void shield {'drops' if facts['drops'] else 'holds'}",
    "flares": "…flares",
    "saved": "…saved",
    "hull_points": "…hull points down to {left}",
    "crew": lambda facts: f"…{facts['crew'].name.title()}",
    "immobilised": "…Immobilised",
    "weapon_lost": "…{weapon} lost",
    "destroyed": "…destroyed ({fate})",
    "hurts_itself": "  The firer damages itself:",
    "uses": "{unit} uses its {use}.",
    "markerlight": "  Markerlight:",
    "daemonforge": "  The daemonforge:",
    "last_volley": "{unit} fires a last volley.",
    "leads_wing": "{unit} leads its Wing:",
    "ability": lambda facts: f"…{SKILLS[facts['ability']].summary if facts['ability'] else 'no effect'}",
    "running_repairs": "{unit} makes running repairs:",
    "will_not_die": "{unit} will not die:",
    "mended": "…hull points up to {left}",
}
