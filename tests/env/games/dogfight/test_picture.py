import pytest

from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.picture import HEIGHT, WIDTH
from tests.env.combat.trials import ATTACKER_FIRST, HEAD_ON, JINKED_AT, SIDE_ON, TAILING, attack_state, flyer, gun


@pytest.fixture(scope="module")
def game():
    return Dogfight(flyer(gun(shots=2)), flyer(role="bomber", hull_points=2))


def test_every_difference_in_a_state_shows(game):
    states = [
        game.start(),
        game.parse_state({"phase": "manoeuvre", "distance": 36}),
        game.parse_state({"phase": "range", "winner": "attacker", "lead": False}),
        game.parse_state({"phase": "range", "winner": "attacker", "lead": True}),
        game.parse_state({"phase": "range", "winner": "defender", "lead": True}),
        attack_state(game, distance=60),
        *(attack_state(game, position) for position in (HEAD_ON, SIDE_ON, TAILING, JINKED_AT, {"attacker_turn": 90})),
    ]
    pictures = [game.draw([state]) for state in states]
    assert {(picture.mode, picture.size) for picture in pictures} == {("RGB", (WIDTH, HEIGHT))}
    assert len({picture.tobytes() for picture in pictures}) == len(states)


def test_a_finished_game_keeps_its_last_position_and_shows_the_damage(game):
    near, far = attack_state(game, distance=12), attack_state(game, distance=48)
    endings = game.outcomes(near, ATTACKER_FIRST)
    assert len({game.draw([last, ending]).tobytes() for last in (near, far) for ending in endings}) == 6


@pytest.mark.parametrize("name", ["W" * 100, "雷鹰" * 50, "Буревестник", "صقر", "🚀", "\u0301", "Éclair’s – №1"])
def test_any_name_keeps_to_its_own_half(game, name):
    named = Dogfight(game.flyers[0].changed(name=name), game.flyers[1])
    plain, picture = (each.draw([each.start()]) for each in (game, named))
    other_half = WIDTH // 2, 0, WIDTH, HEIGHT
    assert picture.tobytes() != plain.tobytes()
    assert picture.crop(other_half).tobytes() == plain.crop(other_half).tobytes()
