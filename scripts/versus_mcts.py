"""Plays one of our agents against OpenSpiel's `MCTSBot` at equal time a decision. Needs the `openspiel` extra.

docs/rating.md says what each side is shown.
"""

from __future__ import annotations

import random
import time
from copy import copy
from enum import StrEnum
from types import SimpleNamespace
from typing import Annotated

import numpy as np
import pyspiel
import typer
from open_spiel.python.algorithms import mcts

import flyer_env
from flyer_app.exports.openspiel import CHANCE, SpielGame, SpielState
from flyer_env.dice import RandomDice
from flyer_env.engine.batch import Battles, Player, Task
from flyer_env.engine.generator import SEEDS
from flyer_env.games.base import SEATS
from flyer_env.games.table import TableGame
from flyer_env.opponents import Agent, make_agent
from flyer_env.play import match
from flyer_env.play.episode import Episode

IN_TURNS = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL, reward_model=pyspiel.GameType.RewardModel.TERMINAL
)


class Playouts(StrEnum):
    SCRIPTED = "scripted"
    UNIFORM = "uniform"
    STOCK = "stock"


class Turns:
    """A state in the sequential form that `MCTSBot` needs. A seat that waits takes no turn, and so no depth of tree.

    At a hidden pick the searcher picks, and then the other seat's pick is a fair die.
    """

    def __init__(self, state: SpielState, searcher: int) -> None:
        self.state, self.searcher, self.pick = state, searcher, None

    def __getattr__(self, name: str):
        return getattr(vars(self).get("state"), name)

    def clone(self) -> Turns:
        twin = copy(self)
        twin.state = self.state.clone()
        return twin

    def _chooser(self) -> int:
        decides = self.pick is None and len(self.state.legal_actions(self.searcher)) > 1
        return self.searcher if decides else 1 - self.searcher

    def is_chance_node(self) -> bool:
        return self.pick is not None or self.state.is_chance_node()

    def current_player(self) -> int:
        return CHANCE if self.is_chance_node() else self._chooser()

    def legal_actions(self, _player: int | None = None) -> list[int]:
        return self.state.legal_actions(self._chooser())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self.pick is None:
            return self.state.chance_outcomes()
        return [(pick, 1 / len(self.legal_actions())) for pick in self.legal_actions()]

    def apply_action(self, action: int) -> None:
        if self.state.is_chance_node():
            self.state.apply_action(action)
            return
        seat = self._chooser()
        replies = self.state.legal_actions(1 - seat) if self.pick is None else [self.pick]
        if len(replies) > 1:
            self.pick = action
        else:
            self.state.apply_actions([replies[0], action] if seat else [action, replies[0]])
            self.pick = None


class CompiledPlayouts(mcts.RandomRolloutEvaluator):
    """Values a leaf in our compiled engine, so that MCTS is not held back by rules in Python."""

    def __init__(self, game, agent: str, count: int, seed: int) -> None:
        super().__init__()
        self.battles, self.slots = Battles([game.start()], count), np.arange(count)
        self.battles.stock.seeds[:] = np.random.default_rng(seed).integers(SEEDS, size=count)
        self.battles.stock.players[:] = Player[agent.upper()]

    def evaluate(self, state: Turns):
        self.battles.set_state(self.slots, 0, state.position.state)
        self.battles.run(Task.PLAY_ON, self.slots)
        return self.battles.stock.payoffs.mean() * np.array([1, -1])


class Clock:
    """The processor time that an agent has spent, on all its threads."""

    def __init__(self) -> None:
        self.seconds, self.decisions, self.simulations = 0.0, 0, 0

    @property
    def mean(self) -> float:
        return self.seconds / max(1, self.decisions)


class Timed(Agent):
    def __init__(self, agent: Agent, clock: Clock) -> None:
        super().__init__(agent.game)
        self.agent, self.clock = agent, clock

    def probabilities(self, decisions):
        started, chances = time.process_time(), self.agent.probabilities(decisions)
        self.clock.seconds += time.process_time() - started
        self.clock.decisions += 1
        return chances


class MonteCarlo(Agent):
    """It is given as many simulations as keep its mean time a decision at `allowance()`."""

    def __init__(self, game, evaluator, exploration: float, seed: int, clock: Clock, allowance) -> None:
        super().__init__(game)
        self.spiel, self.clock, self.allowance = SpielGame(game), clock, allowance
        self.spiel.seeds.seed(seed)
        rules = SimpleNamespace(get_type=lambda: IN_TURNS, max_utility=self.spiel.max_utility)
        chance = np.random.RandomState(seed)
        self.bot = mcts.MCTSBot(rules, exploration, 1, evaluator, False, chance, dont_return_chance_node=True)

    def probabilities(self, decisions):
        clock, seconds = self.clock, self.allowance()
        owed = (seconds - clock.mean) * clock.decisions
        seconds += np.clip(owed / 10, -seconds / 2, seconds)
        self.bot.max_simulations = max(2, round(seconds * clock.simulations / (clock.seconds or 1)))
        clock.simulations += self.bot.max_simulations
        root = Turns(SpielState(self.spiel, decisions.states[0]), decisions.seats[0])
        return np.eye(len(self.game.actions))[[self.bot.step(root)]]


def main(
    agent: str = "search",
    game: str = "air-war",
    scenario: Annotated[str | None, typer.Option(help="A scenario, or a set such as held-out.")] = None,
    episodes: Annotated[int, typer.Option(min=4, help="Half in each seat, on the same seeds.")] = 100,
    seed: int = 0,
    playouts: Annotated[Playouts, typer.Option(help="Compiled ones, on a table; or OpenSpiel's.")] = Playouts.SCRIPTED,
    playouts_a_leaf: Annotated[int, typer.Option(min=1, help="Of the compiled kinds.")] = 4,
    exploration: Annotated[float, typer.Option(help="UCT's constant.")] = 0.3,
    seconds: Annotated[float | None, typer.Option(help="MCTS's time a decision, if not the agent's.")] = None,
) -> None:
    games = flyer_env.make_games(game, **{"scenario": scenario} if scenario else {})
    chance, ours, theirs, margins = random.Random(seed), Clock(), Clock(), []
    for deal in range(episodes // 2):
        played, player = games[deal % len(games)], make_agent(agent, games[deal % len(games)])
        player.generator.seed(chance.getrandbits(32))
        evaluator = (
            mcts.RandomRolloutEvaluator(1, np.random.RandomState(chance.getrandbits(32)))
            if playouts is Playouts.STOCK or not isinstance(played, TableGame)
            else CompiledPlayouts(played, playouts.value, playouts_a_leaf, chance.getrandbits(32))
        )
        rival = MonteCarlo(played, evaluator, exploration, chance.getrandbits(32), theirs, lambda: seconds or ours.mean)
        _warm_up(player, evaluator, rival.spiel)
        players, dice = [Timed(player, ours), Timed(rival, theirs)], chance.getrandbits(32)
        first, second = (match.play(players[:: 1 - 2 * seat], 1, dice).mean_payoff for seat in SEATS)
        margins.append((first - second) / 2)
        if len(margins) > 1:
            score = match.Score.of(margins)
            print(
                f"{agent} against MCTS in {game}, {2 * len(margins)} games: "
                f"{score.mean_payoff:+.3f} ± {score.standard_error:.3f}; a decision takes {1000 * ours.mean:.1f} ms "
                f"and {1000 * theirs.mean:.1f} ms ({theirs.simulations / max(1, theirs.decisions):.0f} simulations)",
                flush=True,
            )


def _warm_up(player: Agent, evaluator, spiel: SpielGame) -> None:
    """Neither side is charged for loading kernels or setting up a scenario."""
    episode = Episode(player.game, RandomDice(0))
    while not episode.over and max(map(len, episode.legal)) == 1:
        episode.advance((episode.legal[0][0], episode.legal[1][0]))
    if not episode.over:
        seat = int(len(episode.legal[1]) > 1)
        player.mix(episode.state, seat)
        evaluator.evaluate(Turns(SpielState(spiel, episode.state), seat))


if __name__ == "__main__":
    typer.run(main)
