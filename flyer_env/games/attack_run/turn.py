"""The game turn: what is asked of whom, and what each answer does."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.attack_run import actions, attacks, flight, ground
from flyer_env.games.attack_run.actions import ENTRIES, TURNS, Phase, Place
from flyer_env.games.attack_run.state import AIR, GROUND, Battle
from flyer_env.games.skirmish.shooting import offer_targets
from flyer_env.games.skirmish.state import HOLD


def _open(battle: Battle, dice: Dice, phase: int) -> None:
    match phase:
        case Phase.ARRIVALS:
            battle.begin_turn(dice)
            flight.roll_arrivals(battle, dice)
            battle.in_turn(battle.flyers, Phase.EDGE)
        case Phase.AIR_MOVEMENT:
            battle.in_turn(battle.troops, Phase.MOVE)
        case Phase.AIR_SHOOTING:
            battle.in_turn(battle.force(AIR), Phase.TARGET)
        case Phase.END_OF_AIR_TURN:
            battle.in_turn(battle.flyers, Phase.END_HOVER)
        case Phase.GROUND_MOVEMENT:
            battle.recover(AIR)
            for unit in battle.units:
                unit.origin = unit.at
            if ground.enemy_in_sight(battle):
                battle.in_turn(battle.force(GROUND), Phase.MOVE)
        case Phase.RUNS:
            battle.in_turn(battle.flyers, Phase.HALT)
        case Phase.GROUND_SHOOTING:
            battle.in_turn(battle.force(GROUND), Phase.FLAK)
        case Phase.ATTACKS:
            battle.recover(GROUND)
            battle.in_turn(battle.flyers, Phase.PIVOT)
        case Phase.HOVER_ATTACKS:
            battle.in_turn(battle.flyers, Phase.HOVER_TARGET)
        case Phase.DEPARTURES:
            flight.end_runs(battle, dice)
            battle.in_turn(battle.flyers, Phase.TAKE_OFF)
        case Phase.ASSAULTS:
            battle.in_turn(battle.force(GROUND), Phase.ASSAULT)
        case Phase.END_OF_TURN:
            if battle.next_turn(dice):
                battle.then(Phase.ARRIVALS)
            return
    battle.then(phase + 1)


def ask(battle: Battle, step: Step) -> bool:
    phase, seat, number, _ = step
    if number == NOBODY or not battle.units[number].life:
        return number != NOBODY
    unit, profile = battle.units[number], battle.tables.profiles[number]
    match phase:
        case Phase.EDGE if unit.place == Place.ARRIVING:
            battle.offer_several(seat, actions.FIRST_ENTRY, ENTRIES)
        case Phase.HEADING if unit.place == Place.EDGE:
            battle.offer_several(seat, actions.FIRST_TURN, len(TURNS))
        case Phase.MOVE if unit.place == Place.GROUND and unit.can_move:
            ground.offer_moves(battle, seat, number)
        case Phase.TARGET if unit.in_play:
            _offer_attacks(battle, number)
        case Phase.RELEASE:
            battle.offer(seat, HOLD)
            battle.offer_several(seat, actions.RELEASE_ONE, attacks.stores_in_hand(battle, number))
        case Phase.REROLL:
            _offer_or_hold(battle, actions.REROLL)
        case Phase.END_HOVER if unit.place == Place.HOVERING:
            _offer_or_hold(battle, actions.LEAVE)
        case Phase.HALT if unit.place == Place.EDGE:
            flight.offer_halts(battle, number)
        case Phase.HOVER if unit.place == Place.RUN and profile.vtol:
            _offer_or_hold(battle, actions.HOVER)
        case Phase.FLAK if unit.can_shoot:
            battle.offer(seat, actions.GROUND_FIRE)
            offer_targets(battle, seat, number)
        case Phase.PIVOT if unit.place == Place.RUN:
            flight.offer_pivots(battle, number)
        case Phase.UNLOAD if unit.place == Place.LANDED:
            flight.offer_unloading(battle, number)
        case Phase.HOVER_TARGET if unit.place == Place.HOVERING and unit.moved:  # later it fires in its own turn
            _offer_attacks(battle, number)
        case Phase.TAKE_OFF if unit.place == Place.LANDED and unit.can_move:
            _offer_or_hold(battle, actions.LEAVE)
        case Phase.ASSAULT if not profile.is_vehicle and unit.can_move:
            ground.offer_assaults(battle, number)
    return True


def _offer_or_hold(battle: Battle, action: int) -> None:
    battle.offer(AIR, HOLD)
    battle.offer(AIR, action)


def _offer_attacks(battle: Battle, number: int) -> None:
    flight.offer_unloading(battle, number)
    offer_targets(battle, AIR, number)


def play(battle: Battle, dice: Dice, step: Step, action: int, reply: int) -> None:
    phase, seat, unit, other = step
    if unit == NOBODY:
        _open(battle, dice, phase)
        return
    match phase:
        case Phase.FLAK:
            ground.flak(battle, dice, unit, action)
        case Phase.MOVE:
            ground.move(battle, dice, unit, action)
        case Phase.EDGE:
            flight.choose_edge(battle, unit, action)
        case Phase.HEADING:
            flight.choose_heading(battle, dice, unit, action)
        case Phase.HALT:
            flight.run(battle, dice, unit, action)
        case Phase.PIVOT:
            flight.pivot(battle, dice, unit, action)
        case Phase.RELEASE:
            attacks.release(battle, dice, unit, other, action)
        case Phase.REROLL:
            attacks.reroll(battle, dice, unit, other, action)
        case _ if action == actions.HOVER:
            flight.hover(battle, dice, unit)
        case _ if action == actions.UNLOAD:
            flight.unload(battle, dice, unit)
        case _ if action == actions.LEAVE:
            flight.fly_off(battle, dice, unit)
        case Phase.TARGET | Phase.HOVER_TARGET if action != HOLD:
            attacks.attack(battle, dice, unit, battle.target_of(seat, action))
        case Phase.ASSAULT if action != HOLD:
            ground.assault(battle, dice, unit, battle.target_of(seat, action))
