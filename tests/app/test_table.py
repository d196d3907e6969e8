"""What a player is told of a table: questions, odds, warnings and the score."""

import io
from functools import cache
from random import Random

import pytest

from flyer_app.cli import main
from flyer_app.service.decision import open_decision
from flyer_app.table import air_war_words, board_of, position_of, reader_of, skirmish_words
from flyer_app.table.forecast import forecast
from flyer_app.table.reader import short_names
from flyer_env import make_game
from flyer_env.dice import RandomDice
from flyer_env.games.air_war import score
from flyer_env.games.air_war.state import DECISIONS, Phase
from flyer_env.play.episode import Episode
from flyer_env.play.moves import phase_of

MISSIONS = "fighter-sweep", "tactical-strike", "lightning-assault", "munitions-drop", "crashing-thunder"
BATTLES = [
    *((game, None) for game in ("air-war", "attack-run", "altitude")),
    *(("air-war", scenario) for scenario in (*MISSIONS, "configs/air-war-sky.yaml")),
]
DUEL = {
    "blue": {"flyers": [{"datasheet": "stormhawk", "x": 30, "y": 6}]},
    "red": {"flyers": [{"datasheet": "dakkajet", "x": 30, "y": 46, "heading": 270}]},
}


@cache
def played(name, scenario):
    game, chance = make_game(name, **{"scenario": scenario} if scenario else {}), Random(1)
    episode = Episode(game, RandomDice(1))
    while not episode.over:
        episode.advance((chance.choice(episode.legal[0]), chance.choice(episode.legal[1])))
    return game, episode.history


@pytest.mark.parametrize(("name", "scenario"), BATTLES)
def test_the_lines_of_the_score_add_up_to_the_games_own(name, scenario):
    game, history = played(name, scenario)
    for state in history[::-10]:
        totals = [sum(line.points for line in lines) for lines in position_of(game, state).scores]
        if scenario in MISSIONS:
            assert totals == [score.points_won(state, seat, score.held(state)[seat]) for seat in (0, 1)]
        else:
            assert (totals[0] - totals[1]) / state.tables.stake == pytest.approx(game.payoff(state))
    assert position_of(game, history[-1]).verdict
    assert all(board_of(game).briefs)


def test_every_kind_of_decision_has_a_question():
    unasked = {Phase.SET_UP, Phase.REGROUP, Phase.DOGFIGHT}
    assert {*air_war_words._QUESTIONS, *unasked} == set(range(DECISIONS))
    for name in ("attack-run", "altitude"):
        game = played(name, None)[0]
        assert {phase.name for phase in game.phases if phase < game.tables.decisions} <= set(skirmish_words._QUESTIONS)


@pytest.mark.parametrize(("name", "scenario"), BATTLES[:3])
def test_every_choice_is_told_apart_and_can_be_reached_on_the_board(name, scenario):
    game, history = played(name, scenario)
    firsts = {phase_of(game, state.now): state for state in history[-2::-1] if state.decides(0) or state.decides(1)}
    firsts.pop("DOGFIGHT", None)
    for state in firsts.values():
        decision = open_decision(game, state, int(state.decides(1)))
        moves, labels = decision.pointing.moves, [choice.label for choice in decision.choices]
        assert decision.question.endswith("?")
        assert len(set(labels)) == len(labels)
        assert all(move.handle for move in moves if move.way)
        unreached = {choice.action for choice in decision.choices} - {move.actions[0] for move in moves}
        leaves = {choice.action for choice in decision.choices if choice.warnings}
        assert unreached - leaves <= set(decision.pointing.aims)


def test_a_stall_is_warned_of_as_a_whole_move_and_as_its_last_step():
    game, history = played("altitude", None)
    state = next(state for state in history if state.decides(0))
    stalls = [move for move in open_decision(game, state, 0).pointing.moves if "stalls" in "".join(move.warnings)]
    assert {move.actions[0] for move in stalls} == {"hold", "dive"}
    for name in stalls[0].actions[:-1]:
        state = game.advance(state, (game.action_index(state, 0, name), game.wait), RandomDice(0))
    warned = {choice.action: choice.warnings for choice in open_decision(game, state, 0).choices}
    assert warned["hold"] == stalls[0].warnings
    assert warned["fly_24"] == []


def test_the_odds_of_a_shot_agree_with_its_closed_form_and_fall_with_a_jink():
    game = make_game("air-war", scenario=DUEL)
    episode, reader = Episode(game, RandomDice(0)), reader_of(game)
    while phase_of(game, episode.state.now) != "JINK":
        episode.advance(tuple(next(iter(game.scripted(episode.state, seat))) for seat in (0, 1)))
    state, (_, seat, target, shooter) = episode.state, episode.state.now
    jinking, steady = (forecast(reader, state, seat, [action], target).fates[target] for action in episode.legal[seat])
    assert 0 < jinking.destroyed < steady.destroyed < steady.harmed
    assert reader.harm(state, shooter, target) / 2 < steady.mean_loss < reader.harm(state, shooter, target) + 0.2


def test_short_names_keep_their_numbers_and_stay_apart():
    names = ["Stormtalon Gunship 1", "Stormtalon Gunship 2", "Space Marine Scouts", "Space Marine Devastators"]
    assert short_names(names) == ["Stormtalon 1", "Stormtalon 2", *names[2:]]


def test_the_terminal_asks_the_same_questions(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * 500))
    assert main(["play", "--game", "altitude", "--agents", "human", "scripted", "--seed", "0"]) == 0
    told = " ".join(capsys.readouterr().out.split())
    assert "Where does F1 Thunderbolt fly?" in told
    assert "It stalls and falls" in told
    assert "F1 Thunderbolt destroyed" in told.split("Second scores")[1]
