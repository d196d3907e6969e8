"""The rules of Aces High: its rounds, and the Dogfight that each is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product
from math import comb, prod
from typing import Any, ClassVar

from flyer_env.datasheets import Datasheet, Ignored
from flyer_env.datasheets.skills import (
    MAX_WING,
    SKILLS,
    ace_table,
    has_leader_ability,
    roll_ace_skill,
    roll_wing_leader,
    wing_leader_abilities,
)
from flyer_env.dice import Dice, Event, Odds, odds_of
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
from flyer_env.rules.choice import savable
from flyer_env.rules.condition import DESTROYED, Condition, at_start, can_repair, loss
from flyer_env.rules.sheet import Sheet, sheet_of


class Rounds(Game[State]):
    """The Ace attacks one flyer of the Wing in each round, until the rounds run out or a side is destroyed."""

    name = "aces-high"
    version = 1
    seats = SEAT_NAMES
    wording: ClassVar[Wording] = {
        **Dogfight.wording,
        "round": "=== Round {round}: {unit} attacks {target} ===",
        "ace_table": "{unit} rolls on the Ace table.",
    }

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.sheets = (scenario.ace.with_skills(*scenario.skills), *[scenario.wing] * scenario.count)
        self.records = list(map(sheet_of, self.sheets))
        self.wing = range(1, scenario.count + 1)
        self.rolls_for_leader = scenario.count > 1 and not has_leader_ability(scenario.wing)
        self.abilities = wing_leader_abilities(scenario.wing, scenario.faction) * self.rolls_for_leader
        table = ace_table(self.sheets[ACE]) * scenario.random_skill
        lacking = (skill for result in table if set(result).isdisjoint(self.sheets[ACE].skills) for skill in result)
        self.skills = [skill for skill in lacking if SKILLS[skill].traits]
        self.aces = {"": self.sheets[ACE]} | {skill: self.sheets[ACE].with_skills(skill) for skill in self.skills}
        self._shared_dogfights = Memo(self._new_dogfight)
        self._dogfights = Memo(self._dogfight)
        possible = (*self.aces.values(), scenario.wing, *map(scenario.wing.with_skills, self.abilities))
        self.repairs = any(can_repair(sheet_of(sheet)) for sheet in possible)
        self.has_missiles = scenario.rounds > 1 and any(map(savable, self.records))
        self.elects = not scenario.electives and (self.has_missiles or any(sheet.elective_rules for sheet in possible))
        self._embedding = Embedding(self._carried_on, Memo(self._repair_odds).__getitem__ if self.repairs else None)
        self.pairings = {  # made now, so that a pair that is too much work is refused now
            (skill, ability): self._dogfights[skill, ability, True, False, self.saves_missiles(1)]
            for skill, ability in product(self.aces, ("", *self.abilities))
        }
        plain = self.pairings["", ""]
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
        length = "to the death, in at most" if scenario.to_the_death else "over"
        return scenario.name or f"{self.flyer_name(ACE)} against {wing}, {length} {rounds}"

    @property
    def idle_rules(self) -> list[Ignored]:
        return idle.idle_skills(self.sheets, idle.ON_A_TABLE)

    def flyer_name(self, place: int) -> str:
        if len(self.wing) == 1:
            return told_apart(self.sheets[ACE], self.sheets[LEADER])[place]
        return self.sheets[place].name + (f" {place}" if place != ACE else "")

    def saves_missiles(self, number: int) -> bool:
        """Whether the players are asked about them in this round."""
        return number < self.scenario.rounds and self.has_missiles and self.scenario.electives

    def dogfight(self, state: State, target: int) -> Dogfight:
        """The one between the Ace and this flyer, with the skills that each now has."""
        saves = self.saves_missiles(state.round)
        return self._dogfights[state.skill, state.ability, target == LEADER, state.blooded, saves]

    def record(self, state: State, place: int) -> Sheet:
        """A flyer's, with the skills that it now has."""
        return self.dogfight(state, place or LEADER).matchup.sheets[place != ACE]

    def _dogfight(self, key: tuple[str, str, bool, bool, bool]) -> Dogfight:
        skill, ability, leads, blooded, saves = key
        has_ability = bool(ability) and (leads or SKILLS[ability].whole_wing)
        ace, wing = self.aces[skill].boosted(after_kill=blooded), self.scenario.wing
        return self._shared_dogfights[ace, wing.with_skills(ability) if has_ability else wing, saves]

    def _new_dogfight(self, key: tuple[Datasheet, Datasheet, bool]) -> Dogfight:
        return Dogfight(*key[:2], self.scenario.options, Condition.rested, standard_ranges=True, saves_missiles=key[2])

    # Playing

    @cached_property
    def _start(self) -> State:
        state = State(Stage.LEADER, 1, tuple(map(at_start, self.records)))
        return state if self.abilities or self.skills else self._new_round(state)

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
            return self._new_round(self.with_rolled_skills(dice, state))
        if state.fight is None:
            return self.attack(state, actions[ATTACKER] - self._first_target)
        dogfight = self.dogfight(state, state.target)
        fight = dogfight.advance(state.fight, actions, dice, (ACE, state.target))
        return self._after_repairs(dice, self._carried_on(state, fight))

    def with_rolled_skills(self, dice: Dice, state: State) -> State:
        skill = ability = None
        if self.skills:
            dice.emit("ace_table", unit=ACE)
            dice.emit(
                "ability", ability=(skill := roll_ace_skill(dice, self.sheets[ACE], held=self.sheets[ACE].skills))
            )
        if self.abilities:
            dice.emit("leads_wing", unit=LEADER)
            dice.emit("ability", ability=(ability := roll_wing_leader(dice, self.scenario.wing, self.scenario.faction)))
        skill, ability = (rolled if rolled and SKILLS[rolled].traits else "" for rolled in (skill, ability))
        return state._replace(stage=Stage.TARGET, skill=skill, ability=ability)

    def with_repairs(self, dice: Dice, state: State) -> State:
        flyers = (repaired(dice, place, self.record(state, place), now) for place, now in enumerate(state.flyers))
        return state._replace(stage=Stage.TARGET, flyers=tuple(flyers))

    def _after_repairs(self, dice: Dice, state: State) -> State:
        return self._new_round(self.with_repairs(dice, state)) if state.stage is Stage.REPAIRS else state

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
        return State(Stage.DOGFIGHT, state.round, others, fight, target, state.ability, state.blooded, state.skill)

    def _carried_on(self, state: State, fight: Fight) -> State:
        return self._new_round(self.after_round(state, fight)) if fight.phase is Phase.OVER else state.during(fight)

    def after_round(self, state: State, ending: Fight) -> State:
        flyers = state.during(ending).conditions
        ability = state.ability if flyers[LEADER].hull_points else ""
        blooded = not flyers[state.target].hull_points and self.aces[state.skill].traits.boosted_by_kill
        stage = Stage.REPAIRS if self.repairs else Stage.TARGET
        return State(stage, state.round + 1, flyers, None, 0, ability, blooded, state.skill)

    def payoff(self, state: State) -> float:
        if self.scenario.to_the_death:
            return float(state.conditions[ACE].hull_points > 0) - bool(self.targets(state))
        weight = self.scenario.damage_weight
        ace, *wing = (
            loss(sheet, now.hull_points, weight) for sheet, now in zip(self.records, state.conditions, strict=True)
        )
        return sum(wing) / len(wing) - ace

    def ending(self, state: State) -> dict[str, float]:
        """The book grades the Ace by its kills. Any loss to the Wing counts as one."""
        lives, left = state.flyers[ACE].hull_points > 0, len(self.targets(state))
        kills = {f"{count}_kill{'s' * (count != 1)}": count == len(self.wing) - left for count in range(MAX_WING + 1)}
        return {"round_cap_reached": lives and left > 0, "ace_destroyed": not lives, **kills}

    def kills(self, events: Iterable[Event]) -> Counter[int]:
        """By place, in a game that was played with dice. A flyer that burns itself out credits nobody."""
        kills, shooter = Counter[int](), None
        for code, facts in events:
            if code in ("fires", "fires_drones", "defensive_fire", "last_volley", "hurts_itself"):
                shooter = None if code == "hurts_itself" else facts["unit"]
            elif code == "destroyed" and shooter is not None:
                kills[shooter] += 1
        return kills

    # Solving

    def asks_advice(self, state: State) -> bool:
        return state.round == 1 and (state.fight is None or state.fight.phase in _OPENING)

    def is_past_advice(self, state: State) -> bool:
        return self.is_over(state) or not self.asks_advice(state)

    def size(self) -> int:
        total = 1 + self.scenario.rounds * prod(sheet.hull_points + 1 for sheet in self.sheets)
        others = len(self.wing) - 1
        for led, ace, leader, wingman in self.conditions_between_rounds():
            # Each round marks one more flyer of the Wing at most.
            marked = [
                sum(comb(others, k) * (wingman - 1) ** k for k in range(most + 1))
                for most in range(self.scenario.rounds)
            ]
            starts = sum(now + (leader - 1) * before for before, now in pairwise(marked))
            first_round = led.table_states() + led.volley_states() * led.most_damage_states()
            later_rounds = ace * starts * (led.table_states() + led.volley_states() + bool(others))
            total += len(self.wing) * (1 + first_round + later_rounds)
        return total

    def conditions_between_rounds(self) -> Iterator[tuple[Dogfight, int, int, int]]:
        """For each roll of skills: the Dogfight with the leader, and the most for the Ace, the leader and a wingman."""
        several = len(self.wing) > 1  # one may be destroyed while the game goes on
        for led in self.pairings.values():
            sheets = *led.flyers, self.scenario.wing
            saves = self.saves_missiles(1) and led.volley_states() > 0
            ace, leader, wingman = (lasting_conditions(sheet, saves) for sheet in sheets)
            yield led, ace * (1 + (several and sheets[ACE].traits.boosted_by_kill)), leader + several, wingman + several

    def outcomes(self, state: State, actions: Actions) -> Odds[State]:
        if state.fight is None:
            return super().outcomes(state, actions)
        fights = self.dogfight(state, state.target).outcomes(state.fight, actions)
        return self._embedding.odds(state.during(None), fights)


_OPENING = (Phase.BOOST, Phase.INTERCEPTION, Phase.KEEP, Phase.RANGE)
