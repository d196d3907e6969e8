"""Charges, rounds of close combat, and falling back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from flyer_env.dice import Amount, Dice
from flyer_env.games.altitude.gunnery import parted
from flyer_env.games.altitude.melee import blows_at, level_for_charge, trades_blows
from flyer_env.games.altitude.state import CLIMBS, LEVEL, LEVELS, Place, State
from flyer_env.games.altitude.step import Step
from flyer_env.games.staged import HOLD, NO_FACTS
from flyer_env.tabletop.geometry import ahead, distance, facing_shown, heading_to, within
from flyer_env.tabletop.skirmish.fire import Harm, holds_nerve
from flyer_env.tabletop.skirmish.survey import Facts, spot_ahead, survey
from flyer_env.tabletop.skirmish.units import CHARGE

CONTACT = 1
"""The inches between units in close combat."""


class Blows(NamedTuple):
    target: int
    number: int
    needs: int
    harm: Harm


class Assault(Step):
    """One unit fights one. A unit that is locked in combat has no choice, and fights another round."""

    name = "assault"
    caution = 1.0

    def applies(self, state: State, unit: int) -> bool:
        return trades_blows(self.units[unit], state.pieces[unit].place)

    def options(self, state: State, unit: int) -> Sequence[int]:
        piece = state.pieces[unit]
        if piece.foe is not None:
            return (self.game.target_action(piece.foe),)
        return HOLD, *(
            self.game.target_action(enemy)
            for enemy in self.game.enemies(unit)
            if within(piece.at, (other := state.pieces[enemy]).at, CHARGE)
            if state.conditions[enemy].structure and other.foe is None and not other.beaten
            if level_for_charge(self.units[unit], piece.place, piece.climbed, other.place)
        )

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        facts = [NO_FACTS]
        for action in options[1:]:
            enemy = self.game.target_of(unit, action)
            met = self._charged(state, unit, enemy)
            gain, risk = self.gunnery.blow_gain(met, *self._blows(met, unit, enemy, charging=True)), 0.0
            if trades_blows(self.units[enemy], met.pieces[enemy].place):
                risk = self.gunnery.blow_gain(met, *self._blows(met, enemy, unit, charging=False))
            facts.append((gain, risk, 0.0))
        return facts

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        if action == HOLD:
            return state
        enemy, charging = self.game.target_of(unit, action), state.pieces[unit].foe is None
        self.game.say(dice, unit, f"{'assaults' if charging else 'fights on against'} {self.game.labels[enemy]}.")
        if charging:
            state = self._charged(state, unit, enemy)
        if not trades_blows(self.units[enemy], state.pieces[enemy].place):
            return self._strike(dice, state, unit, self._blows(state, unit, enemy, charging=charging))
        for one, other in ((unit, enemy), (enemy, unit)):
            state = state.with_piece(one, state.pieces[one]._replace(foe=other))
        after = self._round(dice, state, unit, enemy, charging)
        own, theirs = (state.conditions[each].structure - after.conditions[each].structure for each in (unit, enemy))
        if own == theirs or after.pieces[unit].foe is None:
            return after
        return self._lose(dice, after, unit, enemy) if own > theirs else self._lose(dice, after, enemy, unit)

    def _charged(self, state: State, unit: int, enemy: int) -> State:
        piece, other = state.pieces[unit], state.pieces[enemy]
        place = level_for_charge(self.units[unit], piece.place, piece.climbed, other.place) or piece.place
        at = ahead(piece.at, heading_to(piece.at, other.at), max(0.0, distance(piece.at, other.at) - CONTACT))
        return state.with_piece(unit, piece._replace(place=place, at=self.game.table.clamp(at)))

    def _blows(self, state: State, unit: int, enemy: int, *, charging: bool) -> Blows:
        own, other = state.pieces[unit], state.pieces[enemy]
        facing = facing_shown(other.at, other.heading, own.at)
        number = self.gunnery.blows(state, unit, charging=charging and own.place is Place.GROUND)
        return Blows(enemy, number, *blows_at(self.units[unit], self.units[enemy], other.place, other.speed, facing))

    def _strike(self, dice: Dice, state: State, unit: int, blows: Blows) -> State:
        if dice.narrating:
            dice.say(f"  {self.game.labels[unit]} strikes:")
        return self.gunnery.strike_blows(dice, state, *blows)

    def _round(self, dice: Dice, state: State, unit: int, enemy: int, charging: bool) -> State:
        """Fliers strike before troops on the ground, and otherwise by Initiative. Equals strike together."""
        speeds = {
            each: (state.pieces[each].place is not Place.GROUND, self.units[each].initiative) for each in (unit, enemy)
        }
        for speed in sorted(set(speeds.values()), reverse=True):
            due = [
                (one, self._blows(state, one, other, charging=charging and one == unit))
                for one, other in ((unit, enemy), (enemy, unit))
                if speeds[one] == speed and state.conditions[one].structure
            ]
            for one, blows in due:
                state = self._strike(dice, state, one, blows)
        return state

    def _lose(self, dice: Dice, state: State, loser: int, winner: int) -> State:
        profile, piece = self.units[loser], state.pieces[loser]
        flying = piece.place is not Place.GROUND
        self.game.say(dice, loser, "loses the round.")
        if not holds_nerve(dice, profile, "Rout test"):
            inches = Amount(0, 3 if profile.flies or profile.jump else 2).roll(dice, "falls back")
            away = ahead(piece.at, heading_to(state.pieces[winner].at, piece.at), inches)
            piece = piece._replace(at=self.game.table.clamp(away), origin=piece.at)
        elif not flying:
            dice.note("it stands")
            return state
        if flying and state.pieces[winner].place is Place.GROUND:
            piece = piece._replace(place=LEVELS[profile.top_level])
            dice.note(f"it breaks off, at {piece.place.title()} Altitude")
        elif flying:
            piece = piece._replace(beaten=True)
        return parted(state.with_piece(loser, piece), loser)


class FallBack(Step):
    """A flier that another has beaten goes up a level or down one."""

    name = "fall_back"

    def applies(self, state: State, unit: int) -> bool:
        return state.pieces[unit].beaten

    def options(self, state: State, unit: int) -> Sequence[int]:
        return self.game.climbs(unit, state.pieces[unit].place)

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        piece = state.pieces[unit]
        places = (LEVELS[LEVEL[piece.place] + CLIMBS[action]] for action in options)
        marks = (self.outlook.marks(state, unit, place, piece.speed) for place in places)
        return [facts for each in marks for facts in survey(each, [spot_ahead(piece.at, piece.heading)])]

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        place = LEVELS[LEVEL[state.pieces[unit].place] + CLIMBS[action]]
        self.game.say(
            dice, unit, f"falls back to {'the ground' if place is Place.GROUND else f'{place.title()} Altitude'}."
        )
        state = state.with_piece(unit, state.pieces[unit]._replace(place=place, beaten=False))
        return self.gunnery.touch_down(dice, state, unit) if place is Place.GROUND else state
