import random
import re

import pytest

from flyer_env.datasheets import Datasheet, roster_ids
from flyer_env.dice import RandomDice, RecordedDice, Tape
from flyer_env.games.dogfight import Dogfight
from tests.env.combat.trials import ATTACKER_FIRST, attack_state, flyer, gun


class CountedDice(RandomDice):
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
        silent, told = CountedDice(seed), RecordedDice(RandomDice(seed))
        assert played(game, silent, seed) == played(game, told, seed)
        assert [int(face) for face in re.findall(r"\[(\d)\]", "\n".join(game.narrate(told.events)))] == silent.faces
        assert silent.generator.random() == told.dice.generator.random()


def story(faces, defender):
    game, dice = Dogfight(flyer(gun(ap=2)), defender), RecordedDice(Tape(faces))
    game.advance(attack_state(game), ATTACKER_FIRST, dice)
    return "\n".join(game.narrate(dice.events))


@pytest.mark.parametrize(
    ("face", "place"), [(1, "friendly territory"), (2, "mid-air"), (5, "mid-air"), (6, "enemy territory")]
)
def test_a_destroyed_flyer_falls(face, place):
    told = story([3, 4, 6, face], flyer(name="Target", hull_points=3))
    assert "exploded" in told
    assert told.endswith(f"Target falls: [{face}], in {place}")


def test_a_lost_weapon_is_named():
    assert "Bomb rack lost" in story([3, 4, 4, 0], flyer(gun("bomb", name="Bomb rack"), hull_points=3))


ROLL_OFF = re.compile(r"advantage is ([+-]\d+).*roll-off \[(\d)\], against \[(\d)\]\n(.*) wins")
PENETRATION = re.compile(r"S(\d+) against armour (\d+): ((?:(?:rending )?\[\d\], )+)(no effect|glances|penetrates)")


def stories(game, count):
    for seed in range(count):
        played(game, dice := RecordedDice(RandomDice(seed)), seed)
        yield "\n".join(game.narrate(dice.events))


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("skill", ["swift_interceptor", "duellist", "keen_hunter", "headlong_charge"])
def test_the_narrated_sums_give_the_winner(skill, seat):
    game = Dogfight(*(flyer(skills=[skill] * (each == seat)) for each in (0, 1)))
    rolls = [found for told in stories(game, 150) for found in ROLL_OFF.findall(told)]
    assert len(rolls) > 50
    for advantage, own, other, winner in rolls:
        margin = int(advantage) + int(own) - int(other)
        assert margin and winner == ("Plain (Attacker)" if margin > 0 else "Plain (Defender)")


@pytest.mark.parametrize("rule", ["lance", "gauss", "ordnance", "melta", "rending"])
def test_the_narrated_dice_give_the_penetration(rule):
    game = Dogfight(flyer(gun(rule, "skyfire", strength=7, shots=4)), flyer(armour="14/13/10", hull_points=9))
    checked = 0
    for told in stories(game, 60):
        for strength, armour, dice, result in PENETRATION.findall(told):
            faces = list(map(int, re.findall(r"\d", dice)))
            margin = int(strength) + (max if "higher of two" in told else sum)(faces) - int(armour)
            glances = margin == 0 or ("at least glances" in told and 6 in faces)
            assert result == ("penetrates" if margin > 0 else "glances" if glances else "no effect")
            checked += 1
    assert checked > 20


@pytest.mark.parametrize(
    ("shooter", "position", "words"),
    [
        (flyer(gun(arc="hull")), {"attacker_turn": 90}, "No weapon bears."),
        (flyer(gun(range=12)), {}, "No weapon that bears is in range."),
        (flyer(gun("ordnance")), {}, "No weapon that bears and is in range can Snap Shoot."),
        (flyer(gun(), condition={"lost": ["Gun"]}), {}, "Every weapon that could fire is lost or spent."),
        (flyer(gun("blast")), {}, "No weapon can hit a flyer."),
        (flyer(gun(strength=4)), {}, "No weapon can hurt the target."),
        (flyer(), {}, "It has no weapons."),
        (
            flyer(gun(arc="hull"), gun("bomb", name="Bomb")),
            {"attacker_turn": 90},
            "No weapon bears (Gun does not bear; Bomb cannot hit a flyer).",
        ),
    ],
)
def test_a_flyer_that_fires_nothing_says_why(shooter, position, words):
    game, dice = Dogfight(shooter, flyer(name="Target")), RecordedDice(Tape([]))
    game.advance(attack_state(game, position), ATTACKER_FIRST, dice)
    assert f"Plain fires. {words}" in game.narrate(dice.events)


def test_two_flyers_of_one_name_are_told_apart():
    game = Dogfight(flyer(gun("gets_hot")), flyer(gun()))
    assert game.title == "Plain (Attacker) against Plain (Defender)"
    assert not any(re.search(r"Plain(?! \((Attack|Defend)er\))", told) for told in stories(game, 50))
