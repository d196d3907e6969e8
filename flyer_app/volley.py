"""The exact outcome of the Attacker's fire in a Dogfight, with none in return."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from flyer_env.datasheets import Facing
from flyer_env.dice import Odds, then
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.exchange import Fire
from flyer_env.games.dogfight.rules import firing_from
from flyer_env.games.dogfight.state import ATTACKER, Conditions, Position
from flyer_env.rules.condition import Crew
from flyer_env.rules.volley import NOTHING, Use, aided, markers_of


class Outcome(NamedTuple):
    facing: Facing
    fired: list[str]
    """At a target that is as it began. After drones, a flyer chooses its weapons for what is left."""
    uses: list[str]
    """The elective rules that make a kill likeliest."""
    hull_points_lost: list[float]
    """The chance of each number, from 0. The last is the target's destruction, however that comes."""
    destroyed: float
    shaken: float
    stunned: float
    weapon_lost: float
    hurts_itself: float
    """The chance that the shooter loses a hull point to its own weapons or rules."""


def volley_outcome(game: Dogfight, position: Position) -> Outcome:
    uses = game.exchange.uses(game.exchange.fire(ATTACKER, position), game.starting_conditions)
    return max((_outcome(game, position, use) for use in uses), key=_merit)


def _merit(outcome: Outcome) -> list[float]:
    return [round(chance, 12) for chance in reversed(outcome.hull_points_lost)]


def _outcome(game: Dogfight, position: Position, use: Use) -> Outcome:
    exchange, (shooter, whole) = game.exchange, game.starting_conditions

    def after(fire: Fire, before: Conditions) -> Odds[Conditions]:
        flying = all(each.hull_points for each in before)
        return exchange.volley_odds(fire, NOTHING if fire.drones else use, before) if flying else {before: 1.0}

    odds = {game.starting_conditions: 1.0}
    for drones in (True, False):
        odds = then(odds, partial(after, exchange.fire(ATTACKER, position, drones=drones)))
    lost = [0.0] * (whole.hull_points + 1)
    for (_, target), chance in odds.items():
        lost[whole.hull_points - target.hull_points] += chance
    survivors = [(target, chance) for (_, target), chance in odds.items() if target.hull_points]
    return Outcome(
        firing_from(game.matchup, ATTACKER, position).facing,
        _fired(game, position, use),
        use.rules,
        lost,
        lost[-1],
        sum(chance for target, chance in survivors if target.crew is Crew.SHAKEN),
        sum(chance for target, chance in survivors if target.crew is Crew.STUNNED),
        sum(chance for target, chance in survivors if target.weapons != whole.weapons),
        sum(chance for (own, _), chance in odds.items() if own.hull_points < shooter.hull_points),
    )


def _fired(game: Dogfight, position: Position, use: Use) -> list[str]:
    gunnery, (shooter, target) = game.exchange.gunnery[ATTACKER], game.starting_conditions
    firing, fired = firing_from(game.matchup, ATTACKER, position), Counter[str]()
    markers = markers_of(gunnery.shooter, firing, shooter.weapons) if use.markerlight else 0
    for each in (firing._replace(drones=True), aided(gunnery.shooter, firing, use.daemonforge, markers, 0)):
        guns = gunnery.choose(gunnery.batteries[each], shooter.weapons, target).volley.guns
        fired.update(gun.name + " (Snap Shots)" * gun.snap for gun in guns)
    return [f"{count} × {name}" for name, count in fired.items()]
