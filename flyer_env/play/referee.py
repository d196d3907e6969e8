"""The rules, for a program or a table that keeps the game and rolls the dice itself."""

from __future__ import annotations

import json
import random
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import Field, TypeAdapter

from flyer_env.dice import Event, RecordedDice
from flyer_env.documents import checked
from flyer_env.errors import InputError
from flyer_env.games.base import SEATS, Actions, Game
from flyer_env.jit import uncompiled
from flyer_env.opponents.agent import Agent, reachable_state
from flyer_env.play.events import public_events
from flyer_env.play.measured import exact_state
from flyer_env.play.moves import chosen_move
from flyer_env.play.real_dice import RealDice, Roll, reason_for, weapons_in

MAX_DICE, MAX_ACTIONS = 2000, 32
Public = Mapping[str, Any]
Plans = Mapping[str, str | Sequence[str]]
"""By seat, the name of an action, or those of several in a row."""

_Name = Annotated[str, Field(max_length=400)]
GivenActions = dict[str, _Name | Annotated[list[_Name], Field(max_length=MAX_ACTIONS)]]
GivenDice = Annotated[list[Annotated[int, Field(strict=True)]], Field(max_length=MAX_DICE)]
_ACTIONS, _DICE = TypeAdapter(GivenActions), TypeAdapter(GivenDice)


class Step(NamedTuple):
    state: Any
    actions: Actions
    events: list[Event]
    result: Any
    """The same as `state` while the step lacks a die."""


class Play(NamedTuple):
    """What came of some actions and dice."""

    start: Any
    steps: list[Step]
    faces: list[int]
    lacks: Roll | None = None

    @property
    def events(self) -> list[Event]:
        return [event for step in self.steps for event in step.events]

    @property
    def end(self) -> Any:
        return self.steps[-1].result if self.steps else self.start


class _OutOfDice(Exception):
    """Its argument is the `Roll` that has no face yet, or one that it cannot show."""


class Referee:
    """Applies one game's rules to public states. It remembers nothing, and runs as plain Python."""

    def __init__(self, game: Game[Any]) -> None:
        self.game = game

    @uncompiled()
    def advance(
        self,
        state: Public | None = None,
        actions: Plans | None = None,
        *,
        dice: Sequence[int] | None = None,
        seed: int | None = None,
    ) -> dict[str, Any]:
        """Play the seats' actions, and all that follows until a seat must choose. The answer is `/v1/advance`'s.

        `dice` are the faces that were rolled, in the order in which they are asked for. Or a `seed` rolls them.
        """
        game, play = self.game, self.play(state, actions, dice=dice, seed=seed)
        if play.lacks:
            return {"needs": self.needs(play, play.lacks)}
        over, fired = game.is_over(play.end), dict.fromkeys(weapons_in(game, play.start, play.events).values())
        return {
            "state": game.public_state(play.end),
            **self._told(play),
            "fired": [{"unit": unit, "weapon": weapon} for unit, weapon in fired],
            "dice": play.faces,
            "choices": self.choices(play.end),
            "over": over,
            "payoff": game.payoff(play.end) + 0.0 if over else 0.0,
        }

    @uncompiled()
    def whole_move(self, agent: Agent, state: Public, seat: str, seed: int | None = None) -> dict[str, Any]:
        """The agent's `action` and `policy`, and the `move` that the action begins, if it is part of one."""
        game, now, index = self.game, self.read(state), self.game.seat_index(seat)
        generator, answer = agent.generator if seed is None else random.Random(seed), dict[str, Any]()

        def choose(state: Any) -> int:
            mix = agent.mix(state, index)
            action = generator.choices(list(mix), list(mix.values()))[0]
            names = {each: game.action_name(state, index, each) for each in mix}
            answer.setdefault("action", names[action])
            answer.setdefault("policy", {names[each]: chance for each, chance in mix.items()})
            return action

        if move := chosen_move(game, now, index, choose):
            answer["move"] = {
                "unit": game.named({"unit": move.unit})["unit"],
                "actions": list(move.names),
                "path": [point._asdict() for point in move.path],
                "end": move.end and {**move.end._asdict(), "heading": move.heading},
                **{fact: getattr(move, fact) for fact in ("leaves", "stalls", "rolls")},
            }
        return answer

    @uncompiled()
    def observe(self, state: Public | None, seat: str) -> dict[str, Any]:
        """A seat's `observation` and `mask`, as a network takes them, and the name of each of the `actions`."""
        game, now, index = self.game, self.read(state), self.game.seat_index(seat)
        observation, mask = game.observe(now, index).tolist(), game.mask(now, index).tolist()
        names = [game.action_name(now, index, at) if mask[at] else name for at, name in enumerate(game.actions)]
        return {"observation": observation, "mask": mask, "actions": names}

    # The rest takes and gives the game's own form of a state.

    @uncompiled()
    def read(self, state: Public | None) -> Any:
        """From a public state, which may be measured. None is the first state."""
        if state is None:
            return self.game.start()
        return reachable_state(self.game, exact_state(self.game, state) if isinstance(state, Mapping) else state)

    def choices(self, state: Any) -> dict[str, list[str]]:
        """The legal actions of each seat that has more than one."""
        game = self.game
        legal = {} if game.is_over(state) else {seat: game.legal_actions(state, seat) for seat in SEATS}
        return {
            game.seats[seat]: [game.action_name(state, seat, action) for action in actions]
            for seat, actions in legal.items()
            if len(actions) > 1
        }

    def actions_in(self, state: Any, actions: Plans) -> Actions:
        return self._next_actions(state, self._by_seat(actions))

    @uncompiled()
    def play(
        self, state: Public | None, actions: Plans | None, *, dice: Sequence[int] | None, seed: int | None = None
    ) -> Play:
        if (dice is None) == (seed is None):
            raise InputError("dice: give either the dice that were rolled, even if there are none yet, or a seed")
        start, plans = self.read(state), self._by_seat({} if actions is None else actions)
        if dice is None:
            # With the state mixed in, one seed can serve a whole game without its dice repeating.
            generator = random.Random(f"{seed} {json.dumps(self.game.public_state(start))}")
            return self._played(start, plans, lambda roll, _: generator.randint(1, roll.real_sides))
        faces = checked(_DICE.validate_python, dice, "dice")

        def thrown(roll: Roll, place: int) -> int:
            if place == len(faces) or not 1 <= faces[place] <= roll.real_sides:
                raise _OutOfDice(roll)
            return faces[place]

        play = self._played(start, plans, thrown)
        if (used := len(play.faces)) == len(faces):
            return play
        if not play.lacks:
            raise InputError(f"dice: {len(faces)} were given, but these actions roll {used}; take away the rest")
        why = reason_for(play.lacks, self.game, start, play.events)
        raise InputError(f"dice: [{used}] should be from 1 to {play.lacks.real_sides}, got {faces[used]!s:.20}. {why}")

    def needs(self, play: Play, roll: Roll) -> dict[str, Any]:
        why = reason_for(roll, self.game, play.start, play.events)
        parts = {"situation": why.situation, "instruction": why.instruction}
        return {"sides": roll.real_sides, "why": str(why), "kind": roll.kind, **parts, **self._told(play)}

    def _told(self, play: Play) -> dict[str, Any]:
        return {"events": public_events(self.game, play.events), "narration": self.game.narrate(play.events)}

    def _by_seat(self, actions: Plans) -> list[list[str]]:
        plans: list[list[str]] = [[], []]
        for name, given in checked(_ACTIONS.validate_python, actions, "actions").items():
            try:
                seat = self.game.seat_index(name)
            except InputError as error:
                raise InputError(f"actions: {error}") from None
            if plans[seat]:
                raise InputError(f"actions: {self.game.seats[seat]} is given twice")
            plans[seat] = [given] if isinstance(given, str) else given
        return plans

    def _played(self, start: Any, plans: list[list[str]], thrown: Callable[[Roll, int], int]) -> Play:
        game, state, dice = self.game, start, RealDice(thrown)
        play = Play(start, [], dice.faces)
        while not game.is_over(state) and (any(plans) or not self.choices(state)):
            is_planned = not play.steps or self.choices(state)
            actions, heard = self._next_actions(state, plans if is_planned else [[], []]), RecordedDice(dice)
            try:
                result = game.advance(state, actions, heard)
            except _OutOfDice as stop:
                return play._replace(steps=[*play.steps, Step(state, actions, heard.events, state)], lacks=stop.args[0])
            play.steps.append(Step(state, actions, heard.events, result))
            state = result
        if left := plans[0] + plans[1]:
            raise InputError(f"actions: the game is over before {left[0][:80]!r}")
        return play

    def _next_actions(self, state: Any, plans: list[list[str]]) -> Actions:
        """It takes the first action from each plan."""
        game, choices, actions = self.game, self.choices(state), []
        for seat, name in enumerate(game.seats):
            if plans[seat]:
                try:
                    actions.append(game.action_index(state, seat, plans[seat].pop(0)))
                except InputError as error:
                    raise InputError(f"actions: {name}: {error}") from None
            elif name in choices:
                raise InputError(f"actions: {name} must choose here, from {', '.join(choices[name])}")
            else:
                actions.append(game.legal_actions(state, seat)[0])
        return actions[0], actions[1]
