"""The words for this game's events."""

from flyer_env.engine.narration import Facts, Wording
from flyer_env.games.skirmish.narration import SKIRMISH


def _level(facts: Facts) -> str:
    return "the ground" if facts["place"] == "ground" else f"{facts['place'].title()} Altitude"


WORDING: Wording = {
    **SKIRMISH,
    "lines_up": "{unit} lines up for an Attack Run.",
    "climbs": lambda facts: f"{facts['unit']} climbs to {_level(facts)}.",
    "dives": lambda facts: f"{facts['unit']} dives to {_level(facts)}.",
    "flies": '{unit} flies {inches}" to ({x:.0f}, {y:.0f}), heading {heading:.0f}.',
    "hovers": "{unit} hovers, heading {heading:.0f}.",
    "lands": "{unit} lands.",
    "stalls": "{unit} stalls and falls to the ground.",
    "flies_off": "{unit} flies off the table.",
    "turns_back": "{unit} turns back towards the table:",
    "returns": "{unit} appears at ({x:.0f}, {y:.0f}), for an Attack Run.",
    "spotted": "{unit} is spotted by {target}.",
    "fights_on": "{unit} fights on against {target}.",
    "rout_test": "{unit} loses the round. Rout test on Leadership {leadership}:",
    "routs": "…it runs to ({x:.0f}, {y:.0f})",
    "stands_firm": "…it stands",
    "breaks_off": lambda facts: f"…it breaks off, at {_level(facts)}",
    "falls_back": lambda facts: f"{facts['unit']} falls back to {_level(facts)}.",
}
