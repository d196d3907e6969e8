"""The three tactics tables, and who wins a cell."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from flyer_env.datasheets import Role
from flyer_env.dice import Dice, Rule, roll_off
from flyer_env.games.dogfight.state import (
    ATTACKER,
    DEFENDER,
    ELECTIVE_ACTIONS,
    LIMITS,
    PICKS,
    USE_NOTHING,
    Phase,
    State,
    use_of,
)

LEAD = 2
"""How far a winner's stat must be above the loser's for the larger choice."""


class Cell(IntEnum):
    """In the order of the Defender's pick minus the Attacker's, counted round the three faces."""

    ATTACKER_WINS = 0
    CONTEST = 1
    DEFENDER_WINS = 2
    BONUS = 3  # the Attacker wins, and gains the table's bonus


class Table(NamedTuple):
    picks: tuple[tuple[str, ...], tuple[str, ...]]
    """Each seat's names for 1, 2 and 3."""
    stat: str


_CELLS = tuple(Cell)

TABLES = {
    Phase.INTERCEPTION: Table((("track", "climb", "pursue"), ("head_for_the_clouds", "loop", "dive")), "Pursuit"),
    Phase.MANOEUVRE: Table((("wingover", "snap_turn", "side_slip"), ("circle", "barrel_roll", "stall")), "Agility"),
    Phase.ATTACK: Table((("roll_left", "tail", "roll_right"), ("break_left", "hold_steady", "break_right")), "role"),
}


def cell_of(table: Phase, attacker_pick: int, defender_pick: int) -> Cell:
    bonus_pick = 2 if table == Phase.INTERCEPTION else 0 if table == Phase.MANOEUVRE else 1
    return Cell.BONUS if attacker_pick == defender_pick == bonus_pick else _CELLS[(defender_pick - attacker_pick) % 3]


def sets_two_dice(attacker: Role, phase: Phase) -> bool:
    """Then the Attacker's pick is the number that it leaves out."""
    return attacker == Role.INTERCEPTOR and phase in (Phase.INTERCEPTION, Phase.MANOEUVRE)


def pick_names(attacker: Role, phase: Phase, seat: int) -> tuple[str, ...]:
    names = TABLES[phase].picks[seat]
    if seat == ATTACKER and sets_two_dice(attacker, phase):
        return tuple("_and_".join(name for name in names if name != left_out) for left_out in names)
    return names


def action_name(state: State, seat: int, action: int, attacker: Role = Role.FIGHTER, legal: Sequence[int] = ()) -> str:
    if state.phase == Phase.VOLLEY and (use := use_of(action)).missiles < len(LIMITS):
        return "_and_".join([*use.rules, LIMITS[use.missiles]])
    if state.phase == Phase.VOLLEY and action == USE_NOTHING == max(legal, default=0):
        return "any_missiles"
    if action in PICKS and state.phase is Phase.KEEP:
        return f"keep_{TABLES[state.table].picks[seat][action]}"
    if action in PICKS and state.phase in TABLES:
        return pick_names(attacker, state.phase, seat)[action]
    return ELECTIVE_ACTIONS[action]


@Rule
def winner_and_lead(dice: Dice, cell: Cell, advantage: int, edge: int = 0) -> tuple[int, bool]:
    """Who wins an Interception or Manoeuvre cell, where the Attacker's stat is `advantage` above the Defender's.

    Its `edge` counts in a contest, but not toward the lead.
    """
    if cell == Cell.BONUS:
        advantage += dice.roll("bonus_die")
    attacker_wins = roll_off(dice, advantage + edge) if cell == Cell.CONTEST else cell != Cell.DEFENDER_WINS
    return (ATTACKER, advantage >= LEAD) if attacker_wins else (DEFENDER, -advantage >= LEAD)


@Rule
def first_to_shoot(dice: Dice, cell: Cell, advantage: int) -> int:
    """Who wins an Attack cell, where the Attacker's role is `advantage` places before the Defender's."""
    if cell == Cell.CONTEST:
        return ATTACKER if (advantage > 0 if advantage else roll_off(dice, 0)) else DEFENDER
    return DEFENDER if cell == Cell.DEFENDER_WINS else ATTACKER
