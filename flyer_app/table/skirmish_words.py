"""The questions of attack runs and the altitude game, and what each answer does."""

from __future__ import annotations

from typing import Any

from flyer_app.table.reader import Words, armament, sentence, turn_words
from flyer_env.games.altitude.levels import RUN_SPEED
from flyer_env.games.altitude.movement import place_after
from flyer_env.games.attack_run.ground import earning
from flyer_env.games.skirmish import shooting
from flyer_env.games.skirmish.actions import HOLD
from flyer_env.games.skirmish.damage import REPAIRS_ON
from flyer_env.games.skirmish.game import Skirmish

_SHOOT, _FLY, _WALK = "What does {unit} shoot at?", "Where does {unit} fly?", "Where does {unit} move?"
_QUESTIONS = {
    "PACE": "How far does {unit} drive?",
    "SPLIT": "{unit} can split its fire. Does it name another target?",
    "RELEASE": "{gun}: how many does {unit} release at {other}?",
    "REROLL": "The bombs of {unit} have scattered. Do you roll again?",
    "WEAPON_LOST": "Your hit destroys a weapon of {unit}. Which one?",
    "SILENCE": "Your hit silences a weapon of {unit} for a turn. Which one?",
    "EDGE": "Where does {unit} line up for its run?",
    "HEADING": "Which way does {unit} point its run?",
    "MOVE": _WALK,
    "WALK": _WALK,
    "HALT": "How far does {unit} run in?",
    "HOVER": "Does {unit} hover here?",
    "END_HOVER": "Does {unit} go on hovering?",
    "PIVOT": "Which way does {unit} turn to attack?",
    "UNLOAD": "Does {unit} unload its passengers here?",
    "TAKE_OFF": "Does {unit} take off?",
    "ASSAULT": "Does {unit} charge?",
    "TARGET": _SHOOT,
    "FLAK": _SHOOT,
    "HOVER_TARGET": _SHOOT,
    "RUN_TARGET": _SHOOT,
    "LEVEL": _FLY,
    "TURN": _FLY,
    "RUN_TURN": "Where does {unit} make its Attack Run?",
    "SECOND_TURN": "Where does {unit} fly on to?",
    "DISTANCE": "How far does {unit} fly?",
    "FALL_BACK": "{unit} is beaten. Does it climb or dive away?",
}
_HOLDS = {
    "PACE": Words("Turn on the spot", "It may fire every weapon"),
    "SPLIT": Words("No other target"),
    "RELEASE": Words("None", "It saves them all"),
    "REROLL": Words("Let them fall there"),
    "MOVE": Words("Stay"),
    "WALK": Words("Stay"),
    "HOVER": Words("Fly through", "Hard to hit. It attacks, and then flies off", True),
    "END_HOVER": Words("Go on hovering", "It can fire again, but is easy to hit"),
    "UNLOAD": Words("Keep them aboard"),
    "TAKE_OFF": Words("Stay landed", "Troops can board it, and the enemy can charge it"),
    "ASSAULT": Words("Do not charge"),
    "DISTANCE": Words("Stop"),
}
_NAMED = {
    "straight": Words(turn_words(0)),
    "about": Words(turn_words(180)),
    "drive_6": Words("Drive slowly", "It may then fire one weapon"),
    "drive_full": Words("Drive at full speed", "It may then fire nothing"),
    "fly_full": Words("Fly as far as it can"),
    "reroll": Words("Roll again", "The new scatter stands"),
    "repair": Words("Repair", f"In place of shooting, each structure point mends something on {REPAIRS_ON}+"),
    "hover": Words("Hover", "It stays on the table, fires all round and can unload, but is easier to hit", True),
    "land": Words("Land", "It can then unload, but makes no attack on this run"),
    "unload": Words("Unload", "Its passengers get out at its rear"),
    "leave": Words("Leave the table", "It may come back for another run"),
    "board": Words("Board the flyer"),
    "attack_run": Words(
        "Line up an Attack Run", f"In the enemy's turn it flies {RUN_SPEED}\" or more, very hard to hit"
    ),
}
_LEVELS = (
    "On the ground it can take cover, and is shot at like any other unit",
    "At Attack Altitude it can bomb and charge, and speed makes it harder to hit",
    "At High Altitude it is far from guns on the ground, but stalls if it is slow",
)
_THIRDS = {"south": ("western", "middle", "eastern"), "west": ("southern", "middle", "northern")}
_THIRDS |= {"north": _THIRDS["south"], "east": _THIRDS["west"]}


def question(game: Skirmish[Any], state: Any, seat: int) -> str:
    phase, _, number, other = state.now
    name, unit = game.phases(phase).name, game.units[number]
    if name in ("TARGET", "FLAK", "HOVER_TARGET", "RUN_TARGET") and state.options[seat][-1] < state.tables.first_target:
        return f"{unit.name} has no target. What does it do?"
    gun = unit.guns[state.line].name if name == "RELEASE" else ""
    return _QUESTIONS[name].format(unit=unit.name, other=game.units[other].name, gun=gun)


def for_action(game: Skirmish[Any], state: Any, seat: int, phase: str, action: int) -> Words:
    name, (_, _, number, other), tables = game.actions[action], state.now, state.tables
    kind, _, detail = name.partition("_")
    if action >= tables.first_target:
        verb = {"ASSAULT": "Charge ", "SPLIT": "Also "}.get(phase, "")
        return Words(verb + game.units[state.target_of(seat, action)].name)
    if action >= tables.first_weapon:
        unit = [each for force in game.scenario.forces for each in force][number]
        [weapon] = armament([unit.guns[action - tables.first_weapon]], False)
        return Words(weapon.name, weapon.figures)
    if phase in ("LEVEL", "FALL_BACK") and name in ("hold", "climb", "dive"):
        level = place_after(state.units[number].place, action)
        return Words(name.title() if action != HOLD else "Stay level" if level else "Stay down", _LEVELS[level], True)
    if action == HOLD:
        return _HOLDS.get(phase, Words("Hold fire"))
    if name in _NAMED:
        return _NAMED[name]
    match kind:
        case "ground":
            points = earning(state, number, state.units[number].speed)
            return Words("Leave the flyers alone", f"It earns {points} points in the ground war" * bool(points))
        case "release":
            gun = tables.profiles[number].guns[state.line]
            return Words(f"Release {gun.working(shooting.releasing(state, number, other, action))}")
        case "go":
            return Words(sentence(detail).replace(" ", "-"))
        case "left" | "right":
            return Words(turn_words(int(detail) * (1 if kind == "left" else -1)))
        case "halt" | "fly":
            return Words(f'{"Run in" if kind == "halt" else "Fly"} {detail}"')
        case "leg":
            return Words(f'Fly {detail}" and turn again')
    return Words(f"{kind.title()} edge, {_THIRDS[kind][int(detail) - 1]} third")
