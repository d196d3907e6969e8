"""ONNX exports, run in onnxruntime."""

import json
from itertools import pairwise

import numpy as np
import onnx
import onnxruntime
import pytest

import flyer_env
from flyer_app.cli import main
from flyer_app.exports import onnx_model as module
from flyer_app.exports.onnx_model import onnx_model
from flyer_env.exact import graph_of
from flyer_env.opponents import Network, SavedAgent, TableAgent, make_agent
from flyer_env.opponents.actor_critic import shapes_of
from flyer_env.opponents.wiring import vocabulary_of


def session(model):
    onnx.checker.check_model(model, full_check=True)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])


def run(model, observations, masks):
    return session(model).run(["probabilities"], {"observations": observations, "masks": masks})[0]


def decisions(game):
    graph = graph_of(game)
    return graph.observations[graph.decisions], graph.masks[graph.decisions]


def saved_network(game, activation="tanh"):
    generator = np.random.default_rng(0)
    sizes = pairwise([game.observation_size, 16, 8, len(game.actions)])
    layers = [
        (generator.normal(0, 0.4, (outputs, inputs)), generator.normal(0, 0.4, outputs)) for inputs, outputs in sizes
    ]
    return SavedAgent.of_network(Network(layers, activation), game)


def assert_plays_as(model, agent):
    expected = agent.table()[graph_of(agent.game).decisions]
    assert run(model, *decisions(agent.game)) == pytest.approx(expected, abs=1e-5)
    assert (expected.max(axis=1) < 0.9).any()  # or a model of the likeliest action would pass


@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_a_network_gives_its_probabilities_for_any_flyers(tmp_path, activation):
    saved = saved_network(flyer_env.make_game(), activation)
    saved.save(tmp_path / "agent.safetensors")
    assert main(["export", str(tmp_path / "agent.safetensors"), "--out", str(tmp_path / "agent.onnx")]) == 0
    model = onnx.load(tmp_path / "agent.onnx")
    assert_plays_as(model, flyer_env.load_agent(saved))
    assert_plays_as(model, flyer_env.load_agent(saved, "sun-shark", "burna-bommer"))


def random_decisions(game):
    batch, generator, seen = flyer_env.make_batch(game, 4, seed=0), np.random.default_rng(0), []
    step = batch.reset()
    for _ in range(40):
        seen.append((step.observations[step.deciding], step.masks[step.deciding]))
        step = batch.step((generator.random(step.masks.shape) * step.masks).argmax(axis=2))
    return [np.concatenate(each) for each in zip(*seen, strict=True)]


@pytest.mark.parametrize("name", ["dogfight", "aces-high", "orders", "air-war", "attack-run", "altitude"])
def test_an_actor_critic_gives_its_probabilities(tmp_path, name):
    game, source = flyer_env.make_game(name), "generalist"
    if name == "dogfight":  # its generalist is of another kind
        names, generator, source = vocabulary_of([game]), np.random.default_rng(0), str(tmp_path / "agent.safetensors")
        weights = {key: generator.normal(0, 0.3, shape) for key, shape in shapes_of(names, [16, 8]).items()}
        SavedAgent.of_actor_critic(weights, names, [16, 8], game).save(source)
        assert main(["export", source, "--out", str(tmp_path / "agent.json")]) == 0
        policy = json.loads((tmp_path / "agent.json").read_text())["decisions"][0]
        assert policy["policy"] == pytest.approx(make_agent(source, game).policy(policy["state"], policy["seat"]), 1e-4)
    assert main(["export", source, "--game", name, "--out", str(tmp_path / "agent.onnx")]) == 0
    observations, masks = random_decisions(game)
    expected = make_agent(source, game).mixes_in([], 0, observations, masks)
    assert run(onnx.load(tmp_path / "agent.onnx"), observations, masks) == pytest.approx(expected, abs=1e-4)
    assert np.abs(expected - masks / masks.sum(axis=1, keepdims=True)).max() > 0.1


@pytest.mark.parametrize(("name", "game"), [("nash", "dogfight"), ("rookie", "dogfight"), ("nash", "tactics")])
def test_any_other_agent_becomes_a_lookup_table(name, game):
    agent = flyer_env.load_agent(name, "sun-shark", "burna-bommer", game=game)
    assert_plays_as(onnx_model(agent), agent)


def test_a_tactics_network_in_the_dogfight_chooses_as_nash_and_says_so():
    agent = flyer_env.load_agent(saved_network(flyer_env.make_game("tactics")))
    model = onnx_model(agent)
    assert_plays_as(model, agent)
    assert "nash makes" in session(model).get_modelmeta().custom_metadata_map["notes"]


def test_a_lookup_table_gives_nan_for_another_matchup():
    model = onnx_model(flyer_env.load_agent("nash"))
    assert np.isnan(run(model, *decisions(flyer_env.make_game(attacker="dakkajet")))).all()


@pytest.mark.parametrize("kind", ["network", "table"])
def test_a_seat_that_can_only_wait_waits(kind):
    game = flyer_env.make_game()
    graph = graph_of(game)
    waiting = graph.masks[:, :, game.wait] == 1
    model = onnx_model(flyer_env.load_agent(saved_network(game) if kind == "network" else "nash"))
    assert (run(model, graph.observations[waiting], graph.masks[waiting]) == graph.masks[waiting]).all()


def test_the_model_describes_itself():
    name = 'Ястреб "1"'
    agent = flyer_env.load_agent("uniform", {"based_on": "stormhawk", "name": name}, "valkyrie")
    facts = session(onnx_model(agent)).get_modelmeta().custom_metadata_map
    assert (facts["format_version"], facts["game"], facts["kind"]) == ("1", "dogfight", "table")
    assert facts["title"] == f"{name} against Valkyrie"
    assert json.loads(facts["actions"]) == list(agent.game.actions)
    assert sum(field["size"] for field in json.loads(facts["fields"])) == agent.game.observation_size


def test_an_agent_that_no_model_can_match_is_refused(monkeypatch):
    game = flyer_env.make_game()
    monkeypatch.setattr(graph_of(game), "observations", np.zeros_like(graph_of(game).observations))
    with pytest.raises(flyer_env.InputError, match="plays differently in states that have the same observation"):
        onnx_model(TableAgent(game, flyer_env.solve().policy))


def test_a_lookup_table_has_a_limit(monkeypatch):
    monkeypatch.setattr(module, "MAX_DECISIONS", 10)
    with pytest.raises(flyer_env.TooLargeError, match="holds 10; use --format json"):
        onnx_model(flyer_env.load_agent("nash"))


def test_a_table_says_that_it_is_for_one_matchup_and_is_refused_for_several(tmp_path, capsys):
    assert main(["export", "generalist", "dakkajet", "heldrake", "--out", str(tmp_path / "one.onnx")]) == 0
    assert "a table that plays only Dakkajet against Heldrake" in " ".join(capsys.readouterr().out.split())
    assert main(["export", "generalist", "all", "heldrake", "--out", str(tmp_path / "all.onnx")]) != 0
    assert not (tmp_path / "all.onnx").exists()


def test_an_exports_settings_make_a_game_with_its_observation():
    game = flyer_env.make_game(full_view=True)
    facts = {each.key: each.value for each in onnx_model(make_agent("nash", game)).metadata_props}
    assert flyer_env.make_game(**json.loads(facts["settings"])).fields == game.fields
