"""The rules and the units' fields that a form offers. Their bounds are those of the models that check them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, Field

from flyer_app.forces.lines import Scalar
from flyer_app.phrases import label

_CAPTIONS = {
    "damage_weight": "Worth of damage, where a kill is 1",
    "arcs": "Firing arcs",
    "fighter_skyfire": "Fighters always have Skyfire",
    "electives": "Decide elective rules yourself",
    "to_the_death": "Fight to the death",
    "random_skill": "Roll a skill for the Ace",
    "count": "Flyers in the Wing",
    "turns": "Most turns",
    "graded": "Pay by the margin of victory",
    "superiority_weight": "Worth of a turn of Air Superiority",
    "jump_assault": "Jump troops may leap at flyers",
    "high_drops": "Bombs from High Altitude need no sights",
    "in_reserve": "Starts in Reserve",
    "deployed": "Starts on the table",
    "munitions": "Carries munitions",
    "pattern": "Attack Pattern",
    "altitude": "Starting altitude",
    "x": "Inches from the west",
    "y": "Inches from the south",
}
_STEP = 0.05


class Setting(BaseModel):
    """A switch if its value is true or false, a menu if it has `choices`, and otherwise a number."""

    name: str
    caption: str
    value: Scalar = Field(description="The one in force.")
    choices: list[str] = []
    minimum: float | None = None
    maximum: float | None = None
    step: float | None = None


def setting(name: str, value: Any, **more: Any) -> Setting:
    return Setting(name=name, caption=_CAPTIONS.get(name, label(name).capitalize()), value=value, **more)


def field_setting(model: type[BaseModel], name: str, fields: Mapping[str, Any]) -> Setting:
    field = model.model_fields[name]
    value = fields.get(name, field.default)
    if field.annotation not in (int, float):
        return setting(name, value)
    least, most = (next(getattr(each, end) for each in field.metadata if hasattr(each, end)) for end in ("ge", "le"))
    return setting(name, value, minimum=least, maximum=most, step=1 if field.annotation is int else _STEP)
