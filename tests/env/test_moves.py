"""Whole moves are what the real game does with their actions."""

from random import Random

import pytest

from flyer_env import make_game
from flyer_env.dice import RandomDice, RecordedDice
from flyer_env.play.episode import Episode
from flyer_env.play.moves import chosen_move, whole_moves


def decisions(game, seed):
    episode, chance = Episode(game, RandomDice(seed)), Random(seed)
    while not episode.over:
        yield from ((episode.state, seat) for seat in (0, 1) if len(episode.legal[seat]) > 1)
        episode.advance((chance.choice(episode.legal[0]), chance.choice(episode.legal[1])))


@pytest.mark.parametrize("name", ["air-war", "attack-run", "altitude"])
def test_a_listed_move_can_be_played_and_goes_where_it_says(name):
    game, chance, longest = make_game(name), Random(0), 0
    for start, seat in list(decisions(game, 1))[:60]:
        moves = whole_moves(game, start, seat)
        assert len({move.actions for move in moves}) == len(moves)
        for move in chance.sample(moves, min(3, len(moves))):
            state, dice = start, RecordedDice(RandomDice(0))
            for action_name in move.names:
                action = game.action_index(state, seat, action_name)
                state = game.advance(state, (game.wait, action) if seat else (action, game.wait), dice)
            if not move.rolls:
                assert tuple(dice.events[: len(move.events)]) == move.events
            if move.goes_on:
                assert (state.now.unit, state.units[move.unit].heading) == (move.unit, move.heading)
            longest = max(longest, len(move.actions))
    assert longest > 1


def test_a_flier_that_holds_at_high_altitude_stalls():
    game = make_game("altitude")
    moves = (move for state, seat in decisions(game, 0) for move in whole_moves(game, state, seat))
    stall = next(move for move in moves if move.stalls)
    assert stall.names[-1] == "hold"
    assert stall.rolls
    assert len(stall.path) == 1


def test_a_zooming_flyer_that_crosses_an_edge_leaves():
    game = make_game("air-war", scenario="fighter-sweep")
    moves = next(filter(None, (whole_moves(game, *each) for each in decisions(game, 0))))
    assert {move.leaves for move in moves} == {True, False}
    assert all(move.leaves != game.tables.table.holds(move.end) for move in moves)


def test_a_chosen_move_runs_from_the_edge_to_its_end():
    game = make_game("air-war")
    state, seat = next(
        each for each in decisions(game, 1) if any("ENTRY" in move.phases for move in whole_moves(game, *each))
    )
    move = chosen_move(game, state, seat, lambda state: state.options[seat][0])
    assert {"ENTRY", "PIVOT"} <= set(move.phases)
    assert len(move.path) == 2
    assert not move.goes_on


def test_a_dogfight_has_no_moves():
    game = make_game("dogfight")
    assert whole_moves(game, game.start(), 0) == []
    assert chosen_move(game, game.start(), 0, lambda state: 0) is None
