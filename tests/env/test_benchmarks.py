"""The named sets of Dogfights."""

import hashlib
from itertools import islice
from statistics import fmean

import numpy as np
import pytest

import flyer_env
from flyer_agents.random_flyers import random_datasheet
from flyer_env import InputError, MaskedActionWarning, benchmarks
from flyer_env.datasheets import Role
from flyer_env.datasheets.roster import forge_world_ids
from flyer_env.datasheets.weapon import Mount
from flyer_env.invented import random_pairs

SETS = {name: flyer_env.benchmark_matchups(name) for name in benchmarks.SETS}


def profile(flyer):
    weapons = sorted((each.range or 0, str(each.strength), each.count, each.arc, each.rules) for each in flyer.weapons)
    stats = flyer.pursuit, flyer.agility, flyer.bs, flyer.armour.front, flyer.armour.rear, flyer.hull_points
    return repr((flyer.role, stats, flyer.rules, weapons))


def profiles(pairs):
    return [tuple(map(profile, pair)) for pair in pairs]


def test_the_sets_never_change():
    """Published scores are on these. To change a generator, give its set a new name."""
    digests = {name: hashlib.md5(repr(profiles(pairs)).encode()).hexdigest()[:8] for name, pairs in SETS.items()}
    assert digests == {"train": "3a6cdaa9", "test": "84bad666", "forge-world": "1435e0f7", "invented": "23426015"}


def test_no_test_set_has_a_matchup_that_trains():
    trained = {*profiles(SETS["train"]), *profiles(islice(random_pairs(random_datasheet, "training 0"), 200))}
    for name in "test", "forge-world", "invented":
        assert trained.isdisjoint(profiles(SETS[name]))


def test_the_sets_cover_every_forge_world_flyer_role_and_mount():
    for seat in zip(*SETS["forge-world"], strict=True):
        assert sorted(flyer.id for flyer in seat) == sorted(forge_world_ids() * 4)
    invented = [flyer for pair in SETS["invented"] for flyer in pair]
    assert {flyer.role for flyer in invented} == set(Role)
    assert {weapon.arc for flyer in invented for weapon in flyer.weapons} == set(Mount)


@pytest.fixture
def few(monkeypatch):
    monkeypatch.setattr(benchmarks, "_games", lambda name: flyer_env.make_games(matchups=SETS[name][:3]))


@pytest.mark.usefixtures("few")
def test_a_grade_is_the_mean_exploitability_of_a_set():
    grades = flyer_env.benchmark("rookie")
    assert list(grades) == ["train", "test", "forge-world", "invented"]
    for name, grade in grades.items():
        assert 0 < grade == pytest.approx(fmean(flyer_env.exploitability("rookie", *pair) for pair in SETS[name][:3]))


@pytest.mark.usefixtures("few")
def test_it_takes_a_function_and_warns_of_its_masked_picks():
    with pytest.warns(MaskedActionWarning):
        grade = flyer_env.benchmark(lambda seen, masks: np.full(masks.shape, 1 / masks.shape[1]), "test")
    assert grade == pytest.approx(flyer_env.benchmark("uniform", ["test"]))
    with pytest.raises(InputError, match="no fixed policy"):
        flyer_env.benchmark("adaptive")


def test_an_unknown_set_is_refused():
    with pytest.raises(InputError, match="forge-world"):
        flyer_env.benchmark("blind", ["forgeworld"])
