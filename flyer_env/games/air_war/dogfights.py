"""The Dogfight phase: opting in, the roll for Attacker, the pair, and what a Dogfight leaves behind."""

from __future__ import annotations

from typing import TypeVar

from flyer_env.combat.condition import Condition
from flyer_env.datasheets import Role
from flyer_env.dice import Dice, roll_off
from flyer_env.games.air_war import leaders
from flyer_env.games.air_war.actions import DECLINE, FIGHT, PASS, REROLL
from flyer_env.games.air_war.battle import Battle, Decision, JointDecision, Stage
from flyer_env.games.air_war.reserves import ALL_ARRIVE
from flyer_env.games.air_war.state import Legal, Phase, Piece, Place, Step
from flyer_env.games.base import SEATS, Actions
from flyer_env.games.dogfight import Dogfight
from flyer_env.games.dogfight.state import ATTACKER, DEFENDER, WAIT
from flyer_env.games.dogfight.state import State as Fight

T = TypeVar("T")


def swapped(attacker: int, pair: tuple[T, T]) -> tuple[T, T]:
    """Turns a pair in the battle's order of seats into the Dogfight's, and back."""
    return (pair[1], pair[0]) if attacker else pair


def dogfight_of(battle: Battle, step: Step) -> Dogfight:
    return battle.game.hangar.dogfight(battle.pieces, step.unit, step.other)


def _opt_in_options(battle: Battle, step: Step) -> tuple[Legal, Legal] | None:
    if not all(battle.in_reserve(seat) for seat in SEATS):
        return None
    battle.dice.say("Both sides have flyers in Reserve, and may ask for a Dogfight.")
    return (DECLINE, FIGHT), (DECLINE, FIGHT)


def _opt_in(battle: Battle, step: Step, actions: Actions) -> None:
    dice, choice = battle.dice, actions[0]
    if dice.narrating:
        for name, action in zip(battle.forces.names, actions, strict=True):
            dice.say(f"{name} {'wants' if action == FIGHT else 'declines'} a Dogfight.")
    if actions[0] != actions[1] and not roll_off(dice, 0):
        choice = actions[1]
    if choice == DECLINE:
        dice.say("There is no Dogfight.")
        return
    dice.say(f"The roll for Attacker, with {battle.forces.names[0]} at {advantage(battle):+}:")
    if any(leaders.commander_in_reserve(battle, seat) for seat in SEATS):
        battle.then(Step(Phase.COMMAND, dice=divmod(dice.until_decided(_untied_dice, advantage(battle)), 10)))
    else:
        _name_attacker(battle, roll_off(dice, advantage(battle)))


def advantage(battle: Battle) -> int:
    """Blue's modifier in the roll for Attacker, less Red's."""
    return _modifier(battle, 0) - _modifier(battle, 1)


def _modifier(battle: Battle, seat: int) -> int:
    roles = [battle.units[unit].sheet.role for unit in battle.in_reserve(seat)]
    return max(-1, min(1, roles.count(Role.FIGHTER) - roles.count(Role.BOMBER)))


def _untied_dice(dice: Dice, advantage: int) -> int:
    blue, red = dice.roll("roll-off"), dice.roll("against")
    return 0 if blue + advantage == red else 10 * blue + red


def _command_options(battle: Battle, step: Step) -> tuple[Legal, Legal]:
    blue, red = ((PASS, REROLL) if leaders.commander_in_reserve(battle, seat) else (WAIT,) for seat in SEATS)
    return blue, red


def _command(battle: Battle, step: Step, actions: Actions) -> None:
    blue, red = (
        battle.dice.roll(f"{name}'s commander re-rolls") if action == REROLL else face
        for name, face, action in zip(battle.forces.names, step.dice, actions, strict=True)
    )
    margin = blue + advantage(battle) - red
    _name_attacker(battle, margin > 0 if margin else roll_off(battle.dice, advantage(battle)))


def _name_attacker(battle: Battle, blue_wins: bool) -> None:
    attacker = 0 if blue_wins else 1
    battle.dice.say(f"{battle.forces.names[attacker]} is the Attacker, and picks both flyers.")
    battle.then(Step(Phase.PAIR, attacker))


def _pair_options(battle: Battle, step: Step) -> Legal:
    enemies = battle.in_reserve(1 - step.seat)
    return tuple(battle.forces.pair_action(own, enemy) for own in battle.in_reserve(step.seat) for enemy in enemies)


def _choose_pair(battle: Battle, step: Step, action: int) -> None:
    own, enemy = battle.forces.pair_of(step.seat, action)
    battle.say(own, f"attacks {battle.units[enemy].name}.")
    fighting = Step(Phase.DOGFIGHT, step.seat, own, enemy)
    battle.fight = dogfight_of(battle, fighting).begin((battle.pieces[own].condition, battle.pieces[enemy].condition))
    battle.then(fighting)


def _fight_options(battle: Battle, step: Step) -> tuple[Legal, Legal] | None:
    if battle.fight is None:
        return None
    dogfight = dogfight_of(battle, step)
    attacker, defender = (tuple(dogfight.legal_actions(battle.fight, role)) for role in (ATTACKER, DEFENDER))
    return swapped(step.seat, (attacker, defender))


def _fight(battle: Battle, step: Step, actions: Actions) -> None:
    if battle.fight is not None:
        fight = dogfight_of(battle, step).advance(battle.fight, swapped(step.seat, actions), battle.dice)
        carry_on(battle, step, fight)


def carry_on(battle: Battle, step: Step, fight: Fight) -> None:
    """Take up the state that the Dogfight has reached."""
    dogfight = dogfight_of(battle, step)
    if not dogfight.is_over(fight):
        battle.fight = fight
        battle.then(step)
        return
    battle.fight = None
    for unit, enemy, condition in zip((step.unit, step.other), (step.other, step.unit), fight.conditions, strict=True):
        battle.leave_in(unit, condition, enemy)
        if not condition.hull_points and battle.scenario.table:
            _fall(battle, unit)
    if not battle.scenario.table:
        forget_what_is_settled(battle)
        battle.then(Step(Phase.REGROUP))


def _fall(battle: Battle, unit: int) -> None:
    owner = battle.units[unit].seat
    battle.say(unit, "falls:")
    face = battle.dice.roll()
    battle.dice.note({1: "in friendly territory", 6: "in enemy territory"}.get(face, "in mid-air"))
    if face in (1, 6):
        battle.then(Step(Phase.CRASH_SITE, owner if face == 6 else 1 - owner, unit))


def is_settled(battle: Battle, unit: int) -> bool:
    """Whether, in the sky alone, a flyer has fought its last Dogfight."""
    if battle.pieces[unit].place is not Place.RESERVE or not all(map(battle.in_reserve, SEATS)):
        return True
    one_to_come = any(step.phase in _BEFORE_THE_SHOOTING for step in battle.agenda)
    return battle.turn >= min(ALL_ARRIVE, battle.scenario.turns) and not one_to_come


def forget_what_is_settled(battle: Battle) -> None:
    """Of such flyers only the hull points matter, so that many states become one."""
    for side in battle.forces.flyers:
        for unit in side:
            piece = battle.pieces[unit]
            if is_settled(battle, unit):
                battle.pieces[unit] = Piece(Condition(piece.condition.hull_points), piece.place)


_BEFORE_THE_SHOOTING = (Phase.OPT_IN, Phase.COMMAND, Phase.PAIR, Phase.DOGFIGHT)

STAGES: dict[Phase, Stage] = {
    Phase.OPT_IN: JointDecision(_opt_in_options, _opt_in),
    Phase.COMMAND: JointDecision(_command_options, _command),
    Phase.PAIR: Decision(_pair_options, _choose_pair),
    Phase.DOGFIGHT: JointDecision(_fight_options, _fight),
}
