"""Some flyers' cards against several enemies."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from flyer_app.study.card import Card, Die, card_for
from flyer_app.study.loadouts import named_by_loadout
from flyer_app.study.roster import Pair, Track
from flyer_env import Datasheet, make_game
from flyer_env.exact import solution_of


def evening_cards(
    own: Sequence[Datasheet],
    enemies: Sequence[Datasheet],
    seats: Sequence[int],
    settings: Mapping[str, Any],
    die: Die,
    track: Track = iter,
) -> list[list[Card]]:
    """For each different pair of flyers, the first one's card in each of these seats."""

    def seated(pair: Pair, seat: int) -> Card:
        return card_for(solution_of(make_game(attacker=pair[seat], defender=pair[1 - seat], **settings)), seat, die)

    pairs = list(product(_each_once(own), _each_once(enemies)))
    return [[seated(pair, seat) for seat in seats] for pair in track(pairs)]


def _each_once(flyers: Sequence[Datasheet]) -> list[Datasheet]:
    names = named_by_loadout(different := list(dict.fromkeys(flyers)))
    return [flyer.changed(name=name[-100:]) for flyer, name in zip(different, names, strict=True)]
