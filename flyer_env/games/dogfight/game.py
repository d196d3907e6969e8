"""The Dogfight of Death from the Skies."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import permutations, product
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from flyer_env.datasheets import Datasheet, Ignored
from flyer_env.dice import Dice, Odds, then
from flyer_env.engine.battle import EVENLY
from flyer_env.engine.narration import Facts
from flyer_env.engine.records import Row
from flyer_env.errors import InputError
from flyer_env.games.base import SEATS, Actions, Game
from flyer_env.games.dogfight import best_play, idle, narration, observation, public, rules, scripted
from flyer_env.games.dogfight.budget import check_work, conditions_after_fire, counted_losses
from flyer_env.games.dogfight.exchange import TIE, Declared, Exchange, Order, Pause, own_fire
from flyer_env.games.dogfight.options import Options
from flyer_env.games.dogfight.rules import EACH_OTHER, Matchup, under_way
from flyer_env.games.dogfight.state import (
    ACTIONS,
    ATTACKER,
    BOOST,
    DISTANCES,
    ELECTIVE_ACTIONS,
    ELECTIVE_PHASES,
    PICKS,
    SEAT_NAMES,
    TURNS,
    USE_NOTHING,
    WAIT,
    Conditions,
    Phase,
    Position,
    State,
    action_using,
    use_of,
)
from flyer_env.games.dogfight.tables import (
    LEAD,
    TABLES,
    Cell,
    action_name,
    cell_of,
    first_to_shoot,
    sets_two_dice,
    winner_and_lead,
)
from flyer_env.memo import Memo
from flyer_env.rules.condition import Condition, Crew, at_start, loss
from flyer_env.rules.firing import Firing
from flyer_env.rules.sheet import sheet_of

if TYPE_CHECKING:
    from PIL.Image import Image

STANCES = (
    *(((turn, 0), None) for turn in TURNS),
    *(((0, turn), None) for turn in TURNS[1:]),
    *(((0, 0), seat) for seat in SEATS),
)
"""Every pair of turns, and who Jinks, in an Attack."""
_CELLS, _OUTRIGHT = tuple(Cell), (Cell.ATTACKER_WINS, Cell.DEFENDER_WINS)
_LAYOUTS = {phase: [cell_of(phase, *picks) for picks in product(PICKS, PICKS)] for phase in TABLES}
_WINS = 3
"""Each seat wins with the lead or without, and their stats rule out one of the four."""


class Dogfight(Game[State]):
    """Two flyers, three hidden picks each, one exchange of fire.

    A lone Dogfight ends knowing only the hull points left. A game that goes on afterwards gives `keep`, which returns
    what it needs of a flyer's final condition, and begins each Dogfight with `begin`. With `standard_ranges`,
    distances that no weapon can tell apart become one, which more than halves the states. With `saves_missiles`,
    players who are asked about elective rules are asked how many missiles to fire too.

    Unless its options ask the players, it uses each elective rule as is best for its owner's payoff in this Dogfight.
    """

    name = "dogfight"
    default_opponent = "nash"
    seats = SEAT_NAMES
    wording = narration.WORDING

    def __init__(
        self,
        attacker: Datasheet,
        defender: Datasheet,
        options: Options | None = None,
        keep: Callable[[Condition], Condition] | None = None,
        standard_ranges: bool = False,
        prey: tuple[int, int] = EACH_OTHER,
        saves_missiles: bool = False,
    ) -> None:
        self.flyers = attacker, defender
        self.options = options or Options()
        self.keep, self.standard_ranges = keep, standard_ranges
        self.actions = ELECTIVE_ACTIONS if self.options.electives else ACTIONS
        self.fields = observation.fields(self.options.electives)
        counted = (False, False) if keep or self.options.electives else counted_losses(self.flyers)
        check_work(self.flyers, self.options.electives, counted)
        options, sheets = self.options, (sheet_of(attacker), sheet_of(defender))
        saves = saves_missiles and options.electives
        self.matchup = Matchup(
            sheets, options.damage_weight, options.arcs, options.fighter_skyfire, SEATS, standard_ranges, prey, saves
        )
        self.exchange = Exchange(self.matchup, options.electives, counted)
        self._asks = any(self.exchange.may_ask)
        self.names = told_apart(attacker, defender)
        self.elects = not self.options.electives and any(flyer.elective_rules for flyer in self.flyers)
        """Whether it makes any choice for its players."""
        self.ranges = self.exchange.standard_ranges if standard_ranges else {far: far for far in DISTANCES}
        self.firepower = Memo(self._firepower)
        self._cell_outcomes = Memo(self._outcomes_of_cell)
        self._tables, self._choices, self._contests = Memo(self._table), Memo(self._choice), Memo(self._contest)
        self._endings = Memo(self._endings_of)
        self._pauses = Memo(self._pauses_of)
        self._over = Memo(self._ending)
        self._values = Memo(self._value)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (
            *self.flyers,
            self.options,
            self.keep,
            self.standard_ranges,
            self.matchup.prey,
            self.matchup.saves_missiles,
        )

    @property
    def title(self) -> str:
        return " against ".join(self.names)

    @property
    def idle_rules(self) -> list[Ignored]:
        """What the flyers carry that acts in other games, and not in a lone Dogfight."""
        return idle.idle_skills(self.flyers, idle.ON_A_TABLE | idle.IN_A_LATER_TURN)

    @cached_property
    def starting_conditions(self) -> Conditions:
        attacker, defender = map(at_start, self.matchup.sheets)
        return attacker, defender

    @cached_property
    def _start(self) -> State:
        return self.begin(self.starting_conditions)

    def start(self) -> State:
        return self._start

    def begin(self, conditions: Conditions) -> State:
        return self._settled(rules.begin(self.matchup, conditions))

    def _settled(self, state: State) -> State:
        """Once boostaz have been chosen for players who are not asked, and an ending has lost what is not kept."""
        if state.phase is Phase.OVER:
            return self._over[state.conditions]
        if state.phase is not Phase.BOOST or state.winner is None or self.options.electives:
            return state
        plain, boosted = (self._after_choice(state, state.winner, action) for action in (USE_NOTHING, BOOST))
        return boosted if (1 - 2 * state.winner) * (self._values[boosted] - self._values[plain]) > TIE else plain

    def _value(self, state: State) -> float:
        alike = self._standard(state)
        return best_play.value(self, state, self._values) if alike is state else self._values[alike]

    def is_over(self, state: State) -> bool:
        return state.phase is Phase.OVER

    def legal_actions(self, state: State, seat: int) -> Sequence[int]:
        if state.winner is None:
            return PICKS if state.phase in TABLES else (WAIT,)
        legal: list[int] = []
        rules.add_choices(self.matchup, state, seat, legal, self._best_weapons)
        return tuple(legal) or (WAIT,)

    def action_name(self, state: State, seat: int, action: int) -> str:
        legal = self.legal_actions(state, seat) if action == USE_NOTHING else ()
        return action_name(state, seat, action, self.flyers[ATTACKER].role, legal)

    def advance(self, state: State, actions: Actions, dice: Dice, units: tuple[int, int] = SEATS) -> State:
        """A game around it gives the numbers by which its events know the two flyers."""
        matchup = self.matchup._replace(units=units)
        state = rules.advance(dice, matchup, state, *actions, self._best_weapons)
        while state.phase is Phase.VOLLEY and state.winner is not None and not self.options.electives:
            order = self._order(state)
            use = action_using(self.exchange.best_use(order, own_fire(order, state.winner), state.conditions))
            state = rules.advance(dice, matchup, state, use, use, self._best_weapons)
        for unit, condition in zip(units, state.conditions, strict=True):
            if not (condition.hull_points or self.keep):  # where the game goes on, the fall is its to roll
                rules.fall(dice, unit)
        return self._settled(state)

    def _best_weapons(self, matchup: Matchup, seat: int, firing: Firing, conditions: Conditions) -> int:
        gunnery = self.exchange.gunnery[seat]
        return gunnery.choose(gunnery.batteries[firing], conditions[seat].weapons, conditions[1 - seat]).fired

    def named(self, facts: Facts) -> Facts:
        return {"unit": self.names[facts["unit"]]} if "unit" in facts else {}

    def _after_choice(self, state: State, winner: int, action: int) -> State:
        return self._settled(rules.after_choice(self.matchup, state, winner, action))

    def _order(self, state: State) -> Order:
        return self.exchange.order(state.position, state.first or 0, state.conditions, state.bonus)

    def _stopped(self, state: State, pause: Pause) -> State:
        conditions, deciding = pause
        if deciding is None:
            return self._over[conditions]
        return state._replace(conditions=conditions, winner=deciding, bonus=state.bonus and deciding == ATTACKER)

    def _ending(self, conditions: Conditions) -> State:
        attacker, defender = (self.keep(each) if self.keep else Condition(each.hull_points) for each in conditions)
        return State(Phase.OVER, (attacker, defender))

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
        table = 1 + _WINS + len(PICKS) ** 2 * sets_two_dice(self.flyers[ATTACKER].role, Phase.INTERCEPTION)
        at_a_distance = table + len(STANCES) - (not self._defender_can_lead())
        return self._variants() * (table + at_a_distance * len(set(self.ranges.values()))) + self._variants() - 1

    def _defender_can_lead(self) -> bool:
        agility = rules.advantages(self.matchup, self.starting_conditions)[1]
        return agility <= -LEAD or self._variants() > 1 or any(flyer.traits.rokkit_boostaz for flyer in self.flyers)

    def volley_states(self) -> int:
        """The most decisions that come during the shooting, for one pair of flyers' hull points and weapons."""
        count, conditions = 0, self.starting_conditions
        for seat, far, stance in product(SEATS, set(self.ranges.values()), STANCES if self._asks else ()):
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
            if sets_two_dice(self.flyers[ATTACKER].role, state.phase):
                return {rules.keeping(state, *actions): 1.0}
            return self._cell_outcomes[self._standard(state), cell_of(state.phase, *actions)]
        if state.phase is Phase.KEEP:
            return self._cell_outcomes[rules.at_its_table(state), rules.kept_cell(state, actions[ATTACKER])]
        if state.phase is Phase.VOLLEY:
            return self._after_fire(state, (state.winner, use_of(actions[state.winner])))
        return {self._after_choice(state, state.winner, actions[state.winner]): 1.0}

    def cells(self, state: State, rows: Sequence[int], columns: Sequence[int]) -> Sequence[Odds[State]]:
        phase, winner = state.phase, state.winner
        if winner is None and not sets_two_dice(self.flyers[ATTACKER].role, phase):
            return self._tables[self._standard(state)]
        if winner is not None and phase in (Phase.RANGE, Phase.PIVOT):
            return [
                self._choices[phase, state.conditions, state.distance, winner, each] for each in (rows, columns)[winner]
            ]
        return super().cells(state, rows, columns)

    def _standard(self, table: State) -> State:
        """One that has the same outcomes. Where a volley may wait for a decision, they keep its distance."""
        alike = self.exchange.standard_ranges[table.distance]
        if alike == table.distance or table.phase is not Phase.ATTACK or self._asks:
            return table
        return State(table.phase, table.conditions, alike, None, False, table.turns, table.jinking)

    def _table(self, state: State) -> list[Odds[State]]:
        by_cell = [self._cell_outcomes[state, cell] for cell in _CELLS]
        return [by_cell[cell] for cell in _LAYOUTS[state.phase]]

    def _choice(self, key: tuple[Phase, Conditions, int, int, int]) -> Odds[State]:
        """The lead changes only what may be chosen."""
        return {self._after_choice(State(*key[:4]), *key[3:]): 1.0}

    def _contest(self, key: tuple[Phase, Conditions]) -> tuple[int, int]:
        return rules.contest(self.matchup, State(*key))

    def _outcomes_of_cell(self, key: tuple[State, Cell]) -> Odds[State]:
        state, cell = key
        advantage, edge = self._contests[state.phase, state.conditions]
        if state.phase is not Phase.ATTACK:
            results = winner_and_lead.odds(cell, advantage, edge)
            return then(results, lambda result: {rules.won(self.matchup, state, *result): 1.0})
        firsts = first_to_shoot.odds(cell, advantage)
        if cell is Cell.CONTEST:  # whoever wins it shoots first, as if it had won outright
            won = [self._cell_outcomes[state, _OUTRIGHT[first]] for first in firsts]
            return won[0] if won[0] is won[-1] else then(dict(enumerate(firsts.values())), won.__getitem__)
        (first,) = firsts
        if self._asks:
            return self._after_fire(under_way(state, cell, first), None)
        order = self.exchange.order(state.position, first, state.conditions, cell is Cell.BONUS)
        return self._endings[order if self.keep else self.exchange.essentials(order), state.conditions]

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

    def _endings_of(self, key: tuple[Order, Conditions]) -> Odds[State]:
        if self.keep:
            return self._pauses_of((*key, None))[0]
        return {_LONE_ENDINGS[left]: chance for left, chance in self.exchange.final_hulls(*key).items()}

    def observe(self, state: State, seat: int) -> NDArray[np.float32]:
        firepower = self.firepower[self.starting_conditions if self.is_over(state) else state.conditions]
        seen = Row("f", bytes(4 * self.observation_size))
        observation.write(self.matchup, state, seat, firepower, self.options.electives, seen, 0)
        return np.array(seen, np.float32)

    def _firepower(self, conditions: Conditions) -> list[float]:
        places = product(SEATS, DISTANCES, range(len(observation.ANGLES)))
        return [self.volley(conditions, seat, observation.position_of(seat, *place))[0] for seat, *place in places]

    def volley(self, conditions: Conditions, seat: int, position: Position) -> tuple[float, float]:
        """The other flyer's mean loss from this seat's fire, and the chance that it is destroyed."""
        target, weight = self.matchup.sheets[1 - seat], self.options.damage_weight
        order = tuple(fire for fire in self.exchange.order(position, seat, conditions) if fire.seat == seat)
        odds = [(left[1 - seat], chance) for left, chance in self.exchange.hull_odds(order, conditions).items()]
        before = loss(target, conditions[1 - seat].hull_points, weight)
        return (
            sum(chance * (loss(target, left, weight) - before) for left, chance in odds),
            sum(chance for left, chance in odds if not left),
        )

    def scripted(self, state: State, seat: int) -> Mapping[int, float]:
        legal = self.legal_actions(state, seat)
        action = scripted.choice(state, seat, legal, self.firepower[state.conditions]) if len(legal) > 1 else EVENLY
        return dict.fromkeys(legal, 1 / len(legal)) if action == EVENLY else {action: 1.0}

    def public_state(self, state: State) -> dict[str, Any]:
        return public.public_state(state, self.matchup.sheets, self._start.conditions)

    def parse_state(self, public: Mapping[str, Any]) -> State:
        return self.parse_from(self._start.conditions, public)

    def parse_from(self, start: Conditions, given: Mapping[str, Any]) -> State:
        """A public state of the Dogfight that began in these conditions."""
        state = public.parse_state(given, self.matchup, start)
        if state.phase in ELECTIVE_PHASES and not self.options.electives:
            raise InputError(f"state: phase: {state.phase} is a decision only when electives is true")
        return state

    def draw(self, history: Sequence[State]) -> Image:
        from flyer_env.games.dogfight.picture import draw

        return draw(self.flyers, history)


def told_apart(attacker: Datasheet, defender: Datasheet) -> tuple[str, str]:
    """Two flyers' names. Where they are alike, each is followed by its seat."""
    if attacker.name.casefold() != defender.name.casefold():
        return attacker.name, defender.name
    return f"{attacker.name} ({SEAT_NAMES[0].title()})", f"{defender.name} ({SEAT_NAMES[1].title()})"


_LONE_ENDINGS: Memo[tuple[int, int], State] = Memo(
    lambda left: State(Phase.OVER, (Condition(left[0]), Condition(left[1])))
)
