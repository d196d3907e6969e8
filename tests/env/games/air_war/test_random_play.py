"""Whole battles, with every choice made at random, in plain Python."""

import json
from itertools import combinations

import pytest

from flyer_env.dice import RandomDice, RecordedDice
from flyer_env.engine.narration import narrated
from flyer_env.games.air_war import build
from flyer_env.games.air_war.briefs import MISSIONS
from flyer_env.games.air_war.state import Phase

MOST_DECISIONS = 5000
MID_MOVE = Phase.PIVOT, Phase.MOVE, Phase.BREAK_POINT, Phase.BREAK_TURN, Phase.CARRY_ON
ZOOMING_LIMITS = 18, 36 + 3 + 12
"""The most is a drilled Wing's, as it swoops."""


def check_room(state):
    profiles = state.tables.profiles
    moving = state.now.unit if not state.over and state.now.phase in MID_MOVE else None
    standing = [number for number, unit in enumerate(state.units) if unit.on_table and number != moving]
    for one, other in combinations(standing, 2):
        assert state.gap(one, other) > (profiles[one].seat != profiles[other].seat) - 1e-5, (one, other)
    for number in standing:
        unit = state.units[number]
        assert state.tables.table.holds(unit.at) and unit.hull_points
        if state.zooms(number) and unit.flown and not unit.sped:
            assert ZOOMING_LIMITS[0] <= unit.flown <= ZOOMING_LIMITS[1]


def play_at_random(game, seed):
    chance = RandomDice(seed)
    dice, state = RecordedDice(chance), game.start()
    for _ in range(MOST_DECISIONS):
        state = game.advance(state, tuple(map(chance.generator.choice, state.options)), dice)
        check_room(state)
        assert game.parse_state(json.loads(json.dumps(game.public_state(state)))) == state
        if state.over:
            return state, narrated(dice.events, game.wording, game.named)
    pytest.fail("the battle has no end")


@pytest.mark.parametrize("scenario", [*MISSIONS, *(f"random:{number}" for number in range(6))])
def test_a_battle_ends_with_no_overlap_and_can_be_stored_and_told(scenario):
    game = build(scenario, hints=False)
    state, story = play_at_random(game, 0)
    assert story[-1] == "The battle is over." and 1 <= state.turn <= game.scenario.turns
