"""A player's turn: what is asked of whom, and what each answer does."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.attack_run import actions, flight, ground
from flyer_env.games.attack_run.actions import TURNS, Phase, Place
from flyer_env.games.attack_run.state import AIR, GROUND, Battle
from flyer_env.games.skirmish import decisions
from flyer_env.games.skirmish.actions import ENTRIES, FIRST_ENTRY, HOLD, REPAIR
from flyer_env.games.skirmish.damage import can_repair, repair
from flyer_env.games.skirmish.moving import can_stand
from flyer_env.games.skirmish.shooting import offer_holding, offer_targets, open_fire
from flyer_env.rules.geometry import heading_to


def _open(battle: Battle, dice: Dice, phase: int, seat: int) -> None:
    """The other seat's flyers make their runs in this turn."""
    match phase:
        case Phase.ARRIVALS:
            if seat == AIR:
                battle.begin_turn(dice)
            if seat == AIR or battle.turn < battle.tables.turns:  # else no turn is left for the run
                flight.roll_arrivals(battle, dice, seat)
                battle.in_turn(battle.flyers(seat), Phase.EDGE)
        case Phase.MOVEMENT:
            for unit in battle.force(seat):
                battle.units[unit].stand_still()
            if ground.has_cause_to_move(battle, seat):
                battle.in_turn(battle.troops(seat), Phase.MOVE)
        case Phase.RUNS:
            battle.in_turn(battle.flyers(1 - seat), Phase.HALT)
        case Phase.SHOOTING:
            battle.in_turn(battle.flyers(seat), Phase.TARGET)
            battle.in_turn(battle.troops(seat), Phase.FLAK if seat == GROUND else Phase.TARGET)
        case Phase.ATTACKS:
            for unit in battle.force(seat):
                battle.units[unit].recover()
            battle.in_turn(battle.flyers(1 - seat), Phase.PIVOT)
            battle.in_turn(battle.flyers(1 - seat), Phase.HOVER_TARGET)
        case Phase.DEPARTURES:
            flight.end_runs(battle, dice, 1 - seat)
            battle.in_turn(battle.flyers(1 - seat), Phase.TAKE_OFF)
        case Phase.ASSAULTS:
            if len(battle.flyers(1 - seat)):
                battle.in_turn(battle.troops(seat), Phase.ASSAULT)
            battle.in_turn(battle.flyers(seat), Phase.END_HOVER)
        case Phase.END_OF_TURN:
            if seat == AIR or battle.next_turn(dice):
                battle.then(Phase.ARRIVALS, 1 - seat)
            return
    battle.then(phase + 1, seat)


def ask(battle: Battle, step: Step) -> bool:
    phase, seat, number, _ = step
    if number == NOBODY or not battle.units[number].life:
        return number != NOBODY
    unit, profile = battle.units[number], battle.tables.profiles[number]
    match phase:
        case _ if phase < Phase.EDGE:
            decisions.ask(battle, step)
        case Phase.EDGE if unit.place == Place.ARRIVING:
            battle.offer_several(seat, FIRST_ENTRY, ENTRIES)
        case Phase.HEADING if unit.place == Place.EDGE:
            battle.offer_several(seat, actions.FIRST_TURN, len(TURNS))
        case Phase.MOVE if unit.place == Place.GROUND and unit.can_move:
            ground.offer_moves(battle, seat, number)
        case Phase.TARGET if unit.in_play:
            _offer_attacks(battle, seat, number)
        case Phase.END_HOVER if unit.place == Place.HOVERING:
            battle.offer_or_hold(seat, actions.LEAVE)
        case Phase.HALT if unit.place == Place.EDGE:
            flight.offer_halts(battle, seat, number)
        case Phase.HOVER if unit.place == Place.RUN and profile.vtol and can_stand(battle, number, unit.at, 1):
            battle.offer_or_hold(seat, actions.HOVER)
        case Phase.FLAK if unit.can_shoot and unit.in_play:
            if can_repair(battle, number):
                battle.offer(seat, REPAIR)
            battle.offer(seat, actions.GROUND_FIRE)
            offer_targets(battle, seat, number)
        case Phase.PIVOT if unit.place == Place.RUN:
            flight.offer_pivots(battle, seat, number)
        case Phase.UNLOAD if unit.place == Place.LANDED and battle.load(number):
            battle.offer_or_hold(seat, actions.UNLOAD)
        case Phase.HOVER_TARGET if unit.place == Place.HOVERING and unit.moved:  # later it fires in its own turn
            _offer_attacks(battle, seat, number)
        case Phase.TAKE_OFF if unit.place == Place.LANDED and not (unit.immobilised or unit.halted):
            battle.offer_or_hold(seat, actions.LEAVE)
        case Phase.ASSAULT if unit.place == Place.GROUND and not profile.is_vehicle and unit.can_move:
            ground.offer_assaults(battle, seat, number)
    return True


def _offer_attacks(battle: Battle, seat: int, number: int) -> None:
    offer_holding(battle, seat, number)
    if battle.units[number].place in actions.STOPPED and battle.load(number):
        battle.offer(seat, actions.UNLOAD)
    offer_targets(battle, seat, number)


def play(battle: Battle, dice: Dice, step: Step, action: int, reply: int) -> None:
    phase, seat, unit, _ = step
    match phase:
        case _ if unit == NOBODY:
            _open(battle, dice, phase, seat)
        case _ if phase < Phase.EDGE:
            decisions.play(battle, dice, step, action)
        case _ if action == HOLD:
            pass
        case _ if action == REPAIR:
            repair(battle, dice, unit)
        case Phase.FLAK:
            ground.flak(battle, dice, unit, action)
        case Phase.MOVE:
            ground.move(battle, dice, seat, unit, action)
        case Phase.EDGE:
            flight.choose_edge(battle, seat, unit, action)
        case Phase.HEADING:
            flight.choose_heading(battle, dice, unit, action)
        case Phase.HALT:
            flight.run(battle, dice, seat, unit, action)
        case Phase.PIVOT:
            flight.pivot(battle, dice, seat, unit, action)
        case Phase.ASSAULT:
            ground.assault(battle, dice, unit, battle.target_of(seat, action))
        case _ if action == actions.HOVER:
            flight.hover(battle, dice, unit)
        case _ if action == actions.UNLOAD:
            battle.unload(dice, unit)
        case _ if action == actions.LEAVE:
            flight.fly_off(battle, dice, unit)
        case _:
            shooter, target = battle.units[unit], battle.target_of(seat, action)
            if shooter.place == Place.HOVERING:
                shooter.heading = heading_to(shooter.at, battle.units[target].at)
            open_fire(battle, dice, unit, target)
