"""Named sets of Dogfights, on which an agent is graded exactly. See docs/rating.md."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice, product
from statistics import fmean
from typing import Any

from flyer_env.api import graded_agent
from flyer_env.datasheets import Datasheet, flyers_in
from flyer_env.errors import unknown
from flyer_env.exact import concessions
from flyer_env.games.base import Game
from flyer_env.invented import invention, random_pairs, variant
from flyer_env.opponents import AgentFactory, AgentSource, is_built_in
from flyer_env.opponents.agent import MaskedActionWarning
from flyer_env.play.masked import masked_note, masked_share
from flyer_env.registry import make_games

Matchup = tuple[Datasheet, Datasheet]


def _forge_world() -> Iterable[Matchup]:
    """Each flyer meets four others as the Attacker, and four as the Defender."""
    flyers = flyers_in("forge-world")
    return (pair for gap in (7, 16, 29, 38) for pair in zip(flyers, flyers[gap:] + flyers[:gap], strict=True))


SETS: dict[str, Callable[[], Iterable[Matchup]]] = {
    "train": lambda: product(flyers_in("all"), flyers_in("all")),
    "test": lambda: islice(random_pairs(variant, "benchmark test"), 200),
    "forge-world": _forge_world,
    "invented": lambda: islice(random_pairs(invention, "benchmark invented"), 200),
}


def benchmark_matchups(name: str = "train") -> list[Matchup]:
    """A set's pairs of Attacker and Defender, as the Dogfight's `matchups` takes them."""
    if name not in SETS:
        raise unknown("benchmark set", name, SETS)
    return list(SETS[name]())


@cache
def _games(name: str) -> Sequence[Game[Any]]:
    """They keep their solutions, so a later grade is quick."""
    return make_games("dogfight", matchups=benchmark_matchups(name))


def benchmark(agent: AgentSource, sets: str | Iterable[str] = tuple(SETS)) -> dict[str, float]:
    """The agent's exact exploitability on each set, as a mean over its matchups and both seats.

    If the agent picks masked actions, a `MaskedActionWarning` gives their share in one matchup.
    """
    if not (isinstance(agent, str) and is_built_in(agent)):
        agent = AgentFactory(agent).source  # a file is read once
    games = {name: _games(name) for name in ([sets] if isinstance(sets, str) else sets)}
    grades = {name: fmean(_exploitability(agent, game) for game in each) for name, each in games.items()}
    for first, *_ in islice(games.values(), 1):
        if note := masked_note(masked_share(graded_agent(agent, first))):
            warnings.warn(note, MaskedActionWarning, stacklevel=2)
    return grades


def _exploitability(agent: AgentSource, game: Game[Any]) -> float:
    player = graded_agent(agent, game)
    player.check_gradable()
    return fmean(concessions(player.game, player))
