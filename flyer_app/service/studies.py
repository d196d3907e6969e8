"""The workers' answers that are pages to read or print."""

from functools import lru_cache

from flyer_app.forces.lines import sheet_of
from flyer_app.report import card_page, loadouts_page, matchup_page, roster_page
from flyer_app.service.loading import Setup, game_of
from flyer_app.service.refusal import Refusal, blaming
from flyer_app.service.schemas.study import CardRequest, EnemiesRequest, LoadoutRequest
from flyer_app.study import roster
from flyer_app.study.card import Die, card_for
from flyer_app.study.evening import evening_cards
from flyer_app.study.loadouts import Loadouts
from flyer_app.summary import rules_in_force
from flyer_env.datasheets import Datasheet, flyers_in
from flyer_env.exact import solution_of
from flyer_env.games.base import SEATS
from flyer_env.games.dogfight import Dogfight, Options
from flyer_env.tactics import full_game


@lru_cache(maxsize=8)
def report(setup: Setup) -> str:
    game = _dogfight(setup)
    with blaming("game"):
        return matchup_page(game)


def cards(request: CardRequest) -> str:
    game, die = _dogfight(Setup.of(request)), Die(request.die)
    enemies = _enemies(game, request)
    with blaming("game"):
        if len(set(enemies)) > 1:
            return card_page(evening_cards(game.flyers[:1], enemies, SEATS, game.options.model_dump(), die))
        return card_page([[card_for(solution_of(game), seat, die) for seat in SEATS]])


def loadouts(request: LoadoutRequest) -> str:
    game = _dogfight(Setup.of(request))
    study = Loadouts(game.flyers[:1], _enemies(game, request), request.points, game.options.model_dump())
    return loadouts_page(study, rules_in_force(game.options))


def league(setup: Setup, flyers: str) -> str:
    game = _dogfight(setup)
    return _league(game.options, flyers, tuple(each for each in game.flyers if each not in flyers_in(flyers)))


@lru_cache(maxsize=8)
def _league(options: Options, flyers: str, guests: tuple[Datasheet, ...]) -> str:
    named = {flyers: flyers_in(flyers), "mine": guests}
    with blaming("game"):
        return roster_page(roster.league(options.model_dump(), named), rules_in_force(options))


def _dogfight(setup: Setup) -> Dogfight:
    if not isinstance(game := full_game(game_of(setup)), Dogfight):
        raise Refusal("game", "only a Dogfight has a report")
    return game


def _enemies(game: Dogfight, request: EnemiesRequest) -> list[Datasheet]:
    with blaming("others"):
        return [game.flyers[1], *map(sheet_of, request.others)]
