"""The frame of a table game in which units decide one at a time, in small steps, through turns and phases."""

from flyer_env.games.staged.decision import HOLD, NO_FACTS, Decision, Phase
from flyer_env.games.staged.game import StagedGame

__all__ = ["HOLD", "NO_FACTS", "Decision", "Phase", "StagedGame"]
