"""Names for the numbers in an observation, for games that lay it out as plain fields."""

from collections.abc import Iterable

from flyer_env.games.base import Field


def numbered_inputs(fields: Iterable[Field]) -> list[str]:
    return [f"{field.name}.{number + 1}" for field in fields for number in range(field.size)]
