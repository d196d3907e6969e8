"""The figures of docs/opponents.md. They are exact or seeded, so every run prints the same."""

from itertools import product

import numpy as np

from flyer_app.study.habit import frequencies, outcome_of, reply_to, with_frequencies
from flyer_env import make_game
from flyer_env.exact import solution_of
from flyer_env.games.base import SEATS, Game
from flyer_env.opponents import TableAgent, make_agent
from flyer_env.opponents.adaptive import Adaptive
from flyer_env.play import match
from flyer_env.play.episode import Episode
from flyer_env.registry import make_games

GRADES = "uniform", "rookie", "veteran", "blind", "ace", "generalist"
HABIT = "60/20/20"
BOUNDS = 0, 0.01, 0.02, 0.05
MATCHES, GAMES = 20, 100


def grades() -> None:
    def exploitabilities(game: Game) -> list[float]:
        return [solution_of(game).exploitability(make_agent(name, game).table()) for name in GRADES]

    roster = np.array([exploitabilities(game) for game in make_games(matchups="all")])
    print("| Agent | Stormhawk against Valkyrie | Roster mean | Roster worst |\n|---|--:|--:|--:|")
    for name, usual, column in zip(GRADES, exploitabilities(make_game()), roster.T, strict=True):
        print(f"| `{name}` | {usual:.4f} | {column.mean():.4f} | {column.max():.4f} |")
    rookie, veteran, ace = (roster[:, GRADES.index(name)] for name in ("rookie", "veteran", "ace"))
    ordered, harmless = ((rookie > veteran) & (veteran > ace) & (ace > 0)).sum(), (roster.max(axis=1) == 0).sum()
    print(f"\nOf {len(roster)} matchups, rookie > veteran > ace > 0 in {ordered}; no agent can err in {harmless}.\n")


def adapting(bound: float, seat: int) -> None:
    """Each game's plan is graded exactly against the habit, so only the learning is left to chance."""
    game = make_game(attacker="stormhawk", defender="valkyrie")
    solution, agent = solution_of(game), Adaptive(game, bound)
    habit = with_frequencies(solution, frequencies(HABIT) or {})
    figures = []

    def grade(episode: Episode) -> None:
        if episode.over:
            outcome = outcome_of(solution, agent.plan(), habit, seat)
            figures.append((outcome.gain, outcome.risk))

    for seed in range(MATCHES):
        match.play([agent, TableAgent(game, habit)][:: 1 - 2 * seat], GAMES, seed, grade)
    gains, risks = np.reshape(figures, (MATCHES, GAMES, 2)).transpose(2, 0, 1)
    nash, known = outcome_of(solution, solution.policy, habit, seat), reply_to(solution, habit, seat, bound)
    cells = nash.gain, gains[:, :10].mean(), gains[:, -10:].mean(), known.gain, risks.max()
    print(f"| {game.seats[seat].title()} | {bound:g} | {' | '.join(f'{round(cell, 4) + 0.0:.4f}' for cell in cells)} |")


if __name__ == "__main__":
    grades()
    print(f"| Seat | Bound | `nash` gains | Games 1–10 | Games {GAMES - 9}–{GAMES} | Told the habit | Most conceded |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for seat, bound in product(SEATS, BOUNDS):
        adapting(bound, seat)
