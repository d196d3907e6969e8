"""The flying side's shooting: a target, then the stores to release, then smart bombs' scatter."""

from __future__ import annotations

from collections.abc import Sequence

from flyer_env.dice import Dice
from flyer_env.games.attack_run.flight import Step, Unload
from flyer_env.games.attack_run.state import IN_PLAY, RELEASES, REROLL, STOPPED, UNLOAD, Notes, Place, State
from flyer_env.games.staged import HOLD, NO_FACTS
from flyer_env.tabletop.geometry import Point, heading_to
from flyer_env.tabletop.skirmish.gunnery import Line
from flyer_env.tabletop.skirmish.survey import Facts


class Attack(Step):
    """What the three decisions share."""

    def stores(self, state: State, flyer: int, target: int) -> list[Line]:
        """The one-use lines that can be released at the target, from the one in hand onwards."""
        guns, lines = self.game.units[flyer].guns, self.gunnery.lines(state, flyer, target)
        return [line for line in lines if guns[line.number].traits.one_use and line.number >= state.notes.line]

    def in_hand(self, state: State, flyer: int) -> tuple[int, Line]:
        target = state.notes.target or 0
        return target, self.stores(state, flyer, target)[0]

    def applies(self, state: State, unit: int) -> bool:
        target = state.notes.target
        return unit in self.game.flyers and target is not None and bool(self.stores(state, unit, target))

    def next_store(self, state: State, flyer: int, target: int, line: int) -> State:
        state = state.with_notes(Notes(state.notes.ground_fire, target, line))
        if state.conditions[target].structure and (stores := self.stores(state, flyer, target)):
            return state.with_notes(state.notes._replace(line=stores[0].number)).asking(Release.name)
        return state.with_notes(Notes(state.notes.ground_fire))

    def guide_bombs(self, state: State, flyer: int, bombs: int, dice: Dice) -> State:
        """Drop smart bombs one by one, until one scatters and its owner has to be asked."""
        target, number = state.notes.target or 0, state.notes.line
        for left in range(bombs, 0, -1):
            dice.say("  A smart bomb falls:")
            marker = self.aim_bomb(state, flyer, dice)
            if marker != state.pieces[target].at:
                return state.with_notes(state.notes._replace(bombs=left, marker=marker)).asking(Reroll.name)
            state = self.burst(state, flyer, marker, dice)
        return self.next_store(state, flyer, target, number + 1)

    def aim_bomb(self, state: State, flyer: int, dice: Dice) -> Point | None:
        target, line = self.in_hand(state, flyer)
        return self.gunnery.place_marker(dice, state, target, line.volley.sighting.accuracy)

    def burst(self, state: State, flyer: int, marker: Point | None, dice: Dice) -> State:
        target, line = self.in_hand(state, flyer)
        state = self.gunnery.explode(dice, state, flyer, target, line, [marker])
        return self.gunnery.spend(state, flyer, line.number, 1)


class Target(Attack):
    name = "target"

    def applies(self, state: State, unit: int) -> bool:
        return state.pieces[unit].place in IN_PLAY

    def options(self, state: State, unit: int) -> Sequence[int]:
        unloads = state.pieces[unit].place in STOPPED and self.game.passengers(state, unit)
        return (HOLD, *((UNLOAD,) if unloads else ()), *self.game.targets(state, unit))

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        return [
            NO_FACTS
            if action == HOLD
            else Unload(self.game).worth(state, unit)
            if action == UNLOAD
            else self.game.shot_facts(state, unit, action)
            for action in options
        ]

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        if action in (HOLD, UNLOAD):
            return Unload(self.game).play(state, unit, action, dice)
        target, piece = self.game.target_of(unit, action), state.pieces[unit]
        if piece.place is Place.HOVERING:
            state = state.with_piece(unit, piece._replace(heading=heading_to(piece.at, state.pieces[target].at)))
        lines = self.gunnery.lines(state, unit, target)
        if unit not in self.game.flyers:
            return self.gunnery.open_fire(dice, state, unit, target, lines)
        guns = [line for line in lines if not self.game.units[unit].guns[line.number].traits.one_use]
        return self.next_store(self.gunnery.open_fire(dice, state, unit, target, guns), unit, target, 0)


class HoverTarget(Target):
    """For a flyer that began to hover on this run. Later it fires in its own turn."""

    name = "hover_target"

    def applies(self, state: State, unit: int) -> bool:
        return state.pieces[unit].place is Place.HOVERING and state.pieces[unit].moved


class Release(Attack):
    name = "release"
    caution = 0.5

    def options(self, state: State, unit: int) -> Sequence[int]:
        return (HOLD, *tuple(RELEASES)[: self.in_hand(state, unit)[1].weapons])

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        """The risk is what the stores might do on a later run, at the best target that is in reach now."""
        target, line = self.in_hand(state, unit)
        best = max(
            (
                other.loss / other.weapons * self.game.units[enemy].worth
                for enemy in self.game.enemies(unit)
                if state.conditions[enemy].structure and state.turn < self.game.scenario.turns
                for other in self.gunnery.lines(state, unit, enemy)
                if other.number == line.number
            ),
            default=0.0,
        )
        counts = (RELEASES.get(action, 0) for action in options)
        return [(self.gunnery.gain(state, target, [_some(line, count)]), count * best, 0.0) for count in counts]

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        target, line = self.in_hand(state, unit)
        gun = self.game.units[unit].guns[line.number]
        if action != HOLD and gun.has("smart") and gun.is_area:
            return self.guide_bombs(state, unit, RELEASES[action], dice)
        if action != HOLD:
            state = self.gunnery.shoot(dice, state, unit, target, [_some(line, RELEASES[action])])
        return self.next_store(state, unit, target, line.number + 1)


class Reroll(Attack):
    name = "reroll"

    def applies(self, state: State, unit: int) -> bool:
        return super().applies(state, unit) and 0 < state.notes.bombs <= self.in_hand(state, unit)[1].weapons

    def options(self, state: State, unit: int) -> Sequence[int]:
        return HOLD, REROLL

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        (target, line), marker = self.in_hand(state, unit), state.notes.marker
        points = [0.0, 0.0]
        for caught in self.gunnery.caught(state, unit, target, line, marker) if marker else ():
            points[self.game.owners[caught]] += self.gunnery.marker_gain(state, unit, caught, line)
        return [(points[1], points[0], 0.0), (self.gunnery.gain(state, target, [_some(line, 1)]), 0.0, 0.0)]

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        marker = state.notes.marker
        dice.say("  The scatter is rolled again:" if action == REROLL else "  The scatter stands:")
        if action == REROLL:
            marker = self.aim_bomb(state, unit, dice)
        return self.guide_bombs(self.burst(state, unit, marker, dice), unit, state.notes.bombs - 1, dice)


def _some(line: Line, weapons: int) -> Line:
    return Line(line.number, weapons, line.volley, line.loss * weapons / line.weapons)
