"""One trained network for each game. The files configs/generalist.yaml and configs/generalists/* train them."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from flyer_env.datasheets import Role
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import Game
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.state import ELECTIVE_PHASES
from flyer_env.opponents.adapters import Transferred, TwoDiceByRule
from flyer_env.opponents.agent import Agent, Decisions
from flyer_env.opponents.hinted import Hinted, with_hints
from flyer_env.opponents.saved import SavedAgent
from flyer_env.tactics import full_game


@cache
def _network(game: str) -> SavedAgent:
    return SavedAgent.load(Path(__file__).with_name(f"{game}.safetensors"))


class _ElectivesByRule(Agent):
    """With `electives`, a Dogfight has more phases, and appends to the observation and the actions."""

    fixed = True
    remark = "generalist uses elective rules as scripted does."

    def probabilities(self, decisions: Decisions) -> Floats:
        known, chances = _network(Dogfight.name).header.signature, np.zeros(decisions.masks.shape)
        elective = np.array([state.phase in ELECTIVE_PHASES for state in decisions.states])
        seen, masks = decisions.observations[~elective], decisions.masks[~elective]
        chances[~elective, : known.actions] = _network(Dogfight.name).network(
            seen[:, : known.observation_size], masks[:, : known.actions]
        )
        for row in np.flatnonzero(elective).tolist():
            mix = self.game.scripted(decisions.states[row], decisions.seats[row])
            chances[row, list(mix)] = list(mix.values())
        return chances


def _dogfighter(game: Dogfight) -> Agent:
    agent = _ElectivesByRule(game) if game.options.electives else _network(game.name).playing(game)
    return TwoDiceByRule(agent) if game.flyers[0].role is Role.INTERCEPTOR else agent


def generalist(game: Game[Any]) -> Agent:
    """A trained network that plays any forces."""
    if isinstance(whole := full_game(game), Dogfight):
        agent = _dogfighter(whole)
        return agent if agent.game is game else Transferred(agent, game)
    agent = _network(game.name).playing(with_hints(game))
    return agent if agent.game is game else Hinted(agent, game)
