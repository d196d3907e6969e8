"""The native Gymnasium vector environment of any game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from flyer_env.documents import keyword
from flyer_env.envs import folded
from flyer_env.envs.arena import Arena, CompiledArena, Slots, SteppedArena, make_arena
from flyer_env.envs.lineup import (
    DEFAULT,
    NO_SWAP,
    RANDOM_SEAT,
    RENDER_MODES,
    Games,
    Lineup,
    checked_render_mode,
    render,
)
from flyer_env.envs.opponents import Opponents
from flyer_env.errors import InputError
from flyer_env.games.base import SEATS, Game
from flyer_env.graph.arrays import Floats
from flyer_env.jit import kernel
from flyer_env.policies import AgentSource
from flyer_env.threads import in_slices

Observations = NDArray[np.float32]
Flags = NDArray[np.bool_]
Info = dict[str, Any]

GAMES_A_THREAD = 16_384
"""Fewer are stepped sooner than a thread starts."""
_MODES = {"nextstep": AutoresetMode.NEXT_STEP, "samestep": AutoresetMode.SAME_STEP}


class FlyerVectorEnv(VectorEnv):
    """Takes the single environment's arguments. `details=True` adds the public states and the picks to `info`."""

    def __init__(
        self,
        game: Games = "dogfight",
        num_envs: int = 1,
        *,
        seat: str | int | None = None,
        opponent: AgentSource = DEFAULT,
        exploring_starts: float = 0.0,
        strict: bool = False,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        details: bool = False,
        **settings: Any,
    ) -> None:
        mode = _MODES.get(keyword(getattr(autoreset_mode, "value", autoreset_mode)).replace("_", ""))
        if mode is None:
            raise InputError(f"autoreset_mode should be next-step or same-step, got {autoreset_mode!r}")
        if num_envs < 1:
            raise InputError(f"num_envs should be at least 1, got {num_envs}")
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": 1, "autoreset_mode": mode}
        self.lineup = Lineup(game, settings, exploring_starts)
        self.num_envs, self.strict, self.details = num_envs, strict, details
        self.render_mode = checked_render_mode(render_mode)
        self._bare, self._same_step = opponent is None, mode is AutoresetMode.SAME_STEP
        self.single_observation_space = self.lineup.observation_space()
        self.single_action_space = self.lineup.action_space(both_seats=self._bare)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        if render_mode:  # only games that are stepped one by one keep their story
            self.arena: Arena = SteppedArena(self.lineup, num_envs, narrate=render_mode == "ansi")
        else:
            self.arena = make_arena(self.lineup, num_envs)
        self._seat_wanted = 0 if self._bare else self.lineup.seat(seat)
        self.seats = np.zeros(num_envs, np.int8)
        """The learner's seat in each game."""
        self._paid = np.zeros(num_envs, np.bool_)
        self._all, self._begun = np.ones(num_envs, np.bool_), False
        self._opponents: Opponents | None = None
        self._chain: folded.Chain | None = None
        if not self._bare:
            self.set_opponent(opponent)

    def set_opponent(self, opponent: AgentSource) -> None:
        """Play against another opponent, from the next step."""
        if self._bare or opponent is None:
            raise InputError(NO_SWAP)
        opponents, chain = Opponents(self.lineup.opponent(opponent), self.arena), None
        if isinstance(self.arena, CompiledArena) and opponents.first.fixed and not self.details:
            table = np.concatenate([opponents.maker(game).table() for game in self.lineup.games])
            chain = folded.fold(self.arena, table, self._seat_wanted)
        self._opponents, self._chain = opponents, chain

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Info]:
        options, slots = options or {}, self.arena.everyone
        if "reset_mask" in options and self._begun:
            slots = slots[options["reset_mask"]]
        if seed is not None or not self._begun:
            self._seed(slots, seed)
        self._restart(slots, options.get("state"))
        self._begun = True
        return self.arena.observations(self.arena.everyone, self.seats), self._info()

    def _seed(self, slots: Slots, seed: int | Sequence[int] | None) -> None:
        if seed is None or np.ndim(seed) == 0:
            super().reset(seed=None if seed is None else int(seed))  # type: ignore[arg-type]
            seeds = self.np_random.integers(1 << 63, size=self.num_envs, dtype=np.uint64)
        elif (seeds := np.array(seed, np.uint64)).shape != (self.num_envs,):
            raise InputError(f"give one seed, or one for each of the {self.num_envs} games")
        self.arena.seed(slots, seeds[slots])
        if self._opponents:
            self._opponents.start_matches()

    def step(self, actions: ArrayLike) -> tuple[Observations, Floats, Flags, Flags, Info]:
        checked = self._checked(actions)
        if self._chain and isinstance(self.arena, CompiledArena):
            observations, rewards, ended, info = self._step_folded(self._chain, self.arena, checked)
        else:
            observations, rewards, ended, info = self._step_each(checked)
        return observations, rewards, ended, np.zeros(self.num_envs, np.bool_), info

    def _checked(self, given: ArrayLike) -> NDArray[np.int64]:
        if not self._begun:
            raise ResetNeeded("call reset() before step()")
        actions, count = np.asarray(given), len(self.lineup.first.actions)
        if actions.shape != self.action_space.shape or actions.dtype.kind not in "iu":
            raise InputError(f"actions are whole numbers of shape {self.action_space.shape}, got shape {actions.shape}")
        actions = np.ascontiguousarray(actions, np.int64)
        if not _all_below(actions.reshape(-1), count):
            raise InputError(f"an action is a whole number from 0 to {count - 1}")
        if self.strict and (illegal := self._illegal(self.action_masks(), actions)).any():
            raise InputError(f"the action for game {np.argwhere(illegal)[0, 0]} is masked")
        return actions

    def _illegal(self, masks: NDArray[np.int8], actions: NDArray[np.int64]) -> Flags:
        illegal: Flags = np.take_along_axis(masks, actions[..., None], axis=-1)[..., 0] == 0
        illegal[self._paid] = False
        return illegal

    def _step_folded(
        self, chain: folded.Chain, arena: CompiledArena, actions: NDArray[np.int64]
    ) -> tuple[Observations, Floats, Flags, Info]:
        size = self.num_envs
        # One block for the final observations too: freeing two makes malloc give the pages back at every step.
        rows = np.empty((1 + self._same_step, size, chain.observations.shape[1]), np.float32)
        out = folded.Results(
            rows[0],
            np.empty((size, chain.masks.shape[1]), np.int8),
            np.empty(size),
            np.empty(size, np.bool_),
            np.empty(size, np.bool_),
            np.empty(size, np.int32),
        )
        games = folded.Games(arena.nodes, self.seats, self._paid, arena.streams)
        in_slices(partial(folded.step, chain, games, actions, self._same_step, out), size, GAMES_A_THREAD)
        info = self._marked(action_mask=out.masks, illegal_action=out.illegal)
        if self._same_step:
            observations, masks = rows[1], np.zeros(out.masks.shape, np.int8)
            observations.view(np.uint8).fill(0)
            folded.show_endings(chain, out, out.ended.nonzero()[0], observations, masks)
            info |= _final(observations, {"action_mask": masks, "illegal_action": out.illegal.copy()}, out.ended)
        return out.observations, out.rewards, out.ended, info

    def _step_each(self, actions: NDArray[np.int64]) -> tuple[Observations, Floats, Flags, Info]:
        arena, everyone = self.arena, self.arena.everyone
        masks = self.action_masks()
        illegal = self._illegal(masks, actions)
        actions = actions.copy()
        actions[illegal] = arena.sample(np.nonzero(illegal)[0], masks[illegal])
        playing = np.flatnonzero(~arena.over(everyone))
        pairs = actions[playing] if self._bare else self._with_replies(playing, actions[playing])
        extra: Info = {"illegal_action": illegal.any(axis=1) if self._bare else illegal}
        if self.details:
            extra["picks"] = self._picks(playing, pairs)
        self._advance(playing, pairs)
        self._skip_waiting(playing)

        ended = arena.over(everyone) & ~self._paid
        rewards = np.where(ended, (1 - 2 * self.seats) * arena.payoffs(everyone), 0) + 0.0
        final = {}
        if self._same_step:
            final = _final(arena.observations(everyone, self.seats), self._info(**extra), ended)
            self._restart(np.flatnonzero(ended))
        else:
            self._restart(np.flatnonzero(self._paid))
            self._paid[:] = ended
        return arena.observations(everyone, self.seats), rewards, ended, self._info(**extra) | final

    def _restart(self, slots: Slots, state: Mapping[str, Any] | None = None) -> None:
        self.arena.restart(slots, state)
        random_seat = self._seat_wanted == RANDOM_SEAT
        self.seats[slots] = self.arena.fractions(slots) < 0.5 if random_seat else self._seat_wanted
        self._paid[slots] = False
        self._skip_waiting(slots)

    def _with_replies(self, slots: Slots, own: NDArray[np.integer]) -> NDArray[np.integer]:
        seats = self.seats[slots]
        pairs = np.stack([own, self._opponents.actions(slots, 1 - seats) if self._opponents else own], axis=1)
        return np.where(seats[:, None], pairs[:, ::-1], pairs)

    def _advance(self, slots: Slots, pairs: NDArray[np.integer]) -> None:
        if self._opponents:
            self._opponents.reveal(slots, 1 - self.seats[slots], pairs)
        self.arena.advance(slots, pairs)

    def _skip_waiting(self, slots: Slots) -> None:
        wait = self.lineup.first.wait
        while self._opponents and wait >= 0 and len(slots):
            masks = self.arena.masks(slots, self.seats[slots])
            slots = slots[(masks[:, wait] == masks.sum(axis=1)) & ~self.arena.over(slots)]
            self._advance(slots, self._with_replies(slots, np.full(len(slots), wait)))

    def _picks(self, slots: Slots, pairs: NDArray[np.integer]) -> NDArray[np.object_]:
        """Both seats' picks by name where both chose, and otherwise None."""
        picks = np.full(self.num_envs, None)
        for slot, game, state, pair in zip(slots, *self._games_and_states(slots), pairs.tolist(), strict=True):
            if all(len(game.legal_actions(state, seat)) > 1 for seat in SEATS):
                picks[slot] = game.action_names(state, pair)
        return picks

    def _games_and_states(self, slots: Slots) -> tuple[list[Game[Any]], list[Any]]:
        return [self.lineup.games[index] for index in self.arena.game_indices(slots)], self.arena.states(slots)

    def _info(self, **extra: NDArray[Any]) -> Info:
        if self.details:
            games, states = self._games_and_states(self.arena.everyone)
            extra["state"] = np.array([game.public_state(state) for game, state in zip(games, states, strict=True)])
            extra["seat"] = np.array(self.lineup.first.seats, object)[self.seats]
            extra["matchup"] = np.array([game.title for game in games], object)
        return self._marked(action_mask=self.action_masks(), **extra)

    def _marked(self, **entries: NDArray[Any]) -> Info:
        """Gymnasium's wrappers expect `_key` beside each key, to say which games have it."""
        return entries | {"_" + key: self._all.copy() for key in entries}

    def action_masks(self) -> NDArray[np.int8]:
        everyone = self.arena.everyone
        if self._bare:
            return np.stack([self.arena.masks(everyone, self.seats + seat) for seat in SEATS], axis=1)
        return self.arena.masks(everyone, self.seats)

    def render(self) -> tuple[Any, ...] | None:
        if not (self.render_mode and isinstance(self.arena, SteppedArena)):
            return None
        return tuple(render(self.arena.episodes[slot], self.render_mode) for slot in range(self.num_envs))


@kernel
def _all_below(actions: NDArray[np.int64], count: int) -> bool:
    highest = np.uint64(0)
    for index in range(len(actions)):
        highest = max(highest, np.uint64(actions[index]))  # a negative number is huge when read unsigned
    return bool(highest < np.uint64(count))


def _final(observations: Observations, info: Info, ended: Flags) -> Info:
    """What the games that ended looked like before they were reset. Only their rows are meaningful."""
    marks = {f"_{key}": ended.copy() for key in info if not key.startswith("_")}
    return {
        "final_obs": observations,
        "_final_obs": ended.copy(),
        "final_info": info | marks,
        "_final_info": ended.copy(),
    }
