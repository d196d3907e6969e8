"""A scenario's refusal, for a player who has seen a form and not the scenario's fields."""

import re
from collections.abc import Mapping

from flyer_app.phrases import label

_REWORDED = {
    r"should have (at \w+ \d+) items? after validation(, not \d+), got [^|]*": r"there should be \1\2 ",
    r"`(\w+): true`": r"\1",
}


def plainly(problem: str, names: Mapping[str, str]) -> str:
    """`names` has the words for fields such as `blue.flyers[2]`."""
    for pattern, words in _REWORDED.items():
        problem = re.sub(pattern, words, problem)
    problem = re.sub(r"^mission: in ([\w-]+)", lambda found: f"in {label(found[1].replace('-', '_'))}", problem)
    return re.sub(r"[\w.\[\]]+(?=: )", lambda found: names.get(found[0], found[0]), problem).strip()
