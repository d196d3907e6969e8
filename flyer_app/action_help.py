"""What a Dogfight's actions do, in a few words. A hint gives the rules, and never the solution."""

from typing import Any

from flyer_app.in_play import flyer_figures
from flyer_app.phrases import label
from flyer_env.datasheets import Datasheet, Role
from flyer_env.games.base import Game
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.rules import facing_shown, kept_cell
from flyer_env.games.dogfight.state import ATTACKER, DEFENDER, DISENGAGE, JINK, PICKS, PIVOTS, RANGES, Phase
from flyer_env.games.dogfight.tables import TABLES, Cell, cell_of, pick_names, sets_two_dice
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
        return _meetings(flyers[ATTACKER].role, state.phase, seat, action)
    if action in PICKS and state.phase is Phase.KEEP:
        reply = state.picks[DEFENDER]
        return [_meeting(kept_cell(state, action), seat, TABLES[state.table].picks[DEFENDER][reply])]
    if action in RANGES:
        return [f"Guns {_in_range(own, RANGES[action])} v {_in_range(other, RANGES[action])}"]
    if action in PIVOTS:
        facing = facing_shown(PIVOTS[action])
        return [f"They show their {facing}", f"Armour {other.armour[facing] + other.traits.plating}"]
    if action == JINK:
        return [f"Save {flyer_figures(own)['Jink']}", "Fire only Snap Shots"]
    return ["Ends it, nothing lost"] * (action == DISENGAGE)


def _meetings(attacker: Role, table: Phase, seat: int, pick: int) -> list[str]:
    """How the pick meets each of the other seat's, the best first. Of two dice, the Attacker keeps the better."""

    def cell(own: int, defender: int) -> Cell:
        dice = [each for each in PICKS if each != own] if sets_two_dice(attacker, table) else [own]
        return min((cell_of(table, each, defender) for each in dice), key=lambda each: each % Cell.BONUS)

    meetings = [
        _meeting(cell(pick, reply) if seat == ATTACKER else cell(reply, pick), seat, name)
        for reply, name in enumerate(pick_names(attacker, table, 1 - seat))
    ]
    return sorted(meetings)  # the verbs are in the order of the alphabet too


def _meeting(cell: Cell, seat: int, other: str) -> str:
    rank = cell % Cell.BONUS
    verb = _VERBS[rank if seat == ATTACKER else Cell.DEFENDER_WINS - rank]
    return f"{verb} {label(other)}{' (bonus)' if cell is Cell.BONUS else ''}"


def _in_range(flyer: Datasheet, distance: int) -> int:
    lines = zip(flyer.armament, flyer.starting_weapons, strict=True)
    guns = ((weapon, count) for weapon, count in lines if weapon.strength and not weapon.traits.misses_flyers)
    return sum(count for weapon, count in guns if weapon.reaches(distance))
