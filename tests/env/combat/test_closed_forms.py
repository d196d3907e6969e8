"""The closed forms that kernels use for hints and to choose weapons, against the exact odds of the dice rules."""

import random
from collections import Counter
from functools import cache
from itertools import product

import pytest
from pytest import approx

from flyer_env.combat.gunnery import Gunnery
from flyer_env.datasheets import Facing
from flyer_env.datasheets.rules import FLYER_RULES, WEAPON_RULES
from flyer_env.datasheets.skills import SKILLS
from flyer_env.dice import NEVER, Amount, odds_of, then
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.observation import work_out_firepower
from flyer_env.rules import chances
from flyer_env.rules.armour import Punch, penetrate
from flyer_env.rules.choice import best_choice
from flyer_env.rules.condition import at_start, defences
from flyer_env.rules.damage import land
from flyer_env.rules.firing import Firing, attack_of
from flyer_env.rules.gun import STRENGTH_D, working_of
from flyer_env.rules.hitting import SURE, Scatter, aim, hit_chances, mean_hits, shoot
from flyer_env.rules.sheet import sheet_of
from flyer_env.rules.volley import marker_hits
from flyer_env.rules.wounds import Wound, slaying_chance, slays
from tests.env.combat.trials import flyer, gun, whole

LEFT_OUT = {"rerolls_first_miss", "armourbane_on_six", "keeps_hull_points", "gets_hot"}
"""The traits that tie one shot to another, keep hull points or burn the firer."""
STRENGTHS = Amount(0), Amount(3), Amount(6), Amount(9), Amount(4, 1), Amount(0, 2), STRENGTH_D
BOTH = False, True


def mean(odds, measure):
    return sum(chance * measure(result) for result, chance in odds.items())


def test_hit_chances():
    varied = product(range(11), BOTH, BOTH, BOTH, BOTH, (0, 2))
    names = "snap", "rerolls", "tesla", "rerolls_ones", "marks"
    for sights in {SURE, *(aim(bs, **dict(zip(names, rest, strict=True))) for bs, *rest in varied)}:
        odds = odds_of(shoot, sights, False)
        hits, sixes = mean(odds, lambda shot: shot.hits > 0), mean(odds, lambda shot: shot.hits > 0 and shot.six)
        assert hit_chances(sights) == approx((hits, sixes)), sights
        assert mean_hits(sights) == approx(mean(odds, lambda shot: shot.hits)), sights


def test_scatter_chance():
    for scatter in map(Scatter._make, product(range(4), (0, 2, 5, 10), BOTH)):
        assert scatter.chance == approx(odds_of(scatter.lands)[True]), scatter


def test_slaying_chance():
    fields = STRENGTHS, (2, 4, NEVER), (1, 4, 7, 10), (3, NEVER), (0, 4), (5, NEVER), (0, 1, 6), (2, 4), BOTH
    for wound in map(Wound._make, random.Random(0).sample(list(product(*fields)), 400)):
        assert slaying_chance(wound) == approx(odds_of(slays, wound).get(True, 0)), wound


def test_effect_chances():
    rng = random.Random(0)
    for _ in range(120):
        flags = [rng.random() < share for share in (0.3, 0.4, 0.3, 0.05, 0.3, 0.3, 0.5)]
        punch = Punch(rng.choice(STRENGTHS), rng.randint(9, 15), rng.randint(1, 2), *flags)
        odds = Counter(odds_of(penetrate, punch))
        assert chances.effect_chances(punch) == approx((odds[1] + odds[3], odds[2] + odds[4])), punch


def any_flyer(rng, lines):
    def some(rules, most):
        names = [name for name, rule in rules.items() if rule.traits and not LEFT_OUT & set(rule.traits)]
        return rng.sample(names, rng.randint(0, most))

    weapons = [
        gun(
            *some(WEAPON_RULES, 3),
            *rng.choice([(), (), (), ("ordnance",), ("tesla",), ("interceptor_drone",), ("skyfire",)]),
            name=f"Gun {line}",
            range=rng.choice([24, 48, 60]),
            strength=rng.choice([6, 7, 8, 9, "D6+4", "D"]),
            ap=rng.choice([None, 1, 2]),
            shots=rng.choice([1, 2, "D3"]),
            count=rng.randint(1, 2),
            arc=rng.choice(["turret", "hull"]),
        )
        for line in range(lines)
    ]
    skills = some(SKILLS, 2) + rng.sample(["warded_hull", "second_save", "bolted_plates"], rng.randint(0, 2))
    fields = {"rules": some(FLYER_RULES, 4), "skills": sorted(set(skills)), "hull_points": rng.randint(2, 4)}
    return flyer(*weapons, armour="12/11/10", invulnerable_save=rng.choice([None, 5]), **fields)


def any_condition(rng, sheet):
    counts = [rng.choice([each.count, rng.randint(0, each.count)]) for each in sheet.guns]
    damaged = {"hull_points": rng.randint(1, sheet.hull_points), "used": rng.getrandbits(4) & defences(sheet)}
    return rng.choice([at_start(sheet), at_start(sheet)._replace(weapons=working_of(sheet.guns, counts), **damaged)])


def any_firing(rng):
    flags = {name: rng.random() < 0.3 for name in ("tailing", "snap_only", "target_jinking", "daemonforge")}
    return Firing(rng.choice([12, 24]), facing=rng.choice(list(Facing)), marks=rng.choice([0, 0, 1]), **flags)


@pytest.mark.parametrize("seed", range(40))
def test_an_attack_leaves_the_hull_points_that_its_dice_do(seed):
    rng = random.Random(seed)
    shooter, target = sheet_of(any_flyer(rng, 1)), sheet_of(any_flyer(rng, rng.randint(0, 1)))
    firing, before = any_firing(rng), any_condition(rng, target)
    attack = attack_of(shooter.guns[0], shooter, target, firing, False)

    @cache
    def after_hit(condition):
        return odds_of(land, attack.hit, target, condition) if condition.hull_points else {condition: 1.0}

    odds, exact = {before: 1.0}, Counter()
    shots = odds_of(lambda dice: attack.shots.roll(dice) * attack.salvoes)
    hits = then(shots, lambda count: total_hits(attack.aim, count))
    for count in range(max(hits) + 1):
        for condition, chance in odds.items():
            exact[condition.hull_points] += chance * hits.get(count, 0)
        odds = then(odds, after_hit)

    shape = chances.target_in(target, before)
    cells = [0.0] * shape.size
    cells[shape.cell(shape.hull_points, 0, shape.used)] = 1.0
    chances.after_attack(cells, shape, attack)
    for left in range(before.hull_points + 1):
        assert sum(cells[shape.cell(left, 0, 0) : shape.cell(left + 1, 0, 0)]) == approx(exact[left], abs=1e-12)


def total_hits(sights, shots):
    odds = {0: 1.0}
    for _ in range(shots):
        odds = then(odds, lambda hits: odds_of(lambda dice: hits + shoot(dice, sights, False).hits))
    return odds


@pytest.mark.parametrize("seed", range(20))
def test_mean_damage(seed):
    rng = random.Random(seed)
    shooter, target = sheet_of(any_flyer(rng, 1)), sheet_of(any_flyer(rng, 2))
    hit = attack_of(shooter.guns[0], shooter, target, any_firing(rng)._replace(target_zooms=seed % 2 > 0), False).hit
    left = mean(odds_of(land, hit, target, at_start(target)), lambda after: after.hull_points)
    assert chances.mean_damage(hit, target) == approx(target.hull_points - left)


@pytest.mark.parametrize("snap", BOTH)
def test_marker_chances(snap):
    marker = gun("markerlight", strength=None, shots=2)
    shooter, odds = sheet_of(flyer(marker, marker | {"name": "Other", "bs": 2})), [1.0]
    firing = Firing(12, snap_only=snap)
    chances.marker_chances(shooter, firing, shooter.markerlights, odds)
    assert len(odds) == 5
    assert dict(enumerate(odds)) == approx(odds_of(marker_hits, shooter, firing, shooter.markerlights))


@pytest.mark.parametrize("seed", range(60))
def test_a_kernel_fires_the_weapons_that_the_solver_does(seed):
    rng = random.Random(seed)
    shooter, target = sheet_of(any_flyer(rng, rng.randint(2, 4))), sheet_of(any_flyer(rng, rng.randint(0, 2)))
    firing, weapons, before = any_firing(rng), any_condition(rng, shooter).weapons, any_condition(rng, target)
    gunnery = Gunnery(shooter, target)
    for each in (firing, firing._replace(drones=True)):
        fired, volley = gunnery.choose(gunnery.batteries[each], weapons, before)
        choice = best_choice(shooter, target, each, weapons, chances.target_in(target, before))
        assert choice == approx((fired, volley.kill_chance, volley.hull_points_left), abs=1e-10)


@pytest.mark.parametrize("seed", range(12))
def test_the_firepower_on_a_table_is_that_of_a_lone_dogfight(seed):
    rng, firepower = random.Random(seed), []
    game = Dogfight(any_flyer(rng, 2), any_flyer(rng, 1), keep=whole)
    conditions = tuple(any_condition(rng, sheet) for sheet in game.matchup.sheets)
    work_out_firepower(game.matchup, conditions, firepower)
    assert firepower == approx(game.firepower[conditions], abs=1e-10)
