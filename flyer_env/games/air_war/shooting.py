"""Choosing targets: the Shooting phase, bombs, interceptors and Jinking."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.air_war import damage, flight, objectives, patterns, recovery, troops, wrecks
from flyer_env.games.air_war.actions import FIRST_TARGET, FLAT_OUT, PASS
from flyer_env.games.air_war.engagements import bearing_to, passed_over, range_to
from flyer_env.games.air_war.fire_plan import can_attack
from flyer_env.games.air_war.state import Battle, Phase, Place
from flyer_env.games.air_war.tables import Hazard
from flyer_env.games.dogfight.state import JINK
from flyer_env.rules.geometry import bears
from flyer_env.rules.gun import bit_count


def begin_shooting(battle: Battle, dice: Dice, seat: int) -> None:
    dice.emit("shooting_phase", seat=seat)
    for wing in battle.tables.sides[seat].flights:
        if patterns.benefits(battle.units[wing[0]]) & patterns.OMNISCIENT:
            battle.then(Phase.STUDY, seat, wing[0])
    for unit in battle.tables.sides[seat].units:
        if battle.units[unit].on_table or (
            battle.units[unit].place == Place.ABOARD and battle.tables.profiles[unit].repairs
        ):
            battle.then(Phase.FIRE, seat, unit)


def _might_reach(battle: Battle, unit: int, target: int) -> bool:
    """A quick test that spares the full one."""
    if not (battle.units[unit].on_table and battle.units[target].on_table and objectives.has_ammunition(battle, unit)):
        return False
    inches, bearing, weapons = (
        range_to(battle, unit, target),
        bearing_to(battle, unit, target),
        battle.units[unit].weapons,
    )
    for gun in battle.sheet(unit).guns:
        if weapons & gun.bits and inches <= gun.range and not gun.bomb and bears(gun.arc, bearing):
            return True
    return False


def _offer_targets(battle: Battle, step: Step) -> None:
    for enemy in battle.tables.sides[1 - step.seat].units if battle.units[step.unit].weapons else range(0):
        named = enemy in (step.other, battle.second_target)
        if (
            not named
            and _might_reach(battle, step.unit, enemy)
            and can_attack(battle, Step(Phase.VOLLEY, step.seat, step.unit, enemy))
        ):
            battle.offer_target(step.seat, enemy)


def ask_fire(battle: Battle, step: Step) -> None:
    """In place of shooting it may hold its fire, run or go Flat Out, or make a repair."""
    battle.offer(step.seat, PASS)
    if not battle.units[step.unit].sped:
        flies = battle.tables.profiles[step.unit].flyer
        if flight.flat_out_moves(battle, step.unit) != 0 if flies else troops.can_walk(battle, step.unit):
            battle.offer(step.seat, FLAT_OUT)
        recovery.offer_repairs(battle, step)
    _offer_targets(battle, step)


def ask_intercept(battle: Battle, step: Step) -> None:
    ready = _might_reach(battle, step.unit, step.other) and not battle.units[step.unit].intercepted
    if ready and can_attack(battle, step._replace(phase=Phase.INTERCEPTING_VOLLEY)):
        battle.offer(step.seat, PASS)
        battle.offer_target(step.seat, step.other)


def ask_bomb(battle: Battle, step: Step) -> None:
    """Even as it leaves the table."""
    unit = battle.units[step.unit]
    if unit.hull_points and not (unit.hovering or unit.bombed):
        battle.offer(step.seat, PASS)
        for enemy in battle.tables.sides[1 - step.seat].units:
            if passed_over(battle, step.unit, enemy) and can_attack(
                battle, Step(Phase.BOMBING, step.seat, step.unit, enemy)
            ):
                battle.offer_target(step.seat, enemy)


def attack_of(battle: Battle, step: Step, action: int) -> Step:
    """The step in which the dice are rolled, if this one names that target."""
    phase = (
        Phase.BOMBING
        if step.phase == Phase.BOMB
        else Phase.INTERCEPTING_VOLLEY
        if step.phase == Phase.INTERCEPT
        else Phase.VOLLEY
    )
    return Step(phase, step.seat, step.unit, battle.target_of(step.seat, action))


def choose_target(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    seat, unit, profile = step.seat, step.unit, battle.tables.profiles[step.unit]
    if action == FLAT_OUT:
        battle.units[unit].sped = True
        for phase in (Phase.PIVOT, Phase.FLAT_OUT, Phase.LAST_PIVOT):
            if battle.units[unit].hovering or phase == Phase.FLAT_OUT:
                battle.then(phase if profile.flyer else Phase.RUN, seat, unit)
        battle.then(Phase.HALT, seat, unit)
    elif PASS < action < FIRST_TARGET:
        recovery.repair(battle, dice, unit, action)
    elif action != PASS and objectives.finds_ammunition(battle, dice, unit):
        attack = attack_of(battle, step, action)
        _aim_at(battle, dice, unit, attack.other, step.phase == Phase.BOMB)
        for _ in range(profile.splits if step.phase == Phase.FIRE else 0):
            battle.then(Phase.SPLIT, seat, unit, attack.other)
        if battle.units[unit].weapons & battle.sheet(unit).one_use and step.phase != Phase.BOMB:
            battle.then(Phase.MISSILES, seat, unit, attack.other)
        if battle.units[unit].weapons & profile.two_modes:
            battle.then(Phase.FIRING_MODE, seat, unit, attack.other)
        battle.then(attack.phase, seat, unit, attack.other)


def _aim_at(battle: Battle, dice: Dice, unit: int, target: int, bombs: bool) -> None:
    dice.emit("bombs" if bombs else "fires_at", unit=unit, target=target, inches=range_to(battle, unit, target))
    if battle.tables.profiles[target].flyer:
        battle.then(Phase.JINK, battle.tables.profiles[target].seat, target, unit)


def ask_split(battle: Battle, step: Step) -> None:
    """One that names no second target is not asked for a third."""
    may_have_two = len(battle.agenda) > 1 and battle.agenda[-2].phase == Phase.SPLIT
    first = may_have_two or battle.tables.profiles[step.unit].splits == 1
    if bit_count(battle.units[step.unit].weapons) > 1 and (first or battle.second_target != NOBODY):
        battle.offer(step.seat, PASS)
        _offer_targets(battle, step)


def split(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    if action != PASS:
        target = battle.target_of(step.seat, action)
        if battle.second_target == NOBODY:
            battle.second_target = target
        else:
            battle.third_target = target
        _aim_at(battle, dice, step.unit, target, False)


def ask_jink(battle: Battle, step: Step) -> None:
    unit, traits = battle.units[step.unit], battle.sheet(step.unit).traits
    unable = traits.super_heavy or (traits.cannot_jink and not unit.hovering)
    if unit.on_table and not (unit.jinking or unit.immobilised or unable):
        battle.offer(step.seat, JINK)
        battle.offer(step.seat, PASS)


def jink(battle: Battle, dice: Dice, unit: int, action: int) -> None:
    if action == JINK:
        battle.units[unit].jinking = True
        dice.emit("jinks", unit=unit)


def ask_strike(battle: Battle, step: Step) -> None:
    """`meteoric_descent`."""
    if battle.units[step.unit].hull_points and not battle.units[step.unit].hovering:
        battle.offer(step.seat, PASS)
        for enemy in battle.tables.sides[1 - step.seat].units:
            if passed_over(battle, step.unit, enemy):
                battle.offer_target(step.seat, enemy)


def strike(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    if action != PASS:
        target, battle.units[step.unit].struck = battle.target_of(step.seat, action), True
        dice.emit("strikes", unit=step.unit, target=target)
        damage.suffer(battle, dice, target, Hazard.METEOR, dice.roll("hits", 3) if battle.zooms(target) else 1)
        wrecks.clear(battle, dice, step.unit)
