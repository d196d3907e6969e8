"""A player's turn: what is asked of whom, and what each answer does."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.altitude import assault, movement, shooting
from flyer_env.games.altitude.actions import Phase
from flyer_env.games.altitude.levels import Place
from flyer_env.games.altitude.state import Battle
from flyer_env.games.skirmish import decisions, moving
from flyer_env.games.skirmish.actions import ENTRIES, FIRST_ENTRY, HOLD
from flyer_env.games.skirmish.shooting import offer_holding, offer_targets


def _open(battle: Battle, dice: Dice, phase: int, seat: int) -> None:
    match phase:
        case Phase.MOVEMENT:
            if seat == 0:
                battle.begin_turn(dice)
            battle.in_turn(battle.force(seat), Phase.LEVEL)
        case Phase.ENEMY_RUNS:
            battle.in_turn(battle.force(1 - seat), Phase.RUN_TURN)
        case Phase.SHOOTING:
            shooting.spot_hidden(battle, dice)
            battle.in_turn(battle.force(seat), Phase.TARGET)
        case Phase.ENEMY_RUN_ATTACKS:
            battle.in_turn(battle.force(1 - seat), Phase.RUN_TARGET)
        case Phase.ASSAULTS:
            battle.in_turn(battle.force(seat), Phase.ASSAULT)
        case Phase.AFTER_ASSAULTS:
            battle.in_turn(range(len(battle.units)), Phase.FALL_BACK)
        case Phase.END_OF_TURN:
            if seat == 0 or battle.next_turn(dice):
                battle.then(Phase.MOVEMENT, 1 - seat)
            return
    battle.then(phase + 1, seat)


def ask(battle: Battle, step: Step) -> bool:
    phase, seat, number, _ = step
    if number == NOBODY or not battle.units[number].life:
        return number != NOBODY
    unit = battle.units[number]
    running = unit.place == Place.RUN
    match phase:
        case _ if phase < Phase.LEVEL:
            decisions.ask(battle, step)
        case Phase.EDGE if not unit.on_table:
            battle.offer_several(seat, FIRST_ENTRY, ENTRIES)
        case Phase.SECOND_TURN if unit.is_flying and unit.turned:
            movement.offer_turns(battle, seat, number)
        case Phase.LEVEL:
            movement.offer_levels(battle, seat, number)
        case Phase.TURN | Phase.RUN_TURN if unit.is_flying and running == (phase == Phase.RUN_TURN):
            movement.offer_turns(battle, seat, number)
        case Phase.DISTANCE if unit.is_flying:
            movement.offer_distances(battle, seat, number)
        case Phase.WALK if not unit.is_flying:
            moving.offer_walks(battle, seat, number)
        case Phase.TARGET | Phase.RUN_TARGET if running == (phase == Phase.RUN_TARGET):
            offer_holding(battle, seat, number)
            if not unit.answered:
                offer_targets(battle, seat, number)
        case Phase.ASSAULT if battle.tables.profiles[number].trades_blows(unit.place):
            assault.offer_charges(battle, seat, number)
        case Phase.FALL_BACK if unit.beaten:
            movement.offer_climbs(battle, seat, number)
    return True


def play(battle: Battle, dice: Dice, step: Step, action: int, reply: int) -> None:
    phase, seat, unit, _ = step
    match phase:
        case _ if unit == NOBODY:
            _open(battle, dice, phase, seat)
        case _ if phase < Phase.LEVEL:
            decisions.play(battle, dice, step, action)
        case Phase.EDGE:
            movement.come_back(battle, dice, unit, action)
        case Phase.LEVEL:
            movement.choose_level(battle, dice, seat, unit, action)
        case Phase.TURN | Phase.RUN_TURN | Phase.SECOND_TURN:
            movement.turn(battle, dice, seat, unit, action)
        case Phase.DISTANCE:
            movement.fly(battle, dice, seat, unit, action)
        case Phase.WALK if action != HOLD:
            moving.walk(battle, dice, seat, unit, action)
        case Phase.TARGET | Phase.RUN_TARGET:
            shooting.fire(battle, dice, seat, unit, action)
        case Phase.ASSAULT if action != HOLD:
            assault.assault(battle, dice, unit, battle.target_of(seat, action))
        case Phase.FALL_BACK:
            assault.fall_back(battle, dice, unit, action)
