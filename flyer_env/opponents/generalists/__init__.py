"""One trained network for each game. The files configs/generalist.yaml and configs/generalists/* train them."""

from functools import cache
from pathlib import Path
from typing import Any, cast

import numpy as np

from flyer_env.exact.arrays import Floats
from flyer_env.games.base import Game
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.full_view import full_view
from flyer_env.games.dogfight.state import ACTIONS, ELECTIVE_PHASES
from flyer_env.opponents.agent import Agent, Decisions
from flyer_env.opponents.hinted import Hinted, with_hints
from flyer_env.opponents.saved import SavedAgent
from flyer_env.tactics import full_game


@cache
def _network(game: str) -> SavedAgent:
    return SavedAgent.load(Path(__file__).with_name(f"{game}.safetensors"))


class _Dogfighter(Agent):
    """It reads the full view, whatever its game's observation is. In the tactics game it only picks."""

    fixed = plays_any_flyers = True

    def __init__(self, game: Game[Any]) -> None:
        super().__init__(game)
        self.dogfight = cast(Dogfight, full_game(game))
        self.remark = "generalist uses elective rules as scripted does." if self.dogfight.options.electives else ""

    def probabilities(self, decisions: Decisions) -> Floats:
        chances, rows, seen = np.zeros((len(decisions), len(self.dogfight.actions))), [], []
        for row, (state, seat) in enumerate(zip(decisions.states, decisions.seats, strict=True)):
            if state.phase in ELECTIVE_PHASES:
                mix = self.game.scripted(state, seat)
                chances[row, list(mix)] = list(mix.values())
            else:
                rows.append(row)
                seen.append(full_view(self.dogfight, state, seat))
        if rows:
            masks = np.pad(decisions.masks[rows], ((0, 0), (0, len(ACTIONS))))[:, : len(ACTIONS)]
            chances[rows, : len(ACTIONS)] = _network(Dogfight.name).network(np.array(seen), masks)
        return chances[:, : len(self.game.actions)]


def generalist(game: Game[Any]) -> Agent:
    """A trained network that plays any forces."""
    if isinstance(full_game(game), Dogfight):
        return _Dogfighter(game)
    agent = _network(game.name).playing(with_hints(game))
    return agent if agent.game is game else Hinted(agent, game)
