"""The three tactics tables, and who wins a cell."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from flyer_env.dice import Dice, Rule, roll_off
from flyer_env.games.dogfight.state import ATTACKER, DEFENDER, Phase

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
    bonus_pick: int

    def cell(self, attacker_pick: int, defender_pick: int) -> Cell:
        if attacker_pick == defender_pick == self.bonus_pick:
            return Cell.BONUS
        return _CELLS[(defender_pick - attacker_pick) % 3]


_CELLS = tuple(Cell)

TABLES = {
    Phase.INTERCEPTION: Table((("track", "climb", "pursue"), ("head_for_the_clouds", "loop", "dive")), "Pursuit", 2),
    Phase.MANOEUVRE: Table((("wingover", "snap_turn", "side_slip"), ("circle", "barrel_roll", "stall")), "Agility", 0),
    Phase.ATTACK: Table((("roll_left", "tail", "roll_right"), ("break_left", "hold_steady", "break_right")), "role", 1),
}


@Rule
def winner_and_lead(dice: Dice, cell: Cell, advantage: int, edge: int = 0) -> tuple[int, bool]:
    """Who wins an Interception or Manoeuvre cell, where the Attacker's stat is `advantage` above the Defender's.

    Its `edge` counts in a contest, but not toward the lead.
    """
    if cell is Cell.BONUS:
        advantage += dice.roll("bonus die")
    attacker_wins = roll_off(dice, advantage + edge) if cell is Cell.CONTEST else cell is not Cell.DEFENDER_WINS
    return (ATTACKER, advantage >= LEAD) if attacker_wins else (DEFENDER, -advantage >= LEAD)


@Rule
def first_to_shoot(dice: Dice, cell: Cell, advantage: int) -> int:
    """Who wins an Attack cell, where the Attacker's role is `advantage` places before the Defender's."""
    if cell is Cell.CONTEST:
        return ATTACKER if (advantage > 0 if advantage else roll_off(dice, 0)) else DEFENDER
    return DEFENDER if cell is Cell.DEFENDER_WINS else ATTACKER
