"""The decisions that both games have: what is offered, and what each answer does."""

from __future__ import annotations

from flyer_env.dice import Dice
from flyer_env.engine.battle import Step
from flyer_env.games.skirmish import damage, markers, moving, shooting
from flyer_env.games.skirmish.actions import HOLD, MAX_STORES, RELEASE_ONE, REROLL, Decision
from flyer_env.games.skirmish.state import Battle


def ask(battle: Battle, step: Step) -> None:
    phase, seat, unit, other = step
    match phase:
        case Decision.PACE:
            moving.offer_paces(battle, seat, unit)
        case Decision.SPLIT:
            shooting.offer_splits(battle, seat, unit, other)
        case Decision.RELEASE:
            battle.offer(seat, HOLD)
            battle.offer_several(seat, RELEASE_ONE, min(MAX_STORES, shooting.stores_in_hand(battle, unit, other)))
        case Decision.REROLL:
            battle.offer_or_hold(seat, REROLL)
        case Decision.WEAPON_LOST | Decision.SILENCE:
            damage.offer_weapons(battle, seat, unit, phase)


def play(battle: Battle, dice: Dice, step: Step, action: int) -> None:
    phase, seat, unit, other = step
    match phase:
        case Decision.PACE:
            moving.drive(battle, dice, unit, action)
        case Decision.SPLIT:
            shooting.split(battle, dice, seat, unit, other, action)
        case Decision.RELEASE:
            shooting.release(battle, dice, unit, other, action)
        case Decision.REROLL:
            markers.reroll(battle, dice, unit, other, action)
        case _:
            damage.strike_weapon(battle, dice, seat, unit, phase, action)
