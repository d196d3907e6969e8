"""A Dogfight played by the dice, alone or within a larger game. `exchange` has the exact odds of its shooting."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from flyer_env.datasheets import Facing, Role
from flyer_env.dice import Dice
from flyer_env.engine.records import ordinal
from flyer_env.games.dogfight.state import (
    ATTACKER,
    BOOST,
    DEFENDER,
    DISENGAGE,
    DISTANCES,
    FIRST_PIVOT,
    FIRST_RANGE,
    JINK,
    LIMITS,
    PICKS,
    STARTING_DISTANCE,
    TURNS,
    USE_NOTHING,
    Conditions,
    Phase,
    Position,
    State,
    action_using,
    is_seat,
    use_of,
)
from flyer_env.games.dogfight.tables import Cell, cell_of, first_to_shoot, sets_two_dice, winner_and_lead
from flyer_env.rules.chances import target_in
from flyer_env.rules.choice import able_weapons, attack_in, best_choice, savable, snaps_in
from flyer_env.rules.condition import BOOSTAZ, BOOSTING, CHARGING, Condition, Crew
from flyer_env.rules.damage import hurt_itself
from flyer_env.rules.firing import NAMED_FLYER, NAMED_ROLE, Firing, aerial_strike, strikes
from flyer_env.rules.geometry import ANY_BEARING, direction, quarter_of
from flyer_env.rules.gun import bit_count
from flyer_env.rules.sheet import Sheet
from flyer_env.rules.volley import (
    NOTHING,
    Progress,
    Use,
    after_daemonforge,
    aided,
    has_electives,
    marker_hits,
    markers_of,
    may_forge,
    roll_attack,
    spent,
)

BOOSTED_PURSUIT, BOOSTED_AGILITY = 6, 1
NEAREST_THE_START = tuple(sorted(DISTANCES, key=lambda distance: abs(distance - STARTING_DISTANCE)))
EACH_OTHER = NAMED_ROLE | NAMED_FLYER, NAMED_ROLE | NAMED_FLYER
"""The prey of two flyers that have no other enemy."""


class Matchup(NamedTuple):
    sheets: tuple[Sheet, Sheet]
    damage_weight: float
    arcs: bool
    fighter_skyfire: bool
    units: tuple[int, int] = (ATTACKER, DEFENDER)
    """The flyers' numbers in events."""
    standard_ranges: bool = False
    """Whether distances that no weapon can tell apart become one, which more than halves the states."""
    prey: tuple[int, int] = EACH_OTHER
    saves_missiles: bool = False
    """Whether a flyer may keep them for later, and so is asked before it fires any."""


Chooser = Callable[[Matchup, int, Firing, Conditions], int]


def best_weapons(matchup: Matchup, seat: int, firing: Firing, conditions: Conditions) -> int:
    shooter, target = matchup.sheets[seat], matchup.sheets[1 - seat]
    return best_choice(shooter, target, firing, conditions[seat].weapons, target_in(target, conditions[1 - seat])).fired


def seated(seat: int, own: Condition, other: Condition) -> Conditions:
    return (own, other) if seat == ATTACKER else (other, own)


def both_fly(conditions: Conditions) -> bool:
    return conditions[ATTACKER].hull_points > 0 and conditions[DEFENDER].hull_points > 0


# The three tables


def begin(matchup: Matchup, conditions: Conditions, undeclared: int = ATTACKER) -> State:
    """Boostaz are declared first, and the Attacker's before the Defender's."""
    for seat in range(undeclared, 2):
        if matchup.sheets[seat].traits.rokkit_boostaz and not conditions[seat].used & BOOSTAZ:
            return State(Phase.BOOST, conditions, winner=seat)
    return State(Phase.INTERCEPTION, conditions)


def contest_stats(flyer: Sheet, condition: Condition, other: Sheet) -> tuple[int, int, int]:
    """Pursuit, Agility and rank by role: what each table's contest compares."""
    rank, traits = -ordinal(flyer.fights_as), flyer.traits
    if condition.crew == Crew.STUNNED and flyer.role != Role.AIR_LEVIATHAN:
        return 0, 0, rank
    boosting = condition.used & BOOSTING
    pursuit = (BOOSTED_PURSUIT if boosting else flyer.pursuit) + traits.pursuit_against_chaos * other.of_chaos
    agility = (BOOSTED_AGILITY if boosting else flyer.agility) + traits.dogfight_agility
    return pursuit + traits.pursuit, agility + traits.agility, rank


def advantages(matchup: Matchup, conditions: Conditions) -> tuple[int, int, int]:
    """How far the Attacker is ahead in each of the `contest_stats`."""
    attacker, defender = matchup.sheets
    own, other = contest_stats(attacker, conditions[0], defender), contest_stats(defender, conditions[1], attacker)
    return own[0] - other[0], own[1] - other[1], own[2] - other[2]


def contest(matchup: Matchup, state: State) -> tuple[int, int]:
    """The Attacker's advantage at this table, and a further edge that gives no lead."""
    pursuit, agility, role = advantages(matchup, state.conditions)
    if state.phase == Phase.INTERCEPTION:
        return pursuit, matchup.sheets[0].traits.interception_bonus - matchup.sheets[1].traits.interception_bonus
    return agility if state.phase == Phase.MANOEUVRE else role, 0


def add_choices(matchup: Matchup, state: State, seat: int, legal: list[int], choose: Chooser = best_weapons) -> None:
    """A seat's legal actions, or none if it waits."""
    if state.winner is None:
        for pick in range(0 if state.phase == Phase.OVER else len(PICKS)):
            legal.append(pick)
    elif state.winner != seat:
        return
    elif state.phase == Phase.KEEP:
        for pick in range(len(PICKS)):
            if pick != state.picks[ATTACKER]:
                legal.append(pick)
    elif state.phase == Phase.BOOST:
        legal.append(USE_NOTHING)
        legal.append(BOOST)
    elif state.phase == Phase.VOLLEY:
        forges, marks, missiles = _uses(matchup, state, seat, state.conditions, choose)
        add_uses(legal, forges, marks, missiles)
    elif state.phase == Phase.RANGE:
        for place, distance in enumerate(DISTANCES):
            if abs(distance - STARTING_DISTANCE) <= _range_change(state.lead):
                legal.append(FIRST_RANGE + place)
        legal.append(DISENGAGE)
    else:
        for place, turn in enumerate(TURNS):
            if turn <= 90 or state.lead:
                legal.append(FIRST_PIVOT + place)
        if not matchup.sheets[seat].traits.cannot_jink:
            legal.append(JINK)


def add_uses(legal: list[int], forges: bool, marks: bool, missiles: int = 0) -> None:
    """With each limit that is below the `missiles` that it would otherwise fire."""
    for markerlight in range(1 + marks):
        for daemonforge in range(1 + forges):
            for most in range(min(missiles, len(LIMITS))):
                legal.append(action_using(Use(daemonforge > 0, markerlight > 0, most)))
    for markerlight in range(1 + marks):
        for daemonforge in range(1 + forges):
            legal.append(action_using(Use(daemonforge > 0, markerlight > 0)))


def _range_change(lead: bool) -> int:
    return 24 if lead else 12


def advance(
    dice: Dice, matchup: Matchup, state: State, attacker: int, defender: int, choose: Chooser = best_weapons
) -> State:
    units = matchup.units
    if state.phase == Phase.KEEP:
        dice.emit("keeps", unit=units[ATTACKER], phase=state.table, pick=attacker)
        return _play_cell(dice, matchup, at_its_table(state), kept_cell(state, attacker), choose)
    if state.winner is not None:
        seat = int(is_seat(state.winner, DEFENDER))
        action = defender if seat else attacker
        if state.phase == Phase.VOLLEY:
            return _exchange_fire(dice, matchup, state, seat, use_of(action), choose)
        dice.emit("chooses", unit=units[seat], action=action)
        following = after_choice(matchup, state, seat, action)
        if following.phase == Phase.MANOEUVRE and following.distance != DISTANCES[action - FIRST_RANGE]:
            dice.emit("standard_range", distance=following.distance)
        return following
    for seat in range(2 if state.phase == Phase.INTERCEPTION else 0):
        if state.conditions[seat].used & BOOSTING:
            dice.emit("boosts", unit=units[seat], pursuit=BOOSTED_PURSUIT, agility=BOOSTED_AGILITY)
    role = matchup.sheets[ATTACKER].role
    dice.emit("picks", phase=state.phase, distance=state.distance, attacker=attacker, defender=defender, role=role)
    if sets_two_dice(role, state.phase):
        return keeping(state, attacker, defender)
    return _play_cell(dice, matchup, state, cell_of(state.phase, attacker, defender), choose)


def keeping(table: State, left_out: int, defender: int) -> State:
    return State(Phase.KEEP, table.conditions, table.distance, ATTACKER, table=table.phase, picks=(left_out, defender))


def at_its_table(keep: State) -> State:
    return State(keep.table, keep.conditions, keep.distance)


def kept_cell(keep: State, pick: int) -> Cell:
    return cell_of(keep.table, pick, keep.picks[DEFENDER])


def _play_cell(dice: Dice, matchup: Matchup, state: State, cell: Cell, choose: Chooser) -> State:
    units, (advantage, edge) = matchup.units, contest(matchup, state)
    if state.phase == Phase.ATTACK:
        if cell == Cell.CONTEST and advantage:
            dice.emit(
                "roles", first=matchup.sheets[int(advantage < 0)].role, second=matchup.sheets[int(advantage > 0)].role
            )
        first = first_to_shoot(dice, cell, advantage)
        dice.emit("shoots_first", unit=units[first], bonus=cell == Cell.BONUS)
        return _exchange_fire(dice, matchup, under_way(state, cell, first), -1, NOTHING, choose)
    if cell in (Cell.CONTEST, Cell.BONUS):
        dice.emit("advantage", phase=state.phase, advantage=advantage, edge=edge if cell == Cell.CONTEST else 0)
    winner, lead = winner_and_lead(dice, cell, advantage, edge)
    dice.emit("wins", unit=units[winner], lead=lead)
    following = won(matchup, state, winner, lead)
    if following.winner is None:
        dice.emit("charges")
    return following


def won(matchup: Matchup, state: State, winner: int, lead: bool) -> State:
    conditions = state.conditions
    if state.phase == Phase.INTERCEPTION and matchup.sheets[winner].traits.closes_in:
        charging = seated(winner, conditions[winner].using(CHARGING), conditions[1 - winner])
        return State(Phase.MANOEUVRE, charging, _range_set(matchup, STARTING_DISTANCE - _range_change(lead)))
    return State(
        Phase.RANGE if state.phase == Phase.INTERCEPTION else Phase.PIVOT, conditions, state.distance, winner, lead
    )


def after_choice(matchup: Matchup, state: State, seat: int, action: int) -> State:
    conditions = state.conditions
    if state.phase == Phase.BOOST:
        own = conditions[seat].using(BOOSTAZ | BOOSTING if action == BOOST else 0)
        return begin(matchup, seated(seat, own, conditions[1 - seat]), seat + 1)
    if action == DISENGAGE:
        return State(Phase.OVER, conditions)
    if state.phase == Phase.RANGE:
        return State(Phase.MANOEUVRE, conditions, _range_set(matchup, DISTANCES[action - FIRST_RANGE]))
    if action == JINK:
        return State(Phase.ATTACK, conditions, state.distance, jinking=seat)
    turn = TURNS[action - FIRST_PIVOT]
    return State(Phase.ATTACK, conditions, state.distance, turns=(turn, 0) if seat else (0, turn))


def under_way(state: State, cell: Cell, first: int) -> State:
    return state._replace(phase=Phase.VOLLEY, first=first, bonus=cell == Cell.BONUS)


def _range_set(matchup: Matchup, distance: int) -> int:
    return standard_range(matchup, distance) if matchup.standard_ranges else distance


def standard_range(matchup: Matchup, distance: int) -> int:
    """The distance nearest the start at which both flyers shoot just as they do at this one."""
    attacker, defender = matchup.sheets
    for other in NEAREST_THE_START:
        if shoots_alike(attacker, defender, distance, other) and shoots_alike(defender, attacker, distance, other):
            return other
    return distance


def shoots_alike(shooter: Sheet, target: Sheet, distance: int, other: int) -> bool:
    near, far = min(distance, other), max(distance, other)
    for gun in shooter.guns:
        close_matters = gun.traits.rapid_fire or gun.traits.melta
        if (gun.minimum_range <= near <= gun.range) != (gun.minimum_range <= far <= gun.range):
            return False
        if close_matters and near <= gun.half_range < far:
            return False
    strike = shooter.aerial_strike.range if shooter.traits.strikes_when_tailing else 0
    return not (
        near <= strike < far or near <= shooter.traits.spots_within < far or near <= target.traits.shrouded_within < far
    )


# The exchange of fire


def facing_shown(turn: int) -> Facing:
    return quarter_of(direction(turn).x)


def held_back(matchup: Matchup, seat: int, position: Position) -> int:
    """The defensive weapons that an Air Leviathan fires after both volleys."""
    weapons = matchup.sheets[seat].defensive if seat == DEFENDER else 0
    return weapons if weapons and facing_shown(position.turns[0] + position.turns[1]) != Facing.FRONT else 0


def firing_from(matchup: Matchup, seat: int, position: Position, bs_bonus: int = 0) -> Firing:
    """How a seat with a steady crew stands toward its target."""
    shooter, bearing = matchup.sheets[seat], direction(position.turns[seat]).x
    own, other = facing_shown(position.turns[seat]), facing_shown(position.turns[1 - seat])
    tailing = own == Facing.FRONT and other == Facing.REAR
    poor_angle = other == Facing.FRONT and own != Facing.SIDE  # head-on, or being tailed
    skyfire = shooter.role == Role.INTERCEPTOR or matchup.fighter_skyfire
    clear_shot = tailing or (shooter.fights_as == Role.FIGHTER and (skyfire or not poor_angle))
    jinks, target_jinks = is_seat(position.jinking, seat), is_seat(position.jinking, 1 - seat)
    firing = Firing(
        position.distance,
        bearing if matchup.arcs else ANY_BEARING,
        other,
        clear_shot,
        tailing,
        jinks or shooter.traits.snap_shots_when_zooming,
        target_jinks,
        bs_bonus,
        prey=matchup.prey[seat],
        in_dogfight=True,
        held=-1 if shooter.traits.cannot_shoot else held_back(matchup, seat, position),
    )
    return firing.between(shooter, matchup.sheets[1 - seat])


def with_crew(firing: Firing, crew: Crew) -> Firing:
    """A Stunned Air Leviathan has no defensive weapons, so it holds none back."""
    if not crew:
        return firing
    return firing.rattled()._replace(held=0) if crew == Crew.STUNNED and firing.held > 0 else firing.rattled()


def defensive_fire(firing: Firing) -> Firing:
    """Of the weapons that were held back from this volley."""
    weapons = max(0, firing.held)
    return firing._replace(bearing=ANY_BEARING, tailing=False, held=~weapons, defensive=weapons, any_range=True)


def bonus_to_hit(seat: int, condition: Condition, bonus: bool) -> int:
    return int(bonus and seat == ATTACKER) + int(condition.used & CHARGING != 0)


def _firing(matchup: Matchup, state: State, seat: int, shooter: Condition) -> Firing:
    firing = firing_from(matchup, seat, state.position, bonus_to_hit(seat, shooter, state.bonus))
    return with_crew(firing, shooter.crew)


def _uses(matchup: Matchup, state: State, seat: int, conditions: Conditions, choose: Chooser) -> tuple[bool, bool, int]:
    """Whether it may use a daemonforge, and markerlights, which need a weapon; and the missiles that it may save."""
    sheet, shooter = matchup.sheets[seat], conditions[seat]
    saves = matchup.saves_missiles and shooter.weapons & savable(sheet) != 0
    if not (saves or has_electives(sheet)):
        return False, False, 0
    firing = _firing(matchup, state, seat, shooter)
    armed = able_weapons(sheet, matchup.sheets[1 - seat], firing, shooter.weapons) != 0
    missiles = bit_count(choose(matchup, seat, firing, conditions) & savable(sheet)) if saves else 0
    return armed and may_forge(sheet, shooter), armed and markers_of(sheet, firing, shooter.weapons) != 0, missiles


def _exchange_fire(dice: Dice, matchup: Matchup, state: State, declaring: int, use: Use, choose: Chooser) -> State:
    """Drones, then flyers, with the winner first each time, and then defensive weapons.

    It stops for a seat to declare its elective rules.
    """
    conditions, first = state.conditions, int(is_seat(state.first, DEFENDER))
    for place in range(0 if declaring < 0 else 2 + (declaring != first), 5):
        drones, last = place < 2, place == 4
        seat, own_volley = DEFENDER if last else first ^ place % 2, not (drones or last)
        sheet = matchup.sheets[seat]
        if not both_fly(conditions) or (drones and not sheet.drones) or (last and not sheet.defensive):
            continue
        firing = _firing(matchup, state, seat, conditions[seat])._replace(drones=drones)
        if last and firing.held <= 0:
            continue
        if own_volley and seat != declaring and _uses(matchup, state, seat, conditions, choose) != (False, False, 0):
            return state._replace(conditions=conditions, winner=seat, bonus=state.bonus and seat == ATTACKER)
        used, target = use if own_volley and seat == declaring else NOTHING, conditions[1 - seat]
        if used.daemonforge or used.markerlight:
            dice.emit("uses", unit=matchup.units[seat], use=use)
        if used.missiles < len(LIMITS):
            dice.emit("saves_missiles", unit=matchup.units[seat], most=use.missiles)
        dice.emit("fires_drones" if drones else "defensive_fire" if last else "fires", unit=matchup.units[seat])
        conditions = _volley(dice, matchup, seat, defensive_fire(firing) if last else firing, used, conditions, choose)
        shot_down = conditions[seat].hull_points > 0 and not conditions[1 - seat].hull_points
        if shot_down and matchup.sheets[1 - seat].traits.last_volley:
            dice.emit("last_volley", unit=matchup.units[1 - seat])
            reply, revived = _firing(matchup, state, 1 - seat, target), seated(seat, conditions[seat], target)
            answered = _volley(dice, matchup, 1 - seat, reply, NOTHING, revived, choose)
            conditions = seated(seat, answered[seat], conditions[1 - seat])
    return State(Phase.OVER, conditions)


def _volley(
    dice: Dice, matchup: Matchup, seat: int, plain: Firing, use: Use, conditions: Conditions, choose: Chooser
) -> Conditions:
    shooter, target, own, drones = matchup.sheets[seat], matchup.sheets[1 - seat], conditions[seat], plain.drones
    markers = markers_of(shooter, plain, own.weapons) if use.markerlight else 0
    firing = aided(shooter, plain, use.daemonforge, markers, marker_hits(dice, shooter, plain, markers))
    fired, first = choose(matchup, seat, firing._replace(missiles=use.missiles), conditions), True
    progress = Progress(conditions[1 - seat], shooter.traits.rerolls_first_miss and not drones)
    if not (fired or strikes(shooter, firing) or use.missiles == 0):
        dice.emit("silent", guns=shooter.guns, firing=plain, weapons=own.weapons)
    elif plain.marks and not drones:
        dice.emit("spotter", marks=plain.marks)
    if strikes(shooter, firing):
        attack = aerial_strike(shooter, target, firing)
        dice.emit("weapon", weapon=shooter.aerial_strike.name, snap=False, attack=attack)
        progress = roll_attack(dice, attack, target, progress)
    for gun in shooter.guns:
        for _ in range(gun.working(fired)):
            if progress.target.hull_points:
                attack, first = attack_in(gun, shooter, target, firing, fired, first), False
                dice.emit("weapon", weapon=gun.name, snap=snaps_in(gun, shooter, firing, fired), attack=attack)
                progress = roll_attack(dice, attack, target, progress)
    own = hurt_itself(dice, shooter, own._replace(weapons=spent(shooter, own.weapons, fired)), progress.burns)
    return seated(seat, after_daemonforge(dice, shooter, own) if use.daemonforge else own, progress.target)


def fall(dice: Dice, unit: int) -> int:
    """The die that says where a destroyed flyer comes down."""
    dice.emit("falls", unit=unit)
    face = dice.roll()
    dice.emit("lands", face=face)
    return face
