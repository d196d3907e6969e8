"""The exact odds of a volley, shot by shot, from the dice in `rolled`.

It is far slower than `exact`, and serves the few rules that that chain leaves out: those that tie one shot to another,
hurt the firer, or let a flyer lose a weapon and keep the hull point.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import TypeVar

from flyer_env.combat.condition import DESTROYED, Condition
from flyer_env.combat.rolled import Progress, hurt_itself, land, take_aim
from flyer_env.combat.shooting import Attack, Hit
from flyer_env.datasheets import Datasheet
from flyer_env.dice import Odds, odds_of
from flyer_env.memo import Memo

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


def then(odds: Odds[T], step: Callable[[T], Odds[U]]) -> Odds[U]:
    """The odds after one more step of chance."""
    following: Odds[U] = {}
    for before, reached in odds.items():
        for after, chance in step(before).items():
            following[after] = following.get(after, 0.0) + reached * chance
    return following


def is_needed(shooter: Datasheet, target: Datasheet) -> bool:
    overheats = any(weapon.traits.gets_hot and not weapon.traits.misses_flyers for weapon in shooter.weapons)
    own = shooter.traits
    return overheats or own.rerolls_first_miss or own.armourbane_on_six or bool(target.traits.keeps_hull_points)


def without_fates(odds: Odds[Condition]) -> Odds[Condition]:
    return then(odds, lambda condition: {condition if condition.hull_points else DESTROYED: 1.0})


def self_harm(flyer: Datasheet, condition: Condition, hull_points: int) -> Odds[Condition]:
    return without_fates(odds_of(hurt_itself, flyer, condition, hull_points))


class Stepwise:
    def __init__(self, target: Datasheet) -> None:
        self.target = target
        self._aims = Memo(self._aim)
        self._hits = Memo(self._hit)
        self._shots = Memo(self._shot)

    def odds(self, attacks: Iterable[Attack], start: Progress) -> Odds[Progress]:
        odds = {start: 1.0}
        for attack in attacks:
            odds = then(odds_of(attack.shots.roll), partial(self._after_shots, odds, attack))
        return odds

    def _after_shots(self, odds: Odds[Progress], attack: Attack, shots: int) -> Odds[Progress]:
        results = self._shots[attack]
        for _ in range(shots * attack.salvoes):
            odds = then(odds, results.__getitem__)
        return odds

    def _shot(self, attack: Attack) -> Memo[Progress, Odds[Progress]]:
        return Memo(partial(self._after_shot, attack))

    def _after_shot(self, attack: Attack, before: Progress) -> Odds[Progress]:
        def landed(shot: tuple[int, Hit, bool, bool]) -> Odds[Progress]:
            hits, hit, second_chance, burnt = shot
            odds = {before.target: 1.0}
            for _ in range(hits):
                odds = then(odds, lambda condition: self._hits[hit, condition])
            return {Progress(left, second_chance, before.burns + burnt): chance for left, chance in odds.items()}

        return then(self._aims[attack, before.second_chance], landed) if before.target.hull_points else {before: 1.0}

    def _aim(self, key: tuple[Attack, bool]) -> Odds[tuple[int, Hit, bool, bool]]:
        return odds_of(take_aim, *key)

    def _hit(self, key: tuple[Hit, Condition]) -> Odds[Condition]:
        hit, before = key
        return without_fates(odds_of(land, hit, self.target, before)) if before.hull_points else {before: 1.0}
