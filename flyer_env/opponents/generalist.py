"""One trained network for any two flyers. configs/generalist.yaml trains it."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from flyer_env.datasheets import Role
from flyer_env.errors import InputError
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import Game
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.state import ELECTIVE_PHASES
from flyer_env.opponents.adapters import Transferred, TwoDiceByRule
from flyer_env.opponents.agent import Agent, Decisions
from flyer_env.opponents.saved import SavedAgent
from flyer_env.tactics import full_game


@cache
def _network() -> SavedAgent:
    return SavedAgent.load(Path(__file__).with_suffix(".safetensors"))


class _ElectivesByRule(Agent):
    """With `electives`, a Dogfight has more phases, and appends to the observation and the actions."""

    fixed = True
    remark = "generalist uses elective rules as scripted does."

    def probabilities(self, decisions: Decisions) -> Floats:
        known, chances = _network().header.signature, np.zeros(decisions.masks.shape)
        elective = np.array([state.phase in ELECTIVE_PHASES for state in decisions.states])
        seen, masks = decisions.observations[~elective], decisions.masks[~elective]
        chances[~elective, : known.actions] = _network().network(
            seen[:, : known.observation_size], masks[:, : known.actions]
        )
        for row in np.flatnonzero(elective).tolist():
            mix = self.game.scripted(decisions.states[row], decisions.seats[row])
            chances[row, list(mix)] = list(mix.values())
        return chances


def generalist(game: Game[Any]) -> Agent:
    """A trained network that plays any two flyers."""
    if not isinstance(whole := full_game(game), Dogfight):
        raise InputError("generalist plays only the games dogfight and tactics")
    agent = _ElectivesByRule(whole) if whole.options.electives else _network().playing(whole)
    if whole.flyers[0].role is Role.INTERCEPTOR:
        agent = TwoDiceByRule(agent)
    return agent if agent.game is game else Transferred(agent, game)
