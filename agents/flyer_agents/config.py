"""One config class for every learner."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import AfterValidator, BeforeValidator, Field

from flyer_env.datasheets.migration import from_format_1
from flyer_env.documents import (
    Document,
    Draft,
    Keyword,
    Source,
    Text,
    Whole,
    is_file_name,
    keyword,
    listed,
    parse,
    read_file,
    read_whole,
    with_datasheets,
)
from flyer_env.errors import InputError
from flyer_env.opponents import is_built_in

FORMAT_VERSION = 2
DEFAULTS = Path(__file__).with_name("defaults.yaml")
MACHINE_FIELDS = {"device", "threads"}
"""These may differ when a run resumes."""


def _hyphenated(name: object) -> str:
    return keyword(name).replace("_", "-")


def _whole_float(value: object) -> object:
    """Lets a number of steps be typed as 2e6."""
    return float(value) if isinstance(value, str) and re.fullmatch(r"\s*\d+(\.\d+)?[eE]\+?\d+\s*", value) else value


def _known_format(version: int) -> int:
    if version != FORMAT_VERSION:
        raise InputError(f"this release reads version {FORMAT_VERSION}; upgrade flyer-env")
    return version


def _keyword_names(settings: dict[str, Any]) -> dict[str, Any]:
    named = {keyword(name): value for name, value in settings.items()}
    if len(named) < len(settings):
        raise InputError("a setting is given twice")
    return named


Hyphenated = BeforeValidator(_hyphenated)
Algo = Annotated[Literal["self-play", "ppo", "ppo-plain", "mmd", "minimax-q", "fitted-q", "best-response"], Hyphenated]
Size = Literal["small", "large", "table"]
"""Of a game, as defaults.yaml explains."""
Steps = Annotated[Whole, Field(ge=1, le=10**13), BeforeValidator(_whole_float)]
Share = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=0, le=1000)]
Widths = Annotated[tuple[Annotated[Whole, Field(ge=1, le=4096)], ...], Field(max_length=8), BeforeValidator(listed)]
Settings = Annotated[dict[str, Any], AfterValidator(_keyword_names), BeforeValidator(lambda given: given or {})]


def _about(default: Any, description: str, **limits: Any) -> Any:
    return Field(default, description=description, **limits)


class Config(Document):
    """What to train. `with_defaults` gives each field that was left out the learner's own default."""

    format_version: Annotated[Whole, AfterValidator(_known_format)] = FORMAT_VERSION
    algo: Algo = _about("ppo", "the learner")
    game: Annotated[Text, Hyphenated] = _about("dogfight", "the game's name")
    settings: Settings = _about({}, "the game's own arguments, such as `attacker`, `matchups` or `scenario`")
    random_matchups: Whole = _about(0, "random matchups to train on too; never graded", ge=0, le=20_000)
    opponent: str = _about("blind", "the frozen agent of `best-response`")
    seed: Whole = _about(0, "seeds the network, the picks and the dice", ge=0, lt=2**32)
    steps: Steps = _about(1_000_000, "steps of play in the run, rounded up to whole updates")
    stages: Whole = _about(50, "parts of the run; it is graded after each", ge=1, le=10_000)
    exploring_starts: Share = _about(0.0, "share of games that start from a random reachable state")
    exploration: Share = _about(0.0, "share of actions drawn evenly instead of from the policy")
    steps_per_update: Steps = _about(
        4096, "steps of play between updates, rounded up to whole steps of a batch", le=10**8
    )
    matchups_per_update: Whole = _about(8, "how many matchups share those steps, where there are several", ge=1)
    num_envs: Whole = _about(64, "games that are stepped at once", ge=1, le=65_536)
    hidden: Widths = _about((64, 64), "the widths of the network's hidden layers")
    activation: Annotated[Literal["tanh", "relu"], Keyword] = _about("tanh", "`tanh` or `relu`")
    learning_rate: Share = _about(3e-4, "the optimizer's rate at the start")
    decay: Weight = _about(0.0, "the rate and `entropy` shrink as the share of the run left, to this power")
    momentum: float = _about(0.9, "the optimizer's first beta", ge=0, lt=1)
    batch_size: Whole = _about(1024, "decisions in one gradient step", ge=2, le=1 << 20)
    epochs: Whole = _about(4, "PPO's passes over an update's decisions; `fitted-q`'s gradient steps", ge=1, le=100)
    clip: Weight = _about(0.2, "the clip range of PPO and of `self-play`")
    entropy: Weight = _about(0.0, "weight of the entropy bonus at the start")
    magnet_weight: Weight = _about(0.0, "weight of the pull toward the magnet")
    magnet_rate: Share = _about(0.0, "how far the magnet moves toward the policy at each update")
    trace: Share = _about(0.9, "`self-play`: share of later surprises in the critic's target, at each step back")
    sampled_share: Share = _about(0.0, "`self-play`: share of the critic's errors that reach the policy directly")
    device: Text = _about("cpu", "torch's device, such as `cuda`")
    threads: Whole = _about(1, "torch's threads", ge=1, le=1024)

    @classmethod
    def complete(cls, draft: Draft) -> None:
        if keyword(draft.get("format_version")) == "1":
            draft["format_version"] = FORMAT_VERSION
            draft["settings"] = from_format_1(draft.get("settings"), _hyphenated(draft.get("game")))

    @classmethod
    def load(cls, source: Self | Mapping[str, Any] | Source) -> Self:
        """In a file, the paths of datasheets, scenarios and agents are relative to that file."""
        config = super().load(source)
        return config if isinstance(source, Mapping | Config) else config.relative_to(Path(source).expanduser().parent)

    def changed(self, **fields: Any) -> Self:
        return self.load(self.model_dump(exclude_unset=True) | fields)

    def relative_to(self, folder: Path) -> Self:
        paths = {"settings": _with_files(self.settings, lambda name: str(folder / Path(name).expanduser()), folder)}
        if is_built_in(self.opponent):
            return self.changed(**paths)
        return self.changed(**paths, opponent=str((folder / Path(self.opponent).expanduser()).resolve()))

    @property
    def batch_steps(self) -> int:
        """How often a batch of `num_envs` games is stepped for one update."""
        return -(-self.steps_per_update // self.num_envs)

    def with_defaults(self, size: Size) -> Self:
        own = read_file(DEFAULTS)[self.algo]
        return self.load(own.get(size, own["large"]) | self.model_dump(exclude_unset=True))

    def self_contained(self) -> Self:
        """With every field, and each datasheet or scenario in place of its path, as it reads back from a file."""
        inlined = self.relative_to(Path()).changed(settings=_with_files(self.settings, read_whole, Path()))
        return self.load(parse(inlined.as_yaml().encode()))

    def as_yaml(self) -> str:
        fields = self.model_dump(mode="json")
        return yaml.safe_dump(fields, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120)

    def differences(self, other: Config) -> list[str]:
        """The fields that make it another run."""
        return [name for name, value in self if name not in MACHINE_FIELDS and value != getattr(other, name)]


def _with_files(settings: dict[str, Any], change: Callable[[str], Any], folder: Path) -> dict[str, Any]:
    def changed(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return list(map(changed, value))
        if isinstance(value, Mapping):
            return with_datasheets(value, folder)
        is_file = isinstance(value, Path) or is_file_name(value)
        return change(str(value)) if is_file else value

    return {name: changed(value) for name, value in settings.items()}
