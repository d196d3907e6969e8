"""Small forces, and play by the names of actions with known dice."""

from flyer_env.dice import Tape
from flyer_env.games.orders import Orders, Scenario
from tests.env.games.skirmish.table import gun


def flyer(name, *weapons, **fields):
    """BS 3 and Initiative 3, so its Dogfight value is 6 before its Order."""
    body = {} if "toughness" in fields else {"armour": "10/10/10"}
    return {"name": name, "points": 100, "race": "human", "bs": 3, "weapons": weapons or [gun()], **body} | fields


def creature(name, *weapons, **fields):
    return flyer(name, *weapons, **{"race": "tyranid", "initiative": 3, "toughness": 6, "wounds": 4} | fields)


def _force(name, units):
    ground = [unit for unit in units if "race" not in unit]
    return {"name": name, "flyers": [unit for unit in units if "race" in unit], "ground": ground}


class Sky:
    def __init__(self, first, second, **fields):
        self.game = Orders(Scenario.load({"first": _force("Us", first), "second": _force("Them", second)} | fields))
        self.state = self.game.turns.settled(Tape([]), self.game.start())

    @property
    def seat(self):
        return self.game.turns.choices[self.state].seat

    @property
    def options(self):
        game, state, seat = self.game, self.state, self.seat
        return [game.action_name(state, seat, action) for action in game.legal_actions(state, seat)]

    def actions(self, name):
        actions = [self.game.wait] * 2
        actions[self.seat] = self.game.action_index(self.state, self.seat, name)
        return tuple(actions)

    def play(self, name, *rolls):
        """It must use exactly these dice."""
        dice = Tape(rolls)
        self.state = self.game.advance(self.state, self.actions(name), dice)
        assert not dice.remaining
        return self

    def orders(self, *names):
        for name in names:
            self.play(name)
        return self

    def __getitem__(self, name):
        return self.state.units[self.game.forces.names.index(name)]

    def left(self, name):
        return self[name].body.structure

    def value(self, name):
        return self.game.forces.value(self.game.forces.names.index(name), self[name])

    def mean_loss(self, action, name):
        """Of structure points, wounds or models. For an ordinary vehicle it is the chance of a kill."""
        index, odds = self.game.forces.names.index(name), self.game.outcomes(self.state, self.actions(action))
        return sum(chance * (self.left(name) - state.units[index].body.structure) for state, chance in odds.items())
