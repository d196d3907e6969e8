"""Plain flyers, and the odds of one exchange of fire between them, for testing one rule at a time."""

from flyer_env.datasheets import Datasheet
from flyer_env.games.dogfight import Dogfight, Options

ATTACKER_FIRST, CONTESTED, DEFENDER_FIRST, BONUS = (0, 0), (0, 1), (0, 2), (1, 1)

SIDE_ON = {"defender_turn": 90}
HEAD_ON = {}
TAILING = {"defender_turn": 180}
JINKED_AT = {"jinking": "defender"}


def gun(*rules, **fields):
    """One Strength 9 shot at 48 inches, in a turret."""
    return {"name": "Gun", "range": 48, "strength": 9, "arc": "turret", "rules": rules} | fields


def flyer(*weapons, **fields):
    """A BS 4 Fighter with armour 12 all round and one hull point."""
    plain = {"name": "Plain", "role": "fighter", "pursuit": 3, "agility": 3, "bs": 4, "armour": "12/12/12"}
    return Datasheet.load(plain | {"hull_points": 1, "weapons": weapons} | fields)


def attack_state(game, position=SIDE_ON, distance=24):
    level = {"phase": "attack", "distance": distance, "attacker_turn": 0, "defender_turn": 0, "jinking": None}
    return game.parse_state(level | position)


def whole(condition):
    """For a Dogfight's `keep`: all that exact odds know of a flyer."""
    return condition._replace(fate=None)


def endings(attacker, defender, position=SIDE_ON, *, distance=24, picks=ATTACKER_FIRST, keep=None, **options):
    """The odds of both flyers' final conditions."""
    game = Dogfight(attacker, defender, Options(**options), keep=keep)
    return {
        ending.conditions: chance
        for ending, chance in game.outcomes(attack_state(game, position, distance), picks).items()
    }


def chance_that(happens, *args, **kwargs):
    return sum(chance for conditions, chance in endings(*args, **kwargs).items() if happens(*conditions))


def kills(*args, **kwargs):
    return chance_that(lambda _, defender: not defender.hull_points, *args, **kwargs)


def dies(*args, **kwargs):
    return chance_that(lambda attacker, _: not attacker.hull_points, *args, **kwargs)


def damage(attacker, defender, *args, **kwargs):
    """The odds of the number of hull points that the Defender loses."""
    odds = {}
    for (_, left), chance in endings(attacker, defender, *args, **kwargs).items():
        lost = defender.starting_hull_points - left.hull_points
        odds[lost] = odds.get(lost, 0) + chance
    return odds


def mean_hits(attacker, *args, **kwargs):
    """For Strength 6 weapons, which glance armour 12 on a 6 and never penetrate it."""
    odds = damage(attacker, flyer(hull_points=30), *args, **kwargs)
    return 6 * sum(lost * chance for lost, chance in odds.items())


def without_electives(name):
    """A roster flyer with its elective rules doing nothing. It keeps a markerlight, which damage can take."""
    fields, elective = Datasheet.load(name).model_dump(), Datasheet.load(name).elective_rules
    for part in (fields, *fields["weapons"]):
        part["rules"] = [rule for rule in part["rules"] if rule not in elective]
    return Datasheet.load(fields)
