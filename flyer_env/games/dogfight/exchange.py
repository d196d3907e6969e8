"""The exact odds of the exchange of fire that ends a Dogfight. The tests hold them to the dice in `rules`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

from flyer_env.combat.exact import Target, without_first
from flyer_env.combat.gunnery import SILENT, Battery, Gunnery, Volley
from flyer_env.combat.stepwise import without_fates
from flyer_env.combat.tally import Marked, Tallies, Tally
from flyer_env.dice import Odds, odds_of, then
from flyer_env.games.dogfight.budget import Counted
from flyer_env.games.dogfight.rules import (
    NEAREST_THE_START,
    Matchup,
    add_uses,
    bonus_to_hit,
    both_fly,
    defensive_fire,
    firing_from,
    held_back,
    seated,
    shoots_alike,
    with_crew,
)
from flyer_env.games.dogfight.state import ATTACKER, DEFENDER, DISTANCES, Conditions, Position, use_of
from flyer_env.memo import Memo
from flyer_env.rules.choice import savable
from flyer_env.rules.condition import BOOSTAZ, BOOSTING, Condition, Crew, loss
from flyer_env.rules.firing import Firing, reaches
from flyer_env.rules.geometry import ANY_BEARING, direction
from flyer_env.rules.gun import bit_count
from flyer_env.rules.sheet import Sheet
from flyer_env.rules.volley import (
    NOTHING,
    Use,
    after_daemonforge,
    aided,
    has_electives,
    marker_hits,
    markers_of,
    marks_for_free,
    may_forge,
)

TIE = 1e-12


@dataclass(eq=False, slots=True)
class Fire:
    """One seat's turn to shoot. Equal ones are one object, so that orders of fire are quick to look up."""

    seat: int
    batteries: tuple[Battery, ...]
    """What it can fire, by the state of its crew."""
    drones: bool = False
    defensive: bool = False
    firing: Firing | None = None
    """Only for a volley that elective rules can change."""
    is_loaded: bool = False


Order = tuple[Fire, ...]
Declared = tuple[int, Use] | None
"""The seat at whose volley an exchange is taken up again, and what it uses."""
Pause = tuple[Conditions, int | None]
"""How an exchange stops, with the seat that must now decide; or None at its end."""
Hulls = tuple[int, int]


class Exchange:
    """Both flyers' shooting. Positions that are alike give equal orders of fire, and share their odds."""

    def __init__(self, matchup: Matchup, asks: bool, counted: Counted) -> None:
        self.matchup, self.flyers, self.counted = matchup, matchup.sheets, counted
        flyers = matchup.sheets
        self.gunnery = Gunnery(*flyers, counted[DEFENDER]), Gunnery(flyers[1], flyers[0], counted[ATTACKER])
        self._savable = [savable(flyer) if matchup.saves_missiles else 0 for flyer in flyers]
        self.may_ask = [asks and (has_electives(flyers[seat]) or self._savable[seat] > 0) for seat in (0, 1)]
        self._last_volley = [flyer.traits.last_volley for flyer in flyers]
        self._fires_twice = bool(flyers[DEFENDER].defensive & flyers[DEFENDER].losable)
        self._can_tally = not any((*self._last_volley, self._fires_twice, *(each.is_stepwise for each in self.gunnery)))
        """Whether `hull_odds` leaves out nothing but elective rules."""
        self._aided = Memo(self._aided_batteries)
        self._marked = Memo(self._with_markers)
        self._always_marks = [  # a tally does not know whether a one-use markerlight has been spent
            marks_for_free(own, other) and not (limited or own.markerlights & own.one_use)
            for own, other, limited in zip(flyers, flyers[::-1], self._savable, strict=True)
        ]
        self._has_drones = any(flyer.drones for flyer in flyers)
        self._bands = _bands(*flyers), _bands(flyers[1], flyers[0])
        self._same, self._unboosted = Memo(_new_fire), Memo(_unboosted)
        self._fires = Memo(self._fire)
        self._tallies = [Tallies(gunnery) for gunnery in self.gunnery]
        self._hull_odds, self._earlier = Memo(self._tallied), Memo(self._earlier_tallies)
        self._starting_tallies = Memo(self._as_tallies)
        self._best = Memo(self._best_ending)
        self._alike = Memo(self._first_alike)
        self._targets: dict[tuple[int, Target], Condition] = {}
        self._forged = Memo(self._after_daemonforge)
        self.payoffs = Memo(self._payoff)

    @cached_property
    def standard_ranges(self) -> dict[int, int]:
        """As `rules.standard_range`."""
        own, other = self._bands
        nearest = {(own[far], other[far]): far for far in reversed(NEAREST_THE_START)}
        return {far: nearest[own[far], other[far]] for far in DISTANCES}

    def fire(self, seat: int, position: Position, bs_bonus: int = 0, drones: bool = False, late: bool = False) -> Fire:
        """A seat's volley, its drones', or the `late` fire of its defensive weapons."""
        distance, turns, jinking = position
        return self._fires[seat, (self._bands[seat][distance], turns, jinking), bs_bonus, drones, late]

    def _fire(self, key: tuple[int, tuple[int, tuple[int, int], int | None], int, bool, bool]) -> Fire:
        seat, position, bs_bonus, drones, late = key
        own, batteries, silent = self.flyers[seat], self.gunnery[seat].batteries, (SILENT,) * len(Crew)
        if not (late or _can_reach(own, position[0], position[1][seat], self.matchup.arcs)):
            return self._same[seat, silent, drones, late, None]
        if bs_bonus and not (plain := self._fires[seat, position, 0, drones, late]).firing:
            steady = plain.batteries[Crew.STEADY]
            if all(gun.snap for gun in steady.guns if gun):  # a Snap Shot gains nothing
                return plain
        firing = firing_from(self.matchup, seat, Position(*position), bs_bonus)
        if drones:
            battery = batteries[firing._replace(drones=True, bs_bonus=0)]
            return self._same[seat, (battery,) * len(Crew), True, False, None]
        if late:
            by_crew = tuple(batteries[defensive_fire(with_crew(firing, crew))] for crew in Crew)
            return self._same[seat, by_crew, False, True, None]
        steady = batteries[firing]
        snaps = all(gun.snap for gun in steady.guns if gun)
        shaken = steady if snaps else batteries[firing.rattled()]
        stunned = batteries[with_crew(firing, Crew.STUNNED)] if firing.held > 0 and own.losable else shaken
        elects = own.traits.daemonforge or markers_of(own, firing, own.starting_weapons)
        elects = elects or (steady.able | stunned.able) & self._savable[seat]
        loaded = steady is not SILENT or stunned is not SILENT
        return self._same[seat, (steady, shaken, stunned), False, False, firing if elects and loaded else None]

    def order(self, position: Position, first: int, conditions: Conditions, bonus: bool = False) -> Order:
        """Drones, then flyers, with the winner first each time, then defensive weapons. The bonus is the +1 BS."""
        keener = bonus_to_hit(DEFENDER, conditions[DEFENDER], bonus)
        order: Order = (
            self.fire(ATTACKER, position, bonus_to_hit(ATTACKER, conditions[ATTACKER], bonus)),
            self.fire(DEFENDER, position, keener),
        )[:: 1 - 2 * first]
        if self._has_drones:
            order = (
                *(self.fire(fire.seat, position, drones=True) for fire in order if self.flyers[fire.seat].drones),
                *order,
            )
        if held_back(self.matchup, DEFENDER, position):
            return *order, self.fire(DEFENDER, position, keener, late=True)
        return order

    def uses(self, fire: Fire, conditions: Conditions) -> list[Use]:
        """What a seat may use in its volley: nothing, unless it has a weapon to gain by it."""
        flyer, shooter = self.flyers[fire.seat], conditions[fire.seat]
        if fire.firing is None or not fire.batteries[shooter.crew].able & shooter.weapons:
            return [NOTHING]
        forges, marks = may_forge(flyer, shooter), bool(markers_of(flyer, fire.firing, shooter.weapons))
        if missiles := self._savable[fire.seat] & shooter.weapons:
            best = self.gunnery[fire.seat].choose(
                fire.batteries[shooter.crew], shooter.weapons, conditions[1 - fire.seat]
            )
            missiles &= best.fired
        return _USES[forges, marks, bit_count(missiles)]

    def _aided_batteries(self, key: tuple[Fire, Use, Crew, int]) -> Odds[Battery]:
        """Its markerlights' hits decide among them."""
        fire, use, crew, weapons = key
        assert fire.firing is not None
        flyer, firing = self.flyers[fire.seat], with_crew(fire.firing, crew)
        firing = firing._replace(missiles=use.missiles)
        markers = markers_of(flyer, firing, weapons) if use.markerlight else 0
        batteries = self.gunnery[fire.seat].batteries
        hits = marker_hits.odds(flyer, firing, markers)
        return then(hits, lambda each: {batteries[aided(flyer, firing, use.daemonforge, markers, each)]: 1.0})

    def _with_markers(self, key: tuple[Fire, int]) -> Marked:
        fire, crew = key
        return Marked(lambda markers: self._aided[fire, Use(markerlight=True), Crew(crew), markers])

    def _answers(self, seat: int, after: Conditions) -> bool:
        """Whether this seat's fire has just provoked a last volley."""
        return self._last_volley[1 - seat] and not after[1 - seat].hull_points and after[seat].hull_points > 0

    def _replies(self, order: Order) -> Order:
        """What `own_fire` needs for a last volley. It is empty where there is none, so that more orders are alike."""
        return (own_fire(order, ATTACKER), own_fire(order, DEFENDER)) if any(self._last_volley) else ()

    def _payoff(self, hulls: Hulls) -> float:
        weight = self.matchup.damage_weight
        attacker, defender = (loss(flyer, left, weight) for flyer, left in zip(self.flyers, hulls, strict=True))
        return defender - attacker

    # Elective rules, where the players are not asked

    def best_use(self, order: Order, fire: Fire, conditions: Conditions) -> Use:
        """What gives this volley's owner the best payoff from the exchange. On a tie it uses the least."""
        if len(uses := self._worth_weighing(fire, conditions)) == 1:
            return uses[0]
        other = 1 - fire.seat
        if self.counted[other]:
            flyer = self.flyers[other]
            weapons = without_first(flyer, flyer.starting_weapons, self._lost(other, conditions[other]))
            conditions = seated(other, conditions[other]._replace(weapons=weapons), conditions[fire.seat])
        return self._best[order[order.index(fire) :], self._replies(order), conditions][0]

    def _worth_weighing(self, fire: Fire, conditions: Conditions) -> list[Use]:
        """Markerlights that cost nothing are always used."""
        return self.uses(fire, conditions)[-self._always_marks[fire.seat] :]

    def _lost(self, seat: int, condition: Condition) -> int:
        flyer = self.flyers[seat]
        return bit_count(flyer.starting_weapons & ~condition.weapons & flyer.losable)

    def essentials(self, order: Order) -> Order:
        """An order with the same `final_hulls`, which more positions share."""
        return order if any(self._last_volley) else tuple([fire for fire in order if fire.is_loaded])

    def final_hulls(self, order: Order, conditions: Conditions) -> Odds[Hulls]:
        """The odds of both flyers' hull points, when every volley has its `best_use`."""
        loaded = tuple([fire for fire in order if fire.is_loaded])
        if not loaded or (self._can_tally and all(self._always_marks[fire.seat] for fire in loaded if fire.firing)):
            return self._hull_odds[loaded, self._unboosted[conditions], True]
        return self._best[loaded, self._replies(order), conditions][1]

    def _best_ending(self, key: tuple[Order, Order, Conditions]) -> tuple[Use, Odds[Hulls]]:
        order, replies, conditions = key
        if not both_fly(conditions):
            return NOTHING, {_hulls(conditions): 1.0}
        fire, later = order[0], order[1:]
        fires = [not self._can_tally or any(each.seat == seat for each in later) for seat in (ATTACKER, DEFENDER)]

        def ending(use: Use) -> Odds[Hulls]:
            odds = self._fire_odds(replies, fire, use, conditions, hulls_only=not (later or replies))
            if not later:
                return then(odds, lambda after: {_hulls(after): 1.0})
            alike: Odds[Conditions] = {}
            for (attacker, defender), chance in odds.items():
                after = (
                    self._alike[ATTACKER, fires[ATTACKER], attacker],
                    self._alike[DEFENDER, fires[DEFENDER], defender],
                )
                alike[after] = alike.get(after, 0.0) + chance
            return then(alike, lambda after: self._best[later, replies, after][1])

        def worth(odds: Odds[Hulls]) -> float:
            return (1 - 2 * fire.seat) * sum(chance * self.payoffs[hulls] for hulls, chance in odds.items())

        best, *others = ((use, ending(use)) for use in self._worth_weighing(fire, conditions))
        for other in others:
            if worth(other[1]) > worth(best[1]) + TIE:
                best = other
        return best

    def _first_alike(self, key: tuple[int, bool, Condition]) -> Condition:
        """One condition for all that end with the same hull points. Less matters of a flyer that will not fire."""
        seat, fires, condition = key
        if fires or not condition.hull_points:
            return condition if self._fires_twice else condition._replace(crew=min(condition.crew, Crew.SHAKEN))
        return self._targets.setdefault((seat, self.gunnery[1 - seat].as_target(condition)), condition)

    def _best_fire_odds(self, order: Order, replies: Order, before: Conditions) -> Odds[Conditions]:
        """Of the first fire of `order`."""
        use = self._best[order, replies, before][0] if order[0].firing else NOTHING
        return self._fire_odds(replies, order[0], use, before)

    # Exactly

    def odds(self, order: Order, conditions: Conditions, declared: Declared = None) -> Odds[Pause]:
        """Of how an exchange stops."""
        odds, paused, replies = {conditions: 1.0}, dict[Pause, float](), self._replies(order)
        for rest, use in _still_to_fire(order, declared):
            fire = rest[0]
            if use is not None:
                odds = then(odds, partial(self._fire_odds, replies, fire, use))
                continue
            if self.may_ask[fire.seat]:
                for each in [each for each in odds if both_fly(each) and len(self.uses(fire, each)) > 1]:
                    paused[each, fire.seat] = odds.pop(each)
                odds = then(odds, partial(self._fire_odds, replies, fire, NOTHING))
            else:
                odds = then(odds, partial(self._best_fire_odds, rest, replies))
        return paused | {(each, None): chance for each, chance in odds.items()}

    def _fire_odds(
        self, replies: Order, fire: Fire, use: Use, before: Conditions, *, hulls_only: bool = False
    ) -> Odds[Conditions]:
        seat = fire.seat

        def answered(after: Conditions) -> Odds[Conditions]:
            if not self._answers(seat, after):
                return {after: 1.0}
            revived = seated(seat, after[seat], before[1 - seat])
            answers = self.volley_odds(own_fire(replies, 1 - seat), NOTHING, revived)
            return then(answers, lambda answer: {seated(seat, answer[seat], after[1 - seat]): 1.0})

        if not both_fly(before):
            return {before: 1.0}
        odds = self.volley_odds(fire, use, before, hulls_only)
        return then(odds, answered) if self._last_volley[1 - seat] else odds

    def volley_odds(self, fire: Fire, use: Use, conditions: Conditions, hulls_only: bool = False) -> Odds[Conditions]:
        seat, shooter, target = fire.seat, conditions[fire.seat], conditions[1 - fire.seat]
        batteries = {fire.batteries[shooter.crew]: 1.0}
        if use != NOTHING:
            batteries = self._aided[fire, use, shooter.crew, shooter.weapons & self.flyers[seat].markerlights]
        odds: Odds[Conditions] = {}
        for battery, marked in batteries.items():
            if self.counted[seat] and not fire.drones:
                volleys = self._mean_volleys(seat, battery, shooter, target, hulls_only)
            else:
                volleys = self.gunnery[seat].odds(battery, shooter, target, hulls_only=hulls_only)
            for fired, results in volleys:
                for left, share in (self._forged[seat, fired] if use.daemonforge else {fired: 1.0}).items():
                    for hit, chance in results.items():
                        after = (left, hit) if seat == ATTACKER else (hit, left)
                        odds[after] = odds.get(after, 0.0) + marked * share * chance
        return odds

    def _mean_volleys(
        self, seat: int, battery: Battery, shooter: Condition, target: Condition, hulls_only: bool
    ) -> list[tuple[Condition, Odds[Condition]]]:
        """As `Gunnery.odds`, for a shooter whose lost weapons have only been counted so far."""
        flyer, lost, tally = self.flyers[seat], self._lost(seat, shooter), Tally.of(self.flyers[1 - seat], target)
        return [
            (
                shooter._replace(weapons=without_first(flyer, shooter.weapons, spent)),
                volley.hulls if hulls_only else self.gunnery[seat].conditions[volley, target],
            )
            for spent, volley in self._tallies[seat].volleys(battery, flyer.starting_weapons, lost, tally).items()
        ]

    def _after_daemonforge(self, key: tuple[int, Condition]) -> Odds[Condition]:
        return without_fates(odds_of(after_daemonforge, self.flyers[key[0]], key[1]))

    def hull_odds(self, order: Order, conditions: Conditions) -> Odds[Hulls]:
        """The odds of both flyers' hull points alone, which is far less work than `odds`. No elective rule is used."""
        return self._hull_odds[tuple([fire for fire in order if fire.is_loaded]), conditions, False]

    def _tallied(self, key: tuple[Order, Conditions, bool]) -> Odds[Hulls]:
        order, conditions, marks = key
        if not order:
            return {_hulls(conditions): 1.0}
        last = order[-1]
        seat, weapons, aims = last.seat, conditions[last.seat].weapons, self._aims(last, marks)
        start, volleys = self._starting_tallies[conditions], self._tallies[seat].volleys
        fired: Odds[tuple[int, Volley]] = {}
        odds: Odds[Hulls] = {}
        for before, reached in self._earlier[order[:-1], conditions, marks].items():
            shooter, target = before[seat], before[1 - seat]
            if not (shooter.hull_points and target.hull_points):
                after = before[ATTACKER].hull_points, before[DEFENDER].hull_points
                odds[after] = odds.get(after, 0.0) + reached
                continue
            lost = 0 if last.drones or last.defensive else start[seat].weapons - shooter.weapons
            for volley in volleys(aims[shooter.crew], weapons, lost, target).values():
                shot = shooter.hull_points, volley
                fired[shot] = fired.get(shot, 0.0) + reached
        for (own, volley), reached in fired.items():
            for left, chance in enumerate(volley.hull_odds):
                if chance:
                    after = (left, own) if seat == DEFENDER else (own, left)
                    odds[after] = odds.get(after, 0.0) + reached * chance
        return odds

    def _earlier_tallies(self, key: tuple[Order, Conditions, bool]) -> Odds[tuple[Tally, Tally]]:
        """After the earlier part of an order, which many orders share."""
        order, conditions, marks = key
        if not order:
            return {self._starting_tallies[conditions]: 1.0}
        return self._tallies_after(order[-1], conditions, self._earlier[order[:-1], conditions, marks], marks)

    def _aims(self, fire: Fire, marks: bool) -> tuple[Battery | Marked, ...]:
        """By whether its crew is rattled."""
        return (self._marked[fire, 0], self._marked[fire, 1]) if marks and fire.firing else fire.batteries

    def _as_tallies(self, conditions: Conditions) -> tuple[Tally, Tally]:
        attacker, defender = map(Tally.of, self.flyers, conditions)
        return attacker, defender

    def _tallies_after(
        self, fire: Fire, conditions: Conditions, odds: Odds[tuple[Tally, Tally]], marks: bool
    ) -> Odds[tuple[Tally, Tally]]:
        seat, tallies, aims = fire.seat, self._tallies[fire.seat], self._aims(fire, marks)
        weapons, start = conditions[seat].weapons, self._starting_tallies[conditions][seat]
        following: Odds[tuple[Tally, Tally]] = {}
        for before, reached in odds.items():
            shooter, target = before[seat], before[1 - seat]
            if not (shooter.hull_points and target.hull_points):
                following[before] = following.get(before, 0.0) + reached
                continue
            lost = 0 if fire.drones else start.weapons - shooter.weapons
            for spent, volley in tallies.volleys(aims[shooter.crew], weapons, lost, target).items():
                # Once a flyer has fired, its crew's state no longer matters.
                fired = (
                    shooter if fire.drones else Tally(shooter.hull_points, shooter.weapons - spent, False, shooter.used)
                )
                for hit, chance in tallies.after(volley, target).items():
                    after = (fired, hit) if seat == ATTACKER else (hit, fired)
                    following[after] = following.get(after, 0.0) + reached * chance
        return following


def _every_use(key: tuple[bool, bool, int]) -> list[Use]:
    legal: list[int] = []
    add_uses(legal, *key)
    return list(map(use_of, legal))


_USES = Memo(_every_use)


def _unboosted(conditions: Conditions) -> Conditions:
    """Boostaz change nothing in the shooting."""
    attacker, defender = (each._replace(used=each.used & ~(BOOSTAZ | BOOSTING)) for each in conditions)
    return attacker, defender


def _new_fire(parts: tuple[int, tuple[Battery, ...], bool, bool, Firing | None]) -> Fire:
    return Fire(*parts, is_loaded=any(battery is not SILENT for battery in parts[1]))


@lru_cache(maxsize=1 << 12)
def _can_reach(flyer: Sheet, distance: int, turn: int, arcs: bool) -> bool:
    """False spares the look at a target that nothing could be fired at."""
    firing = Firing(distance, direction(turn).x if arcs else ANY_BEARING)
    guns = (gun for gun in flyer.guns if not gun.traits.misses_flyers)
    return flyer.traits.strikes_when_tailing or any(reaches(gun, firing) for gun in guns)


def _bands(shooter: Sheet, target: Sheet) -> dict[int, int]:
    """For each distance, the nearest at which this flyer shoots alike."""
    bands, known = dict[int, int](), dict[int, None]()
    for far in DISTANCES:
        bands[far] = next((near for near in reversed(known) if shoots_alike(shooter, target, near, far)), far)
        known[bands[far]] = None
    return bands


def _hulls(conditions: Conditions) -> Hulls:
    return conditions[ATTACKER].hull_points, conditions[DEFENDER].hull_points


def own_fire(order: Order, seat: int) -> Fire:
    """A seat's volley, as against its drones' and its defensive weapons'."""
    return next(fire for fire in order if fire.seat == seat and not (fire.drones or fire.defensive))


def _still_to_fire(order: Order, declared: Declared) -> list[tuple[Order, Use | None]]:
    """The order from each fire onward, with what has been declared for that fire."""
    first, use = (order.index(own_fire(order, declared[0])), declared[1]) if declared else (0, None)
    return [(order[place:], use if place == first else None) for place in range(first, len(order))]
