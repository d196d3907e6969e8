"""Dogfight 40,000: two air forces give Orders and fight in turn, over two ground forces."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from flyer_env.documents import Source
from flyer_env.games.orders.game import Orders
from flyer_env.games.orders.scenario import DEFAULT, Scenario

__all__ = ["Orders", "Scenario", "build"]


def build(scenario: Scenario | Mapping[str, Any] | Source | None = None) -> Orders:
    return _game(Scenario.load(DEFAULT if scenario is None else scenario))


_game = lru_cache(maxsize=4)(Orders)
"""Recent games are shared, and so are their solutions."""
