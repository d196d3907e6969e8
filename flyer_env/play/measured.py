"""A Dogfight's state as someone at a table gives it: measured with a tape, and without the `lead`."""

from __future__ import annotations

from collections.abc import Mapping
from math import ceil
from typing import Any

from flyer_env.dice import Tape
from flyer_env.documents import keyword
from flyer_env.errors import InputError
from flyer_env.games.base import Game
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.rules import Matchup, contest
from flyer_env.games.dogfight.state import ATTACKER, DISTANCES, TURNS, Phase, State
from flyer_env.games.dogfight.tables import Cell, winner_and_lead
from flyer_env.rules.geometry import mounts_covering, turn_between
from flyer_env.tactics import full_game

SLACK = 0.5
"""Inches by which a tape may read over."""
_STEP = DISTANCES[1] - DISTANCES[0]
_TABLE_BEFORE = {Phase.RANGE: Phase.INTERCEPTION, Phase.PIVOT: Phase.MANOEUVRE}


def exact_state(game: Game[Any], given: Mapping[str, Any]) -> Mapping[str, Any]:
    """The public state that is meant. Whatever is not a measurement is left for the game to check."""
    is_nested = isinstance(given.get("dogfight"), Mapping)
    if not (is_nested or isinstance(full_game(game), Dogfight)):
        return given
    fight = dict(given["dogfight"] if is_nested else given)
    whole = {**given, "dogfight": fight} if is_nested else fight
    for name, rounded in (("distance", _distance), ("attacker_turn", _turn), ("defender_turn", _turn)):
        if type(fight.get(name)) in (int, float) and abs(fight[name]) <= 360:
            fight[name] = rounded(fight[name])
    if "lead" not in fight and keyword(fight.get("phase")) in tuple(_TABLE_BEFORE):
        bonus_die, fight["lead"] = fight.pop("bonus_die", None), False
        fight["lead"] = _lead(*_dogfight_in(game, game.parse_state(whole)), bonus_die)
    return whole


def _distance(inches: float) -> int:
    """Up to the next step, because a gun that reaches 24" does not reach 25"."""
    if not 0 < inches <= DISTANCES[-1] + SLACK:
        raise InputError(f'state: distance: should be above 0 and at most {DISTANCES[-1]}", got {inches:g}')
    return max(DISTANCES[0], _STEP * ceil((inches - SLACK) / _STEP))


def _turn(degrees: float) -> int:
    """The turn that shows the same armour, and leaves the same guns bearing."""
    return next(turn for turn in TURNS if mounts_covering(turn) == mounts_covering(turn_between(0, degrees)))


def _lead(matchup: Matchup, fight: State, bonus_die: object) -> bool:
    cell = Cell.ATTACKER_WINS if fight.winner == ATTACKER else Cell.DEFENDER_WINS
    faces = []
    if bonus_die is not None:
        if type(bonus_die) is not int or not 1 <= bonus_die <= 6 or cell is Cell.DEFENDER_WINS:
            raise InputError("state: bonus_die: should be from 1 to 6, and only an Attacker that has won rolls one")
        cell, faces = Cell.BONUS, [bonus_die]
    advantage, _ = contest(matchup, fight._replace(phase=_TABLE_BEFORE[fight.phase]))
    return winner_and_lead(Tape(faces), cell, advantage)[1]


def _dogfight_in(game: Any, state: Any) -> tuple[Matchup, State]:
    from flyer_env.games.aces_high.game import AcesHigh
    from flyer_env.games.air_war.dogfights import matchup_of

    if isinstance(game, Dogfight):
        return game.matchup, state
    if isinstance(game, AcesHigh):
        return game.dogfight(state, state.target).matchup, state.fight
    return matchup_of(state, state.now), state.fight
