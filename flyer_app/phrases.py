"""How states, actions and numbers are put to a wargamer."""

from collections.abc import Mapping
from typing import Any


def label(name: str) -> str:
    """`snap_turn` is "Snap Turn", `range_24` is 'Range 24"' and `pivot_90` is "Pivot 90°"."""
    kind, _, number = name.rpartition("_")
    if number.isdigit() and kind in _UNITS:
        return f"{kind.title()} {number}{_UNITS[kind]}"
    return _SPELLINGS.get(name) or name.replace("_", " ").title()


_UNITS = {"range": '"', "pivot": "°"}
_SPELLINGS = {"side_slip": "Side-slip", "head_for_the_clouds": "Head for the Clouds"}


def percent(chance: float) -> str:
    return f"{100 * chance:.1f}%"


def signed(value: float) -> str:
    """A payoff. Rounding error is never shown as −0.000."""
    return f"{round(value, 3) + 0.0:+.3f}"


def situation(state: Mapping[str, Any]) -> str:
    """A public state in a few words, such as 'Attack at 24", Defender turned 90°'."""
    if not state.keys() <= _DOGFIGHT_FIELDS:
        return ", ".join(f"{name} {value}" for name, value in state.items() if not isinstance(value, list | dict))
    parts = [label(state["phase"]) + (f' at {state["distance"]}"' if "distance" in state else "")]
    if "winner" in state:
        parts.append(f"{label(state['winner'])} won{' with the lead' if state['lead'] else ''}")
    if "jinking" in state:
        turned = [f"{label(seat)} turned {turn}°" for seat in _SEATS if (turn := state[f"{seat}_turn"])]
        parts += turned or [f"{label(state['jinking'])} Jinking" if state["jinking"] else "head-on"]
    return ", ".join(parts)


_SEATS = "attacker", "defender"
_DOGFIGHT_FIELDS = {"phase", "distance", "winner", "lead", "attacker_turn", "defender_turn", "jinking"}
