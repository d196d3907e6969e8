"""Quick estimates of what each option stands to gain and what it risks, in the payoff's units."""

from __future__ import annotations

from math import inf

from flyer_env.engine.battle import NOBODY, Step
from flyer_env.engine.records import scratch
from flyer_env.games.air_war import cargo, fire_plan, flight, recovery, runs, shooting, troops
from flyer_env.games.air_war.actions import (
    FIRST_TARGET,
    FLAT_OUT,
    HASTEN,
    PASS,
    SECOND_MODE,
    TO_ENEMY,
    TO_OBJECTIVE,
    inches_of,
)
from flyer_env.games.air_war.engagements import exposed
from flyer_env.games.air_war.fire_plan import engagement_in, foresee, next_attack, plan_of, stake_of, value_of
from flyer_env.games.air_war.runs import Hint, follows
from flyer_env.games.air_war.state import Battle, Phase
from flyer_env.games.air_war.tables import Hazard
from flyer_env.games.air_war.volleys import best_volley, mean_harm, mean_hits_under
from flyer_env.games.dogfight.state import JINK, use_of
from flyer_env.rules.chances import MOST_MARKS, marker_chances
from flyer_env.rules.geometry import Point, distance
from flyer_env.rules.hitting import Scatter, chance_of

_MISSILE, _JINK, _MARCH, _SMALL = 0.04, 0.15, 0.01, 0.002
"""As shares of a unit's worth: a missile kept for later, a turn of Snap Shots, aim lost by moving, and a nudge."""
_RUN = 3.5


def add_hints(battle: Battle, step: Step, hints: list[Hint]) -> None:
    """One for each of the step's options."""
    if Phase.MODE <= step.phase <= Phase.FLAT_OUT and battle.tables.profiles[step.unit].flyer:
        runs.add_moves(battle, step, hints)
        return
    walks = step.phase in (Phase.ENTRY, Phase.ADVANCE, Phase.RUN, Phase.PACE, Phase.SPOT)
    wanted = runs.wanted_objectives(battle, step.unit) if walks else 0
    for action in battle.options[step.seat]:
        if walks:
            hints.append(_walk(battle, step, action, wanted))
        else:
            hints.append(_on_target(battle, step, action) if action >= FIRST_TARGET else _other(battle, step, action))


def _on_target(battle: Battle, step: Step, action: int) -> Hint:
    if step.phase == Phase.PAIR:
        own, enemy = battle.pair_of(step.seat, action)
        return Hint(runs.side_shot(battle, own, enemy), runs.side_shot(battle, enemy, own))
    target = battle.target_of(step.seat, action)
    if step.phase == Phase.STUDY:
        return Hint(runs.side_shot(battle, step.unit, target) / 6)
    if step.phase in (Phase.CRASH_SITE, Phase.STRIKE):
        gun = battle.tables.hazards[Hazard.METEOR if step.phase == Phase.STRIKE else Hazard.CRASH]
        hits = 1.0 if step.phase == Phase.STRIKE else mean_hits_under(gun, battle.tables.profiles[target], Scatter(2))
        return Hint(value_of(battle, target, hits * mean_harm(exposed(battle, target), gun)))
    if step.phase == Phase.SPLIT:
        plan = plan_of(battle)
        plan = (
            plan._replace(second_target=target) if plan.second_target == NOBODY else plan._replace(third_target=target)
        )
        return Hint(foresee(battle, next_attack(battle), plan)[0])
    return Hint(
        value_of(battle, target, best_volley(engagement_in(battle, shooting.attack_of(battle, step, action))).mean)
    )


def _other(battle: Battle, step: Step, action: int) -> Hint:
    worth = 0.0 if step.unit == NOBODY else stake_of(battle, step.unit)
    match step.phase:
        case Phase.JINK:
            return _jink(battle, step, action)
        case Phase.VOLLEY | Phase.INTERCEPTING_VOLLEY:
            engaged, use, harm = engagement_in(battle, step, battle.second_mode), use_of(action), 0.0
            chances = scratch(1.0, 1, MOST_MARKS)
            marker_chances(engaged.shooter, engaged.firing, fire_plan.markers_in(engaged, use), chances)
            for hits, chance in enumerate(chances):
                harm += chance * best_volley(fire_plan.with_use(engaged, use, hits)).mean
            return Hint(value_of(battle, step.other, harm), value_of(battle, step.unit, use.daemonforge / 6))
        case Phase.SPLIT | Phase.MISSILES | Phase.FIRING_MODE:
            plan = plan_of(battle)._replace(second_mode=action == SECOND_MODE)
            plan = plan._replace(missiles=fire_plan.missiles_named(action)) if step.phase == Phase.MISSILES else plan
            value, missiles = foresee(battle, next_attack(battle), plan)
            kept = step.phase == Phase.MISSILES and battle.turn < battle.tables.sure_turns
            return Hint(value, missiles * worth * _MISSILE if kept else 0.0)
        case Phase.FIRE if action == FLAT_OUT and not battle.tables.profiles[step.unit].flyer:
            at = battle.units[step.unit].at
            return Hint(
                _best_goal(battle, step.unit, at, _RUN) - _best_goal(battle, step.unit, at, 0.0), worth * _SMALL
            )
        case Phase.FIRE if action > FLAT_OUT:
            chance = chance_of(battle.tables.profiles[step.unit].repairs)
            return Hint(value_of(battle, recovery.patient(battle, step.unit, action), chance))
        case Phase.DISEMBARK if action != PASS:
            return _landing(battle, step)
        case Phase.DROP:
            at = flight.along_path(battle, step.unit, inches_of(action))
            return Hint(battle.tables.objective_worth * 6 / (6 + distance(at, battle.tables.table.centre)))
        case Phase.FORM_UP | Phase.PATTERN | Phase.MYSTERY:
            return Hint(worth * _MISSILE * (action != PASS))
        case Phase.CALL:
            return Hint(worth * _JINK * (action == HASTEN))
    return Hint()


def _jink(battle: Battle, step: Step, action: int) -> Hint:
    intercepted = follows(battle, Phase.INTERCEPTING_VOLLEY)
    attack = Step(Phase.INTERCEPTING_VOLLEY if intercepted else Phase.VOLLEY, 1 - step.seat, step.other, step.unit)
    engaged = engagement_in(
        battle, attack if next_attack(battle).phase == NOBODY else attack._replace(phase=next_attack(battle).phase)
    )
    volley = best_volley(engaged._replace(firing=engaged.firing._replace(target_jinking=action == JINK)))
    aim = stake_of(battle, step.unit) * _JINK * (action == JINK and not battle.units[step.unit].snaps)
    return Hint(0.0, value_of(battle, step.unit, volley.mean) + aim)


# Ground units


def _lure(battle: Battle, unit: int, at: Point, wanted: int) -> float:
    profile = battle.tables.profiles[unit]
    return runs.lure(battle, at, profile.radius, wanted, profile.scores_beyond)


def _best_goal(battle: Battle, unit: int, at: Point, inches: float) -> float:
    """The lure of the best place within so many inches, whatever is in the way."""
    profile = battle.tables.profiles[unit]
    wanted, line = runs.wanted_objectives(battle, unit), profile.scores_beyond
    return runs.lure(battle, at, profile.radius + inches, wanted, line - 2 * inches if line < inf else inf)


def _landing(battle: Battle, step: Step) -> Hint:
    """Passengers get out within a move of their goal, or when the battle draws to its end."""
    for unit in battle.tables.sides[step.seat].ground:
        if battle.units[unit].carrier == step.unit:
            here = _best_goal(
                battle, unit, battle.units[step.unit].at, cargo.DOOR_REACH + battle.tables.profiles[unit].pace
            )
            most = _best_goal(battle, unit, battle.units[step.unit].at, 1000.0)
            late = battle.turn >= battle.tables.sure_turns - 1
            return Hint(here + stake_of(battle, unit) * _SMALL, 0.0 if late or here >= most else most)
    return Hint()


def _walk(battle: Battle, step: Step, action: int, wanted: int) -> Hint:
    unit, worth, end = battle.units[step.unit], stake_of(battle, step.unit), battle.units[step.unit].at
    if step.phase == Phase.SPOT:
        end = cargo.spot(battle, step.unit, action)
    elif step.phase == Phase.ENTRY:
        end = runs.entry_named(battle, step, action)
    elif action != PASS:
        goal = (
            troops.straight_on(battle, step.unit)
            if step.phase == Phase.PACE
            else troops.goal(battle, step.unit, end, action)
        )
        end = troops.stride(
            battle, step.unit, end, goal, _RUN if step.phase == Phase.RUN else troops.pace_of(battle, step.unit)
        )
    moves = step.phase in (Phase.ADVANCE, Phase.PACE) and action != PASS and unit.weapons != 0
    closes = action == TO_ENEMY and unit.weapons != 0 and battle.tables.profiles[step.unit].infantry
    straight = action >= TO_OBJECTIVE and wanted >> action - TO_OBJECTIVE & 1 != 0
    nudge = worth * (_SMALL * straight + (_MARCH + _SMALL) * closes)
    return Hint(
        _lure(battle, step.unit, end, wanted) + nudge, worth * _MARCH * moves * (1 + 4 * (step.phase == Phase.PACE))
    )
