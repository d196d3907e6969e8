"""Who can fire at whom, what markers catch, and falls."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from flyer_env.datasheets import Facing, Weapon
from flyer_env.dice import Dice
from flyer_env.games.altitude import aiming
from flyer_env.games.altitude.aiming import ATTACK_STOREYS, Stance
from flyer_env.games.altitude.scenario import Combatant, Scenario
from flyer_env.games.altitude.state import LEVEL, Piece, Place, State
from flyer_env.memo import Memo
from flyer_env.tabletop.damage_tables import Result, suffer
from flyer_env.tabletop.geometry import (
    TOLERANCE,
    Point,
    bearing,
    distance,
    distance_to_segment,
    facing_shown,
    mounts_covering,
    nearest_on_segment,
)
from flyer_env.tabletop.skirmish.fire import Harm, Sighting, Volley, bare_harm, wounded
from flyer_env.tabletop.skirmish.gunnery import ALL_MOUNTS, Gunnery, View, whole
from flyer_env.tabletop.skirmish.units import Unit

PIVOT = 45
"""How far a flier on an Attack Run may turn to aim."""
TRAVERSE = 90
HIGH_FALL, LOW_FALL = 10, 6
"""The Strength of the hit from a stall."""
_BEHIND = 1000
_SPEEDS = 0, 1, 7, 12, 13, 24, 25
"""Those at which a rule for shooting or close combat changes."""


class Situation(NamedTuple):
    shooter: Stance
    target: Stance
    sights: bool = False
    traversed: bool = False
    """Whether infantry on the ground must turn more than 90° to fire."""


class AltitudeGunnery(Gunnery[Piece, None, Situation]):
    units: Sequence[Combatant]

    def __init__(self, scenario: Scenario, labels: Sequence[str]) -> None:
        super().__init__(scenario, (*scenario.first, *scenario.second), labels)
        self.scenario = scenario
        self.storeys = Memo(scenario.storeys_at, limit=4096)
        self.stances = Memo(self._stances, limit=4096)
        """By (unit, piece): as a shooter, then as a target."""
        self._has_heavy = [not unit.is_vehicle and any(gun.has("heavy") for gun in unit.guns) for unit in self.units]

    def stances_in(self, unit: int, place: Place, speed: int, storeys: int = 0) -> tuple[Stance, Stance]:
        """Each leaves out what makes no difference, so that more of what has been worked out can be used again."""
        size, moving = self.units[unit].size, int(bool(speed) and self._has_heavy[unit])
        seen = _SPEEDS[bisect(_SPEEDS, speed) - 1] if place is not Place.GROUND or self.units[unit].is_vehicle else 0
        return Stance(place, size, moving, storeys), Stance(place, size, seen, storeys)

    def _stances(self, key: tuple[int, Piece]) -> tuple[Stance, Stance]:
        unit, piece = key
        storeys = self.storeys[piece.at] if piece.place is Place.GROUND else 0
        return self.stances_in(unit, piece.place, piece.speed, storeys)

    def situation(self, shooter: int, own: Piece, target: int, other: Piece) -> Situation:
        emplaced = self._has_heavy[shooter] and own.place is Place.GROUND
        traversed = emplaced and abs(bearing(own.at, own.heading, other.at)) > TRAVERSE + TOLERANCE
        sights = self.units[shooter].bomb_sights
        return Situation(self.stances[shooter, own][0], self.stances[target, other][1], sights, traversed)

    def sighting(self, gun: Weapon, shooter: Unit, target: Unit, situation: Situation) -> Sighting | None:
        own, other, sights, traversed = situation
        if gun.has("heavy") and (own.speed or (traversed and not gun.has("aa_mount"))):
            return None
        bs = gun.bs or shooter.bs
        if gun.is_dropped:
            return aiming.drop(gun, bs, own, other, sights=sights, high_drops=self.scenario.high_drops)
        return aiming.sighting(gun, bs, own, other)

    def view(self, shooter: int, own: Piece, other: Piece) -> View | None:
        if own.foe is not None or other.foe is not None:
            return None
        unit, mounts, off_path = self.units[shooter], ALL_MOUNTS, 0
        mark = nearest_on_segment(own.at, other.origin, other.at) if other.place is Place.RUN else other.at
        if unit.flies and unit.is_vehicle:
            off_the_nose = abs(bearing(own.at, own.heading, mark))
            mounts = mounts_covering(off_the_nose)
            if own.place is Place.RUN and off_the_nose <= 2 * PIVOT:
                mounts = mounts_covering(max(0.0, off_the_nose - PIVOT))
        if unit.drops:
            behind = own.origin != mark and abs(bearing(own.origin, own.heading, mark)) > 90 + TOLERANCE
            off_path = _BEHIND if behind else whole(distance_to_segment(mark, own.origin, own.at))
        return View(whole(distance(own.at, mark)), facing_shown(mark, other.heading, own.at), mounts, off_path)

    def exposed(self, state: State, target: int, sighting: Sighting, spot: Point) -> Iterable[int]:
        mark = state.pieces[target]
        strikes_a_wall = mark.place is Place.ATTACK and self.storeys[spot] >= ATTACK_STOREYS
        if sighting.accuracy.dud and spot != mark.at and not strikes_a_wall:
            return ()
        return (unit for unit, piece in enumerate(state.pieces) if LEVEL[piece.place] == LEVEL[mark.place])

    def hit(self, dice: Dice, state: State, target: int, gun: Weapon, volley: Volley, hits: int) -> State:
        state = super().hit(dice, state, target, gun, volley, hits)
        stalls = hits >= volley.sighting.divisor and gun.has("stalling") and state.pieces[target].place is Place.ATTACK
        return self.fall(dice, state, target, LOW_FALL) if stalls and state.conditions[target].structure else state

    def suffer(self, dice: Dice, state: State, target: int, harm: Harm, hits: int) -> State:
        state = super().suffer(dice, state, target, harm, hits)
        return state if state.conditions[target].structure else parted(state, target)

    # Meeting the ground

    def fall_harm(self, unit: int, strength: int) -> Harm:
        return bare_harm(strength, self.units[unit], Facing.SIDE, airborne=False)

    def fall(self, dice: Dice, state: State, unit: int, strength: int) -> State:
        """Every model takes a hit."""
        dice.say(f"{self.labels[unit]} stalls and falls to the ground.")
        state = state.with_piece(unit, state.pieces[unit]._replace(place=Place.GROUND, climbed=-1))
        models = self.units[unit].models_left(state.conditions[unit])
        return self.suffer(dice, state, unit, self.fall_harm(unit, strength), models)

    def touch_down(self, dice: Dice, state: State, unit: int) -> State:
        """At the end of a move on the ground: dangerous ground costs a wound, or immobilises, on a 1."""
        profile, condition = self.units[unit], state.conditions[unit]
        if profile.skimmer or not self.scenario.is_dangerous(state.pieces[unit].at):
            return state
        dice.say("  Dangerous ground:")
        for _ in range(profile.models_left(condition)):
            if dice.test(2, "safe"):
                continue
            if profile.is_vehicle:
                dice.note("immobilised")
                condition = suffer(dice, Result.IMMOBILISED, condition, False, profile.super_heavy)
            else:
                condition = wounded(dice, profile, condition)
        return state.with_condition(unit, condition)


def parted(state: State, unit: int) -> State:
    """Once a unit's close combat, if it is in one, has ended."""
    foe = state.pieces[unit].foe
    for each in () if foe is None else (unit, foe):
        state = state.with_piece(each, state.pieces[each]._replace(foe=None))
    return state
