"""Choosing targets on the table: the Shooting phase, bombs, interceptors, Jinking and where a wreck falls."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import Step
from flyer_env.games.air_war import damage, flight
from flyer_env.games.air_war.actions import FLAT_OUT, PASS
from flyer_env.games.air_war.state import Battle, Phase, Place
from flyer_env.games.air_war.volleys import Engagement, best_volley, bombing, engagement, has_a_shot
from flyer_env.games.dogfight import rules, scripted
from flyer_env.games.dogfight.state import JINK, USE_NOTHING, use_of
from flyer_env.rules.geometry import ahead, distance, heading_to
from flyer_env.rules.volley import Use, aided, has_electives, marker_hits, markers_of, may_forge

_JUST_OVER_AN_INCH = 1.01


def begin_shooting(battle: Battle, dice: Dice, seat: int) -> None:
    dice.emit("shooting_phase", seat=seat)
    for unit in battle.tables.sides[seat].units:
        if battle.units[unit].on_table:
            battle.then(Phase.FIRE, seat, unit)


def _both_on_table(battle: Battle, unit: int, target: int) -> bool:
    return battle.units[unit].on_table and battle.units[target].on_table


def ask_fire(battle: Battle, step: Step) -> None:
    """A ground unit always fires if it can. A flyer may hold its fire, or go Flat Out."""
    if battle.tables.profiles[step.unit].flyer:
        battle.offer(step.seat, PASS)
        if flight.flat_out_moves(battle, step.unit):
            battle.offer(step.seat, FLAT_OUT)
    for enemy in battle.tables.sides[1 - step.seat].units if battle.units[step.unit].weapons else range(0):
        if _both_on_table(battle, step.unit, enemy) and has_a_shot(engagement(battle, step.unit, enemy)):
            battle.offer_target(step.seat, enemy)


def ask_intercept(battle: Battle, step: Step) -> None:
    ready = _both_on_table(battle, step.unit, step.other) and not battle.units[step.unit].intercepted
    if ready and has_a_shot(engagement(battle, step.unit, step.other, True)):
        battle.offer(step.seat, PASS)
        battle.offer_target(step.seat, step.other)


def choose_target(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    seat, unit = step.seat, step.unit
    if action == FLAT_OUT:
        for phase in (Phase.PIVOT, Phase.FLAT_OUT, Phase.LAST_PIVOT):
            if battle.units[unit].hovering or phase == Phase.FLAT_OUT:
                battle.then(phase, seat, unit)
    elif action != PASS:
        target = battle.target_of(seat, action)
        dice.emit("fires_at", unit=unit, target=target, inches=distance(battle.units[unit].at, battle.units[target].at))
        if battle.tables.profiles[target].flyer:
            battle.then(Phase.JINK, 1 - seat, target, unit)
        battle.then(Phase.VOLLEY if step.phase == Phase.FIRE else Phase.INTERCEPTING_VOLLEY, seat, unit, target)


def ask_jink(battle: Battle, step: Step) -> None:
    unit = battle.units[step.unit]
    traits = battle.sheet(step.unit).traits
    unable = traits.super_heavy or (traits.cannot_jink and not unit.hovering)
    if unit.on_table and not (unit.jinking or unit.immobilised or unable):
        battle.offer(step.seat, JINK)
        battle.offer(step.seat, PASS)


def jink(battle: Battle, dice: Dice, unit: int, action: int) -> None:
    if action == JINK:
        battle.units[unit].jinking = True
        dice.emit("jinks", unit=unit)


def engagement_in(battle: Battle, step: Step) -> Engagement:
    return engagement(battle, step.unit, step.other, step.phase == Phase.INTERCEPTING_VOLLEY)


def markers_in(engaged: Engagement, use: Use) -> int:
    return markers_of(engaged.shooter, engaged.firing, engaged.weapons) if use.markerlight else 0


def with_use(engaged: Engagement, use: Use, hits: int) -> Engagement:
    """Once its markerlights have made these hits."""
    return engaged._replace(
        firing=aided(engaged.shooter, engaged.firing, use.daemonforge, markers_in(engaged, use), hits)
    )


def ask_uses(battle: Battle, step: Step) -> None:
    """The elective rules that it may use, once its target has said whether it Jinks."""
    if not _both_on_table(battle, step.unit, step.other):
        return
    sheet, unit, legal = battle.sheet(step.unit), battle.units[step.unit], battle.options[step.seat]
    marks = has_electives(sheet) and markers_in(engagement_in(battle, step), Use(markerlight=True)) != 0
    rules.add_uses(legal, may_forge(sheet, unit.condition), marks)
    if not battle.tables.electives:
        action = scripted.best_use(legal, unit.hull_points)
        legal.clear()
        legal.append(action)


def shoot(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    unit, target, engaged, use = step.unit, step.other, engagement_in(battle, step), use_of(action)
    if action != USE_NOTHING:
        dice.emit("uses", unit=unit, use=use)
        engaged = with_use(engaged, use, marker_hits(dice, engaged.shooter, engaged.firing, markers_in(engaged, use)))
    answers = engaged.target.traits.last_volley
    reply = engagement(battle, target, unit) if answers else engaged
    battle.units[unit].intercepted |= step.phase == Phase.INTERCEPTING_VOLLEY
    damage.fire(battle, dice, unit, target, engaged, best_volley(engaged))
    if answers and battle.units[unit].hull_points and not battle.units[target].hull_points and has_a_shot(reply):
        dice.emit("last_volley", unit=target)
        damage.roll_volley(battle, dice, target, unit, reply, best_volley(reply))


def ask_bomb(battle: Battle, step: Step) -> None:
    if battle.units[step.unit].on_table and battle.sheet(step.unit).bombs:
        battle.offer(step.seat, PASS)
        for enemy in battle.tables.sides[1 - step.seat].ground:
            if has_a_shot(bombing(battle, step.unit, enemy)):
                battle.offer_target(step.seat, enemy)


def bomb(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    if action != PASS:
        target = battle.target_of(step.seat, action)
        dice.emit("bombs", unit=step.unit, target=target)
        battle.units[step.unit].bombed = True
        engaged = bombing(battle, step.unit, target)
        damage.fire(battle, dice, step.unit, target, engaged, best_volley(engaged))


def ask_crash_site(battle: Battle, seat: int) -> None:
    """The wreck goes beside an enemy ground unit, or well away from everything."""
    battle.offer(seat, PASS)
    for enemy in battle.tables.sides[1 - seat].ground:
        if battle.units[enemy].on_table:
            battle.offer_target(seat, enemy)


def place_crash(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    if action != PASS:
        wreck, at = battle.units[step.unit], battle.units[battle.target_of(step.seat, action)].at
        wreck.x, wreck.y = ahead(at, heading_to(at, battle.tables.table.centre), _JUST_OVER_AN_INCH)
        wreck.place = Place.WRECK
        damage.crash(battle, dice, step.unit)


def mean_damage_to(battle: Battle, step: Step, target: int) -> float:
    """What choosing this target in this step does on average."""
    if step.phase == Phase.CRASH_SITE:
        return damage.mean_crash_damage(battle, target)
    if step.phase == Phase.BOMB:
        return best_volley(bombing(battle, step.unit, target)).mean
    return best_volley(engagement(battle, step.unit, target, step.phase == Phase.INTERCEPT)).mean
