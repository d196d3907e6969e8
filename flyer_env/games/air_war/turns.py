"""The order of play, from setting up to the last turn, and the loop that works through the agenda."""

from __future__ import annotations

from flyer_env.dice import roll_off
from flyer_env.games.air_war import cargo, dogfights, flight, leaders, recovery, reserves, shooting
from flyer_env.games.air_war.battle import Battle, Decision, JointDecision, Procedure, Stage
from flyer_env.games.air_war.state import NOBODY, Legal, Phase, State, Step
from flyer_env.games.base import SEATS, Actions
from flyer_env.games.dogfight.state import WAIT

WAITING: Legal = (WAIT,)
BOTH_WAIT = (WAITING, WAITING)
_PLAYS_ON = {5: 3, 6: 4}
"""What a D6 needs for there to be another game turn after this one."""


def advance(battle: Battle, actions: Actions) -> State:
    """Play the step that the battle stands at, and all that follows until someone has a choice."""
    step = battle.agenda.pop(0)
    stage = STAGES[step.phase]
    if isinstance(stage, JointDecision):
        stage.play(battle, step, actions)
    elif isinstance(stage, Decision):
        stage.play(battle, step, actions[step.seat])
    return next_decision(battle)


def next_decision(battle: Battle) -> State:
    while battle.agenda:
        step = battle.agenda.pop(0)
        stage = STAGES[step.phase]
        if isinstance(stage, Procedure):
            stage.play(battle, step)
            continue
        if isinstance(stage, JointDecision):
            legal = stage.options(battle, step)
        else:
            options = stage.options(battle, step)
            if len(options) == 1:
                stage.play(battle, step, options[0])
            legal = seated(step.seat, options) if len(options) > 1 else None
        if legal:
            battle.then(step)
            return battle.state(legal)
    return battle.state(BOTH_WAIT)


def seated(seat: int, options: Legal) -> tuple[Legal, Legal]:
    return (WAITING, options) if seat else (options, WAITING)


def _set_up(battle: Battle, step: Step, actions: Actions) -> None:
    leaders.roll_abilities(battle)
    # In the sky alone, nothing but a choice of Combined Formation can depend on who goes first.
    if battle.scenario.table or any(force.detachment for force in battle.scenario.forces):
        battle.dice.say("Who goes first:")
        battle.first = 0 if roll_off(battle.dice, 0) else 1
        battle.dice.note(battle.forces.names[battle.first])
    battle.then(Step(Phase.GAME_TURN))


def _game_turn(battle: Battle, step: Step) -> None:
    battle.turn += 1
    battle.dice.say(f"=== Game turn {battle.turn} ===")
    leaders.rouse_the_blooded(battle)
    battle.then(Step(Phase.OPT_IN), Step(Phase.SUPERIORITY))


def _superiority(battle: Battle, step: Step) -> None:
    phases = TABLE_PHASES if battle.scenario.table else (Phase.RESERVES,)
    seats = battle.first, 1 - battle.first
    battle.then(*[Step(phase, seat) for seat in seats for phase in phases], Step(Phase.TURN_END))
    holders = [seat for seat in SEATS if battle.in_reserve(seat)]
    if len(holders) == 1:
        reserves.give_superiority(battle, holders[0])


def _turn_end(battle: Battle, step: Step) -> None:
    battle.reserve_modifiers = (0, 0)
    plays_on = battle.turn < battle.scenario.turns
    if not battle.scenario.table:
        dogfights.forget_what_is_settled(battle)
        plays_on = plays_on and any(battle.in_reserve(seat) for seat in SEATS)
    if plays_on and battle.turn in _PLAYS_ON:
        battle.dice.say("The battle goes on:")
        plays_on = battle.dice.test(_PLAYS_ON[battle.turn])
    if plays_on:
        battle.then(Step(Phase.GAME_TURN))
    else:
        battle.first = NOBODY
        battle.dice.say("The battle is over.")


def _both_wait(battle: Battle, step: Step) -> tuple[Legal, Legal]:
    return BOTH_WAIT


TABLE_PHASES = (Phase.RUNNING_REPAIRS, Phase.RESERVES, Phase.MOVEMENT, Phase.SHOOTING, Phase.RECOVERY)

STAGES: dict[Phase, Stage] = {
    Phase.SET_UP: JointDecision(_both_wait, _set_up),
    Phase.GAME_TURN: Procedure(_game_turn),
    # A pause between a Dogfight's dice and the Reserve rolls, so that exact odds need not multiply them out.
    Phase.REGROUP: JointDecision(_both_wait, lambda battle, step, actions: None),
    Phase.SUPERIORITY: Procedure(_superiority),
    Phase.TURN_END: Procedure(_turn_end),
    **dogfights.STAGES,
    **reserves.STAGES,
    **flight.STAGES,
    **cargo.STAGES,
    **shooting.STAGES,
    **recovery.STAGES,
}
