"""The exact odds of a volley, shot by shot, from the dice in `rules.volley`.

It is far slower than `exact`, and serves the few rules that that chain leaves out: those that tie one shot to another,
hurt the firer, or let a flyer lose a weapon and keep the hull point.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from flyer_env.dice import Odds, odds_of, then
from flyer_env.memo import Memo
from flyer_env.rules.condition import DESTROYED, Condition
from flyer_env.rules.damage import Hit, hurt_itself, land
from flyer_env.rules.firing import Attack
from flyer_env.rules.hitting import Aim, Shot
from flyer_env.rules.sheet import Sheet
from flyer_env.rules.volley import Progress, take_aim


def is_needed(shooter: Sheet, target: Sheet) -> bool:
    overheats = any(gun.traits.gets_hot and not gun.traits.misses_flyers for gun in shooter.guns)
    own = shooter.traits
    return overheats or own.rerolls_first_miss or own.armourbane_on_six or bool(target.traits.keeps_hull_points)


def without_fates(odds: Odds[Condition]) -> Odds[Condition]:
    return then(odds, lambda condition: {condition if condition.hull_points else DESTROYED: 1.0})


def self_harm(flyer: Sheet, condition: Condition, hull_points: int) -> Odds[Condition]:
    return without_fates(odds_of(hurt_itself, flyer, condition, hull_points))


class Stepwise:
    def __init__(self, target: Sheet) -> None:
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
        def landed(aimed: tuple[Shot, bool]) -> Odds[Progress]:
            (hits, six, _, second_chance), burnt = aimed
            odds, hit = {before.target: 1.0}, attack.hit_after(six)
            for _ in range(hits):
                odds = then(odds, lambda condition: self._hits[hit, condition])
            return {Progress(left, second_chance, before.burns + burnt): chance for left, chance in odds.items()}

        aims = self._aims[attack.aim, attack.gets_hot, before.second_chance]
        return then(aims, landed) if before.target.hull_points else {before: 1.0}

    def _aim(self, key: tuple[Aim, int, bool]) -> Odds[tuple[Shot, bool]]:
        return odds_of(take_aim, *key)

    def _hit(self, key: tuple[Hit, Condition]) -> Odds[Condition]:
        hit, before = key
        return without_fates(odds_of(land, hit, self.target, before)) if before.hull_points else {before: 1.0}
