"""Words for a Dogfight's events."""

from __future__ import annotations

from flyer_env.engine.narration import Facts, Wording
from flyer_env.games.dogfight.state import ATTACKER, DEFENDER, ELECTIVE_ACTIONS, LIMITS
from flyer_env.games.dogfight.tables import TABLES, pick_names
from flyer_env.rules import narration

_FALLS = ("in friendly territory", *["in mid-air"] * 4, "in enemy territory")


def _picks(facts: Facts) -> str:
    attacker, defender = (pick_names(facts["role"], facts["phase"], seat) for seat in (ATTACKER, DEFENDER))
    picks = f"{attacker[facts['attacker']]} against {defender[facts['defender']]}".replace("_", " ")
    return f'{facts["phase"].title()} at {facts["distance"]}": {picks}.'


def _advantage(facts: Facts) -> str:
    edge = facts["edge"]
    skill = f", of which {edge:+} is for swift interceptor and gives no lead" if edge else ""
    return f"…The Attacker's {TABLES[facts['phase']].stat} advantage is {facts['advantage'] + edge:+}{skill}."


WORDING: Wording = {
    **narration.WORDING,
    "boosts": "{unit} uses its rokkit boostaz: Pursuit {pursuit} and Agility {agility}.",
    "picks": _picks,
    "keeps": lambda facts: f"{facts['unit']} keeps {TABLES[facts['phase']].picks[0][facts['pick']].replace('_', ' ')}.",
    "advantage": _advantage,
    "roles": "…The {first.label} goes before the {second.label}.",
    "wins": lambda facts: f"{facts['unit']} wins{', with the lead' * facts['lead']}.",
    "charges": "…It charges in, with +1 BS.",
    "chooses": lambda facts: f"{facts['unit']} chooses {ELECTIVE_ACTIONS[facts['action']].replace('_', ' ')}.",
    "standard_range": '…Every weapon works there as it does at {distance}".',
    "shoots_first": lambda facts: f"{facts['unit']} shoots first{', with +1 BS' * facts['bonus']}.",
    "saves_missiles": lambda facts: f"{facts['unit']} will fire {LIMITS[facts['most']].replace('_', ' ')}.",
    "fires": "{unit} fires.",
    "fires_drones": "{unit} fires its drones.",
    "defensive_fire": "{unit} fires its defensive weapons.",
    "spotter": "  Its spotter gives +{marks} BS.",
    "falls": "{unit} falls:",
    "lands": lambda facts: f"…{_FALLS[facts['face'] - 1]}",
}
