"""The games on a table as a front end shows them: the board, a position, and a decision."""

from __future__ import annotations

from typing import Any, NamedTuple

from flyer_app.duels import fight_in
from flyer_app.table.air_war import AirWarReader
from flyer_app.table.forecast import Forecast, forecast, often
from flyer_app.table.moves import Moves
from flyer_app.table.reader import Reader, counted, spot
from flyer_app.table.schemas import Aim, Board, Pointing, Position
from flyer_app.table.skirmish import AltitudeReader, AttackRunReader
from flyer_env.engine.battle import NOBODY
from flyer_env.games.base import Game, once_per_game
from flyer_env.play.moves import phase_of

_READERS: dict[str, type[Reader]] = {"air-war": AirWarReader, "attack-run": AttackRunReader, "altitude": AltitudeReader}
_USUAL = "On the ground", "Zooming"
_NOTABLE = 0.05


class Answer(NamedTuple):
    label: str
    hints: list[str]
    warnings: list[str]


@once_per_game
def reader_of(game: Game[Any]) -> Reader | None:
    return _READERS[game.name](game) if game.name in _READERS else None


def board_of(game: Game[Any]) -> Board | None:
    reader = reader_of(game)
    return reader.board.model_copy(update={"opening": position_of(game, game.start())}) if reader else None


def position_of(game: Game[Any], state: Any) -> Position | None:
    if not (reader := reader_of(game)):
        return None
    pieces, fight = [reader.piece(state, number) for number in range(len(state.units))], fight_in(game, state)
    for number, (piece, card) in enumerate(zip(pieces, reader.board.units, strict=True)):
        aboard = sum(other.life for other in pieces if other.carrier == number)
        notes = [f"{piece.life}/{card.life}"] * (piece.life < card.life) + [piece.place] * (piece.place not in _USUAL)
        piece.tag = " · ".join(notes + piece.status[:2] + [f"{aboard} aboard"] * bool(aboard))
    return Position(
        turn=reader.turn(state),
        units=pieces,
        objectives=reader.objectives(state),
        scores=[reader.score(state, seat) for seat in (0, 1)],
        verdict=reader.verdict(state) if state.over else None,
        payoff=game.payoff(state),
        fight=fight.scene() if fight else None,
    )


def label_of(reader: Reader, state: Any, seat: int, action: int) -> str:
    """For a seat that has a choice, outside a Dogfight."""
    return reader.words(state, seat, phase_of(reader.game, state.now), action).label


def answers_of(reader: Reader, state: Any, seat: int) -> tuple[dict[int, Answer], Pointing]:
    """What each legal action does, and the same decision as places to point at."""
    phase, moves = phase_of(reader.game, state.now), Moves(reader, state, seat)
    answers, aims = dict[int, Answer](), dict[str, Aim]()
    shown = moves.shown()
    for action in state.options[seat]:
        label, hint, *_ = reader.words(state, seat, phase, action)
        hints, warnings = [hint] * bool(hint), []
        begun = [move for move in moves.all if move.actions[0] == action]
        if len(begun) == 1:
            whole = moves.described(begun[0])
            hints, warnings = list(dict.fromkeys(hints + whole.hints)), whole.warnings
        elif begun:
            warnings = [each for each in moves.warnings(begun[0]) if all(each in moves.warnings(m) for m in begun)]
        else:
            target = reader.target(state, seat, action)
            aim = Aim(target=target, spots=list(map(spot, reader.spots(state, seat, action))))
            if target is not None and phase != "STUDY":
                odds = forecast(reader, state, seat, [action], target)
                aim.destroys, hints = odds.fates[target].destroyed, _odds(reader, state, seat, target, odds) + hints
                if odds.friends_hurt >= _NOTABLE:
                    warnings.append(f"Your own side is hurt {often(odds.friends_hurt)} of the time")
            aims[reader.game.action_name(state, seat, action)] = aim
        answers[action] = Answer(label, hints, warnings)
    unit, attacker = None if state.now.unit == NOBODY else state.now.unit, state.now.other if phase == "JINK" else None
    return answers, Pointing(unit=unit, attacker=attacker, ways=moves.ways, extras=moves.extras, moves=shown, aims=aims)


def _odds(reader: Reader, state: Any, seat: int, target: int, odds: Forecast) -> list[str]:
    def chances(unit: int) -> str:
        fate = odds.fates[unit]
        return f"destroyed {often(fate.destroyed)}, harmed {often(fate.harmed).removeprefix('about ')}"

    if phase_of(reader.game, state.now) == "SPLIT":
        return [f"{reader.names[unit]}: {chances(unit)}" for unit in dict.fromkeys((target, state.now.other))]
    card, life = reader.board.units[target], reader.life(state, target)
    lines = [chances(target).capitalize()]
    lines += [f"Loses {odds.fates[target].mean_loss:.1f} of {counted(life, card.life_word)} on average"] * (life > 1)
    return lines + [f"With {', '.join(odds.weapons)}"] * (bool(odds.weapons) and card.seat != seat)
