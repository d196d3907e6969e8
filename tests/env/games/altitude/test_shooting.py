import pytest

from flyer_env.dice import Tape
from flyer_env.games.altitude.shooting import spot_hidden
from flyer_env.games.skirmish.targeting import aim
from tests.env.games.altitude.positions import ENEMY, OWN, birds, plane, table, terrain
from tests.env.games.skirmish.table import gun, squad, vehicle

BOLTER, LASGUN, FLAK = gun(name="Bolter"), gun(name="Lasgun"), gun("aa_mount")
EAST = 360


def shot(weapon, target, place, speed=0, shooter="ground", large=False, bs=3, **fields):
    """What the die needs, the inches added, one hit in how many, and whether it only glances."""
    own = (plane if large else birds)(weapon, bs=bs)
    t = table(own, target, **fields).put(OWN, shooter).put(ENEMY, place, speed=speed)
    [line], profile, situation = t.lines(OWN, ENEMY), t.state.tables.profiles[OWN], aim(t.state, OWN, ENEMY).situation
    sighting = profile.sighting(profile.guns[line], situation.own, situation.other)
    return sighting.accuracy.aim.needs, sighting.extra_range, sighting.divisor, sighting.glancing_only


# At Attack Altitude


@pytest.mark.parametrize("shooter", ["ground", "attack"])
@pytest.mark.parametrize(("size", "needs"), [(1, 5), (2, 4), (3, 3)])
def test_size_changes_the_roll_by_one(shooter, size, needs):
    assert shot(BOLTER, birds(size=size), "attack", shooter=shooter) == (needs, 0, 1, False)


@pytest.mark.parametrize(("speed", "needs"), [(11, 3), (12, 4), (23, 4), (24, 5)])
def test_each_full_twelve_inches_is_minus_one(speed, needs):
    assert shot(BOLTER, birds(), "attack", speed, bs=4)[0] == needs


def test_lasers_ignore_speed():
    assert shot(BOLTER, birds(size=1), "attack", 12)[0] == 6
    assert shot(LASGUN, birds(size=1), "attack", 12)[0] == 5
    assert shot(gun("laser"), birds(), "attack", 24)[0] == 4
    assert shot(gun(name="Plasma blaster"), birds(), "attack", 24)[0] == 6


def test_a_roll_needs_two_at_best_and_six_at_worst():
    assert shot(BOLTER, plane(), "attack", bs=5)[0] == 2
    assert shot(BOLTER, birds(size=1), "attack", 24, bs=1)[0] == 6


@pytest.mark.parametrize("large", [False, True])
def test_a_low_flier_shoots_as_if_on_the_ground(large):
    assert shot(BOLTER, squad(), "ground", shooter="attack", large=large) == (4, 0, 1, False)


@pytest.mark.parametrize(("levels", "added"), [(0, 6), (1, 3), (2, 0), (3, 0)])
def test_low_velocity_weapons_add_three_inches_a_level(levels, added):
    assert shot(gun("low_velocity"), birds(), "attack", terrain=terrain(36, 6, levels=levels))[1] == added


@pytest.mark.parametrize(("apart", "reaches"), [(6, True), (7, False)])
def test_a_flamer_is_a_low_velocity_weapon(apart, reaches):
    assert bool(table(squad(gun("template", range=None)), birds(), apart=apart).lines(OWN, ENEMY)) == reaches


# Up to High Altitude


@pytest.mark.parametrize(("reach", "fires"), [(20, True), (19, False)])
def test_high_altitude_adds_twelve_inches(reach, fires):
    assert bool(table(squad(gun(range=reach)), plane(altitude="high")).lines(OWN, ENEMY)) == fires


@pytest.mark.parametrize("shooter", ["ground", "attack"])
def test_a_small_high_flier_is_hit_only_on_a_six(shooter):
    assert shot(LASGUN, birds(), "high", shooter=shooter, bs=5) == (6, 12, 2, False)


@pytest.mark.parametrize(("size", "hits"), [(2, 2), (1, 1)])
def test_five_hits_on_a_small_high_flier_count_as_two_or_one(size, hits):
    t = table(squad(gun(count=6)), birds(size=size, altitude="high")).ask(OWN, "target")
    assert t.play("target_1", 6, 6, 6, 6, 6, 5, *[6] * hits).left(ENEMY) == 5 - hits


def test_a_units_hits_are_halved_together():
    t = table(squad(BOLTER, LASGUN), birds(altitude="high")).ask(OWN, "target")
    assert t.play("target_1", 6, 6, 6).left(ENEMY) == 4


@pytest.mark.parametrize(("speed", "needs"), [(0, 3), (12, 3), (13, 4), (24, 4), (25, 5)])
def test_a_slow_large_high_flier_is_hit_by_skill_without_a_bonus(speed, needs):
    assert shot(BOLTER, plane(), "high", speed, bs=4) == (needs, 12, 1, False)
    assert shot(LASGUN, plane(), "high", speed, bs=4)[0] == 3


def test_attack_run_speed_means_sixes_and_glancing_hits():
    assert shot(LASGUN, plane(), "run", 30, bs=5) == (6, 12, 1, True)
    t = table(vehicle(LASGUN), plane(gun())).put(ENEMY, "run", speed=30).ask(OWN, "target")
    assert t.kill_chance("target_1", ENEMY) == pytest.approx(1 / 18)


def test_very_high_terrain_is_targeted_as_high_altitude():
    assert shot(BOLTER, squad(), "ground", terrain=terrain(36, 18, levels=4)) == (6, 12, 2, False)
    assert shot(BOLTER, squad(), "ground", terrain=terrain(36, 18, levels=3)) == (4, 0, 1, False)
    assert shot(BOLTER, birds(), "high", terrain=terrain(36, 6, levels=4)) == (4, 0, 1, False)


# From High Altitude


@pytest.mark.parametrize("place", ["ground", "attack"])
@pytest.mark.parametrize(("size", "divisor"), [(1, 3), (2, 2), (3, 1)])
def test_a_small_flier_shoots_down_badly(place, size, divisor):
    assert shot(gun(count=3), birds(size=size), place, shooter="high", bs=5) == (6, 12, divisor, False)


@pytest.mark.parametrize("shooter", ["high", "run"])
def test_a_large_flier_shoots_down_at_its_skill(shooter):
    assert shot(BOLTER, squad(), "ground", shooter=shooter, large=True) == (4, 0, 1, False)


def test_high_fliers_shoot_each_other_normally():
    assert shot(BOLTER, birds(), "high", shooter="high") == (4, 0, 1, False)
    assert shot(BOLTER, plane(), "high", shooter="high") == (3, 0, 1, False)
    assert shot(BOLTER, plane(), "run", 30, shooter="high") == (6, 0, 1, True)


def test_two_fliers_at_attack_run_speed_fire_at_the_same_moment():
    t = table(plane(gun()), plane(gun())).put(OWN, "run", speed=30).put(ENEMY, "run", speed=30)
    t.ask(OWN, "run_target").play("target_1", 6, 6, 6, 6, 6, 6)
    assert (t.left(OWN), t.left(ENEMY)) == (0, 0)
    assert "S1 Tank fires at the same moment." in t.told
    t = table(plane(gun()), plane(gun())).put(OWN, "run", speed=30).put(ENEMY, "high")
    assert t.ask(OWN, "run_target").play("target_1", 1).left(OWN)


def test_two_runners_exchange_fire_once_in_a_game_turn():
    t = (
        table(plane(gun(), altitude="high"), plane(gun(), altitude="high"))
        .ask(OWN, "run_target")
        .play("target_1", 1, 1)
    )
    assert t.ask(ENEMY, "run_target").options == ["hold"]
    assert t.play("hold").ask(ENEMY, "run_target").options == ["hold", "target_1"]


def test_a_template_needs_a_six_against_attack_run_speed():
    t = table(plane(gun("template"), altitude="high", speed=24), plane(gun(), altitude="high"), apart=8)
    assert t.ask(OWN, "target").kill_chance("target_1", ENEMY) == pytest.approx(1 / 18)


def hiding(own=None, apart=20):
    return table(
        own or squad(gun()), squad(gun(), hidden=True), apart=apart, terrain=terrain(36, 6 + apart, kind="wood")
    )


def test_hidden_infantry_is_no_target_until_it_moves_or_fires():
    assert not hiding().lines(OWN, ENEMY)
    assert hiding().ask(ENEMY, "walk").play("go_east", 1, 1).lines(OWN, ENEMY)
    assert hiding().ask(ENEMY, "target").play("target_1", 1).lines(OWN, ENEMY)


@pytest.mark.parametrize(("own", "gap", "found"), [(squad, 6, 1), (squad, 7, 0), (birds, 12, 1), (birds, 13, 0)])
def test_an_enemy_that_comes_near_finds_hidden_infantry(own, gap, found):
    t = hiding(own(gun()), gap + 4)
    spot_hidden(t.state, Tape(()))
    assert len(t.lines(OWN, ENEMY)) == found


@pytest.mark.parametrize(("place", "heading", "fires"), [("high", 45, False), ("run", 45, True), ("run", 0, False)])
def test_an_aircraft_fires_forward_and_pivots_only_on_a_run(place, heading, fires):
    assert bool(table(plane(gun())).put(OWN, place, heading=heading).lines(OWN, ENEMY)) == fires


# Anti-aircraft mounts


@pytest.mark.parametrize(("size", "needs"), [(1, 5), (2, 4), (3, 3)])
def test_an_aa_mount_ignores_speed_but_not_size(size, needs):
    assert shot(FLAK, birds(size=size), "attack", 24) == (needs, 0, 1, False)


def test_an_aa_mount_fires_high_at_its_skill():
    flak = gun("aa_mount", count=3)
    assert shot(flak, birds(size=1), "high", 24) == (4, 12, 3, False)
    assert shot(flak, birds(), "high", 24) == (4, 12, 2, False)
    assert shot(flak, plane(), "high", 25) == (4, 12, 1, False)
    assert shot(flak, plane(), "run", 30) == (4, 12, 1, True)


def test_an_aa_mount_fires_at_the_air_or_the_ground_in_one_turn():
    t = table(vehicle(gun("aa_mount", count=2)), birds(), squad()).ask(OWN, "target")
    assert t.options == ["hold", "target_1", "target_2"]
    assert t.step("target_2", 1, 1).asked == (ENEMY, "level")


def test_a_heavy_weapon_traverses_more_than_90_degrees_only_on_an_aa_mount():
    assert table(squad(gun("heavy", "aa_mount"), heading=225)).lines(OWN, ENEMY)
    assert table(squad(gun("heavy"), heading=180)).lines(OWN, ENEMY)
    t = table(squad(gun("heavy"), heading=225))
    assert not t.lines(OWN, ENEMY)
    assert t.ask(OWN, "target").play("hold").lines(OWN, ENEMY)  # it has turned, ready for the next turn


def test_infantry_that_move_fire_no_heavy_weapon():
    assert not table(squad(gun("heavy"))).ask(OWN, "walk").play("go_north").lines(OWN, ENEMY)


# Area weapons


def blast(*rules, place="attack", **fields):
    """A flock, with infantry beneath it and a second flock 5 inches to the east."""
    enemies = birds(altitude=place, models=3), squad(), birds(altitude=place, x=41, models=3)
    return table(vehicle(gun("blast", *rules)), *enemies, **fields).ask(OWN, "target")


def survivors(t):
    return t.left(1), t.left(2), t.left(3)


def test_a_blast_that_hits_a_flier_spares_the_ground_beneath():
    assert survivors(blast().play("target_1", 4, 6, 6, 6)) == (0, 5, 3)


def test_a_blast_that_misses_explodes_only_on_something_solid():
    assert survivors(blast().play("target_1", 3, 4, EAST)) == (3, 5, 3)
    house = terrain(40, 18, levels=2)
    assert survivors(blast(terrain=house).play("target_1", 3, 4, EAST, 6, 6, 6)) == (3, 5, 0)


def test_a_blast_that_misses_a_high_flier_never_explodes():
    assert survivors(blast(place="high", terrain=terrain(40, 18, levels=3)).play("target_1", 5, 1, EAST)) == (3, 5, 3)


def test_an_aa_blast_scatters_and_catches_fliers_at_that_altitude():
    t = blast("aa_mount", "barrage").play("target_1", 1, 5, EAST, 6, 6, 6)
    assert survivors(t) == (3, 5, 0)


# Dropping things


def overflight(weapon, place="attack", x=36, y=12, target=None, high_drops=False, **fields):
    t = table(birds(weapon, **fields), (target or squad()) | {"x": x, "y": y}, high_drops=high_drops)
    return t.put(OWN, place, 36, 24, origin=(36, 6), speed=18).ask(OWN, "target")


GRENADE = gun("bomb", range=None, strength=6)


@pytest.mark.parametrize(
    ("x", "y", "reaches"),
    [(36, 12, True), (44, 12, True), (45, 12, False), (36, 32, True), (36, 33, False), (36, 4, False)],
)
def test_things_are_dropped_on_the_path_or_thrown_six_inches_ahead_or_aside(x, y, reaches):
    assert bool(overflight(GRENADE, x=x, y=y).lines(OWN, ENEMY)) == reaches


def test_a_dropped_grenade_that_misses_deviates_one_die():
    assert overflight(GRENADE).play("target_1", 4, 6, 6, 6).left(ENEMY) == 2
    assert overflight(GRENADE).play("target_1", 3, 3, EAST, 6).left(ENEMY) == 4
    assert overflight(GRENADE).play("target_1", 3, 4, EAST).left(ENEMY) == 5


@pytest.mark.parametrize(("strength", "left"), [(4, 4), (3, 5)])
def test_a_stone_has_its_droppers_strength_and_no_area(strength, left):
    stone = gun("bomb", "stone", range=None, strength=None)
    assert overflight(stone, strength=strength).play("target_1", 4, 3).left(ENEMY) == left


def test_nothing_is_dropped_on_a_flier_or_from_the_ground():
    assert not overflight(GRENADE, target=birds()).lines(OWN, ENEMY)
    assert not overflight(GRENADE, "ground").lines(OWN, ENEMY)


def test_dropping_from_high_altitude_takes_bomb_sights():
    assert not overflight(GRENADE, "high").lines(OWN, ENEMY)
    assert overflight(GRENADE, "high", bomb_sights=True).play("target_1", 5, 6, 6, 6).left(ENEMY) == 2


def test_a_scenario_may_allow_blind_drops_at_one_in_twelve():
    def dropped(*dice):
        return overflight(GRENADE, "high", high_drops=True, bs=5).play("target_1", *dice).left(ENEMY)

    assert dropped(6, 4, 6, 6, 6) == 2
    assert dropped(6, 3, 2, 2, EAST) == dropped(5, 2, 2, EAST) == 5
