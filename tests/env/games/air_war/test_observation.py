"""The air war's observation misses nothing, and means the same in every scenario."""

import numpy as np

from flyer_env import make_game, make_games
from flyer_env.games.air_war.state import NO_FIGHT, Phase, Place
from tests.env.games.observed import changed, played_states, unobserved

MISSIONS = ["fighter-sweep", "tactical-strike", "lightning-assault", "munitions-drop", "crashing-thunder"]
ANYWHERE = "place hull_points weapons crew used ability carrier killed blooded losses returning supply studied_by"


def can_matter(state, number, name):
    if state.fight != NO_FIGHT and number is None:
        return name == "turn"
    if number is None:
        return name not in ("options", "fight", "now.other") and (
            name != "now.phase" or state.now.phase != Phase.SET_UP
        )
    unit = state.units[number]
    if name == "path":
        return number == state.now.unit
    if name == "leads":
        return unit.pattern != "none"
    return unit.hull_points > 0 and (unit.place is Place.TABLE or name in ANYWHERE.split())


def test_changing_any_field_that_can_matter_changes_the_observation():
    games = [make_game("air-war", scenario=each, hints=False) for each in [None, "configs/air-war.yaml", *MISSIONS]]
    missed, constant = unobserved(games, can_matter, tries=2)
    assert not missed
    assert not constant & {"x", "heading", "weapons", "hovering", "pattern", "carrier", "losses", "drops", "mysteries"}


def test_turning_an_enemy_flyer_changes_the_observation():
    game, turned = make_game("air-war", hints=False), 0
    for state in played_states(game, 3):
        for enemy in state.tables.sides[1].flyers:
            if state.units[enemy].on_table:
                about = changed(state, (enemy, "heading"), (state.units[enemy].heading + 180) % 360)
                assert not np.array_equal(game.observe(state, 0), game.observe(about, 0))
                turned += 1
    assert turned


def test_an_input_keeps_its_meaning_when_scenarios_are_mixed():
    alone, mixed = make_game("air-war", scenario=MISSIONS[1]), make_games("air-war", scenario=MISSIONS)[1]
    seen = [dict(zip(game.inputs, game.observe(game.start(), 0), strict=True)) for game in (alone, mixed)]
    assert len(seen[1]) > len(seen[0])
    assert seen[1] == dict.fromkeys(seen[1], 0) | seen[0]


def test_other_units_are_placed_as_the_acting_one_sees_them():
    game, checked = make_game("air-war", hints=False), 0
    for state in played_states(game, 3):
        step = state.now
        if step.unit < 0 or step.seat < 0 or not state.units[step.unit].on_table:
            continue
        actor, seen = state.units[step.unit], dict(zip(game.inputs, game.observe(state, step.seat), strict=True))
        for row, enemy in enumerate((state.units[each] for each in state.tables.sides[1 - step.seat].units), 1):
            gap = complex(enemy.x - actor.x, enemy.y - actor.y)
            if enemy.on_table and abs(gap) > 2:
                bearing, aspect = np.angle(gap) - np.radians(actor.heading), np.angle(-gap) - np.radians(enemy.heading)
                shown = [seen[f"enemy.{row}.{column}"] for column in ("ahead", "left", "nearness", "aspect")]
                expected = [np.cos(bearing), np.sin(bearing), 12 / (12 + abs(gap)), np.cos(aspect)]
                assert np.allclose(shown, expected, atol=0.01)
                checked += 1
    assert checked
