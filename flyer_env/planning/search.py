"""Search: try each option on clones of the game, with dice of their own, and see how it turns out."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Sequence
from itertools import product
from math import isqrt
from typing import Any, NamedTuple

import numpy as np

from flyer_env.envs.arenas import Arena, Slots, make_arena
from flyer_env.envs.lineup import Lineup
from flyer_env.envs.opponents import Opponents
from flyer_env.envs.scoring import play_out
from flyer_env.errors import InputError
from flyer_env.exact import is_solvable, solve_matrix
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import SEATS, Game
from flyer_env.games.table import TableGame
from flyer_env.memo import Memo
from flyer_env.opponents import Agent, AgentFactory, Decisions
from flyer_env.opponents.actor_critic import ActorCritic
from flyer_env.opponents.generalists import generalist
from flyer_env.opponents.hinted import among_hints, hinted, with_hints

SIMULATIONS, MAX_SIMULATIONS = 128, 65_536
HORIZON = 12
"""The steps that a simulation plays before the network's value stands for the rest."""
CAUTION = 1.0
"""An option that the network finds e times less likely must come out this many standard errors better."""
_CLONES, _LISTED_CLONES = 1024, 65_536
"""How many are stepped at once, unless one decision needs more."""
_STATES_A_CLONE = 200
_OWN_DICE = 0x5EA2C4
"""Keeps a search's dice apart from those of a game that was given the same seed."""


class Appraisal(NamedTuple):
    """By legal action."""

    mix: dict[int, float]
    values: dict[int, float]
    """To the seat that decides, against the other's mix."""
    errors: dict[int, float]
    """The standard error of each value's gap from the best."""


class _Trial(NamedTuple):
    """What one decision's simulations found. The seat's own options come first, and then the other seat's."""

    options: tuple[Slots, Slots]
    priors: tuple[Floats, Floats]
    payoffs: Floats
    """To the seat, by pair of options and then by roll of the dice, which every pair shares."""


class Search(Agent):
    """Plans each decision by simulations, guided by the generalist's policy and value."""

    fixed = True

    def __init__(
        self, game: Game[Any], simulations: float = SIMULATIONS, seed: int = 0, rival: Agent | None = None
    ) -> None:
        """Its dice follow from the seed and the position. Given a rival, it plans the best reply to that agent."""
        super().__init__(game)
        if not (2 <= simulations <= MAX_SIMULATIONS and simulations == int(simulations)):
            raise InputError(f"search takes a whole number of simulations from 2 to the limit of {MAX_SIMULATIONS:,}")
        self.simulations, self.seed, self.rival = int(simulations), seed, rival
        self.guide = generalist(with_hints(game))
        self._arenas = Memo(self._arena)

    def __reduce__(self) -> tuple[Any, ...]:
        return Search, (self.game, self.simulations, self.seed, self.rival)

    def probabilities(self, decisions: Decisions) -> Floats:
        chances: Floats = decisions.masks / decisions.masks.sum(axis=1, keepdims=True)
        for seat in SEATS:
            rows = np.flatnonzero((np.array(decisions.seats) == seat) & (decisions.masks.sum(axis=1) > 1))
            trials = self._trials([decisions.states[row] for row in rows.tolist()], seat, isqrt(self.simulations // 4))
            for row, trial in zip(rows, trials, strict=True):
                chances[row] = 0
                chances[row, trial.options[0]] = self._mixes(trial)[0]
        return chances

    def appraise(self, state: Any, seat: int) -> Appraisal:
        """Every option is tried, however unlikely the network finds it, and on at least two rolls."""
        (trial,) = self._trials([state], seat, len(self.game.actions))
        own, other = self._mixes(trial)
        outcomes = other @ trial.payoffs
        values, options = outcomes.mean(axis=1), trial.options[0].tolist()
        errors = (outcomes - outcomes[values.argmax()]).std(axis=1, ddof=1) / np.sqrt(outcomes.shape[1])
        return Appraisal(*(dict(zip(options, each.tolist(), strict=True)) for each in (own, values, errors)))

    def _mixes(self, trial: _Trial) -> tuple[Floats, Floats]:
        """Both seats'. Each leaves the network's mix only as far as the simulations give reason to."""
        (own, other), table = trial.priors, trial.payoffs.mean(axis=2)
        if len(other) == 1 or self.rival:
            outcomes = other @ trial.payoffs
            scores = outcomes.mean(axis=1) + (CAUTION * _noise(outcomes) + 1e-9) * np.log(own + 1e-9)
            return np.eye(len(own))[scores.argmax()], other
        solved, noise = solve_matrix(table), CAUTION * _noise(trial.payoffs.reshape(table.size, -1))
        regret = (table @ other).max() - (own @ table).min()
        trust = regret**2 / (regret**2 + 4 * noise**2 + 1e-18)
        return own + trust * (solved.row - own), other + trust * (solved.column - other)

    def _arena(self, size: int) -> tuple[Arena, Opponents, Opponents]:
        arena = make_arena(Lineup(self.guide.game, {}), size, _STATES_A_CLONE)
        guide = Opponents(AgentFactory(self.guide), arena)
        return arena, guide, Opponents(AgentFactory(among_hints(self.rival)), arena) if self.rival else guide

    def _trials(self, states: Sequence[Any], seat: int, most_options: int) -> Iterator[_Trial]:
        game = self.guide.game
        listed = is_solvable(game) and not isinstance(game, TableGame)
        at_once = max(1, (_LISTED_CLONES if listed else _CLONES) // self.simulations)
        for first in range(0, len(states), at_once):
            yield from self._simulated([hinted(game, each) for each in states[first:][:at_once]], seat, most_options)

    def _simulated(self, states: Sequence[Any], seat: int, most_options: int) -> Iterator[_Trial]:
        game = self.guide.game
        cells = (len(game.legal_actions(state, 0)) * len(game.legal_actions(state, 1)) for state in states)
        needed = sum(max(self.simulations, 2 * count) for count in cells)
        arena, own, other = self._arenas[1 << (needed - 1).bit_length()]
        roots, views = arena.everyone[: len(states)], [np.full(len(states), each, np.int8) for each in (seat, 1 - seat)]
        arena.seed_all(0)
        for root, state in zip(roots[:, None], states, strict=True):
            arena.restart(root, state)
        masks = [arena.masks(roots, view) for view in views]
        priors = [player.mixes(roots, view) for player, view in zip((own, other), views, strict=True)]
        plans, sources, pairs, seeds = [], list[Any](), list[Any](), list[Any]()
        for root, seen in enumerate(arena.observations(roots, views[0])):
            options = [np.flatnonzero(mask[root]) for mask in masks]
            if len(options[1]) == 1:  # an open choice, in which the least likely options can be left out
                options[0] = options[0][np.argsort(-priors[0][root, options[0]])[: max(2, most_options)]]
            tried = np.array(list(product(*options)))[:, :: 1 - 2 * seat]
            rolls = max(2, self.simulations // len(tried))
            dice = np.random.SeedSequence([_OWN_DICE, self.seed, zlib.crc32(seen)]).generate_state(rolls, np.uint64)
            plans.append((options, [prior[root, each] for prior, each in zip(priors, options, strict=True)], rolls))
            sources.append(np.full(len(tried) * rolls, root))
            pairs.append(np.repeat(tried, rolls, axis=0))
            seeds.append(np.tile(dice, len(tried)))
        clones = arena.everyone[: sum(map(len, sources))]
        arena.restore(arena.saved(np.resize(np.concatenate(sources), arena.size)))
        arena.seed(clones, np.concatenate(seeds))
        arena.advance(clones, np.concatenate(pairs))
        payoffs = (1 - 2 * seat) * self._played_on(arena, (other, own) if seat else (own, other), clones)
        for (options, chances, rolls), own_payoffs in zip(
            plans, np.split(payoffs, np.cumsum(list(map(len, sources)))[:-1]), strict=True
        ):
            first, second = (each / each.sum() for each in chances)
            yield _Trial((options[0], options[1]), (first, second), own_payoffs.reshape(len(first), -1, rolls))

    def _played_on(self, arena: Arena, players: Sequence[Opponents], clones: Slots) -> Floats:
        """The first seat's payoffs. The network's value is of play against itself, so it is no guide to a rival's."""
        guide = self.guide
        if not isinstance(guide, ActorCritic) or (self.rival and not isinstance(self.game, TableGame)):
            return play_out(arena, players, clones)
        play_out(arena, players, clones, HORIZON)
        arena.play_on(clones)
        payoffs, unfinished = arena.payoffs(clones), clones[~arena.over(clones)]
        if len(unfinished):
            first_waits = arena.masks(unfinished, np.zeros(len(unfinished), np.int8)).sum(axis=1) < 2
            seats = first_waits.astype(np.int8)
            payoffs[unfinished] = (1 - 2 * seats) * guide.values(arena.observations(unfinished, seats))
        return payoffs


def _noise(outcomes: Floats) -> float:
    """The standard error of a gap between two rows' means. The luck that a roll gives to all of them cancels."""
    residuals = outcomes - outcomes.mean(axis=0) - outcomes.mean(axis=1, keepdims=True) + outcomes.mean()
    rows, rolls = outcomes.shape
    return float(np.sqrt(2 * np.square(residuals).sum() / ((rows - 1) * (rolls - 1) * rolls)))
