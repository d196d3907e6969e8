import random
import re

import pytest

from flyer_env.datasheets import Datasheet, roster_ids
from flyer_env.dice import NarratedDice, RandomDice, ScriptedDice
from flyer_env.games.dogfight import Dogfight
from tests.env.combat.trials import ATTACKER_FIRST, attack_state, flyer, gun


class RecordedDice(RandomDice):
    def __init__(self, seed):
        super().__init__(seed)
        self.faces = []

    def roll(self, why="", sides=6, needs=0):
        self.faces.append(super().roll(why, sides))
        return self.faces[-1]


def played(game, dice, seed):
    players, history = random.Random(seed), [game.start()]
    while not game.is_over(state := history[-1]):
        actions = tuple(players.choice(game.legal_actions(state, seat)) for seat in (0, 1))
        history.append(game.advance(state, actions, dice))
    return history


@pytest.mark.parametrize("attacker", roster_ids())
def test_narration_tells_every_die_and_changes_nothing(attacker):
    game = Dogfight(Datasheet.load(attacker), Datasheet.load("sun-shark"))
    for seed in range(20):
        silent, told = RecordedDice(seed), NarratedDice(RandomDice(seed))
        assert played(game, silent, seed) == played(game, told, seed)
        assert [int(face) for face in re.findall(r"\[(\d)\]", "\n".join(told.lines))] == silent.faces
        assert silent.fraction() == told.fraction()


def story(faces, defender):
    game, dice = Dogfight(flyer(gun(ap=2)), defender), NarratedDice(ScriptedDice(faces))
    game.advance(attack_state(game), ATTACKER_FIRST, dice)
    return "\n".join(dice.lines)


@pytest.mark.parametrize(
    ("face", "place"), [(1, "friendly territory"), (2, "mid-air"), (5, "mid-air"), (6, "enemy territory")]
)
def test_a_destroyed_flyer_falls(face, place):
    told = story([3, 4, 6, face], flyer(name="Target", hull_points=3))
    assert "exploded" in told
    assert told.endswith(f"Target falls: [{face}], in {place}")


def test_a_lost_weapon_is_named():
    assert "Bomb rack lost" in story([3, 4, 4, 0], flyer(gun("bomb", name="Bomb rack"), hull_points=3))
