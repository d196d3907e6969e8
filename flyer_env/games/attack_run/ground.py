"""Units on the ground: moving, boarding, flak and assaults."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from flyer_env.dice import Dice
from flyer_env.games.attack_run.flight import Step
from flyer_env.games.attack_run.gunnery import needs_to_stand
from flyer_env.games.attack_run.outlook import ACCESS
from flyer_env.games.attack_run.state import BOARD, GROUND_FIRE, MOVES, STOPPED, Piece, Place, State
from flyer_env.games.staged import HOLD, NO_FACTS
from flyer_env.games.staged.walking import Walks
from flyer_env.tabletop.geometry import Point, facing_shown, within
from flyer_env.tabletop.skirmish.fire import Harm, bare_harm
from flyer_env.tabletop.skirmish.survey import Facts, Spot, survey
from flyer_env.tabletop.skirmish.units import CHARGE

if TYPE_CHECKING:
    from flyer_env.games.attack_run.game import AttackRun

MOVING_VEHICLE, STATIONARY_VEHICLE = 4, 1
"""What a blow needs to hit."""


class Move(Step):
    """The ground side is asked only while it has an enemy in sight."""

    name = "move"
    caution, haste = 0.2, 0.1

    def __init__(self, game: AttackRun) -> None:
        super().__init__(game)
        self.walks = Walks(game.table, MOVES)

    def begin(self, state: State, dice: Dice) -> State:
        """The ground side's turn begins."""
        state = state.recovered(self.game.sides[0])
        for unit, piece in enumerate(state.pieces):
            if piece.moved:
                state = state.with_piece(unit, piece.halted())
        return state

    def applies(self, state: State, unit: int) -> bool:
        if state.pieces[unit].place is not Place.GROUND or not state.conditions[unit].can_move:
            return False
        return unit in self.game.troops or any(
            state.conditions[enemy].structure and state.pieces[enemy].place not in self.game.absent
            for enemy in self.game.sides[0]
        )

    def options(self, state: State, unit: int) -> Sequence[int]:
        moves = tuple(self._ends(state, unit))
        return moves if self._transport(state, unit) is None else (*moves, BOARD)

    def _ends(self, state: State, unit: int) -> dict[int, Spot]:
        return self.walks[state.pieces[unit].at, self.game.units[unit].ground_speed]

    def _transport(self, state: State, unit: int) -> int | None:
        reach = self.game.units[unit].ground_speed + ACCESS
        for flyer in self.game.flyers if unit in self.game.troops else ():
            piece = state.pieces[flyer]
            near = piece.place in STOPPED and within(piece.at, state.pieces[unit].at, reach)
            if near and state.conditions[flyer].structure and self.game.has_room(state, flyer, unit):
                return flyer
        return None

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        game, (here, *elsewhere) = self.game, self._ends(state, unit).values()
        facts: list[Facts] = []
        for moved, spots in ((False, [here]), (True, elsewhere)):
            surveyed = survey(self.outlook.marks(state, unit, Place.GROUND, moved=moved), spots)
            if unit in game.troops:
                facts += (self._for_troops(state, unit, *each) for each in zip(spots, surveyed, strict=True))
            else:
                earned = earning(self, state, unit, moved=moved)
                facts += [(gain if gain > earned else earned, risk, gap) for gain, risk, gap in surveyed]
        return [*facts, (game.rescue_points(state, unit), 0.0, 0.0)] if BOARD in options else facts

    def _for_troops(self, state: State, unit: int, spot: Spot, facts: Facts) -> Facts:
        zone = self.game.scenario.landing_zone if unit in self.game.airlifted else None
        gap = zone.gap(Point(spot[0], spot[1])) if zone else 0.0
        return facts[0] + (0.0 if gap else self.game.landing_points(state, unit)), facts[1], gap

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        if action == HOLD:
            return state
        if action == BOARD:
            self.game.say(dice, unit, "embark.")
            return state.with_piece(unit, Piece(Place.ABOARD, carrier=self._transport(state, unit)))
        at = self.game.table.clamp(Point(*self._ends(state, unit)[action][:2]))
        if dice.narrating:
            self.game.say(dice, unit, f"moves to ({at.x:.0f}, {at.y:.0f}).")
        return state.with_piece(unit, Piece(Place.GROUND, at, MOVES[action], state.pieces[unit].at))


def earning(step: Step, state: State, unit: int, *, moved: bool) -> int:
    """What a unit earns if it leaves the flyers alone, which takes a weapon that it may fire."""
    profile, condition = step.game.units[unit], state.conditions[unit]
    for gun, left in zip(profile.guns, condition.weapons, strict=True):
        if left and condition.can_shoot and not (moved and needs_to_stand(gun, profile)):
            return step.game.scenario.ground_fire
    return 0


class Flak(Step):
    name = "flak"
    caution = 0.6  # a hit that does not destroy a flyer usually spoils its attack

    def applies(self, state: State, unit: int) -> bool:
        return state.conditions[unit].can_shoot

    def options(self, state: State, unit: int) -> Sequence[int]:
        return (GROUND_FIRE, *self.game.targets(state, unit))

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        """The risk is the ground fire given up."""
        forgone, facts = earning(self, state, unit, moved=state.pieces[unit].moved), [NO_FACTS]
        for action in options[1:]:
            target, gain = self.game.target_of(unit, action), self.game.shot_facts(state, unit, action)[0]
            at_flyer = target in self.game.flyers
            facts.append((gain * self.outlook.burden(state, target), forgone, 0.0) if at_flyer else (gain, 0.0, 0.0))
        return facts

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        target = None if action == GROUND_FIRE else self.game.target_of(unit, action)
        if target not in self.game.flyers and (points := earning(self, state, unit, moved=state.pieces[unit].moved)):
            if dice.narrating:
                self.game.say(dice, unit, f"leaves the flyers alone, for {points} points.")
            state = state.with_notes(state.notes._replace(ground_fire=state.notes.ground_fire + points))
        if target is None:
            return state
        return self.gunnery.open_fire(dice, state, unit, target, self.gunnery.lines(state, unit, target))


class Assault(Step):
    """On a landed flyer by any infantry, and on a hovering one by jump troops."""

    name = "assault"

    def applies(self, state: State, unit: int) -> bool:
        return not self.game.units[unit].is_vehicle and state.conditions[unit].can_move

    def options(self, state: State, unit: int) -> Sequence[int]:
        places = STOPPED if self.game.units[unit].jump else (Place.LANDED,)
        return (
            HOLD,
            *(
                self.game.target_action(flyer)
                for flyer in self.game.flyers
                if state.pieces[flyer].place in places and state.conditions[flyer].structure
                if within(state.pieces[unit].at, state.pieces[flyer].at, CHARGE)
            ),
        )

    def _blows(self, state: State, unit: int, flyer: int) -> tuple[int, int, Harm]:
        piece = state.pieces[flyer]
        hovering, facing = piece.place is Place.HOVERING, facing_shown(piece.at, piece.heading, state.pieces[unit].at)
        units = self.game.units
        harm = bare_harm(units[unit].strength, units[flyer], facing, airborne=hovering, glancing_only=hovering)
        return self.gunnery.blows(state, unit, charging=True), MOVING_VEHICLE if hovering else STATIONARY_VEHICLE, harm

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        flyers = (self.game.target_of(unit, action) for action in options[1:])
        gains = (self.gunnery.blow_gain(state, flyer, *self._blows(state, unit, flyer)) for flyer in flyers)
        return [NO_FACTS, *((gain, 0.0, 0.0) for gain in gains)]

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        if action == HOLD:
            return state
        flyer = self.game.target_of(unit, action)
        self.game.say(dice, unit, f"assaults {self.game.labels[flyer]}:")
        return self.gunnery.strike_blows(dice, state, flyer, *self._blows(state, unit, flyer))
