"""Rules of thumb: fight when the odds are good, and otherwise take the option whose hint is best."""

from __future__ import annotations

from math import inf

from flyer_env.engine.records import scratch
from flyer_env.games.air_war import dogfights
from flyer_env.games.air_war.actions import DECLINE, DELAY, FIGHT, HASTEN, PASS, REROLL
from flyer_env.games.air_war.hints import add_hints
from flyer_env.games.air_war.runs import MOST_HINTS, Hint, side_shot
from flyer_env.games.air_war.state import Battle, Phase
from flyer_env.games.dogfight import scripted as dogfight
from flyer_env.rules.geometry import TOLERANCE


def scripted(battle: Battle, seat: int) -> int:
    step, legal = battle.now, battle.options[seat]
    match step.phase:
        case Phase.OPT_IN:
            return _opt_in(battle, seat)
        case Phase.COMMAND:
            blue_wins = battle.command_dice[0] + dogfights.advantage(battle) > battle.command_dice[1]
            return PASS if blue_wins == (seat == 0) else REROLL
        case Phase.DOGFIGHT:
            return dogfight.choice(battle.fight, seat ^ step.seat, legal, dogfights.firepower(battle))
        case Phase.RESERVE_MODIFIER:
            return HASTEN if battle.tables.has_table else DELAY
    hints, chosen, best = scratch(Hint(), 0, MOST_HINTS), legal[0], -inf
    add_hints(battle, step, hints)
    for place, (gain, risk) in enumerate(hints):
        if gain - risk > best + TOLERANCE:
            chosen, best = legal[place], gain - risk
    return chosen


def _opt_in(battle: Battle, seat: int) -> int:
    """Either side may get to pick the pair, so weigh the best with the worst."""
    best, worst = -inf, inf
    for own in battle.tables.sides[seat].flyers:
        for enemy in battle.tables.sides[1 - seat].flyers:
            if battle.units[own].in_reserve and battle.units[enemy].in_reserve:
                edge = side_shot(battle, own, enemy) - side_shot(battle, enemy, own)
                best, worst = max(best, edge), min(worst, edge)
    return FIGHT if best + worst >= -TOLERANCE else DECLINE
