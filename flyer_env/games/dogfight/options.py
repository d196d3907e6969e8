"""The choices that groups make about the rules."""

from typing import Annotated

from pydantic import Field

from flyer_env.documents import Document


class Options(Document):
    damage_weight: Annotated[float, Field(ge=0, le=1)] = 0.5
    """What losing every hull point but surviving would cost, where being destroyed costs 1."""
    arcs: bool = True
    """False lets every weapon bear at every angle."""
    fighter_skyfire: bool = False
    """True gives a Fighter full BS at every angle."""
    electives: bool = False
    """True asks the players about daemonforge, rokkit boostaz and markerlights. False uses them as `nash` does."""
