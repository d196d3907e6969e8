"""The fuller observation that the generalist reads."""

import numpy as np
import pytest

import flyer_env
from flyer_env import InputError
from flyer_env.datasheets import Datasheet
from flyer_env.exact import graph_of
from flyer_env.games.dogfight.full_view import FIELDS
from flyer_env.games.dogfight.game import STANCES
from flyer_env.games.dogfight.state import Phase, State
from flyer_env.opponents import SavedAgent, make_agent
from flyer_env.opponents.actor_critic import shapes_of
from flyer_env.opponents.wiring import vocabulary_of

VALKYRIE = Datasheet.load("valkyrie")
GUN = {"name": "Gun", "range": 36, "strength": 8, "ap": 3, "shots": 2}


def seen(phase, full_view, **changes):
    game = flyer_env.make_game(attacker=VALKYRIE.changed(**changes), defender="dakkajet", full_view=full_view)
    return game.observe(State(phase, game.start().conditions), 0)


def test_it_shows_a_jink_save_that_the_usual_observation_hides():
    for full_view in (False, True):
        plain, agile = (seen(Phase.MANOEUVRE, full_view, rules=rules) for rules in ([], ["agile"]))
        assert np.array_equal(plain, agile) != full_view


def test_it_shows_that_a_tail_gun_fires_only_when_its_flyer_is_turned_about():
    first = sum(field.size for field in FIELDS[:4]) + 1
    stances = seen(Phase.MANOEUVRE, True, weapons=[GUN | {"arc": "rear"}])[first : first + 4 * len(STANCES)]
    assert np.flatnonzero(stances[::4]).tolist() == [2]  # the other's choices come first: 30°, 90°, 180°


def test_it_shows_who_sets_two_dice():
    two_dice = FIELDS[0].size + 3
    assert [seen(Phase.INTERCEPTION, True, role=role)[two_dice] for role in ("fighter", "interceptor")] == [0, 1]


def test_a_flyer_sees_the_same_prospects_from_either_seat():
    first, second = (
        flyer_env.make_game(attacker=one, defender=other, full_view=True)
        for one, other in (("stormhawk", "valkyrie"), ("valkyrie", "stormhawk"))
    )
    prospects = sum(field.size for field in first.fields[:3])
    for phase in (Phase.INTERCEPTION, Phase.MANOEUVRE, Phase.ATTACK):
        views = [game.observe(State(phase, game.start().conditions), seat) for seat, game in enumerate((first, second))]
        assert views[0][prospects:] == pytest.approx(views[1][prospects:]) and views[0][prospects:].any()


@pytest.mark.parametrize("attacker", ["xiphon", "dakkajet"])
def test_it_stays_within_its_space_and_changes_no_play(attacker):
    plain, full = (flyer_env.make_game(attacker=attacker, full_view=each) for each in ("false", "true"))
    observations = graph_of(full).observations
    assert observations.shape[-1] == full.observation_size != plain.observation_size
    assert np.abs(observations).max() <= 1
    assert make_agent("generalist", plain).table() == pytest.approx(make_agent("generalist", full).table())


def test_it_is_refused_with_electives():
    with pytest.raises(InputError, match="cannot be used with electives"):
        flyer_env.make_game(full_view=True, electives=True)


@pytest.mark.parametrize("game", ["dogfight", "tactics"])
@pytest.mark.parametrize("full_view", [False, True])
def test_an_agent_is_shown_the_observation_that_it_trained_on(game, full_view):
    own, other = (flyer_env.make_game(game, full_view=each) for each in (full_view, not full_view))
    names, generator = vocabulary_of([own]), np.random.default_rng(0)
    weights = {name: generator.normal(size=shape) for name, shape in shapes_of(names, [4]).items()}
    saved = SavedAgent.of_actor_critic(weights, names, [4], own)
    for source in (saved, saved.playing(own)):
        assert make_agent(source, other).table() == pytest.approx(saved.playing(own).table())


@pytest.mark.parametrize("game", ["dogfight", "tactics"])
def test_a_loaded_generalist_plays_other_flyers(game):
    loaded = flyer_env.load_agent("generalist", game=game)
    grades = [flyer_env.exploitability(each, "dakkajet", "heldrake", game=game) for each in (loaded, "generalist")]
    assert grades[0] == pytest.approx(grades[1], abs=1e-9)
