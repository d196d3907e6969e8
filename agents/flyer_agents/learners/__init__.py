"""Every learner by name. A learner sees observations, masks and sampled rewards, and never the solver's results."""

from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Any

from flyer_agents.config import Config
from flyer_agents.learners.base import Learner
from flyer_env.exact import is_small
from flyer_env.games.base import Game

LEARNERS = {
    "self-play": ("self_play:SelfPlay", "self_play:SelfPlay"),
    "minimax-q": ("minimax_q:MinimaxQ", "minimax_q:MinimaxQ"),
    "fitted-q": ("fitted_q:FittedQ", "fitted_q:FittedQ"),
    "mmd": ("mmd:MirrorDescent", "ppo:MagneticSelfPlay"),
    "ppo": ("ppo:CountedSelfPlay", "ppo:MagneticSelfPlay"),
    "ppo-plain": ("baselines:PlainSelfPlay", "baselines:PlainSelfPlay"),
    "best-response": ("baselines:BestResponse", "reply:Reply"),
}
"""For small games and for large ones, as `module:class`."""


def make_learner(config: Config, games: Sequence[Game[Any]]) -> Learner:
    small, large = LEARNERS[config.algo]
    learner: Learner = resolve_name(f"{__name__}.{small if all(map(is_small, games)) else large}")(config, games)
    return learner
