"""A unit's fire."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.games.altitude.levels import Place
from flyer_env.games.altitude.state import Battle
from flyer_env.games.skirmish.actions import HOLD, REPAIR
from flyer_env.games.skirmish.damage import repair
from flyer_env.games.skirmish.shooting import open_fire
from flyer_env.rules.geometry import TOLERANCE

SPOTTING = 6, 12
"""How near an enemy finds a hidden unit: from the ground, and from Attack Altitude."""


def fire(battle: Battle, dice: Dice, seat: int, shooter: int, action: int) -> None:
    """A unit that is Shaken, Stunned or pinned misses this, and then recovers."""
    unit = battle.units[shooter]
    if action == REPAIR:
        repair(battle, dice, shooter)
    elif action != HOLD:
        open_fire(battle, dice, shooter, battle.target_of(seat, action))
        return
    elif unit.can_shoot:
        battle.face(shooter, battle.nearest_enemy(seat, unit.at))
    unit.answered = False
    unit.recover()


def spot_hidden(battle: Battle, dice: Dice) -> None:
    for number, unit in enumerate(battle.units):
        for enemy in battle.force(1 - battle.tables.profiles[number].seat) if unit.hidden else range(0):
            other = battle.units[enemy]
            near = other.place <= Place.ATTACK and battle.gap(number, enemy) <= SPOTTING[other.place] + TOLERANCE
            if near and other.life and unit.life:
                unit.hidden = battle.tables.seen_from(
                    other.at, battle.stance(enemy), unit.at, battle.stance(number)
                ).unseen
                if not unit.hidden:
                    dice.emit("spotted", unit=number, target=enemy)
                    break
