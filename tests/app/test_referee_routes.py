"""The referee, and the rest of the play that the server does not remember, over HTTP."""

import json
import random
import re
import runpy
import sys
from pathlib import Path

import numpy as np
import onnxruntime
import pytest

import flyer_env
from flyer_app.exports.onnx_model import onnx_model

ROOT = Path(__file__).parents[2]
FLYERS = {"attacker": "stormhawk", "defender": "valkyrie"}
CONTEST = FLYERS | {"actions": {"attacker": "climb", "defender": "dive"}}


def post(api, path, **fields):
    response = api.post(f"/v1/{path}", json=fields)
    assert response.is_success, response.text
    return response.json()


@pytest.mark.parametrize("game", flyer_env.GAMES)
def test_advance_rules_as_python_does(api, game):
    referee, request = flyer_env.make_referee(game=game), {}
    for _ in range(4):
        ruling = post(api, "advance", game=game, seed=3, **request)
        ruling.pop("notes", None)
        assert ruling == json.loads(json.dumps(referee.advance(seed=3, **request)))
        if not ruling["over"]:
            request = {"state": ruling["state"], "actions": {seat: c[0] for seat, c in ruling["choices"].items()}}


def test_too_few_dice_are_answered_with_the_next_one_alone(api):
    assert list(answer := post(api, "advance", **CONTEST, dice=[6])) == ["needs"]
    assert answer["needs"]["sides"] == 6 and "Defender" in answer["needs"]["why"]
    assert post(api, "advance", **CONTEST, dice=[6, 1])["state"]["winner"] == "attacker"


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"dice": [7]}, "dice"),
        ({"dice": [6, 1, 1]}, "dice"),
        ({"dice": ["6"]}, "dice"),
        ({"dice": None}, "dice"),
        ({"seed": 1}, "dice"),
        ({"actions": {"attacker": "loop", "defender": "dive"}}, "actions"),
        ({"actions": {"attacker": 1}}, "actions"),
        ({"state": {"phase": "attack"}}, "state"),
        ({"game": "air-war", "attacker": None, "defender": None, "state": {"agenda": []}}, "state"),
        ({"attacker": "spitfire"}, "attacker"),
    ],
)
def test_a_refusal_names_the_field(api, changes, field):
    response = api.post("/v1/advance", json=CONTEST | {"dice": []} | changes)
    assert (response.status_code, response.json()["field"]) == (422, field)
    assert response.json()["detail"].count(f"{field}: ") == 1


def test_act_rounds_a_measured_state_and_says_how_it_read_it(api):
    ask, exact = FLYERS | {"seat": "attacker"}, {"phase": "pivot", "distance": 24, "winner": "attacker", "lead": True}
    for _ in range(2):  # the second answer is a cached one
        measured = post(
            api, "act", **ask, state={"phase": "pivot", "distance": 22.7, "winner": "attacker", "bonus_die": 6}
        )
        plain = post(api, "act", **ask, state=exact)
        assert (measured["state"], measured["policy"]) == (exact, plain["policy"]) and "state" not in plain


def test_adaptive_learns_from_a_history_as_it_does_in_a_match(api):
    agent, referee, history = flyer_env.load_agent("adaptive", **FLYERS), flyer_env.make_referee(**FLYERS), []
    ask = FLYERS | {"agent": "adaptive", "seat": "defender", "state": {"phase": "manoeuvre", "distance": 12}}
    untaught = post(api, "act", **ask)["policy"]
    for game in range(8):
        ruling = referee.advance(seed=game)
        while not ruling["over"]:
            actions = {seat: names[0] for seat, names in ruling["choices"].items()}
            history.append({"state": ruling["state"], "actions": actions})
            agent.reveal(state := referee.read(ruling["state"]), 1, referee.actions_in(state, actions))
            ruling = referee.advance(ruling["state"], actions, seed=game)
        if game % 4 == 3:  # the later requests go on from what the worker has kept
            policy = post(api, "act", **ask, history=history)["policy"]
            assert policy == pytest.approx(agent.policy(ask["state"], "defender"))
    assert policy["stall"] > untaught["stall"] + 0.02  # which beats Wingover, the habit
    assert post(api, "act", **ask)["policy"] == untaught
    refused = api.post("/v1/act", json=ask | {"history": [*history, {"state": ask["state"], "actions": {}}]}).json()
    assert refused["field"] == "history" and f"[{len(history)}]: actions: attacker must choose" in refused["detail"]


def test_an_observation_drives_the_onnx_export(api, offered_agent):
    agent, state = flyer_env.load_agent(offered_agent), {"phase": "manoeuvre", "distance": 24}
    seen = post(api, "observations", seat="defender", state=state)
    inputs = {"observations": np.float32([seen["observation"]]), "masks": np.int8([seen["mask"]])}
    (row,) = onnxruntime.InferenceSession(onnx_model(agent).SerializeToString()).run(["probabilities"], inputs)[0]
    policy = {name: chance for name, chance, legal in zip(seen["actions"], row, seen["mask"], strict=True) if legal}
    assert policy == pytest.approx(agent.policy(state, "defender"), abs=1e-5)


def test_the_manuals_requests_are_answered_as_it_says_and_its_python_runs(api, capsys):
    manual = (ROOT / "docs" / "service.md").read_text(encoding="utf-8")
    requests = re.findall(r"curl http://127.0.0.1:8000/v1/(\w+) .*? -d '(.*?)'", manual, re.DOTALL)
    assert len(requests) == manual.count("curl ") >= 4
    for path, body in requests:
        assert "needs" not in post(api, path, **json.loads(body))
    assert post(api, "advance", **json.loads(dict(requests)["advance"]) | {"dice": [4]})["needs"]["why"] in manual
    random.seed(0)
    for code in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(code, {})
    assert capsys.readouterr().out.startswith("The battle is over.")


def test_the_example_referees_a_game_over_http(server, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["referee.py", server, "orders"])
    random.seed(0)
    runpy.run_path(str(ROOT / "examples" / "referee.py"))
    told = capsys.readouterr().out
    assert "Turn 2 of 2" in told and re.search(r"Payoff to the first seat: [+-]\d\.\d{3}\n$", told)
