"""The battle from above. While a Dogfight is fought, or when there is no table, it shows the flyers in the sky."""

from __future__ import annotations

from collections.abc import Sequence

from PIL.Image import Image

from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.air_war import score
from flyer_env.games.air_war.scenario import TerrainType
from flyer_env.games.air_war.state import NO_FIGHT, Battle, Phase, Place, Unit
from flyer_env.games.base import SEATS
from flyer_env.games.table import TableGame
from flyer_env.rules.geometry import Edge, Point, Table
from flyer_env.tabletop.picture import FADED, GOLD, GROUND, INK, SEAT_COLOURS, SKY, Canvas

AirWar = TableGame[Battle]
_SKY = Table(96, 64)
_TINTS = {
    TerrainType.RUIN: ((196, 176, 150), 26),
    TerrainType.WOOD: ((110, 190, 110), 26),
    TerrainType.CRATER: ((176, 136, 96), 18),
    TerrainType.SOLID: (FADED, 110),
    TerrainType.CLOUD: (INK, 22),
}
"""A colour, and its opacity."""


def draw(game: AirWar, names: Sequence[str], history: Sequence[Battle]) -> Image:
    state = history[-1]
    step = None if state.over else state.now
    in_the_sky = not game.scenario.table or state.fight != NO_FIGHT
    canvas = Canvas(_SKY if in_the_sky else game.scenario.surface, SKY if in_the_sky else GROUND, grid=not in_the_sky)
    if in_the_sky:
        _draw_sky(game, canvas, state, step)
    else:
        _draw_table(game, canvas, history, step)
    canvas.heading(game.title, f"Turn {max(1, state.turn)}" if step else "Game over")
    canvas.caption(*[_side_caption(game, names, state, seat) for seat in SEATS], _remark(game, names, state, step))
    return canvas.image()


def _label(game: AirWar, index: int, piece: Unit) -> str:
    unit, condition = game.start().tables.profiles[index], piece.condition
    notes = [
        (f"{condition.hull_points}/{unit.full_strength}", 0 < condition.hull_points < unit.full_strength),
        ("Hovering", piece.hovering),
        ("Jinking", piece.jinking),
        (condition.crew.name.title(), condition.crew),
        ("Immobilised", condition.immobilised),
    ]
    return ", ".join((game.units[index].name, *(note for note, applies in notes if applies)))


def _draw_ground(game: AirWar, canvas: Canvas, state: Battle) -> None:
    """Each side's edge, the terrain, and the objectives in their holders' colours."""
    width, depth = canvas.table.width, canvas.table.depth
    for side, colour in zip(state.tables.sides, SEAT_COLOURS, strict=True):
        start = Point(width * (side.edge == Edge.EAST), depth * (side.edge == Edge.NORTH))
        canvas.line(start, Point(width * (side.edge != Edge.WEST), depth * (side.edge != Edge.SOUTH)), colour, 3, 170)
    for terrain in game.scenario.terrain:
        colour, opacity = _TINTS[terrain.type]
        canvas.circle(terrain.position, terrain.radius, colour, opacity)
        canvas.label(terrain.position, terrain.name, FADED, below=-terrain.radius * canvas.scale - 8)
    held = score.held(state)
    for number, at in enumerate(state.objectives):
        colour = next((SEAT_COLOURS[seat] for seat in SEATS if held[seat] >> number & 1), GOLD)
        canvas.objective(at, game.scenario.objective_name(number + 1), colour)


def _draw_table(game: AirWar, canvas: Canvas, history: Sequence[Battle], step: Step | None) -> None:
    pieces, units = history[-1].units, history[-1].tables.profiles
    _draw_ground(game, canvas, history[-1])
    for index, (unit, piece) in enumerate(zip(units, pieces, strict=True)):
        colour = SEAT_COLOURS[unit.seat]
        if piece.on_table:
            canvas.circle(piece.at, unit.radius, colour, opacity=16)
        if piece.place is Place.WRECK:
            canvas.wreck(piece.at, colour)
        elif piece.on_table and unit.flyer:
            canvas.trail(_trail(history, index), colour)
        elif piece.on_table and unit.infantry:
            canvas.infantry(piece.at, piece.hull_points, colour, _label(game, index, piece))
        elif piece.on_table and unit.fortification:
            x, y, half = piece.x, piece.y, 0.6 * unit.radius
            canvas.rectangle(Point(x - half, y - half), Point(x + half, y + half), colour, opacity=130)
            canvas.label(piece.at, _label(game, index, piece), colour, below=unit.radius * canvas.scale + 8)
        elif piece.on_table:
            canvas.vehicle(piece.at, piece.heading, colour, _label(game, index, piece))
    for shooter, target in _lines_of_fire(game, history):
        canvas.shot(shooter, target)
    for index, (unit, piece) in enumerate(zip(units, pieces, strict=True)):
        if piece.on_table and unit.flyer:
            height = 0.4 if piece.hovering else 1.4
            canvas.flyer(piece.at, piece.heading, SEAT_COLOURS[unit.seat], _label(game, index, piece), height)
            canvas.label(piece.at, piece.pattern.title() if piece.leads else "", GOLD, below=-30)
    if step and step.unit != NOBODY and pieces[step.unit].on_table:
        canvas.highlight(pieces[step.unit].at)


def _trail(history: Sequence[Battle], unit: int) -> list[Point]:
    """The last few legs that it has flown since it came on."""
    points: list[Point] = []
    for state in history:
        piece = state.units[unit]
        if piece.place is not Place.TABLE:
            points = []
        else:
            points += [point for point in (*piece.path, piece.at) if point not in points[-4:]]
    return points[-4:]


def _lines_of_fire(game: AirWar, history: Sequence[Battle]) -> list[tuple[Point, Point]]:
    """A volley that is about to be fired, or the one that has just done damage."""
    state = history[-1]
    if state.agenda and (step := state.now).phase == Phase.JINK:
        return [(state.units[step.other].at, state.units[step.unit].at)]
    before = history[-2] if len(history) > 1 else state
    if not before.agenda or (step := before.now).phase not in (Phase.FIRE, Phase.BOMB):
        return []
    hurt = [
        state.units[enemy].at
        for enemy in state.tables.sides[1 - step.seat].units
        if state.units[enemy].hull_points < before.units[enemy].hull_points and before.units[enemy].on_table
    ]
    return [(before.units[step.unit].at, hurt[0])] if len(hurt) == 1 else []


def _draw_sky(game: AirWar, canvas: Canvas, state: Battle, step: Step | None) -> None:
    """Each side's flyers wait in a row by its edge, and a Dogfight's pair meet between them."""
    fight = None if state.fight == NO_FIGHT else state.fight
    for seat, y in zip(SEATS, (10, _SKY.depth - 6), strict=True):
        flyers, colour = state.tables.sides[seat].flyers, SEAT_COLOURS[seat]
        for number, unit in enumerate(flyers):
            piece, at = state.units[unit], Point(_SKY.width * (number + 1) / (len(flyers) + 1), y)
            label = _label(game, unit, piece)
            if fight and step and unit in (step.unit, step.other):
                role = int(unit == step.other)
                at = Point(_SKY.centre.x + (role - 0.5) * fight.distance, _SKY.centre.y)
                jinks = ", Jinking" if fight.jinking == role else ""
                canvas.flyer(at, 180 * role + fight.turns[role], colour, label + jinks, height=0)
            elif not piece.hull_points:
                canvas.wreck(at, colour, label)
            elif piece.in_reserve:
                canvas.flyer(at, 90 + 180 * seat, colour, label, height=0)
            else:
                canvas.flyer(at, 90 + 180 * seat, FADED, f"{label}, arrived", height=0)
    if fight:
        centre, half = _SKY.centre, fight.distance / 2 - 3
        canvas.shot(Point(centre.x - half, centre.y), Point(centre.x + half, centre.y), FADED)
        canvas.label(centre, f'{fight.distance}"', below=-14)


def _side_caption(game: AirWar, names: Sequence[str], state: Battle, seat: int) -> str:
    waiting = [game.units[unit].name for unit in state.tables.sides[seat].flyers if state.units[unit].in_reserve]
    reserves = f". In Reserve: {', '.join(waiting)}" if waiting else ""
    points = round(score.points_won(state, seat, score.held(state)[seat]))
    return f"{names[seat]}: {points} point{'s' * (points != 1)}{reserves}"


def _remark(game: AirWar, names: Sequence[str], state: Battle, step: Step | None) -> str:
    if step is None:
        payoff = game.payoff(state)
        margin = f" by {abs(payoff):.2f}" if abs(payoff) != 1 else ""
        return f"{names[payoff < 0]} wins{margin}" if payoff else "A draw"
    if state.fight != NO_FIGHT:
        return f"Dogfight: {state.fight.phase}"
    who = game.units[step.unit].name if step.unit != NOBODY else names[step.seat]
    what = Phase(step.phase).name.lower().replace("_", " ")
    return what.capitalize() if step.seat == NOBODY else f"{who}: {what}"
