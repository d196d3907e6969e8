"""Every rule and skill that has an effect either changes a game's value, or is named as idle there."""

import pytest

from flyer_env.datasheets.rules import FLYER_RULES, WEAPON_RULES
from flyer_env.datasheets.skills import BOOSTS, SKILLS
from flyer_env.exact import graph_of, solution_of
from flyer_env.games.aces_high import build
from flyer_env.games.dogfight import Dogfight
from flyer_env.opponents.basic import Uniform
from tests.env.combat.trials import flyer, gun
from tests.env.games.orders import positions

FOE = flyer(gun("melta", strength=8, count=2), name="Foe", armour="13/13/13", hull_points=3, invulnerable_save=6)
LIGHT = gun("markerlight", name="Light", strength=None)
ELSEWHERE = {"it_will_not_die", "extra_armour", "rokkit_boostaz"}
"""The first two show only after a Dogfight, and boostaz are not worth using here. Each has a test of its own."""
ELSEWHERE |= {"decoy_launchers", "flyboss", "grot_gunner", "independent_turret_fire"}  # they need particular guns or BS
WEAPONS = {
    "power_of_the_machine_spirit": [gun(count=5)],
    "missile_lock": [gun("one_use")],
    "double_markerlights": [gun(), LIGHT],
}


def worth(game):
    """Of random play, which meets every position."""
    return round(solution_of(game).payoff(Uniform(game).table()), 12), len(graph_of(game).states)


def own(name, **fields):
    return flyer(
        *WEAPONS.get(name, [gun()]), hull_points=3, invulnerable_save=6 if name == "second_save" else None, **fields
    )


def acting(rules):
    return [name for name, rule in rules.items() if rule.traits and name not in BOOSTS]


@pytest.mark.parametrize("name", sorted({*acting(FLYER_RULES), *acting(SKILLS)} - ELSEWHERE))
def test_in_a_dogfight(name):
    game = Dogfight(own(name, **{"skills" if name in SKILLS else "rules": [name]}), FOE)
    assert (worth(game) == worth(Dogfight(own(name), FOE))) == bool(game.idle_rules)


@pytest.mark.parametrize("name", sorted(set(acting(WEAPON_RULES)) - {"one_use", "air_to_air"}))
def test_a_weapons_rule_in_a_dogfight(name):
    games = (
        Dogfight(flyer(gun(*rules, name="A", strength=6 if name in ("gauss", "rending") else 8), gun()), FOE)
        for rules in ([], [name])
    )
    assert len(set(map(worth, games))) == 2


def test_aces_high_leaves_only_what_needs_a_table():
    game = build({"ace": flyer(), "wing": flyer(), "skills": ["show_off", "self_repair", "taste_for_blood"]})
    assert [each.rule for each in game.idle_rules] == ["show_off"]


def test_orders_names_the_later_rules():
    game = positions.Sky([positions.flyer("A", gun("gets_hot", "melta"))], [positions.flyer("B")]).game
    assert list(map(str, game.idle_rules)) == ["gets_hot on A's Gun"]
