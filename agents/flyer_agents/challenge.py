"""A lower bound on exploitability: what the best of several challengers wins from an agent.

A challenger's mean payoff over both seats cannot exceed the exploitability, because the game's value cancels in it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np

from flyer_agents.config import Config
from flyer_agents.training import stages_of
from flyer_env.api import graded_agent
from flyer_env.envs.arenas import BattleArena, ListedArena, make_arena
from flyer_env.envs.lineup import Games, Lineup, check_seed
from flyer_env.envs.scoring import score
from flyer_env.errors import InputError
from flyer_env.exact import MAX_STATES
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import Game
from flyer_env.opponents import Agent, AgentFactory, AgentSource, Decisions, SavedAgent
from flyer_env.opponents.actor_critic import ActorCritic
from flyer_env.opponents.generalists import generalist
from flyer_env.planning.search import HORIZON, Search
from flyer_env.planning.simulator import game_length
from flyer_env.planning.tree import TreeSearch
from flyer_env.play.match import Score

SECONDS, MAX_SECONDS = 120, 86_400
SEARCH, REPLY, READY_MADE = "search", "trained reply", ("generalist", "scripted")
TRAINING_SHARE, READY_MADE_SHARE, NETWORK_SHARE = 0.5, 0.03, 0.06
"""Of the budget. What is left is halved between search's trial and the winner's fresh games."""
EPISODES = 8, 400_000
"""The fewest and the most for one score."""
SIMULATIONS = 24
"""Of the search, but in a listed game it takes as many as the budget allows."""
NO_TORCH = "No reply was trained, because torch is not installed. With the train extra, the bound is usually higher."


class Bound(NamedTuple):
    exploitability_at_least: float
    """What the chosen challenger won in the fresh games, or 0 if it lost."""
    standard_error: float
    found_by: str
    episodes: int
    """The number of fresh games."""
    trials: dict[str, Score]
    """Each challenger's score in the games by which one was chosen."""
    training_steps: int
    notes: list[str]


class _Pace(NamedTuple):
    """Rough seconds for a step. A budget becomes counts through these, not the clock, so a seed repeats a result."""

    play: float
    training: float
    games_at_once: int
    """In training. Fewer make more updates of the same steps, but each step is then dearer."""


_LISTED, _COMPILED, _PLAIN = _Pace(8e-7, 2e-5, 512), _Pace(2e-5, 1e-4, 256), _Pace(4e-4, 1e-3, 64)
_LONE_SEARCH = 0.03
"""What a decision takes besides, in seconds, where each scenario has too few games to search them together."""
_UPDATE_LENGTH = 16
_EXPLORING = {"exploring_starts": 0.5, "exploration": 0.1, "entropy": 0.03, "trace": 0.95}
"""These keep a reply that starts from nothing from settling on a safe plan before it has learned a better one."""

Progress = Callable[[Sequence[Any], str, str], Iterable[Any]]
"""Yields the work that it is given, with a verb and a name for the items."""


def estimate_exploitability(
    agent: AgentSource,
    game: Games | None = None,
    *,
    seconds: float = SECONDS,
    seed: int | None = 0,
    progress: Progress = lambda work, verb, things: work,
    **settings: Any,
) -> Bound:
    """In any game, or as a mean over several. An `Agent` is challenged in its own game, unless another is given."""
    if not (isinstance(seconds, int | float) and 0 < seconds <= MAX_SECONDS):
        raise InputError(f"seconds should be above 0, and at most the limit of {MAX_SECONDS:,}, got {seconds!r:.40}")
    check_seed(seed)
    games = Lineup(game or (agent.game if isinstance(agent, Agent) else "dogfight"), settings).games
    if len(games) == 1:
        agent = graded_agent(agent, games[0])
        games = [agent.game]
    contest = _Contest(games, agent)
    training_seed, search_seed, trial_seed, fresh_seed = np.random.SeedSequence(seed).generate_state(4).tolist()

    trains = find_spec("torch") is not None
    left = seconds * (1 - len(READY_MADE) * READY_MADE_SHARE - trains * (TRAINING_SHARE + NETWORK_SHARE)) / 2
    challengers = {name: _Challenger(name, 0, READY_MADE_SHARE * seconds) for name in READY_MADE}
    challengers[SEARCH], steps = contest.search(left, search_seed), 0
    if trains:
        reply, steps = contest.trained_reply(TRAINING_SHARE * seconds, training_seed, progress)
        challengers[REPLY] = _Challenger(reply, 0, NETWORK_SHARE * seconds)

    trials = {
        name: contest.score(challengers[name], challengers[name].trial_seconds, trial_seed)
        for name in progress(list(challengers), "Tried", "challengers")
    }
    # Less the error, so that a challenger with few games is not chosen for its luck.
    best = max(trials, key=lambda name: trials[name].mean_payoff - (trials[name].standard_error or 0))
    (won,) = (contest.score(challengers[name], left, fresh_seed) for name in progress([best], "Scored", "winner"))
    notes = [*filter(None, [contest.agent.remark]), *([] if trains else [NO_TORCH])]
    return Bound(max(0.0, won.mean_payoff), won.standard_error or 0.0, best, won.episodes, trials, steps, notes)


class _Challenger(NamedTuple):
    source: AgentSource
    simulations: int
    """For each decision, if that adds to the time of every game."""
    trial_seconds: float


class _Contest:
    def __init__(self, games: Sequence[Game[Any]], source: AgentSource) -> None:
        self.games, self.source, self.agent = games, source, AgentFactory(source)(games[0])
        self.agent.check_gradable()
        arena = make_arena(Lineup(games, {}), 32, MAX_STATES)
        self.length, self.states = game_length(arena), len(arena.arrays.payoff) if isinstance(arena, ListedArena) else 0
        self.simulation_length = min(HORIZON, self.length) if isinstance(arena, BattleArena) else self.length / 2
        searches = isinstance(self.agent, Search | TreeSearch)
        self.stand_in = "generalist" if searches else source
        """What challengers practise on. A search is too slow for that, so its guide takes its place."""
        self.thinking = 0 if self.states else self._steps_a_decision(self.agent)
        is_batched = searches or self.agent.sees_only_observations or arena.player_for(self.agent)
        self.pace = _LISTED if self.states else _COMPILED if isinstance(arena, BattleArena) and is_batched else _PLAIN

    def _steps_a_decision(self, agent: Agent) -> float:
        if isinstance(agent, Search):
            return agent.simulations * self.simulation_length
        return agent.positions if isinstance(agent, TreeSearch) else 0

    def score(self, challenger: _Challenger, seconds: float, seed: int) -> Score:
        searching = (challenger.simulations * self.simulation_length + self.thinking) * self.pace.play
        if searching and len(self.games) > 1:
            searching += _LONE_SEARCH
        episodes = int(np.clip(seconds / (self.length * (self.pace.play + searching / 2)), *EPISODES))
        return score(self.games, challenger.source, self.source, episodes, seed)

    def search(self, seconds: float, seed: int) -> _Challenger:
        simulations, stand_in = SIMULATIONS, AgentFactory(self.stand_in)
        if self.states:  # each state is searched once, however many games are played
            simulations = int(np.clip(seconds / (self.states * self.simulation_length * self.pace.play), 16, 4096))

        class Replying(Search):
            def __init__(self, game: Game[Any]) -> None:
                super().__init__(game, simulations, seed, stand_in(game))

        return _Challenger(Replying, 0 if self.states else simulations, seconds)

    def trained_reply(self, seconds: float, seed: int, progress: Progress) -> tuple[AgentSource, int]:
        """Where steps are dear, it starts as the generalist. Where they are cheap, it starts with no habits."""
        from flyer_agents.learners.reply import Reply

        steps, guide = int(seconds / self.pace.training) + 1, generalist(self.games[0])
        start = guide if isinstance(guide, ActorCritic) and not self.states else None
        sizes = {"num_envs": self.pace.games_at_once, "steps_per_update": _UPDATE_LENGTH * self.pace.games_at_once}
        config = Config(algo="best-response", seed=seed, steps=steps).changed(**sizes, **({} if start else _EXPLORING))
        learner = Reply(config.with_defaults("large"), self.games, start, self.stand_in)
        stages = stages_of(learner)
        for stage in progress(stages, "Trained", "stages of a reply"):
            learner.learn(stage)
        return _decisive(learner.agent()), stages[-1].run_updates * learner.steps_per_update


def _decisive(saved: SavedAgent) -> type[Agent]:
    class Decisive(Agent):
        """It always takes the likeliest action, since a best reply to a fixed agent gains nothing from mixing."""

        fixed = sees_only_observations = True

        def __init__(self, game: Game[Any]) -> None:
            super().__init__(game)
            self.network = saved.playing(game)

        def probabilities(self, decisions: Decisions) -> Floats:
            chances: Floats = np.eye(len(self.game.actions))[self.network.mixes(decisions).argmax(axis=1)]
            return chances

    return Decisive
