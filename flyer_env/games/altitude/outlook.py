"""What a unit stands to gain and lose at a spot, by the dice rules. Observations and `scripted` both use it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from flyer_env.datasheets import Facing
from flyer_env.games.altitude.aiming import Stance
from flyer_env.games.altitude.gunnery import Situation
from flyer_env.games.altitude.melee import blows_at, level_for_charge, trades_blows
from flyer_env.games.altitude.state import Piece, Place, State
from flyer_env.memo import Memo
from flyer_env.tabletop.damage_tables import VehicleState
from flyer_env.tabletop.geometry import Point
from flyer_env.tabletop.skirmish.survey import BAND, Mark, Profile
from flyer_env.tabletop.skirmish.units import CHARGE

if TYPE_CHECKING:
    from flyer_env.games.altitude.game import Altitude


@dataclass(eq=False, slots=True)
class Party:
    """A unit as it stands. Equal ones are one object, so that they are quick to look up."""

    unit: int
    weapons: tuple[int, ...]
    as_shooter: Stance
    as_target: Stance


class Outlook:
    def __init__(self, game: Altitude) -> None:
        self.game, self.gunnery = game, game.gunnery
        self._whole = game.start()
        self._parties = Memo[tuple[int, tuple[int, ...], Stance, Stance], Party](lambda key: Party(*key), limit=20_000)
        self._placed = Memo(self._party_at, limit=4096)
        self._supposed = Memo(self._party_in, limit=20_000)
        self._exchanges = Memo(self._exchange, limit=50_000)
        self._last_asked: tuple[State | None, int, list[tuple[Point, Party]]] = None, 0, []

    def marks(self, state: State, unit: int, place: Place, speed: int, storeys: int = 0) -> list[Mark]:
        """The enemies that a unit would face, if it stood like this."""
        own, exchanges = self._supposed[unit, state.conditions[unit], place, speed, storeys], self._exchanges
        return [(at, *exchanges[own, other]) for at, other in self._enemies(state, unit)]

    def _enemies(self, state: State, unit: int) -> list[tuple[Point, Party]]:
        """They are asked for once for each option, so the last answer is kept."""
        last, asker, enemies = self._last_asked
        if state is not last or unit != asker:
            enemies = [
                (piece.at, self._placed[enemy, condition, piece])
                for enemy in self.game.enemies(unit)
                if (condition := state.conditions[enemy]).structure and (piece := state.pieces[enemy]).foe is None
            ]
            self._last_asked = state, unit, enemies
        return enemies

    def _party_at(self, key: tuple[int, VehicleState, Piece]) -> Party:
        unit, condition, piece = key
        return self._party(unit, condition, self.gunnery.stances[unit, piece])

    def _party_in(self, key: tuple[int, VehicleState, Place, int, int]) -> Party:
        unit, condition, place, speed, storeys = key
        return self._party(unit, condition, self.gunnery.stances_in(unit, place, speed, storeys))

    def _party(self, unit: int, condition: VehicleState, stances: tuple[Stance, Stance]) -> Party:
        return self._parties[unit, () if condition.crew else condition.weapons, *stances]

    def _exchange(self, pair: tuple[Party, Party]) -> tuple[Profile, Profile]:
        return self._threat(*pair), self._threat(pair[1], pair[0])

    def _threat(self, own: Party, other: Party) -> Profile:
        """Its fire, and within a charge what it would win in a round of close combat between whole units."""
        units, target = self.game.units, other.as_target
        situation = Situation(own.as_shooter, target, units[own.unit].bomb_sights)
        fire = self.gunnery.profiles[own.unit, own.weapons, other.unit, situation]
        place = level_for_charge(units[own.unit], own.as_shooter.place, 0, target.place)
        if place is None:
            return fire
        won = self._blows(own.unit, other.unit, target)
        if trades_blows(units[other.unit], target.place):
            won -= self._blows(other.unit, own.unit, Stance(place))
        near = CHARGE // BAND + 1
        return Profile(*([points + won for points in band[:near]] + band[near:] for band in fire)) if won > 0 else fire

    def _blows(self, unit: int, enemy: int, target: Stance) -> float:
        striker = self.game.units[unit]
        needs, harm = blows_at(striker, self.game.units[enemy], target.place, target.speed, Facing.SIDE)
        return self.gunnery.blow_gain(self._whole, enemy, striker.models * striker.attacks, needs, harm)
