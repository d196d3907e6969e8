"""Elective rules act whether or not the players are asked about them."""

import pytest
from pytest import approx

import flyer_env
from flyer_env.datasheets import Datasheet
from flyer_env.dice import RandomDice, RecordedDice, odds_of
from flyer_env.exact import graph_of
from flyer_env.games.dogfight import Dogfight
from flyer_env.opponents.basic import Uniform
from flyer_env.opponents.saved import SavedAgent
from flyer_env.rules.condition import Condition
from tests.env.combat.trials import ATTACKER_FIRST, DEFENDER_FIRST, attack_state, flyer, gun, kills, without_electives
from tests.env.games.dogfight.test_narration import played

EVERYTHING = flyer(
    gun("markerlight", name="Light", strength=None),
    gun("gets_hot"),
    rules=["daemonforge", "rokkit_boostaz"],
    skills=["last_volley"],
    hull_points=2,
)
MATCHUPS = [
    ("heldrake", "stormwolf"),
    ("crimson-hunter", "heldrake"),
    ("heldrake", "heldrake"),
    ("wazbom", "stormhawk"),
    ("heldrake", "wazbom"),
    ("wazbom", "wazbom"),
    ("sun-shark", "valkyrie"),
    ("heldrake", "sun-shark"),
    (EVERYTHING, flyer(gun(), hull_points=2)),
]


@pytest.mark.parametrize("pair", MATCHUPS)
def test_the_value_is_the_same_whoever_chooses(pair):
    value = flyer_env.solve(*pair, electives=True).value
    assert flyer_env.solve(*pair).value == approx(value, abs=1e-11)
    assert flyer_env.solve(*pair, game="tactics").value == approx(value, abs=1e-11)


def test_daemonforge_counts_by_default():
    assert flyer_env.solve("heldrake", "stormwolf").value == approx(0.0699, abs=1e-4)
    assert flyer_env.solve(without_electives("heldrake"), "stormwolf").value == approx(0.0404, abs=1e-4)


def test_a_rule_is_used_only_where_it_pays():
    assert kills(flyer(gun(), rules=["daemonforge"], hull_points=4), flyer()) == approx(2 / 3 * 8 / 9)
    assert kills(flyer(gun(), rules=["daemonforge"]), flyer()) == approx(2 / 3 * 2 / 3)


@pytest.mark.parametrize("picks", [ATTACKER_FIRST, DEFENDER_FIRST])
@pytest.mark.parametrize("attacker", [EVERYTHING, flyer(gun(), rules=["daemonforge"], hull_points=2)])
def test_the_dice_have_the_exact_odds(attacker, picks):
    game = Dogfight(attacker, flyer(gun("blast"), gun("one_use"), hull_points=2), keep=lambda left: Condition(left[0]))
    lone, state = Dogfight(*game.flyers), attack_state(game)
    rolled = odds_of(lambda dice: game.advance(state, picks, dice))
    assert game.outcomes(state, picks) == approx(rolled)
    assert lone.outcomes(state, picks) == approx(rolled)


@pytest.mark.parametrize(
    ("attacker", "words"),
    [
        ("heldrake", "uses its daemonforge"),
        ("wazbom", "uses its rokkit boostaz"),
        ("sun-shark", "uses its markerlight"),
    ],
)
def test_the_narration_tells_of_each_use_and_no_player_is_asked(attacker, words):
    game, dice = flyer_env.make_game(attacker=attacker, defender="stormhawk"), RecordedDice(RandomDice(0))
    for seed in range(30):
        played(game, dice, seed)
    assert any(words in line for line in game.narrate(dice.events))
    assert game.signature == flyer_env.make_game().signature
    public = [game.public_state(state) for state in graph_of(game).states[: graph_of(game).unfinished]]
    assert public[0] == {"phase": "interception"}
    assert {state["phase"] for state in public} == {"interception", "range", "manoeuvre", "pivot", "attack"}
    assert not any("condition" in field for state in public for field in state)
    assert len(graph_of(game).states) <= game.size()


@pytest.mark.parametrize("pair", [("wazbom", "stormhawk"), ("stormhawk", "wazbom"), ("heldrake", "heldrake")])
def test_a_table_saved_when_the_rules_were_off_still_plays(pair):
    before = Dogfight(*map(without_electives, pair))
    saved = SavedAgent.of_table(Uniform(before).table(), before)
    saved.header.trained_on = " against ".join(Datasheet.load(name).name for name in pair)
    assert flyer_env.exploitability(saved, *pair) == approx(flyer_env.exploitability("uniform", *pair), abs=1e-6)
