"""One trained network for each game. The files configs/generalist.yaml and configs/generalists/* train them."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from flyer_env.exact.arrays import Floats
from flyer_env.games.base import Game
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.briefing import briefing
from flyer_env.games.dogfight.state import ACTIONS, ELECTIVE_PHASES
from flyer_env.opponents.adapters import Transferred
from flyer_env.opponents.agent import Agent, Decisions
from flyer_env.opponents.hinted import Hinted, with_hints
from flyer_env.opponents.saved import SavedAgent
from flyer_env.tactics import full_game


@cache
def _network(game: str) -> SavedAgent:
    return SavedAgent.load(Path(__file__).with_name(f"{game}.safetensors"))


class _Dogfighter(Agent):
    """It reads the briefing, whatever its game's observation is."""

    fixed = True
    game: Dogfight

    def __init__(self, game: Dogfight) -> None:
        super().__init__(game)
        self.remark = "generalist uses elective rules as scripted does." if game.options.electives else ""

    def probabilities(self, decisions: Decisions) -> Floats:
        chances, rows, seen = np.zeros(decisions.masks.shape), [], []
        for row, (state, seat) in enumerate(zip(decisions.states, decisions.seats, strict=True)):
            if state.phase in ELECTIVE_PHASES:
                mix = self.game.scripted(state, seat)
                chances[row, list(mix)] = list(mix.values())
            else:
                rows.append(row)
                seen.append(briefing(self.game, state, seat))
        if rows:
            masks = decisions.masks[rows, : len(ACTIONS)]
            chances[rows, : len(ACTIONS)] = _network(Dogfight.name).network(np.array(seen), masks)
        return chances


def generalist(game: Game[Any]) -> Agent:
    """A trained network that plays any forces."""
    if isinstance(whole := full_game(game), Dogfight):
        agent = _Dogfighter(whole)
        return agent if agent.game is game else Transferred(agent, game)
    agent = _network(game.name).playing(with_hints(game))
    return agent if agent.game is game else Hinted(agent, game)
