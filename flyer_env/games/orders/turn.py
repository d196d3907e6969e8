"""The order of play: Reserves, bombing runs, Orders, shooting, jump assaults, and last the flyers that Disengage."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from flyer_env.dice import Dice, Odds, Rule
from flyer_env.games.orders.attacks import AIR_TO_AIR, BOMBING_RUNS, Attack, Pair, attacks_open, carry_out
from flyer_env.games.orders.forces import Forces
from flyer_env.games.orders.state import Order, Phase, Place, State, Unit, Units, replaced
from flyer_env.games.orders.units import Ground
from flyer_env.memo import Memo
from flyer_env.tabletop.damage_tables import VehicleState, reserve_needs

BEST_RETURN = 3
ATTACKING_ORDERS = (Order.INTERCEPT, Order.GROUND_ATTACK, Order.RAM, Order.HOVER)
CHASING_ORDERS = (Order.INTERCEPT, Order.RAM)
NEEDING_A_TARGET = (*CHASING_ORDERS, Order.GROUND_ATTACK)
_OFF_THE_TABLE = (Place.RESERVE, Place.DISENGAGED)


class Move(NamedTuple):
    """An attack that can be made now."""

    attacker: int
    enemy: int
    attack: Attack


Play = Order | Move | None
"""What an action does: it gives an Order, makes an attack, or holds fire."""


class Choices(NamedTuple):
    """What can be done in a state. With neither Orders nor attacks, nobody has a decision."""

    seat: int
    attacks: tuple[Move, ...] = ()
    orders: tuple[Order, ...] = ()
    flyer: int = -1
    """The one that the Orders are for."""


class Turns:
    def __init__(self, forces: Forces) -> None:
        self.forces = forces
        self.last_turn = forces.scenario.turns
        self.choices = Memo(self._choices, limit=2048)
        self.open = Memo(self._open)
        self.leapers = [
            index
            for index, unit in enumerate(forces.profiles)
            if forces.scenario.jump_assault and isinstance(unit, Ground) and unit.can_leap
        ]

    # What can be done

    def moves(self, phase: Phase, units: Units, index: int, unit: Unit) -> list[Move]:
        """A unit's attacks. While an escort is in its reach, it can attack no other flyer in the air."""
        moves = [
            move
            for enemy in self.forces.reach[index]
            if units[enemy].place is Place.TABLE
            for move in self.open[phase, index, unit, enemy, units[enemy]]
        ]
        if unit.order in CHASING_ORDERS and any(
            units[enemy].order is Order.ESCORT for enemy in self.forces.reach[index]
        ):
            return [move for move in moves if not is_screened(move, units[move.enemy])]
        return moves

    def _open(self, key: tuple[Phase, int, Unit, int, Unit]) -> tuple[Move, ...]:
        return tuple(Move(key[1], key[3], attack) for attack in attacks_open(self.forces, *key))

    def _choices(self, state: State) -> Choices:
        _, side, phase, units = state
        if phase is Phase.ORDERS:
            return self._orders(state)
        if phase is Phase.PARTING_SHOT:
            leaving = self.leaving(state)
            if leaving is None:
                return Choices(1 - side)
            shooters = [enemy for enemy in self.forces.reach[leaving] if units[enemy].place is Place.TABLE]
            shots = (self.open[phase, shooter, units[shooter], leaving, units[leaving]] for shooter in shooters)
            return Choices(1 - side, sum(shots, ()))
        ready = (index for index in self.forces.sides[side] if units[index].ready)
        return Choices(side, tuple(move for index in ready for move in self.moves(phase, units, index, units[index])))

    def _orders(self, state: State) -> Choices:
        turn, side, _, units = state
        if not (waiting := self.waiting(state)):
            return Choices(side)
        flyer, runs = waiting[0], []
        if self.may_bomb(state):
            runs = [move for index in waiting for move in self.moves(Phase.ORDERS, units, index, units[index])]
        return Choices(side, tuple(runs), tuple(o for o in Order if self._can_take(o, turn, units, flyer)), flyer)

    def waiting(self, state: State) -> list[int]:
        """The flyers that have yet to take an Order. They take them as listed."""
        units = state.units
        return [i for i in self.forces.side_flyers[state.side] if units[i].place is Place.TABLE and not units[i].order]

    def may_bomb(self, state: State) -> bool:
        """Any flyer may, until the first other Order is given."""
        own = (state.units[index] for index in self.forces.side_flyers[state.side])
        return all(unit.order in (None, Order.GROUND_ATTACK) and not unit.ready for unit in own)

    def allows(self, order: Order, turn: int, flyer: int) -> bool:
        """Whether the flyer may take this Order, if it has whatever target that needs."""
        if order in self.forces.flyers[flyer].never:
            return False
        if order is Order.HOVER:
            return self.forces.flyers[flyer].can_hover
        if order is Order.DISENGAGE:
            return turn < self.last_turn
        if order is Order.ESCORT:
            return (turn, flyer in self.forces.sides[1]) != (self.last_turn, True)  # no enemy turn is left
        return True

    def _can_take(self, order: Order, turn: int, units: Units, flyer: int) -> bool:
        if not self.allows(order, turn, flyer):
            return False
        if order not in NEEDING_A_TARGET:
            return True
        if order is Order.INTERCEPT:
            return any(units[enemy].place is Place.TABLE for enemy in self.forces.enemy_flyers(flyer))
        unit = Unit(units[flyer].body, Place.TABLE, order)
        return any(
            units[enemy].place is Place.TABLE and self.open[Phase.SHOOTING, flyer, unit, enemy, units[enemy]]
            for enemy in self.forces.reach[flyer]
        )

    def leaving(self, state: State) -> int | None:
        for index in self.forces.side_flyers[state.side]:
            if state.units[index].order is Order.DISENGAGE:
                return index
        return None

    # Doing it

    def ordered(self, flyer: int, order: Order, unit: Unit) -> Unit:
        unloads = order is Order.HOVER and bool(self.forces.flyers[flyer].passengers)
        unit = Unit(unit.body, unit.place, order, True, unit.attackers, unit.unloaded or unloads)
        return unit if order in ATTACKING_ORDERS else unit.stood_down()

    def give(self, state: State, flyer: int, order: Order, dice: Dice) -> State:
        unit = self.ordered(flyer, order, state.units[flyer])
        dice.emit("order", unit=flyer, order=order)
        if unit.unloaded != state.units[flyer].unloaded:
            dice.emit("unloads", unit=flyer)
        return State(state.turn, state.side, state.phase, replaced(state.units, flyer, unit))

    def attack(self, state: State, move: Move, dice: Dice) -> State:
        pair = exchange(dice, self.forces, move, state.units[move.attacker], state.units[move.enemy])
        return _with_pair(state, move, pair)

    def attack_odds(self, state: State, move: Move) -> Odds[State]:
        """The exact odds of `attack`, more quickly than by playing it out."""
        odds = exchange.odds(self.forces, move, state.units[move.attacker], state.units[move.enemy])
        return {_with_pair(state, move, pair): chance for pair, chance in odds.items()}

    def hold_fire(self, state: State, dice: Dice) -> State:
        """Pass up the parting shot, or every attack that is left in this phase."""
        dice.emit("holds_fire")
        if state.phase is Phase.PARTING_SHOT:
            return self._next(state, dice)
        return state._replace(units=tuple(unit.stood_down() if unit.ready else unit for unit in state.units))

    def settled(self, dice: Dice, state: State) -> State:
        """Play on to the next decision, or to the end."""
        while state.phase is not Phase.OVER:
            choices = self.choices[state]
            if choices.orders or choices.attacks:
                return _tidied(state) if state.phase is Phase.SHOOTING else state
            state = self._next(state, dice)
        return state

    def _next(self, state: State, dice: Dice) -> State:
        """What follows when nothing more is done in this phase."""
        turn, side, phase, units = state
        own = self.forces.sides[side]
        if phase is Phase.ORDERS:
            return State(turn, side, Phase.SHOOTING, _readied(units, [i for i in own if i not in self.forces.flyers]))
        units = tuple(map(at_rest, units))
        if phase is Phase.SHOOTING and (leapers := [index for index in self.leapers if index in own]):
            return State(turn, side, Phase.ASSAULT, _readied(units, leapers))
        leaving = self.leaving(state)
        if leaving is None:
            return self._next_turn(turn + side, 1 - side, units, dice)
        if phase is Phase.PARTING_SHOT:
            units = replaced(units, leaving, _departed(dice, leaving, units[leaving]))
        return State(turn, side, Phase.PARTING_SHOT, units)

    def _next_turn(self, turn: int, side: int, units: Units, dice: Dice) -> State:
        if turn > self.last_turn:
            return State(self.last_turn, 1, Phase.OVER, tuple(map(_at_the_end, units)))
        dice.emit("turn", turn=turn, turns=self.last_turn, side=side)
        following = list(units)
        for index in self.forces.side_flyers[side]:
            following[index] = self.at_its_turn(dice, index, units[index], turn)
        return State(turn, side, Phase.ORDERS, tuple(following))

    def at_its_turn(self, dice: Dice, flyer: int, unit: Unit, turn: int) -> Unit:
        """Its Order lapses, and if it is away it rolls to arrive."""
        body, place, *_, unloaded = unit
        if place in _OFF_THE_TABLE:
            dice.emit("reserve_roll", unit=flyer)
            place = Place.TABLE if dice.test(arrival_needs(place, turn), "arrives") else place
            dice.emit("arrives" if place is Place.TABLE else "stays_away", unit=flyer)
        return Unit(body if place is Place.TABLE else body.recovered(), place, unloaded=unloaded)


def is_screened(move: Move, target: Unit) -> bool:
    """Whether an escort would stop this attack."""
    return move.attack in AIR_TO_AIR and target.order is not Order.ESCORT


def is_chasing(unit: Unit) -> bool:
    return unit.ready and unit.order in CHASING_ORDERS


def uncounted(unit: Unit) -> Unit:
    return unit._replace(attackers=0)


def _tidied(state: State) -> State:
    """Forget the count of attackers once no flyer is left to use it, so that equal positions are one state."""
    if not any(unit.attackers for unit in state.units) or any(map(is_chasing, state.units)):
        return state
    return state._replace(units=tuple(map(uncounted, state.units)))


@Rule
def exchange(dice: Dice, forces: Forces, move: Move, unit: Unit, target: Unit) -> Pair:
    index, enemy, attack = move
    if attack in BOMBING_RUNS:
        unit = unit._replace(order=Order.GROUND_ATTACK, ready=True)
    unit, target = carry_out(dice, forces, attack, index, unit, enemy, target)
    if target.order is Order.DISENGAGE:
        target = _departed(dice, enemy, target)
    return unit.stood_down() if unit.ready else unit, target


def _with_pair(state: State, move: Move, pair: Pair) -> State:
    units = list(state.units)
    units[move.attacker], units[move.enemy] = pair
    return State(state.turn, state.side, state.phase, tuple(units))


def _departed(dice: Dice, index: int, unit: Unit) -> Unit:
    dice.emit("departs", unit=index)
    return departed(unit)


def departed(unit: Unit) -> Unit:
    return Unit(unit.body, Place.DISENGAGED, unloaded=unit.unloaded)


def arrival_needs(place: Place, turn: int) -> int:
    """What a D6 needs for a flyer to come onto the table."""
    needs = reserve_needs(turn)
    return max(needs, BEST_RETURN) if place is Place.DISENGAGED else needs


def readied(unit: Unit) -> Unit:
    """A ground unit, as a phase begins in which it may attack."""
    return Unit(unit.body, ready=True) if unit.place is Place.TABLE else unit


def _readied(units: Units, indices: list[int]) -> Units:
    for index in indices:
        units = replaced(units, index, readied(units[index]))
    return units


@lru_cache(maxsize=4096)
def at_rest(unit: Unit) -> Unit:
    return Unit(unit.body.recovered() if unit.ready else unit.body, unit.place, unit.order, unloaded=unit.unloaded)


@lru_cache(maxsize=4096)
def _at_the_end(unit: Unit) -> Unit:
    """Only what counts for the payoff."""
    return Unit(VehicleState(unit.body.structure), unit.place, unloaded=unit.unloaded)
