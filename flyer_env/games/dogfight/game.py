"""The Dogfight of Death from the Skies."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.combat.condition import Condition, Crew, loss
from flyer_env.datasheets import Datasheet, Role
from flyer_env.dice import Dice, Odds
from flyer_env.games.base import SEATS, Actions, Game
from flyer_env.games.dogfight import observation, scripted
from flyer_env.games.dogfight.budget import check_work
from flyer_env.games.dogfight.exchange import Exchange, Order, Position
from flyer_env.games.dogfight.options import Options
from flyer_env.games.dogfight.state import (
    ACTIONS,
    DISENGAGE,
    JINK,
    PICKS,
    PIVOTS,
    RANGES,
    SEAT_NAMES,
    STARTING_DISTANCE,
    WAIT,
    Conditions,
    Phase,
    State,
    parse_state,
    public_state,
)
from flyer_env.games.dogfight.tables import TABLES, Cell, first_to_shoot, winner_and_lead
from flyer_env.memo import Memo

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_STATES = 131
"""Of decisions: 1 Interception, 4 ranges, then 1 Manoeuvre, 4 pivots and 9 Attacks at each of 9 distances."""

_CHOICE_AFTER = {Phase.INTERCEPTION: Phase.RANGE, Phase.MANOEUVRE: Phase.PIVOT}
_WINNERS_ACTIONS = {
    (Phase.RANGE, False): (
        *(action for action, far in RANGES.items() if abs(far - STARTING_DISTANCE) <= 12),
        DISENGAGE,
    ),
    (Phase.RANGE, True): (*RANGES, DISENGAGE),
    (Phase.PIVOT, False): (*(action for action, turn in PIVOTS.items() if turn <= 90), JINK),
    (Phase.PIVOT, True): (*PIVOTS, JINK),
}
_ROLE_ORDER = tuple(Role)


class Dogfight(Game[State]):
    """Two flyers, three hidden picks each, one exchange of fire.

    A lone Dogfight ends knowing only the hull points left. A game that goes on afterwards gives `keep`, which returns
    what it needs of a flyer's final condition, and begins each Dogfight with `begin`.
    """

    name = "dogfight"
    default_opponent = "nash"
    seats = SEAT_NAMES
    actions = ACTIONS
    fields = observation.FIELDS

    def __init__(
        self,
        attacker: Datasheet,
        defender: Datasheet,
        options: Options | None = None,
        keep: Callable[[Condition], Condition] | None = None,
    ) -> None:
        self.flyers = attacker, defender
        self.options = options or Options()
        self.keep = keep
        check_work(self.flyers)
        self.exchange = Exchange(self.flyers, self.options)
        self.advantages = Memo(self._advantages)
        self.firepower = Memo(self._firepower)
        self._cell_outcomes = Memo(self._outcomes_of_cell)
        self._endings = Memo(self._endings_of)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (*self.flyers, self.options, self.keep)

    @property
    def title(self) -> str:
        return " against ".join(flyer.name for flyer in self.flyers)

    def start(self) -> State:
        attacker, defender = map(Condition.at_start, self.flyers)
        return self.begin((attacker, defender))

    def begin(self, conditions: Conditions) -> State:
        return State(Phase.INTERCEPTION, conditions)

    def is_over(self, state: State) -> bool:
        return state.phase is Phase.OVER

    def legal_actions(self, state: State, seat: int) -> Sequence[int]:
        if state.phase in TABLES:
            return PICKS
        return _WINNERS_ACTIONS[state.phase, state.lead] if seat == state.winner else (WAIT,)

    def action_name(self, state: State, seat: int, action: int) -> str:
        table = TABLES.get(state.phase)
        return table.picks[seat][action] if table and action in PICKS else self.actions[action]

    def advance(self, state: State, actions: Actions, dice: Dice) -> State:
        if dice.narrating:
            dice.say(self._announcement(state, actions))
        if state.winner is not None:
            return self._after_choice(state, state.winner, actions[state.winner])
        cell = TABLES[state.phase].cell(*actions)
        if state.phase is Phase.ATTACK:
            return self._shoot(state, cell, dice)
        winner, lead = winner_and_lead(dice, cell, self.advantages[state.conditions][state.phase])
        dice.say(f"{self.flyers[winner].name} wins{', with the lead' if lead else ''}.")
        return State(_CHOICE_AFTER[state.phase], state.conditions, state.distance, winner, lead)

    def _after_choice(self, state: State, winner: int, action: int) -> State:
        if action == DISENGAGE:
            return self._ending(state.conditions)
        if action in RANGES:
            return State(Phase.MANOEUVRE, state.conditions, RANGES[action])
        if action == JINK:
            return State(Phase.ATTACK, state.conditions, state.distance, jinking=winner)
        turns = (PIVOTS[action], 0) if winner else (0, PIVOTS[action])
        return State(Phase.ATTACK, state.conditions, state.distance, turns=turns)

    def _shoot(self, state: State, cell: Cell, dice: Dice) -> State:
        first = first_to_shoot(dice, cell, self.advantages[state.conditions][Phase.ATTACK])
        dice.say(f"{self.flyers[first].name} shoots first{', with +1 BS' if cell is Cell.BONUS else ''}.")
        conditions = self.exchange.roll(dice, self._order(state, first, cell), state.conditions)
        if not self.keep:  # where the game goes on, the fall matters and is its to roll
            self.exchange.narrate_falls(dice, conditions)
        return self._ending(conditions)

    def _order(self, state: State, first: int, cell: Cell) -> Order:
        return self.exchange.order(Position(state.distance, state.turns, state.jinking), first, cell is Cell.BONUS)

    def _ending(self, conditions: Conditions) -> State:
        attacker, defender = (self.keep(each) if self.keep else Condition(each.hull_points) for each in conditions)
        return State(Phase.OVER, (attacker, defender))

    def _announcement(self, state: State, actions: Actions) -> str:
        names = [self.action_name(state, seat, actions[seat]).replace("_", " ") for seat in SEATS]
        if state.winner is not None:
            return f"{self.flyers[state.winner].name} chooses {names[state.winner]}."
        advantage = self.advantages[state.conditions][state.phase]
        rolls_stat = state.phase is not Phase.ATTACK and TABLES[state.phase].cell(*actions) in (
            Cell.CONTEST,
            Cell.BONUS,
        )
        stat = f" The Attacker's {TABLES[state.phase].stat} advantage is {advantage:+}." if rolls_stat else ""
        return f'{state.phase.title()} at {state.distance}": {names[0]} against {names[1]}.{stat}'

    def _advantages(self, conditions: Conditions) -> dict[Phase, int]:
        """How far the Attacker is ahead in what decides each table's contest."""
        attacker, defender = map(_stats, self.flyers, conditions)
        return {phase: own - other for phase, own, other in zip(TABLES, attacker, defender, strict=True)}

    def payoff(self, state: State) -> float:
        attacker, defender = (
            loss(flyer, condition.hull_points, self.options.damage_weight)
            for flyer, condition in zip(self.flyers, state.conditions, strict=True)
        )
        return defender - attacker

    def size(self) -> int:
        return MOST_STATES + (self.flyers[0].hull_points + 1) * (self.flyers[1].hull_points + 1)

    def outcomes(self, state: State, actions: Actions) -> Odds[State]:
        if state.winner is not None:
            return {self._after_choice(state, state.winner, actions[state.winner]): 1.0}
        return self._cell_outcomes[state, TABLES[state.phase].cell(*actions)]

    def _outcomes_of_cell(self, key: tuple[State, Cell]) -> Odds[State]:
        state, cell = key
        advantage = self.advantages[state.conditions][state.phase]
        if state.phase is not Phase.ATTACK:
            return {
                State(_CHOICE_AFTER[state.phase], state.conditions, state.distance, *result): chance
                for result, chance in winner_and_lead.odds(cell, advantage).items()
            }
        orders = [(self._order(state, first, cell), p) for first, p in first_to_shoot.odds(cell, advantage).items()]
        return self._endings[tuple(orders), state.conditions]

    def _endings_of(self, key: tuple[tuple[tuple[Order, float], ...], Conditions]) -> Odds[State]:
        orders, conditions = key
        if len(orders) > 1:
            parts = [(self._endings[((order, 1.0),), conditions].items(), share) for order, share in orders]
        elif self.keep:
            parts = [([(self._ending(end), p) for end, p in self.exchange.odds(orders[0][0], conditions).items()], 1.0)]
        else:
            return {_LONE_ENDINGS[left]: p for left, p in self.exchange.hull_odds(orders[0][0], conditions).items()}
        odds: Odds[State] = {}
        for endings, share in parts:
            for ending, chance in endings:
                odds[ending] = odds.get(ending, 0.0) + share * chance
        return odds

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        conditions = state.conditions
        if self.is_over(state):
            conditions = self.start().conditions
        return observation.encode(state, seat, tuple(self.advantages[conditions].values()), self.firepower[conditions])

    def _firepower(self, conditions: Conditions) -> NDArray[np.float32]:
        return observation.firepower(self.exchange, conditions)

    def scripted(self, state: State, seat: int) -> Mapping[int, float]:
        return scripted.policy(self, state, seat)

    def public_state(self, state: State) -> dict[str, Any]:
        return public_state(state)

    def parse_state(self, public: Mapping[str, Any]) -> State:
        return parse_state(public, self.start().conditions)

    def draw(self, history: Sequence[State]) -> Image:
        from flyer_env.games.dogfight.picture import draw

        return draw(self.flyers, history)


def _stats(flyer: Datasheet, condition: Condition) -> tuple[int, int, int]:
    """Pursuit, Agility and rank by role: what each table's contest compares."""
    rank = -_ROLE_ORDER.index(flyer.role)
    if condition.crew is Crew.STUNNED:
        return 0, 0, rank
    return flyer.pursuit + flyer.traits.pursuit, flyer.agility + flyer.traits.agility, rank


_LONE_ENDINGS: Memo[tuple[int, int], State] = Memo(
    lambda left: State(Phase.OVER, (Condition(left[0]), Condition(left[1])))
)
