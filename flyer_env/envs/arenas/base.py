"""What every arena does."""

from __future__ import annotations

from abc import abstractmethod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_env.engine.batch import Player
from flyer_env.envs.copies import OwnDice
from flyer_env.envs.lineup import Lineup
from flyer_env.envs.recycling import Recycler
from flyer_env.envs.sampling import Streams, random_bits, streams
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import SEATS
from flyer_env.jit import kernel
from flyer_env.opponents import Agent

Slots = NDArray[np.intp]
"""Which of an arena's games are meant, each once."""
Seats = NDArray[np.integer]


class Step(NamedTuple):
    """By game, and all but `ended` by seat too. The first three are of the next game where one has ended."""

    observations: NDArray[np.float32]
    """That of a seat that is not deciding may be zeros."""
    masks: NDArray[np.int8]
    deciding: NDArray[np.bool_]
    """Whether the seat has more than one legal action."""
    rewards: Floats
    ended: NDArray[np.bool_]


class Arena(OwnDice):
    """`size` games, each with its own dice. Call `seed`, then `restart`, before anything else."""

    def __init__(self, lineup: Lineup, size: int) -> None:
        self.lineup, self.size = lineup, size
        self.everyone: Slots = np.arange(size)
        self.streams: Streams = np.zeros(size, np.uint64)
        self.recycler = Recycler()

    def seed(self, slots: Slots, seeds: NDArray[np.uint64]) -> None:
        """A subclass that keeps other generators than `streams` seeds them here too."""
        self.streams[slots] = streams(seeds)

    def seed_all(self, seed: int | None = None) -> None:
        """Every game's dice from one seed, or from none."""
        self.seed(self.everyone, np.random.default_rng(seed).integers(1 << 63, size=self.size, dtype=np.uint64))

    def _fresh_dice(self) -> None:
        self.seed_all()

    def fractions(self, slots: Slots) -> Floats:
        """A random number from 0 up to 1, from each game's own generator."""
        return _fractions(self.streams, slots)

    def sample(self, slots: Slots, weights: NDArray[Any]) -> Slots:
        """An action for each game, in proportion to a row of weights."""
        bounds = np.cumsum(weights, axis=1, dtype=np.float64)
        chosen: Slots = (bounds <= (self.fractions(slots) * bounds[:, -1])[:, None]).sum(axis=1)
        return chosen

    @abstractmethod
    def restart(self, slots: Slots, state: Any = None) -> None:
        """From the start, or from a state or its public form."""

    @abstractmethod
    def saved(self, slots: Slots) -> Any:
        """Where these games stand, without their dice."""

    @abstractmethod
    def restore(self, saved: Any) -> None:
        """Put the first games, as many as were saved, where those stood."""

    @abstractmethod
    def advance(self, slots: Slots, actions: NDArray[np.integer]) -> None:
        """Play a pair of legal actions in each of these games."""

    @abstractmethod
    def over(self, slots: Slots) -> NDArray[np.bool_]: ...

    @abstractmethod
    def payoffs(self, slots: Slots) -> Floats:
        """The first seat's, and 0 until a game is over."""

    @abstractmethod
    def observations(self, slots: Slots, seats: Seats) -> NDArray[np.float32]: ...

    @abstractmethod
    def masks(self, slots: Slots, seats: Seats) -> NDArray[np.int8]: ...

    @abstractmethod
    def states(self, slots: Slots) -> list[Any]: ...

    @abstractmethod
    def game_indices(self, slots: Slots) -> NDArray[np.integer]:
        """Which of the lineup's games each is."""

    def player_for(self, agent: Agent) -> Player:
        """How the arena itself plays for this agent. One that it leaves to the `CALLER` has to be asked."""
        return Player.CALLER

    def seat(self, slots: Slots, seats: Seats, player: Player) -> None:
        """From now on `advance` and `play_on` choose for these seats, unless the player is the `CALLER`."""

    def both_masks(self, slots: Slots) -> NDArray[np.int8]:
        return np.stack([self.masks(slots, np.full(len(slots), seat, np.int8)) for seat in SEATS], axis=1)

    def play_on(self, slots: Slots) -> None:
        """Until a seat of the caller's has a choice, or the game is over."""
        while len(slots := slots[~self.over(slots)]):
            masks = self.both_masks(slots)
            idle = masks.sum(axis=(1, 2)) == len(SEATS)
            self.advance(slots := slots[idle], masks[idle].argmax(axis=2))

    def new_step(self) -> Step:
        game, size = self.lineup.first, self.size
        return Step(
            self.recycler.empty((size, 2, game.observation_size), np.float32),
            self.recycler.empty((size, 2, len(game.actions)), np.int8),
            np.empty((size, 2), np.bool_),
            np.zeros((size, 2)),
            np.zeros(size, np.bool_),
        )

    def show(self, step: Step) -> None:
        """Fill in the observations, the masks and who decides."""
        step.masks[:] = self.both_masks(self.everyone)
        step.deciding[:], step.observations[:] = step.masks.sum(axis=2) > 1, 0
        for seat in SEATS:
            slots = np.flatnonzero(step.deciding[:, seat])
            step.observations[slots, seat] = self.observations(slots, np.full(len(slots), seat, np.int8))

    def made_legal(self, actions: NDArray[np.int64]) -> tuple[NDArray[np.int64], bool]:
        """With a random legal action for each masked one, and whether a seat that decides had chosen any such."""
        masks, legal = self.both_masks(self.everyone), actions.copy()
        deciding = masks.sum(axis=2) > 1
        masked = deciding & (np.take_along_axis(masks, actions[..., None], axis=2)[..., 0] == 0)
        legal[~deciding] = masks[~deciding].argmax(axis=1)
        legal[masked] = self.sample(np.nonzero(masked)[0], masks[masked])
        return legal, bool(masked.any())

    def step(self, actions: NDArray[np.int64], step: Step) -> bool:
        """One step of a batch, with actions that are in range. Returns whether any was replaced."""
        played, masked = self.made_legal(actions)
        playing = np.flatnonzero(~self.over(self.everyone))
        self.advance(playing, played[playing])
        self.play_on(playing)
        step.ended[:], step.rewards[:] = self.over(self.everyone), np.outer(self.payoffs(self.everyone), (1, -1)) + 0.0
        self.restart(ended := np.flatnonzero(step.ended))
        self.play_on(ended)
        self.show(step)
        return masked


@kernel
def _fractions(generators: Streams, slots: Slots) -> Floats:
    fractions = np.empty(len(slots))
    for index, slot in enumerate(slots):
        fractions[index] = (random_bits(generators, slot) >> np.uint64(11)) / 2.0**53
    return fractions
