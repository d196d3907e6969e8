"""Dice that people roll: which one to pick up next, and what it is for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from flyer_env.dice import Dice, Event
from flyer_env.games.base import Game
from flyer_env.games.table import TableGame
from flyer_env.play.moves import phase_of

D6, ARROW, HIT = 6, 360, 5
"""A scatter die has two Hits, which are entered as 5 and 6. Its arrow is entered as a heading."""
Kind = Literal["d6", "scatter", "arrow", "other"]

_SHOOTERS = {"fires", "fires_drones", "defensive_fire", "fires_at", "bombs", "battery"}
_SHOOTERS |= {"attacks", "wins", "tied", "fires_back"}
"""Events whose `unit` owns the weapons that follow."""
PURPOSES = {
    "": "",
    "Ace table": "for a skill on the Ace table",
    "armour_lost": "for the armour that is lost",
    "arrives": "to arrive",
    "banzai": "to hit with Banzai!",
    "blast": "for the size of the blast",
    "bonus_die": "for the bonus that is added to the Attacker's advantage",
    "cluster_warhead": "for the number of damage dice",
    "cover": "for the cover save",
    "damage": "on the damage table",
    "direction": "",
    "explosion": "for the explosion",
    "falls_back": "for the inches that it runs",
    "gets_hot": "for Gets Hot to do no harm",
    "haywire": "for Haywire",
    "hits": "for the number of hits",
    "holds": "for nothing to go wrong",
    "holds_together": "to keep the hull point",
    "hull_points": "for the hull points that are lost",
    "ignored": "to ignore the damage",
    "inches": "for the distance in inches",
    "lands": "to land safely",
    "lands_safely": "to land safely",
    "leadership": "for one of the test's two dice",
    "models": "for the number of models that are hit",
    "more_hull_points": "for the further hull points that are lost",
    "on_target": "to be on target",
    "or_higher": "for a second die, of which the higher counts",
    "or_lower": "for a second die, of which the lower counts",
    "primary_weapon": "to save the primary weapon",
    "rams": "to ram",
    "rending": "for what Rending adds",
    "repair": "to repair",
    "repaired": "to repair",
    "returns": "to return",
    "safe": "to come to no harm",
    "save": "for the save",
    "scatter": "for the inches of scatter",
    "shots": "for the number of shots",
    "stays_cool": "to stay cool",
    "stays_up": "to stay in the air though Immobilised",
    "strength": "for the weapon's Strength",
    "strength_d": "on the Strength D table",
    "to_hit": "to hit",
    "to_wound": "to wound",
    "warded_off": "to ward off the hit",
    "wazbom_row": "for the row of the Wazbom's table",
    "which_weapon": "for which working weapon is lost, counting down the datasheet",
    "wing_leader_table": "on the Wing Leader table",
}
"""What a die is rolled for, by the code that its rule gives."""
_UNNUMBERED = {
    "scatter": ("Roll the scatter die.", "A Hit counts as 6, and an arrow as 1."),
    "arrow": (
        "Which way does the scatter die's arrow point?",
        "Give 90 for north, 180 west, 270 south or 360 east, or any degree between.",
    ),
}
_ROLL_OFF = {"roll-off": 0, "dogfight": 0, "against": 1}


class Roll(NamedTuple):
    """A die as a rule asks for it."""

    why: str
    sides: int
    needs: int

    @property
    def real_sides(self) -> int:
        """A D6 stands in for any smaller die."""
        return max(D6, self.sides)

    @property
    def kind(self) -> Kind:
        if self.why == "on_target" and self.needs == HIT:
            return "scatter"
        return "d6" if self.sides <= D6 else "arrow" if self.sides == ARROW else "other"


class Reason(NamedTuple):
    situation: str
    instruction: str
    convention: str
    """How to give, as a number, a die that shows none."""

    def __str__(self) -> str:
        return " ".join(self).strip()


class RealDice(Dice):
    """Dice whose faces come from `thrown`, which is told of each roll and its place. `faces` keeps them all."""

    def __init__(self, thrown: Callable[[Roll, int], int]) -> None:
        self._thrown, self.faces = thrown, list[int]()

    def roll(self, why: str = "", sides: int = 6, needs: int = 0) -> int:
        roll = Roll(why, sides, needs)
        while True:
            self.faces.append(self._thrown(roll, len(self.faces)))
            if (result := (self.faces[-1] - 1) // (roll.real_sides // sides) + 1) <= sides:
                return result

    def pick(self, weights: Sequence[float]) -> int:
        """No rule rolls for this. It is the tactics game choosing for a winner, among equally good choices."""
        return weights.index(max(weights))


def weapons_in(game: Game[Any], state: Any, events: Sequence[Event]) -> dict[int, tuple[str, str]]:
    """By the place of each event in which a weapon fires, its unit's name and its own. The events follow `state`."""
    weapons, shooter = {}, _aiming(game, state)
    owner = shooter
    for place, (code, facts) in enumerate(events):
        named = {**facts, **game.named(facts)}
        if code in _SHOOTERS:
            shooter = owner = named["unit"]
        elif code in ("last_volley", "at_target"):  # a dying target's reply may come between the parts of split fire
            owner = named.get("unit", shooter)
        if code in ("weapon", "shot", "fires", "battery") and (weapon := named.get("weapon") or named.get("gun")):
            weapons[place] = owner, weapon
    return weapons


def _aiming(game: Game[Any], state: Any) -> str:
    """In the air war, decisions such as the Jink come between naming a target and firing at it."""
    if isinstance(game, TableGame) and game.name == "air-war":
        for step in reversed(state.agenda):
            if phase_of(game, step) in ("VOLLEY", "INTERCEPTING_VOLLEY", "BOMBING"):
                return str(game.named({"unit": step.unit})["unit"])
    return ""


def reason_for(roll: Roll, game: Game[Any], state: Any, events: Sequence[Event]) -> Reason:
    """What a person is told who must roll this die, after these events have followed this state."""
    words = _UNNUMBERED.get(roll.kind) or (_instruction(roll, _purpose(roll.why, game, events)), "")
    return Reason(_situation(game, state, events), *words)


def _purpose(why: str, game: Game[Any], events: Sequence[Event]) -> str:
    if why in _ROLL_OFF:
        return f"for {_rivals(game, events)[_ROLL_OFF[why]]} in the roll-off"
    if why == "re-rolled":
        first = next(facts["why"] for code, facts in reversed(events) if code == "die" and facts["why"] != why)
        return f"again {_purpose(first, game, events)}"
    if why == "penetration":
        facts = next(facts for code, facts in reversed(events) if code == "against_armour")
        return f"to penetrate armour {facts['armour']} with Strength {facts['strength']}"
    return PURPOSES.get(why, f"for {why}")


def _instruction(roll: Roll, purpose: str) -> str:
    words = " ".join(filter(None, (f"Roll a D{roll.real_sides}", purpose)))
    if roll.sides < D6:
        width = D6 // roll.sides
        ways = ", ".join(f"{width * n + 1}–{width * (n + 1)} is {n + 1}" for n in range(roll.sides))
        return f"{words} ({ways if width > 1 else f'a face above {roll.sides} is rolled again'})."
    return f"{words}{f', needing {roll.needs}+' if roll.needs else ''}."


def _rivals(game: Game[Any], events: Sequence[Event]) -> tuple[str, str]:
    """Who rolls first in a roll-off, and who against."""
    for code, facts in reversed(events):
        if code in ("picks", "keeps"):
            return "the Attacker", "the Defender"
        if code == "dogfight" and "value" in facts:
            return game.named(facts)["unit"], game.named(facts)["target"]
        if "seat" in facts:
            break
    first, second = (game.named({"seat": seat})["seat"] for seat in (0, 1))
    return first, second


def _situation(game: Game[Any], state: Any, events: Sequence[Event]) -> str:
    """The heading of the line that is being told, after those that it is indented under."""
    weapons = {place: f"{unit} fires its {gun}" for place, (unit, gun) in weapons_in(game, state, events).items()}
    headings: dict[int, str] = {}
    for place, event in enumerate(events):
        for line in game.narrate([Event("tie", {}), event])[1:]:  # the lines that this event begins
            depth = len(line) - len(line.lstrip())
            headings = {above: text for above, text in headings.items() if above < depth and place not in weapons}
            headings[depth] = weapons.get(place, line.strip())
    words = ""
    for heading in headings.values():
        words += (" " if words.endswith(".") else ", " * bool(words)) + heading.removesuffix(":")
    return words.removesuffix(".") + "." * bool(words)
