"""Words for the events of Dogfight 40,000."""

from flyer_env.engine.narration import Facts, Wording
from flyer_env.rules import narration


def _life_lost(facts: Facts) -> str:
    what = facts["what"].replace("_", " ")
    return "…destroyed" if what == "structure points" and not facts["life"] else f"…{what} down to {facts['life']}"


WORDING: Wording = {
    **narration.WORDING,
    "turn": "Turn {turn} of {turns}: {side}.",
    "reserve_roll": "{unit}:",
    "arrives": "…it is on the table",
    "stays_away": "…it stays away",
    "order": "{unit}: {order.label}.",
    "unloads": "…Its passengers land.",
    "holds_fire": "No attack is made.",
    "attacks": "{unit} {attack} {target}.",
    "dogfight": "  Dogfight value {value} against {against}:",
    "wins": "…{unit} wins by {margin}",
    "tied": "…a tie",
    "fires_back": "  {unit} fires at the same moment.",
    "ram_misses": "…a miss",
    "rammed": "    {unit} is struck:",
    "wreckage": "    Wreckage:",
    "crashes": "  The flyer is destroyed.",
    "dangerous_terrain": "  Dangerous terrain:",
    "models_lost": "…{models} lost",
    "shot": "    {weapon}:",
    "damage": lambda facts: f"…{facts['result'].replace('_', ' ')}",
    "life_lost": _life_lost,
    "departs": "{unit} leaves the table.",
}
