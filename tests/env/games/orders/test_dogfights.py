import pytest

from flyer_env.dice import RecordedDice, Tape
from flyer_env.games.orders.attacks import dogfight_margin
from tests.env.games.orders.positions import Sky, creature, flyer
from tests.env.games.skirmish.table import gun, squad, vehicle

MISS = 1
LEVEL = 3, 4
"""Dice that tie a flyer on Intercept with a like one that has no Order."""


def value(unit, order=None):
    return Sky([flyer("A")], [unit | {"name": "B", "order": order}]).value("B")


@pytest.mark.parametrize(
    ("race", "initiative"),
    [
        *[(race, 3) for race in ("Imperial Human", "Necrons", "Chaos", "Tau")],
        *[("Space Marine", 4), ("Eldar", 4), ("Ork", 2), ("Tau drone", 2)],
    ],
)
def test_the_value_is_ballistic_skill_and_racial_initiative(race, initiative):
    assert value(flyer("B", race=race, bs=5)) == 5 + initiative
    assert value(creature("B", initiative=7)) == 3 + 7


@pytest.mark.parametrize(
    ("order", "human", "ork"),
    [("intercept", 7, 8), ("escort", 7, 8), ("ground attack", 5, 4), ("ram", 6, 5), ("evasive action", 6, 5)],
)
def test_orders_change_the_value_and_double_an_orks_initiative(order, human, ork):
    assert (value(flyer("B"), order), value(flyer("B", race="ork"), order)) == (human, ork)


ROCKET, BOMB, BIG_BOMB = gun("one_use"), gun("bomb"), gun("bomb", heavy_store=True)


@pytest.mark.parametrize(
    ("unit", "less"),
    [
        *[(flyer("B", structure_points=points), less) for points, less in ((1, 0), (2, 1), (3, 1), (4, 2))],
        *[(flyer("B", armour=row), less) for row, less in (("11/10/10", 1), ("10/11/10", 1), ("11/11/10", 2))],
        (flyer("B", armour="14/14/14"), 2),
        (creature("B", wounds=6, toughness=8), 0),
        (creature("B", wounds=8, toughness=9), 3),
        *[(flyer("B", *stores), less) for *stores, less in ((ROCKET, 1), (ROCKET, BOMB, 1), (BIG_BOMB, ROCKET, 2))],
        (flyer("B", ROCKET, fuel_tanks=True), 1),
        (flyer("B", fuel_tanks=True), 1),
        *[(flyer("B", passengers={"models": models, "capacity": 10}), less) for models, less in ((5, 1), (6, 2))],
    ],
)
def test_bulk_stores_and_passengers_lower_the_value(unit, less):
    assert value(unit) == 6 - less


def test_a_spent_store_no_longer_counts():
    sky = Sky([flyer("A", ROCKET)], [flyer("B")]).play("A: Intercept")
    assert sky.value("A") == 6
    assert sky.play("A intercepts B", 6, 1, MISS).value("A") == 7


def test_six_against_seven():
    odds = dogfight_margin.odds(-1, 0)
    wins, losses = (sum(chance for margin, chance in odds.items() if sign * margin > 0) for sign in (1, -1))
    assert (wins, odds[0], losses) == pytest.approx((10 / 36, 5 / 36, 21 / 36))


def duel(*weapons, enemy=None):
    return Sky([flyer("A", *weapons)], [enemy or flyer("B")]).play("A: Intercept")


@pytest.mark.parametrize(("die", "fired"), [(1, 1), (2, 2), (3, 3), (6, 3)])
def test_the_winner_fires_one_weapon_for_each_point(die, fired):
    assert duel(gun(count=3)).play("A intercepts B", die, 1, *[MISS] * fired).left("B")


def test_the_winner_fires_at_the_rear_and_a_tie_at_the_side():
    def after(*dice):
        return duel(gun(strength=6, ap=2), enemy=flyer("B", armour="10/11/9")).play("A intercepts B", *dice).left("B")

    assert after(6, 1, 6, 3, 6) == 0
    assert after(3, 5, 6, 4, MISS) == 1  # its armour total of 41 makes this a tie


def test_the_defender_may_win_and_fire():
    assert not duel().play("A intercepts B", 1, 6, 6, 6, 6).left("A")


def test_in_a_tie_both_fire_one_weapon_at_once():
    sky = duel(gun(count=2, ap=2), enemy=flyer("B", gun(count=2, ap=2))).play("A intercepts B", *LEVEL, *[6] * 6)
    assert (sky.left("A"), sky.left("B")) == (0, 0)


def test_an_interceptor_may_hold_its_fire():
    assert duel().play("hold_fire").state.side == 1


def test_intercept_needs_an_enemy_flyer_in_play_and_nothing_more():
    assert "A: Intercept" not in Sky([flyer("A")], [flyer("B", in_reserve=True)]).options
    assert Sky([flyer("A")], [flyer("B")], out_of_range=[["B", "A"]]).play("A: Intercept").value("A") == 7
    harmless = Sky([flyer("A", gun(strength=1))], [flyer("B")]).play("A: Intercept")
    assert harmless.play("A intercepts B", 6, 1).left("B")


def test_each_later_attacker_rolls_one_more_die_and_keeps_the_best():
    sky = Sky([flyer(name) for name in "ACD"], [flyer("B")]).orders(*(f"{name}: Intercept" for name in "ACD"))
    sky.play("C intercepts B", 6, 1, MISS).play("A intercepts B", 1, 6, 1, MISS)
    assert not sky.play("D intercepts B", 1, 1, 6, 6, 6, 6, 6).left("B")


def test_the_extra_dice_last_only_for_the_turn():
    sky = duel().play("A intercepts B", 6, 1, MISS).orders("B: Evasive Action", "A: Intercept")
    assert sky["B"].attackers == 0


def test_the_extra_dice_wait_for_a_flyer_that_an_escort_holds_up():
    ours = [flyer("A"), flyer("C", gun(strength=4)), vehicle(gun(ap=2, aa_mount=True))]
    enemies = [flyer("E", order="escort", armour="12/12/12"), flyer("B")]
    sky = Sky(ours, enemies, out_of_range=[["A", "E"]]).orders("A: Intercept", "C: Intercept")
    sky.play("A intercepts B", 6, 1, MISS)
    assert [option for option in sky.options if option.startswith("C ")] == ["C intercepts E"]
    assert sky["B"].attackers == 1


def test_escorts_must_be_destroyed_before_any_other_flyer_is_attacked():
    enemies = [flyer("E", order="escort"), flyer("B")]
    sky = Sky([flyer(name, gun(ap=2)) for name in "ACD"], enemies).orders("A: Intercept", "C: Ram", "D: Intercept")
    assert sky.options == ["hold_fire", "A intercepts E", "C rams E", "D intercepts E"]
    assert sky.play("A intercepts E", 6, 1, MISS).options == ["hold_fire", "C rams E", "D intercepts E"]
    assert sky.play("D intercepts E", 6, 6, 1, 6, 6, 6).options == ["hold_fire", "C rams B"]


def test_an_escort_makes_no_attack_and_needs_no_enemy_in_the_air():
    sky = Sky([flyer("A")], [vehicle(gun())]).play("A: Escort")
    assert (sky.state.side, sky["A"].order) == (1, "escort")


def test_a_creature_is_hit_at_one_less_strength_and_one_better_ap_when_tailed():
    def wounds_left(*dice):
        return duel(gun(strength=7, ap=4), enemy=creature("B", save=3)).play("A intercepts B", *dice).left("B")

    assert wounds_left(6, 1, 6, 3) == 4
    assert wounds_left(6, 1, 6, 4) == 3
    assert wounds_left(*LEVEL, 6, 4, 3, MISS) == 4  # in a tie it has its save


# Ramming


@pytest.mark.parametrize(
    ("rammer", "needs"), [(flyer("A"), 5), (flyer("A", race="ork"), 4), (creature("A", toughness=5), 4)]
)
def test_a_ram_needs_five_or_four_for_those_born_to_it(rammer, needs):
    def ram(*dice):
        return Sky([rammer], [flyer("B")]).play("A: Ram").play("A rams B", 6, 1, *dice)

    assert ram(needs - 1).left("B") == 1
    sky = ram(needs, 4, 4)  # with Glancing −1, a 4 would take only a weapon
    assert (sky.left("A"), sky.left("B")) == (3 if "toughness" in rammer else 0, 0)


def test_a_rammed_creature_takes_a_hit_at_strength_nine_with_no_armour_save():
    def wounds_left(die):
        sky = Sky([flyer("A")], [creature("B", toughness=8, save=2)]).play("A: Ram")
        return sky.play("A rams B", 6, 1, 5, 1, die).left("B")

    assert (wounds_left(2), wounds_left(3)) == (4, 3)


def test_a_rammer_that_loses_is_shot():
    assert not Sky([flyer("A")], [flyer("B")]).play("A: Ram").play("A rams B", 1, 6, 6, 6, 6).left("A")


@pytest.mark.parametrize(
    ("target", "dice", "left"),
    [
        (vehicle(name="T", armour="14/14/14"), (5, 5), 0),
        (squad(name="T", toughness=8, save=2), (5, 2, 1, 2, 6, 1, 6, 1, 6, 2), 2),
        (squad(name="T"), (4,), 5),
    ],
)
def test_banzai_strikes_a_ground_unit_and_destroys_the_flyer(target, dice, left):
    sky = Sky([flyer("A")], [target]).play("A: Ram").play("A dives on T", *dice)
    assert (sky.left("A"), sky.left("T")) == (0, left)


# The source's example


def test_the_example_dogfight():
    lascannons, rockets = gun(name="Lascannon", ap=2, count=2), gun("one_use", name="Rocket", strength=8, ap=3, count=2)
    bolter = gun(name="Heavy bolter", strength=5, ap=4, shots=3)
    shootas = gun("twin_linked", name="Big shoota", strength=5, ap=5, shots=3)
    imperials = [
        flyer("One", lascannons, bolter, rockets),
        flyer("Two", bolter, lascannons, rockets, fires_as_listed=True),
        flyer("Three", lascannons, rockets, bolter, fires_as_listed=True),
    ]
    orks = [
        flyer("Fighta", shootas | {"count": 3}, race="ork", bs=2, order="escort"),
        flyer("Bomba", shootas, BIG_BOMB | {"count": 2}, race="ork", bs=2, order="ground attack"),
    ]
    sky = Sky(imperials, orks).orders("One: Intercept", "Two: Intercept", "Three: Intercept")
    assert [sky.value(name) for name in ("One", "Fighta", "Bomba")] == [6, 7, 1]
    assert not any(option.endswith("Bomba") for option in sky.options)

    def told(action, *dice):
        narrator = RecordedDice(Tape(dice))
        sky.game.advance(sky.state, sky.actions(action), narrator)
        sky.play(action, *dice)
        return sky.game.narrate(narrator.events)[1]

    missed = MISS, MISS
    first_blood = 3, 4, MISS, 5, 2, MISS, 6, 5, 4, *missed * 4
    assert told("One intercepts Fighta", *first_blood).endswith("Fighta wins by 2")
    assert sky["One"].body.weapons == (1, 1, 2)

    cover_down = 4, 6, 3, MISS, MISS, 4, 6, 4, 4, 4, 6
    assert told("Two intercepts Fighta", *cover_down).endswith("Two wins by 2")
    assert not sky.left("Fighta")

    assert told("Three intercepts Bomba", 4, 5, 4, 1, 2, 4, 1, 5).endswith("Three wins by 4")
    assert not sky.left("Bomba")
