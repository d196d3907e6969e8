"""What a scenario file holds."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import Field

from flyer_env.datasheets import Datasheet
from flyer_env.datasheets.flyer import Faction, SkillNames
from flyer_env.datasheets.skills import MAX_WING
from flyer_env.documents import Text, Whole
from flyer_env.games.dogfight import Options

MAX_ROUNDS = 20


class Scenario(Options):
    synonyms: ClassVar[Mapping[str, str]] = {"attacker": "ace", "defender": "wing", "wing_size": "count"}

    format_version: Annotated[Whole, Field(ge=1, le=1)] = 1
    name: Text | None = None
    ace: Datasheet
    skills: SkillNames = ()
    """The Ace's, beside any on its datasheet."""
    wing: Datasheet
    count: Annotated[Whole, Field(ge=1, le=MAX_WING)] = 1
    faction: Faction = None
    """Whose table the Wing's leader rolls on: by default the first on its datasheet."""
    rounds: Annotated[Whole, Field(ge=1, le=MAX_ROUNDS)] = 5
    electives: bool = True

    @property
    def options(self) -> Options:
        return Options(**{name: getattr(self, name) for name in Options.model_fields})
