"""The air war as a `Game`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from pydantic import Field

from flyer_env.datasheets import Ignored
from flyer_env.datasheets.rules import not_played_on_a_table
from flyer_env.dice import Odds, Tape
from flyer_env.documents import Whole, keyword
from flyer_env.engine.battle import Step, advance, find_next_step
from flyer_env.engine.narration import Facts
from flyer_env.errors import InputError, misspelt, unknown
from flyer_env.games.air_war import (
    checks,
    dogfights,
    muster,
    narration,
    observation,
    released,
    score,
    scripted,
    space,
    turns,
)
from flyer_env.games.air_war.actions import FIRST_TARGET, FLAT_OUT
from flyer_env.games.air_war.briefs import MISSIONS
from flyer_env.games.air_war.forces import Forces, room_for
from flyer_env.games.air_war.runs import punch_table
from flyer_env.games.air_war.scenario import Scenario
from flyer_env.games.air_war.size import sky_size
from flyer_env.games.air_war.state import NO_FIGHT, SEAT_NAMES, Battle, Phase
from flyer_env.games.base import Actions
from flyer_env.games.dogfight import Dogfight, public
from flyer_env.games.dogfight.budget import check_work
from flyer_env.games.dogfight.embedded import Embedding
from flyer_env.games.dogfight.state import Conditions
from flyer_env.games.dogfight.state import Phase as FightPhase
from flyer_env.games.dogfight.state import State as Fight
from flyer_env.games.dogfight.tables import action_name
from flyer_env.games.layout import Names
from flyer_env.games.public import PublicForm
from flyer_env.games.table import TableGame
from flyer_env.memo import Memo
from flyer_env.rules.condition import Condition, Fate

if TYPE_CHECKING:
    from PIL.Image import Image

    from flyer_env.datasheets import Datasheet


_OCCASIONAL = "night", "first_blood", "drops", "mysteries", "second_target", "third_target", "missiles", "second_mode"
"""The fields that a state's JSON has only while they say something."""


class AirWarBattle(Battle):
    ask = turns.ask
    play = turns.play
    payoff = score.payoff
    observe = observation.observe
    scripted = scripted.scripted


class FlyerReport(NamedTuple):
    name: str
    kills: int
    """In this battle."""
    fate: Fate | None
    """None if it survived."""


class AirWar(TableGame[Battle]):
    """Two forces' flyers contest the sky from Reserve, and then, if there is a table, fly over it."""

    name = "air-war"
    seats = SEAT_NAMES
    version = 1
    wording = narration.WORDING
    random_room = muster.RANDOM_ROOM

    def __init__(self, scenario: Scenario, hints: bool = True, room: Mapping[str, int] | None = None) -> None:
        super().__init__(scenario, hints, room)
        forces = self.forces = Forces(scenario, hints, self.room)
        for pair in forces.pairings():
            check_work(pair, True)
        tables = forces.tables
        self.actions, self.units, self.layout = (
            forces.actions,
            forces.unit_names(),
            observation.layout(tables, self.room),
        )
        self.option_rows = [str(row + 1) for row in tables.rows]
        """Each action's row in the observation's `options`."""
        tables.scenery += (observation.scenery(tables, seat, self.room["pieces"]) for seat in (0, 1))
        start = AirWarBattle(tables=tables, agenda=[Step(Phase.SET_UP)], turn=0, first=0, units=list(forces.deployed()))
        for unit, profile in enumerate(tables.profiles):
            if start.units[unit].on_table:  # units that a scenario puts too close together are moved apart
                space.set_down(start, unit, start.units[unit].at)
            tables.punch.append([punch_table(start, unit, enemy) for enemy in tables.sides[1 - profile.seat].units])
        self.set_up(start)
        self.dogfights = Memo(self._exact_dogfight)
        self._embedding = Embedding(self._with_fight, None if tables.electives else self._played_on)

    @classmethod
    def load_scenario(cls, source: Any) -> Scenario:
        """A mission's name stands for the battle that comes with the game."""
        if isinstance(source, str) and keyword(source) in MISSIONS:
            source = Path(__file__).with_name("missions") / f"{keyword(source).replace('_', '-')}.yaml"
        elif isinstance(source, str) and misspelt(source, MISSIONS) and not Path(source).exists():
            raise unknown("mission", source, (name.replace("_", "-") for name in MISSIONS))
        return Scenario.load(source)

    @classmethod
    def room_for(cls, scenario: Scenario) -> Mapping[str, int]:
        return room_for(scenario)

    @classmethod
    def random_scenario(cls, chance: Random) -> dict[str, Any]:
        return muster.random_scenario(chance)

    def released(self) -> Names:
        names = released.names(self.forces.tables, room_for(self.scenario))
        return names._replace(state=lambda state: released.public(self.public_state(state)))

    @property
    def idle_rules(self) -> list[Ignored]:
        """What the units carry whose effect on a table is not played."""
        sheets = [member.sheet for member in self.forces.members] * self.scenario.table
        held = [(each.name, None, each.rules_in_force) for each in sheets]
        guns = [(each.name, weapon.name, weapon.active_rules) for each in sheets for weapon in each.weapons]
        return [
            Ignored(name, gun, rule) for name, gun, rules in (*held, *guns) for rule in not_played_on_a_table(rules)
        ]

    @property
    def title(self) -> str:
        return self.forces.scenario.name or " against ".join(self.forces.names)

    def battle_report(self, state: Battle) -> tuple[list[FlyerReport], list[FlyerReport]]:
        """How each seat's flyers fared, in the scenario's order, in a game that was played with dice."""
        blue, red = (
            [
                FlyerReport(self.units[unit].name, state.units[unit].kills, state.units[unit].fate)
                for unit in side.flyers
            ]
            for side in state.tables.sides
        )
        return blue, red

    def action_name(self, state: Battle, seat: int, action: int) -> str:
        if state.over or action not in state.options[seat]:
            return self.actions[action]
        if state.now.phase == Phase.PAIR and action >= FIRST_TARGET:
            return " against ".join(self.units[unit].name for unit in state.pair_of(seat, action))
        if action >= FIRST_TARGET:
            return f"target_{keyword(self.units[state.target_of(seat, action)].name)}"
        if state.fight == NO_FIGHT:
            return (
                "run"
                if action == FLAT_OUT and not state.tables.profiles[state.now.unit].flyer
                else self.actions[action]
            )
        role = state.sheet(state.now.unit).role
        return action_name(state.fight, seat ^ state.now.seat, action, role, state.options[seat])

    def named(self, facts: Facts) -> Facts:
        return {**super().named(facts), **({"seat": self.forces.names[facts["seat"]]} if "seat" in facts else {})}

    def briefing(self, state: Battle, seat: int) -> list[str]:
        return list(narration.briefing(self, state))

    def draw(self, history: Sequence[Battle]) -> Image:
        from flyer_env.games.air_war.picture import draw

        return draw(self, self.forces.names, history)

    # As JSON. A Dogfight is written as that game writes it, and a commander's dice go with their step.

    @classmethod
    @cache
    def public_form(cls) -> PublicForm:
        dice = tuple[Annotated[Whole, Field(ge=1, le=6)], Annotated[Whole, Field(ge=1, le=6)]]
        more = {"dogfight": (public.PublicState | None, None)}
        return PublicForm(AirWarBattle, Phase, cls.seats, more, {"dice": (dice | None, None)})

    def public_state(self, state: Battle) -> dict[str, Any]:
        shown: dict[str, Any] = super().public_state(state) | {"dogfight": None}
        for name in _OCCASIONAL:
            if getattr(state, name) == getattr(self.start(), name):
                del shown[name]
        if state.fight != NO_FIGHT:
            shown["dogfight"] = public.public_state(
                state.fight, dogfights.matchup_of(state, state.now).sheets, _fighters(state)
            )
        if any(state.command_dice):
            shown["agenda"][0]["dice"] = list(state.command_dice)
        for number, unit in enumerate(state.units):
            bare = not unit.hull_points or (not state.tables.has_table and dogfights.is_settled(state, number))
            if self.units[number].guns and not (unit.weapons or bare):
                shown["units"][number]["weapons"] = [0] * len(self.units[number].guns)
        return shown

    def completed(self, state: Battle, given: Any) -> None:
        phase = None if state.over else state.now.phase
        if (phase == Phase.DOGFIGHT) != (given.dogfight is not None):
            raise InputError("state: dogfight: give it when, and only when, the agenda begins with a Dogfight")
        if any((step.dice is not None) != (step.phase == "command") for step in given.agenda):
            raise InputError("state: agenda: dice: give them for the command step, and for no other")
        if fault := checks.fault_in(state, self.start()):
            raise InputError(f"state: {fault}")
        if phase == Phase.COMMAND:
            state.command_dice = given.agenda[0].dice
        if phase == Phase.DOGFIGHT:
            state.fight = public.state_of(given.dogfight, dogfights.matchup_of(state, state.now), _fighters(state))

    # Solving the sky alone

    def asks_advice(self, state: Battle) -> bool:
        return state.turn == 1 and not state.over and state.now.phase in (Phase.OPT_IN, Phase.PAIR)

    def size(self) -> int | None:
        return None if self.forces.scenario.table else sky_size(self.forces, self.dogfights)

    def outcomes(self, state: Battle, actions: Actions) -> Odds[Battle]:
        if state.fight == NO_FIGHT or state.tables.has_table:
            return super().outcomes(state, actions)
        step, datasheets = state.now, list(self.forces.datasheets)
        attacker, defender = (datasheets[state.sheet_number(unit)] for unit in (step.unit, step.other))
        dogfight = self.dogfights[attacker, defender, dogfights.matchup_of(state, step).prey]
        around = state.copy(deep=False)
        around.fight = NO_FIGHT
        return self._embedding.odds(
            around, dogfight.outcomes(state.fight, (actions[step.seat], actions[1 - step.seat]))
        )

    def _exact_dogfight(self, key: tuple[Datasheet, Datasheet, tuple[int, int]]) -> Dogfight:
        options = self.forces.scenario.options.model_copy(update={"electives": True})
        return Dogfight(key[0], key[1], options, Condition.rested, standard_ranges=True, prey=key[2])

    def _with_fight(self, around: Battle, fight: Fight) -> Battle:
        """Until a Dogfight ends it changes no unit, so its states can share them."""
        state = around.copy(deep=fight.phase is FightPhase.OVER)
        state.fight, state.options, state.firepower = fight, [[], []], []
        if fight.phase is FightPhase.OVER:
            # Exact odds do not say how a flyer was lost.
            attacker, defender = (
                each if each.hull_points else each._replace(fate=Fate.WRECKED) for each in fight.conditions
            )
            state.fight = fight._replace(conditions=(attacker, defender))
            state.agenda[-1] = state.now._replace(phase=Phase.AFTERMATH)
            advance(state, Tape(()), self.wait, self.wait)
        else:
            find_next_step(state)
        return state

    def _played_on(self, state: Battle) -> Odds[Battle]:
        """Through any choice that is made for the players."""
        if state.fight == NO_FIGHT or state.decides(0) or state.decides(1):
            return {state: 1.0}
        return self.outcomes(state, (state.options[0][0], state.options[1][0]))


def _fighters(state: Battle) -> Conditions:
    """The conditions in which the present Dogfight began."""
    return state.units[state.now.unit].condition, state.units[state.now.other].condition
