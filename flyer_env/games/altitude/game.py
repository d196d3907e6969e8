"""The turn."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from flyer_env.games.altitude import assault, movement, shooting
from flyer_env.games.altitude.gunnery import AltitudeGunnery
from flyer_env.games.altitude.melee import trades_blows
from flyer_env.games.altitude.outlook import Outlook
from flyer_env.games.altitude.scenario import Combatant, Scenario
from flyer_env.games.altitude.state import ACTIONS, CLIMBS, LEVEL, MAX_SPEED, Piece, Place, State
from flyer_env.games.base import SEATS
from flyer_env.games.staged import Phase, StagedGame
from flyer_env.tabletop.geometry import Edge, Point, distance

if TYPE_CHECKING:
    from PIL.Image import Image

_HOME = Edge.SOUTH, Edge.NORTH


class Altitude(StagedGame[Piece, None]):
    name = "altitude"
    seats = "first", "second"
    state_type = State
    places = tuple(Place)
    absent = frozenset()
    details = f"its last move ÷ {MAX_SPEED}", "whether it is in close combat"
    posture = "place", "speed", "foe"
    gunnery: AltitudeGunnery
    units: tuple[Combatant, ...]

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario, (scenario.first, scenario.second), ACTIONS)
        self.scenario = scenario
        self.gunnery = AltitudeGunnery(scenario, self.labels)
        self.outlook = Outlook(self)
        self.set_phases(self._turn())

    def _turn(self) -> list[Phase[Piece, None]]:
        turn, fly = movement.Turn(self), movement.Fly(self)
        move, run = (movement.Level(self, turn), turn, fly, movement.Walk(self)), (movement.RunTurn(self), fly)
        shoot, run_shoot = shooting.Shoot(self), shooting.RunShoot(self)
        charge, fall_back = assault.Assault(self), assault.FallBack(self)
        phases: list[Phase[Piece, None]] = []
        for seat in SEATS:
            own, other = self.seats[seat], self.seats[1 - seat]
            phases += [
                Phase(f"{own}_movement", self.sides[seat], move),
                Phase(f"{other}_runs", self.sides[1 - seat], run),
                Phase(f"{own}_shooting", self.sides[seat], (shoot,)),
                Phase(f"{other}_run_attacks", self.sides[1 - seat], (run_shoot,)),
                Phase(f"{own}_assaults", self.sides[seat], (charge,)),
                Phase(f"after_{own}_assaults", range(len(self.units)), (fall_back,)),
            ]
        return phases

    def start(self) -> State:
        pieces = []
        for unit, seat in zip(self.units, self.owners, strict=True):
            speed = 0 if unit.start is Place.GROUND else unit.minimum_speed
            pieces.append(Piece(unit.start, unit.position, unit.heading_from(_HOME[seat]), unit.position, speed))
        return self.opening_state(pieces, None)

    def climbs(self, unit: int, place: Place) -> list[int]:
        """The changes of level that are open to a unit."""
        return [action for action, step in CLIMBS.items() if 0 <= LEVEL[place] + step <= self.units[unit].top_level]

    def nearest_enemy(self, state: State, unit: int) -> Point:
        """Its position, or with no enemy left the unit's own."""
        at = state.pieces[unit].at
        alive = [state.pieces[enemy].at for enemy in self.enemies(unit) if state.conditions[enemy].structure]
        return min(alive, key=lambda other: distance(at, other), default=at)

    def posture_numbers(self, posture: Any) -> Sequence[float]:
        place, speed, foe = posture
        return *super().posture_numbers(place), speed / MAX_SPEED, foe is not None

    def ailments(self, state: State, unit: int) -> list[str]:
        return super().ailments(state, unit) + ["in combat"] * (state.pieces[unit].foe is not None)

    def piece_fits(self, state: State, unit: int) -> bool:
        piece, profile = state.pieces[unit], self.units[unit]
        if piece.foe is not None and not (
            piece.foe in self.enemies(unit)
            and state.pieces[piece.foe].foe == unit
            and state.conditions[unit].structure
            and trades_blows(profile, piece.place)
        ):
            return False
        numbers_fit = 0 <= piece.speed <= MAX_SPEED and abs(piece.climbed) <= profile.flies and 0 <= piece.turning <= 8
        return numbers_fit and LEVEL[piece.place] <= profile.top_level and (profile.flies or not piece.beaten)

    def draw(self, history: Sequence[State]) -> Image:
        from flyer_env.games.altitude.picture import draw

        return draw(self, history)
