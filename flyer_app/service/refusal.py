"""Turning a request down."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from flyer_env.errors import InputError


class Refusal(Exception):
    """`field` is the part of the request that is at fault, and `detail` begins with it."""

    def __init__(self, field: str | None, cause: str, status: int = HTTPStatus.UNPROCESSABLE_ENTITY) -> None:
        super().__init__(field, cause, status)
        self.field, self.cause, self.status = field, cause, status
        self.detail = cause if field is None or cause.startswith(f"{field}:") else f"{field}: {cause}"


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Bad input within this block is the fault of one field."""
    try:
        yield
    except InputError as error:
        raise Refusal(field, str(error)) from None
