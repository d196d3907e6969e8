"""The turn, and what each side scores."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from flyer_env.games.attack_run import attacks, flight, ground
from flyer_env.games.attack_run.gunnery import AttackRunGunnery
from flyer_env.games.attack_run.outlook import Outlook
from flyer_env.games.attack_run.scenario import Scenario
from flyer_env.games.attack_run.state import ACTIONS, IN_PLAY, Notes, Piece, Place, State
from flyer_env.games.staged import Phase, StagedGame
from flyer_env.tabletop.geometry import Edge, Point
from flyer_env.tabletop.skirmish.units import Unit

if TYPE_CHECKING:
    from PIL.Image import Image


class AttackRun(StagedGame[Piece, Notes]):
    """Units are numbered: the flyers, their troops, then the ground side."""

    name = "attack-run"
    seats = "air", "ground"
    state_type = State
    places = tuple(Place)
    absent = frozenset({Place.RESERVE, Place.AWAY, Place.ARRIVING, Place.ABOARD})
    out_of_reach = frozenset(Place) - IN_PLAY
    gunnery: AttackRunGunnery

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario, ((*scenario.flyers, *scenario.troops), scenario.ground), ACTIONS)
        self.scenario = scenario
        self.flyers = range(len(scenario.flyers))
        self.troops = range(self.flyers.stop, self.sides[0].stop)
        self.stranded = [unit for unit, by in zip(self.troops, scenario.carriers, strict=True) if by is None]
        self.airlifted = [unit for unit in self.troops if unit not in self.stranded]
        self.gunnery = AttackRunGunnery(scenario, self.units, self.labels)
        self.outlook = Outlook(self)
        self.set_phases(self._turn())

    def _turn(self) -> list[Phase[Piece, Notes]]:
        flyers, (air, defenders) = self.flyers, self.sides
        entry, move, take_off = flight.Entry(self), ground.Move(self), flight.TakeOff(self)
        target, stores = attacks.Target(self), (attacks.Release(self), attacks.Reroll(self))
        attack = flight.Pivot(self), flight.Unload(self), target, *stores
        return [
            Phase("arrivals", flyers, (entry, flight.Heading(self)), entry.roll_arrivals),
            Phase("air_movement", self.troops, (move,)),
            Phase("air_shooting", air, (target, *stores)),
            Phase("end_of_air_turn", flyers, (flight.Leave(self),)),
            Phase("ground_movement", defenders, (move,), move.begin),
            Phase("runs", flyers, (flight.Halt(self), flight.Hover(self))),
            Phase("ground_shooting", defenders, (ground.Flak(self),)),
            Phase("attacks", flyers, attack, lambda state, _: state.recovered(defenders)),
            Phase("hover_attacks", flyers, (attacks.HoverTarget(self), *stores)),
            Phase("departures", flyers, (take_off,), take_off.end_runs),
            Phase("assaults", defenders, (ground.Assault(self),)),
        ]

    def start(self) -> State:
        scenario = self.scenario
        troops = (
            _deployed(unit, Edge.SOUTH) if carrier is None else Piece(Place.ABOARD, carrier=carrier)
            for unit, carrier in zip(scenario.troops, scenario.carriers, strict=True)
        )
        defenders = (_deployed(unit, Edge.NORTH) for unit in scenario.ground)
        return self.opening_state([*(Piece(Place.RESERVE) for _ in self.flyers), *troops, *defenders], Notes())

    # Transport

    def passengers(self, state: State, flyer: int) -> list[int]:
        pieces, conditions = state.pieces, state.conditions
        return [unit for unit in self.troops if pieces[unit].carrier == flyer and conditions[unit].structure]

    def has_room(self, state: State, flyer: int, unit: int) -> bool:
        load = {*self.passengers(state, flyer), unit}
        models = sum(self.units[each].models_left(state.conditions[each]) for each in load)
        return models <= self.scenario.flyers[flyer].capacity

    # Points

    def landing_points(self, state: State, unit: int, at: Point | None = None) -> float:
        """What troops score for standing here at the end; without a place, in the landing zone."""
        zone = self.scenario.landing_zone
        if unit not in self.airlifted or (zone and at and zone.gap(at)):
            return 0.0
        return self.scenario.troops_landed * self._share_left(state, unit)

    def rescue_points(self, state: State, unit: int) -> float:
        """What troops score for being aboard at the end."""
        return self.scenario.troops_rescued * self._share_left(state, unit) if unit in self.stranded else 0.0

    def _share_left(self, state: State, unit: int) -> float:
        return state.conditions[unit].structure / self.units[unit].fresh.structure

    def scores(self, state: State) -> tuple[float, float]:
        air, defenders = super().scores(state)
        for unit in self.troops:
            piece = state.pieces[unit]
            aboard = piece.place is Place.ABOARD
            air += self.rescue_points(state, unit) if aboard else self.landing_points(state, unit, piece.at)
        return air, defenders + state.notes.ground_fire

    # Users' states

    def piece_fits(self, state: State, unit: int) -> bool:
        place, carrier = state.pieces[unit].place, state.pieces[unit].carrier
        if place is Place.ABOARD:
            return unit in self.troops and carrier in self.flyers
        return carrier is None and (place is Place.GROUND) != (unit in self.flyers)

    def notes_fit(self, state: State) -> bool:
        notes, most = state.notes, self.scenario.ground_fire * self.scenario.turns * len(self.sides[1])
        return 0 <= notes.ground_fire <= most and (notes.target is None or notes.target in self.sides[1])

    def draw(self, history: Sequence[State]) -> Image:
        from flyer_env.games.attack_run.picture import draw

        return draw(self, history)


def _deployed(unit: Unit, home: Edge) -> Piece:
    return Piece(Place.GROUND, unit.position, unit.heading_from(home), unit.position)
