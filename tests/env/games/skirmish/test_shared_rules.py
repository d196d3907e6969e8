"""The rules that attack runs and altitude share: damage, blasts, room, terrain and choosing weapons."""

import pytest

from flyer_env.datasheets import ignored_in
from flyer_env.dice import odds_of
from flyer_env.errors import InputError
from flyer_env.games.skirmish.aiming import marker_lands, marker_radius
from flyer_env.games.skirmish.markers import sighting_of
from flyer_env.games.skirmish.targeting import aim
from tests.env.games.altitude.positions import ENEMY, OWN, birds, plane, table, terrain
from tests.env.games.attack_run.test_rules import EAST, JET, ON_TARGET, SCATTERS, TANK, on_a_run
from tests.env.games.skirmish.table import gun, squad, vehicle

PENETRATES, GLANCES = (6, 6), (6, 1)
"""A hit, and Strength 9 against armour 10."""
TWO_GUNS = gun(name="Big"), gun(name="Small", strength=5)


def heavy(*weapons, **fields):
    return vehicle(*weapons, **{"structure_points": 3} | fields)


def shot_at(target, *others, **fields):
    return table(vehicle(gun()), target, *others, apart=24, **fields).ask(OWN, "target")


# Lost weapons


def test_the_attacker_chooses_the_lost_weapon_only_where_they_differ():
    t = shot_at(vehicle(*TWO_GUNS)).play("target_1", *GLANCES, 4)
    assert (t.state.now.seat, t.options) == (0, ["weapon_1", "weapon_2"])
    assert t.game.scripted(t.state, 0) == {t.game.actions.index("weapon_1"): 1}
    assert t.play("weapon_2").weapons(ENEMY) == [1, 0]
    assert shot_at(vehicle(gun(count=2))).play("target_1", *GLANCES, 4).weapons(ENEMY) == [1]


def test_a_second_lost_weapon_immobilises_a_vehicle_that_had_one():
    t = table(vehicle(gun(shots=2)), vehicle(gun())).ask(OWN, "target").play("target_1", 6, 6, 1, 4, 1, 4)
    assert (t.weapons(ENEMY), t.unit(ENEMY).immobilised) == ([0], True)


# Super-heavies


@pytest.mark.parametrize(
    ("dice", "field", "value"),
    [
        ((*PENETRATES, 1), "silenced", 1),
        ((*GLANCES, 2), "silenced", 1),
        ((*PENETRATES, 2), "halted", True),
        ((*PENETRATES, 3), "weapons", 0),
        ((*PENETRATES, 4), "slowed", True),
        ((*PENETRATES, 5), "life", 2),
        ((*GLANCES, 6), "life", 2),
        ((*PENETRATES, 6, 5), "life", 1),
    ],
)
def test_a_super_heavy_rolls_on_its_own_table(dice, field, value):
    assert getattr(shot_at(heavy(gun())).play("target_1", *dice).unit(ENEMY), field) == value


def test_a_result_that_cannot_apply_becomes_another():
    assert shot_at(heavy()).play("target_1", *PENETRATES, 1).unit(ENEMY).halted
    assert shot_at(heavy()).play("target_1", *PENETRATES, 3).unit(ENEMY).slowed
    assert shot_at(heavy()).set(ENEMY, slowed=True).play("target_1", *PENETRATES, 4).unit(ENEMY).immobilised
    assert shot_at(heavy()).set(ENEMY, immobilised=True).play("target_1", *PENETRATES, 4).left(ENEMY) == 2


def test_a_silenced_weapon_misses_one_turn_and_a_primary_weapon_may_escape():
    t = shot_at(heavy(*TWO_GUNS)).play("target_1", *PENETRATES, 1).play("weapon_1")
    assert t.lines(ENEMY, OWN) == [1]
    assert t.ask(ENEMY, "target").play("hold").lines(ENEMY, OWN) == [0, 1]
    for face, left in (3, 0), (4, 1):
        assert shot_at(heavy(gun("primary_weapon"))).play("target_1", *PENETRATES, 3, face).weapons(ENEMY) == [left]


@pytest.mark.parametrize("face", [3, 5])
def test_in_the_air_a_2_or_a_4_cancels_the_attack_and_a_second_4_destroys(face):
    t = on_a_run(heavy(gun())).ask(TANK, "flak").play("target_1", *PENETRATES, face)
    assert (t.left(JET), t.unit(JET).can_shoot, t.unit(JET).halted) == (3, False, False)
    assert t.ask(TANK, "flak").play("target_1", *PENETRATES, 5).left(JET) == (0 if face == 5 else 3)


def test_a_super_heavy_that_stood_still_on_the_ground_may_repair():
    t = table(heavy(gun())).set(OWN, weapons=0, slowed=True, immobilised=True)
    assert "repair" not in t.set(OWN, speed=6).ask(OWN, "target").options
    t.set(OWN, speed=0).ask(OWN, "target").play("repair", 5, 4, 6)
    assert (t.unit(OWN).immobilised, t.unit(OWN).slowed, t.weapons(OWN)) == (False, False, [0])
    assert t.ask(OWN, "target").play("repair", 5, 5, 5).weapons(OWN) == [1]
    assert "repair" not in table(plane(gun(), structure_points=3)).set(OWN, weapons=0).ask(OWN, "target").options


@pytest.mark.parametrize(
    ("dice", "left"), [((3,), (2, 1)), ((4, 3, 3, 4, 3), (1, 1)), ((6, 2, 2, 2, 2, 2, 6, 6), (0, 0))]
)
def test_a_super_heavy_destroyed_on_the_ground_may_blow_up(dice, left):
    t = (
        shot_at(heavy(), squad(x=44, models=2), vehicle(x=28))
        .set(ENEMY, life=1)
        .play("target_1", *PENETRATES, 5, *dice)
    )
    assert (t.left(2), t.left(3)) == left


def test_a_super_heavy_fires_everything_on_the_move_and_splits_its_fire():
    guns = gun(arc="turret"), gun(strength=4, shots=2, arc="turret")
    t = table(heavy(*guns), vehicle(), squad(x=50), apart=30).ask(OWN, "walk").play("go_north").play("drive_full")
    assert t.ask(OWN, "target").play("target_1").options == ["hold", "target_2"]
    t.play("target_2", *PENETRATES, 4, 6, 6, 6, 6)
    assert (t.left(1), t.left(2)) == (0, 3)


# Blasts


@pytest.mark.parametrize(
    ("rules", "moved", "wall", "chance"),
    [
        ((), 0, 0, 1 / 2),
        (("ordnance",), 0, 0, 7 / 9),
        (("ordnance",), 6, 0, 17 / 27),
        (("barrage",), 6, 0, 2 / 3),
        (("barrage",), 0, 2, 1 / 2),
        (("barrage", "twin_linked"), 0, 0, 8 / 9),
    ],
)
def test_the_chance_that_a_blast_hits_a_vehicle(rules, moved, wall, chance):
    t = table(vehicle(gun("blast", *rules)), vehicle(), terrain=terrain(36, 12, levels=wall)).set(OWN, speed=moved)
    attack, [line] = aim(t.state, OWN, ENEMY), t.game.units[OWN].guns
    assert attack.weapons
    accuracy = sighting_of(t.state, attack, line).accuracy
    assert odds_of(marker_lands, accuracy, 2 + marker_radius(line))[True] == pytest.approx(chance)


@pytest.mark.parametrize(("inches", "hits"), [(2, 6), (4, 3), (5, 0)])
def test_a_large_blast_hits_more_models_from_within_their_disc(inches, hits):
    t = table(vehicle(gun("blast", "ordnance")), squad(models=10)).ask(OWN, "target")
    assert t.play("target_1", SCATTERS, inches, EAST, *[6] * hits).left(ENEMY) == 10 - hits


def test_the_first_bomb_of_a_battery_hits_a_vehicle_two_times_in_three():
    for inches in range(1, 7):
        t = on_a_run(vehicle(bombs=1)).ask(JET, "target").play("target_1")
        t.play("release_1", SCATTERS, inches, EAST, *[1] * (inches <= 3))
        assert ("nothing is hit" in " ".join(t.told)) == (inches > 3)


def test_bombs_released_together_scatter_once_and_fall_on_or_beside_the_first():
    t = on_a_run(vehicle(bombs=3), squad(models=10, leadership=10)).ask(JET, "target").play("target_1")
    t.play("release_3", ON_TARGET, ON_TARGET, SCATTERS, EAST, *[6] * (3 + 3 + 1), 1, 1)
    assert (t.left(TANK), t.weapons(JET)) == (3, [0])


def test_a_battery_is_rerolled_only_if_all_of_it_is_smart_and_heavy_bombs_fall_apart():
    def chosen(**stores):
        return on_a_run(vehicle(smart_bombs=1, **stores), squad(), short_by=18).ask(JET, "target").play("target_1")

    miss = SCATTERS, 6, EAST
    assert chosen(bombs=1).play("release_1").play("release_1", *miss, ON_TARGET).asked is None
    assert chosen(bombs=1).play("hold").play("release_1", *miss).asked == (JET, "reroll")
    assert chosen(heavy_bombs=1).play("release_1").play("release_1", *miss, *miss).asked == (JET, "reroll")


def test_a_flier_may_save_its_missiles():
    t = table(plane(gun("one_use", count=8))).ask(OWN, "target").play("target_1")
    assert t.play("release_2", 1, 1).weapons(OWN) == [6]


# Vehicles on the ground


@pytest.mark.parametrize(("pace", "fired"), [("hold", [0, 1]), ("drive_6", [1]), ("drive_full", [])])
def test_a_vehicle_fires_less_the_further_it_drives(pace, fired):
    t = table(vehicle(*TWO_GUNS[::-1], heading=0), vehicle(), apart=30)
    assert not t.lines(OWN, ENEMY)
    assert t.ask(OWN, "walk").play("go_north").play(pace).lines(OWN, ENEMY) == fired


# Room and terrain


def test_a_move_stops_an_inch_short_of_an_enemy_and_a_flier_goes_on_to_a_free_spot():
    assert table(squad(), apart=9).ask(OWN, "walk").play("go_north").unit(OWN).y == pytest.approx(10)
    t = table(birds(), birds()).ask(OWN, "level").play("hold").play("straight").play("fly_12")
    assert t.state.gap(OWN, ENEMY) == pytest.approx(1)


@pytest.mark.parametrize(("x", "seen"), [(15, True), (30, False)])
def test_a_solid_piece_hides_what_is_behind_it_and_below_its_top(x, seen):
    t = table(squad(gun(), x=0), birds(x=x), apart=0, terrain=terrain(12, 6, kind="solid", height=4))
    assert bool(t.lines(OWN, ENEMY)) == seen


def test_a_building_blocks_sight_except_from_its_own_roof_and_from_high_above():
    house = terrain(36, 12, levels=2)
    assert not table(squad(gun()), terrain=house).lines(OWN, ENEMY)
    assert table(squad(gun(), y=12), terrain=house).lines(OWN, ENEMY)
    assert table(plane(gun(), altitude="high"), terrain=house).lines(OWN, ENEMY)


def test_terrain_never_hides_a_flyer_on_an_attack_run():
    t = on_a_run(terrain=terrain(36, 18, levels=9))
    assert t.lines(TANK, JET) and t.lines(JET, TANK)


@pytest.mark.parametrize(
    ("shooter", "target", "piece", "cover"),
    [
        (squad, squad(), terrain(36, 18, levels=1), 4),
        (birds, squad(), terrain(36, 18, levels=1), 7),
        (birds, squad(), terrain(36, 18, kind="crater"), 6),
        (squad, vehicle(), terrain(36, 12, kind="wood"), 5),
        (squad, squad(), terrain(36, 6, kind="ruin"), 7),
        (squad, birds(), terrain(36, 12, kind="ruin"), 7),
    ],
)
def test_cover(shooter, target, piece, cover):
    assert aim(table(shooter(gun()), target, terrain=piece).state, OWN, ENEMY).situation.other.cover == cover


@pytest.mark.parametrize(
    ("rules", "dice", "left"), [((), (6, 6, 4), 5), ((), (6, 6, 3), 4), (("ignores_cover",), (6, 6), 4)]
)
def test_a_cover_save_is_taken_whatever_the_ap(rules, dice, left):
    t = table(squad(gun(*rules, ap=1)), squad(save=3), terrain=terrain(36, 18, kind="ruin"))
    assert t.ask(OWN, "target").play("target_1", *dice).left(ENEMY) == left


def test_difficult_ground_slows_infantry_and_may_immobilise_a_vehicle():
    t = table(squad(), terrain=terrain(36, 6, kind="wood")).ask(OWN, "walk")
    assert t.play("go_east", 2, 4).unit(OWN).x == pytest.approx(40)
    t = table(vehicle(), terrain=terrain(42, 6, kind="wood")).ask(OWN, "walk")
    assert t.play("go_east").play("drive_6", 1).unit(OWN).immobilised


@pytest.mark.parametrize(("levels", "inches"), [(0, 6), (1, 5), (2, 2), (3, 1)])
def test_each_level_climbed_costs_three_inches(levels, inches):
    t = table(squad(), terrain=terrain(41, 6, radius=4, levels=levels)).ask(OWN, "walk")
    assert t.play("go_east").unit(OWN).x == pytest.approx(36 + inches)


@pytest.mark.parametrize(("levels", "charges"), [(2, True), (3, False)])
def test_troops_cannot_charge_a_roof_more_than_two_levels_up(levels, charges):
    t = table(squad(), apart=4, terrain=terrain(36, 10, levels=levels)).ask(OWN, "assault")
    assert ("target_1" in t.options) == charges


@pytest.mark.parametrize("piece", [{"levels": 2, "kind": "wood"}, {"height": 3}])
def test_terrain_that_contradicts_itself_is_refused(piece):
    with pytest.raises(InputError, match="kind"):
        table(squad(), terrain=terrain(1, 1, **piece))


def test_weapon_rules_that_are_not_played_are_named():
    armed = vehicle(gun("skyfire", "laser", "melta"))
    assert [each.rule for each in ignored_in(on_a_run(None, armed).game)] == ["skyfire", "laser"]
    assert [each.rule for each in ignored_in(table(armed).game)] == ["skyfire"]
