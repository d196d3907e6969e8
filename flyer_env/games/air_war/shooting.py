"""Choosing targets on the table: the Shooting phase, bombs, interceptors, Jinking and where a wreck falls."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from flyer_env.combat.electives import Use, marker_hits, uses_open
from flyer_env.games.air_war import damage, flight
from flyer_env.games.air_war.actions import FLAT_OUT, PASS
from flyer_env.games.air_war.battle import Battle, Decision, Procedure, Stage
from flyer_env.games.air_war.cargo import SLOW_MOVE
from flyer_env.games.air_war.state import Legal, Phase, Piece, Place, Step
from flyer_env.games.air_war.volleys import EVERY_MOUNT, Engagement, Volley, markers
from flyer_env.games.dogfight.state import JINK, USE_NOTHING, USES, USING
from flyer_env.tabletop import geometry
from flyer_env.tabletop.geometry import TOLERANCE, ahead, distance_to_segment

if TYPE_CHECKING:
    from flyer_env.games.air_war.game import AirWar

BOMB_REACH = 3
"""A flyer has passed over a unit that is this near its path."""
_JUST_OVER_AN_INCH = 1.01
_NO_VOLLEY = Volley()


def engagement(
    game: AirWar, pieces: Sequence[Piece], unit: int, target: int, *, intercepting: bool = False
) -> Engagement:
    own, enemy = pieces[unit], pieces[target]
    shooter = game.hangar.profile(pieces, unit)
    weapons, troops = own.condition.weapons, shooter.unit.troops
    if troops and troops.models > 1:
        weapons = tuple(map(min, weapons, troops.weapons_carried(own.condition.hull_points)))
    if intercepting or own.intercepted:
        may_fire = [("interceptor" in weapon.active_rules) == intercepting for weapon in shooter.sheet.weapons]
        weapons = tuple(count * allowed for count, allowed in zip(weapons, may_fire, strict=True))
    line_of_fire = geometry.heading_to(own.at, enemy.at)
    turns_to_aim = troops is not None or not game.scenario.options.arcs
    return Engagement(
        shooter,
        game.hangar.profile(pieces, target),
        weapons,
        shooter.standard_range(geometry.distance(own.at, enemy.at)),
        EVERY_MOUNT if turns_to_aim else geometry.mounts_covering(geometry.turn_between(own.heading, line_of_fire)),
        geometry.quarter(geometry.turn_between(enemy.heading, line_of_fire + 180)),
        own.hovering,
        own.hovering and own.flown > SLOW_MOVE,
        own.jinking or bool(own.condition.crew),
        own.bombed,
        enemy.hovering,
        enemy.jinking,
    )


def volley_at(game: AirWar, pieces: Sequence[Piece], unit: int, target: int, *, intercepting: bool = False) -> Volley:
    if pieces[unit].place is not Place.TABLE or pieces[target].place is not Place.TABLE:
        return _NO_VOLLEY
    return game.hangar.volleys[engagement(game, pieces, unit, target, intercepting=intercepting)]


def bomb_on(game: AirWar, pieces: Sequence[Piece], unit: int, target: int) -> Volley:
    """A bomb falls on the side armour of a unit under the flyer's path."""
    own, enemy = pieces[unit], pieces[target]
    legs = pairwise((*own.path, own.at))
    if enemy.place is not Place.TABLE or all(
        distance_to_segment(enemy.at, *leg) > BOMB_REACH + TOLERANCE for leg in legs
    ):
        return _NO_VOLLEY
    shooter, victim = game.hangar.profile(pieces, unit), game.hangar.profile(pieces, target)
    snap_only = own.jinking or bool(own.condition.crew)
    return game.hangar.bombs[Engagement(shooter, victim, own.condition.weapons, snap_only=snap_only)]


# The Shooting phase


def _shooting(battle: Battle, step: Step) -> None:
    battle.dice.say(f"--- {battle.forces.names[step.seat]} shoots ---")
    battle.then(*[Step(Phase.FIRE, step.seat, unit) for unit in battle.on_table(battle.forces.sides[step.seat])])


def _fire_options(battle: Battle, step: Step) -> Legal:
    """A ground unit always fires if it can. A flyer may hold its fire, or go Flat Out."""
    game, pieces, unit = battle.game, battle.pieces, battle.units[step.unit]
    enemies = battle.on_table(battle.forces.sides[1 - step.seat]) if unit.sheet.weapons else []
    targets = tuple(battle.forces.target_action(e) for e in enemies if volley_at(game, pieces, step.unit, e).shots)
    if unit.troops:
        return targets
    return (PASS, FLAT_OUT, *targets) if flight.flat_out_moves(battle, step) else (PASS, *targets)


def _choose_target(battle: Battle, step: Step, action: int) -> None:
    if action == FLAT_OUT:
        hovering = battle.pieces[step.unit].hovering
        phases = (Phase.PIVOT, Phase.FLAT_OUT, Phase.LAST_PIVOT) if hovering else (Phase.FLAT_OUT,)
        battle.then(*[step._replace(phase=phase) for phase in phases])
    elif action != PASS:
        _take_aim(battle, step.unit, battle.forces.target_of(step.seat, action), Phase.VOLLEY)


def _take_aim(battle: Battle, unit: int, target: int, volley: Phase) -> None:
    seat = battle.units[unit].seat
    if battle.dice.narrating:
        inches = geometry.distance(battle.pieces[unit].at, battle.pieces[target].at)
        battle.say(unit, f'fires at {battle.units[target].name}, {inches:.0f}" away.')
    battle.then(Step(volley, seat, unit, target))
    if battle.units[target].entry:
        battle.then(Step(Phase.JINK, 1 - seat, target, unit))


def _jink_options(battle: Battle, step: Step) -> Legal:
    piece = battle.pieces[step.unit]
    able = piece.place is Place.TABLE and not (piece.jinking or piece.condition.immobilised)
    return (JINK, PASS) if able else ()


def _jink(battle: Battle, step: Step, action: int) -> None:
    if action == JINK:
        battle.change(step.unit, jinking=True)
        battle.say(step.unit, "Jinks.")


def engagement_in(game: AirWar, pieces: Sequence[Piece], step: Step) -> Engagement:
    return engagement(game, pieces, step.unit, step.other, intercepting=step.phase is Phase.INTERCEPTING_VOLLEY)


def aided(plain: Engagement, use: Use, hits: int) -> Engagement:
    lights = len(markers(plain)) * use.markerlight
    return plain._replace(daemonforge=use.daemonforge, markerlights=lights, marker_hits=hits)


def _volley_options(battle: Battle, step: Step) -> Legal:
    """The elective rules that it may use, once its target has said whether it Jinks."""
    if len(battle.on_table([step.unit, step.other])) < 2:
        return ()
    shooter = battle.game.hangar.profile(battle.pieces, step.unit)
    if not shooter.has_electives:
        return (USE_NOTHING,)
    lights = markers(engagement_in(battle.game, battle.pieces, step))
    return tuple(USING[use] for use in uses_open(shooter.sheet, battle.pieces[step.unit].condition, lights))


def _volley(battle: Battle, step: Step, action: int) -> None:
    game, use = battle.game, USES[action]
    engaged = engagement_in(game, battle.pieces, step)
    if action != USE_NOTHING:
        battle.say(step.unit, f"uses {game.actions[action].replace('_', ' ')}.")
        engaged = aided(engaged, use, marker_hits(battle.dice, markers(engaged) if use.markerlight else ()))
    answer = _NO_VOLLEY
    if engaged.target.sheet.traits.last_volley:
        answer = volley_at(game, battle.pieces, step.other, step.unit)
    if step.phase is Phase.INTERCEPTING_VOLLEY:
        battle.change(step.unit, intercepted=True)
    damage.fire(battle, step.unit, step.other, game.hangar.volleys[engaged], daemonforge=use.daemonforge)
    if not battle.pieces[step.other].condition.hull_points:
        damage.fire_last_volley(battle, engaged.target, step.other, step.unit, answer)


# Out of turn


def _intercept_options(battle: Battle, step: Step) -> Legal:
    volley = volley_at(battle.game, battle.pieces, step.unit, step.other, intercepting=True)
    ready = volley.shots and not battle.pieces[step.unit].intercepted
    return (PASS, battle.forces.target_action(step.other)) if ready else ()


def _intercept(battle: Battle, step: Step, action: int) -> None:
    if action != PASS:
        _take_aim(battle, step.unit, step.other, Phase.INTERCEPTING_VOLLEY)


def _bomb_options(battle: Battle, step: Step) -> Legal:
    if step.unit not in battle.forces.bombers or battle.pieces[step.unit].place is not Place.TABLE:
        return ()
    enemies = battle.forces.ground[1 - step.seat]
    under = [enemy for enemy in enemies if bomb_on(battle.game, battle.pieces, step.unit, enemy).shots]
    return (PASS, *map(battle.forces.target_action, under))


def _bomb(battle: Battle, step: Step, action: int) -> None:
    if action != PASS:
        target = battle.forces.target_of(step.seat, action)
        battle.say(step.unit, f"bombs {battle.units[target].name}.")
        battle.change(step.unit, bombed=True)
        damage.fire(battle, step.unit, target, bomb_on(battle.game, battle.pieces, step.unit, target))


def _crash_site_options(battle: Battle, step: Step) -> Legal:
    """The wreck goes beside an enemy ground unit, or well away from everything."""
    return (PASS, *map(battle.forces.target_action, battle.on_table(battle.forces.ground[1 - step.seat])))


def _place_crash(battle: Battle, step: Step, action: int) -> None:
    if action != PASS:
        at = battle.pieces[battle.forces.target_of(step.seat, action)].at
        site = ahead(at, geometry.heading_to(at, battle.table.centre), _JUST_OVER_AN_INCH)
        battle.change(step.unit, place=Place.WRECK, at=site)
        damage.crash(battle, step.unit, site)


STAGES: dict[Phase, Stage] = {
    Phase.SHOOTING: Procedure(_shooting),
    Phase.FIRE: Decision(_fire_options, _choose_target),
    Phase.JINK: Decision(_jink_options, _jink),
    Phase.VOLLEY: Decision(_volley_options, _volley),
    Phase.INTERCEPT: Decision(_intercept_options, _intercept),
    Phase.INTERCEPTING_VOLLEY: Decision(_volley_options, _volley),
    Phase.BOMB: Decision(_bomb_options, _bomb),
    Phase.CRASH_SITE: Decision(_crash_site_options, _place_crash),
}
