"""The Dogfight of Death from the Skies: three hidden picks, then one exchange of fire."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from flyer_env.datasheets import Datasheet, Flyer, Flyers, flyers_in
from flyer_env.datasheets.roster import ids_in
from flyer_env.errors import InputError
from flyer_env.games.dogfight.full_view import FullView
from flyer_env.games.dogfight.game import Dogfight
from flyer_env.games.dogfight.options import Options

__all__ = ["Dogfight", "Options", "lineup"]

DEFAULT_MATCHUP = "stormhawk", "valkyrie"
_DEFAULTS = Options.model_fields


def lineup(
    attacker: Flyers | None = None,
    defender: Flyers | None = None,
    matchups: Sequence[tuple[Flyer, Flyer]] | str | None = None,
    damage_weight: float = _DEFAULTS["damage_weight"].default,
    arcs: bool = _DEFAULTS["arcs"].default,
    fighter_skyfire: bool = _DEFAULTS["fighter_skyfire"].default,
    electives: bool = _DEFAULTS["electives"].default,
    full_view: bool = False,
) -> list[Dogfight]:
    """One Dogfight for each matchup. A seat is a flyer, a list of them or "all"; `matchups` lists pairs instead."""
    options = Options.load(
        {"damage_weight": damage_weight, "arcs": arcs, "fighter_skyfire": fighter_skyfire, "electives": electives}
    )
    if full_view and options.electives:
        raise InputError("full_view: it does not show the elective rules, so it cannot be used with electives")
    if matchups is None:
        seats = (
            given if given is not None else usual
            for given, usual in zip((attacker, defender), DEFAULT_MATCHUP, strict=True)
        )
        pairs = list(product(*map(flyers_in, seats)))
    elif attacker is not None or defender is not None:
        raise InputError("give matchups, or attacker and defender, but not both")
    elif isinstance(matchups, str) and ids_in(matchups):
        pairs = list(product(flyers_in(matchups), repeat=2))
    elif all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in matchups):
        pairs = [tuple(map(Datasheet.load, pair)) for pair in matchups]
    else:
        raise InputError('matchups: should be "all", or a list of (attacker, defender) pairs')
    if not pairs:
        raise InputError("the list of flyers or matchups is empty")
    return [(_in_full_view if full_view else _dogfight)(*pair, options) for pair in pairs]


_dogfight, _in_full_view = lru_cache(maxsize=16)(Dogfight), lru_cache(maxsize=16)(FullView)
"""Recent games are shared, and so are their solutions."""
