"""A run's files."""

from pathlib import Path

from flyer_agents.config import Config
from flyer_env.documents import Source


class RunFolder:
    def __init__(self, path: Source) -> None:
        self.path = Path(path)

    @property
    def exists(self) -> bool:
        return (self.path / "config.yaml").is_file()

    def config(self) -> Config:
        return Config.load(self.path / "config.yaml")
