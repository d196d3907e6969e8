"""Shooting at flyers, from them, and from anti-aircraft mounts."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from flyer_env.combat.shooting import Aim
from flyer_env.datasheets import Weapon
from flyer_env.dice import Dice
from flyer_env.games.attack_run.scenario import BOMB_RANGE
from flyer_env.games.attack_run.state import AIRBORNE, ON_THE_GROUND, Notes, Piece, Place, State
from flyer_env.tabletop.damage_tables import WRECK
from flyer_env.tabletop.geometry import Point, bearing, distance, facing_shown, mounts_covering, nearest_on_segment
from flyer_env.tabletop.skirmish.fire import Accuracy, Harm, Sighting, aimed, at_the_ground
from flyer_env.tabletop.skirmish.gunnery import ALL_MOUNTS, Gunnery, Line, View, whole
from flyer_env.tabletop.skirmish.units import Unit

HEIGHT = 12
"""Added to the range of every shot at a flyer in the air."""
SCATTER_DIE_HIT = Aim(5)


class Situation(NamedTuple):
    target: Place
    moved: bool = False
    """Whether the shooter moved over the ground this turn."""
    landed: bool = False
    """Whether the shooter is a landed flyer."""


def at_a_flyer(gun: Weapon, bs: int, *, hovering: bool) -> Sighting | None:
    anti_air = gun.has("aa_mount")
    if gun.traits.ordnance or gun.has("barrage") or gun.has("bomb"):
        if not anti_air:
            return None
        aim = SCATTER_DIE_HIT
    else:
        aim = aimed(gun, bs, sixes=not (hovering or anti_air))
    return Sighting(Accuracy(aim), airborne=True, extra_range=HEIGHT, glancing_only=True)


def needs_to_stand(gun: Weapon, shooter: Unit) -> bool:
    return (gun.has("aa_mount") and not shooter.super_heavy) or (gun.has("heavy") and not shooter.is_vehicle)


class AttackRunGunnery(Gunnery[Piece, Notes, Situation]):
    def situation(self, shooter: int, own: Piece, target: int, other: Piece) -> Situation:
        return Situation(other.place, own.place is Place.GROUND and own.moved, own.place is Place.LANDED)

    def sighting(self, gun: Weapon, shooter: Unit, target: Unit, situation: Situation) -> Sighting | None:
        if situation.moved and needs_to_stand(gun, shooter):
            return None
        if situation.landed and (gun.traits.one_use or gun.has("bomb")):
            return None
        bs = gun.bs or shooter.bs
        if situation.target in AIRBORNE:
            return at_a_flyer(gun, bs, hovering=situation.target is Place.HOVERING)
        return Sighting(at_the_ground(gun, bs), reach=BOMB_RANGE if gun.has("bomb") and not gun.range else None)

    def view(self, shooter: int, own: Piece, other: Piece) -> View:
        mark = nearest_on_segment(own.at, other.origin, other.at) if other.place in AIRBORNE else other.at
        mounts = ALL_MOUNTS
        if own.place is not Place.GROUND:
            mounts = mounts_covering(0 if own.place is Place.HOVERING else bearing(own.at, own.heading, mark))
        return View(whole(distance(own.at, mark)), facing_shown(mark, other.heading, own.at), mounts)

    def fired_together(self, shooter: Unit, lines: list[Line]) -> list[Line]:
        """A vehicle fires its AA mounts or its other weapons, whichever do more. A war machine fires both."""
        if len(lines) < 2 or shooter.super_heavy or not shooter.is_vehicle:
            return lines
        mounted = [line for line in lines if shooter.guns[line.number].has("aa_mount")]
        if not mounted:
            return lines
        others = [line for line in lines if line not in mounted]
        return max(mounted, others, key=lambda group: sum(line.loss for line in group))

    def suffer(self, dice: Dice, state: State, target: int, harm: Harm, hits: int) -> State:
        """Passengers are lost with their flyer."""
        state = super().suffer(dice, state, target, harm, hits)
        for unit, piece in enumerate(() if state.conditions[target].structure else state.pieces):
            if piece.carrier == target and state.conditions[unit].structure:
                dice.say(f"{self.labels[unit]} are lost with their flyer.")
                state = state.with_condition(unit, WRECK)
        return state

    def exposed(self, state: State, target: int, sighting: Sighting, spot: Point) -> Iterable[int]:
        if sighting.airborne:
            return (target,)
        return (unit for unit, piece in enumerate(state.pieces) if piece.place in ON_THE_GROUND)
