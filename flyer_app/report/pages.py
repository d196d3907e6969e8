"""What goes on each page. Templates escape everything, so a flyer's name is always just text."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import Any
from urllib.parse import quote

import numpy as np
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from flyer_app import phrases
from flyer_app.forces.lines import option_label
from flyer_app.report import charts, evening
from flyer_app.report.learning import learning_of
from flyer_app.study import verdict
from flyer_app.study.card import Card
from flyer_app.study.digest import ChoiceGrid, choice_grids, stages
from flyer_app.study.loadouts import SHOWN, Loadouts, named_by_loadout
from flyer_app.study.roster import League
from flyer_app.summary import as_solved, caveats, likeliest, rules_in_force
from flyer_env import __version__
from flyer_env.documents import Source
from flyer_env.exact import solution_of
from flyer_env.games.dogfight import Dogfight

CARD_ZOOM = 0.72
"""At which two cards stand side by side on paper."""
SMALLEST_ZOOM = 0.6
"""To which the evening's sheet shrinks to save a second one. Its type is then 6 points."""
PAPER_HEIGHT = 960
"""In pixels, within the margins of US Letter, which is shorter than A4."""


def matchup_page(game: Dogfight, run: Source | None = None) -> str:
    """The study of one Dogfight. Given a run folder, it also shows how that run learned."""
    solution, upgrades = solution_of(game), verdict.upgrades(game)
    return _render(
        "matchup.html",
        **_about(game),
        value=solution.value,
        headline=verdict.headline(game),
        why=verdict.why(game),
        fates=verdict.fates(game),
        stages=stages(solution),
        often=likeliest(solution.tables),
        grids=choice_grids(solution, solution.choices),
        stats=verdict.STATS,
        upgrades=upgrades,
        largest_upgrade=max([verdict.NEGLIGIBLE, *(abs(gain or 0) for own in upgrades for gain in own.values())]),
        learning=learning_of(run, game) if run else None,
    )


def card_page(pairs: Sequence[Sequence[Card]]) -> str:
    """Each inner list has the cards of one pair of flyers. Several pairs are set more tightly, to share a sheet."""
    cards = pairs[0]
    game = cards[0].game
    rules = rules_in_force(game.options)
    if len(pairs) > 1:
        title = f"{evening.own_flyer(cards[0]).name} and its enemies"
        pages = list(map(_evening_paper, evening.by_own_flyer(pairs)))
        return _render("evening.html", title=title, rules=rules, pages=pages, steps_of=evening.steps_of)
    notes = caveats(*(card.game for card in cards))
    words = " ".join([*notes * 2, *(reason for flyer in cards[0].flyers for reason in flyer.reasons)])
    zoom = min(CARD_ZOOM, PAPER_HEIGHT / (max(map(_height, cards)) + _text_height([words], 50)))
    return _render("card.html", title=game.title, rules=rules, cards=cards, caveats=notes, zoom=zoom)


def _evening_paper(enemies: Sequence[Sequence[Card]]) -> dict[str, Any]:
    """On one sheet while that can be read, and otherwise on more, each with whole enemies."""
    cards, heights = list(chain(*enemies)), list(map(evening.height, enemies))
    notes, reasons = caveats(*(card.game for card in cards)), (each for own in cards[0].flyers for each in own.reasons)
    rest = 150 + _text_height([" ".join(notes), *reasons], 140)
    if (zoom := PAPER_HEIGHT / (rest + sum(heights))) < SMALLEST_ZOOM:
        zoom = PAPER_HEIGHT / (rest + max(heights))
    return {"enemies": enemies, "dice": evening.dice_to_set(cards), "caveats": notes, "zoom": min(CARD_ZOOM, zoom)}


def _height(card: Card) -> int:
    """At least its height in pixels, without its notes, so that a long card is printed smaller and not on two pages."""
    height = 340
    for step in card.steps:
        if isinstance(step, ChoiceGrid):
            rows = (band + "".join(best.actions for best in row) for band, row in step.rows.items())
            height += 70 + _text_height(rows, 50)
        else:
            height += 80 + _text_height((place for line in step for place in line.places), 13)
    return height


def _text_height(paragraphs: Iterable[str], letters_a_line: int) -> int:
    return sum(10 + 19 * (1 + len(text) // letters_a_line) for text in paragraphs)


def roster_page(league: League, rules: str) -> str:
    """The heat map of every matchup. Its headings sort it, and its CSV is inside it."""
    return _render(
        "roster.html",
        league=league,
        rules=rules,
        caveats=caveats(*league.flyers),
        scale=float(np.abs(league.values).max()),
        csv="data:text/csv;charset=utf-8," + quote(league.as_csv()),
    )


def loadouts_page(study: Loadouts, rules: str) -> str:
    """The best load-outs, the best at each price, and what each option is worth."""
    flyers = list(dict.fromkeys(each.outfit.flyer for each in study.ranking))
    return _render(
        "loadouts.html",
        study=study,
        title=", ".join(flyer.name for flyer in flyers),
        enemies=dict(zip(study.enemies, named_by_loadout(study.enemies), strict=True)),
        best=study.distinct[:SHOWN],
        rules=rules,
        caveats=caveats(*flyers, *study.enemies),
    )


def _about(game: Dogfight) -> dict[str, Any]:
    return {"game": game, "flyers": as_solved(game), "caveats": caveats(game), "rules": rules_in_force(game.options)}


def _render(template: str, **content: Any) -> str:
    return _templates().get_template(template).render(version=__version__, **content)


def _heat(value: float, scale: float) -> str:
    """The style of a cell: the Attacker's colour above 0 and the Defender's below, deepest at ±scale."""
    depth = min(1.0, abs(value) / scale) if scale else 0.0
    return f"--tint:var(--{'attacker' if value > 0 else 'defender'});--depth:{60 * depth:.0f}%"


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=ChoiceLoader([PackageLoader(__package__), PackageLoader("flyer_app", "service/static/js")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        label=phrases.label,
        option=option_label,
        faces=phrases.faces,
        percent=phrases.percent,
        situation=phrases.situation,
        shares=phrases.shares,
        signed=lambda value: phrases.signed(value).replace("-", "−"),
        heat=_heat,
        range_bars=charts.range_bars,
    )
    return templates
