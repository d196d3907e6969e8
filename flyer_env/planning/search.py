"""Search: try each option on clones of the game, with dice of their own, and see how it turns out."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Sequence
from math import inf, isqrt
from typing import Any, NamedTuple

import numpy as np

from flyer_env.envs.arenas import Slots
from flyer_env.errors import InputError
from flyer_env.exact import is_solvable
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import SEATS, Game
from flyer_env.games.table import TableGame
from flyer_env.memo import Memo
from flyer_env.opponents import Agent, Decisions
from flyer_env.opponents.actor_critic import ActorCritic
from flyer_env.opponents.generalists import generalist
from flyer_env.opponents.hinted import with_hints
from flyer_env.planning.clones import Clones
from flyer_env.planning.trial import Trial

SIMULATIONS, MAX_SIMULATIONS = 128, 65_536
HORIZON = 24
"""The steps that a simulation plays before the network's value stands for the rest."""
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
        # The network's value is of play against itself, so it is a poor guide to a rival's. On a table, games are long.
        has_value = isinstance(self.guide, ActorCritic) and (isinstance(game, TableGame) or not rival)
        self.horizon = HORIZON if has_value else inf
        self._clones = Memo(self._room_for)

    def __reduce__(self) -> tuple[Any, ...]:
        return Search, (self.game, self.simulations, self.seed, self.rival)

    def probabilities(self, decisions: Decisions) -> Floats:
        chances: Floats = decisions.masks / decisions.masks.sum(axis=1, keepdims=True)
        listed = is_solvable(self.guide.game) and not isinstance(self.game, TableGame)
        at_once = max(1, (_LISTED_CLONES if listed else _CLONES) // self.simulations)
        for seat in SEATS:
            asked = np.flatnonzero((np.array(decisions.seats) == seat) & (decisions.masks.sum(axis=1) > 1)).tolist()
            for rows in (asked[first:][:at_once] for first in range(0, len(asked), at_once)):
                for row, trial in zip(rows, self._trials([decisions.states[row] for row in rows], seat), strict=True):
                    chances[row] = 0
                    chances[row, trial.options[0]] = trial.mixes()[0]
        return chances

    def appraise(self, state: Any, seat: int) -> Appraisal:
        """Every option is tried, however unlikely the network finds it, equally often and on at least two rolls."""
        (trial,) = self._trials([state], seat, halves=False)
        own, other = trial.mixes()
        outcomes = other @ trial.payoffs
        values, options = outcomes.mean(axis=1), trial.options[0].tolist()
        errors = (outcomes - outcomes[values.argmax()]).std(axis=1, ddof=1) / np.sqrt(outcomes.shape[1])
        return Appraisal(*(dict(zip(options, each.tolist(), strict=True)) for each in (own, values, errors)))

    def _room_for(self, clones: int) -> Clones:
        return Clones(self.guide, clones + max(1, clones // self.simulations), _STATES_A_CLONE, self.rival)

    def _trials(self, states: Sequence[Any], seat: int, *, halves: bool = True) -> list[Trial]:
        """They are run side by side, a heat at a time."""
        cells = (len(self.game.legal_actions(state, 0)) * len(self.game.legal_actions(state, 1)) for state in states)
        needed = sum(max(self.simulations, 2 * count) for count in cells)
        clones = self._clones[1 << (needed - 1).bit_length()]
        roots = clones.plant(states)
        trials = list(self._begun(clones, roots, seat, halves=halves))
        while running := [index for index, trial in enumerate(trials) if trial.heats_left]:
            pairs, dice = zip(*(trials[index].heat(seat) for index in running), strict=True)
            counts = list(map(len, dice))
            sources = np.repeat(roots[running], counts)
            payoffs = clones.payoffs(sources, np.concatenate(pairs), np.concatenate(dice), seat, self.horizon)
            for index, own in zip(running, np.split(payoffs, np.cumsum(counts)[:-1]), strict=True):
                trials[index].record(own)
        return trials

    def _begun(self, clones: Clones, roots: Slots, seat: int, *, halves: bool) -> Iterator[Trial]:
        views = [np.full(len(roots), each, np.int8) for each in (seat, 1 - seat)]
        masks = [clones.arena.masks(roots, view) for view in views]
        mixes = [player.mixes(roots, view) for player, view in zip((clones.own, clones.other), views, strict=True)]
        for index, seen in enumerate(clones.arena.observations(roots, views[0])):
            options = [np.flatnonzero(mask[index]) for mask in masks]
            is_open = len(options[1]) == 1
            if is_open and halves:  # the least likely options can be left out
                options[0] = options[0][
                    np.argsort(-mixes[0][index, options[0]])[: max(2, isqrt(self.simulations // 4))]
                ]
            priors = [mix[index, each] / mix[index, each].sum() for mix, each in zip(mixes, options, strict=True)]
            dice = np.random.SeedSequence([_OWN_DICE, self.seed, zlib.crc32(seen)])
            rolls = np.asarray(dice.generate_state(self.simulations, np.uint64), np.uint64)
            yield Trial(options, priors, rolls, replies=is_open or bool(self.rival), halves=halves and is_open)
