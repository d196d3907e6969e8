"""A unit's fire."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.games.altitude.levels import Place
from flyer_env.games.altitude.state import Battle
from flyer_env.games.skirmish.shooting import shoot
from flyer_env.games.skirmish.state import HOLD
from flyer_env.rules.condition import Crew
from flyer_env.rules.geometry import Point, heading_to


def answers(battle: Battle, shooter: int, target: int) -> bool:
    """Two fliers at Attack Run speed fire at the same moment."""
    own, other = battle.units[shooter], battle.units[target]
    return own.place == Place.RUN and other.place == Place.RUN and other.can_shoot


def fire(battle: Battle, dice: Dice, seat: int, shooter: int, action: int) -> None:
    """A unit that is Shaken, Stunned or pinned misses this, and then recovers."""
    unit = battle.units[shooter]
    if unit.crew:
        unit.crew = Crew.STEADY
    elif action != HOLD:
        target = battle.target_of(seat, action)
        attack = battle.aim(shooter, target)
        answer = battle.aim(target, shooter) if answers(battle, shooter, target) else attack.using(0)
        if _turns_to_fire(battle, shooter):
            _face(battle, shooter, battle.units[target].at)
        dice.emit("attacks", unit=shooter, target=target)
        shoot(battle, dice, attack)
        if answer.weapons:
            dice.emit("answers", unit=target, target=shooter)
            shoot(battle, dice, answer)
    elif _turns_to_fire(battle, shooter):
        _face(battle, shooter, battle.nearest_enemy(seat, unit.at))


def _turns_to_fire(battle: Battle, number: int) -> bool:
    return battle.units[number].place == Place.GROUND and not battle.tables.profiles[number].is_vehicle


def _face(battle: Battle, number: int, mark: Point) -> None:
    """To the nearest point of the compass."""
    unit = battle.units[number]
    if mark != unit.at:
        unit.heading = 45 * round(heading_to(unit.at, mark) / 45) % 360
