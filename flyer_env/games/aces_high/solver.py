"""The exact solution, backwards over the rounds and the ways that the flyers can stand between two.

Every round but the last is the same game, and a Dogfight depends only on the two flyers in it. So each Dogfight is
listed once, and solved again with what its endings are worth in each round and with each state of the other flyers.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import comb
from typing import NamedTuple

import numpy as np

from flyer_env.dice import odds_of
from flyer_env.errors import InputError
from flyer_env.exact import Graph, is_solvable
from flyer_env.exact.arrays import Floats
from flyer_env.exact.graph import Numbering, graph_from
from flyer_env.exact.induction import TIE, equilibrium_means
from flyer_env.exact.solver import Listing, check_needs
from flyer_env.games.aces_high.rounds import Rounds
from flyer_env.games.aces_high.state import ACE, LEADER, Stage, State
from flyer_env.games.dogfight import Dogfight, best_play
from flyer_env.games.dogfight.state import State as Fight
from flyer_env.games.solver import Needs, Policy, ValueFunction
from flyer_env.memo import Memo

_SECONDS_TO_LIST, _SECONDS_TO_LINK, _SECONDS_TO_SOLVE = 2e-4, 1e-4, 4e-7
"""For a state of a Dogfight; for one target in one position; for one state of that attack in one round."""
_BYTES_TO_LIST, _BYTES_TO_LINK = 1e3, 300


class _Attack(NamedTuple):
    position: int
    targets: int
    """How many flyers of the Wing it stands for."""
    endings: list[int]
    """The position that each ending of its Dogfight leads to."""


def _position(state: State) -> State:
    """A state between rounds, without its round. Flyers of the Wing that differ only in damage are sorted by it."""
    alike = LEADER + bool(state.ability)
    flyers = (*state.flyers[:alike], *sorted(state.flyers[alike:]))
    return State(state.stage, 0, flyers, None, 0, state.ability, state.blooded, state.skill)


class RoundByRound:
    """A `Solver`. A position's scores are its value, and then the chance of each of the game's `ending`s."""

    def __init__(self, game: Rounds) -> None:
        self.game, self.rounds = game, game.scenario.rounds
        self._positions = Numbering()
        self._graphs: Memo[tuple[Dogfight, Fight], Graph] = Memo(lambda key: graph_from(*key))
        self._values = Memo(self._value)

    def needs(self, policy: Policy | None = None) -> Needs:
        if policy and policy.known_as != "nash":
            return Listing(self.game).needs()
        listed = attacks = solved = 0.0
        count = len(self.game.wing)
        for led, ace, leader, wingman in self.game.conditions_between_rounds():
            states, apart = led.table_states() + led.volley_states(), led.flyers[1] != self.game.scenario.wing
            marked = min(count - apart, self.rounds)
            made = count * ace * (leader if apart else 1) * comb(wingman + marked - 1, marked)
            listed, attacks, solved = (
                listed + ace * leader * states,
                attacks + made,
                solved + made * states * self.rounds,
            )
        seconds = listed * _SECONDS_TO_LIST + attacks * _SECONDS_TO_LINK + solved * _SECONDS_TO_SOLVE
        needs = Needs(seconds, listed * _BYTES_TO_LIST + attacks * _BYTES_TO_LINK, 0)
        if is_solvable(self.game):  # a short game reaches few of those positions
            needs = min(needs, Listing(self.game).needs())
        return check_needs(needs, self.game.title)

    def values_against(self, policy: Policy, seats: Sequence[int]) -> Iterator[ValueFunction]:
        """A policy may tell any two states apart, so grading lists them all."""
        return Listing(self.game).values_against(policy, seats)

    def keep_everything(self) -> None:
        _ = self._scores

    def forget(self) -> None:
        """It uses no disk."""

    def value(self, state: State) -> float:
        return self._values[state]

    def endings(self) -> dict[str, float]:
        scores = sum(chance * self._scores[1][self._positions[start]] for start, chance in self._starts.items())
        return dict(zip(self.game.ending(self.game.start()), np.asarray(scores)[1:].tolist(), strict=True))

    def _value(self, state: State) -> float:
        if state.fight is None:
            return best_play.value(self.game, state, self._values)
        later, graph = self._scores[state.round + 1], self._graphs[self.game.dogfight(state, state.target), state.fight]
        endings = [self._positions.get(position, len(later)) for position in self._following(state, graph)]
        if max(endings) >= len(later):
            raise InputError(f"state: no play of {self.game.title} reaches it")
        return float(_means(graph, [endings], later)[0, 0])

    def _following(self, state: State, graph: Graph) -> Iterator[State]:
        return (_position(self.game.after_round(state, ending)) for ending in graph.states[graph.unfinished :])

    @cached_property
    def _starts(self) -> dict[State, float]:
        start = self.game.start()
        return odds_of(
            lambda dice: _position(self.game.with_rolled_skills(dice, State(Stage.LEADER, 1, start.conditions)))
        )

    @cached_property
    def _scores(self) -> dict[int, Floats]:
        """By round, for the positions in which it can begin. They are numbered as they are first reached."""
        self.needs()
        positions, game = self._positions, self.game
        for start in self._starts:
            positions[start]
        known, repairs = [0, len(positions)], list[tuple[int, int, float]]()
        usual: dict[tuple[Dogfight, Fight], list[_Attack]] = {}
        last = {} if game.saves_missiles(1) else usual
        for number in range(1, self.rounds + 1):
            if number == self.rounds and last is not usual:
                self._add_attacks(last, range(known[number]), number)
            else:
                self._add_attacks(usual, range(known[number - 1], known[number]), number)
            for place in range(known[number], len(positions)) if number < self.rounds else ():
                if (state := positions.listed[place]).stage is Stage.REPAIRS and self._goes_on(state):
                    odds = odds_of(game.with_repairs, state)
                    repairs += [(place, positions[_position(after)], chance) for after, chance in odds.items()]
            known.append(len(positions))
        final = np.array([[game.payoff(state), *game.ending(state).values()] for state in positions.listed], float)
        scores = {self.rounds + 1: final}
        for number in range(self.rounds, 0, -1):
            attacks = last if number == self.rounds else usual
            scores[number] = now = _best(self._graphs, attacks, final[: known[number]], scores[number + 1])
            if mended := [each for each in repairs if each[0] < len(now)]:
                before, after, chances = map(np.array, zip(*mended, strict=True))
                now[before] = 0
                np.add.at(now, before, chances[:, None] * now[after])
        return scores

    def _goes_on(self, state: State) -> bool:
        return bool(state.flyers[ACE].hull_points and self.game.targets(state))

    def _add_attacks(self, attacks: dict[tuple[Dogfight, Fight], list[_Attack]], places: range, number: int) -> None:
        game, positions = self.game, self._positions
        for place in places:
            state = positions.listed[place]._replace(round=number)
            if state.stage is Stage.TARGET and self._goes_on(state):
                alike: dict[tuple[Dogfight, object], list[int]] = {}
                for target in game.targets(state):
                    leads = target == LEADER and bool(state.ability)
                    alike.setdefault((game.dogfight(state, target), (leads, state.flyers[target])), []).append(target)
                for (dogfight, _), targets in alike.items():
                    attack = game.attack(state, targets[0])
                    assert attack.fight
                    endings = map(positions.__getitem__, self._following(attack, self._graphs[dogfight, attack.fight]))
                    attacks.setdefault((dogfight, attack.fight), []).append(_Attack(place, len(targets), list(endings)))


def _means(graph: Graph, endings: list[list[int]], later: Floats) -> Floats:
    means: Floats = equilibrium_means(graph.arrays, len(graph.game.actions), np.array(endings, np.int32), later)
    return means


def _best(
    graphs: dict[tuple[Dogfight, Fight], Graph],
    attacks: dict[tuple[Dogfight, Fight], list[_Attack]],
    final: Floats,
    later: Floats,
) -> Floats:
    """The scores as a round begins. The Ace splits evenly among its best targets, and with none the game has ended."""
    made = {key: due for key, each in attacks.items() if (due := [one for one in each if one.position < len(final)])}
    means = np.concatenate([_means(graphs[key], [one.endings for one in each], later) for key, each in made.items()])
    places, targets = np.array([one[:2] for each in made.values() for one in each]).T
    best = np.full(len(final), -np.inf)
    np.maximum.at(best, places, means[:, 0])
    shares = targets * (means[:, 0] >= best[places] - TIE)
    scores = final.copy()
    scores[places] = 0
    np.add.at(scores, places, means * (shares / np.bincount(places, shares)[places])[:, None])
    return scores
