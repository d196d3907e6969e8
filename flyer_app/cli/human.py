"""A person at the terminal, as an agent."""

from typing import Any

import numpy as np
from rich.console import Console

from flyer_app.phrases import label
from flyer_env import InputError
from flyer_env.documents import keyword
from flyer_env.exact.arrays import Floats
from flyer_env.games.base import Game
from flyer_env.opponents import Agent, Decisions


class Human(Agent):
    def __init__(self, game: Game[Any], screen: Console) -> None:
        super().__init__(game)
        self.screen = screen

    def probabilities(self, decisions: Decisions) -> Floats:
        return np.eye(len(self.game.actions))[list(map(self._ask, decisions.states, decisions.seats))]

    def _ask(self, state: Any, seat: int) -> int:
        answers, menu = dict[str, int](), []
        for number, action in enumerate(self.game.legal_actions(state, seat), 1):
            name = self.game.action_name(state, seat, action)
            answers |= {keyword(name): action, str(number): action}
            menu.append(f"{number}) {label(name)}")
        for line in self.game.briefing(state, seat):
            self.screen.print(line, markup=False, emoji=False)
        self.screen.print("   ".join(menu), style="cyan")
        while True:
            try:
                typed = keyword(self.screen.input(f"{label(self.game.seats[seat])}> ", markup=False, emoji=False))
            except EOFError:
                raise InputError("the input ended before the game did") from None
            if typed in answers:
                return answers[typed]
            self.screen.print(f"Type a number from 1 to {len(menu)}, or an action's name.")
