"""A unit's choice of target."""

from __future__ import annotations

from collections.abc import Sequence

from flyer_env.dice import Dice
from flyer_env.games.altitude.state import Place, State
from flyer_env.games.altitude.step import Step
from flyer_env.games.staged import HOLD, NO_FACTS
from flyer_env.tabletop.geometry import Point, heading_to
from flyer_env.tabletop.skirmish.gunnery import Line
from flyer_env.tabletop.skirmish.survey import Facts


class Shoot(Step):
    """A unit that is Shaken, Stunned or pinned misses this, and then recovers."""

    name = "target"

    def applies(self, state: State, unit: int) -> bool:
        return state.pieces[unit].place is not Place.RUN

    def options(self, state: State, unit: int) -> Sequence[int]:
        return HOLD, *self.game.targets(state, unit)

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        facts = [NO_FACTS]
        for action in options[1:]:
            answer = self.answer(state, unit, self.game.target_of(unit, action))
            risk = self.gunnery.gain(state, unit, answer) if answer else 0.0
            facts.append((self.game.shot_facts(state, unit, action)[0], risk, 0.0))
        return facts

    def answer(self, state: State, unit: int, target: int) -> list[Line]:
        """What the target fires at the same moment, when both are at Attack Run speed."""
        running = state.pieces[unit].place is state.pieces[target].place is Place.RUN
        return self.gunnery.lines(state, target, unit) if running and state.conditions[target].can_shoot else []

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        if state.conditions[unit].crew:
            return state.with_condition(unit, state.conditions[unit].recovered())
        if action == HOLD:
            return self._facing(state, unit, self.game.nearest_enemy(state, unit))
        target = self.game.target_of(unit, action)
        lines, answer = self.gunnery.lines(state, unit, target), self.answer(state, unit, target)
        state = self.gunnery.open_fire(dice, self._facing(state, unit, state.pieces[target].at), unit, target, lines)
        if answer:
            self.game.say(dice, target, "fires at the same moment.")
            state = self.gunnery.shoot(dice, state, target, unit, answer)
        return state

    def _facing(self, state: State, unit: int, mark: Point) -> State:
        """Infantry on the ground turn to the nearest point of the compass."""
        piece = state.pieces[unit]
        if self.units[unit].is_vehicle or piece.place is not Place.GROUND or mark == piece.at:
            return state
        heading = 45 * round(heading_to(piece.at, mark) / 45) % 360
        return state if heading == piece.heading else state.with_piece(unit, piece._replace(heading=heading))


class RunShoot(Shoot):
    """A flier on an Attack Run fires once the enemy has."""

    name = "run_target"

    def applies(self, state: State, unit: int) -> bool:
        return not super().applies(state, unit)
