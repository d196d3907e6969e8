"""The HTTP API, on a real server."""

import hashlib
import json
import socket
from collections import Counter
from io import BytesIO

import pytest
from PIL import Image

import flyer_env
from flyer_app.cli import main
from flyer_app.service import match
from flyer_app.service.loading import Setup
from flyer_app.service.schemas import GameRequest
from tests.serving import FRONT_END

FLYERS = {"attacker": "stormhawk", "defender": "valkyrie"}
ATTACK = {"phase": "attack", "distance": 24, "attacker_turn": 0, "defender_turn": 90, "jinking": None}
ACT = FLYERS | {"agent": "nash", "seat": "attacker", "state": {"phase": "manoeuvre", "distance": 24}}


def post(api, path, **fields):
    response = api.post(f"/v1/{path}", json=fields)
    assert response.is_success, response.text
    return response.json()


def refusal(response):
    return response.status_code, response.json()["field"]


def played_out(api, view, choose=0):
    """Every answer until the game ends. Each seal is checked against the action that was really played."""
    views, (other,) = [view], set(view["seats"]) - {view["seat"]}
    while not view["over"]:
        sealed = view["commitment"]
        views.append(view := post(api, f"matches/{view['id']}/moves", action=view["choices"][choose]["action"]))
        first = view["steps"][0]
        assert hashlib.sha256(f"{first['reveal']['salt']}:{first['actions'][other]}".encode()).hexdigest() == sealed
    return views


def story(views):
    return [(step["actions"], step["narration"]) for view in views for step in view["steps"]]


@pytest.mark.parametrize("agent", ["nash", "rookie", "mine"])
def test_act_gives_the_agents_own_policy(api, offered_agent, agent):
    expected = flyer_env.load_agent(offered_agent if agent == "mine" else agent, "dakkajet", "valkyrie", arcs=False)
    request = {"attacker": "Dakkajet", "defender": "valkyrie", "agent": agent, "options": {"arcs": False}}
    pivot = {"phase": "pivot", "distance": 24, "winner": "attacker", "lead": True}
    for state in (ATTACK, pivot, ACT["state"]):
        for seat in ("attacker", "defender"):
            answer = post(api, "act", **request, seat=seat, state=state)
            assert answer["policy"] == pytest.approx(expected.policy(state, seat), abs=1e-6)
            assert answer["policy"][answer["action"]] > 0


def test_act_draws_from_the_mix_and_a_seed_repeats(api):
    answers = [post(api, "act", **ACT, seed=seed) for seed in range(300)]
    counts, policy = Counter(answer["action"] for answer in answers), answers[0]["policy"]
    assert max(policy.values()) > 0.45
    assert {action: counts[action] / len(answers) for action in policy} == pytest.approx(policy, abs=0.07)
    assert [post(api, "act", **ACT, seed=seed) for seed in range(20)] == answers[:20]
    assert len({post(api, "act", **ACT)["action"] for _ in range(60)}) > 1


def test_a_solution_is_the_solvers(api):
    sheet = post(api, "datasheets", text='\ufeffName: Ястреб\r\nBased on: Stormhawk\r\nBS: "2"\r\n')
    solution = post(api, "solutions", attacker=sheet, defender="valkyrie", options={"damage_weight": 0.25})
    assert sheet["name"] == "Ястреб"
    assert solution["value"] == flyer_env.solve({"based_on": "stormhawk", "bs": 2}, damage_weight=0.25).value


def test_the_lists_follow_the_registries(api):
    assert [sheet["id"] for sheet in api.get("/v1/roster").json()] == list(flyer_env.roster_ids())
    assert api.get("/v1/roster/Sun Shark").json()["id"] == "sun-shark"
    assert refusal(api.get("/v1/roster/spitfire")) == (404, "flyer_id")
    assert [game["name"] for game in api.get("/v1/games").json()] == list(flyer_env.GAMES)
    agents = {game["name"]: game["agents"] for game in api.get("/v1/games").json()}
    assert [name for name in agents if "generalist" in agents[name]] == list(flyer_env.GAMES)
    assert [name for name in agents if "nash" in agents[name]] == ["tactics", "dogfight", "aces-high", "orders"]
    assert [agent["name"] for agent in api.get("/v1/agents").json() if not agent["built_in"]] == ["mine"]


@pytest.mark.parametrize("game", flyer_env.GAMES)
def test_every_game_can_be_played_to_its_end(api, game):
    seat = flyer_env.make_game(game).seats[1]
    last = played_out(api, post(api, "matches", game=game, seat=seat, opponent="scripted", seed=1))[-1]
    assert (last["choices"], last["commitment"], len(last["payoffs"])) == ([], None, 1)
    assert api.get(f"/v1/matches/{last['id']}").json() == last
    assert Image.open(BytesIO(api.get(f"/v1/matches/{last['id']}/picture").content)).width > 100


def test_the_servers_pick_does_not_depend_on_the_players_and_its_seal_hides_it(api):
    opened = [post(api, "matches", seed=3) for _ in range(3)]
    steps = [played_out(api, view, choose)[1]["steps"][0] for choose, view in enumerate(opened)]
    assert [step["actions"]["attacker"] for step in steps] == ["track", "climb", "pursue"]
    assert len({step["actions"]["defender"] for step in steps}) == 1
    assert len({view["commitment"] for view in opened}) == 3
    assert all(step["reveal"]["salt"] not in json.dumps(view) for step, view in zip(steps, opened, strict=True))


def test_a_seeded_match_repeats(api):
    one, again, other = (story(played_out(api, post(api, "matches", seed=seed))) for seed in (1, 1, 2))
    assert one == again != other


@pytest.mark.parametrize("seat", ["attacker", "defender"])
def test_the_coach_accounts_for_the_whole_result(api, seat):
    nash, sign = flyer_env.load_agent("nash"), 1 if seat == "attacker" else -1
    views = [played_out(api, post(api, "matches", seat=seat, opponent="uniform", seed=seed), 1) for seed in range(6)]
    reviews = [api.get(f"/v1/matches/{each[-1]['id']}/review").json() for each in views]
    for review, each in zip(reviews, views, strict=True):
        end = each[-1]["state"]
        lost = (1, 1 / 4, 0)[end["attacker_hull_points"]], (1, 2 / 6, 1 / 6, 0)[end["defender_hull_points"]]
        assert review["payoff"] == pytest.approx(sign * (lost[1] - lost[0]))
        assert review["value"] == pytest.approx(sign * flyer_env.solve().value)
        parts = review["value"] - review["cost"] + review["gifts"] + review["guesses"] + review["dice"]
        assert parts == pytest.approx(review["payoff"])
        assert len(review["decisions"]) == len(each) - 1
        for decision in review["decisions"]:
            mix, worth = ({row["action"]: row[field] for row in decision["options"]} for field in ("nash", "value"))
            assert mix == pytest.approx(nash.policy(decision["state"], seat))
            assert decision["cost"] == pytest.approx(max(worth.values()) - worth[decision["action"]], abs=1e-9)
    assert max(review["cost"] for review in reviews) > 0.01


def test_adaptive_remembers_a_match_even_when_its_worker_is_replaced():
    def series(forget):
        progress, views = match.begin(Setup.of(GameRequest()), "attacker", "adaptive:0.2", 1), []
        while len(progress.view.payoffs) < 12:
            forget()
            view = progress.view
            progress = (
                match.next_game(progress.match) if view.over else match.move(progress.match, view.choices[0].action)
            )
            views.append(progress.view.model_dump())
        return story(views), match._opponent(progress.match).habits().tolist()

    kept, replaced = series(lambda: None), series(match._memories.clear)
    assert kept == replaced
    assert kept[1][0][0][0] > 0.6  # at the start, it expects the Attacker to Track


def test_a_match_refuses_what_is_out_of_turn_and_loses_nothing(api):
    view = post(api, "matches", seed=1)
    path, move = f"/v1/matches/{view['id']}", {"action": "Track", "commitment": view["commitment"]}
    assert refusal(api.post(f"{path}/moves", json={"action": "loop"})) == (422, "action")
    assert refusal(api.post(f"{path}/games")) == refusal(api.get(f"{path}/review")) == (409, "match_id")
    assert api.get(path).json() == view
    view = api.post(f"{path}/moves", json=move).json()
    assert refusal(api.post(f"{path}/moves", json=move)) == (409, "commitment")
    played_out(api, view)
    assert refusal(api.post(f"{path}/moves", json={"action": "track"})) == (409, "action")
    assert api.put(path).headers["Allow"] == "DELETE, GET"
    assert api.delete(path).status_code == 204
    assert refusal(api.get(path)) == (404, "match_id")


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({"attacker": "stormhork"}, "attacker", "the nearest known is 'stormhawk'"),
        ({"defender": {"based_on": "valkyrie", "bs": -1}}, "defender", "bs"),
        ({"defender": 3}, "defender", "a roster id or a datasheet"),
        ({"agent": "nahs"}, "agent", "the nearest known is 'nash'"),
        ({"seat": "pilot"}, "seat", "unknown seat"),
        ({"seat": None}, "seat", "string"),
        ({"state": {"phase": "manoeuvre"}}, "state", "distance"),
        ({"state": {"phase": "over"}}, "state", "nothing to decide"),
        ({"game": "chess"}, "game", "unknown game"),
        ({"game": "air-war"}, "attacker", "takes only the options"),
        ({"options": {"damage_wieght": 1}}, "options", "the nearest known is 'damage_weight'"),
        ({"options": {"damage_weight": -1}}, "options", "damage_weight"),
        ({"options": {"arcs": "no"}}, "options.arcs", "true or false"),
        ({"seed": -1}, "seed", "greater than"),
        ({"agnet": "nash"}, "agnet", "unknown field"),
    ],
)
def test_a_bad_request_names_the_field(api, changes, field, cause):
    response = api.post("/v1/act", json=ACT | changes)
    assert refusal(response) == (422, field)
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe{",
        b"[" * 100_000,
        b'{"seat": "\\ud800", "state": {}}',
        b'{"seat": "attacker", "state": {"phase": "\\ud800"}}',
        b'{"seat": "attacker", "state": {"phase": "manoeuvre", "distance": NaN}}',
        b'{"seat": "attacker", "state": {}, "options": {"damage_weight": 1e999}}',
        b'{"seat": "attacker", "state": {}, "seed": ' + b"9" * 5000 + b"}",
        b'{"seat": "attacker", "state": ' + b'{"a":' * 400 + b"1" + b"}" * 401,
    ],
    ids=lambda body: repr(body[-30:]),
)
def test_a_malformed_body_is_refused(api, body):
    status, field = refusal(api.post("/v1/act", content=body, headers={"Content-Type": "application/json"}))
    assert status in (400, 422)
    assert field


def test_a_body_has_a_limit(api):
    body, headers = json.dumps({"text": "#" * 300_000}).encode(), {"Content-Type": "application/json"}
    for content in (body, iter([body])):  # with its length stated, and without
        assert api.post("/v1/datasheets", content=content, headers=headers).status_code == 413


def test_a_request_never_names_a_path(api, offered_agent, tmp_path):
    (sheet := tmp_path / "flyer.yaml").write_text("based_on: dakkajet")
    (scenario := tmp_path / "battle.yaml").write_text("blue: {flyers: [stormhawk]}\nred: {flyers: [dakkajet]}")
    nested = {"blue": {"flyers": [str(sheet)]}, "red": {"flyers": ["dakkajet"]}}
    for field, request in [
        ("attacker", {"attacker": str(sheet)}),
        ("attacker", {"attacker": {"based_on": str(sheet)}}),
        ("opponent", {"opponent": str(offered_agent)}),
        ("options", {"options": {"matchups": [[str(sheet), "valkyrie"]]}}),
        ("options.scenario", {"game": "air-war", "options": {"scenario": str(scenario)}}),
        ("options.scenario", {"game": "air-war", "options": {"scenario": nested}}),
    ]:
        assert refusal(api.post("/v1/matches", json=request)) == (422, field)
    assert refusal(api.post("/v1/scenarios", json={"game": "air-war", "text": str(scenario)})) == (422, "text")


def test_only_an_allowed_origin_may_read_answers(api):
    allowed = [api.get("/v1/agents", headers={"Origin": origin}) for origin in (FRONT_END, f"{FRONT_END}0")]
    assert [answer.headers.get("Access-Control-Allow-Origin") for answer in allowed] == [FRONT_END, None]


def test_serve_listens_on_loopback_and_refuses_bad_options_in_one_line(server, offered_agent, capsys, tmp_path):
    assert server.startswith("http://127.0.0.1:")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for options, cause in [
            ([], "cannot listen on 127.0.0.1"),
            (["--agent", "mine"], "should be NAME=PATH"),
            (["--agent", f"nash={offered_agent}"], "is taken"),
            (["--agent", f"mine={tmp_path / 'missing'}"], "missing"),
        ]:
            assert main(["serve", "--port", str(taken.getsockname()[1]), "--data", str(tmp_path), *options]) == 2
            assert cause in (printed := capsys.readouterr().err)
            assert printed.count("\n") == 1


def test_every_answer_about_a_game_names_what_is_ignored(api):
    game = {"attacker": {"based_on": "stormhawk", "ignored_rules": ["gilded"]}}
    act = {"seat": "attacker", "state": {"phase": "interception"}}
    for route, request in (("act", game | act), ("act", game | act), ("matches", game), ("solutions", game)):
        assert "gilded" in api.post(f"/v1/{route}", json=request).json()["notes"][0]
    assert set(api.post("/v1/act", json=act).json()) == {"action", "policy"}


def test_a_mission_is_played_by_name_only_in_the_air_war(api):
    fields = {"options": {"scenario": "tactical-strike"}, "opponent": "scripted", "seed": 1}
    assert "Flakk Trukk" in json.dumps(post(api, "matches", game="air-war", **fields))
    assert refusal(api.post("/v1/matches", json=fields | {"game": "altitude"})) == (422, "options.scenario")
