"""Setting out a position by hand, and playing one decision at a time with known dice."""

from flyer_env.dice import RecordedDice, Tape, odds_of
from flyer_env.engine.battle import Step, find_next_step
from flyer_env.games.skirmish.actions import Decision
from flyer_env.games.skirmish.targeting import aim
from flyer_env.rules.geometry import Point
from flyer_env.rules.gun import counts_of


def gun(*rules, **fields):
    """One Strength 9 shot at 48 inches."""
    return {"name": "Gun", "range": 48, "strength": 9, "rules": rules} | fields


def vehicle(*weapons, **fields):
    return {"name": "Tank", "points": 100, "armour": "10/10/10", "weapons": weapons} | fields


def squad(*weapons, **fields):
    """Five models with Toughness 3 and no save."""
    return {"name": "Squad", "points": 100, "models": 5, "toughness": 3, "weapons": weapons} | fields


_NEXT_PARTS = {"flak": "ATTACKS", "target": "ENEMY_RUN_ATTACKS", "assault": "AFTER_ASSAULTS"}
"""What follows the decisions from which a test plays on."""


class Table:
    def __init__(self, game):
        self.game, self.state = game, game.start().copy()

    def put(self, number, place, x=None, y=None, origin=None, **fields):
        unit = self.unit(number)
        unit.place = self.game.places[place.upper()]
        unit.x, unit.y = unit.at if x is None else (x, y)
        return self.set(number, origin=Point(*(origin or unit.at)), **fields)

    def set(self, number, **fields):
        for name, value in fields.items():
            setattr(self.unit(number), name, value)
        return self

    def ask(self, number, decision):
        phases, seat = self.game.phases, self.game.units[number].seat
        following = phases.__members__.get(_NEXT_PARTS.get(decision), phases.END_OF_TURN)
        self.state.agenda = [Step(following, seat), Step(phases[decision.upper()], seat, number)]
        find_next_step(self.state)
        return self

    def unit(self, number):
        return self.state.units[number]

    def place(self, number):
        return self.unit(number).place.name.lower()

    def left(self, number):
        return self.unit(number).life

    def weapons(self, number):
        return counts_of(self.game.units[number].guns, self.unit(number).weapons)

    def is_whole(self, number):
        unit, profile = self.unit(number), self.state.tables.profiles[number]
        return (unit.life, unit.weapons, unit.crew, unit.immobilised) == (profile.life, profile.weapons, 0, False)

    def lines(self, shooter, target):
        """Those of a unit's weapons that would fire."""
        fired = aim(self.state, shooter, target).weapons * (self.unit(shooter).in_play and self.unit(target).is_target)
        return [line for line, gun in enumerate(self.game.units[shooter].guns) if gun.working(fired)]

    @property
    def asked(self):
        """The unit and its decision, or None."""
        now = self.state.now
        return (now.unit, self.game.phases(now.phase).name.lower()) if now.unit >= 0 else None

    @property
    def options(self):
        """None of them, where the unit is not asked at all."""
        return [self.game.actions[action] for action in self.state.options[self.state.now.seat]] if self.asked else []

    def _played(self, dice, action, state=None):
        """With the rest of an attack or a drive, as far as it leaves no choice."""
        assert state or action in self.options
        state = state or self.state.copy()
        step, older = state.agenda.pop(), len(state.agenda)
        state.play(
            dice, step, self.game.actions.index(action) if action else state.options[step.seat][0], self.game.wait
        )
        state.agenda[older:] = state.agenda[older:][::-1]
        if not find_next_step(state) and state.now.phase <= Decision.SILENCE:
            return self._played(dice, None, state)
        return state

    def play(self, action, *rolls):
        """This decision alone. It must use exactly these dice."""
        dice = RecordedDice(Tape(rolls))
        self.state = self._played(dice, action)
        self.told = self.game.narrate(dice.events)
        assert not dice.dice.remaining
        return self

    def step(self, action, *rolls):
        """A whole step of the game, up to the next choice."""
        seat, dice = max(0, self.state.now.seat), Tape(rolls)
        actions = [self.game.wait] * 2
        actions[seat] = self.game.action_index(self.state, seat, action)
        self.state = self.game.advance(self.state, tuple(actions), dice)
        assert not dice.remaining
        return self

    def kill_chance(self, action, number):
        return odds_of(lambda dice: self._played(dice, action).units[number].life).get(0, 0.0)
