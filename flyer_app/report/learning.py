"""How a run learned: its exploitability over time, and its mixes' paths toward the equilibrium."""

from typing import NamedTuple

from flyer_agents.run_folder import MixPath, RunFolder
from flyer_app.report import charts
from flyer_app.study.digest import Group, foremost, gathered
from flyer_env import InputError
from flyer_env.documents import Source
from flyer_env.exact import Table, solution_of
from flyer_env.exact.comparison import BASELINES
from flyer_env.games.dogfight import Dogfight
from flyer_env.opponents import make_agent
from flyer_env.registry import make_games
from flyer_env.tactics import full_game

_PLOTTED = "steps", "seconds", "exploitability"


class Journey(NamedTuple):
    """One seat's mix at one table, through a run."""

    seat: str
    picks: tuple[str, ...]
    triangle: charts.Triangle
    learned: list[float]
    nash: list[float]


class Learning(NamedTuple):
    algo: str
    steps: int
    seconds: float
    exploitability: float
    curve: charts.Curve
    same_game: bool
    """If not, the run's figures are of other matchups or rules, and nothing of this solution goes beside them."""
    tables: list[tuple[Table, list[Journey]]]


def learning_of(path: Source, game: Dogfight) -> Learning:
    run = RunFolder(path)
    if not run.exists:
        raise InputError(f"{path}: not a run folder; `flyer train --out DIR` makes one")
    config, rows = (
        run.config(),
        [row for row in run.metrics() if all(0 <= row.get(name, -1) < 1e15 for name in _PLOTTED)],
    )
    if config.algo == "best-response":
        raise InputError(f"{path}: this run trained a best response, which has no path toward the equilibrium to show")
    if not rows:
        raise InputError(f"{path}: the run has no measure of its exploitability to show")
    trained, *others = map(full_game, make_games(config.game, **config.settings))
    same = (
        not others
        and isinstance(trained, Dogfight)
        and (trained.flyers, trained.options) == (game.flyers, game.options)
    )
    solution, last = solution_of(game), rows[-1]
    baselines = {name: solution.exploitability(make_agent(name, game).table()) for name in BASELINES if same}
    curve = charts.curve([row["steps"] for row in rows], [row["exploitability"] for row in rows], baselines)
    tables = _journeys(game, run.mix_paths()) if same else []
    return Learning(config.algo, int(last["steps"]), last["seconds"], last["exploitability"], curve, same, tables)


def _journeys(game: Dogfight, paths: list[MixPath]) -> list[tuple[Table, list[Journey]]]:
    """Of the tables that the run recorded, each phase's foremost."""
    solution = solution_of(game)
    by_node = gathered((path for path in paths if path.mixes), lambda path: solution.graph.find(path.state))
    recorded = [Group([table]) for table in solution.tables if table.node in by_node]
    shown = [foremost(groups).table for groups in gathered(recorded, lambda each: each.table.state["phase"]).values()]

    def journey(table: Table, path: MixPath) -> Journey:
        seat = game.seat_index(path.seat)
        nash = (table.row, table.column)[seat].tolist()
        if any(len(mix) != len(nash) for mix in path.mixes):
            raise InputError(f"the run's record of its mixes is damaged: each should have {len(nash)} chances")
        return Journey(path.seat, table.picks[seat], charts.triangle(path.mixes, nash), list(path.mixes[-1]), nash)

    return [(table, [journey(table, path) for path in by_node[table.node]]) for table in shown]
