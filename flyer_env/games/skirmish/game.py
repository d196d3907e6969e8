"""What the two games have in common as `Game`s."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, ClassVar, TypeVar

from flyer_env.engine.battle import NOBODY, Step
from flyer_env.engine.narration import Facts
from flyer_env.games.base import SEATS
from flyer_env.games.public import UnitName
from flyer_env.games.skirmish.muster import RANDOM_ROOM
from flyer_env.games.skirmish.observation import layout_of
from flyer_env.games.skirmish.profiles import Profile, work_out_chances
from flyer_env.games.skirmish.scenario import Unit
from flyer_env.games.skirmish.state import COMPASS, MOST_OPTIONS, WAIT, Battle
from flyer_env.games.table import TableGame

B = TypeVar("B", bound=Battle)


class Skirmish(TableGame[B]):
    """A subclass makes its `Tables` from `common_tables`, then calls `set_up`."""

    places: ClassVar[type[IntEnum]]
    details: ClassVar[tuple[str, ...]] = ()
    """What is observed of a unit after its place."""

    random_room = RANDOM_ROOM

    @classmethod
    def room_for(cls, scenario: Any) -> dict[str, int]:
        return {"units": max(map(len, scenario.forces))}

    def common_tables(
        self, forces: Sequence[Sequence[Unit]], actions: Sequence[str], decisions: int, profile_of: Any
    ) -> dict[str, Any]:
        """An action for each enemy is added to `actions`. `profile_of` takes the first arguments of `Profile.of`."""
        self.actions = (*actions, *(f"target_{number + 1}" for number in range(self.room["units"])))
        damage, profiles = self.scenario.damage_tables, list[Profile]()
        for seat in SEATS:
            for number, unit in enumerate(forces[seat], 1):
                name = f"{self.seats[seat][0].upper()}{number} {unit.name}"
                profiles.append(profile_of(unit, name, len(profiles), seat, damage))
        for profile in profiles:
            for gun in (*profile.guns, profile.blow):
                work_out_chances(gun, profiles)
        self.units = [UnitName(profile.name, profile.seat, profile.guns) for profile in profiles]
        return {
            "wait": WAIT,
            "most_options": MOST_OPTIONS,
            "most_steps": len(profiles) + 1,
            "profiles": profiles,
            "first_force": len(forces[0]),
            "table": self.scenario.surface,
            "turns": self.scenario.turns,
            "glancing": list(map(list, damage.glancing)),
            "penetrating": list(map(list, damage.penetrating)),
            "stake": max(1.0, *(sum(unit.cost for unit in force) for force in forces)),
            "first_move": actions.index(COMPASS[0]),
            "first_target": len(actions),
            "actions": len(self.actions),
            "decisions": decisions,
            "details": len(self.places) + len(self.details),
            "hints": self.hints,
        }

    def set_up(self, start: B) -> None:
        super().set_up(start)
        decisions = [phase.name.lower() for phase in self.phases][: start.tables.decisions]
        details = [*(each.name.lower() for each in self.places), *self.details]
        self.layout = layout_of(start.tables, self.actions, decisions, details)

    @property
    def title(self) -> str:
        return str(self.scenario.name)

    # Words

    def named(self, facts: Facts) -> Facts:
        names = {**super().named(facts), "seats": self.seats, "turns": self.scenario.turns}
        return names | {"place": self.places(facts["place"]).name.lower()} if "place" in facts else names

    def remarks(self, state: B, number: int) -> list[str]:
        """What a player should know of a unit, besides where it is."""
        unit, profile = state.units[number], state.tables.profiles[number]
        words = [f"{unit.life}/{profile.life}"] * (profile.life > 1)
        words += [unit.crew.name.lower() if profile.is_vehicle else "pinned"] * bool(unit.crew)
        return words + ["immobilised"] * unit.immobilised

    def _standing(self, state: B, number: int) -> str:
        unit = state.units[number]
        where = f" at ({unit.x:.0f}, {unit.y:.0f}) heading {unit.heading:.0f}" * unit.on_table
        words = ", ".join((self.places(unit.place).name.lower() + where, *self.remarks(state, number)))
        return f"  {self.units[number].name}: {words if unit.life else 'destroyed'}"

    def briefing(self, state: B, seat: int) -> list[str]:
        if not state.decides(seat):
            return []
        targets = [action for action in state.options[seat] if action >= state.tables.first_target]
        named = "; ".join(f"{self.actions[each]} is {self.units[state.target_of(seat, each)].name}" for each in targets)
        question = f"{self.units[state.now.unit].name} to choose: {self.phases(state.now.phase).name.lower()}"
        standings = (self._standing(state, number) for number in range(len(self.units)))
        return [*standings, f"{question} ({named})." if named else f"{question}."]

    # Users' states

    def fault_in(self, state: B) -> str | None:
        tables = state.tables
        if not 1 <= state.turn <= tables.turns:
            return f"turn: should be from 1 to {tables.turns}"
        for number, (unit, profile) in enumerate(zip(state.units, tables.profiles, strict=True)):
            if not 0 <= unit.life <= profile.life:
                return f"{profile.name}: life: should be from 0 to {profile.life}"
            if not unit.life and (unit.weapons or unit.crew or unit.immobilised):
                return f"{profile.name}: a unit with no life has no weapons and no other damage"
            if not (tables.table.holds(unit.at) and tables.table.holds(unit.origin)):
                return f"{profile.name}: x, y and origin should be on the table"
            if not 0 <= unit.heading <= 360:
                return f"{profile.name}: heading: should be from 0 to 360"
            if fault := self.fault_in_unit(state, number):
                return f"{profile.name}: {fault}"
        for place, step in enumerate(reversed(state.agenda)):
            if place == len(state.agenda) - 1:
                fits = step.phase >= tables.decisions and step.unit == NOBODY
            else:
                fits = step.phase < tables.decisions and step.unit != NOBODY and step.seat == self.units[step.unit].seat
            if not (fits and self.step_fits(state, step)):
                return f"agenda[{place}]: should be the decisions of units, and last the next part of the turn"
        return None

    @abstractmethod
    def fault_in_unit(self, state: B, number: int) -> str | None: ...

    @abstractmethod
    def step_fits(self, state: B, step: Step) -> bool: ...
