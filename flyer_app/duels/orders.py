"""Dogfight 40,000 as a player is shown it."""

from __future__ import annotations

from collections.abc import Iterator

from flyer_app.duels.fight import chance, counted
from flyer_app.duels.scenes import Combatant, Engagement, OpenAttack, Points, Scene
from flyer_app.phrases import one_of
from flyer_env.games.orders import Orders
from flyer_env.games.orders.actions import HOLD_FIRE, ORDERS, action_of
from flyer_env.games.orders.attacks import AIR_TO_AIR, BOMBING_RUNS, ram_needs
from flyer_env.games.orders.state import Order, Phase, Place, State, Unit
from flyer_env.games.orders.turn import ATTACKING_ORDERS, Move, exchange
from flyer_env.games.orders.units import is_squad

_EFFECTS = {
    Order.INTERCEPT: "Start a Dogfight with an enemy flyer",
    Order.GROUND_ATTACK: "Shoot at a unit on the ground",
    Order.ESCORT: "No attack; enemy flyers must fight it first",
    Order.RAM: "Win a Dogfight and collide on {rams}+, which harms both; or dive on a ground unit and be lost",
    Order.EVASIVE_ACTION: "No attack; gains a 4+ save, or re-rolls its own",
    Order.DISENGAGE: "Leave after a parting shot; lost if it is not back by the end",
    Order.HOVER: "Fight as a ground unit, and land any passengers",
}


class Ordering:
    def __init__(self, game: Orders, state: State) -> None:
        self.game, self.state, self.forces, self.names = game, state, game.forces, game.forces.names
        self.choices = game.turns.choices[state]
        self.attacks = {action_of(self.forces, move): move for move in self.choices.attacks}

    def scene(self) -> Scene:
        state, scenario = self.state, self.game.scenario
        engagement = Engagement(
            turn=state.turn,
            turns=scenario.turns,
            side=state.side,
            phase=state.phase.value,
            forces=[force.name for force in scenario.forces],
            units=[self._combatant(index, unit) for index, unit in enumerate(state.units)],
            ordering=self.choices.flyer if self.choices.orders else None,
            attacks=[
                OpenAttack(
                    action=self.game.action_name(state, self.choices.seat, action),
                    unit=move.attacker,
                    target=move.enemy,
                )
                for action, move in self.attacks.items()
            ],
        )
        return Scene(engagement=engagement, score=list(self._score()))

    def _combatant(self, index: int, unit: Unit) -> Combatant:
        profile, flyer, body = self.forces.profiles[index], self.forces.flyers.get(index), unit.body
        fights = unit.place is not Place.DESTROYED and self.state.phase is not Phase.OVER
        lines = list(zip(profile.weapons, body.weapons, strict=True)) if fights else []
        lost = sum(weapon.count - left for weapon, left in lines if not weapon.is_store)
        marks = {
            "Shaken": body.crew,
            "Immobilised": body.immobilised,
            "Drive Damaged": body.drive_damage,
            f"{body.silenced} silenced": body.silenced,
            "Troops landed": unit.unloaded,
            f"{lost} weapon{'s' * (lost > 1)} lost": lost and not is_squad(profile),
        }
        return Combatant(
            name=self.names[index],
            seat=int(index in self.forces.sides[1]),
            kind="flyer" if flyer else "vehicle" if profile.armour else "troops",
            role="bomber" if flyer and flyer.bombs else "attack" if flyer and flyer.can_hover else "fighter",
            points=profile.points,
            place=unit.place.value,
            order=unit.order.value if unit.order else None,
            life=body.structure,
            full_life=profile.life,
            dogfight_value=self.forces.value(index, unit) if flyer and fights else None,
            marks=[mark for mark, applies in marks.items() if applies],
            weapons=[counted(left, weapon.name) for weapon, left in lines if left],
        )

    def _score(self) -> Iterator[Points]:
        forces = self.forces
        for index, unit in enumerate(self.state.units):
            if lost := forces.points_lost(index, unit):
                gone = forces.profiles[index].life - unit.body.structure
                fate = {Place.DESTROYED: "destroyed", Place.DISENGAGED: "Disengaged"}.get(unit.place)
                causes = [fate or (f"lost {gone} of its models" if is_squad(forces.profiles[index]) else "")]
                cause = " and ".join(filter(None, ["landed its troops" * unit.unloaded, *causes]))
                cause += " with its passengers" * (lost > forces.profiles[index].points)
                payoff = (1 if index in forces.sides[1] else -1) * lost / forces.larger_points
                yield Points(cause=f"{self.names[index]} {cause} ({abs(lost):.0f} points)", payoff=payoff)

    def topic(self) -> str:
        if self.choices.orders:
            return f"Order for {self.names[self.choices.flyer]}"
        if self.state.phase is Phase.PARTING_SHOT:
            return f"Parting shot at {self.names[self.choices.attacks[0].enemy]}"
        return f"Attack by {one_of(list(dict.fromkeys(self.names[move.attacker] for move in self.choices.attacks)))}"

    def title(self, seat: int) -> str:
        return f"Turn {self.state.turn}: {self.topic()}"

    def question(self, seat: int) -> str:
        if self.choices.orders:
            bombing = " Or make a bombing run first." * bool(self.attacks)
            return f"Which Order does {self.names[self.choices.flyer]} take?{bombing}"
        if self.state.phase is Phase.PARTING_SHOT:
            return f"{self.names[self.choices.attacks[0].enemy]} is leaving. Who takes the parting shot?"
        if self.state.phase is Phase.ASSAULT:
            return "Do your jump troops leap at a flyer?"
        return "Which attack do you make next?"

    def label(self, action: int, name: str) -> str:
        if action in self.attacks:
            return name
        return "Hold fire" if action == HOLD_FIRE else ORDERS[action].label

    def hints(self, seat: int, action: int) -> list[str]:
        if action in self.attacks:
            return list(self._odds(self.attacks[action]))
        if action == HOLD_FIRE:
            return ["Let it go" if self.state.phase is Phase.PARTING_SHOT else "Pass up every attack that is left"]
        index, order, units = self.choices.flyer, ORDERS[action], self.state.units
        unit = self.game.turns.ordered(index, order, units[index])
        hints = [_EFFECTS[order].format(rams=ram_needs(self.forces.flyers[index]))]
        if order in ATTACKING_ORDERS:
            targets = [self.names[move.enemy] for move in self.game.turns.moves(Phase.SHOOTING, units, index, unit)]
            hints.append(f"Can attack {one_of(targets)}" if targets else "Has no target")
        if order not in (Order.HOVER, Order.DISENGAGE):
            hints.append(f"Dogfight value {self.forces.value(index, unit)}")
        return hints

    def _odds(self, move: Move) -> Iterator[str]:
        index, enemy, attack = move
        unit, target = self.state.units[index], self.state.units[enemy]
        if attack in AIR_TO_AIR:
            dice = f", with the best of {1 + target.attackers} dice" * bool(target.attackers)
            yield f"Dogfight value {self.forces.value(index, unit)} against {self.forces.value(enemy, target)}{dice}"
        odds = exchange.odds(self.forces, move, unit, target).items()
        kills, losses = (sum(share for pair, share in odds if not pair[who].body.structure) for who in (1, 0))
        if target.body.structure > 1:
            taken = sum(share * (target.body.structure - pair[1].body.structure) for pair, share in odds)
            profile = self.forces.profiles[enemy]
            what = "models" if is_squad(profile) else "structure points" if profile.armour else "wounds"
            yield f"Takes {taken:.1f} of {target.body.structure} {what} on average"
        if kills or target.body.structure == 1:
            yield f"Destroys {self.names[enemy]}: {chance(kills)}"
        if losses:
            yield f"You lose {self.names[index]}: {chance(losses)}"
        if attack in BOMBING_RUNS:
            yield "Counts as its Ground Attack"
