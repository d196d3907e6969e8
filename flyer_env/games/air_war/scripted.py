"""Rules of thumb: fight when the odds are good, hunt the most valuable target, and land troops on objectives."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from flyer_env.games.air_war import dogfights, flight, score
from flyer_env.games.air_war.actions import (
    DECLINE,
    DELAY,
    DISEMBARK,
    ENTRIES,
    FIGHT,
    FIRST_TARGET,
    HASTEN,
    HOVER,
    MOVES,
    PASS,
    REROLL,
    SEPARATELY,
    TURNS,
    ZOOM,
)
from flyer_env.games.air_war.battle import Battle
from flyer_env.games.air_war.cargo import SLOW_MOVE
from flyer_env.games.air_war.flight import HOVER_MOVE, MINIMUM_MOVE
from flyer_env.games.air_war.shooting import bomb_on, volley_at
from flyer_env.games.air_war.state import Phase, Place, State
from flyer_env.games.air_war.volleys import Engagement, crash_shot
from flyer_env.games.dogfight.scripted import volley_aids
from flyer_env.games.dogfight.state import JINK
from flyer_env.tabletop.geometry import HULL_ARC, Point, ahead, bearing, distance, turn_between

if TYPE_CHECKING:
    from flyer_env.games.air_war.game import AirWar

_FIRING_RANGE = 12
"""Where it likes to stop short of its prey: inside the range of nearly every gun."""
_WORTH_A_JINK = 0.3
"""The share of its hull points that a volley must threaten."""


def policy(game: AirWar, state: State, seat: int) -> Mapping[int, float]:
    legal = state.legal[seat]
    if len(legal) == 1:
        return {legal[0]: 1.0}
    pilot = _Pilot(game.review(state), seat, legal)
    if state.fight:
        return dogfights.dogfight_of(pilot.battle, pilot.step).scripted(state.fight, int(seat != pilot.step.seat))
    return {_HABITS[pilot.step.phase](pilot): 1.0}


class _Pilot:
    legal: tuple[int, ...]

    def __init__(self, battle: Battle, seat: int, legal: tuple[int, ...]) -> None:
        self.battle, self.game, self.forces, self.pieces = battle, battle.game, battle.forces, battle.pieces
        self.seat, self.legal, self.step = seat, legal, battle.agenda[0]
        self.unit, self.piece = self.step.unit, battle.pieces[self.step.unit]

    def worth(self, target: int, damage: float) -> float:
        return self.forces.units[target].sheet.points * min(
            1, damage / max(1, self.pieces[target].condition.hull_points)
        )

    def good_shot(self, unit: int, target: int) -> float:
        """The points that a volley is worth when everything bears."""
        shooter, victim = (self.game.hangar.profile(self.pieces, each) for each in (unit, target))
        weapons, hovering = self.pieces[unit].condition.weapons, self.pieces[target].hovering
        volley = self.game.hangar.volleys[Engagement(shooter, victim, weapons, _FIRING_RANGE, target_hovering=hovering)]
        return self.worth(target, volley.mean)

    # In the sky

    def edge(self, own: int, enemy: int) -> float:
        return self.good_shot(own, enemy) - self.good_shot(enemy, own)

    def opt_in(self) -> int:
        """Either side may get to pick the pair, so weigh the best with the worst."""
        enemies = self.battle.in_reserve(1 - self.seat)
        edges = [self.edge(own, enemy) for own in self.battle.in_reserve(self.seat) for enemy in enemies]
        return FIGHT if max(edges) + min(edges) >= 0 else DECLINE

    def command(self) -> int:
        blue_wins = self.step.dice[0] + dogfights.advantage(self.battle) > self.step.dice[1]
        return PASS if blue_wins == (self.seat == 0) else REROLL

    def pair(self) -> int:
        return max(self.legal, key=lambda action: self.edge(*self.forces.pair_of(self.seat, action)))

    def reserve_modifier(self) -> int:
        return HASTEN if self.battle.scenario.table else DELAY

    # Moving

    def landing_zone(self, start: Point) -> Point | None:
        """For a Transport that has a use for one, the nearest objective that nobody else holds for its side."""
        able = self.battle.passengers(self.unit) or score.secures_objectives(self.forces, self.unit)
        if not (able and self.forces.units[self.unit].sheet.hover):
            return None
        others = [*self.pieces[: self.unit], self.piece._replace(place=Place.RESERVE), *self.pieces[self.unit + 1 :]]
        places = [objective.position for objective in self.battle.scenario.objectives]
        wanted = [place for place in places if score.holder(self.forces, others, place) != self.seat]
        return min(wanted, key=lambda place: distance(start, place), default=None)

    def prey(self, reachable: Callable[[Point], bool]) -> Point | None:
        enemies = self.battle.on_table(self.forces.sides[1 - self.seat])
        worths = [(self.good_shot(self.unit, e), self.pieces[e].at) for e in enemies if reachable(self.pieces[e].at)]
        worth, place = max(worths, default=(0, None))
        return place if worth else None

    def can_line_up(self, place: Point, turn: float) -> bool:
        """Whether it can point at a place without flying past it."""
        at = self.piece.at
        far_enough = self.piece.hovering or distance(at, place) > MINIMUM_MOVE - self.piece.flown + 1
        return far_enough and abs(bearing(at, self.piece.heading, place)) <= turn + HULL_ARC / 2

    def home(self) -> Point:
        return self.piece.at if self.piece.place is Place.TABLE else flight.entry_point(self.battle.table, self.seat, 6)

    def mode(self) -> int:
        """Hover for the last stretch to an objective."""
        zone = self.landing_zone(self.home())
        return HOVER if zone and distance(self.home(), zone) < MINIMUM_MOVE - score.OBJECTIVE_REACH else ZOOM

    def entry(self) -> int:
        zone = self.landing_zone(self.home())
        goal = zone or self.prey(lambda place: True) or self.battle.table.centre
        run_in = 0 if self.piece.hovering else MINIMUM_MOVE + (0 if zone else _FIRING_RANGE)

        def error(action: int) -> float:
            return abs(distance(flight.entry_point(self.battle.table, self.seat, ENTRIES.index(action)), goal) - run_in)

        return min(self.legal, key=error)

    def pivot(self) -> int:
        sharpest = 180 if self.piece.hovering else flight.SHARPEST_TURN
        prey = self.prey(lambda place: self.can_line_up(place, sharpest))
        return self.turn_to(self.landing_zone(self.piece.at) or prey or self.battle.table.centre)

    def last_pivot(self) -> int:
        return self.turn_to(self.prey(lambda place: self.can_line_up(place, 180)) or self.battle.table.centre)

    def turn_to(self, place: Point) -> int:
        wanted = bearing(self.piece.at, self.piece.heading, place)
        return min(self.legal, key=lambda action: abs(turn_between(TURNS[action], wanted)))

    def move(self) -> int:
        """Stop short of its prey, or on its landing zone. With neither, fly far, to come round again."""
        moves, at = [action for action in self.legal if action in MOVES], self.piece.at
        if zone := self.landing_zone(at):
            inches = distance(at, zone)
            in_one_hop = self.piece.hovering and inches <= SLOW_MOVE + score.OBJECTIVE_REACH
            inches = min(inches, SLOW_MOVE if in_one_hop else HOVER_MOVE if self.piece.hovering else inches)
        elif prey := self.prey(lambda place: self.can_line_up(place, HULL_ARC / 2)):
            inches = distance(at, prey) - _FIRING_RANGE
        else:
            return moves[-1]
        staying = [move for move in moves if self.battle.table.holds(ahead(at, self.piece.heading, MOVES[move]))]
        return min(staying or moves, key=lambda action: abs(MOVES[action] - inches))

    def disembark(self) -> int:
        zone = self.landing_zone(self.piece.at)
        return DISEMBARK if zone is None or distance(self.piece.at, zone) <= score.OBJECTIVE_REACH else PASS

    # Shooting

    def best_target(self, damage_to: Callable[[int], float]) -> int:
        targets = {action: self.forces.target_of(self.seat, action) for action in self.legal if action >= FIRST_TARGET}
        return max(targets, key=lambda action: self.worth(targets[action], damage_to(targets[action])), default=PASS)

    def fire(self) -> int:
        return self.best_target(lambda target: volley_at(self.game, self.pieces, self.unit, target).mean)

    def volley(self) -> int:
        return volley_aids(self.legal, self.piece.condition.hull_points)

    def bomb(self) -> int:
        return self.best_target(lambda target: bomb_on(self.game, self.pieces, self.unit, target).mean)

    def crash_site(self) -> int:
        return self.best_target(lambda target: crash_shot(self.game.hangar.profile(self.pieces, target)).mean)

    def jink(self) -> int:
        threat = volley_at(self.game, self.pieces, self.step.other, self.unit).mean
        condition = self.piece.condition
        return JINK if condition.crew or threat > _WORTH_A_JINK * condition.hull_points else PASS


_HABITS: dict[Phase, Callable[[_Pilot], int]] = {
    Phase.OPT_IN: _Pilot.opt_in,
    Phase.COMMAND: _Pilot.command,
    Phase.PAIR: _Pilot.pair,
    Phase.CRASH_SITE: _Pilot.crash_site,
    Phase.RESERVE_MODIFIER: _Pilot.reserve_modifier,
    Phase.RESERVES: lambda pilot: SEPARATELY,
    Phase.MODE: _Pilot.mode,
    Phase.ENTRY: _Pilot.entry,
    Phase.PIVOT: _Pilot.pivot,
    Phase.MOVE: _Pilot.move,
    Phase.BREAK_POINT: lambda pilot: pilot.legal[0],
    Phase.BREAK_TURN: _Pilot.pivot,
    Phase.CARRY_ON: _Pilot.move,
    Phase.LAST_PIVOT: _Pilot.last_pivot,
    Phase.DISEMBARK: _Pilot.disembark,
    Phase.EMBARK: lambda pilot: PASS,
    Phase.BOMB: _Pilot.bomb,
    Phase.INTERCEPT: lambda pilot: pilot.legal[-1],
    Phase.FIRE: _Pilot.fire,
    Phase.VOLLEY: _Pilot.volley,
    Phase.INTERCEPTING_VOLLEY: _Pilot.volley,
    Phase.FLAT_OUT: _Pilot.move,
    Phase.JINK: _Pilot.jink,
}
