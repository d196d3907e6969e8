"""The present Dogfight, over a strip that shows the round and the whole Wing."""

from __future__ import annotations

from collections.abc import Sequence

from PIL import Image, ImageDraw

from flyer_env.games.aces_high.rounds import Rounds
from flyer_env.games.aces_high.state import ACE, Stage, State
from flyer_env.games.dogfight.state import DEFENDER, Phase
from flyer_env.games.dogfight.state import State as Fight
from flyer_env.tabletop.picture import BACKDROP, FADED, GOLD, INK, OVERSAMPLE, SEAT_COLOURS, font_of_size

_STRIP, _MARGIN, _PLACE = 40, 24, 110
_LOST = (62, 42, 41)


def draw(game: Rounds, history: Sequence[State]) -> Image.Image:
    """Between Dogfights, it shows how the last one ended."""
    state = history[-1]
    last = next((each for each in reversed(history) if each.fight), None) or game.attack(state, game.wing[0])
    fights = [last.fight] if last.fight else []
    if state.stage is not Stage.DOGFIGHT and last in history:
        fights.append(Fight(Phase.OVER, (state.flyers[ACE], state.flyers[last.target])))
    dogfight = game.dogfight(last, last.target).draw(fights)
    picture = Image.new("RGB", (dogfight.width, dogfight.height + _STRIP))
    picture.paste(dogfight)
    picture.paste(_strip(game, state, dogfight.width), (0, dogfight.height))
    return picture


def _strip(game: Rounds, state: State, width: int) -> Image.Image:
    strip = Image.new("RGB", (width * OVERSAMPLE, _STRIP * OVERSAMPLE), BACKDROP)
    pen, middle = ImageDraw.Draw(strip), _STRIP * OVERSAMPLE // 2
    notes = {Stage.TARGET: ": the Ace picks a target", Stage.OVER: f": payoff {game.payoff(state):+.2f}"}
    words = f"Round {state.round} of {game.scenario.rounds}{notes.get(state.stage, '')}"
    pen.text((_MARGIN * OVERSAMPLE, middle), words, INK, font_of_size(15), "lm")
    for place in game.wing if len(game.wing) > 1 else ():
        left = (width - _MARGIN - _PLACE * (len(game.wing) - place + 1) + 30) * OVERSAMPLE
        pen.text((left - 10, middle), str(place), GOLD if place == state.target else FADED, font_of_size(14), "rm")
        step = (_PLACE - 30) * OVERSAMPLE / game.sheets[place].hull_points
        for point in range(game.sheets[place].hull_points):
            colour = SEAT_COLOURS[DEFENDER] if point < state.conditions[place].hull_points else _LOST
            pen.line((left + point * step, middle, left + (point + 0.88) * step, middle), colour, 8 * OVERSAMPLE)
    return strip.reduce(OVERSAMPLE)
