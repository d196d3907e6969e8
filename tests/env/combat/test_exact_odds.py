"""The exact chain against icepool, against every path of the rolled dice, and against simulation."""

import random
from collections import Counter
from math import sqrt

import icepool
import pytest
from icepool import d3, d6
from pytest import approx

from flyer_env.datasheets import Datasheet, roster_ids
from flyer_env.datasheets.rules import FLYER_RULES, WEAPON_RULES
from flyer_env.dice import RandomDice, odds_of
from flyer_env.games.dogfight import Dogfight
from tests.env.combat.trials import (
    ATTACKER_FIRST,
    BONUS,
    CONTESTED,
    DEFENDER_FIRST,
    HEAD_ON,
    JINKED_AT,
    SIDE_ON,
    TAILING,
    attack_state,
    damage,
    endings,
    flyer,
    gun,
    whole,
)

POSITIONS = HEAD_ON, SIDE_ON, TAILING, JINKED_AT, {"attacker_turn": 30}, {"attacker_turn": 90}
PICKS = ATTACKER_FIRST, CONTESTED, DEFENDER_FIRST, BONUS


def after_one_hit(hull_points, weapons, total, saved, result, crashes):
    if not hull_points or total < 12 or saved:
        return hull_points, weapons
    if total == 12 or result <= 4:
        return hull_points - 1, weapons
    if result == 5 and weapons:
        return hull_points - 1, weapons - 1
    return 0 if result >= 7 or crashes else hull_points - 1, weapons


@pytest.mark.parametrize(
    ("weapon", "hits", "total", "bonus"),
    [
        (gun(ap=2, shots=3), 3 @ (d6 >= 3), 9 + d6, 1),
        (gun("rending", "twin_linked", strength=6, shots=4), 4 @ (d6.highest(2) >= 3), 6 + d6.map({6: 6 + d3}), 0),
        (gun("tesla", strength=7, shots=2), 2 @ icepool.Die([0, 0, 1, 1, 1, 3]), 7 + d6, 0),
        (gun("melta", strength=8, ap=1, shots="D3"), d3 @ (d6 >= 3), 8 + 2 @ d6, 2),
        (gun("ordnance", strength="D6+4", shots=3), 3 @ (d6 >= 3), 4 + d6 + d6.highest(2), 0),
    ],
)
def test_a_volley_agrees_with_icepool(weapon, hits, total, bonus):
    states = [icepool.Die([(4, 1)])]
    for _ in range(hits.max_outcome()):
        rolls = total.clip(11, 13), d6 >= 5, d6 + bonus, d6 <= 2
        states.append(icepool.map(lambda state, *dice: after_one_hit(*state, *dice), states[-1], *rolls, star=False))
    lost = 4 - hits.map(lambda count: states[int(count)].marginals[0])
    target = flyer(gun("bomb"), hull_points=4, invulnerable_save=5)
    assert damage(flyer(weapon), target) == approx({n: float(lost.probability(n)) for n in lost.outcomes()})


def any_flyer(generator, *, lines, most_shots, without=None):
    def some(rules):
        return generator.sample([name for name, rule in rules.items() if rule.traits and name != without], 2)

    weapons = [
        gun(
            *some(WEAPON_RULES),
            *generator.choice([(), (), ("one_use",), ("interceptor_drone",), ("skyfire",)]),
            name=f"Gun {line}",
            strength=generator.choice([7, 9, 10, "D6+4", "D"]),
            ap=generator.choice([None, 1, 2]),
            shots=generator.randint(1, most_shots),
            arc=generator.choice(["turret", "turret", "hull"]),
        )
        for line in range(lines)
    ]
    flinga = generator.choice([[], ["stikkbomb_flinga"]])
    return flyer(*weapons, hull_points=generator.randint(2, 4), armour="12/11/10", rules=some(FLYER_RULES) + flinga)


@pytest.mark.parametrize("keep", [None, whole])
@pytest.mark.parametrize("seed", range(16))
def test_the_chain_agrees_with_every_path_of_the_rolled_dice(seed, keep):
    generator = random.Random(seed)
    flyers = [  # tesla multiplies the paths, and is checked against icepool
        any_flyer(generator, lines=lines, most_shots=1, without="tesla") for lines in generator.sample([1, 2], 2)
    ]
    game = Dogfight(*flyers, keep=keep)
    state, picks = attack_state(game, generator.choice(POSITIONS), 30), generator.choice(PICKS)
    assert game.outcomes(state, picks) == approx(odds_of(lambda dice: game.advance(state, picks, dice)), abs=1e-12)


@pytest.mark.parametrize("seed", range(16))
def test_counting_lost_weapons_gives_the_same_hull_points_as_naming_them(seed):
    generator = random.Random(seed)
    flyers = [  # with Gets Hot, lost weapons are always named
        any_flyer(generator, lines=lines, most_shots=2, without="gets_hot") for lines in generator.sample([3, 6], 2)
    ]
    situation = {"position": generator.choice(POSITIONS), "picks": generator.choice(PICKS), "distance": 12}
    named, counted = Counter(), Counter()
    for odds, keep in ((named, whole), (counted, None)):
        for (attacker, defender), chance in endings(*flyers, keep=keep, **situation).items():
            odds[attacker.hull_points, defender.hull_points] += chance
    assert dict(counted) == approx(dict(named), abs=1e-12)


@pytest.mark.parametrize("number", range(len(roster_ids())))
def test_simulated_frequencies_match_the_exact_odds(number):
    ids, games = roster_ids(), 1000
    game = Dogfight(Datasheet.load(ids[number]), Datasheet.load(ids[(number + 7) % len(ids)]))
    state, picks, dice = attack_state(game, POSITIONS[number % 4], 12), PICKS[number // 4 % 4], RandomDice(number)
    seen = Counter(game.advance(state, picks, dice) for _ in range(games))
    odds = game.outcomes(state, picks)
    assert set(seen) <= set(odds)
    for ending, chance in odds.items():
        assert abs(seen[ending] - games * chance) <= 1 + 4 * sqrt(games * chance * abs(1 - chance))
