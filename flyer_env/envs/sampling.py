"""Drawing from many distributions inside a kernel, each in constant time."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from flyer_env.exact.arrays import Floats, Indices
from flyer_env.jit import inlined, kernel

Streams = NDArray[np.uint64]
"""One generator's state for each game, so that a game's dice do not depend on the others or on the threads."""


def streams(seeds: NDArray[np.uint64]) -> Streams:
    """Far-apart generators, even from neighbouring seeds."""
    return _scattered(seeds.astype(np.uint64))


@kernel
def _scattered(seeds: Streams) -> Streams:
    for index in range(len(seeds)):
        seeds[index] = random_bits(seeds, index)
    return seeds


@inlined
def random_bits(generators: Streams, index: int | np.uint64) -> np.uint64:
    """The next number of a SplitMix64 generator (Steele, Lea and Flood, 2014)."""
    bits: np.uint64 = generators[index] + np.uint64(0x9E3779B97F4A7C15)
    generators[index] = bits
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inlined
def below(bits: np.uint64, count: int) -> int:
    """A number from 0 to `count` − 1, from the upper half of the bits."""
    return np.int64(((bits >> np.uint64(32)) * np.uint64(count)) >> np.uint64(32))  # type: ignore[return-value]


class Lotteries(NamedTuple):
    """Walker's alias tables: a draw picks one of a lottery's slots evenly, then one of that slot's two prizes."""

    first_slot: Indices
    slots: NDArray[np.uint32]
    """The chance of the first prize, out of 2³², then the two prizes."""


@inlined
def draw(first_slot: Indices, slots: NDArray[np.uint32], lottery: int, bits: np.uint64) -> int:
    first = first_slot[np.uint64(lottery)]
    slot = np.uint64(first + below(bits, first_slot[np.uint64(lottery + 1)] - first))
    second = (bits & np.uint64(0xFFFFFFFF)) >= slots[slot, 0]
    return np.int64(slots[slot, np.uint64(1 + second)])  # type: ignore[return-value]


def lotteries(first_outcome: Indices, prizes: NDArray[np.integer], chances: Floats) -> Lotteries:
    first_slot = first_outcome.astype(np.int32)
    return Lotteries(first_slot, _alias_slots(first_slot, prizes.astype(np.int32), chances))


@kernel
def _alias_slots(first_outcome: Indices, prizes: Indices, chances: Floats) -> NDArray[np.uint32]:
    slots = np.empty((len(prizes), 3), np.uint32)
    height = np.empty(len(prizes))
    short, tall = np.empty(len(prizes), np.int32), np.empty(len(prizes), np.int32)
    for lottery in range(len(first_outcome) - 1):
        start, stop = first_outcome[lottery], first_outcome[lottery + 1]
        shorts = talls = 0
        for slot in range(start, stop):
            slots[slot, 0], slots[slot, 1], slots[slot, 2] = 0, prizes[slot], prizes[slot]
            height[slot] = chances[slot] * (stop - start)
            if height[slot] < 1:
                short[shorts], shorts = slot, shorts + 1
            else:
                tall[talls], talls = slot, talls + 1
        while shorts and talls:
            slot, donor = short[shorts - 1], tall[talls - 1]
            slots[slot, 0], slots[slot, 2] = int(height[slot] * 2.0**32), prizes[donor]
            height[donor] -= 1 - height[slot]
            if height[donor] < 1:
                short[shorts - 1], talls = donor, talls - 1
            else:
                shorts -= 1
    return slots
