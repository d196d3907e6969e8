"""The words for this game's events."""

from flyer_env.engine.narration import Wording
from flyer_env.games.skirmish.narration import SKIRMISH

WORDING: Wording = {
    **SKIRMISH,
    "on_station": "{unit} is on station:",
    "second_strike": "{unit} turns for a second strike:",
    "appears": "{unit} appears at ({x:.0f}, {y:.0f}), heading {heading:.0f}.",
    "runs": '{unit} runs {inches}" to ({x:.0f}, {y:.0f}).',
    "hovers": "{unit} enters hover mode.",
    "pivots": "",
    "lands": "{unit} lands.",
    "too_shaken": "{unit} is too shaken to attack.",
    "flies_off": "{unit} flies off the table.",
    "disembarks": "{unit} disembark.",
    "embarks": "{unit} embark.",
    "passengers_lost": "{unit} are lost with their flyer.",
    "ground_fire": "{unit} leaves the flyers alone, for {points} points.",
}
