"""Matches: their events, whole moves and replays, and the file in which they last."""

import asyncio
import hashlib
import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

import flyer_env
from flyer_app.cli import main
from flyer_app.service import match
from flyer_app.service.database import FILE_NAME, Matches
from flyer_app.service.limits import Limits
from flyer_app.service.loading import Setup
from flyer_app.service.refusal import Refusal
from flyer_app.service.schemas import GameRequest
from flyer_app.service.schemas.matches import MatchView, Step
from flyer_env.dice import RandomDice
from flyer_env.play.episode import Episode
from flyer_env.play.events import public_events
from tests.app.test_service import played_out, post, refusal, story

DOGFIGHT = Setup.of(GameRequest())


@pytest.mark.parametrize("name", flyer_env.GAMES)
def test_every_event_is_json_and_points_at_its_words(name):
    game, dice = flyer_env.make_game(name), RandomDice(1)
    episode = Episode(game, dice, narrate=True)
    while not episode.over:
        episode.advance(tuple(map(dice.generator.choice, episode.legal)))
    events = episode.take_events()
    lines, public = game.narrate(events), json.loads(json.dumps(public_events(game, events)))
    assert [each["code"] for each in public] == [event.code for event in events]
    assert [each["facts"] for each in public if each["code"] == "die"] == [f for code, f in events if code == "die"]
    assert {each["line"] for each in public} - {None} == set(range(len(lines)))
    assert all(each["text"] in lines[each["line"]] for each in public if each["line"] is not None)


def test_a_whole_move_plays_as_its_parts_do_or_not_at_all(api):
    whole, in_parts = (post(api, "matches", game="air-war", opponent="scripted", seed=2) for _ in range(2))
    while not whole["choices"][0]["action"].startswith("enter"):
        whole, in_parts = (
            post(api, f"matches/{view['id']}/moves", action=view["choices"][0]["action"]) for view in (whole, in_parts)
        )
    actions, parts = [], [in_parts]
    for _ in range(2):
        actions.append(parts[-1]["choices"][1]["action"])
        parts.append(post(api, f"matches/{in_parts['id']}/moves", action=actions[-1]))
    path = f"matches/{whole['id']}"
    assert refusal(api.post(f"/v1/{path}/moves", json={"action": actions[0], "then": ["loop"]})) == (422, "then")
    assert api.get(f"/v1/{path}").json() == whole
    after = post(api, f"{path}/moves", action=actions[0], then=actions[1:])
    assert (story([after]), after["state"], after["unplayed"]) == (story(parts[1:]), parts[-1]["state"], [])


def test_a_whole_move_cannot_be_used_to_peek(api):
    view = post(api, "matches", seed=1)
    after = post(api, f"matches/{view['id']}/moves", action="track", then=["loop"])
    assert (after["steps"][0]["actions"]["attacker"], after["unplayed"]) == ("track", ["loop"])


def test_each_game_can_be_replayed_and_only_my_matches_are_listed(api):
    other, first = post(api, "matches"), played_out(api, post(api, "matches", seed=1))
    path = f"matches/{first[0]['id']}"
    second = [post(api, f"{path}/games"), post(api, f"{path}/moves", action="climb")]
    for number, views, payoff in ((1, first, first[-1]["payoffs"][0]), (2, second, None)):
        steps = [step for view in views for step in view["steps"]]
        assert api.get(f"/v1/{path}/games/{number}").json() == {"number": number, "payoff": payoff, "steps": steps}
    assert refusal(api.get(f"/v1/{path}/games/3")) == (404, "number")
    listed = api.get("/v1/matches", params={"id": [other["id"], "gone", first[0]["id"]]}).json()
    assert [(each["id"], each["games"], each["over"]) for each in listed] == [
        (first[0]["id"], 2, False),
        (other["id"], 1, False),
    ]
    assert api.get("/v1/matches").json() == []


class Keeper:
    """The store and the workers' jobs, without a server."""

    def __init__(self, matches):
        self.matches = matches

    def __getattr__(self, name):
        return lambda *args: asyncio.run(getattr(self.matches, name)(*args))

    def play(self, job, *args):
        packed, answer = match.packed(job, *args)
        self.save(packed)
        return json.loads(answer)

    def begin(self, setup=DOGFIGHT, opponent="scripted"):
        return self.play(match.begin, setup, None, opponent, 1)

    def move(self, view):
        return self.play(match.move, self.to_play(view["id"]), view["choices"][0]["action"])

    def finish(self, view):
        while not view["over"]:
            view = self.move(view)
        return view

    def kept(self, *views):
        ids = {entry.id for entry in self.entries([view["id"] for view in views])}
        return [view["id"] in ids for view in views]


@contextmanager
def keeper(folder=None, **limits):
    with closing(Matches(Limits(**limits), folder)) as matches:
        yield Keeper(matches)


def test_a_restart_keeps_the_seal_the_dice_and_the_opponents_memory(tmp_path):
    def series(restart):
        with keeper(folder := tmp_path / str(restart)) as store:
            views = [store.begin(opponent="adaptive:0.2")]
        while len((view := views[-1])["payoffs"]) < 3:
            restart and match._memories.clear()
            with keeper(folder) as store:
                assert json.loads(store.view(view["id"])) == view
                views.append(
                    store.play(match.next_game, store.finished(view["id"])) if view["over"] else store.move(view)
                )
            if not view["over"]:
                salt, action = views[-1]["steps"][0]["reveal"]["salt"], views[-1]["steps"][0]["actions"]["defender"]
                assert hashlib.sha256(f"{salt}:{action}".encode()).hexdigest() == view["commitment"]
        return story(views)

    assert series(restart=True) == series(restart=False)


def test_a_finished_games_states_come_back_from_the_store():
    with keeper() as store:
        view = store.finish(store.begin())
        played, game = store.finished(view["id"]), flyer_env.make_game()
        steps = json.loads(store.steps(view["id"], 1))
    assert game.public_state(played.state) == view["state"]
    assert [game.action_names(*turn) for turn in played.turns] == [step["actions"] for step in steps]


def test_only_a_finished_or_abandoned_match_gives_way():
    with keeper(matches=2) as store:
        playing, finished, new = store.begin(), store.finish(store.begin()), store.begin()
        assert store.kept(playing, finished, new) == [True, False, True]
        assert store.steps(finished["id"], 1) == b"[]"
        with pytest.raises(Refusal, match="all the room") as refused:
            store.begin()
        assert refused.value.status == 429
    with keeper(matches=1, idle_seconds=0) as store:
        assert store.kept(store.begin(), store.begin()) == [False, True]


def test_the_file_keeps_to_its_size_and_a_move_without_room_loses_nothing(tmp_path):
    with keeper(tmp_path, match_bytes=55_000) as store:
        views = [store.finish(store.begin()) for _ in range(8)]
        assert store.kept(views[0], views[-1]) == [False, True]
        assert (tmp_path / FILE_NAME).stat().st_size <= 55_000
        view = store.begin()
    with keeper(tmp_path, match_bytes=1) as store:
        with pytest.raises(Refusal, match="all the room"):
            store.move(view)
        assert json.loads(store.view(view["id"])) == view
        assert store.kept(views[-1]) == [True]


def test_of_two_moves_from_one_position_only_the_first_counts():
    with keeper() as store:
        view = store.begin()
        one, other = (store.to_play(view["id"]) for _ in range(2))
        first = store.play(match.move, one, "track")
        with pytest.raises(Refusal, match="another request has played on"):
            store.play(match.move, other, "climb")
        assert json.loads(store.view(view["id"])) == first


def test_a_move_that_cannot_be_saved_can_be_sent_again_and_a_damaged_match_spares_the_rest():
    with keeper() as store:
        view, damaged, execute = store.begin(), store.begin(), store.matches._connection.execute
        execute("UPDATE matches SET record = '{', view = x'00' WHERE id = ?", [damaged["id"]])
        for read in (store.view, store.to_play):
            with pytest.raises(Refusal, match="damaged"):
                read(damaged["id"])
        execute("PRAGMA query_only = ON")
        with pytest.raises(Refusal, match="nothing has changed") as refused:
            store.move(view)
        assert refused.value.status == 503
        execute("PRAGMA query_only = OFF")
        assert store.move(view)["steps"][0]["reveal"]["commitment"] == view["commitment"]


def test_the_matches_that_a_release_stored_are_listed_replayed_and_played_on(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "data" / "released" / "matches-1.sqlite", tmp_path / FILE_NAME)
    with keeper(tmp_path) as store:
        entries = store.entries(store.matches._all("SELECT id FROM matches"))
        assert (len(entries), len({entry.game for entry in entries})) == (7, 6)
        for entry in entries:
            MatchView.model_validate(view := json.loads(store.view(entry.id)))
            steps = [Step.model_validate(step) for step in json.loads(store.steps(entry.id, entry.games))]
            assert len(store.current(entry.id).turns) == len(steps) > 0
            if entry.over:
                assert store.play(match.next_game, store.finished(entry.id))["payoffs"] == view["payoffs"]
            else:
                assert store.move(view)["steps"][0]["reveal"]["commitment"] == view["commitment"]


def changed(file, statement):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.write_text("My army list\n" * 100), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-5000]), "is damaged"),
        (lambda file: changed(file, "PRAGMA user_version = 2"), "upgrade flyer-env"),
        (lambda file: changed(file, "PRAGMA application_id = 7"), "another program's"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(tmp_path, capsys, spoil, cause):
    with keeper(tmp_path) as store:
        store.finish(store.begin())
    spoil(file := tmp_path / FILE_NAME)
    before = file.read_bytes()
    assert main(["serve", "--port", "0", "--data", str(tmp_path)]) == 2
    printed = capsys.readouterr().err
    assert cause in printed and str(file) in printed and printed.count("\n") == 1
    assert file.read_bytes() == before


def test_an_unwritable_folder_is_refused_unless_it_is_only_the_default(tmp_path, capsys, monkeypatch):
    (blocked := tmp_path / "blocked").touch()  # a file in its place stops even root
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_: blocked / "data")
    monkeypatch.setattr("flyer_app.service.server.Server.run", lambda server: server._socket.close())
    monkeypatch.setattr("uvicorn.Config.configure_logging", lambda _: None)  # it would close pytest's streams
    assert main(["serve", "--port", "0", "--data", str(blocked / "data")]) == 2
    assert "cannot be kept here" in capsys.readouterr().err
    assert main(["serve", "--port", "0"]) == 0
    assert "matches end with the server" in capsys.readouterr().err
