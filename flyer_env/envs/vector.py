"""The native Gymnasium vector environment of any game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from flyer_env.documents import keyword
from flyer_env.engine.batch import Player
from flyer_env.envs import folded
from flyer_env.envs.arenas import Arena, BattleArena, ListedArena, PlainArena, Slots, make_arena
from flyer_env.envs.arenas.listed import GAMES_A_THREAD
from flyer_env.envs.lineup import (
    DEFAULT,
    NO_SWAP,
    RANDOM_SEAT,
    RENDER_MODES,
    Games,
    Lineup,
    action_array,
    check_seed,
    checked_render_mode,
    render,
)
from flyer_env.envs.opponents import Opponents
from flyer_env.envs.pool import Pool, PoolSource
from flyer_env.errors import InputError
from flyer_env.exact import is_small
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import SEATS, Game
from flyer_env.threads import in_slices

Observations = NDArray[np.float32]
Flags = NDArray[np.bool_]
Info = dict[str, Any]
Seeds = int | Sequence[int | None] | None

_MODES = {mode.value.lower(): mode for mode in AutoresetMode}


class _Rivals(NamedTuple):
    pool: Pool
    members: list[Opponents]
    plays: Flags
    """The games that draw from this pool."""


class FlyerVectorEnv(VectorEnv):
    """Takes the single environment's arguments, and behaves as Gymnasium's `SyncVectorEnv` over it does."""

    def __init__(
        self,
        game: Games = "dogfight",
        num_envs: int = 1,
        *,
        seat: str | int | None = None,
        opponent: PoolSource = DEFAULT,
        exploring_starts: float = 0.0,
        strict: bool = False,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        details: bool = False,
        **settings: Any,
    ) -> None:
        mode = _MODES.get(keyword(getattr(autoreset_mode, "value", autoreset_mode)).replace("_", ""))
        if mode is None:
            raise InputError(f"autoreset_mode should be next-step, same-step or disabled, got {autoreset_mode!r}")
        if num_envs < 1:
            raise InputError(f"num_envs should be at least 1, got {num_envs}")
        self.metadata = {"render_modes": RENDER_MODES, "render_fps": 1, "autoreset_mode": mode}
        self.lineup = Lineup(game, settings, exploring_starts)
        self.num_envs, self.details = num_envs, details
        self.strict: bool | Flags = strict
        """For all the games, or for each."""
        self.render_mode = checked_render_mode(render_mode)
        self._bare, self._same_step = opponent is None, mode is AutoresetMode.SAME_STEP
        self.single_observation_space = self.lineup.observation_space()
        self.single_action_space = self.lineup.action_space(both_seats=self._bare)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        if render_mode:  # only games that are stepped one by one keep their story
            self.arena: Arena = PlainArena(self.lineup, num_envs, render_mode)
        else:
            self.arena = make_arena(self.lineup, num_envs)
        self.arena.seed_all()
        self._seat_wanted = 0 if self._bare else self.lineup.seat(seat)
        self.seats = np.zeros(num_envs, np.int8)
        """The learner's seat in each game."""
        self._paid = np.zeros(num_envs, np.bool_)
        self._all, self._begun = np.ones(num_envs, np.bool_), False
        self._rivals: list[_Rivals] = []
        self._members = np.zeros(num_envs, np.int64)
        """Which member of its pool each game has drawn."""
        self._chain: folded.Chain | None = None
        if not self._bare:
            self.set_opponent(opponent)

    def set_opponent(self, opponent: PoolSource, games: Sequence[int] | None = None) -> None:
        """Play against another opponent or pool from the next step, in these games or else in all."""
        if self._bare or opponent is None:
            raise InputError(NO_SWAP)
        pool, chain = Pool(opponent, self.lineup), None
        members = [Opponents(maker, self.arena) for maker in pool.members]
        plays = np.zeros(self.num_envs, np.bool_)
        plays[slice(None) if games is None else list(games)] = True
        folds = plays.all() and not pool.draws and members[0].first.fixed and not self.details
        if folds and isinstance(self.arena, ListedArena) and all(map(is_small, self.lineup.games)):
            table = np.concatenate([pool.members[0](game).table() for game in self.lineup.games])
            chain = folded.fold(self.arena, table, self._seat_wanted)
        others = [other._replace(plays=kept) for other in self._rivals if (kept := other.plays & ~plays).any()]
        self._rivals, self._chain, self._members[plays] = [*others, _Rivals(pool, members, plays)], chain, 0
        self._draw_opponents(np.flatnonzero(plays))

    def _draw_opponents(self, slots: Slots) -> None:
        for pool, _, plays in self._rivals:
            if pool.draws:
                drawing = slots[plays[slots]]
                self._members[drawing] = pool.drawn(self.arena.fractions(drawing))
        self.arena.seat(slots, self.seats[slots], Player.CALLER)
        for opponents, rows in self._facing(slots):
            opponents.sit(slots[rows], 1 - self.seats[slots[rows]])

    def reset(self, *, seed: Seeds = None, options: dict[str, Any] | None = None) -> tuple[Observations, Info]:
        options = options or {}
        chosen = np.asarray(options.get("reset_mask", self._all))
        if chosen.shape != self._all.shape or chosen.dtype != np.bool_ or not chosen.any():
            raise InputError(f"reset_mask is an array of {self.num_envs} booleans, of which at least one is true")
        if not (self._begun or chosen.all()):
            raise ResetNeeded("reset every game before using reset_mask")
        if seed is not None:
            self._seed(chosen, seed)
        self._restart(np.flatnonzero(chosen), options.get("state"))
        self._begun = True
        return self.arena.observations(self.arena.everyone, self.seats), _marked(self._shown(), chosen)

    def _seed(self, chosen: Flags, seed: int | Sequence[int | None]) -> None:
        """Game i is seeded `seed + i`, or by its entry in a list, where None leaves its dice as they are."""
        first = None if np.iterable(seed) and not isinstance(seed, str) else check_seed(seed)
        seeds: Any = seed if first is None else range(first, first + self.num_envs)
        if len(seeds) != self.num_envs:
            raise InputError(f"give one seed, or one for each of the {self.num_envs} games")
        given = {slot: own for slot in np.flatnonzero(chosen).tolist() if (own := check_seed(seeds[slot])) is not None}
        if first is not None:
            super().reset(seed=first)
        slots = np.fromiter(given, np.intp)
        self.arena.seed(slots, np.array([each % 2**64 for each in given.values()], np.uint64))
        for rivals in self._rivals:
            for opponents in rivals.members:
                opponents.start_matches(slots)

    def step(self, actions: ArrayLike) -> tuple[Observations, Floats, Flags, Flags, Info]:
        checked = self._checked(actions)
        stepped = ~self._paid
        if self._chain and isinstance(self.arena, ListedArena):
            observations, rewards, ended, illegal, info = self._step_folded(self._chain, self.arena, checked)
        else:
            observations, rewards, ended, illegal, info = self._step_each(checked)
        if not self.lineup.has_warned and illegal.any():
            self.lineup.warn_of_masked_action()
        info |= {"illegal_action": illegal, "_illegal_action": ~ended if self._same_step else stepped}
        return observations, rewards, ended, np.zeros(self.num_envs, np.bool_), info

    def _checked(self, given: ArrayLike) -> NDArray[np.int64]:
        if not self._begun:
            raise ResetNeeded("call reset() before step()")
        if self.metadata["autoreset_mode"] is AutoresetMode.DISABLED and self._paid.any():
            raise ResetNeeded(f"game {self._paid.argmax()} is over: reset it, with options={{'reset_mask': ended}}")
        actions = action_array(given, self.action_space.shape)
        self.lineup.check_range(actions)
        if self.strict is not False:
            illegal = self._illegal(self.action_masks(), actions).reshape(self.num_envs, -1).any(axis=1)
            if (refused := illegal & self.strict).any():
                raise InputError(f"the action for game {refused.argmax()} is masked")
        return actions

    def _illegal(self, masks: NDArray[np.int8], actions: NDArray[np.int64]) -> Flags:
        illegal: Flags = np.take_along_axis(masks, actions[..., None], axis=-1)[..., 0] == 0
        illegal[self._paid] = False
        return illegal

    def _step_folded(
        self, chain: folded.Chain, arena: ListedArena, actions: NDArray[np.int64]
    ) -> tuple[Observations, Floats, Flags, Flags, Info]:
        size = self.num_envs
        out = folded.Results(
            np.empty((size, chain.observations.shape[1]), np.float32),
            np.empty((size, chain.masks.shape[1]), np.int8),
            np.empty(size),
            np.empty(size, np.bool_),
            np.empty(size, np.bool_),
            np.empty(size, np.int32),
        )
        games = folded.Games(arena.nodes, self.seats, self._paid, arena.streams)
        in_slices(partial(folded.step, chain, games, actions, self._same_step, out), size, GAMES_A_THREAD)
        info = _marked({"action_mask": out.masks}, self._all)
        if self._same_step and out.ended.any():
            last = {"action_mask": chain.masks.take(out.final_views, axis=0), "illegal_action": out.illegal.copy()}
            endings = self._endings.take(np.where(out.ended, out.final_views, -1))
            info |= _marked({"final_obs": endings, "final_info": _marked(last, out.ended)}, out.ended)
        return out.observations, out.rewards, out.ended, out.illegal, info

    @cached_property
    def _endings(self) -> NDArray[np.object_]:
        """Each view's observation, then None. They are shared, since new arrays would triple a step's time."""
        assert self._chain
        rows = self._chain.observations.view()
        rows.flags.writeable = False
        return np.fromiter([*rows, None], object)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_endings"}

    def _step_each(self, actions: NDArray[np.int64]) -> tuple[Observations, Floats, Flags, Flags, Info]:
        arena, everyone = self.arena, self.arena.everyone
        masks = self.action_masks()
        illegal = self._illegal(masks, actions)
        actions = actions.copy()
        actions[illegal] = arena.sample(np.nonzero(illegal)[0], masks[illegal])
        playing = np.flatnonzero(~arena.over(everyone))
        pairs = actions[playing] if self._bare else self._with_replies(playing, actions[playing])
        illegal = illegal[:, 0] | illegal[:, 1] if self._bare else illegal
        before = self._games_and_states(playing) if self.details else None
        self._advance(playing, pairs)
        pairs = arena.played(playing) if isinstance(arena, BattleArena) else pairs
        picks = self._picks(playing, *before, pairs) if before else None
        self._skip_waiting(playing)

        ended = arena.over(everyone) & ~self._paid
        rewards = np.where(ended, (1 - 2 * self.seats) * arena.payoffs(everyone), 0) + 0.0
        final = {}
        if not self._same_step:
            self._restart(np.flatnonzero(self._paid))
            self._paid[:] = ended
        elif len(slots := np.flatnonzero(ended)):
            last = _marked(self._shown() | {"illegal_action": illegal.copy()}, ended) | _revealed(picks, ended)
            endings = np.empty(self.num_envs, object)
            endings[slots] = np.fromiter(arena.observations(slots, self.seats[slots]), object)
            final = _marked({"final_obs": endings, "final_info": last}, ended)
            self._restart(slots)
        info = _marked(self._shown(), self._all) | _revealed(picks, ~ended if final else self._all) | final
        return arena.observations(everyone, self.seats), rewards, ended, illegal, info

    def _restart(self, slots: Slots, state: Any = None) -> None:
        self.arena.restart(slots, state)
        random_seat = self._seat_wanted == RANDOM_SEAT
        self.seats[slots] = self.arena.fractions(slots) < 0.5 if random_seat else self._seat_wanted
        self._paid[slots] = False
        self._draw_opponents(slots)
        self._skip_waiting(slots)

    def _facing(self, slots: Slots) -> Iterator[tuple[Opponents, Flags]]:
        """Each opponent that plays any of these games, and which."""
        for pool, members, plays in self._rivals:
            for member, opponents in enumerate(members):
                if (rows := plays[slots] & (self._members[slots] == member) if pool.draws else plays[slots]).any():
                    yield opponents, rows

    def _with_replies(self, slots: Slots, own: NDArray[np.integer]) -> NDArray[np.integer]:
        seats, pairs = self.seats[slots], np.stack([own, own], axis=1)
        for opponents, rows in self._facing(slots):
            pairs[rows, 1] = 0 if opponents.player else opponents.actions(slots[rows], 1 - seats[rows])
        return np.where(seats[:, None], pairs[:, ::-1], pairs)

    def _advance(self, slots: Slots, pairs: NDArray[np.integer]) -> None:
        for opponents, rows in self._facing(slots):
            opponents.reveal(slots[rows], 1 - self.seats[slots[rows]], pairs[rows])
        self.arena.advance(slots, pairs)

    def _skip_waiting(self, slots: Slots) -> None:
        wait, asked = self.lineup.first.wait, np.zeros(len(slots), np.bool_)
        for opponents, rows in self._facing(slots):
            if opponents.player:
                self.arena.play_on(slots[rows])
            else:
                asked |= rows
        slots = slots[asked]
        while wait >= 0 and len(slots):
            masks = self.arena.masks(slots, self.seats[slots])
            slots = slots[(masks[:, wait] == masks.sum(axis=1)) & ~self.arena.over(slots)]
            self._advance(slots, self._with_replies(slots, np.full(len(slots), wait)))

    def _picks(
        self, slots: Slots, games: list[Game[Any]], states: list[Any], pairs: NDArray[np.integer]
    ) -> NDArray[np.object_]:
        """Both seats' picks by name where both chose, and otherwise None."""
        picks = np.full(self.num_envs, None)
        for slot, game, state, pair in zip(slots, games, states, pairs.tolist(), strict=True):
            if all(len(game.legal_actions(state, seat)) > 1 for seat in SEATS):
                picks[slot] = game.action_names(state, pair)
        return picks

    def _games_and_states(self, slots: Slots) -> tuple[list[Game[Any]], list[Any]]:
        return [self.lineup.games[index] for index in self.arena.game_indices(slots)], self.arena.states(slots)

    def _shown(self) -> Info:
        """What `info` says of each game as it stands."""
        info: Info = {"action_mask": self.action_masks()}
        if any(rivals.pool.draws for rivals in self._rivals):
            info["opponent"] = self._members.copy()
        if self.details:
            games, states = self._games_and_states(self.arena.everyone)
            info["state"] = np.array([game.public_state(state) for game, state in zip(games, states, strict=True)])
            info["seat"] = np.array(self.lineup.first.seats, object)[self.seats]
            info["matchup"] = np.array([game.title for game in games], object)
        return info

    def action_masks(self) -> NDArray[np.int8]:
        everyone = self.arena.everyone
        if self._bare:
            return self.arena.both_masks(everyone)
        return self.arena.masks(everyone, self.seats)

    def render(self) -> tuple[Any, ...] | None:
        if not (self.render_mode and isinstance(self.arena, PlainArena)):
            return None
        return tuple(render(self.arena.episodes[slot], self.render_mode) for slot in range(self.num_envs))


def _marked(entries: Info, games: Flags) -> Info:
    """Gymnasium's wrappers expect `_key` beside each key, to say which games have it."""
    return entries | {"_" + key: games.copy() for key in entries}


def _revealed(picks: NDArray[np.object_] | None, games: Flags) -> Info:
    return {} if picks is None else _marked({"picks": picks.copy()}, games & picks.astype(np.bool_))
