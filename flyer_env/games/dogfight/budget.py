"""Refusing a pair of flyers whose volleys would take too long to work out."""

from flyer_env.datasheets import Datasheet


def check_work(flyers: tuple[Datasheet, Datasheet]) -> None:
    """Placeholder."""
