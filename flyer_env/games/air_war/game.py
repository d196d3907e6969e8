"""The air war as a `Game`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_env.combat.condition import Fate
from flyer_env.dice import Dice, NoExactOddsError, Odds, ScriptedDice
from flyer_env.documents import keyword
from flyer_env.games.air_war import dogfights, public, score, scripted, turns
from flyer_env.games.air_war.actions import FIRST_TARGET, all_actions
from flyer_env.games.air_war.battle import Battle
from flyer_env.games.air_war.briefing import brief
from flyer_env.games.air_war.forces import Forces
from flyer_env.games.air_war.hangar import Hangar
from flyer_env.games.air_war.observation import Observer
from flyer_env.games.air_war.scenario import Scenario
from flyer_env.games.air_war.size import sky_size
from flyer_env.games.air_war.state import SEAT_NAMES, Phase, Record, State, Step
from flyer_env.games.base import Actions, Game
from flyer_env.games.dogfight.embedded import Embedding
from flyer_env.games.dogfight.state import State as Fight
from flyer_env.memo import Memo

if TYPE_CHECKING:
    from PIL.Image import Image


class FlyerReport(NamedTuple):
    name: str
    kills: int
    """In this battle."""
    fate: Fate | None
    """None if it survived."""


class AirWar(Game[State]):
    """Two forces' flyers contest the sky from Reserve, and then, if there is a table, fly over it."""

    name = "air-war"
    seats = SEAT_NAMES

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.forces = Forces(scenario)
        self.hangar = Hangar(self.forces)
        self.actions = all_actions(self.forces.most_units, self.forces.most_flyers)
        self.observer = Observer(self)
        self.fields = self.observer.fields
        self._embedding = Embedding(self._after_fight)
        self._masks = Memo(self._mask)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.scenario,)

    @property
    def title(self) -> str:
        return self.scenario.name or " against ".join(self.forces.names)

    def start(self) -> State:
        pieces = tuple(unit.start for unit in self.forces.units)
        record = Record((0,) * len(pieces), (None,) * len(pieces))
        return State(0, pieces, (Step(Phase.SET_UP),), None, 0, (0, 0), 0, record, turns.BOTH_WAIT)

    def is_over(self, state: State) -> bool:
        return not state.agenda

    def legal_actions(self, state: State, seat: int) -> Sequence[int]:
        return state.legal[seat]

    def mask(self, state: State, seat: int) -> NDArray[np.int8]:
        return self._masks[state.legal[seat]].copy()

    def _mask(self, legal: tuple[int, ...]) -> NDArray[np.int8]:
        mask = np.zeros(len(self.actions), np.int8)
        mask[list(legal)] = 1
        return mask

    def advance(self, state: State, actions: Actions, dice: Dice) -> State:
        battle = Battle(self, state, dice)
        following = turns.advance(battle, actions)
        if dice.narrating and following.agenda:
            brief(battle)
        return following

    def review(self, state: State) -> Battle:
        """A battle to ask questions of. It has no dice to roll."""
        return Battle(self, state, ScriptedDice(()))

    def payoff(self, state: State) -> float:
        return score.payoff(self.forces, state)

    def battle_report(self, state: State) -> tuple[list[FlyerReport], list[FlyerReport]]:
        """How each seat's flyers fared, in the scenario's order, in a game that was played with dice."""
        units, record = self.forces.units, state.record
        blue, red = (
            [FlyerReport(units[unit].name, record.kills[unit], record.fates[unit]) for unit in flyers]
            for flyers in self.forces.flyers
        )
        return blue, red

    def action_name(self, state: State, seat: int, action: int) -> str:
        forces = self.forces
        if action >= forces.first_pair and action in state.legal[seat]:
            return " against ".join(forces.units[unit].name for unit in forces.pair_of(seat, action))
        if action >= FIRST_TARGET and action in state.legal[seat]:
            return f"target_{keyword(forces.units[forces.target_of(seat, action)].name)}"
        if state.fight and action in state.legal[seat]:
            step = state.agenda[0]
            dogfight = self.hangar.dogfight(state.pieces, step.unit, step.other)
            return dogfight.action_name(state.fight, int(seat != step.seat), action)
        return self.actions[action]

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        return self.observer.observe(state, seat)

    def scripted(self, state: State, seat: int) -> Mapping[int, float]:
        return scripted.policy(self, state, seat)

    def draw(self, history: Sequence[State]) -> Image:
        from flyer_env.games.air_war.picture import draw

        return draw(self, history)

    def public_state(self, state: State) -> dict[str, Any]:
        return public.public_state(self.forces, state)

    def parse_state(self, public_state: Mapping[str, Any]) -> State:
        return public.parse_state(self, public_state)

    # Solving

    def asks_advice(self, state: State) -> bool:
        return state.turn == 1 and bool(state.agenda) and state.agenda[0].phase in (Phase.OPT_IN, Phase.PAIR)

    def size(self) -> int | None:
        return None if self.scenario.table else sky_size(self.hangar)

    def outcomes(self, state: State, actions: Actions) -> Odds[State]:
        if self.scenario.table:
            raise NoExactOddsError("on the table, the outcomes of chance cannot be listed")
        if state.fight is None:
            return super().outcomes(state, actions)
        step = state.agenda[0]
        dogfight = self.hangar.dogfight(state.pieces, step.unit, step.other)
        fights = dogfight.outcomes(state.fight, dogfights.swapped(step.seat, actions))
        return self._embedding.odds(state._replace(fight=None, legal=turns.BOTH_WAIT), fights)

    def _after_fight(self, around: State, fight: Fight) -> State:
        battle = self.review(around)
        dogfights.carry_on(battle, battle.agenda.pop(0), fight)
        return turns.next_decision(battle)
