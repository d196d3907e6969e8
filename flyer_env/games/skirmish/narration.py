"""The words for the events that both games have."""

from __future__ import annotations

from flyer_env.engine.narration import DICE, Facts, Wording


def _hits(facts: Facts) -> str:
    words = "…hits: {hits}" if facts["counted"] == facts["hits"] else "…hits: {hits}, which count as {counted}"
    return words.format_map(facts)


_TALLY = "Points: {seats[0]} {first:.0f}, {seats[1]} {second:.0f}."
SKIRMISH: Wording = {
    **DICE,
    "turn": "Turn {turn} of {turns}. " + _TALLY,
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
    "weapon_lost": "  {unit} loses a weapon: {gun}.",
    "weapon_silenced": "  {unit} cannot fire a weapon in its next turn: {gun}.",
    "catastrophe": "  The wreck of {unit} may explode:",
    "repairs": "{unit} makes repairs:",
    "turns": "{unit} turns to heading {heading:.0f}.",
    "difficult_ground": "{unit} sets out from difficult ground:",
    "dangerous_ground": "  Dangerous ground:",
    "answers": "{unit} fires at the same moment.",
    "battery": "  {count} × {gun}, as one battery:",
    "scatter_rerolled": "  The scatter is rolled again:",
    "scatter_stands": "  The scatter stands:",
    "life_lost": lambda facts: f"…down to {facts['life']}" if facts["life"] else "…destroyed",
    "pinning_test": "    Pinning test on Leadership {leadership}:",
    "pinned": "…pinned",
    "assaults": "{unit} assaults {target}.",
    "strikes": "  {unit} strikes:",
}
