"""Every game's commented scenario, as people save it and as they spoil it."""

import copy
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flyer_env import InputError, make_game
from flyer_env.dice import RandomDice
from flyer_env.documents import read_file
from flyer_env.play.episode import Episode

CONFIGS = Path(__file__).parents[3] / "configs"
GAMES = "aces-high", "air-war", "attack-run", "orders", "altitude"
SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "  \r\n").encode(),
    "capitals": lambda text: re.sub(r"\b[a-z_]+(?=: )", lambda key: key[0].upper(), text).encode(),
    "quoted numbers": lambda text: re.sub(r"(?<=: )(\d+)(?=[,}\s])", r'"\1"', text).encode(),
    "inch marks": lambda text: re.sub(r"(range: \d+)", r"\1”", text).encode(),
}
ODD = [None, -1, 0, 1, 2, 7, 50, 10**9, 0.5, float("nan"), True, "", "x", "D6", "D", "-", [], {}, [[]], {"name": "x"}]


def played(game, seed):
    episode = Episode(game, dice := RandomDice(seed), narrate=True)
    while not episode.over:
        assert all(abs(episode.observation(seat)).max() <= 1 for seat in (0, 1))
        episode.advance(tuple(map(dice.generator.choice, episode.legal)))
    assert episode.payoff(0) == -episode.payoff(1)
    return game.narrate(episode.narrator.events)


def places(value):
    """Every container in a document, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [place for key in keys for place in [(value, key), *places(value[key])]]


@pytest.mark.parametrize("name", GAMES)
def test_a_scenario_is_the_same_however_it_is_saved(name, tmp_path):
    clean = CONFIGS / f"{name}.yaml"
    expected = make_game(name, scenario=clean)
    for way, save in SAVED.items():
        (file := tmp_path / f"{way}.yaml").write_bytes(save(clean.read_text(encoding="utf-8")))
        assert (game := make_game(name, scenario=file)).scenario == expected.scenario, way
    assert played(game, 0) == played(expected, 0)


@pytest.mark.parametrize("name", GAMES)
@given(choose=st.randoms(use_true_random=True))
def test_any_value_in_any_field_is_refused_in_one_line_or_plays_to_the_end(name, choose):
    fields = copy.deepcopy(read_file(CONFIGS / f"{name}.yaml"))
    holder, key = choose.choice(places(fields))
    holder[key] = choose.choice(ODD)
    try:
        game = make_game(name, scenario=fields)
    except InputError as error:
        assert 0 < len(str(error)) < 400 and "\n" not in str(error)
    else:
        assert played(game, choose.getrandbits(32))
