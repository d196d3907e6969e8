"""What a Dogfight's actions do, in a few words. A hint gives the rules, and never the solution."""

from typing import Any

from flyer_app.in_play import flyer_figures
from flyer_app.phrases import label
from flyer_env.datasheets import Datasheet
from flyer_env.games.base import Game
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.rules import facing_shown
from flyer_env.games.dogfight.state import ATTACKER, DISENGAGE, JINK, PICKS, PIVOTS, RANGES, Phase
from flyer_env.games.dogfight.tables import TABLES, Cell, cell_of
from flyer_env.tactics import full_game

_VERBS = ("Beats", "Contests", "Loses to")


def duellists(game: Game[Any]) -> tuple[Datasheet, ...]:
    """Each seat's flyer where the game is a lone Dogfight, and otherwise nothing."""
    dogfight = full_game(game)
    return dogfight.flyers if isinstance(dogfight, Dogfight) else ()


def hints(game: Game[Any], state: Any, seat: int, action: int) -> list[str]:
    if not (flyers := duellists(game)):
        return []
    own, other = flyers[seat], flyers[1 - seat]
    if action in PICKS and state.phase in TABLES:
        return _meetings(state.phase, seat, action)
    if action in RANGES:
        return [f"Guns {_in_range(own, RANGES[action])} v {_in_range(other, RANGES[action])}"]
    if action in PIVOTS:
        facing = facing_shown(PIVOTS[action])
        return [f"They show their {facing}", f"Armour {other.armour[facing] + other.traits.plating}"]
    if action == JINK:
        return [f"Save {flyer_figures(own)['Jink']}", "Fire only Snap Shots"]
    return ["Ends it, nothing lost"] * (action == DISENGAGE)


def _meetings(table: Phase, seat: int, pick: int) -> list[str]:
    """How the pick meets each of the other seat's, the best first."""
    meetings = {}
    for reply, name in enumerate(TABLES[table].picks[1 - seat]):
        cell = cell_of(table, pick, reply) if seat == ATTACKER else cell_of(table, reply, pick)
        rank = Cell.ATTACKER_WINS if cell is Cell.BONUS else cell
        verb = _VERBS[rank if seat == ATTACKER else Cell.DEFENDER_WINS - rank]
        meetings[verb] = f"{verb} {label(name)}{' (bonus)' if cell is Cell.BONUS else ''}"
    return [meetings[verb] for verb in _VERBS]


def _in_range(flyer: Datasheet, distance: int) -> int:
    lines = zip(flyer.armament, flyer.starting_weapons, strict=True)
    guns = ((weapon, count) for weapon, count in lines if weapon.strength and not weapon.traits.misses_flyers)
    return sum(count for weapon, count in guns if weapon.reaches(distance))
