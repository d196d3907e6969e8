"""A person at the terminal, as an agent."""

from typing import Any

import numpy as np
from rich.console import Console
from rich.text import Text

from flyer_app.phrases import label
from flyer_app.service.decision import OpenDecision, open_decision
from flyer_app.table import board_of
from flyer_env import InputError
from flyer_env.documents import keyword
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import Game
from flyer_env.opponents import Agent, Decisions


class Human(Agent):
    def __init__(self, game: Game[Any], screen: Console) -> None:
        super().__init__(game)
        self.screen, self._briefed = screen, set[int]()

    def probabilities(self, decisions: Decisions) -> Floats:
        return np.eye(len(self.game.actions))[list(map(self._ask, decisions.states, decisions.seats))]

    def _ask(self, state: Any, seat: int) -> int:
        decision, answers = open_decision(self.game, state, seat), dict[str, int]()
        self._brief(state, seat, decision)
        self.screen.print(Text(decision.question, "bold"))
        for number, (action, choice) in enumerate(
            zip(self.game.legal_actions(state, seat), decision.choices, strict=True), 1
        ):
            answers |= {keyword(choice.label): action, keyword(choice.action): action, str(number): action}
            notes = [
                *(Text(f"{each}!", "red") for each in choice.warnings),
                *(Text(f"{each}.", "dim") for each in choice.hints),
            ]
            self.screen.print(Text(" ").join([Text(f"{number:>3}) {choice.label}{':' * bool(notes)}", "cyan"), *notes]))
        while True:
            try:
                typed = keyword(self.screen.input(f"{label(self.game.seats[seat])}> ", markup=False, emoji=False))
            except EOFError:
                raise InputError("the input ended before the game did") from None
            if typed in answers:
                return answers[typed]
            self.screen.print(f"Type a number from 1 to {len(decision.choices)}, or an action's name.")

    def _brief(self, state: Any, seat: int, decision: OpenDecision) -> None:
        """How to win, once, and where things stand before each move."""
        if seat not in self._briefed and (board := board_of(self.game)):
            self._briefed.add(seat)
            self.screen.print(Text(" ".join(board.briefs[seat])))
        for line in self.game.briefing(state, seat) if decision.pointing and not decision.pointing.aims else ():
            self.screen.print(Text(line))
