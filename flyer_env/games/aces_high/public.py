"""A state as JSON values, and back again with every part checked against the scenario."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from flyer_env.datasheets.skills import MAX_WING
from flyer_env.documents import Document, Keyword, Whole, checked
from flyer_env.errors import InputError
from flyer_env.games.aces_high.rounds import Rounds
from flyer_env.games.aces_high.state import ACE, Stage, State
from flyer_env.games.dogfight import public as dogfight
from flyer_env.games.dogfight.public import PublicCondition, public_condition
from flyer_env.rules.sheet import Sheet


def public_state(state: State, flyers: Sequence[Sheet]) -> dict[str, Any]:
    ace, *wing = map(public_condition, flyers, state.conditions)
    for flyer in (ace, *wing) if state.stage is Stage.OVER else ():
        flyer["weapons"] = []
    shown = {"stage": state.stage.value, "round": state.round, "ace": ace, "wing": wing}
    if state.fight:
        shown |= {
            "target": state.target,
            "dogfight": dogfight.public_state(state.fight, (flyers[ACE], flyers[state.target]), state.fight.conditions),
        }
    return shown | {name: value for name in ("ability", "blooded", "skill") if (value := getattr(state, name))}


class PublicState(Document):
    stage: Annotated[Stage, Keyword]
    round: Annotated[Whole, Field(ge=1)]
    ace: PublicCondition
    wing: Annotated[tuple[PublicCondition, ...], Field(max_length=MAX_WING)]
    target: Whole = 1
    dogfight: dict[str, Any] | None = None
    ability: str = ""
    blooded: bool = False
    skill: str = ""


def parse_state(game: Rounds, public: Mapping[str, Any]) -> State:
    given = checked(PublicState.model_validate, public, "state")
    if fault := _fault(game, given):
        raise InputError(f"state: {fault}")
    state = State(given.stage, given.round, (), ability=given.ability, blooded=given.blooded, skill=given.skill)
    wing = [each.of(game.record(state, place), f"wing[{place - 1}]") for place, each in enumerate(given.wing, 1)]
    state = state._replace(flyers=(given.ace.of(game.record(state, ACE), "ace"), *wing))
    if given.stage is Stage.LEADER and state != game.start():
        raise InputError("state: stage: only a game that opens with a roll for a skill begins so")
    if given.stage is Stage.TARGET and len(game.targets(state)) < 2:
        raise InputError("state: stage: there are no two targets to pick from")
    if given.dogfight is None:
        return state
    if given.target not in game.targets(state):
        raise InputError(f"state: target: should be a flyer of the Wing that lives, counted from 1, got {given.target}")
    fighting = state.flyers[ACE], state.flyers[given.target]
    fight = game.dogfight(state, given.target).parse_from(fighting, given.dogfight)
    return game.attack(state, given.target)._replace(fight=fight)


def _fault(game: Rounds, given: PublicState) -> str | None:
    if given.stage is Stage.OVER or not given.ace.hull_points:
        return "the game is over, so there is nothing to decide"
    if given.stage is Stage.REPAIRS:
        return "stage: there is nothing to decide during repairs"
    if given.round > game.scenario.rounds:
        return f"round: the scenario has {game.scenario.rounds}"
    if len(given.wing) != len(game.wing):
        return f"wing: the scenario has {len(game.wing)}, not {len(given.wing)}"
    if (given.stage is Stage.DOGFIGHT) != (given.dogfight is not None):
        return "dogfight: give it when, and only when, that is the stage"
    if given.ability and given.ability not in game.abilities:
        return f"ability: the Wing's leader can roll {', '.join(game.abilities) or 'none'}"
    if given.skill and given.skill not in game.skills:
        return f"skill: the Ace can roll {', '.join(game.skills) or 'none'}"
    if given.blooded and not game.aces[given.skill].traits.boosted_by_kill:
        return "blooded: only an Ace with taste_for_blood can be"
    return None
