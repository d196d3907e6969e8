"""The learners. Reading a config or a run needs no torch: it is imported only when a neural learner starts."""

from flyer_agents.challenge import estimate_exploitability
from flyer_agents.config import Config
from flyer_agents.run_folder import RunFolder
from flyer_agents.training import train

__all__ = ["Config", "RunFolder", "estimate_exploitability", "train"]
