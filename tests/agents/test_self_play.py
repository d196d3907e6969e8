"""The self-play learner, and its network."""

from itertools import product

import numpy as np
import pytest
import torch

import flyer_env
from flyer_agents import Config, train
from flyer_agents.learners import make_learner
from flyer_agents.random_flyers import random_matchups
from flyer_agents.random_forces import random_forces
from flyer_agents.training import prepared, stages_of
from flyer_env import InputError
from flyer_env.games.table import TableGame
from flyer_env.opponents import Decisions, SavedAgent
from flyer_env.opponents.basic import Scripted
from flyer_env.opponents.wiring import Wiring, vocabulary_of

BLIND = 0.0686
TINY = {"algo": "self-play", "steps": 512, "steps_per_update": 256, "num_envs": 32, "stages": 1, "hidden": [16]}


def trained(config):
    config, games = prepared(Config.load(config))
    learner = make_learner(config, games)
    for stage in stages_of(learner):
        learner.learn(stage)
    return learner


def test_a_short_run_nears_the_dogfights_equilibrium(tmp_path):
    config = {"algo": "self-play", "steps": 4e5, "num_envs": 1024, "steps_per_update": 2048, "stages": 1}
    assert train(config | {"learning_rate": 0.01}, tmp_path)["exploitability"] < BLIND / 2


def test_a_payoff_fades_back_through_its_own_game_and_no_further():
    config, games = prepared(Config.load(TINY | {"trace": 0.5, "exploration": 0}))
    learner = make_learner(config, games)  # it expects nothing, and learns nothing until a stage sets its rate
    (batch,) = learner.batches
    batch.reset(0)
    played = [learner._play(batch) for _ in range(12)]
    worth = expected = torch.zeros(config.num_envs)
    for moves in reversed(played):
        worth = learner._learn_from(moves, worth, entropy=0)
        expected = 0.5 * torch.where(moves.ended, moves.rewards, expected)
        assert worth.tolist() == pytest.approx(expected.tolist())
    assert worth.any() and sum(moves.ended.sum() for moves in played) > config.num_envs


def test_a_short_run_on_a_table_beats_uniform_play_without_meeting_scripted(monkeypatch):
    monkeypatch.delattr(TableGame, "scripted")
    monkeypatch.delattr(Scripted, "choose")
    learner = trained(
        TINY | {"game": "altitude", "steps": 30_000, "num_envs": 128, "steps_per_update": 1024, "learning_rate": 0.01}
    )
    rating = flyer_env.rate([learner.agent(), "uniform"], "altitude", episodes=300, seed=0)
    assert rating.payoffs[0][1] > 5 * rating.standard_errors[0][1]


@pytest.mark.parametrize("game", ["tactics", "air-war", "attack-run"])
def test_the_saved_agent_plays_as_the_learner_does(game, tmp_path):
    learner = trained(TINY | {"game": game, "learning_rate": 0.02})
    learner.agent().save(tmp_path / "agent.safetensors")
    agent, (games,) = flyer_env.load_agent(tmp_path / "agent.safetensors", game=game), learner.batches
    step, positions = games.batch.clone(np.arange(32)), games.positions
    asked = Decisions(
        agent.game, [], [], observations=step.observations[step.deciding], masks=step.masks[step.deciding]
    )
    with torch.no_grad():
        own = torch.zeros(len(positions.legal), len(agent.game.actions))
        own.scatter_add_(1, positions.options, learner.network(positions).chances)
    mixes = agent.mixes(asked)
    assert mixes == pytest.approx(own[positions.rows].numpy(), abs=1e-5)
    assert np.abs(mixes - asked.masks / asked.masks.sum(axis=1, keepdims=True)).max() > 0.001


@pytest.mark.parametrize("game", ["air-war", "attack-run", "altitude"])
def test_spare_room_for_units_changes_no_mix(game):
    alone, roomy = flyer_env.make_game(game), flyer_env.make_games(game, scenario="random:0")[0]
    room = {name: max(count, roomy.room[name]) + 1 for name, count in alone.room.items()}
    padded = type(alone)(alone.scenario, True, room)
    assert padded.observation_size > alone.observation_size
    agents = [flyer_env.opponents.make_agent("generalist", each) for each in (alone, padded)]
    batch = flyer_env.make_batch(alone, 12, seed=0, exploring_starts=1.0)
    for index, deciding in enumerate(batch.reset().deciding):
        state = alone.public_state(batch.state(index))
        first, second = (agent.policy(state, int(deciding.argmax())) for agent in agents)
        assert first == pytest.approx(second, abs=1e-4)


def test_one_run_learns_wings_of_several_sizes(tmp_path):
    settings = {"attacker": "dakkajet", "defender": "dakkajet", "rounds": 1}
    config, games = prepared(Config.load(TINY | {"game": "aces-high", "settings": settings, "num_envs": 8}))
    learner = make_learner(config, [*games, flyer_env.make_game("aces-high", **settings, count=2)])
    learner.learn(stages_of(learner)[0])
    larger = learner.agent().playing(flyer_env.make_game("aces-high", **settings, count=3))
    assert len(learner.batches) == 2
    assert flyer_env.rate([larger, "uniform"], larger.game, episodes=4, seed=0).payoffs[0][1] <= 1


def test_a_run_without_hints_sees_none_and_plays_alike_in_a_game_with_them():
    config, (plain,) = prepared(Config.load(TINY | {"game": "air-war", "settings": {"hints": False}}))
    assert config.settings["hints"] == "false" and plain.hints is False
    saved, hinted = trained(config).agent(), flyer_env.make_game("air-war")
    margins = [flyer_env.rate([saved, "scripted"], game, episodes=40, seed=0).payoffs for game in (plain, hinted)]
    assert margins[0] == pytest.approx(margins[1])


def test_random_forces_make_a_small_game_large():
    run = {"algo": "self-play", "game": "aces-high", "settings": {"rounds": 1}}
    alone, among_many = (prepared(Config.load(run | {"random_matchups": count}))[0] for count in (0, 5))
    assert alone.steps == Config.load(run).with_defaults("small").steps
    assert among_many.steps == Config.load(run).with_defaults("large").steps < alone.steps


def test_the_size_of_a_wing_is_not_taken_for_a_number_of_random_matchups():
    settings = {"count": 4, "to_the_death": True}
    config = Config.load(TINY | {"algo": "best-response", "game": "aces-high", "settings": settings})
    assert random_matchups(config) == []


def test_an_agent_of_another_game_or_a_damaged_one_is_refused(tmp_path):
    saved = trained(TINY | {"game": "altitude"}).agent()
    with pytest.raises(InputError, match="plays altitude"):
        saved.playing(flyer_env.make_game("attack-run"))
    with pytest.raises(InputError, match="trained with hints"):
        saved.playing(flyer_env.make_game("altitude", hints=False))
    del saved.tensors["value"]
    saved.save(tmp_path / "agent.safetensors")
    with pytest.raises(InputError, match="damaged"):
        SavedAgent.load(tmp_path)


def test_a_turn_is_more_like_its_neighbour_than_like_the_opposite_turn():
    game = flyer_env.make_game("air-war")
    kinds = dict(zip(game.actions, Wiring(game, vocabulary_of([game])).links.kinds.T, strict=True))
    assert kinds["left_30"] @ kinds["left_45"] > 1 > kinds["left_30"] @ kinds["right_45"]
    assert kinds["move_18"] @ kinds["move_21"] > 0 == kinds["move_18"] @ kinds["left_30"]


def test_a_unit_counts_by_its_share_of_its_sides_points():
    game = flyer_env.make_game("air-war")
    seen = game.observe(game.start(), 0)
    worth = seen[[game.inputs.index(f"own.{row + 1}.worth") for row in range(game.room["units"])]]
    shares = Wiring(game, vocabulary_of([game])).inputs(seen[None]).shares["own"][:, 0]
    assert shares == pytest.approx(worth / worth.sum()) and len(set(shares)) > 1


@pytest.mark.parametrize(
    ("name", "scenario", "lost"),
    [
        ("aces-high", {"ace": "dakkajet", "wing": "dakkajet", "count": 3}, "enemy.2."),
        ("orders", {"first": ["dakkajet"], "second": ["dakkajet"] * 2}, "enemy.1."),
    ],
)
def test_a_network_that_is_not_shown_the_payoff_still_sees_a_loss_among_like_units(name, scenario, lost):
    game = flyer_env.make_game(name, scenario=scenario)
    wiring, before = Wiring(game, vocabulary_of([game])), game.observe(game.start(), 0)
    inputs = wiring.inputs(np.stack([before, before * [not each.startswith(lost) for each in game.inputs]]))
    whole, reduced = (inputs.shares["enemy"][..., None] * inputs.rows["enemy"]).sum(axis=0)
    assert reduced == pytest.approx(whole * (1 - 1 / len(inputs.rows["enemy"])))


def test_an_observation_of_another_size_is_refused():
    game = flyer_env.make_game("altitude")
    with pytest.raises(InputError, match=f"{game.observation_size} numbers"):
        Wiring(game, vocabulary_of([game])).inputs(np.zeros((1, 5), np.float32))


def test_random_forces_of_dogfight_40000_are_even_and_of_several_sizes():
    scenarios = [game.scenario for game in random_forces("orders", 12, "a seed")]
    assert all(0.9 < each.first.points / each.second.points < 1.1 for each in scenarios)
    assert len({len(each.first.units) for each in scenarios}) > 2


def test_the_saved_value_of_a_hidden_pick_is_what_the_critic_expects_of_both_mixes():
    learner = trained(TINY | {"game": "tactics", "learning_rate": 0.02})
    (playing,), game = learner.batches, learner.games[0]
    torch.nn.init.constant_(learner.network.weights["pairs.bias"], 0.5)
    playing.reset(0)
    positions, seen = playing.positions, game.observe(playing.batch.state(0), 0)
    judged, expected = learner.network(positions), 0
    for picks in product(range(3), repeat=2):
        moves = torch.tensor(picks).repeat(len(positions.deciders))
        expected += positions.chosen(judged.chances, moves)[:2].prod() * judged.after(positions, moves)[0]
    assert positions.deciders[0] == 2
    assert learner.agent().playing(game).outlook(seen[None], np.zeros(1)) == pytest.approx([expected.item()], abs=1e-5)
