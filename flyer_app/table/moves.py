"""Whole moves as a player sees them: what each is called, where to point for it, and what comes of it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from flyer_app.table.forecast import forecast, often
from flyer_app.table.reader import Reader, Words, spot
from flyer_app.table.schemas import Prospect, WholeMove
from flyer_env.play.moves import Move, whole_moves
from flyer_env.rules.geometry import Point, ahead, distance, heading_to

_UNSPOKEN = ("BOOST", "use_nothing"), ("DISEMBARK", "pass")
"""Answers in the middle of a move that mean only that it goes on."""
_BY_THEMSELVES = "follow", "disembark", "attack_run", "land", "board", "leave"
_TWO_LEGS = Words("Two legs", "Pick where to turn a second time")
_MARGIN, _LANE, _NEAR, _ALONE = 1.6, 7.0, 3.5, 7.0
"""Inches to a handle: past the edge, along a run that is lined up, and for a turn on the spot."""


class Moves:
    def __init__(self, reader: Reader, state: Any, seat: int) -> None:
        self.reader, self.state, self.seat = reader, state, seat
        self.all = whole_moves(reader.game, state, seat)
        self.ways, self.extras = dict[str, str](), dict[str, str]()

    def shown(self) -> list[WholeMove]:
        """Of the moves that end alike by leaving the table, only the simplest is kept."""
        distinct = dict[object, Move]()
        for move in sorted(self.all, key=lambda move: len(move.actions) * move.has("flies_off")):
            key = "away" if move.has("flies_off") else move.actions[:-1] if move.leaves else move.names
            if move.phases[0] != "FIRE" or move.names[-1] != "pass":  # to run nowhere is to hold fire
                distinct.setdefault(key, move)
        kept = [(move, self.described(move)) for move in distinct.values()]
        for way in self.ways:
            reaches = [_length(move.path) for move, shown in kept if shown.way == way and len(move.path) > 1]
            on_the_spot = _ALONE if not reaches else _NEAR if min(reaches) > _NEAR + 1 else max(reaches) + _NEAR
            for move, shown in kept:
                if shown.way == way:
                    shown.handle = spot(self._handle(move, on_the_spot))
        return [shown for _, shown in kept]

    def described(self, move: Move) -> WholeMove:
        reader, after, steps = self.reader, move.after, list(zip(move.phases, move.names, move.actions, strict=True))
        said = [reader.words(self.state, self.seat, step[0], step[2]) for step in steps if step[:2] not in _UNSPOKEN]
        extras = [each for each in said if each.is_extra] + [_TWO_LEGS] * move.names[-1].startswith("leg_")
        parts, way = [each for each in said if not (each.is_way or each.is_extra)], None
        if parts and move.path and not _stands_alone(move):
            way, hint, *_ = next((each for each in said if each.is_way), Words("Move"))
            self.ways[way] = hint
            self.extras |= {each.label: each.hint for each in extras}
        elif move.names[-1] in ("follow", "disembark") or not parts:
            parts = said
        piece, shots, threats = reader.piece(after, move.unit), [], []
        if after.units[move.unit].on_table and not move.stalls and not self._is_unfinished(move):
            enemies = [enemy for enemy in reader.enemies(self.seat) if reader.life(after, enemy)]
            shots = _prospects({enemy: reader.prospect(after, move.unit, enemy) for enemy in enemies})
            threats = _prospects({enemy: reader.threat(after, enemy, move.unit) for enemy in enemies})
        return WholeMove(
            actions=list(move.names),
            way=way,
            extras=[each.label for each in extras],
            label=", ".join(
                each.label[0].lower() + each.label[1:] if n else each.label for n, each in enumerate(parts)
            ),
            hints=[each.hint for each in parts if each.hint and not (each.is_way and parts[1:])]
            + self._hints(move, shots, threats),
            warnings=self.warnings(move),
            path=list(map(spot, move.path)),
            heading=move.heading,
            height=piece.height,
            on_the_spot=len(move.path) == 1 and self.state.units[move.unit].on_table and not piece.lined_up,
            lines_up=piece.lined_up,
            handle=None,
            shots=shots,
            threats=threats,
        )

    def warnings(self, move: Move) -> list[str]:
        if move.stalls:
            return [f"It {'stalls and falls' if move.has('stalls') else 'crashes'}: destroyed {self._fall} of the time"]
        found = {
            "It leaves the table until next turn, and is lost if the battle ends first": move.has("leaves"),
            "It leaves the table, and makes no attack": move.has("flies_off"),
            "It ends on dangerous ground": move.has("dangerous_terrain", "dangerous_ground"),
            "They drop from the air, and may scatter and be hurt": move.has("drops"),
        }
        return list(filter(found.get, found))

    @cached_property
    def _fall(self) -> str:
        """Every stall in one decision is the same fall."""
        move = next(move for move in self.all if move.stalls)
        return often(forecast(self.reader, self.state, self.seat, move.actions, move.unit).fates[move.unit].destroyed)

    def _hints(self, move: Move, shots: Sequence[Prospect], threats: Sequence[Prospect]) -> list[str]:
        def named(prospects: Sequence[Prospect]) -> str:
            return ", ".join(
                f"{self.reader.names[each.unit]} ({max(0.1, each.damage):.1f}{' damage' * (each is prospects[0])})"
                for each in prospects
            )

        objective = self.reader.holds(move.after, move.unit)
        found = {
            "Something is in the way, so it stays where it is": move.phases[-1] in ("ADVANCE", "RUN")
            and move.names[-1] != "pass"
            and len(move.path) == 1,
            "It lands": move.has("lands") and move.names[-1] != "land",
            "A roll decides how far it gets. This is the furthest": move.has("difficult_ground")
            or (move.has("runs") and move.rolls),
            f"It reaches {objective}": objective,
            f"Can attack {named(shots)}": shots,
            f"Under fire from {named(threats)}": threats,
        }
        return list(filter(found.get, found))

    @staticmethod
    def _is_unfinished(move: Move) -> bool:
        """It has flying still to do, so its prospects are not yet known."""
        return move.phases[-1] in ("EDGE", "ENTRY", "BREAK_POINT") or move.names[-1].startswith(
            ("leg_", "attack_run", "disembark")
        )

    def _handle(self, move: Move, on_the_spot: float) -> Point:
        table, end = self.state.tables.table, move.path[-1]
        if move.has("appears"):
            return ahead(end, move.heading, _LANE)
        if move.leaves and len(move.path) > 1:
            heading = heading_to(move.path[-2], end)
            return ahead(move.path[-2], heading, table.room_ahead(move.path[-2], heading) + _MARGIN)
        if len(move.path) > 1 or not self.state.units[move.unit].on_table:
            return end
        return ahead(end, move.heading, min(on_the_spot, table.room_ahead(end, move.heading) + _MARGIN))


def _stands_alone(move: Move) -> bool:
    """It has no place of its own to point at, and so is a button."""
    stays = move.names[-1] in ("pass", "hold") and move.phases[-1] in ("ADVANCE", "RUN", "MOVE", "WALK")
    return stays or move.names[-1] in _BY_THEMSELVES


def _length(path: Sequence[Point]) -> float:
    return sum(distance(*leg) for leg in pairwise(path))


def _prospects(damage: dict[int, float]) -> list[Prospect]:
    ranked = sorted(damage, key=damage.__getitem__, reverse=True)
    return [Prospect(unit=unit, damage=round(damage[unit], 3)) for unit in ranked if damage[unit] > 0]
