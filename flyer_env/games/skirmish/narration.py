"""The words for the events that both games have."""

from __future__ import annotations

from flyer_env.combat.condition import Crew
from flyer_env.engine.narration import DICE, Facts, Wording
from flyer_env.games.skirmish.profiles import Profile


def ailments(profile: Profile, life: int, crew: Crew, immobilised: bool) -> list[str]:
    words = [f"{life}/{profile.life}"] if profile.life > 1 else []
    if crew:
        words.append(crew.name.lower() if profile.is_vehicle else "pinned")
    return [*words, "immobilised"] if immobilised else words


def _stands(facts: Facts) -> str:
    where = "{place}" if facts["absent"] else "{place} at ({x:.0f}, {y:.0f}) heading {heading:.0f}"
    words = where.format_map(facts), *ailments(facts["profile"], facts["life"], facts["crew"], facts["stuck"])
    return f"  {facts['unit']}: {', '.join(words) if facts['life'] else 'destroyed'}"


def _hits(facts: Facts) -> str:
    words = "…hits: {hits}" if facts["counted"] == facts["hits"] else "…hits: {hits}, which count as {counted}"
    return words.format_map(facts)


def _life_lost(facts: Facts) -> str:
    if not facts["life"]:
        return "…destroyed"
    return f"…structure points down to {facts['life']}" if facts["profile"].is_vehicle else "…a wound lost"


_TALLY = "Points: {seats[0]} {first:.0f}, {seats[1]} {second:.0f}."
SKIRMISH: Wording = {
    **DICE,
    "turn": "Turn {turn} of {turns}. " + _TALLY,
    "stands": _stands,
    "game_over": "The game is over. " + _TALLY,
    "moves": "{unit} moves to ({x:.0f}, {y:.0f}).",
    "attacks": "{unit} attacks {target}.",
    "fires": "  {count} × {gun}:",
    "marker": "",
    "nothing_hit": "…nothing is hit",
    "caught": "  {unit} is caught too:",
    "hits": _hits,
    "hit": "    hit:",
    "no_effect": "…no effect",
    "glances": "…glances",
    "penetrates": "…penetrates",
    "damage": lambda facts: f"…{facts['result'].replace('_', ' ')}",
    "weapon_lost": "…it loses its {gun}",
    "life_lost": _life_lost,
    "pinning_test": "    Pinning test on Leadership {leadership}:",
    "pinned": "…pinned",
    "assaults": "{unit} assaults {target}.",
    "strikes": "  {unit} strikes:",
}
