"""Setting out a position by hand, and playing one decision at a time with known dice."""

from flyer_env.dice import ScriptedDice, odds_of
from flyer_env.tabletop.geometry import Point


def gun(*rules, **fields):
    """One Strength 9 shot at 48 inches."""
    return {"name": "Gun", "range": 48, "strength": 9, "rules": rules} | fields


def vehicle(*weapons, **fields):
    return {"name": "Tank", "points": 100, "armour": "10/10/10", "weapons": weapons} | fields


def squad(*weapons, **fields):
    """Five models with Toughness 3 and no save."""
    return {"name": "Squad", "points": 100, "models": 5, "toughness": 3, "weapons": weapons} | fields


class Table:
    def __init__(self, game):
        self.game, self.state = game, game.start()

    def put(self, unit, place, x=None, y=None, origin=None, **fields):
        piece = self.piece(unit)
        at = piece.at if x is None else Point(x, y)
        piece = piece._replace(place=type(piece.place)(place), at=at, origin=Point(*(origin or at)), **fields)
        self.state = self.state.with_piece(unit, piece)
        return self

    def harm(self, unit, **fields):
        self.state = self.state.with_condition(unit, self.condition(unit)._replace(**fields))
        return self

    def ask(self, unit, decision):
        phase = next(p for p in self.game.phases if unit in p.units and decision in [d.name for d in p.decisions])
        self.state = self.state._replace(phase=phase.name, actor=unit, decision=decision)
        return self

    def piece(self, unit):
        return self.state.pieces[unit]

    def condition(self, unit):
        return self.state.conditions[unit]

    def left(self, unit):
        return self.condition(unit).structure

    def lines(self, shooter, target):
        return self.game.gunnery.lines(self.state, shooter, target)

    @property
    def asked(self):
        return self.state.actor, self.state.decision

    @property
    def options(self):
        """None of them, where the unit is not asked at all."""
        decision, state, unit = self.game.decisions[self.state.decision], self.state, self.state.actor
        return [self.game.actions[action] for action in decision.options(state, unit)] * decision.applies(state, unit)

    def _played(self, dice, action):
        assert action in self.options
        decision, index = self.game.decisions[self.state.decision], self.game.actions.index(action)
        return decision.play(self.state.asking(None), self.state.actor, index, dice)

    def play(self, action, *rolls):
        """This decision alone. It must use exactly these dice."""
        dice = ScriptedDice(rolls)
        self.state = self._played(dice, action)
        assert not dice.remaining
        return self

    def step(self, action, *rolls):
        """A whole step of the game, up to the next choice."""
        seat, dice = self.game.owners[self.state.actor or 0], ScriptedDice(rolls)
        actions = [self.game.wait] * 2
        actions[seat] = self.game.action_index(self.state, seat, action)
        self.state = self.game.advance(self.state, tuple(actions), dice)
        assert not dice.remaining
        return self

    def kill_chance(self, action, unit):
        odds = odds_of(self._played, action)
        return sum(chance for state, chance in odds.items() if not state.conditions[unit].structure)
