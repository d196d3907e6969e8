"""Write the docs' generated tables, each between `<!-- generated: NAME [ARGUMENT] -->` and `<!-- end generated -->`."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate, groupby
from pathlib import Path

import flyer_env
from flyer_agents import Config
from flyer_agents.learners import LEARNERS
from flyer_env.datasheets.rules import FLYER_RULES, WEAPON_RULES, SpecialRule
from flyer_env.datasheets.skills import ACE_SKILLS, FACTIONS, WING_LEADER_ABILITIES, wing_leader_row
from flyer_env.games.base import Field
from flyer_env.games.dogfight import full_view

DOCS = Path(__file__).parents[1] / "docs"
_BLOCK = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end generated -->)", re.DOTALL)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(str(cell).replace('|', '&#124;') for cell in line)} |\n" for line in lines)


def _span(start: int, size: int) -> str:
    return str(start) if size == 1 else f"{start}–{start + size - 1}"


def observation(fields: Sequence[Field]) -> str:
    placed = zip(accumulate((field.size for field in fields), initial=0), fields, strict=False)
    rows = [(_span(at, field.size), f"`{field.name}`", field.meaning) for at, field in placed if field.size]
    return table(("Index", "Observation", "Meaning"), rows)


def spaces(name: str) -> str:
    """A game's observation and actions, in its default scenario."""
    game = flyer_env.make_game(name)
    actions = []
    for _, same in groupby(enumerate(game.actions), key=lambda action: action[1].partition("_")[0]):
        indices, names = zip(*same, strict=True)
        shown = [f"`{name}`" for name in names]
        actions.append(
            (_span(indices[0], len(names)), ", ".join(shown) if len(shown) < 7 else f"{shown[0]} … {shown[-1]}")
        )
    return observation(game.fields) + "\n" + table(("Index", "Action"), actions)


def config_fields() -> str:
    described = ((name, field) for name, field in Config.model_fields.items() if field.description)
    return table(("Field", "Default", "Meaning"), ((f"`{n}`", _value(f.default), f.description) for n, f in described))


def learner_defaults(size: str) -> str:
    """The fields in which any learner's default is its own."""
    columns = {f"`{algo}`": Config(algo=algo).with_defaults(size) for algo in LEARNERS}
    if size == "large":
        columns = {"`self-play` on a table": Config(algo="self-play").with_defaults("table")} | columns
    configs = columns.values()
    names = [
        name for name in Config.model_fields if name != "algo" and any(name in c.model_fields_set for c in configs)
    ]
    rows = ([f"`{n}`", *(_value(getattr(c, n)) if n in c.model_fields_set else "" for c in configs)] for n in names)
    return table(("Field", *columns), rows)


def _effects(heading: str, rules: Mapping[str, SpecialRule]) -> str:
    """Rules with the same effect share a row."""
    names: dict[str, list[str]] = {}
    for name, rule in rules.items():
        names.setdefault(rule.summary + " (elective)" * rule.elective, []).append(f"`{name}`")
    return table((heading, "Effect"), ((", ".join(same), effect) for effect, same in names.items()))


def wing_leaders() -> str:
    def shown(result: Sequence[str]) -> str:
        return " or ".join(f"`{skill}`" for skill in result)

    flyer = flyer_env.Datasheet.load("dakkajet")
    rows = ((faction, *map(shown, wing_leader_row(flyer, faction))) for faction in FACTIONS)
    return table(("Faction", "1–2", "3–4", "5–6"), rows)


def _value(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:g}"
    return ", ".join(map(str, value)) if isinstance(value, tuple | dict) else f"`{value}`"


GENERATORS: dict[str, Callable[..., str]] = {
    "spaces": spaces,
    "full-view": lambda: observation(full_view.FIELDS),
    "config-fields": config_fields,
    "learner-defaults": learner_defaults,
    "special-rules": lambda: _effects("Flyer's rule", FLYER_RULES) + "\n" + _effects("Weapon's rule", WEAPON_RULES),
    "skills": lambda: _effects("Skill", ACE_SKILLS | WING_LEADER_ABILITIES),
    "wing-leaders": wing_leaders,
}


def regenerated(page: str) -> str:
    def fill(block: re.Match[str]) -> str:
        name, *arguments = block[2].split()
        return block[1] + GENERATORS[name](*arguments) + block[3]

    return _BLOCK.sub(fill, page)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        if (fresh := regenerated(old := path.read_text(encoding="utf-8"))) != old:
            path.write_text(fresh, encoding="utf-8")
