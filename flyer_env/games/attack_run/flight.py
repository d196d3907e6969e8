"""A flyer's way on to the table, across it and off again."""

from __future__ import annotations

from collections.abc import Sequence
from math import hypot
from typing import TYPE_CHECKING

from flyer_env.dice import Dice
from flyer_env.games.attack_run.outlook import ACCESS, LIKELY_RUN, PIVOTED_ARC
from flyer_env.games.attack_run.state import (
    ENTRIES,
    HALTS,
    HOVER,
    LAND,
    LEAVE,
    NOWHERE,
    STOPPED,
    STRAIGHT,
    TURNS,
    UNLOAD,
    Notes,
    Piece,
    Place,
    State,
)
from flyer_env.games.staged import HOLD, NO_FACTS, Decision
from flyer_env.tabletop.damage_tables import reserve_needs
from flyer_env.tabletop.geometry import HULL_ARC, TOLERANCE, Point, ahead, distance
from flyer_env.tabletop.skirmish.survey import ALL_ROUND, Facts, Spot, spot_ahead, survey

if TYPE_CHECKING:
    from flyer_env.games.attack_run.game import AttackRun

SECOND_STRIKE = 2


class Step(Decision[Piece, Notes]):
    """A decision of this game."""

    def __init__(self, game: AttackRun) -> None:
        self.game, self.gunnery, self.outlook = game, game.gunnery, game.outlook

    def runs(self, state: State, flyer: int, spots: Sequence[Spot], arc: float, goal: Point | None) -> list[Facts]:
        """Of halting at each of these spots."""
        burden, (goal_x, goal_y) = self.outlook.burden(state, flyer), goal or NOWHERE
        surveyed = survey(self.outlook.marks(state, flyer, Place.RUN), spots, arc)
        return [
            (gain, risk * burden, hypot(goal_x - spot[0], goal_y - spot[1]) if goal else 0.0)
            for (gain, risk, _), spot in zip(surveyed, spots, strict=True)
        ]

    def prospect(self, state: State, flyer: int, place: Place, arc: float) -> Facts:
        """Of staying where it is, in this place."""
        piece, marks = state.pieces[flyer], self.outlook.marks(state, flyer, place)
        [(gain, risk, _)] = survey(
            marks, [spot_ahead(piece.at, piece.heading, 0, distance(piece.origin, piece.at))], arc
        )
        errand = self.outlook.errand(state, flyer, piece.at) if place in STOPPED else 0.0
        return gain + errand, risk * self.outlook.burden(state, flyer), 0.0


class Entry(Step):
    name = "edge"
    caution, haste = 0.5, 1.0

    def __init__(self, game: AttackRun) -> None:
        super().__init__(game)
        self.spots = {action: (game.table.on_edge(*entry), entry[0].inward) for action, entry in ENTRIES.items()}
        self.halts = [spot_ahead(at, heading, LIKELY_RUN) for at, heading in self.spots.values()]

    def roll_arrivals(self, state: State, dice: Dice) -> State:
        for flyer in self.game.flyers:
            place = state.pieces[flyer].place
            needs = {Place.RESERVE: reserve_needs(state.turn), Place.AWAY: SECOND_STRIKE}.get(place)
            if needs and state.turn > 1 and state.conditions[flyer].structure:
                self.game.say(dice, flyer, "is on station:" if place is Place.RESERVE else "turns for a second strike:")
                if dice.test(needs, "arrives"):
                    state = state.with_piece(flyer, Piece(Place.ARRIVING))
        return state

    def applies(self, state: State, unit: int) -> bool:
        return state.pieces[unit].place is Place.ARRIVING

    def options(self, state: State, unit: int) -> Sequence[int]:
        return tuple(ENTRIES)

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        return self.runs(state, unit, self.halts, PIVOTED_ARC + 45, self.outlook.goal(state, unit))

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        at, heading = self.spots[action]
        return state.with_piece(unit, Piece(Place.EDGE, at, heading, at)).asking(Heading.name)


class Heading(Step):
    name = "heading"
    caution, haste = 0.5, 10.0

    def applies(self, state: State, unit: int) -> bool:
        return state.pieces[unit].place is Place.EDGE

    def options(self, state: State, unit: int) -> Sequence[int]:
        return tuple(TURNS)

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        piece, goal = state.pieces[unit], self.outlook.goal(state, unit)
        inches = distance(piece.at, goal) if goal else LIKELY_RUN
        room = self.game.table.room_ahead
        headings = (piece.heading + turn for turn in TURNS.values())
        runs = ((heading, min(inches, room(piece.at, heading)) if goal else inches) for heading in headings)
        return self.runs(
            state, unit, [spot_ahead(piece.at, heading, run, run) for heading, run in runs], PIVOTED_ARC, goal
        )

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        piece = state.pieces[unit]
        piece = Piece(Place.EDGE, piece.at, (piece.heading + TURNS[action]) % 360, piece.at)
        if dice.narrating:
            self.game.say(dice, unit, f"appears at ({piece.at.x:.0f}, {piece.at.y:.0f}), heading {piece.heading:.0f}.")
        return state.with_piece(unit, piece)


class Halt(Step):
    name = "halt"
    caution, haste = 0.5, 1.0

    def applies(self, state: State, unit: int) -> bool:
        return state.pieces[unit].place is Place.EDGE

    def options(self, state: State, unit: int) -> Sequence[int]:
        piece = state.pieces[unit]
        room = self.game.table.room_ahead(piece.at, piece.heading) + TOLERANCE
        return [action for action, inches in HALTS.items() if inches <= room] or [min(HALTS)]

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        piece, goal = state.pieces[unit], self.outlook.goal(state, unit)
        spots = [spot_ahead(piece.at, piece.heading, HALTS[action], HALTS[action]) for action in options]
        facts = self.runs(state, unit, spots, PIVOTED_ARC, goal)
        if goal:
            nearest = min(range(len(facts)), key=lambda option: facts[option][2])
            gain, risk, gap = facts[nearest]
            facts[nearest] = max(gain, self.outlook.errand(state, unit, Point(*spots[nearest][:2]))), risk, gap
        return facts

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        piece = state.pieces[unit]
        at = self.game.table.clamp(ahead(piece.at, piece.heading, HALTS[action]))
        if dice.narrating:
            self.game.say(dice, unit, f'runs {HALTS[action]}" to ({at.x:.0f}, {at.y:.0f}).')
        state = state.with_piece(unit, Piece(Place.RUN, at, piece.heading, piece.at))
        return state.asking(Hover.name) if self.game.scenario.flyers[unit].vtol else state


class Hover(Step):
    name = "hover"
    caution = 0.5

    def applies(self, state: State, unit: int) -> bool:
        return state.pieces[unit].place is Place.RUN and self.game.scenario.flyers[unit].vtol

    def options(self, state: State, unit: int) -> Sequence[int]:
        return HOLD, HOVER

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        return [
            self.prospect(state, unit, Place.RUN, PIVOTED_ARC),
            self.prospect(state, unit, Place.HOVERING, ALL_ROUND),
        ]

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        if action == HOLD:
            return state
        self.game.say(dice, unit, "enters hover mode.")
        return state.with_piece(unit, state.pieces[unit]._replace(place=Place.HOVERING))


class Pivot(Step):
    """Once the enemy has fired: turn to attack, or land."""

    name = "pivot"

    def applies(self, state: State, unit: int) -> bool:
        return state.pieces[unit].place is Place.RUN

    def options(self, state: State, unit: int) -> Sequence[int]:
        turns = TURNS if state.conditions[unit].can_shoot else (STRAIGHT,)
        return (*turns, LAND) if self.game.scenario.flyers[unit].lander else tuple(turns)

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        piece = state.pieces[unit]
        marks = self.outlook.marks(state, unit, Place.RUN) if state.conditions[unit].can_shoot else []
        spots = [spot_ahead(piece.at, piece.heading + TURNS[action]) for action in options if action != LAND]
        facts = [(gain, 0.0, 0.0) for gain, _, _ in survey(marks, spots, HULL_ARC)]
        return [*facts, (self.outlook.errand(state, unit, piece.at), 0.0, 0.0)] if LAND in options else facts

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        piece = state.pieces[unit]
        if action == LAND:
            self.game.say(dice, unit, "lands.")
            return state.with_piece(unit, Piece(Place.LANDED, piece.at, piece.heading, piece.at)).asking(Unload.name)
        if not state.conditions[unit].can_shoot:
            self.game.say(dice, unit, "is too shaken to attack.")
            return state
        turned = Piece(Place.RUN, piece.at, (piece.heading + TURNS[action]) % 360, piece.origin)
        return state.with_piece(unit, turned).asking("target")


class Unload(Step):
    name = "unload"

    def applies(self, state: State, unit: int) -> bool:
        return state.pieces[unit].place in STOPPED

    def options(self, state: State, unit: int) -> Sequence[int]:
        return (HOLD, UNLOAD) if self.game.passengers(state, unit) else (HOLD,)

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        return [self.worth(state, unit) if action == UNLOAD else NO_FACTS for action in options]

    def worth(self, state: State, flyer: int) -> Facts:
        game, passengers = self.game, self.game.passengers(state, flyer)
        gain = sum(game.landing_points(state, unit, state.pieces[flyer].at) for unit in passengers)
        return gain, sum(game.rescue_points(state, unit) for unit in passengers), 0.0

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        flyer = state.pieces[unit]
        for number, troops in enumerate(self.game.passengers(state, unit) if action == UNLOAD else ()):
            at = self.game.table.clamp(ahead(flyer.at, flyer.heading + 180 + 90 * number, ACCESS))
            self.game.say(dice, troops, "disembark.")
            state = state.with_piece(troops, Piece(Place.GROUND, at, flyer.heading, at))
        return state


class Leave(Step):
    """For a hovering flyer at the end of its own turn."""

    name = "end_hover"
    place = Place.HOVERING

    def applies(self, state: State, unit: int) -> bool:
        return state.pieces[unit].place is self.place

    def options(self, state: State, unit: int) -> Sequence[int]:
        return HOLD, LEAVE

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        arc = ALL_ROUND if self.place is Place.HOVERING else HULL_ARC
        return [self.prospect(state, unit, self.place, arc), NO_FACTS]

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        return self.fly_off(state, unit, dice) if action == LEAVE else state

    def fly_off(self, state: State, flyer: int, dice: Dice) -> State:
        self.game.say(dice, flyer, "flies off the table.")
        return state.with_piece(flyer, Piece(Place.AWAY)).with_condition(flyer, state.conditions[flyer].recovered())


class TakeOff(Leave):
    """For a landed flyer after the enemy's Shooting phase."""

    name = "take_off"
    place = Place.LANDED

    def applies(self, state: State, unit: int) -> bool:
        return super().applies(state, unit) and state.conditions[unit].can_move

    def end_runs(self, state: State, dice: Dice) -> State:
        for flyer in self.game.flyers:
            piece = state.pieces[flyer]
            if piece.place is Place.RUN and state.conditions[flyer].structure:
                state = self.fly_off(state, flyer, dice)
            elif piece.moved:
                state = state.with_piece(flyer, piece.halted())
        return state
