"""A whole game on the engine. Two flyers take turns to fire their guns or to launch their one missile."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import field
from enum import IntEnum
from typing import ClassVar

from PIL import Image

from flyer_env import make_batch
from flyer_env.dice import Dice, RandomDice, RecordedDice
from flyer_env.engine.battle import Battle, Step, Tables
from flyer_env.engine.narration import DICE, Wording
from flyer_env.engine.records import Record, Row
from flyer_env.games.layout import Block
from flyer_env.games.public import UnitName
from flyer_env.games.table import TableGame

WAIT, GUNS, MISSILE = range(3)


class Phase(IntEnum):
    TURN = 0
    FIRE = 1


class DuelTables(Tables):
    turns: int
    hull_points: int


class Flyer(Record):
    hull_points: int
    has_missile: bool = True


def fire(dice: Dice, shooter: Flyer, target: Flyer, weapon: int) -> None:
    """Guns take a hull point on a 4+. The missile takes two on a 3+."""
    needs, damage = (3, 2) if weapon == MISSILE else (4, 1)
    if weapon == MISSILE:
        shooter.has_missile = False
    if dice.test(needs, "to_hit"):
        target.hull_points = max(0, target.hull_points - damage)
        dice.emit("damaged", left=target.hull_points)


class DuelBattle(Battle):
    tables: DuelTables = field(compare=False, repr=False)
    turn: int = 0
    units: list[Flyer]

    def ask(self, step: Step) -> bool:
        if step.phase == Phase.FIRE and self.both_fly():
            self.offer(step.seat, GUNS)
            if self.units[step.seat].has_missile:
                self.offer(step.seat, MISSILE)
        return step.phase == Phase.FIRE

    def play(self, dice: Dice, step: Step, action: int, reply: int) -> None:
        if step.phase == Phase.FIRE:
            dice.emit("fires", unit=step.seat, missile=action == MISSILE)
            fire(dice, self.units[step.seat], self.units[1 - step.seat], action)
        elif self.turn < self.tables.turns and self.both_fly():
            self.turn += 1
            self.then(Phase.FIRE, 0)
            self.then(Phase.FIRE, 1)
            self.then(Phase.TURN)

    def both_fly(self) -> bool:
        return self.units[0].hull_points > 0 and self.units[1].hull_points > 0

    def payoff(self) -> float:
        return (self.units[0].hull_points - self.units[1].hull_points) / self.tables.hull_points

    def observe(self, seat: int, seen: Row) -> None:
        for place, flyer in enumerate((self.units[seat], self.units[1 - seat])):
            seen[place], seen[2 + place] = flyer.hull_points / self.tables.hull_points, flyer.has_missile

    def scripted(self, seat: int) -> int:
        return MISSILE if self.units[1 - seat].hull_points > 1 else GUNS


class Duel(TableGame[DuelBattle]):
    name, title, seats = "duel", "A duel", ("blue", "red")
    battle, phases, actions = DuelBattle, Phase, ("wait", "guns", "missile")
    units = UnitName("Hawk", 0, ()), UnitName("Drake", 1, ())
    layout = Block("hull_points", ("own", "other"), "the share left"), Block("missile", ("own", "other"), "1 if unused")
    wording: ClassVar[Wording] = {
        **DICE,
        "fires": lambda facts: f"{facts['unit']} fires its {'missile' if facts['missile'] else 'guns'}:",
        "damaged": "…hull points down to {left}",
    }

    def __init__(self, scenario: int = 3, hints: bool = True) -> None:
        """Its scenario is only the number of turns."""
        super().__init__(scenario, hints)
        tables = DuelTables(wait=WAIT, most_options=2, most_steps=3, turns=scenario, hull_points=3)
        flyers = [Flyer(hull_points=tables.hull_points) for _ in self.seats]
        self.set_up(DuelBattle(tables=tables, agenda=[Step(Phase.TURN)], units=flyers))

    def draw(self, history: Sequence[DuelBattle]) -> Image.Image:
        return Image.new("RGB", (64, 64), "skyblue")


if __name__ == "__main__":
    game, dice = Duel(), RecordedDice(RandomDice(1))
    state = game.start()
    while not game.is_over(state):
        state = game.advance(state, (game.legal_actions(state, 0)[-1], game.legal_actions(state, 1)[-1]), dice)
    print(*game.narrate(dice.events), sep="\n")

    batch = make_batch(game, 100_000, seed=1)
    batch.reset()
    print(f"Blue's mean payoff in {batch.size:,} compiled games: {batch.play_out()[:, 0].mean():+.3f}")
