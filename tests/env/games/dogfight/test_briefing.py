"""The fuller observation that the generalist reads."""

import numpy as np
import pytest

import flyer_env
from flyer_env import InputError
from flyer_env.datasheets import Datasheet
from flyer_env.exact import graph_of
from flyer_env.games.dogfight.state import Phase, State
from flyer_env.opponents import SavedAgent, make_agent
from flyer_env.opponents.actor_critic import shapes_of
from flyer_env.opponents.wiring import vocabulary_of

VALKYRIE = Datasheet.load("valkyrie")
GUN = {"name": "Gun", "range": 36, "strength": 8, "ap": 3, "shots": 2}


def seen(attacker, phase, **settings):
    game = flyer_env.make_game(attacker=attacker, defender="dakkajet", **settings)
    return game.observe(State(phase, game.start().conditions), 0)


@pytest.mark.parametrize(
    ("one", "other", "phase"),
    [
        ({"rules": []}, {"rules": ["agile"]}, Phase.MANOEUVRE),
        ({"weapons": [GUN]}, {"weapons": [GUN, GUN | {"name": "Tail gun", "arc": "rear"}]}, Phase.MANOEUVRE),
        ({"role": "fighter"}, {"role": "interceptor"}, Phase.INTERCEPTION),
    ],
)
def test_it_shows_jink_saves_rear_guns_and_two_dice(one, other, phase):
    first, second = (seen(VALKYRIE.changed(**change), phase, briefing=True) for change in (one, other))
    assert np.abs(first - second).max() > 0.01


def test_the_usual_observation_hides_a_jink_save():
    agile = VALKYRIE.changed(rules=["agile"])
    assert np.array_equal(seen(VALKYRIE.changed(rules=[]), Phase.MANOEUVRE), seen(agile, Phase.MANOEUVRE))


def test_a_flyer_sees_the_same_prospects_from_either_seat():
    first, second = (
        flyer_env.make_game(attacker=one, defender=other, briefing=True)
        for one, other in (("stormhawk", "valkyrie"), ("valkyrie", "stormhawk"))
    )
    prospects = sum(field.size for field in first.fields[:3])
    for phase in (Phase.INTERCEPTION, Phase.MANOEUVRE, Phase.ATTACK):
        views = [game.observe(State(phase, game.start().conditions), seat) for seat, game in enumerate((first, second))]
        assert views[0][prospects:] == pytest.approx(views[1][prospects:]) and views[0][prospects:].any()


@pytest.mark.parametrize("attacker", ["xiphon", "dakkajet"])
def test_it_stays_within_its_space_and_changes_no_play(attacker):
    plain, briefed = (flyer_env.make_game(attacker=attacker, briefing=each) for each in ("false", "true"))
    observations = graph_of(briefed).observations
    assert observations.shape[-1] == briefed.observation_size != plain.observation_size
    assert np.abs(observations).max() <= 1
    assert make_agent("generalist", plain).table() == pytest.approx(make_agent("generalist", briefed).table())


def test_it_is_refused_with_electives():
    with pytest.raises(InputError, match="cannot be used with electives"):
        flyer_env.make_game(briefing=True, electives=True)


@pytest.mark.parametrize("briefing", [False, True])
def test_a_network_is_refused_the_observation_that_it_did_not_train_on(briefing):
    own, other = (flyer_env.make_game(briefing=each) for each in (briefing, not briefing))
    names = vocabulary_of([own])
    weights = {name: np.zeros(shape) for name, shape in shapes_of(names, [4]).items()}
    with pytest.raises(InputError, match=f"trained with briefing={briefing}"):
        SavedAgent.of_actor_critic(weights, names, [4], own).playing(other)
