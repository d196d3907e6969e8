"""The order of play, from setting up to the last turn."""

from __future__ import annotations

from flyer_env.dice import Dice, roll_off
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.air_war import (
    arrivals,
    cargo,
    dogfights,
    fire_plan,
    flight,
    movement,
    objectives,
    patterns,
    recovery,
    reserves,
    score,
    shooting,
    troops,
    wrecks,
)
from flyer_env.games.air_war.actions import SECOND_MODE
from flyer_env.games.air_war.state import DECISIONS, Battle, Phase
from flyer_env.games.dogfight.state import USE_NOTHING, WAIT


def ask(battle: Battle, step: Step) -> bool:
    match step.phase:
        case Phase.SET_UP | Phase.REGROUP:
            battle.offer(0, WAIT)
            battle.offer(1, WAIT)
        case Phase.OPT_IN:
            dogfights.ask_opt_in(battle)
        case Phase.COMMAND:
            dogfights.ask_command(battle)
        case Phase.PAIR:
            dogfights.ask_pair(battle, step.seat)
        case Phase.DOGFIGHT:
            dogfights.ask_fight(battle, step)
        case Phase.CRASH_SITE:
            wrecks.ask_crash_site(battle, step.seat)
        case Phase.RESERVE_MODIFIER:
            reserves.ask_modifier(battle, step.seat)
        case Phase.RESERVES:
            reserves.ask_formation(battle, step.seat)
        case Phase.MODE:
            flight.ask_mode(battle, step)
        case Phase.ENTRY:
            arrivals.ask_entry(battle, step)
        case Phase.PIVOT | Phase.BREAK_TURN:
            flight.ask_pivot(battle, step)
        case Phase.MOVE | Phase.CARRY_ON:
            flight.ask_move(battle, step)
        case Phase.BREAK_POINT:
            flight.ask_break_point(battle, step)
        case Phase.LAST_PIVOT:
            flight.ask_last_pivot(battle, step)
        case Phase.CALL:
            reserves.ask_call(battle, step)
        case Phase.BOOST:
            flight.ask_boost(battle, step)
        case Phase.EDGE:
            arrivals.ask_edge(battle, step)
        case Phase.FORM_UP:
            arrivals.ask_form_up(battle, step)
        case Phase.PATTERN:
            patterns.ask_pattern(battle, step)
        case Phase.STUDY:
            patterns.ask_study(battle, step)
        case Phase.DROP:
            objectives.ask_drop(battle, step)
        case Phase.MYSTERY:
            objectives.ask_mystery(battle, step)
        case Phase.DISEMBARK:
            cargo.ask_disembark(battle, step)
        case Phase.SPOT:
            cargo.ask_spot(battle, step)
        case Phase.EMBARK:
            cargo.ask_embark(battle, step)
        case Phase.ADVANCE | Phase.RUN:
            troops.ask_advance(battle, step)
        case Phase.PACE:
            troops.ask_pace(battle, step)
        case Phase.STRIKE:
            shooting.ask_strike(battle, step)
        case Phase.SPLIT:
            shooting.ask_split(battle, step)
        case Phase.MISSILES:
            fire_plan.ask_missiles(battle, step)
        case Phase.FIRING_MODE:
            fire_plan.ask_mode(battle, step)
        case Phase.BOMB:
            shooting.ask_bomb(battle, step)
        case Phase.INTERCEPT:
            shooting.ask_intercept(battle, step)
        case Phase.FIRE:
            shooting.ask_fire(battle, step)
        case Phase.FLAT_OUT:
            flight.offer_moves(battle, step.seat, flight.flat_out_moves(battle, step.unit))
        case Phase.JINK:
            shooting.ask_jink(battle, step)
        case Phase.VOLLEY | Phase.INTERCEPTING_VOLLEY:
            fire_plan.ask_uses(battle, step)
    return step.phase < DECISIONS


def play(battle: Battle, dice: Dice, step: Step, action: int, reply: int) -> None:
    match step.phase:
        case Phase.SET_UP:
            _set_up(battle, dice)
        case Phase.GAME_TURN:
            _begin_turn(battle, dice)
        case Phase.OPT_IN:
            dogfights.opt_in(battle, dice, action, reply)
        case Phase.COMMAND:
            dogfights.command(battle, dice, action, reply)
        case Phase.PAIR:
            dogfights.choose_pair(battle, dice, step.seat, action)
        case Phase.DOGFIGHT:
            dogfights.fight(battle, dice, step, action, reply)
        case Phase.AFTERMATH:
            dogfights.aftermath(battle, dice, step)
        case Phase.CRASH_SITE:
            wrecks.place_crash(battle, dice, step, action)
        case Phase.SUPERIORITY:
            reserves.find_superiority(battle, dice)
            _plan_player_turns(battle)
        case Phase.RESERVE_MODIFIER:
            reserves.choose_modifier(battle, dice, step.seat, action)
        case Phase.RUNNING_REPAIRS:
            recovery.make_running_repairs(battle, dice, step.seat)
        case Phase.RESERVES:
            reserves.roll_reserves(battle, dice, step.seat, action)
        case Phase.MOVEMENT:
            movement.begin(battle, dice, step.seat)
        case Phase.MODE:
            flight.choose_mode(battle, dice, step, action)
        case Phase.ENTRY:
            arrivals.enter(battle, dice, step, action)
        case Phase.PIVOT | Phase.BREAK_TURN | Phase.LAST_PIVOT:
            flight.pivot(battle, dice, step, action)
        case Phase.MOVE | Phase.CARRY_ON:
            flight.move(battle, dice, step, action)
        case Phase.BREAK_POINT:
            flight.attempt_break_turn(battle, dice, step, action)
        case Phase.CALL:
            reserves.call(battle, dice, step, action)
        case Phase.BOOST:
            flight.boost(battle, dice, step.unit, action)
        case Phase.EDGE:
            arrivals.choose_edge(battle, step, action)
        case Phase.FORM_UP:
            arrivals.form_up(battle, dice, step, action)
        case Phase.HALT:
            movement.halt(battle, dice, step)
        case Phase.PATTERN:
            patterns.take_pattern(battle, dice, step.unit, action)
        case Phase.STUDY:
            patterns.study(battle, dice, step, action)
        case Phase.DROP:
            objectives.drop(battle, dice, step.unit, action)
        case Phase.MYSTERY:
            objectives.identify(battle, dice, step.unit, action)
        case Phase.DISEMBARK:
            cargo.disembark(battle, step, action)
        case Phase.SPOT:
            cargo.get_out(battle, dice, step, action)
        case Phase.EMBARK:
            cargo.embark(battle, dice, step, action)
        case Phase.ADVANCE | Phase.RUN:
            troops.advance(battle, dice, step, action)
        case Phase.PACE:
            troops.go_on(battle, dice, step.unit, action)
        case Phase.STRIKE:
            shooting.strike(battle, dice, step, action)
        case Phase.SPLIT:
            shooting.split(battle, dice, step, action)
        case Phase.MISSILES:
            battle.missiles = fire_plan.missiles_named(action)
        case Phase.FIRING_MODE:
            battle.second_mode = action == SECOND_MODE
        case Phase.SHOOTING:
            shooting.begin_shooting(battle, dice, step.seat)
        case Phase.FIRE | Phase.INTERCEPT | Phase.BOMB:
            shooting.choose_target(battle, dice, step, action)
        case Phase.FLAT_OUT:
            flight.go_flat_out(battle, dice, step.unit, action)
        case Phase.JINK:
            shooting.jink(battle, dice, step.unit, action)
        case Phase.VOLLEY | Phase.INTERCEPTING_VOLLEY | Phase.BOMBING:
            fire_plan.shoot(battle, dice, step, USE_NOTHING if step.phase == Phase.BOMBING else action)
            if score.is_decided(battle):
                _end_battle(battle, dice)
        case Phase.RECOVERY:
            recovery.recover(battle, dice, step.seat)
        case Phase.TURN_END:
            _end_turn(battle, dice)


def _set_up(battle: Battle, dice: Dice) -> None:
    tables = battle.tables
    for unit, profile in enumerate(tables.profiles):
        if profile.leader_table:
            dice.emit("leads_wing", unit=unit)
            result = profile.leader_table[(dice.roll("wing_leader_table") - 1) // 2]
            talent = profile.talents[result[(dice.roll("wazbom_row") - 1) // 2 if len(result) > 1 else 0]]
            battle.units[unit].ability = talent.ability
            dice.emit("ability", ability=talent.ability)
    # In the sky alone, nothing but a choice of Combined Formation can depend on who goes first.
    if tables.first != NOBODY:
        dice.emit("seize_the_initiative", seat=1 - tables.first)
        battle.first = tables.first ^ int(dice.test(6))
        dice.emit("goes_first", seat=battle.first)
    elif tables.has_table or tables.sides[0].detachment or tables.sides[1].detachment:
        dice.emit("roll_for_first")
        battle.first = 0 if roll_off(dice, 0) else 1
        dice.emit("goes_first", seat=battle.first)
    if tables.night:
        dice.emit("roll_for_night")
        battle.night = dice.test(4)
    for _ in range(len(tables.objectives) if tables.mysteries else 0):
        battle.mysteries.append(0)
    for seat in range(2 if tables.has_table else 0):
        movement.check_patterns(battle, seat)
        for unit in tables.sides[seat].units if tables.mysteries else range(0):
            battle.then(Phase.MYSTERY, seat, unit)
    battle.then(Phase.GAME_TURN)


def _begin_turn(battle: Battle, dice: Dice) -> None:
    battle.turn += 1
    dice.emit("game_turn", turn=battle.turn)
    for unit in battle.units:
        unit.blooded, unit.killed = unit.killed, False
    battle.then(Phase.OPT_IN)
    battle.then(Phase.SUPERIORITY)


def _plan_player_turns(battle: Battle) -> None:
    for seat in (battle.first, 1 - battle.first):
        for phase in (Phase.RUNNING_REPAIRS, Phase.RESERVES, Phase.MOVEMENT, Phase.SHOOTING, Phase.RECOVERY):
            if battle.tables.has_table or phase == Phase.RESERVES:
                battle.then(phase, seat)
    battle.then(Phase.TURN_END)


def _end_turn(battle: Battle, dice: Dice) -> None:
    battle.reserve_modifiers[0] = battle.reserve_modifiers[1] = 0
    battle.night, last_sure = False, battle.tables.sure_turns
    decided = score.is_wiped_out(battle, 0) or score.is_wiped_out(battle, 1) or score.is_decided(battle)
    plays_on = battle.turn < battle.tables.turns and not decided
    if not battle.tables.has_table:
        dogfights.forget_what_is_settled(battle)
        plays_on = plays_on and (battle.has_reserves(0) or battle.has_reserves(1))
    if plays_on and battle.turn >= last_sure:
        dice.emit("roll_to_go_on")
        plays_on = dice.test(3 + battle.turn - last_sure)
    if plays_on:
        battle.then(Phase.GAME_TURN)
    else:
        _end_battle(battle, dice)


def _end_battle(battle: Battle, dice: Dice) -> None:
    battle.first = NOBODY
    battle.agenda.clear()
    for unit in range(len(battle.units)):
        if score.is_stranded(battle, unit):
            dice.emit("stranded", unit=unit)
    dice.emit("battle_over")
