"""The Dogfight phase: opting in, the roll for Attacker, the pair, and what a Dogfight leaves behind."""

from __future__ import annotations

from flyer_env.datasheets import Role
from flyer_env.dice import Dice, Rule, roll_off
from flyer_env.engine.battle import Step
from flyer_env.games.air_war import score, wrecks
from flyer_env.games.air_war.actions import DECLINE, FIGHT, FIRST_TARGET, PASS, REROLL
from flyer_env.games.air_war.damage import leave_in
from flyer_env.games.air_war.prey import prey_of
from flyer_env.games.air_war.score import ALL_ARRIVE
from flyer_env.games.air_war.state import NO_FIGHT, Battle, Phase, Place
from flyer_env.games.dogfight import observation, rules, scripted
from flyer_env.games.dogfight.rules import Matchup
from flyer_env.games.dogfight.state import ATTACKER, DEFENDER
from flyer_env.games.dogfight.state import Phase as FightPhase
from flyer_env.rules.condition import Condition


def ask_opt_in(battle: Battle) -> None:
    if battle.has_reserves(0) and battle.has_reserves(1):
        for seat in range(2):
            battle.offer(seat, DECLINE)
            battle.offer(seat, FIGHT)


def opt_in(battle: Battle, dice: Dice, blue: int, red: int) -> None:
    dice.emit("wants_dogfight" if blue == FIGHT else "declines_dogfight", seat=0)
    dice.emit("wants_dogfight" if red == FIGHT else "declines_dogfight", seat=1)
    if (blue if blue == red or roll_off(dice, 0) else red) == DECLINE:
        dice.emit("no_dogfight")
        return
    dice.emit("roll_for_attacker", seat=0, advantage=advantage(battle))
    if battle.commander_in_reserve(0) or battle.commander_in_reserve(1):
        battle.command_dice = divmod(dice.until_decided(_untied_dice, _terms(battle)), 10)
        battle.then(Phase.COMMAND)
    else:
        _name_attacker(battle, dice, _blue_attacks(dice, _terms(battle)))


def advantage(battle: Battle) -> int:
    """Blue's modifier in the roll for Attacker, less Red's."""
    return _modifier(battle, 0) - _modifier(battle, 1)


def _modifier(battle: Battle, seat: int) -> int:
    lead = 0
    for unit in battle.tables.sides[seat].flyers:
        if battle.units[unit].in_reserve:
            role = battle.sheet(unit).rolls_as
            lead += int(role == Role.FIGHTER) - int(role == Role.BOMBER)
    return max(-1, min(1, lead))


def _keeps(battle: Battle, seat: int) -> int:
    """1 for the higher of two dice, which a side with an Interceptor always takes; −1 for the lower; 0 for one die."""
    interceptor = leviathan = False
    for unit in battle.tables.sides[seat].flyers:
        if battle.units[unit].in_reserve:
            role = battle.sheet(unit).role
            interceptor, leviathan = interceptor or role == Role.INTERCEPTOR, leviathan or role == Role.AIR_LEVIATHAN
    return int(interceptor) - int(leviathan)


def _terms(battle: Battle) -> int:
    """Blue's advantage and what each side keeps, as the one number that `until_decided` passes on."""
    return 9 * advantage(battle) + 3 * (_keeps(battle, 0) + 1) + _keeps(battle, 1) + 1


@Rule
def _kept_die(dice: Dice, why: str, keeps: int) -> int:
    face = dice.roll(why)
    return max(face, dice.roll("or_higher")) if keeps > 0 else min(face, dice.roll("or_lower")) if keeps else face


def _untied_dice(dice: Dice, terms: int) -> int:
    """Blue's die and Red's as two digits, or 0 on a tie."""
    blue, red = _kept_die(dice, "roll-off", terms // 3 % 3 - 1), _kept_die(dice, "against", terms % 3 - 1)
    return 0 if blue + terms // 9 == red else 10 * blue + red


@Rule
def _blue_attacks(dice: Dice, terms: int) -> bool:
    blue, red = divmod(dice.until_decided(_untied_dice, terms), 10)
    return blue + terms // 9 > red


def ask_command(battle: Battle) -> None:
    for seat in range(2):
        if battle.commander_in_reserve(seat):
            battle.offer(seat, PASS)
            battle.offer(seat, REROLL)


def command(battle: Battle, dice: Dice, blue: int, red: int) -> None:
    margin, battle.command_dice = advantage(battle) + _die(battle, dice, 0, blue) - _die(battle, dice, 1, red), (0, 0)
    _name_attacker(battle, dice, margin > 0 if margin else _blue_attacks(dice, _terms(battle)))


def _die(battle: Battle, dice: Dice, seat: int, action: int) -> int:
    if action != REROLL:
        return battle.command_dice[seat]
    dice.emit("commander_rerolls", seat=seat)
    return _kept_die(dice, "", _keeps(battle, seat))


def _name_attacker(battle: Battle, dice: Dice, blue_wins: bool) -> None:
    dice.emit("attacker", seat=int(not blue_wins))
    battle.then(Phase.PAIR, int(not blue_wins))


def _claim(battle: Battle, unit: int, intercepts: bool) -> int:
    """The Attacker must use an Interceptor that gave it two dice, and then a flyer with distinctive paint."""
    must = 2 * int(intercepts and battle.sheet(unit).role == Role.INTERCEPTOR)
    return 1 + must + int(battle.sheet(unit).distinctive_paint) if battle.units[unit].in_reserve else 0


def ask_pair(battle: Battle, seat: int) -> None:
    tables, intercepts, first_claim = battle.tables, _keeps(battle, seat) > 0, 0
    for own in tables.sides[seat].flyers:
        first_claim = max(first_claim, _claim(battle, own, intercepts))
    for row, own in enumerate(tables.sides[seat].flyers):
        for column, enemy in enumerate(tables.sides[1 - seat].flyers):
            if battle.units[enemy].in_reserve and _claim(battle, own, intercepts) == first_claim:
                battle.offer(seat, FIRST_TARGET + tables.most_units + row * tables.most_flyers + column)


def choose_pair(battle: Battle, dice: Dice, seat: int, action: int) -> None:
    own, enemy = battle.pair_of(seat, action)
    dice.emit("dogfight", unit=own, target=enemy)
    conditions = battle.units[own].condition, battle.units[enemy].condition
    battle.fight = rules.begin(matchup_of(battle, Step(Phase.DOGFIGHT, seat, own, enemy)), conditions)
    battle.then(Phase.DOGFIGHT, seat, own, enemy)


def matchup_of(battle: Battle, step: Step) -> Matchup:
    tables, sheets = battle.tables, (battle.sheet(step.unit), battle.sheet(step.other))
    units, in_the_sky = (step.unit, step.other), not tables.has_table
    saves = tables.has_table and tables.electives
    prey = prey_of(battle, step.unit, step.other), prey_of(battle, step.other, step.unit)
    return Matchup(sheets, tables.damage_weight, tables.arcs, tables.fighter_skyfire, units, in_the_sky, prey, saves)


def firepower(battle: Battle) -> list[float]:
    if not battle.firepower:
        observation.work_out_firepower(matchup_of(battle, battle.now), battle.fight.conditions, battle.firepower)
    return battle.firepower


def ask_fight(battle: Battle, step: Step) -> None:
    """Where the players are not asked about elective rules, those are used by `scripted`'s rules of thumb."""
    fight, matchup = battle.fight, matchup_of(battle, step)
    for role in (ATTACKER, DEFENDER):
        legal = battle.options[step.seat ^ role]
        rules.add_choices(matchup, fight, role, legal)
        if legal and not battle.tables.electives and fight.phase in (FightPhase.BOOST, FightPhase.VOLLEY):
            action = scripted.choice(fight, role, legal, firepower(battle))
            legal.clear()
            legal.append(action)


def fight(battle: Battle, dice: Dice, step: Step, attacker: int, defender: int) -> None:
    battle.fight = rules.advance(dice, matchup_of(battle, step), battle.fight, attacker, defender)
    if battle.fight.phase in (FightPhase.VOLLEY, FightPhase.OVER):
        battle.firepower.clear()
    over = battle.fight.phase == FightPhase.OVER
    battle.then(Phase.AFTERMATH if over else Phase.DOGFIGHT, step.seat, step.unit, step.other)


def aftermath(battle: Battle, dice: Dice, step: Step) -> None:
    (attacker, defender), battle.fight = battle.fight.conditions, NO_FIGHT
    _leave(battle, dice, step.unit, step.other, attacker)
    _leave(battle, dice, step.other, step.unit, defender)
    score.note_first_blood(battle)
    if not battle.tables.has_table:
        forget_what_is_settled(battle)
        battle.then(Phase.REGROUP)


def _leave(battle: Battle, dice: Dice, unit: int, enemy: int, condition: Condition) -> None:
    on_table, owner = battle.tables.has_table, battle.tables.profiles[unit].seat
    leave_in(battle, unit, condition.refreshed() if on_table or not condition.hull_points else condition.rested())
    if condition.hull_points:
        return
    wrecks.credit(battle, enemy, unit)
    battle.units[enemy].killed |= battle.units[enemy].hull_points > 0 and battle.sheet(enemy).traits.boosted_by_kill
    wrecks.remove(battle, unit, Place.LOST)
    face = rules.fall(dice, unit) if on_table else 0
    if face in (1, 6):
        battle.then(Phase.CRASH_SITE, owner if face == 6 else 1 - owner, unit)
    else:
        wrecks.fall_to_earth(battle, dice, unit)


def is_settled(battle: Battle, unit: int) -> bool:
    """Whether, in the sky alone, a flyer has fought its last Dogfight."""
    if battle.units[unit].place != Place.RESERVE or not (battle.has_reserves(0) and battle.has_reserves(1)):
        return True
    one_to_come = not battle.over and Phase.OPT_IN <= battle.now.phase <= Phase.DOGFIGHT
    return battle.turn >= min(ALL_ARRIVE, battle.tables.turns) and not one_to_come


def forget_what_is_settled(battle: Battle) -> None:
    """Of such flyers only the hull points matter, so that many states become one."""
    for side in battle.tables.sides:
        for number in side.flyers:
            unit = battle.units[number]
            if is_settled(battle, number):
                unit.retire(unit.place, unit.hull_points)
