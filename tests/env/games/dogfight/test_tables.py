"""The three tables, and what their winners may choose."""

from itertools import product

import pytest
from pytest import approx

from flyer_env.errors import InputError
from flyer_env.games.dogfight import Dogfight
from flyer_env.rules.condition import Crew
from tests.env.combat.trials import CONTESTED, HEAD_ON, flyer, gun, kills

INTERCEPTION, MANOEUVRE = {"phase": "interception"}, {"phase": "manoeuvre", "distance": 24}


def winners(game, public, picks, state=None):
    outcomes = game.outcomes(state or game.parse_state(public), picks)
    after = {(game.public_state(each)["winner"], game.public_state(each)["lead"]): p for each, p in outcomes.items()}
    assert len(after) == len(outcomes)
    return after


def choices(game, public, seat):
    state = game.parse_state(public)
    return [game.action_name(state, seat, action) for action in game.legal_actions(state, seat)]


@pytest.fixture(scope="module")
def even():
    return Dogfight(flyer(), flyer())


@pytest.mark.parametrize("public", [INTERCEPTION, MANOEUVRE])
def test_the_pattern_of_a_table(even, public):
    wins = [
        sum(chance for (winner, _), chance in winners(even, public, picks).items() if winner == "attacker")
        for picks in product(range(3), repeat=2)
    ]
    assert wins == approx([1, 0.5, 0, 0, 1, 0.5, 0.5, 0, 1])


@pytest.mark.parametrize(("public", "bonus_pick"), [(INTERCEPTION, 2), (MANOEUVRE, 0)])
@pytest.mark.parametrize("pick", range(3))
def test_only_the_bonus_cell_adds_a_die(even, public, bonus_pick, pick):
    with_die = {("attacker", True): 5 / 6, ("attacker", False): 1 / 6}
    assert winners(even, public, (pick, pick)) == approx(with_die if pick == bonus_pick else {("attacker", False): 1})


@pytest.mark.parametrize(("public", "stat"), [(INTERCEPTION, "pursuit"), (MANOEUVRE, "agility")])
@pytest.mark.parametrize(
    ("own", "expected"),
    [
        (4, {("attacker", False): 21 / 31, ("defender", False): 10 / 31}),
        (5, {("attacker", True): 26 / 32, ("defender", False): 6 / 32}),
        (1, {("attacker", False): 6 / 32, ("defender", True): 26 / 32}),
        (9, {("attacker", True): 1}),
    ],
)
def test_a_contest_adds_the_stat_and_its_dice_never_give_the_lead(public, stat, own, expected):
    assert winners(Dogfight(flyer(**{stat: own}), flyer()), public, CONTESTED) == approx(expected)


@pytest.mark.parametrize("public", [INTERCEPTION, MANOEUVRE])
def test_a_high_altitude_fighter_has_one_more_of_both(public):
    game = Dogfight(flyer(rules=["high_altitude_fighter"]), flyer())
    assert winners(game, public, CONTESTED)["attacker", False] == approx(21 / 31)


def test_a_stunned_flyer_has_no_pursuit(even):
    attacker, defender = even.start().conditions
    state = even.begin((attacker, defender._replace(crew=Crew.STUNNED)))
    assert winners(even, None, (0, 0), state) == {("attacker", True): 1}


def test_the_pattern_of_the_attack_table():
    sure = flyer(gun("skyfire", strength=12, shots=20))
    first = [kills(sure, sure, HEAD_ON, picks=picks) for picks in product(range(3), repeat=2)]
    assert first == approx([1, 0.5, 0, 0, 1, 0.5, 0.5, 0, 1], abs=1e-6)


@pytest.mark.parametrize(
    ("own", "other", "first"),
    [("fighter", "attack", 1), ("attack", "bomber", 1), ("bomber", "fighter", 0), ("bomber", "bomber", 0.5)],
)
def test_role_settles_a_contested_attack(own, other, first):
    flyers = (flyer(gun("skyfire", strength=12, shots=20), role=role) for role in (own, other))
    assert kills(*flyers, HEAD_ON, picks=CONTESTED) == approx(first, abs=1e-6)


def test_the_names_of_the_picks(even):
    attack = {"phase": "attack", "distance": 24, "attacker_turn": 0, "defender_turn": 0, "jinking": None}
    names = [" ".join(choices(even, public, seat)) for public in (INTERCEPTION, MANOEUVRE, attack) for seat in (0, 1)]
    assert names == [
        "track climb pursue",
        "head_for_the_clouds loop dive",
        "wingover snap_turn side_slip",
        "circle barrel_roll stall",
        "roll_left tail roll_right",
        "break_left hold_steady break_right",
    ]


@pytest.mark.parametrize(
    ("public", "lead", "expected"),
    [
        ({"phase": "range"}, False, [*(f"range_{inches}" for inches in (24, 30, 36, 42, 48)), "disengage"]),
        ({"phase": "range"}, True, [*(f"range_{inches}" for inches in range(12, 61, 6)), "disengage"]),
        ({"phase": "pivot", "distance": 24}, False, ["pivot_0", "pivot_30", "pivot_90", "jink"]),
        ({"phase": "pivot", "distance": 24}, True, ["pivot_0", "pivot_30", "pivot_90", "pivot_180", "jink"]),
    ],
)
def test_a_winner_chooses_while_the_loser_waits(even, public, lead, expected):
    public = public | {"winner": "defender", "lead": lead}
    assert choices(even, public, 1) == expected
    assert choices(even, public, 0) == ["wait"]


@pytest.mark.parametrize(
    ("winner", "choice", "change"),
    [
        (0, "pivot_90", {"defender_turn": 90}),
        (1, "pivot_180", {"attacker_turn": 180}),
        (0, "jink", {"jinking": "attacker"}),
        (1, "jink", {"jinking": "defender"}),
    ],
)
def test_the_winner_turns_the_loser_or_jinks_itself(even, winner, choice, change):
    state = even.parse_state({"phase": "pivot", "distance": 18, "winner": even.seats[winner], "lead": True})
    actions = tuple(even.action_index(state, seat, choice if seat == winner else "wait") for seat in (0, 1))
    (after,) = even.outcomes(state, actions)
    level = {"phase": "attack", "distance": 18, "attacker_turn": 0, "defender_turn": 0, "jinking": None}
    assert even.public_state(after) == level | change


@pytest.mark.parametrize(
    ("public", "field"),
    [
        ({"phase": "manoeuvre"}, "distance"),
        ({"phase": "manoeuvre", "distance": 25}, "distance"),
        ({"phase": "manoeuvre", "distance": 66}, "distance"),
        ({"phase": "interception", "lead": True}, "lead"),
        ({"phase": "range", "winner": "nobody", "lead": False}, "winner"),
        (
            {"phase": "attack", "distance": 24, "attacker_turn": 45, "defender_turn": 0, "jinking": None},
            "attacker_turn",
        ),
        ({"phase": "attack", "distance": 24, "attacker_turn": 30, "defender_turn": 30, "jinking": None}, "only one"),
        ({"phase": "over"}, "phase"),
        ({"phase": "Over", "attacker_hull_points": 1}, "state"),
        ({"phase": "OVER"}, "over"),
    ],
)
def test_an_impossible_state_is_refused(even, public, field):
    with pytest.raises(InputError, match=field):
        even.parse_state(public)
