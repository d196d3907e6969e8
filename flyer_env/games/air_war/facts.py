"""For each option of a decision, what it stands to gain and what it risks, in the payoff's units."""

from __future__ import annotations

from collections.abc import Callable
from math import cos, radians, sin
from typing import TYPE_CHECKING

import numpy as np

from flyer_env.combat.electives import marker_hits
from flyer_env.games.air_war import flight, score
from flyer_env.games.air_war.actions import (
    BREAK_TURN,
    DISEMBARK,
    ENTRIES,
    ENTRY_POINTS,
    FIRST_TARGET,
    FLAT_OUT,
    HOVER,
    MOVE_STEP,
    MOVES,
    TURN_STEP,
    TURNS,
)
from flyer_env.games.air_war.flight import HOVER_FLAT_OUT, HOVER_MOVE, MAXIMUM_MOVE, MINIMUM_MOVE, SHARPEST_TURN
from flyer_env.games.air_war.forces import HOME_EDGES, Forces
from flyer_env.games.air_war.prospects import STAKE, STEADY, STRENGTH, WEAPONS, Fan, Flight, Floats, survey
from flyer_env.games.air_war.shooting import aided, bomb_on, engagement_in, volley_at
from flyer_env.games.air_war.state import Phase, Piece, Place, State, Step
from flyer_env.games.air_war.volleys import crash_shot, markers
from flyer_env.games.dogfight.state import JINK, USES

if TYPE_CHECKING:
    from flyer_env.games.air_war.game import AirWar

GAIN, RISK = 0, 1
_BEFORE_TARGETS = 2
_SIDE = 1
_ZOOMING_TURNS = range(list(TURNS.values()).index(-SHARPEST_TURN), list(TURNS.values()).index(SHARPEST_TURN) + 1)


def slots_of(forces: Forces) -> list[int]:
    """Each action's place among the options of its decision. Actions that are never legal together share places."""
    slots = [0] * FIRST_TARGET
    for family in (ENTRIES, TURNS, USES, [*MOVES, BREAK_TURN]):
        for slot, action in enumerate(family):
            slots[action] = slot
    slots[FLAT_OUT] = slots[HOVER] = slots[JINK] = slots[DISEMBARK] = 1
    return [*slots, *range(_BEFORE_TARGETS, _BEFORE_TARGETS + forces.most_units), *range(forces.most_flyers**2)]


class Facts:
    """Each method of a phase fills in `self.table`, by fact and slot."""

    def __init__(self, game: AirWar, state: State, board: Floats, table: Floats) -> None:
        self.game, self.forces, self.state, self.board, self.table = game, game.forces, state, board, table
        self.step: Step = state.agenda[0]
        self.piece: Piece = state.pieces[self.step.unit]
        self.legal = state.legal[self.step.seat]

    # Moving

    def mode(self) -> None:
        for slot, hovering in enumerate((False, True)):
            least, most = (0, HOVER_MOVE) if hovering else (MINIMUM_MOVE, MAXIMUM_MOVE)
            if self.piece.place is Place.TABLE:
                fan = self._fan(1, least, most)._replace(spread=180.0 if hovering else float(SHARPEST_TURN))
            else:
                fan = self._entries(least, most, every=3)
            runs = self._survey(fan, hovering=hovering)
            self.table[:, slot] = runs[:, (runs[GAIN] - runs[RISK]).argmax()]

    def entry(self) -> None:
        self._fill(self._entries(*self._lengths()))

    def pivot(self) -> None:
        self._turns(*self._lengths())

    def last_pivot(self) -> None:
        self._turns(0, 0)

    def move(self) -> None:
        self._fill(self._fan(len(MOVES), 0, 0)._replace(next_length=float(MOVE_STEP)))

    def flat_out(self) -> None:
        extra = 0 if self.piece.hovering else self.game.hangar.pursuit(self.state.pieces, self.step.unit)
        self._fill(self._fan(len(MOVES), extra, extra)._replace(next_length=float(MOVE_STEP)))

    def break_point(self) -> None:
        """Supposing that the turn is made."""
        angle = radians(self.piece.heading)
        fan = self._fan(len(self.legal), MINIMUM_MOVE, MAXIMUM_MOVE)._replace(spread=float(SHARPEST_TURN))
        east, north = MOVE_STEP * cos(angle), MOVE_STEP * sin(angle)
        self._fill(fan._replace(next_x=east, next_y=north, next_length=-float(MOVE_STEP)))

    def _lengths(self) -> tuple[int, int]:
        if self.piece.hovering:
            return 0, HOVER_FLAT_OUT if self._going_flat_out() else HOVER_MOVE
        return flight.zoom_limits(self.piece.flown)

    def _going_flat_out(self) -> bool:
        return any(step.phase is Phase.FLAT_OUT for step in self.state.agenda[:2])

    def _fan(self, count: int, least: int, most: int) -> Fan:
        return Fan(count, *self.piece.at, float(self.piece.heading), float(least), float(most))

    def _entries(self, least: int, most: int, every: int = 1) -> Fan:
        seat, table = self.step.seat, self.game.scenario.surface
        first, second = flight.entry_point(table, seat, 0), flight.entry_point(table, seat, every)
        count, inward = len(range(0, ENTRY_POINTS, every)), float(HOME_EDGES[seat].inward)
        return Fan(count, *first, inward, float(least), float(most), 60.0, second.x - first.x)

    def _turns(self, least: int, most: int) -> None:
        slots = range(len(TURNS)) if self.piece.hovering else _ZOOMING_TURNS
        heading = float(self.piece.heading + min(TURNS.values()) + slots[0] * TURN_STEP)
        fan = Fan(len(slots), *self.piece.at, heading, float(least), float(most), next_heading=float(TURN_STEP))
        self._fill(fan, slots[0])

    def _fill(self, fan: Fan, first_slot: int = 0) -> None:
        self.table[:, first_slot : first_slot + fan.options] = self._survey(fan, hovering=self.piece.hovering)

    def _survey(self, fan: Fan, *, hovering: bool) -> Floats:
        step, piece, scenario = self.step, self.piece, self.game.scenario
        enemies = self.forces.sides[1 - step.seat]
        may_leave = piece.place is Place.TABLE and not (hovering or piece.entering)
        may_shoot = not self._going_flat_out()
        aboard = self._aboard(step.unit)
        stake = float(self.board[step.unit, STAKE]) + aboard
        size = float(scenario.width), float(scenario.depth)
        who = Flight(step.unit, enemies[0], len(enemies), hovering, may_leave, may_shoot, stake, *size)
        wants_objectives = aboard > 0 or score.secures_objectives(self.forces, step.unit)
        prizes = self.game.observer.prizes if wants_objectives else self.game.observer.prizes[:0]
        return survey(self.board, self.game.observer.board.arsenal, prizes, who, fan)

    def _aboard(self, carrier: int) -> float:
        pieces, ground = self.state.pieces, self.forces.ground[self.forces.units[carrier].seat]
        return sum((float(self.board[unit, STAKE]) for unit in ground if pieces[unit].carrier == carrier), 0.0)

    def disembark(self) -> None:
        prizes = self.game.observer.prizes.tolist()
        near = [
            worth
            for x, y, worth in prizes
            if np.hypot(x - self.piece.at.x, y - self.piece.at.y) <= score.OBJECTIVE_REACH
        ]
        self.table[GAIN, 1] = max(near, default=0)

    # Shooting

    def _worth(self, target: int, damage: float) -> float:
        return float(self.board[target, STAKE]) * min(1.0, damage / max(1.0, float(self.board[target, STRENGTH])))

    def _targets(self, damage_to: Callable[[int], float]) -> None:
        for action in self.legal:
            if action >= FIRST_TARGET:
                target = self.forces.target_of(self.step.seat, action)
                self.table[GAIN, _BEFORE_TARGETS + action - FIRST_TARGET] = self._worth(target, damage_to(target))

    def fire(self) -> None:
        self._targets(lambda target: volley_at(self.game, self.state.pieces, self.step.unit, target).mean)

    def volley(self) -> None:
        plain, volleys = engagement_in(self.game, self.state.pieces, self.step), self.game.hangar.volleys
        for slot, (action, use) in enumerate(USES.items()):
            if action in self.legal:
                odds = marker_hits.odds(markers(plain) if use.markerlight else ())
                damage = sum(chance * volleys[aided(plain, use, hits)].mean for hits, chance in odds.items())
                self.table[:, slot] = (
                    self._worth(self.step.other, damage),
                    self._worth(self.step.unit, use.daemonforge / 6),
                )

    def intercept(self) -> None:
        pieces = self.state.pieces
        self._targets(lambda target: volley_at(self.game, pieces, self.step.unit, target, intercepting=True).mean)

    def bomb(self) -> None:
        self._targets(lambda target: bomb_on(self.game, self.state.pieces, self.step.unit, target).mean)

    def crash_site(self) -> None:
        self._targets(lambda target: crash_shot(self.game.hangar.profile(self.state.pieces, target)).mean)

    def jink(self) -> None:
        unit, shooter, pieces = self.step.unit, self.step.other, list(self.state.pieces)
        intercepting = any(step.phase is Phase.INTERCEPTING_VOLLEY for step in self.state.agenda[:2])
        for slot, jinking in enumerate((False, True)):
            pieces[unit] = self.piece._replace(jinking=jinking)
            damage = volley_at(self.game, pieces, shooter, unit, intercepting=intercepting).mean
            self.table[RISK, slot] = self._worth(unit, damage)

    def pair(self) -> None:
        """One volley each, at the other's side."""
        for action in self.legal:
            own, enemy = self.forces.pair_of(self.step.seat, action)
            self.table[:, action - self.forces.first_pair] = self._side_shot(own, enemy), self._side_shot(enemy, own)

    def _side_shot(self, unit: int, target: int) -> float:
        punch = self.game.observer.board.arsenal.punch[unit, target, 1, STEADY, :, _SIDE]
        return self._worth(target, float(punch @ self.board[unit, WEAPONS : WEAPONS + len(punch)]))


BY_PHASE: dict[Phase, Callable[[Facts], None]] = {
    Phase.PAIR: Facts.pair,
    Phase.CRASH_SITE: Facts.crash_site,
    Phase.MODE: Facts.mode,
    Phase.ENTRY: Facts.entry,
    Phase.PIVOT: Facts.pivot,
    Phase.MOVE: Facts.move,
    Phase.BREAK_POINT: Facts.break_point,
    Phase.BREAK_TURN: Facts.pivot,
    Phase.CARRY_ON: Facts.move,
    Phase.LAST_PIVOT: Facts.last_pivot,
    Phase.DISEMBARK: Facts.disembark,
    Phase.BOMB: Facts.bomb,
    Phase.INTERCEPT: Facts.intercept,
    Phase.FIRE: Facts.fire,
    Phase.VOLLEY: Facts.volley,
    Phase.INTERCEPTING_VOLLEY: Facts.volley,
    Phase.FLAT_OUT: Facts.flat_out,
    Phase.JINK: Facts.jink,
}
