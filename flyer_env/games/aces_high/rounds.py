"""The rules of Aces High: its rounds, and the Dogfight that each is."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import comb, prod
from typing import Any, ClassVar

from flyer_env.datasheets import Datasheet, Ignored
from flyer_env.datasheets.skills import SKILLS, has_leader_ability, roll_wing_leader, wing_leader_abilities
from flyer_env.dice import Dice, Odds, odds_of
from flyer_env.engine.narration import Facts, Wording
from flyer_env.games.aces_high.repairs import repaired
from flyer_env.games.aces_high.scenario import Scenario
from flyer_env.games.aces_high.state import ACE, LEADER, Stage, State
from flyer_env.games.base import Actions, Game
from flyer_env.games.dogfight import Dogfight, idle
from flyer_env.games.dogfight.budget import lasting_conditions
from flyer_env.games.dogfight.embedded import Embedding
from flyer_env.games.dogfight.game import told_apart
from flyer_env.games.dogfight.state import ATTACKER, SEAT_NAMES, WAIT, Phase
from flyer_env.games.dogfight.state import State as Fight
from flyer_env.memo import Memo
from flyer_env.rules.condition import DESTROYED, Condition, at_start, can_repair, loss
from flyer_env.rules.sheet import sheet_of


class Rounds(Game[State]):
    """The Ace attacks one flyer of the Wing in each round, until the rounds run out or a side is destroyed."""

    name = "aces-high"
    seats = SEAT_NAMES
    wording: ClassVar[Wording] = {**Dogfight.wording, "round": "=== Round {round}: {unit} attacks {target} ==="}

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.sheets = (scenario.ace.with_skills(*scenario.skills), *[scenario.wing] * scenario.count)
        self.records = list(map(sheet_of, self.sheets))
        self.wing = range(1, scenario.count + 1)
        self.rolls_for_leader = scenario.count > 1 and not has_leader_ability(scenario.wing)
        self.abilities = wing_leader_abilities(scenario.wing, scenario.faction) * self.rolls_for_leader
        self._shared_dogfights = Memo(self._new_dogfight)
        self._dogfights = Memo(self._dogfight)
        self.possible_sheets = (*self.sheets, *map(scenario.wing.with_skills, self.abilities))
        self.repairs = any(can_repair(sheet_of(sheet)) for sheet in self.possible_sheets)
        self.elects = not scenario.electives and any(sheet.elective_rules for sheet in self.possible_sheets)
        self._embedding = Embedding(self._carried_on, Memo(self._repair_odds).__getitem__ if self.repairs else None)
        for ability in self.abilities:  # so that a pair that is too much work is refused now
            self._dogfights[ability, True, False]
        plain = self._dogfights["", False, False]
        self._first_target = len(plain.actions) - 1
        self.actions = (*plain.actions, *(f"target_{place}" for place in self.wing if scenario.count > 1))
        self.dogfight_fields = plain.fields

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.scenario,)

    @property
    def title(self) -> str:
        scenario = self.scenario
        wing = f"a Wing of {scenario.count} {scenario.wing.name}" if scenario.count > 1 else self.flyer_name(LEADER)
        rounds = f"{scenario.rounds} round{'s' * (scenario.rounds > 1)}"
        return scenario.name or f"{self.flyer_name(ACE)} against {wing}, over {rounds}"

    @property
    def idle_rules(self) -> list[Ignored]:
        return idle.idle_skills(self.sheets, idle.ON_A_TABLE)

    def flyer_name(self, place: int) -> str:
        if len(self.wing) == 1:
            return told_apart(self.sheets[ACE], self.sheets[LEADER])[place]
        return self.sheets[place].name + (f" {place}" if place != ACE else "")

    def dogfight(self, state: State, target: int) -> Dogfight:
        """The one between the Ace and this flyer, with the skills that each now has."""
        return self._dogfights[state.ability, target == LEADER, state.blooded]

    def _dogfight(self, key: tuple[str, bool, bool]) -> Dogfight:
        ability, leads, blooded = key
        has_ability = bool(ability) and (leads or SKILLS[ability].whole_wing)
        ace, wing = self.sheets[ACE].boosted(after_kill=blooded), self.scenario.wing
        return self._shared_dogfights[ace, wing.with_skills(ability) if has_ability else wing]

    def _new_dogfight(self, sheets: tuple[Datasheet, Datasheet]) -> Dogfight:
        return Dogfight(*sheets, self.scenario.options, Condition.rested, standard_ranges=True)

    # Playing

    @cached_property
    def _start(self) -> State:
        state = State(Stage.LEADER, 1, tuple(map(at_start, self.records)))
        return state if self.abilities else self._new_round(state)

    def start(self) -> State:
        return self._start

    def is_over(self, state: State) -> bool:
        return state.stage is Stage.OVER

    def targets(self, state: State) -> list[int]:
        return [place for place in self.wing if state.flyers[place].hull_points]

    def legal_actions(self, state: State, seat: int) -> Sequence[int]:
        if state.fight:
            return self.dogfight(state, state.target).legal_actions(state.fight, seat)
        if state.stage is Stage.TARGET and seat == ATTACKER:
            return [self._first_target + place for place in self.targets(state)]
        return (WAIT,)

    def action_name(self, state: State, seat: int, action: int) -> str:
        if state.fight and action <= self._first_target:
            return self.dogfight(state, state.target).action_name(state.fight, seat, action)
        return self.actions[action]

    def advance(self, state: State, actions: Actions, dice: Dice) -> State:
        following = self._following(state, actions, dice)
        if following.fight and (following.round > state.round or not state.fight):
            dice.emit("round", round=following.round, unit=ACE, target=following.target)
        return following

    def named(self, facts: Facts) -> Facts:
        return {key: self.flyer_name(facts[key]) for key in ("unit", "target") if key in facts}

    def _following(self, state: State, actions: Actions, dice: Dice) -> State:
        if state.stage is Stage.LEADER:
            dice.emit("leads_wing", unit=LEADER)
            ability = roll_wing_leader(dice, self.scenario.wing, self.scenario.faction)
            dice.emit("ability", ability=ability)
            return self._new_round(state._replace(ability=ability if ability in self.abilities else ""))
        if state.fight is None:
            return self.attack(state, actions[ATTACKER] - self._first_target)
        dogfight = self.dogfight(state, state.target)
        fight = dogfight.advance(state.fight, actions, dice, (ACE, state.target))
        return self._after_repairs(dice, self._carried_on(state, fight))

    def _after_repairs(self, dice: Dice, state: State) -> State:
        if state.stage is not Stage.REPAIRS:
            return state
        sheets = self.records[ACE], *(self.dogfight(state, place).matchup.sheets[1] for place in self.wing)
        flyers = (repaired(dice, place, sheets[place], now) for place, now in enumerate(state.flyers))
        return self._new_round(state._replace(stage=Stage.TARGET, flyers=tuple(flyers)))

    def _repair_odds(self, state: State) -> Odds[State]:
        return odds_of(self._after_repairs, state)

    def _new_round(self, state: State) -> State:
        targets = self.targets(state)
        if state.round > self.scenario.rounds or not (targets and state.flyers[ACE].hull_points):
            return State(Stage.OVER, state.round - 1, tuple(Condition(each.hull_points) for each in state.flyers))
        if state.stage is Stage.REPAIRS:
            return state
        return state._replace(stage=Stage.TARGET) if len(targets) > 1 else self.attack(state, targets[0])

    def attack(self, state: State, target: int) -> State:
        fight = self.dogfight(state, target).begin((state.flyers[ACE], state.flyers[target]))
        others = tuple(DESTROYED if place in (ACE, target) else each for place, each in enumerate(state.flyers))
        return State(Stage.DOGFIGHT, state.round, others, fight, target, state.ability, state.blooded)

    def _carried_on(self, state: State, fight: Fight) -> State:
        state = State(Stage.DOGFIGHT, state.round, state.flyers, fight, state.target, state.ability, state.blooded)
        if fight.phase is not Phase.OVER:
            return state
        flyers = state.conditions
        ability = state.ability if flyers[LEADER].hull_points else ""
        blooded = self.sheets[ACE].traits.boosted_by_kill and not flyers[state.target].hull_points
        stage = Stage.REPAIRS if self.repairs else Stage.TARGET
        return self._new_round(State(stage, state.round + 1, flyers, ability=ability, blooded=blooded))

    def payoff(self, state: State) -> float:
        weight = self.scenario.damage_weight
        ace, *wing = (
            loss(sheet, now.hull_points, weight) for sheet, now in zip(self.records, state.conditions, strict=True)
        )
        return sum(wing) / len(wing) - ace

    # Solving

    def asks_advice(self, state: State) -> bool:
        return state.round == 1 and (state.fight is None or state.fight.phase in _OPENING)

    def size(self) -> int:
        endings = self.scenario.rounds * prod(sheet.hull_points + 1 for sheet in self.sheets)
        blooded = len(self.wing) > 1 and self.sheets[ACE].traits.boosted_by_kill
        return 1 + (1 + blooded) * sum(map(self._size_with, ("", *self.abilities))) + endings

    def _size_with(self, ability: str) -> int:
        led, others = self._dogfights[ability, True, False], len(self.wing) - 1
        # A flyer of the Wing may also be destroyed while the game goes on. Each round marks one more at most.
        leader, wingman = (lasting_conditions(sheet) + bool(others) for sheet in (led.flyers[1], self.scenario.wing))
        marked = [
            sum(comb(others, k) * (wingman - 1) ** k for k in range(most + 1)) for most in range(self.scenario.rounds)
        ]
        starts = sum(now + (leader - 1) * before for before, now in pairwise(marked))
        first_round = led.table_states() + led.volley_states() * led.most_damage_states()
        later_rounds = (
            lasting_conditions(self.sheets[ACE]) * starts * (led.table_states() + led.volley_states() + bool(others))
        )
        return len(self.wing) * (1 + first_round + later_rounds)

    def outcomes(self, state: State, actions: Actions) -> Odds[State]:
        if state.fight is None:
            return super().outcomes(state, actions)
        fights = self.dogfight(state, state.target).outcomes(state.fight, actions)
        around = State(Stage.DOGFIGHT, state.round, state.flyers, None, state.target, state.ability, state.blooded)
        return self._embedding.odds(around, fights)


_OPENING = (Phase.BOOST, Phase.INTERCEPTION, Phase.RANGE)
