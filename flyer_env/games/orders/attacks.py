"""One unit's attack on another: Dogfights, rams, bombing runs, ground fire and jump assaults."""

from __future__ import annotations

from enum import StrEnum

from flyer_env.datasheets import Weapon
from flyer_env.dice import NEVER, Amount, Dice, Rule
from flyer_env.games.orders.forces import Forces, Salvo
from flyer_env.games.orders.shooting import (
    Angle,
    Hit,
    Target,
    each_once,
    hit_of,
    special_save,
    strike,
    strikes,
    volley,
    wounded,
    wounding_hit,
)
from flyer_env.games.orders.state import Order, Phase, Unit
from flyer_env.games.orders.units import Flyer, Ground, Profile, is_squad
from flyer_env.rules.wounds import Wound
from flyer_env.tabletop.damage_tables import WRECK, VehicleState

RAM_STRENGTH, BANZAI_STRENGTH = 9, 10
LANDS_SAFELY = 4

Pair = tuple[Unit, Unit]
"""The attacker and its target."""


class Attack(StrEnum):
    """The value is the verb for it."""

    INTERCEPT = "intercepts"
    RAM = "rams"
    BANZAI = "dives on"
    BOMB = "bombs"
    BOMB_ALL = "drops every bomb on"
    SHOOT = "shoots at"
    LEAP = "leaps at"


AIR_TO_AIR = (Attack.INTERCEPT, Attack.RAM)
BOMBING_RUNS = (Attack.BOMB, Attack.BOMB_ALL)
NEEDING_NO_WEAPON = (*AIR_TO_AIR, Attack.BANZAI)


def attacks_open(forces: Forces, phase: Phase, index: int, unit: Unit, enemy: int, target: Unit) -> list[Attack]:
    """What a unit on its present Order can do to a target on the table, escorts apart. A shot must be able to harm."""
    target_high = forces.is_high(enemy, target)
    if phase is Phase.ORDERS:
        bombs = weapons_for(forces, Attack.BOMB_ALL, index, unit, enemy, target).fires
        return list(BOMBING_RUNS[: len(bombs)]) if index in forces.flyers and not target_high else []
    attack = Attack.SHOOT
    if phase is Phase.ASSAULT:
        attack, allowed = Attack.LEAP, enemy in forces.flyers
    elif phase is Phase.PARTING_SHOT:
        allowed = True
    elif unit.order is Order.RAM:
        return [Attack.RAM if target_high else Attack.BANZAI]
    elif unit.order is Order.INTERCEPT:
        return [Attack.INTERCEPT] * target_high
    else:
        allowed = not forces.is_high(index, unit) or (unit.order is Order.GROUND_ATTACK and not target_high)
    return [attack] if allowed and weapons_for(forces, attack, index, unit, enemy, target).fires else []


def weapons_for(forces: Forces, attack: Attack, index: int, unit: Unit, enemy: int, target: Unit) -> Salvo:
    """What it would attack with, outside a Dogfight."""
    if attack is Attack.LEAP:
        return forces.blows[index, unit.body.structure, enemy, target.order]
    if attack in BOMBING_RUNS:
        return forces.salvo(index, unit, enemy, target, Angle.BOMBING, 1 if attack is Attack.BOMB else None)
    salvo = forces.salvo(index, unit, enemy, target, Angle.PASSING if forces.is_high(index, unit) else Angle.FROM_BELOW)
    if unit.order is Order.HOVER and not forces.is_high(enemy, target):  # a landed creature charges as well
        blows = forces.blows[index, 1, enemy, target.order]
        return Salvo(salvo.fires + blows.fires, salvo.left, 1 - (1 - salvo.harm) * (1 - blows.harm))
    return salvo


def carry_out(dice: Dice, forces: Forces, attack: Attack, index: int, unit: Unit, enemy: int, target: Unit) -> Pair:
    dice.emit("attacks", unit=index, target=enemy, attack=attack)
    if attack in AIR_TO_AIR:
        return _dogfight(dice, forces, attack, index, unit, enemy, target)
    if attack is Attack.BANZAI:
        body = banzai(dice, forces.flyers[index], forces.target(enemy, target.order), target.body)
        return unit.with_body(WRECK), target.with_body(body)
    salvo = weapons_for(forces, attack, index, unit, enemy, target)
    target = target.with_body(volley(dice, salvo.fires, target.body))
    if attack is Attack.LEAP:
        return unit.with_body(come_down(dice, forces.profiles[index], unit.body)), target
    return unit.with_body(unit.body._replace(weapons=salvo.left)), target


@Rule
def dogfight_margin(dice: Dice, advantage: int, extra_dice: int) -> int:
    """How far the attacker wins by, when its value is this much higher. It keeps the best of its dice."""
    return advantage + _best_die(dice, 1 + extra_dice) - dice.roll("against")


@Rule
def _best_die(dice: Dice, count: int) -> int:
    face = dice.roll("dogfight")
    return max(face, _best_die(dice, count - 1)) if count > 1 else face


def dogfight_salvo(forces: Forces, margin: int, index: int, unit: Unit, enemy: int, target: Unit) -> Salvo:
    """What a flyer fires after winning by this margin: nothing if it lost, and one weapon at the side on a tie."""
    if margin:
        return forces.salvo(index, unit, enemy, target, Angle.TAILING, max(0, margin))
    return forces.salvo(index, unit, enemy, target, Angle.TIED, 1)


def _dogfight(dice: Dice, forces: Forces, attack: Attack, index: int, unit: Unit, enemy: int, target: Unit) -> Pair:
    value, against = forces.value(index, unit), forces.value(enemy, target)
    dice.emit("dogfight", unit=index, target=enemy, value=value, against=against)
    margin = dogfight_margin(dice, value - against, target.attackers)
    dice.emit("wins" if margin else "tied", unit=index if margin >= 0 else enemy, margin=abs(margin))
    target = target._replace(attackers=target.attackers + 1)
    if attack is Attack.RAM and margin > 0:
        return _ram(dice, forces, index, unit.stood_down(), enemy, target)
    own = dogfight_salvo(forces, margin, index, unit, enemy, target)
    answer = dogfight_salvo(forces, -margin, enemy, target, index, unit)
    unit = unit.stood_down()  # first, so that a new Shaken result lasts into its next turn
    struck = volley(dice, own.fires, target.body._replace(weapons=answer.left))
    if answer.fires and not margin:
        dice.emit("fires_back", unit=enemy, target=index)
    return unit.with_body(volley(dice, answer.fires, unit.body._replace(weapons=own.left))), target.with_body(struck)


def ram_needs(flyer: Flyer) -> int:
    return 4 if flyer.born_to_ram else 5


def _ram(dice: Dice, forces: Forces, index: int, unit: Unit, enemy: int, target: Unit) -> Pair:
    if not dice.test(ram_needs(forces.flyers[index]), "rams"):
        dice.emit("ram_misses", unit=index)
        return unit, target
    after = []
    for who, each in ((index, unit), (enemy, target)):
        dice.emit("rammed", unit=who)
        after.append(each.with_body(strike(dice, collision(forces.target(who, each.order), RAM_STRENGTH), each.body)))
    return after[0], after[1]


def collision(target: Target, strength: int) -> Hit:
    """A plain penetrating hit, or on a creature or a squad an AP2 hit of this Strength."""
    save = special_save(target)
    return (
        Hit(target, save) if target.profile.armour else wounding_hit(target, Wound(Amount(strength), 2, 0, NEVER), save)
    )


_WRECKAGE = Weapon(name="Wreckage", range=12, strength=Amount(6))


def banzai(dice: Dice, flyer: Flyer, target: Target, body: VehicleState) -> VehicleState:
    if dice.test(ram_needs(flyer), "banzai"):
        body = strike(dice, collision(target, BANZAI_STRENGTH), body)
        if body.structure:
            dice.emit("wreckage")
            models = Amount(0, 2).roll(dice, "models") if is_squad(target.profile) else 1
            body = strikes(
                dice, hit_of(_WRECKAGE, target, Angle.PASSING), each_once(target.profile, body, models), body
            )
    dice.emit("crashes")
    return body


def come_down(dice: Dice, profile: Profile, body: VehicleState) -> VehicleState:
    """Every model that leapt takes a dangerous terrain test that fails on 1–3."""
    dice.emit("dangerous_terrain")
    rerolls = isinstance(profile, Ground) and profile.rerolls_dangerous_terrain
    falls = _falls(dice, body.structure if is_squad(profile) else 1, rerolls)
    dice.emit("models_lost", models=falls)
    for _ in range(falls):
        body = wounded(profile, body)
    return body


@Rule
def _falls(dice: Dice, models: int, rerolls: bool) -> int:
    safe = dice.test(LANDS_SAFELY, "lands") or (rerolls and dice.test(LANDS_SAFELY, "re-rolled"))
    return (not safe) + (_falls(dice, models - 1, rerolls) if models > 1 else 0)
