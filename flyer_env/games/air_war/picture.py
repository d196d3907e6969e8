"""The battle from above. While a Dogfight is fought, or when there is no table, it shows the flyers in the sky."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PIL.Image import Image

from flyer_env.games.air_war import score
from flyer_env.games.air_war.state import IN_RESERVE, NOBODY, Phase, Piece, Place, State, Step
from flyer_env.games.base import SEATS
from flyer_env.tabletop.geometry import Point, Table
from flyer_env.tabletop.picture import FADED, GOLD, GROUND, SEAT_COLOURS, SKY, Canvas

if TYPE_CHECKING:
    from flyer_env.games.air_war.game import AirWar

_SKY = Table(96, 64)


def draw(game: AirWar, history: Sequence[State]) -> Image:
    state = history[-1]
    step = state.agenda[0] if state.agenda else None
    in_the_sky = not game.scenario.table or state.fight is not None
    canvas = Canvas(_SKY if in_the_sky else game.scenario.surface, SKY if in_the_sky else GROUND, grid=not in_the_sky)
    if in_the_sky:
        _draw_sky(game, canvas, state, step)
    else:
        _draw_table(game, canvas, history, step)
    canvas.heading(game.title, f"Turn {max(1, state.turn)}" if step else "Game over")
    canvas.caption(*[_side_caption(game, state, seat) for seat in SEATS], _remark(game, state, step))
    return canvas.image()


def _label(game: AirWar, index: int, piece: Piece) -> str:
    unit, condition = game.forces.units[index], piece.condition
    notes = [
        (f"{condition.hull_points}/{unit.full_strength}", 0 < condition.hull_points < unit.full_strength),
        ("Hovering", piece.hovering),
        ("Jinking", piece.jinking),
        (condition.crew.name.title(), condition.crew),
        ("Immobilised", condition.immobilised),
    ]
    return ", ".join((unit.name, *(note for note, applies in notes if applies)))


def _draw_table(game: AirWar, canvas: Canvas, history: Sequence[State], step: Step | None) -> None:
    pieces, units, table = history[-1].pieces, game.forces.units, game.scenario.surface
    for seat, y in zip(SEATS, (0, table.depth), strict=True):
        canvas.line(Point(0, y), Point(table.width, y), SEAT_COLOURS[seat], opacity=150)
    for objective in game.scenario.objectives:
        holder = score.holder(game.forces, pieces, objective.position)
        canvas.objective(objective.position, objective.name, GOLD if holder == NOBODY else SEAT_COLOURS[holder])
    for index, (unit, piece) in enumerate(zip(units, pieces, strict=True)):
        colour = SEAT_COLOURS[unit.seat]
        if piece.place is Place.WRECK:
            canvas.wreck(piece.at, colour)
        elif piece.place is Place.TABLE and unit.entry:
            canvas.trail(_trail(history, index), colour)
        elif piece.place is Place.TABLE and unit.is_infantry:
            canvas.infantry(piece.at, piece.condition.hull_points, colour, _label(game, index, piece))
        elif piece.place is Place.TABLE:
            canvas.vehicle(piece.at, piece.heading, colour, _label(game, index, piece))
    for shooter, target in _lines_of_fire(game, history):
        canvas.shot(shooter, target)
    for index, (unit, piece) in enumerate(zip(units, pieces, strict=True)):
        if piece.place is Place.TABLE and unit.entry:
            height = 0.4 if piece.hovering else 1.4
            canvas.flyer(piece.at, piece.heading, SEAT_COLOURS[unit.seat], _label(game, index, piece), height)
    if step and step.unit != NOBODY and pieces[step.unit].place is Place.TABLE:
        canvas.highlight(pieces[step.unit].at)


def _trail(history: Sequence[State], unit: int) -> list[Point]:
    """The last few legs that it has flown since it came on."""
    points: list[Point] = []
    for state in history:
        piece = state.pieces[unit]
        if piece.place is not Place.TABLE:
            points = []
        else:
            points += [point for point in (*piece.path, piece.at) if point not in points[-4:]]
    return points[-4:]


def _lines_of_fire(game: AirWar, history: Sequence[State]) -> list[tuple[Point, Point]]:
    """A volley that is about to be fired, or the one that has just done damage."""
    state = history[-1]
    if state.agenda and (step := state.agenda[0]).phase is Phase.JINK:
        return [(state.pieces[step.other].at, state.pieces[step.unit].at)]
    before = history[-2] if len(history) > 1 else state
    if not before.agenda or (step := before.agenda[0]).phase not in (Phase.FIRE, Phase.BOMB):
        return []
    hurt = [
        state.pieces[enemy].at
        for enemy in game.forces.sides[1 - step.seat]
        if state.pieces[enemy].condition.hull_points < before.pieces[enemy].condition.hull_points
        and before.pieces[enemy].place is Place.TABLE
    ]
    return [(before.pieces[step.unit].at, hurt[0])] if len(hurt) == 1 else []


def _draw_sky(game: AirWar, canvas: Canvas, state: State, step: Step | None) -> None:
    """Each side's flyers wait in a row by its edge, and a Dogfight's pair meet between them."""
    fight = state.fight
    for seat, y in zip(SEATS, (10, _SKY.depth - 6), strict=True):
        flyers, colour = game.forces.flyers[seat], SEAT_COLOURS[seat]
        for number, unit in enumerate(flyers):
            piece, at = state.pieces[unit], Point(_SKY.width * (number + 1) / (len(flyers) + 1), y)
            label = _label(game, unit, piece)
            if fight and step and unit in (step.unit, step.other):
                role = int(unit == step.other)
                at = Point(_SKY.centre.x + (role - 0.5) * fight.distance, _SKY.centre.y)
                jinks = ", Jinking" if fight.jinking == role else ""
                canvas.flyer(at, 180 * role + fight.turns[role], colour, label + jinks, height=0)
            elif not piece.condition.hull_points:
                canvas.wreck(at, colour, label)
            elif piece.place in IN_RESERVE:
                canvas.flyer(at, 90 + 180 * seat, colour, label, height=0)
            else:
                canvas.flyer(at, 90 + 180 * seat, FADED, f"{label}, arrived", height=0)
    if fight:
        centre, half = _SKY.centre, fight.distance / 2 - 3
        canvas.shot(Point(centre.x - half, centre.y), Point(centre.x + half, centre.y), FADED)
        canvas.label(centre, f'{fight.distance}"', below=-14)


def _side_caption(game: AirWar, state: State, seat: int) -> str:
    forces = game.forces
    waiting = [forces.units[unit].name for unit in forces.flyers[seat] if state.pieces[unit].place in IN_RESERVE]
    reserves = f". In Reserve: {', '.join(waiting)}" if waiting else ""
    return f"{forces.names[seat]}: {score.points_won(forces, state.pieces, seat):.0f} points{reserves}"


def _remark(game: AirWar, state: State, step: Step | None) -> str:
    if step is None:
        payoff = game.payoff(state)
        return f"{game.forces.names[payoff < 0]} wins by {abs(payoff):.2f}" if payoff else "A draw"
    if state.fight:
        return f"Dogfight: {state.fight.phase}"
    who = game.forces.units[step.unit].name if step.unit != NOBODY else game.forces.names[step.seat]
    what = step.phase.replace("_", " ")
    return what.capitalize() if step.seat == NOBODY else f"{who}: {what}"
