"""The room that a unit takes up, and how much of it a blast catches."""

from flyer_env.datasheets.weapon import BlastSize
from flyer_env.engine.records import ordinal

BLAST_RADIUS = (1.5, 2.5, 3.5, 5.0)
"""By `BlastSize`, as are the models that are hit when its centre is in the unit's disc, and when it only touches it."""
_CENTRED, _TOUCHING = (3, 6, 10, 15), (1, 3, 5, 7)


def radius_of(infantry: bool, models: int, super_heavy: bool) -> float:
    """Of a unit's disc, by the models that it starts with."""
    if infantry:
        return 1.0 if models <= 3 else 2.0 if models <= 10 else 3.0
    return 4.0 if super_heavy else 2.0


def models_caught(size: BlastSize, apart: float, radius: float) -> int:
    """The most models that a blast hits, when its centre is this far from that of a disc."""
    if apart <= radius:
        return _CENTRED[ordinal(size)]
    return _TOUCHING[ordinal(size)] if apart <= radius + BLAST_RADIUS[ordinal(size)] else 0
