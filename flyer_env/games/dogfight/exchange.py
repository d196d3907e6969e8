"""The exchange of fire that ends a Dogfight."""

from __future__ import annotations

from typing import NamedTuple

from flyer_env.combat.condition import Condition
from flyer_env.combat.firing import AERIAL_STRIKE, Firing
from flyer_env.combat.gunnery import Battery, Gunnery
from flyer_env.combat.tally import Tallies, Tally
from flyer_env.datasheets import Datasheet, Facing, Mount, Role
from flyer_env.dice import Dice, Odds
from flyer_env.games.dogfight.options import Options
from flyer_env.games.dogfight.state import ATTACKER, DEFENDER, DISTANCES, Conditions
from flyer_env.memo import Memo

FACING_SHOWN = {0: Facing.FRONT, 30: Facing.FRONT, 90: Facing.SIDE, 180: Facing.REAR}
MOUNTS_BEARING = {
    0: frozenset({Mount.HULL, Mount.FRONT, Mount.TURRET}),
    30: frozenset({Mount.FRONT, Mount.TURRET}),
    90: frozenset({Mount.SIDE, Mount.TURRET}),
    180: frozenset({Mount.REAR, Mount.TURRET}),
}
_EVERY_MOUNT = frozenset(Mount)
_FALLS = ("in friendly territory", *["in mid-air"] * 4, "in enemy territory")


class Position(NamedTuple):
    """How the flyers stand when they shoot."""

    distance: int
    turns: tuple[int, int] = (0, 0)
    jinking: int | None = None


class Fire(NamedTuple):
    """One seat's turn to shoot, with what it can fire when its crew is steady and when it is not."""

    seat: int
    steady: Battery
    rattled: Battery
    drones: bool

    def battery(self, shooter: Condition | Tally) -> Battery:
        return self.rattled if shooter.crew else self.steady


Order = tuple[Fire, ...]


class Exchange:
    """Both flyers' shooting. Positions that are alike give equal orders of fire, and share their odds."""

    def __init__(self, flyers: tuple[Datasheet, Datasheet], options: Options) -> None:
        self.flyers, self.options = flyers, options
        self.gunnery = Gunnery(*flyers), Gunnery(*reversed(flyers))
        self._has_drones = [any(weapon.traits.drone for weapon in flyer.weapons) for flyer in flyers]
        self._bands = [_range_bands(flyer) for flyer in flyers]
        self._fires = Memo(self._fire)
        self._tallies = [Tallies(gunnery) for gunnery in self.gunnery]
        self._starting_tallies = Memo(self._as_tallies)

    def firing(self, seat: int, position: Position, bs_bonus: int = 0) -> Firing:
        """How a seat with a steady crew stands toward its target."""
        own, other = FACING_SHOWN[position.turns[seat]], FACING_SHOWN[position.turns[1 - seat]]
        fighter = self.flyers[seat].role is Role.FIGHTER
        tailing = own is Facing.FRONT and other is Facing.REAR
        poor_angle = other is Facing.FRONT and own is not Facing.SIDE  # head-on, or being tailed
        clear_shot = tailing or (fighter and (self.options.fighter_skyfire or not poor_angle))
        mounts = MOUNTS_BEARING[position.turns[seat]] if self.options.arcs else _EVERY_MOUNT
        jinks, target_jinks = position.jinking == seat, position.jinking == 1 - seat
        return Firing(position.distance, mounts, other, clear_shot, tailing, jinks, target_jinks, bs_bonus)

    def fire(self, seat: int, position: Position, bs_bonus: int = 0, drones: bool = False) -> Fire:
        distance, turns, jinking = position
        return self._fires[seat, (self._bands[seat][distance], turns, jinking), bs_bonus, drones]

    def _fire(self, key: tuple[int, tuple[int, tuple[int, int], int | None], int, bool]) -> Fire:
        seat, position, bs_bonus, drones = key
        firing = self.firing(seat, Position(*position), bs_bonus)
        batteries = self.gunnery[seat].batteries
        if drones:
            battery = batteries[firing._replace(drones=True, bs_bonus=0)]
            return Fire(seat, battery, battery, True)
        rattled = firing._replace(snap_only=True, clear_shot=False, bs_bonus=0)
        return Fire(seat, batteries[firing], batteries[rattled], False)

    def order(self, position: Position, first: int, bonus: bool = False) -> Order:
        """Drones, then flyers, with the winner first each time. The bonus is the Attacker's +1 BS."""
        seats = first, 1 - first
        drones = [self.fire(seat, position, drones=True) for seat in seats if self._has_drones[seat]]
        return *drones, *[self.fire(seat, position, int(bonus and seat == ATTACKER)) for seat in seats]

    def roll(self, dice: Dice, order: Order, conditions: Conditions) -> Conditions:
        for fire in order:
            shooter, target = conditions[fire.seat], conditions[1 - fire.seat]
            if not target.hull_points or not shooter.hull_points:
                break
            dice.say(f"{self.flyers[fire.seat].name}{' fires its drones' if fire.drones else ' fires'}.")
            conditions = _seated(fire.seat, *self.gunnery[fire.seat].roll(dice, fire.battery(shooter), shooter, target))
        return conditions

    def narrate_falls(self, dice: Dice, conditions: Conditions) -> None:
        for flyer, condition in zip(self.flyers, conditions, strict=True):
            if not condition.hull_points:
                dice.say(f"{flyer.name} falls:")
                dice.note(_FALLS[dice.roll() - 1])

    def odds(self, order: Order, conditions: Conditions) -> Odds[Conditions]:
        """The exact odds of `roll`."""
        odds = {conditions: 1.0}
        for fire in order:
            seat, following = fire.seat, dict[Conditions, float]()
            for before, reached in odds.items():
                shooter, target = before[seat], before[1 - seat]
                results = {target: 1.0}
                if shooter.hull_points and target.hull_points:
                    shooter, results = self.gunnery[seat].odds(fire.battery(shooter), shooter, target)
                for target, chance in results.items():
                    after = _seated(seat, shooter, target)
                    following[after] = following.get(after, 0.0) + reached * chance
            odds = following
        return odds

    def hull_odds(self, order: Order, conditions: Conditions) -> Odds[tuple[int, int]]:
        """The exact odds of both flyers' hull points alone, which is far less work than `odds`."""
        *earlier, last = order
        start = self._starting_tallies[conditions]
        tallies = {start: 1.0}
        for fire in earlier:
            tallies = self._tallies_after(fire, conditions, tallies)
        seat, weapons = last.seat, conditions[last.seat].weapons
        odds: Odds[tuple[int, int]] = {}
        for before, reached in tallies.items():
            shooter, target = before[seat], before[1 - seat]
            if not (shooter.hull_points and target.hull_points):
                after = before[ATTACKER].hull_points, before[DEFENDER].hull_points
                odds[after] = odds.get(after, 0.0) + reached
                continue
            lost = 0 if last.drones else start[seat].weapons - shooter.weapons
            for volley in self._tallies[seat].volleys(last.battery(shooter), weapons, lost, target).values():
                for left, chance in enumerate(volley.hull_odds):
                    if chance:
                        after = (left, shooter.hull_points) if seat == DEFENDER else (shooter.hull_points, left)
                        odds[after] = odds.get(after, 0.0) + reached * chance
        return odds

    def _as_tallies(self, conditions: Conditions) -> tuple[Tally, Tally]:
        attacker, defender = map(Tally.of, self.flyers, conditions)
        return attacker, defender

    def _tallies_after(
        self, fire: Fire, conditions: Conditions, odds: Odds[tuple[Tally, Tally]]
    ) -> Odds[tuple[Tally, Tally]]:
        seat, tallies = fire.seat, self._tallies[fire.seat]
        weapons, start = conditions[seat].weapons, self._starting_tallies[conditions][seat]
        following: Odds[tuple[Tally, Tally]] = {}
        for before, reached in odds.items():
            shooter, target = before[seat], before[1 - seat]
            if not (shooter.hull_points and target.hull_points):
                following[before] = following.get(before, 0.0) + reached
                continue
            lost = 0 if fire.drones else start.weapons - shooter.weapons
            for spent, volley in tallies.volleys(fire.battery(shooter), weapons, lost, target).items():
                # Once a flyer has fired, its crew's state no longer matters.
                fired = shooter if fire.drones else Tally(shooter.hull_points, shooter.weapons - spent, 0, shooter.used)
                for hit, chance in tallies.after(volley, target).items():
                    after = (fired, hit) if seat == ATTACKER else (hit, fired)
                    following[after] = following.get(after, 0.0) + reached * chance
        return following


def _seated(seat: int, own: Condition, other: Condition) -> Conditions:
    return (own, other) if seat == ATTACKER else (other, own)


def _range_bands(flyer: Datasheet) -> dict[int, int]:
    """For each distance, the nearest at which all of the flyer's weapons behave in the same way."""
    weapons = (*flyer.weapons, AERIAL_STRIKE) if flyer.traits.strikes_when_tailing else flyer.weapons
    nearest: dict[tuple[object, ...], int] = {}
    return {
        distance: nearest.setdefault(tuple(weapon.range_band(distance) for weapon in weapons), distance)
        for distance in DISTANCES
    }
