"""Dice that fall the same way in Python and in a kernel."""

from __future__ import annotations

from collections.abc import Sequence

from flyer_env.dice import Dice
from flyer_env.engine.records import Record, Wide

SEEDS = 1 << 62
_LOW = (1 << 32) - 1


class SeededDice(Record, Dice):
    """A counter of 62 bits, scrambled by three rounds of xorshift and multiply.

    No product passes 63 bits, so Python's integers and the machine's agree.
    """

    seed: Wide

    def below(self, count: int) -> int:
        seed = self.seed = (self.seed + 0x278DDE6E5FD29F05) & (SEEDS - 1)
        bits = ((seed >> 30 ^ seed >> 46) * 0x21F0AAAD + (seed & _LOW)) & _LOW
        bits = (bits ^ bits >> 15) * 0x735A2D97 & _LOW
        bits = (bits ^ bits >> 15) * 0x7FEB352D & _LOW
        return (bits ^ bits >> 16) * count >> 32

    def roll(self, why: str = "", sides: int = 6, needs: int = 0) -> int:
        return self.below(sides) + 1

    def pick(self, weights: Sequence[float]) -> int:
        raise NotImplementedError
