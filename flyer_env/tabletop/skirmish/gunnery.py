"""Units shooting at units. A game says how its weapons are aimed, and this does the rest."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import ceil, hypot
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from flyer_env.datasheets import Facing, Mount, Weapon
from flyer_env.dice import Dice
from flyer_env.memo import Memo
from flyer_env.tabletop.geometry import TOLERANCE, Point, ahead, within
from flyer_env.tabletop.ground import BLAST_REACH
from flyer_env.tabletop.skirmish import fire
from flyer_env.tabletop.skirmish.fire import Accuracy, Harm, Sighting, Volley
from flyer_env.tabletop.skirmish.state import P, State, X
from flyer_env.tabletop.skirmish.survey import BAND, Profile
from flyer_env.tabletop.skirmish.units import Setting, Unit

Situation = TypeVar("Situation", bound=Hashable)
ALL_MOUNTS = frozenset(Mount)
_OVERSHOOT = 18
"""A spot that is surveyed may lie a little off the table."""


class View(NamedTuple):
    """How a shooter sees a target, in whole inches."""

    distance: int
    facing: Facing
    mounts: frozenset[Mount] = ALL_MOUNTS
    off_path: int = 0
    """How far the target is from the shooter's last move."""


def whole(inches: float) -> int:
    return ceil(inches - TOLERANCE)


class Line(NamedTuple):
    """A line of a unit's weapons that can fire."""

    number: int
    weapons: int
    volley: Volley
    loss: float
    """The mean wounds or structure points that it takes from a fresh target."""


class Gunnery(ABC, Generic[P, X, Situation]):
    """A `Situation` is whatever a game's rules for aiming depend on, besides the two units' profiles."""

    def __init__(self, setting: Setting, units: Sequence[Unit], labels: Sequence[str]) -> None:
        self.units, self.labels, self.tables = units, labels, setting.damage_tables
        self.profiles = Memo(self._profile)
        """By (shooter, its working weapons, target, situation)."""
        self.loss_per_hit = Memo(self._loss_per_hit)
        self._guns = [unit.guns for unit in units]
        self._bands = range(0, ceil(hypot(*setting.surface)) + _OVERSHOOT, BAND)
        self._sightings = Memo(self._sighting)
        self._lines = Memo(self._line)
        self._in_view = Memo(self._lines_in_view, limit=50_000)
        self._recent = Memo(self._lines_between, limit=4096)
        self._losses_by_range = Memo(self._loss_by_range)

    @abstractmethod
    def situation(self, shooter: int, own: P, target: int, other: P) -> Situation: ...

    @abstractmethod
    def view(self, shooter: int, own: P, other: P) -> View | None:
        """None where the target cannot be seen."""

    @abstractmethod
    def sighting(self, gun: Weapon, shooter: Unit, target: Unit, situation: Situation) -> Sighting | None:
        """None where the weapon may not fire."""

    @abstractmethod
    def exposed(self, state: State[P, X], target: int, sighting: Sighting, spot: Point) -> Iterable[int]:
        """The units that a marker which was aimed at `target` and fell on `spot` hits, if they are near enough."""

    # What can fire

    def lines(self, state: State[P, X], shooter: int, target: int) -> list[Line]:
        """Those that bear, are in range and can do harm."""
        pieces = state.pieces
        return self._recent[shooter, pieces[shooter], state.conditions[shooter].weapons, target, pieces[target]]

    def _lines_between(self, key: tuple[int, P, tuple[int, ...], int, P]) -> list[Line]:
        shooter, own, working, target, other = key
        view = self.view(shooter, own, other)
        return (
            self._in_view[shooter, working, target, self.situation(shooter, own, target, other), view] if view else []
        )

    def _lines_in_view(self, key: tuple[int, tuple[int, ...], int, Situation, View]) -> list[Line]:
        shooter, working, target, situation, (distance, facing, mounts, off_path) = key
        lines = []
        for number, weapons in enumerate(working):
            gun = self._guns[shooter][number]
            if weapons and (sighting := self._sightings[shooter, number, target, situation]):
                inches = off_path if sighting.dropped else distance
                if (sighting.dropped or gun.mount in mounts) and fire.in_range(gun, sighting, inches):
                    close = fire.is_close(gun, sighting, inches)
                    if line := self._lines[shooter, number, weapons, target, sighting, facing, close]:
                        lines.append(line)
        return self.fired_together(self.units[shooter], lines)

    def fired_together(self, shooter: Unit, lines: list[Line]) -> list[Line]:
        """Of the lines that could each fire, those that do."""
        return lines

    def gain(self, state: State[P, X], target: int, lines: Iterable[Line]) -> float:
        """About how many points these lines destroy: their mean damage, up to what the target has left."""
        return min(sum(line.loss for line in lines), state.conditions[target].structure) * self.units[target].worth

    def _sighting(self, key: tuple[int, int, int, Situation]) -> Sighting | None:
        shooter, number, target, situation = key
        gun = self._guns[shooter][number]
        return self.sighting(gun, self.units[shooter], self.units[target], situation) if gun.strength else None

    def _line(self, key: tuple[int, int, int, int, Sighting, Facing, bool]) -> Line | None:
        shooter, number, weapons, target, sighting, facing, close = key
        volley = fire.volley_of(self._guns[shooter][number], self.units[target], facing, sighting, close=close)
        hits = fire.volley_hit_odds(volley, weapons, self.units[target])
        mean_hits = sum(count * chance for count, chance in hits.items())
        if not (fire.can_harm(volley.harm) or self._guns[shooter][number].has("stalling")):
            return None
        return Line(number, weapons, volley, mean_hits * self.loss_per_hit[volley.harm, target])

    def _loss_per_hit(self, key: tuple[Harm, int]) -> float:
        return fire.loss_per_hit(key[0], self.units[key[1]], self.tables)

    def _profile(self, key: tuple[int, tuple[int, ...], int, Situation]) -> Profile:
        shooter, working, target, situation = key
        forward, around = np.zeros((2, len(self._bands)))
        for number, weapons in enumerate(working):
            if weapons and (sighting := self._sightings[shooter, number, target, situation]):
                losses = self._losses_by_range[shooter, number, weapons, target, sighting]
                arc = self._guns[shooter][number].mount
                all_round = sighting.dropped or arc is Mount.TURRET or not self.units[shooter].is_vehicle
                if all_round:
                    around += losses
                if all_round or arc in (Mount.HULL, Mount.FRONT):
                    forward += losses
        victim = self.units[target]
        return Profile(*(np.minimum((forward, around), victim.fresh.structure) * victim.worth).tolist())

    def _loss_by_range(self, key: tuple[int, int, int, int, Sighting]) -> NDArray[np.float64]:
        shooter, number, _, _, sighting = key
        gun, losses = self._guns[shooter][number], np.zeros(len(self._bands))
        for band, inches in enumerate(self._bands):
            if fire.in_range(gun, sighting, inches):
                line = self._lines[(*key, Facing.SIDE, fire.is_close(gun, sighting, inches))]
                losses[band] = line.loss if line else 0.0
        return losses

    # The dice

    def open_fire(self, dice: Dice, state: State[P, X], shooter: int, target: int, lines: list[Line]) -> State[P, X]:
        if dice.narrating:
            dice.say(f"{self.labels[shooter]} attacks {self.labels[target]}.")
        return self.shoot(dice, state, shooter, target, lines)

    def shoot(self, dice: Dice, state: State[P, X], shooter: int, target: int, lines: Iterable[Line]) -> State[P, X]:
        """Fire lines in order, until the target is destroyed. Hits too few to count are carried to the next line."""
        spare = 0
        for line in lines:
            if not state.conditions[target].structure:
                break
            gun, volley = self._guns[shooter][line.number], line.volley
            if dice.narrating:
                dice.say(f"  {line.weapons} × {gun.name}:")
            state = self.spend(state, shooter, line.number, line.weapons)
            shots = sum(volley.shots.roll(dice, "shots") for _ in range(line.weapons)) * volley.salvoes
            if volley.area:
                spots = [self.place_marker(dice, state, target, volley.sighting.accuracy) for _ in range(shots)]
                state = self.explode(dice, state, shooter, target, line, spots)
            else:
                hits = spare + sum([fire.direct_hits(dice, volley.sighting.accuracy) for _ in range(shots)])
                spare = hits % volley.sighting.divisor
                state = self.hit(dice, state, target, gun, volley, hits)
        return state

    def spend(self, state: State[P, X], shooter: int, number: int, fired: int) -> State[P, X]:
        condition = state.conditions[shooter]
        if not (self._guns[shooter][number].traits.one_use and condition.structure):
            return state
        weapons = list(condition.weapons)
        weapons[number] = max(0, weapons[number] - fired)
        return state.with_condition(shooter, condition._replace(weapons=tuple(weapons)))

    def place_marker(self, dice: Dice, state: State[P, X], target: int, accuracy: Accuracy) -> Point | None:
        inches, mark = fire.drift(dice, accuracy), state.pieces[target].at
        if inches is None:
            return None
        return ahead(mark, 360 * dice.fraction(), inches) if inches else mark

    def caught(self, state: State[P, X], shooter: int, target: int, line: Line, spot: Point) -> list[int]:
        """The units under a marker. A template strikes its target alone."""
        if self._guns[shooter][line.number].has("template"):
            return [target]
        return [
            unit
            for unit in self.exposed(state, target, line.volley.sighting, spot)
            if state.conditions[unit].structure and within(spot, state.pieces[unit].at, BLAST_REACH)
        ]

    def explode(
        self, dice: Dice, state: State[P, X], shooter: int, target: int, line: Line, spots: Iterable[Point | None]
    ) -> State[P, X]:
        gun = self._guns[shooter][line.number]
        markers = Counter(unit for spot in spots if spot for unit in self.caught(state, shooter, target, line, spot))
        if not markers:
            dice.note("nothing is hit")
        for unit, count in markers.items():
            victim, volley = self.units[unit], line.volley
            if unit != target:
                volley = self._splash(state, shooter, unit, line)
                dice.say(f"  {self.labels[unit]} is caught too:")
            hits = count * victim.hits_from_marker(victim.models_left(state.conditions[unit]))
            state = self.hit(dice, state, unit, gun, volley, hits)
        return state

    def _splash(self, state: State[P, X], shooter: int, unit: int, line: Line) -> Volley:
        """A marker's volley against a unit that it was not aimed at."""
        situation = self.situation(shooter, state.pieces[shooter], unit, state.pieces[unit])
        sighting = self._sightings[shooter, line.number, unit, situation]
        gun = self._guns[shooter][line.number]
        return fire.volley_of(gun, self.units[unit], Facing.SIDE, sighting or line.volley.sighting, close=False)

    def marker_gain(self, state: State[P, X], shooter: int, unit: int, line: Line) -> float:
        """The mean points that a marker which has caught a unit destroys."""
        victim = self.units[unit]
        hits = victim.hits_from_marker(victim.models_left(state.conditions[unit]))
        return hits * self.loss_per_hit[self._splash(state, shooter, unit, line).harm, unit] * victim.worth

    def hit(self, dice: Dice, state: State[P, X], target: int, gun: Weapon, volley: Volley, hits: int) -> State[P, X]:
        """Take the hits of one line of weapons."""
        counted = hits // volley.sighting.divisor
        if dice.narrating:
            dice.note(f"hits: {hits}" + (f", which count as {counted}" if counted != hits else ""))
        before = state.conditions[target].structure
        state = self.suffer(dice, state, target, volley.harm, counted)
        victim, condition = self.units[target], state.conditions[target]
        if 0 < condition.structure < before and gun.has("pinning") and not (victim.is_vehicle or volley.harm.airborne):
            dice.say("   ")
            if not fire.holds_nerve(dice, victim, "Pinning test"):
                dice.note("pinned")
                return state.with_condition(target, fire.pinned(condition))
        return state

    def suffer(self, dice: Dice, state: State[P, X], target: int, harm: Harm, hits: int) -> State[P, X]:
        condition = before = state.conditions[target]
        for _ in range(hits):
            if condition.structure:
                dice.say("    hit:")
                condition = fire.strike(dice, harm, self.units[target], self.tables, condition)
        return state if condition is before else state.with_condition(target, condition)

    # Close combat

    def blows(self, state: State[P, X], attacker: int, *, charging: bool) -> int:
        unit = self.units[attacker]
        return unit.models_left(state.conditions[attacker]) * (unit.attacks + charging)

    def strike_blows(
        self, dice: Dice, state: State[P, X], target: int, blows: int, needs: int, harm: Harm
    ) -> State[P, X]:
        hits = sum([dice.test(needs, "to hit") for _ in range(blows)])
        dice.note(f"hits: {hits}")
        return self.suffer(dice, state, target, harm, hits)

    def blow_gain(self, state: State[P, X], target: int, blows: int, needs: int, harm: Harm) -> float:
        loss = blows * (7 - needs) / 6 * self.loss_per_hit[harm, target]
        return min(loss, state.conditions[target].structure) * self.units[target].worth
