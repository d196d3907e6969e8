"""A unit's move: a level, then a turn and a distance in the air, or a walk on the ground."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from flyer_env.dice import Dice
from flyer_env.games.altitude.gunnery import HIGH_FALL, PIVOT
from flyer_env.games.altitude.state import (
    ATTACK_RUN,
    CLIMBS,
    FLIGHTS,
    FLY_FULL,
    LEVEL,
    LEVELS,
    MAX_SPEED,
    MOVES,
    RUN_SPEED,
    STRAIGHT,
    TURNS,
    Piece,
    Place,
    State,
)
from flyer_env.games.altitude.step import Step
from flyer_env.games.staged import HOLD
from flyer_env.games.staged.walking import Walks
from flyer_env.memo import Memo
from flyer_env.tabletop.geometry import HULL_ARC, TOLERANCE, Point, ahead, distance, heading_to
from flyer_env.tabletop.skirmish.survey import ALL_ROUND, Facts, Spot, spot_ahead, survey

if TYPE_CHECKING:
    from flyer_env.games.altitude.game import Altitude

TURNING_COST = 2
"""Inches for each 45°."""
LOW_SPEED_LIMIT = 24
LIKELY_MOVE = 12
"""How far a flier is taken to go, before it has chosen."""
STAND_OFF = 4
_COSTS = {action: TURNING_COST * abs(angle) // 45 for action, angle in TURNS.items()}


def is_flying_move(piece: Piece) -> bool:
    """A flier that lands makes its move first."""
    return piece.place is not Place.GROUND or piece.climbed < 0


class Flight(Step):
    """What the decisions in the air share."""

    def least(self, unit: int, place: Place) -> int:
        """The shortest move that keeps a flier in this place."""
        return RUN_SPEED if place is Place.RUN else 0 if place is Place.GROUND else self.units[unit].minimum_speed

    def allowance(self, unit: int, place: Place) -> int:
        """Its inches for turning and flying."""
        speed = self.units[unit].air_speed
        return speed if LEVEL[place] == 2 else min(speed, LOW_SPEED_LIMIT)

    def most(self, place: Place, at: Point, heading: float, left: int) -> int:
        """How far it can fly with so many inches left: only an Attack Run reaches that speed, and the table ends."""
        room = int(self.game.table.room_ahead(at, heading) + TOLERANCE)
        return min(left, room, MAX_SPEED if place is Place.RUN else RUN_SPEED - 1)

    def arc(self, unit: int, place: Place) -> float:
        return HULL_ARC + PIVOT * (place is Place.RUN) if self.units[unit].is_vehicle else ALL_ROUND


class Turn(Flight):
    name = "turn"

    def __init__(self, game: Altitude) -> None:
        super().__init__(game)
        self.courses = Memo(self._courses, limit=1024)
        """By (unit, place, position, heading): how far it can go after each turn that leaves it enough speed."""

    def _courses(self, key: tuple[int, Place, Point, float]) -> dict[int, int]:
        unit, place, at, heading = key
        least, allowance = self.least(unit, place), self.allowance(unit, place)
        return {
            action: most
            for action, angle in TURNS.items()
            if (left := allowance - _COSTS[action]) >= least
            if (most := self.most(place, at, heading + angle, left)) >= least
        }

    def applies(self, state: State, unit: int) -> bool:
        return is_flying_move(state.pieces[unit]) and state.pieces[unit].place is not Place.RUN

    def options(self, state: State, unit: int) -> Sequence[int]:
        return tuple(self.courses[unit, *state.pieces[unit][:3]]) or (STRAIGHT,)

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        place, at, heading = state.pieces[unit][:3]
        courses, likely = self.courses[unit, place, at, heading], max(LIKELY_MOVE, self.least(unit, place))
        spots = [spot_ahead(at, heading + TURNS[action], min(likely, courses[action])) for action in options]
        return survey(self.outlook.marks(state, unit, place, likely), spots, self.arc(unit, place))

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        place, at, heading, _, speed, climbed = state.pieces[unit][:6]
        turned = Piece(place, at, (heading + TURNS[action]) % 360, at, speed, climbed, _COSTS[action])
        return state.with_piece(unit, turned).asking(Fly.name)


class RunTurn(Turn):
    """An Attack Run is made in the enemy's turn."""

    name = "run_turn"

    def applies(self, state: State, unit: int) -> bool:
        return state.pieces[unit].place is Place.RUN


class Fly(Flight):
    name = "distance"

    def __init__(self, game: Altitude) -> None:
        super().__init__(game)
        self.distances = Memo(self._distances, limit=256)

    def applies(self, state: State, unit: int) -> bool:
        return is_flying_move(state.pieces[unit])

    def _distances(self, key: tuple[int, Piece]) -> dict[int, int]:
        unit, piece = key
        least = self.least(unit, piece.place)
        most = self.most(piece.place, piece.at, piece.heading, self.allowance(unit, piece.place) - piece.turning)
        distances = {} if piece.place is Place.RUN and most >= least else {HOLD: 0}
        distances |= {action: inches for action, inches in FLIGHTS.items() if least <= inches <= most}
        return distances if most < least or most in distances.values() else distances | {FLY_FULL: most}

    def options(self, state: State, unit: int) -> Sequence[int]:
        return tuple(self.distances[unit, state.pieces[unit]])

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        piece, facts = state.pieces[unit], []
        for inches in self.distances[unit, piece].values():
            place = piece.place if inches >= self.least(unit, piece.place) else Place.GROUND
            spot = spot_ahead(piece.at, piece.heading, inches, inches if place is Place.RUN else 0)
            [(gain, risk, gap)] = survey(self.outlook.marks(state, unit, place, inches), [spot], self.arc(unit, place))
            if self._stalls(unit, piece, inches):
                gain, risk = 0.0, risk + self.units[unit].worth * state.conditions[unit].structure
            facts.append((gain, risk, gap))
        return facts

    def _stalls(self, unit: int, piece: Piece, inches: int) -> bool:
        """A flier that has just left High Altitude is still too high to land."""
        high = LEVEL[piece.place] == 2 or (piece.place is Place.ATTACK and piece.climbed < 0)
        return high and inches < self.units[unit].minimum_speed

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        piece = state.pieces[unit]
        inches = self.distances[unit, piece][action]
        at = self.game.table.clamp(ahead(piece.at, piece.heading, inches))
        state = state.with_piece(unit, Piece(piece.place, at, piece.heading, piece.at, inches, piece.climbed))
        if dice.narrating and (inches or not self.least(unit, piece.place)):
            going = f'flies {inches}" to ({at.x:.0f}, {at.y:.0f})' if inches else "hovers"
            self.game.say(dice, unit, f"{going}, heading {piece.heading:.0f}.")
        if self._stalls(unit, piece, inches):
            return self.gunnery.fall(dice, state, unit, HIGH_FALL)
        if piece.place is Place.GROUND or (piece.place is Place.ATTACK and inches < self.least(unit, piece.place)):
            self.game.say(dice, unit, "lands.")
            landed = state.with_piece(unit, state.pieces[unit]._replace(place=Place.GROUND, climbed=-1))
            return self.gunnery.touch_down(dice, landed, unit)
        return state


class Level(Flight):
    """Every unit's move begins here."""

    name = "level"

    def __init__(self, game: Altitude, turn: Turn) -> None:
        super().__init__(game)
        self.courses = turn.courses

    def applies(self, state: State, unit: int) -> bool:
        return True

    def _can_move(self, state: State, unit: int) -> bool:
        piece = state.pieces[unit]
        return piece.foe is None and (piece.place is not Place.GROUND or state.conditions[unit].can_move)

    def options(self, state: State, unit: int) -> Sequence[int]:
        profile, piece = self.units[unit], state.pieces[unit]
        if not (profile.flies and self._can_move(state, unit)):
            return (HOLD,)
        options = [HOLD, *self.game.climbs(unit, piece.place)]
        fast = piece.place is not Place.GROUND and profile.top_level == 2 and profile.air_speed >= RUN_SPEED
        return [*options, ATTACK_RUN] if fast and self.courses[unit, Place.RUN, piece.at, piece.heading] else options

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        """At each level, after a move towards the nearest enemy."""
        piece, facts = state.pieces[unit], []
        goal = self.game.nearest_enemy(state, unit)
        heading, gap = heading_to(piece.at, goal), max(0.0, distance(piece.at, goal) - STAND_OFF)
        for action in options:
            place = _place_after(piece, action)
            walks = place is piece.place is Place.GROUND
            reach = self.units[unit].stride if walks else self.allowance(unit, place)
            speed = 0 if place is Place.GROUND else max(LIKELY_MOVE, self.least(unit, place))
            spot = spot_ahead(piece.at, heading, min(gap, reach))
            facts += survey(self.outlook.marks(state, unit, place, speed), [spot])
        return facts

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        before = state.pieces[unit]
        place = _place_after(before, action)
        speed, climbed = RUN_SPEED * (place is Place.RUN), LEVEL[place] - LEVEL[before.place]
        piece = Piece(place, before.at, before.heading, before.at, speed, climbed, 0, before.foe)
        state = state.with_piece(unit, piece)
        if place is Place.RUN:
            self.game.say(dice, unit, "lines up for an Attack Run.")
            return state
        if climbed and place is not Place.GROUND:
            self.game.say(dice, unit, f"{'climbs' if climbed > 0 else 'dives'} to {place.title()} Altitude.")
        if is_flying_move(piece):
            return state.asking(Turn.name) if piece.foe is None else state
        return state.asking(Walk.name) if self.units[unit].stride and self._can_move(state, unit) else state


def _place_after(piece: Piece, action: int) -> Place:
    return Place.RUN if action == ATTACK_RUN else LEVELS[LEVEL[piece.place] + CLIMBS.get(action, 0)]


class Walk(Step):
    name = "walk"

    def __init__(self, game: Altitude) -> None:
        super().__init__(game)
        self.walks = Walks(game.table, MOVES)
        self.ends = Memo(self._ends, limit=4096)

    def _ends(self, key: tuple[int, Point]) -> dict[int, tuple[Spot, int]]:
        """Where each move ends, and on what level. Buildings stop vehicles that do not skim."""
        profile = self.units[key[0]]
        climbs = profile.skimmer or not profile.is_vehicle
        return {
            action: (spot, storeys)
            for action, spot in self.walks[key[1], profile.stride].items()
            if not (storeys := self.gunnery.storeys[Point(*spot[:2])]) or climbs or action == HOLD
        }

    def applies(self, state: State, unit: int) -> bool:
        return not is_flying_move(state.pieces[unit]) and state.pieces[unit].foe is None

    def options(self, state: State, unit: int) -> Sequence[int]:
        return tuple(self.ends[unit, state.pieces[unit].at])

    def facts(self, state: State, unit: int, options: Sequence[int]) -> list[Facts]:
        alike: dict[tuple[int, int], dict[int, Spot]] = {}
        for action, (spot, storeys) in self.ends[unit, state.pieces[unit].at].items():
            alike.setdefault((int(action != HOLD), storeys), {})[action] = spot
        facts: dict[int, Facts] = {}
        for (speed, storeys), spots in alike.items():
            marks = self.outlook.marks(state, unit, Place.GROUND, speed, storeys)
            facts.update(zip(spots, survey(marks, spots.values()), strict=True))
        return [facts[action] for action in options]

    def play(self, state: State, unit: int, action: int, dice: Dice) -> State:
        if action == HOLD:
            return state
        start = state.pieces[unit].at
        at = self.game.table.clamp(Point(*self.ends[unit, start][action][0][:2]))
        if dice.narrating:
            self.game.say(dice, unit, f"moves to ({at.x:.0f}, {at.y:.0f}).")
        state = state.with_piece(unit, Piece(Place.GROUND, at, MOVES[action], start, self.units[unit].stride))
        return self.gunnery.touch_down(dice, state, unit)
