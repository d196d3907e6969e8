"""From a target to the dice: which weapons go to each target, how many missiles, which mode, and elective rules."""

from __future__ import annotations

from typing import NamedTuple

from flyer_env.datasheets.weapon import MAX_WEAPONS
from flyer_env.dice import Dice
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.engine.records import scratch
from flyer_env.games.air_war import damage, score, wrecks
from flyer_env.games.air_war.actions import ANY_MISSILES, FIRST_MODE, HOLD_MISSILES, SECOND_MODE
from flyer_env.games.air_war.engagements import Engagement, bombing, engagement, in_second_mode
from flyer_env.games.air_war.state import Battle, Phase
from flyer_env.games.air_war.volleys import TIE, Volley, best_volley, has_a_shot, mean_of
from flyer_env.games.dogfight import rules, scripted
from flyer_env.games.dogfight.state import USE_NOTHING, use_of
from flyer_env.rules.gun import Working, bit_count
from flyer_env.rules.volley import Use, aided, has_electives, marker_hits, markers_of, may_forge

_MOST_TARGETS = 3
_NEW_PULSE_BOMB = 2


class Plan(NamedTuple):
    second_target: int = NOBODY
    third_target: int = NOBODY
    missiles: int = MAX_WEAPONS
    second_mode: bool = False


def plan_of(battle: Battle) -> Plan:
    return Plan(battle.second_target, battle.third_target, battle.missiles, battle.second_mode)


def next_attack(battle: Battle) -> Step:
    """The step that will roll the volley which is being planned."""
    for place in range(len(battle.agenda) - 1, -1, -1):
        if Phase.VOLLEY <= battle.agenda[place].phase <= Phase.BOMBING:
            return battle.agenda[place]
    return Step(NOBODY)


def engagement_in(battle: Battle, attack: Step, second_mode: bool = False) -> Engagement:
    if attack.phase == Phase.BOMBING:
        engaged = bombing(battle, attack.unit, attack.other)
    else:
        engaged = engagement(battle, attack.unit, attack.other, attack.phase == Phase.INTERCEPTING_VOLLEY)
    return in_second_mode(battle, attack.unit, engaged) if second_mode else engaged


def _gains_by_second_mode(battle: Battle, attack: Step) -> bool:
    if not battle.units[attack.unit].weapons & battle.tables.profiles[attack.unit].two_modes:
        return False
    engaged = engagement_in(battle, attack, True)
    return has_a_shot(engaged._replace(weapons=engaged.weapons & battle.tables.profiles[attack.unit].two_modes))


def can_attack(battle: Battle, attack: Step) -> bool:
    return has_a_shot(engagement_in(battle, attack)) or _gains_by_second_mode(battle, attack)


def stake_of(battle: Battle, unit: int) -> float:
    """What destroying it would be worth."""
    damaged = 0.0 if battle.tables.mission else score.share_damaged(battle, unit)
    return battle.tables.profiles[unit].worth * (1 - damaged)


def value_of(battle: Battle, target: int, harm: float) -> float:
    return stake_of(battle, target) * min(1.0, harm / max(1, battle.units[target].hull_points))


# Sharing the weapons out


class Share(NamedTuple):
    target: int
    weapons: Working


def _share_out(battle: Battle, attack: Step, plan: Plan, shares: list[Share]) -> None:
    """Each further target takes the weapon that harms it most. The first target comes last, with all that is left."""
    left, guns = battle.units[attack.unit].weapons, battle.sheet(attack.unit).guns
    for target in (plan.second_target, plan.third_target):
        if target != NOBODY and battle.units[target].on_table:
            engaged, best, most = engagement_in(battle, attack._replace(other=target), plan.second_mode), NOBODY, 0.0
            for line, gun in enumerate(engaged.shooter.guns):
                ready = left & engaged.weapons & gun.bits != 0 and (plan.missiles > 0 or not gun.traits.one_use)
                mean = mean_of(engaged, gun, False) if ready else 0.0
                best, most = (line, mean) if mean > most + TIE else (best, most)
            if best != NOBODY:
                shares.append(Share(target, guns[best].first(1)))
                left = guns[best].without(left, 1)
    shares.append(Share(attack.other, left))
    if len(shares) > 1 and battle.sheet(attack.unit).traits.super_heavy:
        for line in range(len(guns)):
            _send_where_it_harms_most(battle, attack, plan, line, shares)


def _send_where_it_harms_most(battle: Battle, attack: Step, plan: Plan, line: int, shares: list[Share]) -> None:
    gun, last, most = battle.sheet(attack.unit).guns[line], len(shares) - 1, 0.0
    best = last
    for place in range(last, -1, -1):
        engaged = engagement_in(battle, attack._replace(other=shares[place].target), plan.second_mode)
        value = value_of(battle, shares[place].target, mean_of(engaged, engaged.shooter.guns[line], False))
        best, most = (place, value) if value > most + TIE else (best, most)
    if best != last:
        count = gun.working(shares[best].weapons) + gun.working(shares[last].weapons)
        shares[best] = Share(shares[best].target, shares[best].weapons | gun.first(count))
        shares[last] = Share(shares[last].target, shares[last].weapons & ~gun.bits)


def _engaged(battle: Battle, attack: Step, plan: Plan, share: Share, taken: int, missiles: int) -> Engagement:
    """Once earlier targets have taken so many slots, and so many of the missiles."""
    engaged = engagement_in(battle, attack._replace(other=share.target), plan.second_mode)
    firing = engaged.firing._replace(slots_taken=engaged.firing.slots_taken + taken)
    return engaged._replace(firing=firing, weapons=engaged.weapons & share.weapons, missiles=plan.missiles - missiles)


def foresee(battle: Battle, attack: Step, plan: Plan) -> tuple[float, int]:
    """What the volley is worth on average, and how many one-use weapons it fires."""
    shares, value, taken, missiles = scratch(Share(0, 0), 0, _MOST_TARGETS), 0.0, 0, 0
    _share_out(battle, attack, plan, shares)
    for share in shares:
        engaged = _engaged(battle, attack, plan, share, taken, missiles)
        volley = best_volley(engaged)
        value += value_of(battle, share.target, volley.mean)
        taken, missiles = taken + bit_count(volley.fired), missiles + bit_count(volley.fired & engaged.shooter.one_use)
    return value, missiles


# The decisions


def _goes_ahead(battle: Battle, attack: Step) -> bool:
    return attack.phase != NOBODY and battle.units[attack.unit].hull_points > 0 and battle.units[attack.other].on_table


def ask_missiles(battle: Battle, step: Step) -> None:
    attack = next_attack(battle)
    most = foresee(battle, attack, plan_of(battle))[1] if _goes_ahead(battle, attack) else 0
    for action in range(HOLD_MISSILES, ANY_MISSILES + 1):
        if action - HOLD_MISSILES < most or action == ANY_MISSILES:
            battle.offer(step.seat, action)


def missiles_named(action: int) -> int:
    return MAX_WEAPONS if action == ANY_MISSILES else action - HOLD_MISSILES


def ask_mode(battle: Battle, step: Step) -> None:
    attack = next_attack(battle)
    if _goes_ahead(battle, attack) and _gains_by_second_mode(battle, attack):
        battle.offer(step.seat, FIRST_MODE)
        battle.offer(step.seat, SECOND_MODE)


def markers_in(engaged: Engagement, use: Use) -> int:
    return markers_of(engaged.shooter, engaged.firing, engaged.weapons) if use.markerlight else 0


def with_use(engaged: Engagement, use: Use, hits: int) -> Engagement:
    """Once its markerlights have made these hits."""
    markers = markers_in(engaged, use)
    return engaged._replace(firing=aided(engaged.shooter, engaged.firing, use.daemonforge, markers, hits))


def ask_uses(battle: Battle, step: Step) -> None:
    """The elective rules that it may use, once its target has said whether it Jinks."""
    sheet, unit, legal = battle.sheet(step.unit), battle.units[step.unit], battle.options[step.seat]
    marks = has_electives(sheet) and markers_in(engagement_in(battle, step), Use(markerlight=True)) != 0
    rules.add_uses(legal, may_forge(sheet, unit.condition), marks)
    if not battle.tables.electives:
        action = scripted.best_use(legal, unit.hull_points)
        legal.clear()
        legal.append(action)


def shoot(battle: Battle, dice: Dice, attack: Step, action: int) -> None:
    plan, own, shares = plan_of(battle), battle.units[attack.unit], scratch(Share(0, 0), 0, _MOST_TARGETS)
    battle.second_target, battle.third_target, battle.missiles, battle.second_mode = Plan()
    if not _goes_ahead(battle, attack):
        return
    _share_out(battle, attack, plan, shares)
    taken, missiles, before = 0, 0, own.weapons
    for share in shares:
        engaged, left = _engaged(battle, attack, plan, share, taken, missiles), battle.units[share.target].hull_points
        if action != USE_NOTHING and share.target == attack.other:
            use = use_of(action)
            dice.emit("uses", unit=attack.unit, use=use)
            engaged = with_use(
                engaged, use, marker_hits(dice, engaged.shooter, engaged.firing, markers_in(engaged, use))
            )
        volley = best_volley(engaged)
        taken, missiles = taken + bit_count(volley.fired), missiles + bit_count(volley.fired & engaged.shooter.one_use)
        if len(shares) > 1:
            dice.emit("at_target", target=share.target)
        _fire_and_be_answered(battle, dice, attack.unit, share.target, engaged, volley)
        slays = battle.units[share.target].hull_points < (left if engaged.enemy.infantry else min(1, left))
        own.killed |= slays and engaged.shooter.traits.boosted_by_kill
    if attack.phase == Phase.BOMBING and battle.tables.profiles[attack.unit].pulse_bomb_generator and own.hull_points:
        dice.emit("new_bomb", unit=attack.unit)
        own.weapons |= before & battle.sheet(attack.unit).bombs if dice.test(_NEW_PULSE_BOMB) else 0
    own.bombed, own.fired = own.bombed or attack.phase == Phase.BOMBING, own.fired or attack.phase == Phase.VOLLEY
    own.intercepted |= attack.phase == Phase.INTERCEPTING_VOLLEY
    own.quarry = attack.other if own.sped else NOBODY
    wrecks.clear(battle, dice, attack.unit)


def _fire_and_be_answered(
    battle: Battle, dice: Dice, unit: int, target: int, engaged: Engagement, volley: Volley
) -> None:
    answers = engaged.target.traits.last_volley and battle.units[target].hull_points > 0 and battle.units[unit].on_table
    reply = engagement(battle, target, unit) if answers else engaged
    damage.fire(battle, dice, unit, target, engaged, volley)
    if answers and battle.units[unit].hull_points and not battle.units[target].hull_points and has_a_shot(reply):
        dice.emit("last_volley", unit=target)
        damage.fire(battle, dice, target, unit, reply, best_volley(reply))
        battle.units[target].kills += not battle.units[unit].hull_points and battle.tables.profiles[unit].flyer
