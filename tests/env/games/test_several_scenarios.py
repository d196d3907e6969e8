"""A list of scenarios or random ones, and agents that move between layouts."""

import json
import pickle
import shutil
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import flyer_env
from flyer_agents import training
from flyer_env import InputError, make_game, make_games
from flyer_env.dice import RandomDice
from flyer_env.games.layout import Names
from flyer_env.opponents import Network, SavedAgent, make_agent
from flyer_env.opponents.migration import Migration
from flyer_env.play.episode import Episode
from tests.env.games.skirmish.table import gun, vehicle

RELEASED = Path(__file__).parents[2] / "data" / "released"
DUEL = {"first": [vehicle(gun(), x=30, y=10)], "second": [vehicle(gun(), x=30, y=30)]}
each_game = pytest.mark.parametrize("name", ["attack-run", "altitude"])


def decisions(game, count=25):
    episode, found = Episode(game, dice := RandomDice(0)), []
    while not episode.over and len(found) < count:
        found += [(episode.state, seat) for seat in (0, 1) if episode.state.decides(seat)]
        episode.advance(tuple(map(dice.generator.choice, episode.legal)))
    return found


def network_for(game):
    rng = np.random.default_rng(0)
    sizes = (8, game.observation_size), (len(game.actions), 8)
    return Network([(rng.normal(size=size).astype("f"), rng.normal(size=size[0]).astype("f")) for size in sizes])


def by_name(agent, state, seat):
    return {agent.game.actions[action]: chance for action, chance in agent.mix(state, seat).items()}


def test_a_list_is_padded_to_its_largest_and_an_environment_draws_from_it():
    scenarios = [DUEL, RELEASED / "altitude" / "scenario.yaml"]
    small, large = make_games("altitude", scenario=scenarios)
    assert small.signature == large.signature == make_game("altitude", scenario=scenarios[1]).signature
    assert pickle.loads(pickle.dumps(small)).signature == make_game("altitude", scenario=scenarios).signature
    env = gymnasium.make("flyer_env/Altitude-v0", scenario=scenarios, render_mode="ansi", details=True)
    assert {len(env.reset(seed=seed)[1]["state"]["units"]) for seed in range(8)} == {2, 6}


@pytest.mark.parametrize("name", ["air-war", "attack-run", "altitude"])
def test_random_battles_are_fixed_by_their_numbers_and_none_is_held_out(name):
    drawn, held_out = (make_games(name, scenario=f"{each}:0-9") for each in ("random", "Held out"))
    assert make_game(name, scenario="random:7").scenario == drawn[7].scenario
    assert len({game.scenario.forces for game in drawn + held_out}) == 20
    assert all(game.room == game.random_room for game in drawn + held_out)


def test_a_batch_plays_all_the_random_battles():
    batch = flyer_env.make_batch("attack-run", 64, seed=0, scenario="random:0-3")
    step = batch.reset()
    assert set(batch.matchups()) == {0, 1, 2, 3}
    for index in range(64):
        seat, game = step.deciding[index].argmax(), batch.games[batch.matchups()[index]]
        assert np.array_equal(step.observations[index, seat], game.observe(batch.state(index), seat))


@pytest.mark.parametrize(
    ("scenario", "fault"),
    [
        ([], "from 1"),
        ("random:0-999999999", "limit"),
        ("random:9-2", "random:7"),
        ([DUEL, {}], r"scenario\[1\]: "),
    ],
)
def test_a_bad_list_is_refused(scenario, fault):
    with pytest.raises(InputError, match=fault):
        make_games("altitude", scenario=scenario)


def test_a_network_plays_the_same_in_any_scenario_that_it_has_room_for(tmp_path):
    padded, alone = make_game("altitude", scenario=[DUEL, "random:0"]), make_game("altitude", scenario=DUEL)
    SavedAgent.of_network(network_for(padded), padded).save(file := tmp_path / "agent.safetensors")
    trained, moved = make_agent(file, padded), make_agent(file, alone)
    assert alone.observation_size < padded.observation_size
    for (state, seat), (same, _) in zip(decisions(padded), decisions(alone), strict=True):
        assert by_name(moved, same, seat) == pytest.approx(by_name(trained, state, seat), abs=1e-5)
        assert by_name(make_agent(trained, alone), same, seat) == by_name(moved, same, seat)
    with pytest.raises(InputError, match="room for 1 units, and this needs 6"):
        SavedAgent.of_network(network_for(alone), alone).playing(padded)
    with pytest.raises(InputError, match="trained with hints"):
        make_agent(file, make_game("altitude", scenario=DUEL, hints=False))


def test_a_new_input_or_action_takes_the_weights_that_it_is_told_to_or_none():
    game = make_game("altitude", scenario=DUEL)
    old = Names(["situation.turn", "gone"], ["dive", "hold"], {"climb": "dive", "situation.seat": "situation.turn"})
    network = Network([(np.float32([[1, 5], [0, 7]]), np.float32([0, 1]))])
    migration, seen = Migration(old, game), np.full((2, game.observation_size), 0.5, np.float32)
    masks = np.int8([np.isin(game.actions, each) for each in (["hold", "climb", "about"], ["about", "fly_6"])])
    for chances in (
        Network(migration.layers(network.layers))(seen, masks),
        migration.asking(network, seen[:1], masks[:1]),
    ):
        assert chances[0][masks[0] > 0] == pytest.approx([0.5, 0.5, 0])
    assert Network(migration.layers(network.layers))(seen, masks)[1][masks[1] > 0] == pytest.approx([0.5, 0.5])


@each_game
def test_a_released_agent_opens_only_where_it_did(name):
    agent = RELEASED / name / "agent.safetensors"
    game = make_game(name, scenario=RELEASED / name / "scenario.yaml")
    assert set(game.released().inputs) <= set(game.inputs) and set(game.released().actions) <= set(game.actions)
    assert all(len(set(names)) == len(names) for names in (game.inputs, game.actions, game.released().inputs))
    make_agent(agent, game)
    with pytest.raises(InputError, match=f"plays {name} v0"):
        make_agent(agent, make_game(name, scenario="random:0"))


def test_a_released_model_of_stable_baselines_is_shown_the_layout_that_it_knows():
    from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy

    from flyer_agents.learners.networks import as_array

    game = make_game("altitude")
    old = game.released()
    spaces = gymnasium.spaces.Box(-1, 1, (len(old.inputs),)), gymnasium.spaces.Discrete(len(old.actions))
    policy = MaskableActorCriticPolicy(*spaces, lambda _: 0.0, net_arch=[], ortho_init=False)
    layers = Migration(old, game).layers([(as_array(policy.action_net.weight), as_array(policy.action_net.bias))])
    for state, seat in decisions(game, 5):
        expected = make_agent(Network(layers), game).mix(state, seat)
        assert make_agent(policy, game).mix(state, seat) == pytest.approx(expected, abs=1e-5)


def test_an_unfinished_released_run_is_left_as_it_is(tmp_path):
    shutil.copy(RELEASED / "altitude" / "agent.safetensors", tmp_path)
    (tmp_path / "config.yaml").write_text(json.dumps({"format_version": 1, "game": "altitude"}))
    with pytest.raises(InputError, match=r"version 0 of altitude.*still plays"):
        training.train(tmp_path / "config.yaml", tmp_path)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["agent.safetensors", "config.yaml"]
    make_agent(tmp_path, make_game("altitude"))
