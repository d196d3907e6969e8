"""The Dogfight of Death from the Skies."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import permutations, product
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.combat.condition import BOOSTAZ, BOOSTING, CHARGING, Condition, Crew
from flyer_env.combat.stepwise import then
from flyer_env.datasheets import Datasheet, Ignored, Role
from flyer_env.dice import Dice, Odds
from flyer_env.documents import keyword
from flyer_env.errors import InputError
from flyer_env.games.base import SEATS, Actions, Game
from flyer_env.games.dogfight import best_play, idle, observation, public, scripted
from flyer_env.games.dogfight.budget import check_work, conditions_after_fire, counted_losses
from flyer_env.games.dogfight.exchange import TIE, Declared, Exchange, Order, Pause, Position, own_fire
from flyer_env.games.dogfight.options import Options
from flyer_env.games.dogfight.state import (
    ACTIONS,
    ATTACKER,
    BOOST,
    DISENGAGE,
    DISTANCES,
    ELECTIVE_ACTIONS,
    ELECTIVE_PHASES,
    JINK,
    PICKS,
    PIVOTS,
    RANGES,
    SEAT_NAMES,
    STARTING_DISTANCE,
    TURNS,
    USE_NOTHING,
    USES,
    USING,
    WAIT,
    Conditions,
    Phase,
    State,
)
from flyer_env.games.dogfight.tables import LEAD, TABLES, Cell, first_to_shoot, winner_and_lead
from flyer_env.memo import Memo

if TYPE_CHECKING:
    from PIL.Image import Image

BOOSTED_PURSUIT, BOOSTED_AGILITY = 6, 1

_STANCES = (
    *(((turn, 0), None) for turn in TURNS),
    *(((0, turn), None) for turn in TURNS[1:]),
    *(((0, 0), seat) for seat in SEATS),
)
"""Every pair of turns, and who Jinks, in an Attack."""
_WINS = 3
"""Each seat wins with the lead or without, and their stats rule out one of the four."""

_CHOICE_AFTER = {Phase.INTERCEPTION: Phase.RANGE, Phase.MANOEUVRE: Phase.PIVOT}
_WINNERS_ACTIONS = {
    (Phase.BOOST, False): (USE_NOTHING, BOOST),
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
    what it needs of a flyer's final condition, and begins each Dogfight with `begin`. With `standard_ranges`,
    distances that no weapon can tell apart become one, which more than halves the states.

    Unless its options ask the players, it uses each elective rule as is best for its owner's payoff in this Dogfight.
    """

    name = "dogfight"
    default_opponent = "nash"
    seats = SEAT_NAMES

    def __init__(
        self,
        attacker: Datasheet,
        defender: Datasheet,
        options: Options | None = None,
        keep: Callable[[Condition], Condition] | None = None,
        standard_ranges: bool = False,
    ) -> None:
        self.flyers = attacker, defender
        self.options = options or Options()
        self.keep, self.standard_ranges = keep, standard_ranges
        self.actions = ELECTIVE_ACTIONS if self.options.electives else ACTIONS
        self.fields = observation.ELECTIVE_FIELDS if self.options.electives else observation.FIELDS
        counted = (False, False) if keep or self.options.electives else counted_losses(self.flyers)
        check_work(self.flyers, self.options.electives, counted)
        self.exchange = Exchange(self.flyers, self.options, counted)
        self.names = self.exchange.names
        self.elects = not self.options.electives and any(flyer.elective_rules for flyer in self.flyers)
        """Whether it makes any choice for its players."""
        self.ranges = self.exchange.standard_ranges if standard_ranges else {far: far for far in DISTANCES}
        self.advantages = Memo(self._advantages)
        self.firepower = Memo(self._firepower)
        self._edge = attacker.traits.interception_bonus - defender.traits.interception_bonus
        self._cell_outcomes = Memo(self._outcomes_of_cell)
        self._endings = Memo(self._endings_of)
        self._pauses = Memo(self._pauses_of)
        self._over = Memo(self._ending)
        self._values = Memo(self._value)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (*self.flyers, self.options, self.keep, self.standard_ranges)

    @property
    def title(self) -> str:
        return " against ".join(self.names)

    @property
    def idle_rules(self) -> list[Ignored]:
        """What the flyers carry that acts in other games, and not in a lone Dogfight."""
        return idle.idle_skills(self.flyers, idle.ON_A_TABLE | idle.IN_A_LATER_TURN)

    @cached_property
    def starting_conditions(self) -> Conditions:
        attacker, defender = map(Condition.at_start, self.flyers)
        return attacker, defender

    @cached_property
    def _start(self) -> State:
        return self.begin(self.starting_conditions)

    def start(self) -> State:
        return self._start

    def begin(self, conditions: Conditions, undeclared: Sequence[int] = SEATS) -> State:
        """Boostaz are declared first, and the Attacker's before the Defender's."""
        for seat in undeclared:
            if self.flyers[seat].traits.rokkit_boostaz and not conditions[seat].used & BOOSTAZ:
                state = State(Phase.BOOST, conditions, winner=seat)
                if self.options.electives:
                    return state
                plain, boosted = (self._after_choice(state, seat, action) for action in (USE_NOTHING, BOOST))
                return boosted if (1 - 2 * seat) * (self._values[boosted] - self._values[plain]) > TIE else plain
        return State(Phase.INTERCEPTION, conditions)

    def _value(self, state: State) -> float:
        return best_play.value(self, state, self._values)

    def is_over(self, state: State) -> bool:
        return state.phase is Phase.OVER

    def legal_actions(self, state: State, seat: int) -> Sequence[int]:
        if state.winner is None:
            return PICKS if state.phase in TABLES else (WAIT,)
        if seat != state.winner:
            return (WAIT,)
        if state.phase is Phase.VOLLEY:
            return tuple(
                map(USING.__getitem__, self.exchange.uses(own_fire(self._order(state), seat), state.conditions))
            )
        return _WINNERS_ACTIONS[state.phase, state.lead]

    def action_name(self, state: State, seat: int, action: int) -> str:
        table = TABLES.get(state.phase)
        return table.picks[seat][action] if table and action in PICKS else self.actions[action]

    def advance(self, state: State, actions: Actions, dice: Dice) -> State:
        if dice.narrating:
            self._announce(state, actions, dice)
        if state.winner is not None:
            action = actions[state.winner]
            if state.phase is Phase.VOLLEY:
                return self._shoot(state, (state.winner, USES[action]), dice)
            if action in RANGES and self.ranges[RANGES[action]] != RANGES[action]:
                dice.note(f'Every weapon works there as it does at {self.ranges[RANGES[action]]}".')
            return self._after_choice(state, state.winner, action)
        cell = TABLES[state.phase].cell(*actions)
        if state.phase is Phase.ATTACK:
            first = first_to_shoot(dice, cell, self.advantages[state.conditions][Phase.ATTACK])
            dice.say(f"{self.names[first]} shoots first{', with +1 BS' if cell is Cell.BONUS else ''}.")
            return self._shoot(_under_way(state, cell, first), None, dice)
        winner, lead = winner_and_lead(dice, cell, *self._contest(state))
        dice.say(f"{self.names[winner]} wins{', with the lead' if lead else ''}.")
        following = self._won(state, winner, lead)
        if following.winner is None:
            dice.note("It charges in, with +1 BS.")
        return following

    def _contest(self, state: State) -> tuple[int, int]:
        return self.advantages[state.conditions][state.phase], self._edge * (state.phase is Phase.INTERCEPTION)

    def _won(self, state: State, winner: int, lead: bool) -> State:
        if state.phase is Phase.INTERCEPTION and self.flyers[winner].traits.closes_in:
            closest = RANGES[_WINNERS_ACTIONS[Phase.RANGE, lead][0]]
            return State(Phase.MANOEUVRE, _using(state.conditions, winner, CHARGING), self.ranges[closest])
        return State(_CHOICE_AFTER[state.phase], state.conditions, state.distance, winner, lead)

    def _after_choice(self, state: State, winner: int, action: int) -> State:
        if state.phase is Phase.BOOST:
            conditions = _using(state.conditions, winner, (BOOSTAZ | BOOSTING) * (action == BOOST))
            return self.begin(conditions, SEATS[winner + 1 :])
        if action == DISENGAGE:
            return self._over[state.conditions]
        if action in RANGES:
            return State(Phase.MANOEUVRE, state.conditions, self.ranges[RANGES[action]])
        if action == JINK:
            return State(Phase.ATTACK, state.conditions, state.distance, jinking=winner)
        turns = (PIVOTS[action], 0) if winner else (0, PIVOTS[action])
        return State(Phase.ATTACK, state.conditions, state.distance, turns=turns)

    def _shoot(self, state: State, declared: Declared, dice: Dice) -> State:
        conditions, deciding = self.exchange.roll(
            dice, _position(state), self._order(state), state.conditions, declared
        )
        if not self.keep:  # where the game goes on, the fall matters and is its to roll
            self.exchange.narrate_falls(dice, conditions)
        return self._stopped(state, (conditions, deciding))

    def _order(self, state: State) -> Order:
        return self.exchange.order(_position(state), state.first or 0, state.conditions, state.bonus)

    def _stopped(self, state: State, pause: Pause) -> State:
        conditions, deciding = pause
        if deciding is None:
            return self._over[conditions]
        return state._replace(conditions=conditions, winner=deciding, bonus=state.bonus and deciding == ATTACKER)

    def _ending(self, conditions: Conditions) -> State:
        attacker, defender = (self.keep(each) if self.keep else Condition(each.hull_points) for each in conditions)
        return State(Phase.OVER, (attacker, defender))

    def _announce(self, state: State, actions: Actions, dice: Dice) -> None:
        picks = [self.action_name(state, seat, actions[seat]).replace("_", " ") for seat in SEATS]
        if state.winner is not None:
            dice.say(f"{self.names[state.winner]} chooses {picks[state.winner]}.")
            return
        for name, condition in zip(self.names, state.conditions, strict=True):
            if state.phase is Phase.INTERCEPTION and condition.used & BOOSTING:
                dice.say(f"{name} uses its rokkit boostaz: Pursuit {BOOSTED_PURSUIT} and Agility {BOOSTED_AGILITY}.")
        dice.say(f'{state.phase.title()} at {state.distance}": {picks[0]} against {picks[1]}.')
        cell, (advantage, edge) = TABLES[state.phase].cell(*actions), self._contest(state)
        if state.phase is Phase.ATTACK:
            if cell is Cell.CONTEST and advantage:
                earlier, later = sorted((flyer.role for flyer in self.flyers), key=_ROLE_ORDER.index)
                dice.note(f"The {earlier.label} goes before the {later.label}.")
        elif cell in (Cell.CONTEST, Cell.BONUS):
            edge *= cell is Cell.CONTEST
            skill = f", of which {edge:+} is for swift interceptor and gives no lead" if edge else ""
            dice.note(f"The Attacker's {TABLES[state.phase].stat} advantage is {advantage + edge:+}{skill}.")

    def _advantages(self, conditions: Conditions) -> dict[Phase, int]:
        """How far the Attacker is ahead in what decides each table's contest."""
        attacker, defender = map(contest_stats, self.flyers, conditions, self.flyers[::-1])
        return {phase: own - other for phase, own, other in zip(TABLES, attacker, defender, strict=True)}

    def payoff(self, state: State) -> float:
        attacker, defender = state.conditions
        return self.exchange.payoffs[attacker.hull_points, defender.hull_points]

    def size(self) -> int:
        endings = prod(flyer.hull_points + 1 for flyer in self.flyers)
        return self.table_states() + self.volley_states() * self.most_damage_states() + endings

    def most_damage_states(self) -> int:
        """How many ways the fire before a volley can leave the two flyers, apart from the crew that fires it."""
        ways = (
            -(-conditions_after_fire(own, other) // len(Crew))
            * (1 + conditions_after_fire(other, own, drones_only=True))
            for asks, (own, other) in zip(self.exchange.may_ask, permutations(self.flyers), strict=True)
            if asks
        )
        return max(ways, default=0)

    def table_states(self) -> int:
        """The most decisions that come before the shooting, from one start."""
        at_a_distance = 1 + _WINS + len(_STANCES) - (not self._defender_can_lead())
        return self._variants() * (1 + _WINS + at_a_distance * len(set(self.ranges.values()))) + self._variants() - 1

    def _defender_can_lead(self) -> bool:
        agility = self.advantages[self.starting_conditions][Phase.MANOEUVRE]
        return agility <= -LEAD or self._variants() > 1 or any(flyer.traits.rokkit_boostaz for flyer in self.flyers)

    def volley_states(self) -> int:
        """The most decisions that come during the shooting, for one pair of flyers' hull points and weapons."""
        count, conditions = 0, self.starting_conditions
        for seat, far, stance in product(
            SEATS, set(self.ranges.values()), _STANCES if any(self.exchange.may_ask) else ()
        ):
            if len(self.exchange.uses(self.exchange.fire(seat, Position(far, *stance)), conditions)) > 1:
                # It fires first or second, and the Attacker may have the bonus. Earlier fire may have rattled it.
                count += 1 + (seat == ATTACKER) + len(Crew)
        return self._variants() * count

    def _variants(self) -> int:
        """Either flyer may be boosting, and one of them charging."""
        boosts = sum(flyer.traits.rokkit_boostaz for flyer in self.flyers) * self.options.electives
        return (1 << boosts) * (1 + sum(flyer.traits.closes_in for flyer in self.flyers))

    def outcomes(self, state: State, actions: Actions) -> Odds[State]:
        if state.winner is None:
            return self._cell_outcomes[state, TABLES[state.phase].cell(*actions)]
        if state.phase is Phase.VOLLEY:
            return self._after_fire(state, (state.winner, USES[actions[state.winner]]))
        return {self._after_choice(state, state.winner, actions[state.winner]): 1.0}

    def _outcomes_of_cell(self, key: tuple[State, Cell]) -> Odds[State]:
        state, cell = key
        if state.phase is not Phase.ATTACK:
            results = winner_and_lead.odds(cell, *self._contest(state))
            return then(results, lambda result: {self._won(state, *result): 1.0})
        firsts = first_to_shoot.odds(cell, self.advantages[state.conditions][Phase.ATTACK])
        if any(self.exchange.may_ask):
            return then(firsts, lambda first: self._after_fire(_under_way(state, cell, first), None))
        if (alike := self.exchange.standard_ranges[state.distance]) != state.distance:
            return self._cell_outcomes[state._replace(distance=alike), cell]
        orders = [(self._order(_under_way(state, cell, first)), chance) for first, chance in firsts.items()]
        return self._endings[tuple(orders), state.conditions]

    def _after_fire(self, state: State, declared: Declared) -> Odds[State]:
        endings, pauses = self._pauses[self._order(state), state.conditions, declared]
        return (
            endings | {self._stopped(state, pause): chance for pause, chance in pauses.items()} if pauses else endings
        )

    def _pauses_of(self, key: tuple[Order, Conditions, Declared]) -> tuple[Odds[State], Odds[Pause]]:
        """The endings, which positions that are alike can share, and the rest."""
        endings, pauses = dict[State, float](), dict[Pause, float]()
        for (conditions, deciding), chance in self.exchange.odds(*key).items():
            if deciding is None:
                ending = self._over[conditions]
                endings[ending] = endings.get(ending, 0.0) + chance
            else:
                pauses[conditions, deciding] = chance
        return endings, pauses

    def _endings_of(self, key: tuple[tuple[tuple[Order, float], ...], Conditions]) -> Odds[State]:
        orders, conditions = key
        if len(orders) > 1:
            return then(dict(orders), lambda order: self._endings[((order, 1.0),), conditions])
        if self.keep:
            return self._pauses_of((orders[0][0], conditions, None))[0]
        return {_LONE_ENDINGS[left]: p for left, p in self.exchange.final_hulls(orders[0][0], conditions).items()}

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        conditions = self.starting_conditions if self.is_over(state) else state.conditions
        seen = observation.encode(state, seat, tuple(self.advantages[conditions].values()), self.firepower[conditions])
        if not self.options.electives:
            return seen
        return np.concatenate((seen, observation.encode_electives(state, seat, self.flyers)), dtype=np.float32)

    def _firepower(self, conditions: Conditions) -> NDArray[np.float32]:
        return observation.firepower(self.exchange, conditions)

    def scripted(self, state: State, seat: int) -> Mapping[int, float]:
        return scripted.policy(self, state, seat)

    def public_state(self, state: State) -> dict[str, Any]:
        return public.public_state(state, self._start.conditions)

    def parse_state(self, public: Mapping[str, Any]) -> State:
        return self.parse_from(self._start.conditions, public)

    def parse_from(self, start: Conditions, given: Mapping[str, Any]) -> State:
        """A public state of the Dogfight that began in these conditions."""
        state = public.parse_state(given, self.flyers, start)
        state = state._replace(distance=self.ranges[state.distance])
        if state.winner is not None and state.phase in ELECTIVE_PHASES:
            if not self.options.electives:
                raise InputError(f"state: phase: {state.phase} is a decision only when electives is true")
            may_boost = self.begin(state.conditions, (state.winner,)).phase is Phase.BOOST
            if not (may_boost if state.phase is Phase.BOOST else len(self.legal_actions(state, state.winner)) > 1):
                raise InputError(f"state: deciding: the {SEAT_NAMES[state.winner]} has no elective rule to use here")
        return state

    def draw(self, history: Sequence[State]) -> Image:
        from flyer_env.games.dogfight.picture import draw

        return draw(self.flyers, history)


def _position(state: State) -> Position:
    return Position(state.distance, state.turns, state.jinking)


def _under_way(state: State, cell: Cell, first: int) -> State:
    return State(
        Phase.VOLLEY,
        state.conditions,
        state.distance,
        None,
        False,
        state.turns,
        state.jinking,
        first,
        cell is Cell.BONUS,
    )


def _using(conditions: Conditions, seat: int, bits: int) -> Conditions:
    own = conditions[seat]._replace(used=conditions[seat].used | bits)
    return (conditions[0], own) if seat else (own, conditions[1])


def contest_stats(flyer: Datasheet, condition: Condition, other: Datasheet) -> tuple[int, int, int]:
    """Pursuit, Agility and rank by role: what each table's contest compares."""
    rank, traits = -_ROLE_ORDER.index(flyer.role), flyer.traits
    if condition.crew is Crew.STUNNED:
        return 0, 0, rank
    pursuit, agility = (
        (BOOSTED_PURSUIT, BOOSTED_AGILITY) if condition.used & BOOSTING else (flyer.pursuit, flyer.agility)
    )
    if traits.pursuit_against_chaos and "chaos_space_marines" in map(keyword, other.factions):
        pursuit += traits.pursuit_against_chaos
    return pursuit + traits.pursuit, agility + traits.agility + traits.dogfight_agility, rank


_LONE_ENDINGS: Memo[tuple[int, int], State] = Memo(
    lambda left: State(Phase.OVER, (Condition(left[0]), Condition(left[1])))
)
