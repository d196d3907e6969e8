"""Setting out a battle by hand, and playing a part of it with known dice."""

from flyer_env.dice import Dice, Tape, odds_of
from flyer_env.engine.battle import NOBODY, Step, advance, find_next_step
from flyer_env.games.air_war import build, wrecks
from flyer_env.games.air_war.state import Phase, Place
from flyer_env.rules.condition import Fate

_PAUSE = Step(Phase.REGROUP)
FULL_BS, SNAP = 4 / 6, 1 / 6


class _Northward(Dice):
    """Other dice, but everything scatters north. That spares exact odds a die of 360 faces."""

    def __init__(self, dice):
        self.dice, self.test, self.resolve, self.until_decided = dice, dice.test, dice.resolve, dice.until_decided

    def roll(self, why="", sides=6, needs=0):
        return 90 if why == "direction" else self.dice.roll(why, sides, needs)

    def pick(self, weights):
        return self.dice.pick(weights)


def gun(*rules, **fields):
    """One Strength 6 shot at 48 inches, which can only glance armour 12."""
    return {"name": "Gun", "range": 48, "strength": 6, "arc": "turret", "rules": rules} | fields


def sheet(*weapons, **fields):
    plain = {"name": "Plain", "points": 100, "role": "attack", "pursuit": 3, "agility": 3, "bs": 4, "hull_points": 3}
    return plain | {"armour": "12/12/12", "weapons": weapons} | fields


def flyer(name, *weapons, entry=(), **fields):
    return {"name": name, "datasheet": sheet(*weapons, **fields)} | dict(entry)


def wing(name, count=2, *weapons, entry=(), **fields):
    return flyer(name, *weapons, entry={"count": count} | dict(entry), **fields)


def bomb(**fields):
    return gun("bomb", "one_use", "blast", name="Bomb", range=None, **fields)


def tank(*weapons, **fields):
    return {"name": "Tank", "points": 100, "x": 36, "y": 30, "bs": 4, "armour": "12/12/12", "weapons": weapons} | fields


def squad(*weapons, **fields):
    """Five models with Toughness 3 and no save."""
    return {"name": "Squad", "points": 100, "x": 36, "y": 30, "models": 5, "toughness": 3, "weapons": weapons} | fields


def force(*units, **fields):
    flyers = [unit for unit in units if "datasheet" in unit]
    return {"flyers": flyers, "ground": [unit for unit in units if unit not in flyers]} | fields


class Position:
    """Units go by name. By default each side has one unarmed flyer, Blue or Red."""

    def __init__(self, blue=None, red=None, turn=2, **scenario):
        self.game = build({"blue": blue or force(flyer("Blue")), "red": red or force(flyer("Red"))} | scenario)
        self.state = self.game.start().copy()
        self.state.turn = turn

    def number(self, name):
        return [unit.name for unit in self.game.units].index(name) if name else NOBODY

    def __getitem__(self, name):
        return self.state.units[self.number(name)]

    def change(self, name, **fields):
        for field, value in fields.items():
            setattr(self[name], field, value)
        return self

    def put(self, name, x=36, y=12, heading=90, **fields):
        """By default it faces north."""
        return self.change(name, place=Place.TABLE, x=x, y=y, heading=heading, **fields)

    def left(self, name):
        return self[name].hull_points

    def _begun(self, dice, phase, who, other):
        unit = self.number(who) if isinstance(who, str) else NOBODY
        seat = self.game.tables.profiles[unit].seat if isinstance(who, str) else who
        battle = self.state.copy()
        battle.agenda[:] = _PAUSE, Step(Phase[phase.upper()], seat, unit, self.number(other))
        if not find_next_step(battle):
            advance(battle, dice, battle.options[0][0], battle.options[1][0])
        return battle

    def begin(self, phase, who=NOBODY, *rolls, other=None):
        """Play a unit's or a seat's phase up to its first choice. It must use exactly these dice."""
        dice = Tape(rolls)
        self.state = self._begun(dice, phase, who, other)
        assert not dice.remaining
        return self

    def odds(self, score, phase, who, other=None):
        """The exact mean of a score of the position after a phase without choices."""
        return self._mean(score, lambda dice: self._begun(dice, phase, who, other))

    def odds_after(self, score, action):
        """The exact mean of a score of the position after an action."""
        return self._mean(score, lambda dice: self._played(dice, action))

    def odds_by(self, score, rule):
        """The exact mean of a score of the position after `rule(battle, dice)`."""

        def changed(dice):
            rule(battle := self.state.copy(), dice)
            return battle

        return self._mean(score, changed)

    def _mean(self, score, play):
        def scored(dice):
            self.state = play(_Northward(dice))
            result, self.state = score(self), before
            return result

        before = self.state
        return sum(result * chance for result, chance in odds_of(scored).items())

    def damage(self, shooter, target):
        """The mean hull points or models that one volley removes."""
        return self.left(target) - self.odds(lambda after: after.left(target), "volley", shooter, target)

    def hits(self, shooter, target):
        """For Strength 6 against armour 12."""
        return 6 * self.damage(shooter, target)

    @property
    def phase(self):
        return "done" if self.state.over or self.state.now == _PAUSE else Phase(self.state.now.phase).name.lower()

    @property
    def seat(self):
        return self.state.now.seat

    @property
    def options(self):
        return [self.game.action_name(self.state, self.seat, action) for action in self.state.options[self.seat]]

    @property
    def inches(self):
        return [int(name.removeprefix("move_")) for name in self.options if name.startswith("move_")]

    def play(self, action, *rolls):
        """One seat's action, or a pair of them. It must use exactly these dice."""
        dice = Tape(rolls)
        self.state = self._played(dice, action)
        assert not dice.remaining
        return self

    def _played(self, dice, action):
        names = action if isinstance(action, tuple) else [action if seat == self.seat else "wait" for seat in (0, 1)]
        actions = tuple(self.game.action_index(self.state, seat, name) for seat, name in enumerate(names))
        return self.game.advance(self.state, actions, dice)

    def destroy(self, name, *rolls, fate=Fate.WRECKED):
        """With all that follows. It must use exactly these dice."""
        dice = Tape(rolls)
        wrecks.clear(self.change(name, hull_points=0, fate=fate).state, dice)
        assert not dice.remaining
        return self

    def gap(self, name, other):
        return self.state.gap(self.number(name), self.number(other))

    @property
    def payoff(self):
        return self.game.payoff(self.state)
