"""`scripted` in the air war's kernel."""

import numpy as np
import pytest

from flyer_env import make_games
from flyer_env.engine.batch import Battles, Player, Task

MISSIONS = ["fighter-sweep", "tactical-strike", "lightning-assault", "munitions-drop", "crashing-thunder"]


def mean_payoff(starts, *players, games=400):
    battles = Battles(starts, games)
    battles.stock.seeds[:], battles.stock.players[:] = np.arange(games) * 7919, players
    battles.run(Task.RESTART + Task.PLAY_ON, np.arange(games))
    assert battles.stock.ended.all()
    return battles.stock.payoffs.mean()


@pytest.mark.parametrize("scenario", [None, "random:0-19", *MISSIONS])
def test_it_beats_uniform_from_both_seats(scenario):
    starts = [game.start() for game in make_games("air-war", scenario=scenario, hints=False)]
    assert mean_payoff(starts, Player.SCRIPTED, Player.UNIFORM) > 0.2
    assert mean_payoff(starts, Player.UNIFORM, Player.SCRIPTED) < -0.2
