"""How states, actions and numbers are put to a wargamer."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from flyer_env.games.dogfight.state import DISTANCES, SEAT_NAMES
from flyer_env.games.dogfight.tables import TABLES

PublicState = Mapping[str, Any]

_UNITS = {"range": '"', "pivot": "°"}
_SPELLINGS = {"side_slip": "Side-slip", "head_for_the_clouds": "Head for the Clouds"}
_DOGFIGHT_FIELDS = {"phase", "distance", "winner", "lead", "attacker_turn", "defender_turn", "jinking"}
_CONDITIONS = "attacker_condition", "defender_condition"
_DOGFIGHT_FIELDS |= {"deciding", "first", "bonus", "table", "left_out", "defender_pick", *_CONDITIONS}
_FACES = {name: face for table in TABLES.values() for names in table.picks for face, name in enumerate(names, 1)}
_LASTING = {"boosting": "boosting", "headlong_charge": "charging"}


def label(name: str) -> str:
    """`snap_turn` is "Snap Turn", `range_24` is 'Range 24"' and `pivot_90` is "Pivot 90°"."""
    kind, _, number = name.rpartition("_")
    if number.isdigit() and kind in _UNITS:
        return f"{kind.title()} {number}{_UNITS[kind]}"
    if (pair := name.split("_and_"))[1:] and pair[0] in _FACES:
        return " + ".join(map(label, pair))
    if name.startswith("keep_"):
        return f"Keep {label(name.removeprefix('keep_'))}"
    return _SPELLINGS.get(name) or name.replace("_", " ").title()


def faces(pick: str) -> str:
    """The number that a hidden pick sets on its die, or an Interceptor's two: "2+3"."""
    return "+".join(str(_FACES[name]) for name in pick.split("_and_"))


def percent(chance: float) -> str:
    return f"{100 * chance:.1f}%"


def shares(mix: Iterable[float]) -> str:
    """A mix in whole percentages: "20 / 50 / 30"."""
    return " / ".join(f"{100 * chance:.0f}" for chance in mix)


def signed(value: float) -> str:
    """A payoff. Rounding error is never shown as −0.000."""
    return f"{round(value, 3) + 0.0:+.3f}"


def one_of(words: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def inches(distances: Iterable[int]) -> str:
    """Some of a Dogfight's distances, with neighbours joined: '12–24" or 48"'."""
    chosen = set(distances)
    runs = [list(run) for wanted, run in groupby(DISTANCES, chosen.__contains__) if wanted]
    return one_of([f'{run[0]}–{run[-1]}"' if run[1:] else f'{run[0]}"' for run in runs])


def either(actions: Sequence[str]) -> str:
    """A winner's equally good choices: '12–24"', or "30° or Jink"."""
    parts = [action.partition("_") for action in actions]
    distances = inches(int(number) for kind, _, number in parts if kind == "range")
    rest = [label(action).removeprefix("Pivot ") for action in actions if not action.startswith("range_")]
    return one_of([distances] * bool(distances) + rest)


def situation(state: PublicState) -> str:
    """A public state in a few words, such as 'Attack at 24", Defender turned 90°'."""
    if "phase" not in state or not state.keys() <= _DOGFIGHT_FIELDS:
        return ", ".join(f"{name} {value}" for name, value in state.items() if not isinstance(value, list | dict))
    return located([state])


def located(states: Sequence[PublicState]) -> str:
    """Some Dogfight states of one phase, such as 'Manoeuvre at 12–24"'."""
    where = "; ".join(filter(None, places(states)))
    return label(states[0]["phase"]) + (" at " if "distance" in states[0] else ", " if where else "") + where


def in_effect(state: PublicState) -> str:
    """What a flyer has declared for the whole Dogfight, such as "Defender boosting"; usually nothing."""
    used = ((seat, name) for seat in SEAT_NAMES for name in state.get(f"{seat}_condition", {}).get("used", ()))
    return " and ".join(f"{label(seat)} {_LASTING[name]}" for seat, name in used if name in _LASTING)


def nobody(states: Iterable[PublicState]) -> str:
    """For a state in which nothing is in effect, beside these: "nobody boosting"."""
    said = " ".join(set(map(in_effect, states)))
    return f"nobody {one_of([word for word in _LASTING.values() if word in said])}" if said else ""


def plainly(states: Sequence[PublicState], among: Sequence[PublicState]) -> Sequence[PublicState]:
    """The states, for `places` to say what is in effect just where that sets them apart from the rest of `among`."""

    def place(state: PublicState) -> tuple[tuple[str, Any], ...]:
        return tuple(item for item in state.items() if item[0] not in _CONDITIONS)

    if not (neither := nobody(state for state in among if not state.keys().isdisjoint(_CONDITIONS))):
        return states
    own = {(place(state), in_effect(state)) for state in states}
    shared = {place(state) for state in among if (place(state), in_effect(state)) not in own}
    return [{**state, "neither": neither} if place(state) in shared else dict(place(state)) for state in states]


def places(states: Iterable[PublicState]) -> list[str]:
    """Where some Dogfight states of one phase are, in a few phrases such as '12–24", Defender turned 30° or 90°'."""
    distances: dict[tuple[str, str, str], set[int]] = {}
    for state in states:
        where = distances.setdefault((in_effect(state) or state.get("neither", ""), *_stance(state)), set())
        where.update([state["distance"]] if "distance" in state else [])
    stances: dict[tuple[str, str], dict[str, list[str]]] = {}
    for (effect, subject, detail), where in sorted(distances.items(), key=lambda item: (item[0][0], sorted(item[1]))):
        far = "any distance" if len(where) == len(DISTANCES) else inches(where)
        stances.setdefault((far, effect), {}).setdefault(subject, []).append(detail)
    return [
        ", ".join(filter(None, (far, f"{subject} {one_of(sorted(details, key=len))}".strip(), effect)))
        for (far, effect), subjects in stances.items()
        for subject, details in subjects.items()
    ]


def _stance(state: PublicState) -> tuple[str, str]:
    """What sets a state apart from the others of its phase and distance, as a subject and a detail."""
    if "left_out" in state:
        dice = "+".join(face for face in "123" if face != str(state["left_out"]))
        return f"{label(state['table'])} dice {dice} against", str(state["defender_pick"])
    if "winner" in state:
        return f"{label(state['winner'])} won{' with the lead' if state['lead'] else ''}", ""
    for seat in SEAT_NAMES:
        if turn := state.get(f"{seat}_turn"):
            return f"{label(seat)} turned", f"{turn}°"
    if state.get("jinking"):
        return f"{label(state['jinking'])} Jinking", ""
    return "head-on" if "jinking" in state else "", ""
