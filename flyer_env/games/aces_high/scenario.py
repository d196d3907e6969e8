"""What a scenario file holds."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import Field

from flyer_env.datasheets import Datasheet
from flyer_env.datasheets.flyer import Faction, SkillNames
from flyer_env.datasheets.skills import MAX_WING
from flyer_env.documents import Draft, Text, Whole, keyword, listed
from flyer_env.games.dogfight import Options

USUAL_ROUNDS, MAX_ROUNDS = 5, 20


class Scenario(Options):
    synonyms: ClassVar[Mapping[str, str]] = {"attacker": "ace", "defender": "wing", "wing_size": "count"}

    format_version: Annotated[Whole, Field(ge=1, le=1)] = 1
    name: Text | None = None
    ace: Datasheet
    skills: SkillNames = ()
    """The Ace's, beside any on its datasheet."""
    random_skill: bool = False
    """Whether the Ace also rolls once on the Ace table. A file says `skills: random`."""
    wing: Datasheet
    count: Annotated[Whole, Field(ge=1, le=MAX_WING)] = 1
    faction: Faction = None
    """Whose table the Wing's leader rolls on: by default the first on its datasheet."""
    to_the_death: bool = False
    """Whether only the last side left flying is paid."""
    rounds: Annotated[Whole, Field(ge=1, le=MAX_ROUNDS)] = Field(
        default_factory=lambda given: MAX_ROUNDS if given.get("to_the_death") else USUAL_ROUNDS
    )
    electives: bool = True

    @classmethod
    def complete(cls, draft: Draft) -> None:
        if isinstance(skills := listed(draft.get("skills")), list | tuple) and "random" in map(keyword, skills):
            draft.update(skills=[skill for skill in skills if keyword(skill) != "random"], random_skill=True)

    @property
    def options(self) -> Options:
        return Options(**{name: getattr(self, name) for name in Options.model_fields})
