"""Ace skills, Wing Leader abilities and the elective rules, in a lone Dogfight."""

import pytest
from pytest import approx

import flyer_env
from flyer_env.datasheets import Datasheet
from flyer_env.datasheets.skills import FACTIONS, SKILLS, roll_ace_skill, roll_wing_leader
from flyer_env.dice import Tape, odds_of
from flyer_env.games.dogfight import Dogfight, Options
from tests.env.combat.trials import ATTACKER_FIRST, DEFENDER_FIRST, HEAD_ON, attack_state, dies, flyer, gun, kills

HITS, HARMS = 4 / 6, 4 / 6
"""BS 4, and Strength 9 against armour 12."""


@pytest.mark.parametrize(
    ("skill", "chance"),
    [
        ("crack_shot", 5 / 6 * HARMS),
        ("calculated_shot", 5 / 6 * HARMS),
        ("spotter", 5 / 6 * HARMS),
        ("second_shot", 8 / 9 * HARMS),
        ("guided_wing", 7 / 9 * HARMS),
        ("armour_hunter", HITS * 7 / 9),
        ("harder_hitting", HITS * 5 / 6),
        ("extra_shot", 1 - (1 - HITS * HARMS) ** 2),
        ("sword_and_shield", 3 / 6 * HARMS + 1 / 6 * 35 / 36),
    ],
)
def test_skills_that_shoot(skill, chance):
    assert kills(flyer(gun(), skills=[skill]), flyer()) == approx(chance)


@pytest.mark.parametrize(
    ("skill", "chance"),
    [
        ("hard_target", HITS * HARMS * 4 / 6),
        ("foresight", HITS * HARMS * 4 / 6),
        ("deflector_field", HITS * HARMS * 5 / 6),
        ("close_shroud", HITS * HARMS * 4 / 6),
        ("bolted_plates", HITS * 2 / 6),
        ("warded_hull", HITS * (1 / 6 + 3 / 6 / 2)),
    ],
)
def test_skills_that_protect(skill, chance):
    assert kills(flyer(gun()), flyer(skills=[skill]), distance=18) == approx(chance)


def test_skills_with_a_condition():
    assert kills(flyer(gun()), flyer(skills=["close_shroud"]), distance=24) == approx(HITS * HARMS)
    assert kills(flyer(gun(range=18), skills=["longer_range"]), flyer()) == approx(HITS * HARMS)
    saved_twice = flyer(skills=["second_save"], invulnerable_save=4)
    assert kills(flyer(gun()), saved_twice) == approx(HITS * HARMS / 4)
    assert kills(flyer(gun(strength=6)), flyer(skills=["holds_together"])) == approx(HITS / 6 * 4 / 6)
    assert dies(flyer(gun()), flyer(gun(), skills=["last_volley"])) == approx(HITS * HARMS)


def test_an_unshakeable_pilot_replies_at_full_skill():
    def reply(**fields):
        return dies(flyer(gun(strength=8, ap=5)), flyer(gun(), hull_points=3, **fields))

    assert reply(skills=["unshakeable"]) > reply()


@pytest.mark.parametrize(
    ("skill", "stats"),
    [
        ("advanced_flying_manoeuvres", {"agility": 3}),
        ("keen_hunter", {"pursuit": 4, "agility": 3}),
        ("duellist", {"agility": 4}),
        ("relentless_pursuit", {"pursuit": 4}),
        ("driven_wing", {"pursuit": 4}),
    ],
)
def test_skills_that_are_worth_just_their_stats(skill, stats):
    def value(**fields):
        own = {"based_on": "stormtalon", "pursuit": 3, "agility": 2}
        return flyer_env.solve(own | fields, "razorwing").value

    assert value(skills=[skill]) == approx(value(**stats)) != value()


def test_the_other_skills_of_pursuit():
    def value(enemy, **fields):
        return flyer_env.solve({"based_on": "stormtalon", "pursuit": 3} | fields, enemy).value

    assert value("heldrake", skills=["relentless_pursuit"]) == approx(value("heldrake", pursuit=5))
    assert value("razorwing", pursuit=4) < value("razorwing", skills=["swift_interceptor"])
    game = Dogfight(flyer(gun(), skills=["headlong_charge"]), flyer(), Options())
    (state,) = game.outcomes(game.start(), ATTACKER_FIRST)
    assert (state.phase, state.distance) == ("manoeuvre", 24)


@pytest.mark.parametrize("faction", FACTIONS)
def test_each_factions_row_has_three_results(faction):
    odds = odds_of(roll_wing_leader, flyer(), faction)
    assert set(odds) <= set(SKILLS)
    assert sorted(odds.values()) == approx([1 / 9] * 3 + [1 / 3] * 2 if faction == "Orks" else [1 / 3] * 3)


def test_a_wazbom_has_its_own_row():
    assert set(odds_of(roll_wing_leader, Datasheet.load("wazbom"))) == {"longer_range", "harder_hitting", "extra_shot"}


def test_the_ace_table():
    rolled = [roll_ace_skill(Tape([face]), flyer(), "Necrons") for face in range(1, 7)]
    assert rolled == [
        "calculated_shot", "second_save", "self_repair", "crack_shot", "hard_target", "advanced_flying_manoeuvres",
    ]  # fmt: skip
    assert roll_ace_skill(Tape([4]), flyer(), "Necrons", held=["crack_shot"]) == "hard_target"
    assert roll_ace_skill(Tape([]), flyer(), "Necrons", held=rolled) is None


def elected(attacker, action, **position):
    """The chances that the Attacker kills and dies, when it makes this choice for its volley."""
    game = Dogfight(attacker, flyer(), Options(electives=True))
    (state,) = game.outcomes(attack_state(game, **position), ATTACKER_FIRST)
    odds = game.outcomes(state, (game.action_index(state, 0, action), game.wait))
    return [sum(chance for end, chance in odds.items() if not end.conditions[seat].hull_points) for seat in (1, 0)]


def test_daemonforge_re_rolls_penetration_at_a_risk():
    assert elected(flyer(gun(), rules=["daemonforge"]), "daemonforge") == approx([HITS * 8 / 9, 1 / 6])
    assert elected(flyer(gun(), rules=["daemonforge"]), "use_nothing") == approx([HITS * HARMS, 0])


def test_a_markerlight_hit_adds_one_bs_even_to_snap_shots():
    marked = flyer(gun("markerlight", name="Light", strength=None), gun())
    assert elected(marked, "markerlight")[0] == approx((HITS * 5 / 6 + 2 / 6 * HITS) * HARMS)
    assert elected(marked, "markerlight", position=HEAD_ON)[0] == approx((1 / 6 * 2 / 6 + 5 / 6 * 1 / 6) * HARMS)
    doubled = marked.with_skills("double_markerlights")
    assert elected(doubled, "markerlight", position=HEAD_ON)[0] == approx((1 / 6 * 3 / 6 + 5 / 6 * 1 / 6) * HARMS)


def test_gets_hot_glances_the_firer_on_a_one_and_then_one_to_three():
    assert dies(flyer(gun("gets_hot")), flyer(), picks=DEFENDER_FIRST, electives=True) == approx(1 / 12)
    assert dies(flyer(gun("gets_hot", "twin_linked")), flyer(), electives=True) == approx(2 / 6 / 12)
    assert dies(flyer(gun("gets_hot")), flyer()) == approx(1 / 12)


def test_rokkit_boostaz_give_pursuit_six_and_agility_one():
    boosted = flyer_env.solve({"based_on": "dakkajet", "rules": ["rokkit_boostaz"]}, "valkyrie", electives=True)
    plain = flyer_env.solve({"based_on": "dakkajet", "rules": [], "pursuit": 6, "agility": 1}, "valkyrie")
    assert boosted.choices[0].values["rokkit_boostaz"] == approx(plain.value)


def test_electives_only_append_to_the_spaces():
    plain, elective = (flyer_env.make_game("dogfight", electives=on) for on in (False, True))
    assert elective.actions[:19] == plain.actions and elective.fields[: len(plain.fields)] == plain.fields
