"""The air war's questions, what each answer does, and how each mission is won."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flyer_app.table.reader import Words, counted, sentence, turn_words
from flyer_env.dice import Tape
from flyer_env.games.air_war import actions, flight, patterns, recovery, reserves, score
from flyer_env.games.air_war.briefs import OBJECTIVE_POINTS
from flyer_env.games.air_war.scenario import Scenario
from flyer_env.games.air_war.state import Battle, Phase
from flyer_env.games.air_war.tables import Pattern, Tables
from flyer_env.games.dogfight.rules import BOOSTED_AGILITY, BOOSTED_PURSUIT

if TYPE_CHECKING:
    from flyer_app.table.air_war import AirWarReader

_QUESTIONS = {
    Phase.OPT_IN: "Both sides have flyers in Reserve. Do you want a Dogfight?",
    Phase.COMMAND: "You rolled {own_die} against {other_die} for Attacker. Does your commander re-roll?",
    Phase.PAIR: "You are the Attacker. Which two flyers fight?",
    Phase.CRASH_SITE: "{unit} is falling on the table. Where does it crash?",
    Phase.RESERVE_MODIFIER: "You have Air Superiority. Do you hurry your Reserves, or hold them back?",
    Phase.RESERVES: "Do your flyers roll for Reserves one by one, or all together?",
    Phase.CALL: "Does your comms post call {unit} in now?",
    Phase.MODE: "Where does {unit} fly?",
    Phase.BOOST: "Where does {unit} fly?",
    Phase.EDGE: "Where does {unit} come on?",
    Phase.ENTRY: "Where does {unit} come on?",
    Phase.PIVOT: "Where does {unit} fly?",
    Phase.MOVE: "How far does {unit} fly?",
    Phase.BREAK_POINT: "Where does {unit} try its Break Turn?",
    Phase.BREAK_TURN: "{unit} made its Break Turn. Where does it fly on to?",
    Phase.CARRY_ON: "How far does {unit} fly on?",
    Phase.LAST_PIVOT: "Which way does {unit} face?",
    Phase.FLAT_OUT: "How far does {unit} go Flat Out?",
    Phase.FORM_UP: "How does the rest of {unit}'s Wing come on?",
    Phase.PATTERN: "{unit}'s Wing fits more than one Attack Pattern. Which does it fly?",
    Phase.DROP: "Where along its path does {unit} drop its munitions, which may scatter?",
    Phase.DISEMBARK: "Does {unit} unload its passengers here?",
    Phase.SPOT: "Where does {unit} get out?",
    Phase.ADVANCE: "Where does {unit} move?",
    Phase.PACE: "Does {unit} drive on?",
    Phase.RUN: "Where does {unit} run?",
    Phase.EMBARK: "Does {unit} board its Transport?",
    Phase.MYSTERY: "{unit} has reached a mysterious objective. Do you roll for it?",
    Phase.STUDY: "Which enemy does {unit}'s Wing study?",
    Phase.BOMB: "Does {unit} bomb a unit that it passed over?",
    Phase.STRIKE: "Does {unit} strike a unit that it passed over?",
    Phase.INTERCEPT: "{other} has just arrived. Does {unit} intercept it?",
    Phase.FIRE: "What does {unit} shoot at?",
    Phase.SPLIT: "{unit} can split its fire. Does it name another target?",
    Phase.JINK: "{other} is firing at {unit}. Does it Jink?",
    Phase.MISSILES: "How many one-use weapons does {unit} fire at {other}?",
    Phase.FIRING_MODE: "In which mode does {unit} fire at {other}?",
    Phase.VOLLEY: "Does {unit} use an elective rule against {other}?",
    Phase.INTERCEPTING_VOLLEY: "Does {unit} use an elective rule against {other}?",
}
_PASSES = {
    Phase.COMMAND: Words("Keep the roll"),
    Phase.CRASH_SITE: Words("In an empty corner", "As far from every unit as can be"),
    Phase.RESERVE_MODIFIER: Words("Neither", "Your Reserves roll as usual"),
    Phase.FORM_UP: Words("Loosely", "The others come on beside it, in no pattern"),
    Phase.DISEMBARK: Words("Keep them aboard"),
    Phase.SPOT: Words("Beside the Transport"),
    Phase.ADVANCE: Words("Stay", "It keeps its aim"),
    Phase.PACE: Words("Stop", "One weapon keeps its aim"),
    Phase.RUN: Words("Stay"),
    Phase.EMBARK: Words("Stay outside"),
    Phase.MYSTERY: Words("Roll for it", "It may help its holder, do nothing, or be sabotaged"),
    Phase.BOMB: Words("Keep the bombs"),
    Phase.INTERCEPT: Words("Hold fire", "It can then shoot in its own turn"),
    Phase.FIRE: Words("Hold fire"),
    Phase.SPLIT: Words("No other target"),
    Phase.JINK: Words("Fly steady", "It keeps its aim for its own turn"),
}
_NAMED = {
    "fight": Words("Fight", "One flyer of each side duels. If the enemy declines, a roll-off decides"),
    "decline": Words("Decline", "If the enemy wants one, a roll-off decides"),
    "reroll": Words("Re-roll", "The new die stands. The higher side picks both flyers"),
    "roll_separately": Words("One by one", "Each Wing and lone flyer has its own roll"),
    "roll_together": Words("All together", "One roll brings all of them, or none"),
    "zoom": Words("Zoom", "Fast, and hard to hit", True),
    "hover": Words("Hover", "Slow, and easy to hit. It can hold an objective, and unload", True),
    "rokkit_boostaz": Words(
        "Boostaz", f"Once a battle: Pursuit {BOOSTED_PURSUIT}, Agility {BOOSTED_AGILITY}", is_extra=True
    ),
    "use_nothing": Words("Use nothing"),
    "daemonforge": Words("Daemonforge", "Once a battle. It may cost the flyer a hull point"),
    "disembark": Words("Unload", "You pick where they get out"),
    "embark": Words("Board", "It is carried until you unload it"),
    "follow": Words("Follow the leader", "The same pivot and distance as the first of its Wing"),
    "jink": Words("Jink", "A cover save until its turn, in which it can only Snap Shoot"),
    "take_skyfire": Words("Take skyfire", "Its holder shoots at flyers at full skill"),
    "toward_enemy": Words("Toward the nearest enemy"),
    "toward_transport": Words("Toward a Transport"),
    "toward_own_edge": Words("Toward your edge"),
    "toward_enemy_edge": Words("Toward the enemy's edge"),
    "fire_no_missile": Words("None", "It saves them all"),
    "fire_1_missile": Words("One at most"),
    "fire_2_missiles": Words("Two at most"),
    "fire_any": Words("As many as help"),
    "first_mode": Words("Focused", "Its first mode"),
    "second_mode": Words("As a blast", "Its second mode"),
}
_ATTACKS = {
    Phase.CRASH_SITE: Words("On {}"),
    Phase.STUDY: Words("Study {}", "The Wing re-rolls 1s against it and its like, for the rest of the battle"),
    Phase.BOMB: Words("Bomb {}", "It cannot then go Flat Out"),
    Phase.STRIKE: Words("Strike {}"),
    Phase.INTERCEPT: Words("Fire at {}", "These weapons are then silent in its own turn"),
    Phase.SPLIT: Words("Also {}"),
}
_PATTERNS = {
    Pattern.VIGILANCE: "The front flyer Jinks and aims better",
    Pattern.VEHEMENCE: "They re-roll failed penetration against their prey",
    Pattern.INTOLERANCE: "Their prey has no cover save, and so no Jink",
    Pattern.UNMERCIFUL: "They go further Flat Out, and may still attack their prey",
    Pattern.INDOMITABLE: "All that Vigilance, Vehemence and Intolerance give",
    Pattern.OMNISCIENCE: "Each turn they study an enemy, and re-roll 1s against its like",
    Pattern.FORTITUDE: "They gain an invulnerable save, repair themselves, and intercept",
}
_HOLD = f'Each objective that you alone have a unit within {score.OBJECTIVE_REACH}" of at the end'
_NOT_ZOOMING = "Zooming flyers and passengers hold nothing."
_MISSIONS = {
    "fighter-sweep": 2 * ["Shoot down enemy flyers: 2 points for a Fighter, and 1 for any other. They all come back."],
    "tactical-strike": ["Destroy the five fortifications.", "Keep your five fortifications standing."],
    "lightning-assault": [
        "Land your troops in the Warden's zone, the eastern third: 1 point for each unit there at the end.",
        "Keep your ground units alive in your zone, the eastern third: 1 point each at the end.",
    ],
    "munitions-drop": [
        "Your carriers drop objectives as they arrive. Get your troops to them.",
        "The Invader's carriers drop objectives as they arrive. Take them.",
    ],
    "crashing-thunder": [
        "Storm the base: 1 point for each fortification that you destroy. Your flyers come back when shot down.",
        "Defend the base: 1 point for each fortification that stands. The Invader's flyers come back when shot down.",
    ],
}


def brief(scenario: Scenario, tables: Tables, seat: int) -> list[str]:
    if not scenario.mission:
        lines = [
            "Score more than the enemy: the points of each unit that you destroy, and a share for one that you hurt."
        ]
        if not scenario.table:
            return [*lines, "Each turn in which only you have flyers in Reserve scores too."]
        lines += [f"{_HOLD} scores its points. {_NOT_ZOOMING}"] * bool(tables.objective_points)
    else:
        lines = [f"You are the {'Warden' if seat else 'Invader'}. {_MISSIONS[scenario.mission][seat]}"]
        if tables.payoffs:
            return [*lines, fortification_terms(tables), "Missiles and bombs do most against them."]
        lines += [f"{_HOLD} is {OBJECTIVE_POINTS} points. {_NOT_ZOOMING}"] * bool(tables.objective_points)
        lines += ["The first kill is 1 point more, and so is the enemy's Warlord."] * tables.bonus_points
    return [*lines, "A flyer that is off the table at the end counts as destroyed."]


def fortification_terms(tables: Tables) -> str:
    draw = tables.payoffs.index(0)
    return f"The Invader wins with {draw + 1} or more destroyed, draws with {draw}, and loses with fewer."


def question(reader: AirWarReader, state: Battle, seat: int) -> str:
    phase, _, unit, other = state.now
    if phase in (Phase.MODE, Phase.BOOST) and state.units[unit].is_coming_on:
        phase = Phase.ENTRY
    if phase == Phase.FIRE and state.options[seat][-1] < actions.FIRST_TARGET:
        return f"{reader.names[unit]} has no target. Does it move again?"
    dice = {"own_die": state.command_dice[seat], "other_die": state.command_dice[1 - seat]}
    return _QUESTIONS[Phase(phase)].format(unit=reader.names[unit], other=reader.names[other], **dice)


def for_action(reader: AirWarReader, state: Battle, seat: int, phase: Phase, action: int) -> Words:
    name, unit = reader.game.actions[action], state.now.unit
    if action >= actions.FIRST_TARGET:
        if phase == Phase.PAIR:
            return _pair(reader, state, *state.pair_of(seat, action))
        attack = _ATTACKS.get(phase, Words("{}"))
        return attack._replace(label=attack.label.format(reader.names[state.target_of(seat, action)]))
    if action == actions.PASS:
        return _PASSES.get(phase, Words("Pass"))
    if phase == Phase.CALL:
        return Words("Call it in", "It arrives this turn") if action == actions.HASTEN else Words("Keep it in Reserve")
    if phase == Phase.RESERVE_MODIFIER:
        reserves.choose_modifier(after := state.copy(), Tape(()), seat, action)
        hint = f"{after.reserve_modifiers[seat]:+} on your Reserve rolls this turn".replace("-", "−")
        return Words("Hurry them" if action == actions.HASTEN else "Hold them back", hint)
    if action == actions.FLAT_OUT:
        return Words(
            "Flat Out" if state.tables.profiles[unit].flyer else "Run", "Move again in place of shooting", True
        )
    if action == actions.BREAK_TURN:
        needs = flight.agility_of(state, unit)
        return Words(
            "Break Turn",
            f"Pick where to try a second pivot. It needs its Agility, {needs} or less on a D6",
            is_extra=True,
        )
    if name == "use_nothing" and phase == Phase.BOOST:
        return Words("Save the boostaz")
    if name in _NAMED:
        return _NAMED[name]
    if actions.FIRST_ENTRY <= action < actions.FIRST_TURN:
        return Words(
            f"Come on at point {action - actions.FIRST_ENTRY + 1} of {actions.ENTRY_POINTS} from your left",
            "You then pick where it goes from there",
        )
    if actions.FIRST_TURN <= action < actions.FIRST_MOVE:
        return Words(turn_words(actions.degrees_of(action)))
    if actions.FIRST_MOVE <= action < actions.BREAK_TURN:
        return _distance(state, phase, actions.inches_of(action))
    if actions.FIRST_PATTERN <= action < actions.FIRST_EDGE:
        pattern = patterns.shape_named(state, action).pattern
        return Words(f"{pattern.title()}, to the {name.split('_')[1]}", _PATTERNS[pattern])
    if actions.TO_OBJECTIVE <= action < actions.HOLD_MISSILES:
        return Words(f"Toward {reader.objective_name(action - actions.TO_OBJECTIVE)}")
    if actions.REPAIR_HULL <= action <= actions.REPAIR_MOVEMENT:
        patient, needs = reader.names[recovery.patient(state, unit, action)], state.tables.profiles[unit].repairs
        return Words(sentence(name), f"Mends {patient} on {needs}+, in place of shooting")
    return Words(sentence(name))


def _distance(state: Battle, phase: Phase, inches: int) -> Words:
    if phase == Phase.PACE:
        return Words(f'Drive {inches}" more', "It can then only Snap Shoot")
    if phase == Phase.DROP:
        return Words(f'{inches}" along')
    if phase == Phase.BREAK_POINT:
        return Words(f'Try it after {inches}"')
    inches += flight.flat_out_bonus(state, state.now.unit) if phase == Phase.FLAT_OUT else 0
    return Words(f'Fly {inches}"' if inches else "Stay")


def _pair(reader: AirWarReader, state: Battle, own: int, enemy: int) -> Words:
    def figures(unit: int) -> str:
        sheet, left = state.sheet(unit), counted(state.units[unit].hull_points, "hull point")
        return f"Pursuit {sheet.pursuit}, Agility {sheet.agility}, {left}"

    return Words(f"{reader.names[own]} against {reader.names[enemy]}", f"{figures(own)}, against {figures(enemy)}")
