"""A Dogfight as a player is shown it, alone or within a larger game. A hint gives the rules, and never the solution."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from flyer_app.duels.scenes import Fighter, FightScene, Plane
from flyer_app.phrases import label
from flyer_env.games.aces_high import AcesHigh
from flyer_env.games.aces_high.state import ACE
from flyer_env.games.air_war import AirWar
from flyer_env.games.air_war.dogfights import matchup_of
from flyer_env.games.air_war.state import NO_FIGHT
from flyer_env.games.base import SEATS, Game
from flyer_env.games.dogfight import Dogfight, rules
from flyer_env.games.dogfight.rules import Matchup
from flyer_env.games.dogfight.state import (
    ATTACKER,
    BOOST,
    DEFENDER,
    DISENGAGE,
    JINK,
    PICKS,
    PIVOTS,
    RANGES,
    TURNS,
    Phase,
    State,
    use_of,
)
from flyer_env.games.dogfight.tables import TABLES, Cell, cell_of, pick_names, sets_two_dice
from flyer_env.rules.chances import marker_chances, target_in
from flyer_env.rules.choice import able_weapons, after_fire, best_choice, savable
from flyer_env.rules.condition import BOOSTING, CHARGING, Condition
from flyer_env.rules.firing import Firing, save_against
from flyer_env.rules.gun import bit_count
from flyer_env.rules.sheet import Sheet
from flyer_env.rules.volley import NOTHING, Use, aided, markers_of
from flyer_env.tactics import full_game

_VERBS = ("Beats", "Contests", "Loses to")
_PRIZES = {
    Phase.INTERCEPTION: "sets the range",
    Phase.MANOEUVRE: "turns the loser",
    Phase.ATTACK: "shoots first",
}


def plane(unit: int, seat: int, name: str, sheet: Sheet, condition: Condition) -> Plane:
    marks = {condition.crew.name.title(): condition.crew, "Boosting": condition.used & BOOSTING}
    marks["Charging"] = condition.used & CHARGING
    return Plane(
        unit=unit,
        seat=seat,
        name=name,
        role=sheet.role.value,
        hull_points=condition.hull_points,
        full_hull_points=sheet.hull_points,
        marks=[mark for mark, applies in marks.items() if applies],
        weapons=[counted(count, gun.name) for gun in sheet.guns if (count := gun.working(condition.weapons))],
    )


def counted(count: int, name: str) -> str:
    return name if count == 1 else f"{count} × {name}"


def chance(share: float) -> str:
    """Never 0% or 100% of what may go either way."""
    return "<1%" if 1e-9 < share < 0.005 else ">99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"


@dataclass(frozen=True)
class Fight:
    """Its pairs are the Attacker's and the Defender's. Its methods take the seat of the game around it."""

    matchup: Matchup
    state: State
    names: tuple[str, str]
    attacking_seat: int = 0
    when: str = ""
    """Which of a game's Dogfights it is."""

    def scene(self) -> FightScene:
        state = self.state
        phase = {Phase.KEEP: state.table, Phase.VOLLEY: Phase.ATTACK}.get(state.phase, state.phase)
        return FightScene(
            phase=phase.value,
            hidden=state.phase in TABLES,
            distance=state.distance,
            fighters=[self._fighter(side, phase) for side in SEATS],
        )

    def _fighter(self, side: int, phase: Phase) -> Fighter:
        state, sheets = self.state, self.matchup.sheets
        unit, condition = self.matchup.units[side], state.conditions[side]
        pursuit, agility, _ = rules.contest_stats(sheets[side], condition, sheets[1 - side])
        two_dice = side == ATTACKER and sets_two_dice(sheets[side].role, phase)
        return Fighter(
            **dict(plane(unit, side ^ self.attacking_seat, self.names[side], sheets[side], condition)),
            pursuit=pursuit,
            agility=agility,
            turn=state.turns[side],
            jinking=state.jinking == side,
            picks=list(map(label, TABLES[phase].picks[side])) if phase in TABLES else [],
            two_dice=two_dice,
            pick=state.picks[side] if state.phase is Phase.KEEP else None,
        )

    def topic(self) -> str:
        """The kind of decision, such as "Manoeuvre"."""
        if self.state.phase is Phase.KEEP:
            return f"The die to keep in the {label(self.state.table)}"
        return {Phase.BOOST: "Rokkit boostaz", Phase.VOLLEY: "What to fire"}.get(
            self.state.phase, label(self.state.phase)
        )

    def title(self, seat: int) -> str:
        """Such as 'Attack at 24", with them turned 90°'."""
        state, enemy = self.state, self.names[1 - (seat ^ self.attacking_seat)]
        topic = f"{self.when}, against {enemy}: {self.topic()}" if self.when else self.topic()
        if state.phase in (Phase.BOOST, Phase.INTERCEPTION, Phase.KEEP, Phase.RANGE):
            return topic
        stances = (
            f", with {'you' if side == seat ^ self.attacking_seat else 'them'} "
            + (f"turned {state.turns[side]}°" if state.turns[side] else "Jinking")
            for side in SEATS
            if state.turns[side] or state.jinking == side
        )
        return f'{topic} at {state.distance}"{"".join(stances)}'

    def question(self, seat: int) -> str:
        state, enemy = self.state, self.names[1 - (side := seat ^ self.attacking_seat)]
        lead = " with the lead" * state.lead
        if state.phase in TABLES:
            two = side == ATTACKER and sets_two_dice(self.matchup.sheets[side].role, state.phase)
            asked = "which two dice do you hide" if two else "what is your secret pick"
            return f"{label(state.phase)}: {asked}? The winner {_PRIZES[state.phase]}."
        return {
            Phase.BOOST: "Do you light your rokkit boostaz for this Dogfight?",
            Phase.KEEP: "Both have revealed. Which of your two dice do you keep?",
            Phase.RANGE: f"You won the Interception{lead}. At what range do you fight?",
            Phase.PIVOT: f"You won the Manoeuvre{lead}. How far do you turn {enemy}?",
            Phase.VOLLEY: f"You are about to fire at {enemy}. What do you use?",
        }.get(state.phase, "")

    def label(self, action: int, name: str) -> str:
        if self.state.phase is Phase.PIVOT and action in PIVOTS:
            return f"Turn them {PIVOTS[action]}°" if PIVOTS[action] else "Stay head-on"
        return label(name)

    def hints(self, seat: int, action: int) -> list[str]:
        state, side = self.state, seat ^ self.attacking_seat
        if state.phase in TABLES:
            return self._meetings(side, action)
        if state.phase is Phase.KEEP:
            reply = TABLES[state.table].picks[DEFENDER][state.picks[DEFENDER]]
            return [self._meeting(state.table, rules.kept_cell(state, action), side, reply)]
        if state.phase is Phase.BOOST:
            boosted = f"Pursuit {rules.BOOSTED_PURSUIT} and Agility {rules.BOOSTED_AGILITY} in this Dogfight"
            return [boosted, "It works once a game"] if action == BOOST else ["Keep your own Pursuit and Agility"]
        if state.phase is Phase.VOLLEY:
            return list(self._use(side, use_of(action)))
        if action == DISENGAGE:
            return ["Ends this Dogfight", "Nobody fires"]
        after = rules.after_choice(self.matchup, state, side, action)
        if action in RANGES:
            alike = [f'Plays as {after.distance}"'] * (after.distance != RANGES[action])
            return [*self._trade(side, after, tailing_too=True), *alike]
        if action == JINK:
            sheet = self.matchup.sheets[side]
            save = save_against(sheet.aerial_strike, sheet, Firing(0, target_jinking=True))
            return [f"Save {save.needs}+, but Snap Shots", *self._trade(side, after)]
        facing = rules.facing_shown(PIVOTS[action])
        return [f"They show their {facing}", *self._trade(side, after)]

    def _meetings(self, side: int, pick: int) -> list[str]:
        """How the pick meets each of the other's, the best first. Of two dice, the Attacker keeps the better."""
        table, role = self.state.phase, self.matchup.sheets[ATTACKER].role

        def cell(attacker: int, defender: int) -> Cell:
            dice = [each for each in PICKS if each != attacker] if sets_two_dice(role, table) else [attacker]
            return min((cell_of(table, each, defender) for each in dice), key=lambda each: each % Cell.BONUS)

        return sorted(  # the verbs are in the order of the alphabet too
            self._meeting(table, cell(pick, reply) if side == ATTACKER else cell(reply, pick), side, name)
            for reply, name in enumerate(pick_names(role, table, 1 - side))
        )

    @staticmethod
    def _meeting(table: Phase, cell: Cell, side: int, other: str) -> str:
        rank = cell % Cell.BONUS
        verb = _VERBS[rank if side == ATTACKER else Cell.DEFENDER_WINS - rank]
        bonus = "+1 BS" if table is Phase.ATTACK else f"+D6 {TABLES[table].stat}"
        return f"{verb} {label(other)}" + f" ({'they get ' * side}{bonus})" * (cell is Cell.BONUS)

    def _trade(self, side: int, state: State, tailing_too: bool = False) -> list[str]:
        """Each flyer's chance of a kill from this position, if it fires first."""
        lines = []
        for who, shooter in (("You", side), ("They", 1 - side)):
            tailing = state._replace(turns=(TURNS[-1], 0) if shooter else (0, TURNS[-1]))
            shots = [self._shot(shooter, each) for each in (state, tailing)[: 1 + tailing_too]]
            odds = "–".join(dict.fromkeys(chance(kills) for _, kills in shots)).replace("%–", "–")
            lines.append(f"{who} kill {odds}" if any(fired for fired, _ in shots) else f"{who} have no shot")
        return lines

    def _use(self, side: int, use: Use) -> Iterator[str]:
        sheet, weapons = self.matchup.sheets[side], self.state.conditions[side].weapons
        fired, kills = self._shot(side, self.state, use)
        yield f"You kill {chance(kills)}" if fired else "You fire nothing"
        if weapons & savable(sheet) and self.matchup.saves_missiles:
            spent, left = bit_count(fired & savable(sheet)), bit_count(weapons & savable(sheet) & ~fired)
            yield f"Missiles: fires {spent}, keeps {left}"
        if use.daemonforge:
            yield "Re-rolls failed penetration, but on a 1 costs a hull point"
        if use.markerlight:
            yield "Each markerlight hit gives +1 BS"

    def _shot(self, side: int, state: State, use: Use = NOTHING) -> tuple[int, float]:
        """The weapons that fire, and their chance of a kill. Drones count until the volleys have begun."""
        shooter, target, own = self.matchup.sheets[side], self.matchup.sheets[1 - side], state.conditions[side]
        plain = rules.firing_from(self.matchup, side, state.position, rules.bonus_to_hit(side, own, state.bonus))
        plain, shape = rules.with_crew(plain, own.crew), target_in(target, state.conditions[1 - side])
        markers, marks = markers_of(shooter, plain, own.weapons) if use.markerlight else 0, [1.0]
        marker_chances(shooter, plain, markers, marks)
        fired, kills = 0, 0.0
        for hits, share in enumerate(marks):
            firing = aided(shooter, plain, use.daemonforge, markers, hits)._replace(missiles=use.missiles)
            drones = [plain._replace(drones=True)] * (state.phase is not Phase.VOLLEY)
            volleys = [
                (each, best_choice(shooter, target, each, own.weapons, shape).fired) for each in (*drones, firing)
            ]
            if plain.held > 0:
                late = rules.defensive_fire(plain)
                volleys.append((late, able_weapons(shooter, target, late, own.weapons)))
            cells, fired = [0.0] * shape.size, 0
            cells[shape.cell(shape.hull_points, 0, shape.used)] = 1.0
            for each, weapons in volleys:
                after_fire(cells, shape, shooter, target, each, weapons)
                fired |= weapons
            kills += share * cells[0]
        return fired, kills


def fight_in(game: Game[Any], state: Any) -> Fight | None:
    """The Dogfight that is being fought in this state of any game, if one is."""
    game = full_game(game)
    if isinstance(game, Dogfight):
        return Fight(game.matchup, state, game.names)
    if isinstance(game, AcesHigh) and state.fight:
        matchup = game.dogfight(state, state.target).matchup._replace(units=(ACE, state.target))
        names = game.flyer_name(ACE), game.flyer_name(state.target)
        return Fight(matchup, state.fight, names, when=f"Round {state.round}")
    if isinstance(game, AirWar) and state.fight != NO_FIGHT:
        step = state.now
        names = game.units[step.unit].name, game.units[step.other].name
        return Fight(matchup_of(state, step), state.fight, names, step.seat, f"Turn {state.turn}")
    return None
