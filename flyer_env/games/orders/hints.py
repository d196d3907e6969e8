"""Rough gains from one attack, worked out from the dice rules. The observation and the scripted player use them."""

from __future__ import annotations

from flyer_env.games.orders.attacks import (
    BANZAI_STRENGTH,
    RAM_STRENGTH,
    Attack,
    collision,
    dogfight_margin,
    dogfight_salvo,
    ram_needs,
    weapons_for,
)
from flyer_env.games.orders.forces import Forces
from flyer_env.games.orders.shooting import strike
from flyer_env.games.orders.state import Order, Phase, Place, State, Unit, Units
from flyer_env.games.orders.turn import Move, Turns
from flyer_env.games.orders.units import is_squad
from flyer_env.memo import Memo
from flyer_env.tabletop.damage_tables import VehicleState


class Hints:
    """Gains are in the payoff's units: the enemy's likely loss less one's own."""

    def __init__(self, forces: Forces, turns: Turns) -> None:
        self.forces, self.turns = forces, turns
        self._gains = Memo(self._gain)
        self._threats = Memo(self._threat)

    def gain(self, move: Move, unit: Unit, target: Unit) -> float:
        return self._gains[move, unit, target]

    def of_order(self, state: State, flyer: int, order: Order) -> float:
        """The gain from the best attack that this Order would allow now."""
        unit, units = (
            Unit(state.units[flyer].body, Place.TABLE, order, False, 0, state.units[flyer].unloaded),
            state.units,
        )
        moves = self.turns.moves(Phase.SHOOTING, units, flyer, unit)
        return max((self._gains[move, unit, units[move.enemy]] for move in moves), default=0.0)

    def exposure(self, units: Units, flyer: int, order: Order) -> float:
        """What the enemy's units on the table stand to gain if each attacks a flyer that is on this Order."""
        unit = _exposed(units[flyer], order)
        return sum(
            self._threats[enemy, units[enemy].body, units[enemy].unloaded, flyer, unit]
            for enemy in self.forces.reach[flyer]
            if units[enemy].place is Place.TABLE
        )

    def threat(self, enemy: int, attacker: Unit, flyer: int, unit: Unit, order: Order) -> float:
        """One enemy's part of `exposure`."""
        return self._threats[enemy, attacker.body, attacker.unloaded, flyer, _exposed(unit, order)]

    def _threat(self, key: tuple[int, VehicleState, bool, int, Unit]) -> float:
        enemy, body, unloaded, index, unit = key
        orders = (Order.INTERCEPT, Order.GROUND_ATTACK) if enemy in self.forces.flyers else (None,)
        best = 0.0
        for attacker in (Unit(body, order=order, unloaded=unloaded) for order in orders):
            for move in self.turns.open[Phase.SHOOTING, enemy, attacker, index, unit]:
                best = max(best, self._gains[move, attacker, unit])
        return best

    def _gain(self, key: tuple[Move, Unit, Unit]) -> float:
        (index, enemy, attack), unit, target = key
        dealt, taken = self._harms(attack, index, unit, enemy, target)
        return dealt * self.stake(enemy, target) - taken * self.stake(index, unit)

    def stake(self, index: int, unit: Unit) -> float:
        """What losing the whole of a unit costs."""
        flyer = self.forces.flyers.get(index)
        aboard = flyer.passengers.points if flyer and flyer.passengers and not unit.unloaded else 0
        return (self.forces.profiles[index].points + aboard) / self.forces.larger_points

    def _harms(self, attack: Attack, index: int, unit: Unit, enemy: int, target: Unit) -> tuple[float, float]:
        """The shares of the target and of the attacker that are lost."""
        forces = self.forces
        if attack is Attack.BANZAI:
            return self._collision_harm(index, enemy, target, BANZAI_STRENGTH), 1.0
        if attack not in (Attack.INTERCEPT, Attack.RAM):
            profile = forces.profiles[index]
            leaping = (unit.body.structure if is_squad(profile) else 1) / profile.life if attack is Attack.LEAP else 0
            return weapons_for(forces, attack, index, unit, enemy, target).harm, leaping / 2
        dealt = taken = 0.0
        advantage = forces.value(index, unit) - forces.value(enemy, target)
        for margin, chance in dogfight_margin.odds(advantage, target.attackers).items():
            if attack is Attack.RAM and margin > 0:
                dealt += chance * self._collision_harm(index, enemy, target, RAM_STRENGTH)
                taken += chance * self._collision_harm(index, index, unit, RAM_STRENGTH)
            else:
                dealt += chance * dogfight_salvo(forces, margin, index, unit, enemy, target).harm
                taken += chance * dogfight_salvo(forces, -margin, enemy, target, index, unit).harm
        return dealt, taken

    def _collision_harm(self, rammer: int, index: int, unit: Unit, strength: int) -> float:
        odds = strike.odds(collision(self.forces.target(index, unit.order), strength), unit.body)
        lost = sum(chance * (unit.body.structure - after.structure) for after, chance in odds.items())
        return (7 - ram_needs(self.forces.flyers[rammer])) / 6 * lost / self.forces.profiles[index].life


def _exposed(unit: Unit, order: Order) -> Unit:
    return Unit(unit.body.recovered(), Place.TABLE, order, False, 0, unit.unloaded)
