import pytest

from tests.env.games.altitude.positions import ENEMY, OWN, birds, plane, table
from tests.env.games.skirmish.table import gun, squad, vehicle

MISS, KILL = (1,), (6, 6)
STANDS, BREAKS = (3, 4), (4, 4)
ONE = {"models": 1, "wounds": 3}


def charge(own, enemy, place=None, other=None, climbed=0, speed=0, apart=6):
    t = table(own, enemy, apart=apart)
    t.put(OWN, place or t.place(OWN), climbed=climbed).put(ENEMY, other or t.place(ENEMY), speed=speed)
    return t.ask(OWN, "assault")


@pytest.mark.parametrize(
    ("place", "climbed", "reached"),
    [
        ("ground", 0, ["ground", "attack"]),
        ("ground", -1, ["ground"]),
        ("attack", 0, ["ground", "attack", "high", "run"]),
        ("attack", 1, ["ground", "attack"]),
        ("attack", -1, ["attack"]),
        ("high", 0, ["attack", "high", "run"]),
        ("high", 1, ["high", "run"]),
        ("run", 0, []),
    ],
)
def test_the_levels_that_a_flier_can_charge(place, climbed, reached):
    levels = "ground", "attack", "high", "run"
    assert [other for other in levels if charge(birds(), birds(), place, other, climbed).options[1:]] == reached


@pytest.mark.parametrize("target", [birds(), plane()])
def test_troops_that_cannot_fly_cannot_charge_fliers(target):
    assert charge(squad(jump=True), target).options == ["hold"]
    assert charge(squad(), target, other="ground").options == ["hold", "target_1"]


def test_a_charge_is_six_inches_and_vehicles_make_none():
    assert charge(birds(), squad(), apart=11).options == ["hold"]
    assert charge(plane(), birds()).options == []


@pytest.mark.parametrize(("own", "other", "needs"), [(4, 3, 3), (3, 3, 4), (3, 6, 4), (3, 7, 5)])
def test_weapon_skill_sets_the_roll_to_hit(own, other, needs):
    def dice_used(*dice):
        return charge(birds(ws=own, **ONE), squad(ws=other, **ONE)).play("target_1", *dice, *MISS).left(ENEMY)

    assert dice_used(needs - 1) == dice_used(needs, 1) == 3  # only a hit goes on to the roll to wound


def test_blows_fall_by_initiative_and_equals_strike_together():
    def fight(initiative, *dice):
        t = charge(birds(models=1, initiative=initiative), birds(models=1)).play("target_1", *dice)
        return t.left(OWN), t.left(ENEMY)

    assert fight(4, *KILL) == (1, 0)
    assert fight(2, *KILL) == (0, 1)
    assert fight(3, *KILL, *KILL) == (0, 0)


def test_a_unit_that_fights_on_the_wing_strikes_first():
    t = charge(birds(models=1, initiative=1), squad(models=1, initiative=10)).play("target_1", *KILL)
    assert (t.left(OWN), t.left(ENEMY), t.unit(OWN).foe) == (1, 0, -1)


@pytest.mark.parametrize(
    ("place", "other", "blows"), [("ground", "ground", 2), ("attack", "ground", 1), ("ground", "attack", 1)]
)
def test_only_a_charge_on_foot_has_a_bonus(place, other, blows):
    t = charge(birds(initiative=4, **ONE), birds(**ONE), place, other)
    assert t.play("target_1", *[6] * blows, *[6] * blows, *MISS, *STANDS).left(ENEMY) == 3 - blows


def test_a_drawn_combat_goes_on_in_each_turn_and_nobody_shoots_into_it():
    t = charge(birds(gun(), **ONE), squad(gun(), **ONE)).play("target_1", *MISS, *MISS)
    assert not t.lines(OWN, ENEMY)
    assert t.ask(OWN, "level").play("hold").asked is None
    assert t.ask(ENEMY, "assault").options == ["target_1"]
    assert t.play("target_1", *KILL, *MISS, *STANDS).unit(ENEMY).foe == OWN  # the flier still struck first


@pytest.mark.parametrize(("rout", "y"), [(STANDS, 34), ((*BREAKS, 2, 3, 4), 25)])
def test_a_flier_beaten_from_the_ground_goes_high_and_a_rout_moves_it_three_dice(rout, y):
    t = charge(birds(y=30, **ONE), squad(y=36, **ONE)).play("target_1", *MISS, *KILL, *rout)
    assert (t.place(OWN), t.unit(OWN).foe, t.unit(ENEMY).foe) == ("high", -1, -1)
    assert (t.unit(OWN).at, t.unit(ENEMY).at) == (pytest.approx((36, y)), (36, 36))


def test_a_flier_beaten_by_a_flier_goes_up_or_down():
    t = charge(birds(initiative=4, **ONE), birds(**ONE)).step("target_1", *KILL, *MISS, *STANDS)
    assert (t.asked, t.options, t.unit(OWN).foe) == ((ENEMY, "fall_back"), ["climb", "dive"], -1)
    assert t.play("dive").place(ENEMY) == "ground"
    t = charge(birds(initiative=4, **ONE), birds(**ONE), "high", "high").play("target_1", *KILL, *MISS, *STANDS)
    assert t.ask(ENEMY, "fall_back").options == ["dive"]


def test_troops_on_foot_that_fail_a_rout_test_fall_back_two_dice():
    t = charge(birds(**ONE), squad(**ONE)).play("target_1", *KILL, *MISS, *BREAKS, 2, 3)
    assert (t.unit(ENEMY).at, t.unit(ENEMY).foe) == (pytest.approx((36, 17)), -1)


@pytest.mark.parametrize(
    ("target", "speed", "chance"),
    [
        (vehicle(), 0, 1),
        (vehicle(), 6, 1 / 2),
        (vehicle(), 7, 1 / 6),
        (plane(), 6, 1 / 2),
        (vehicle(skimmer=True), 0, 1 / 6),
    ],
)
def test_a_vehicle_is_harder_to_strike_the_faster_it_moved(target, speed, chance):
    t = charge(birds(models=1, strength=10), target, speed=speed)
    t.set(ENEMY, immobilised=True)  # so that every result but Stunned destroys it
    assert t.kill_chance("target_1", ENEMY) == pytest.approx(chance * 5 / 6)


def test_a_vehicle_at_attack_run_speed_is_struck_on_a_six_and_only_glanced():
    t = charge(birds(models=1, strength=10), plane(gun()), "high", "run", speed=30)
    assert t.kill_chance("target_1", ENEMY) == pytest.approx(1 / 6 * 2 / 6)
