"""The order of play, from setting up to the last turn."""

from __future__ import annotations

from flyer_env.dice import Dice, roll_off
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.air_war import cargo, dogfights, flight, recovery, reserves, shooting
from flyer_env.games.air_war.state import Battle, Phase
from flyer_env.games.dogfight.state import WAIT

LAST_SURE_TURN = 5
"""After it the battle goes on with a roll of 3+, and then 4+."""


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
            shooting.ask_crash_site(battle, step.seat)
        case Phase.RESERVE_MODIFIER:
            reserves.ask_modifier(battle, step.seat)
        case Phase.RESERVES:
            reserves.ask_formation(battle, step.seat)
        case Phase.MODE:
            flight.ask_mode(battle, step)
        case Phase.ENTRY:
            flight.ask_entry(battle, step)
        case Phase.PIVOT | Phase.BREAK_TURN:
            flight.ask_pivot(battle, step)
        case Phase.MOVE | Phase.CARRY_ON:
            flight.ask_move(battle, step)
        case Phase.BREAK_POINT:
            flight.ask_break_point(battle, step)
        case Phase.LAST_PIVOT:
            flight.ask_last_pivot(battle, step)
        case Phase.DISEMBARK | Phase.EMBARK:
            cargo.ask_doors(battle, step)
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
            shooting.ask_uses(battle, step)
    return step.phase < Phase.GAME_TURN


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
            shooting.place_crash(battle, dice, step, action)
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
            flight.begin_movement(battle, dice, step.seat)
        case Phase.MODE:
            flight.choose_mode(battle, dice, step, action)
        case Phase.ENTRY:
            flight.enter(battle, dice, step, action)
        case Phase.PIVOT | Phase.BREAK_TURN | Phase.LAST_PIVOT:
            flight.pivot(battle, dice, step.unit, action)
        case Phase.MOVE | Phase.CARRY_ON:
            flight.move(battle, dice, step, action)
        case Phase.BREAK_POINT:
            flight.attempt_break_turn(battle, dice, step, action)
        case Phase.DISEMBARK | Phase.EMBARK:
            cargo.open_doors(battle, dice, step, action)
        case Phase.BOMB:
            shooting.bomb(battle, dice, step, action)
        case Phase.SHOOTING:
            shooting.begin_shooting(battle, dice, step.seat)
        case Phase.FIRE | Phase.INTERCEPT:
            shooting.choose_target(battle, dice, step, action)
        case Phase.FLAT_OUT:
            flight.go_flat_out(battle, dice, step.unit, action)
        case Phase.JINK:
            shooting.jink(battle, dice, step.unit, action)
        case Phase.VOLLEY | Phase.INTERCEPTING_VOLLEY:
            shooting.shoot(battle, dice, step, action)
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
    if tables.has_table or tables.sides[0].detachment or tables.sides[1].detachment:
        dice.emit("roll_for_first")
        battle.first = 0 if roll_off(dice, 0) else 1
        dice.emit("goes_first", seat=battle.first)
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
    plays_on = battle.turn < battle.tables.turns
    if not battle.tables.has_table:
        dogfights.forget_what_is_settled(battle)
        plays_on = plays_on and (battle.has_reserves(0) or battle.has_reserves(1))
    if plays_on and battle.turn >= LAST_SURE_TURN:
        dice.emit("roll_to_go_on")
        plays_on = dice.test(3 + battle.turn - LAST_SURE_TURN)
    if plays_on:
        battle.then(Phase.GAME_TURN)
    else:
        battle.first = NOBODY
        dice.emit("battle_over")
