"""What the pictures of these games have in common. Import this only where one is drawn."""

from collections.abc import Callable

from PIL.Image import Image

from flyer_env.engine.battle import NOBODY
from flyer_env.games.skirmish.actions import Decision
from flyer_env.games.skirmish.aiming import marker_radius
from flyer_env.games.skirmish.game import B, Skirmish
from flyer_env.tabletop.picture import FADED, GOLD, SEAT_COLOURS, Canvas


def begin(game: Skirmish[B], state: B) -> Canvas:
    """The table, its terrain, and the marker of a battery that has scattered."""
    canvas = Canvas(state.tables.table)
    for terrain in game.scenario.terrain:
        colour, piece = GOLD if terrain.dangerous else FADED, terrain.piece
        canvas.circle(piece.at, piece.radius, colour, opacity=48 if piece.solid else 16)
        name = f"{terrain.name}, level {terrain.levels}" if terrain.levels else terrain.name
        canvas.label(piece.at, name, colour, below=-piece.radius * canvas.scale - 8)
    if not state.over and state.now.phase == Decision.REROLL:
        gun = state.tables.profiles[state.now.unit].guns[state.line]
        canvas.circle(state.marker, marker_radius(gun), GOLD, opacity=60)
    return canvas


def finish(
    canvas: Canvas, game: Skirmish[B], state: B, shadow: Callable[[int], float | None], places: dict[int, str]
) -> Image:
    """Add the units and the words. `shadow` is None for a unit that is not drawn as an aircraft.

    `places` are those that a label names.
    """
    present = [number for number, unit in enumerate(state.units) if unit.on_table]
    for number in sorted(present, key=lambda number: (bool(state.units[number].life), shadow(number) or 0)):
        profile, unit, height = state.tables.profiles[number], state.units[number], shadow(number)
        colour = SEAT_COLOURS[profile.seat]
        label = ", ".join(filter(None, (profile.name, places.get(unit.place), *game.remarks(state, number))))
        if not unit.life:
            canvas.wreck(unit.at, colour)
            continue
        if unit.origin != unit.at:
            canvas.trail((unit.origin, *[unit.corner] * unit.turned, unit.at), colour)
        canvas.circle(unit.at, profile.radius, colour, opacity=12)
        if height is not None:
            canvas.flyer(unit.at, unit.heading, colour, label, height)
        elif profile.is_vehicle:
            canvas.vehicle(unit.at, unit.heading, colour, label)
        else:
            canvas.infantry(unit.at, state.models_left(number), colour, label)

    lines, stage = [], "over" if state.over else "start"
    for seat, name in enumerate(game.seats):
        absent = (
            f"{game.units[number].name} {game.places(unit.place).name.lower() if unit.life else 'destroyed'}"
            for number in state.force(seat)
            if not ((unit := state.units[number]).on_table and unit.life)
        )
        lines.append(f"{name.title()}: {state.points(seat):.0f} points.  {', '.join(absent)}")
    if not state.over and state.now.unit != NOBODY:
        if state.now.unit in present:
            canvas.highlight(state.units[state.now.unit].at)
        stage, decision = (_words(game.phases(phase).name) for phase in (state.agenda[0].phase - 1, state.now.phase))
        lines.append(f"{game.units[state.now.unit].name} to choose: {decision}")
    canvas.heading(game.title, f"Turn {state.turn} of {state.tables.turns}: {stage}")
    canvas.caption(*lines)
    return canvas.image()


def _words(name: str) -> str:
    return name.lower().replace("_", " ")
