"""Several flyers at once: a set of the roster's by its name, an army list, or a list of any of these and of flyers."""

from collections.abc import Sequence

from flyer_env.datasheets import roster
from flyer_env.datasheets.flyer import Datasheet, Flyer
from flyer_env.documents import is_army, read_whole

Flyers = Flyer | Sequence[Flyer]


def flyers_in(given: Flyers) -> list[Datasheet]:
    several = (roster.ids_in(given) if isinstance(given, str) else None) or given
    if is_army(several):
        several = read_whole(str(several))
    if isinstance(several, Sequence) and not isinstance(several, str):
        return [flyer for each in several for flyer in flyers_in(each)]
    return [Datasheet.load(several)]
