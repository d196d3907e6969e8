"""What the two games have in common as `Game`s."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any, ClassVar, TypeVar

from flyer_env.datasheets import Ignored
from flyer_env.engine.battle import NOBODY, Step
from flyer_env.engine.narration import Facts
from flyer_env.games.base import SEATS
from flyer_env.games.layout import numbered
from flyer_env.games.public import UnitName
from flyer_env.games.skirmish import observation
from flyer_env.games.skirmish.actions import MOST_OPTIONS, WAIT, Decision
from flyer_env.games.skirmish.muster import RANDOM_ROOM
from flyer_env.games.skirmish.profiles import Profile, bare_hit, work_out_chances
from flyer_env.games.skirmish.state import Battle
from flyer_env.games.table import TableGame

_PLAYED = """aa_mount armourbane barrage blast bomb gauss haywire heavy ignores_cover lance melta one_use ordnance
    pinning poisoned primary_weapon rapid_fire rending smart template tesla torrent twin_linked"""
_AIMING = Decision.SPLIT, Decision.RELEASE, Decision.REROLL
_WEAPONS = Decision.WEAPON_LOST, Decision.SILENCE
B = TypeVar("B", bound=Battle)


class Skirmish(TableGame[B]):
    """A subclass makes its `Tables` from `common_tables`, then calls `set_up`."""

    places: ClassVar[type[IntEnum]]
    details: ClassVar[tuple[str, ...]] = ()
    """What is observed of a unit after its place."""

    own_rules: ClassVar[tuple[str, ...]] = ()
    """The weapon rules that only this game plays."""
    random_room = RANDOM_ROOM

    @classmethod
    def room_for(cls, scenario: Any) -> dict[str, int]:
        lines = max(len(unit.guns) for force in scenario.forces for unit in force)
        return {"units": max(map(len, scenario.forces)), "weapons": lines, "terrain": len(scenario.terrain)}

    def common_tables(
        self, actions: Sequence[str], decisions: int, profile_of: Any, objectives: Mapping[str, float]
    ) -> dict[str, Any]:
        """Actions for weapons and enemies are added. `profile_of` takes the first arguments of `Profile.of`."""
        forces, units, lines = self.scenario.forces, self.room["units"], self.room["weapons"]
        self.actions = (*actions, *(f"weapon_{n}" for n in numbered(lines)), *(f"target_{n}" for n in numbered(units)))
        damage, profiles = self.scenario.damage_tables, list[Profile]()
        for seat in SEATS:
            for number, unit in enumerate(forces[seat], 1):
                name = f"{self.seats[seat][0].upper()}{number} {unit.name}"
                profiles.append(profile_of(unit, name, len(profiles), seat, damage))
        for profile in profiles:
            for gun in (*profile.guns, profile.blow):
                work_out_chances(gun, profiles)
        self.units = [UnitName(profile.name, profile.seat, profile.guns) for profile in profiles]
        fixed, scenery = observation.scenery_of(self.scenario, self.room["terrain"], objectives)
        phases, places = ([each.name.lower() for each in names] for names in (self.phases, self.places))
        changing = observation.layout_of(
            self.room, phases[:decisions], [*places, *self.details], [*profiles[0].observed()]
        )
        self.layout = changing + fixed + observation.hints_layout(self.actions) * self.hints
        return {
            "wait": WAIT,
            "most_options": MOST_OPTIONS,
            "most_steps": 3 * len(profiles) + 3,  # a decision for each unit, and two about its weapons
            "profiles": profiles,
            "first_force": len(forces[0]),
            "table": self.scenario.surface,
            "turns": self.scenario.turns,
            "glancing": list(map(list, damage.glancing)),
            "penetrating": list(map(list, damage.penetrating)),
            "stake": max(1.0, *(sum(unit.cost for unit in force) for force in forces)),
            "terrain": [each.piece for each in self.scenario.terrain],
            "explosion": bare_hit("Explosion", 9, ap=2),
            "first_weapon": len(actions),
            "first_target": len(actions) + lines,
            "most_units": units,
            "most_lines": lines,
            "statistics": len(profiles[0].observed()),
            "scenery": scenery,
            "scenery_room": sum(block.field.size for block in fixed),
            "decisions": decisions,
            "details": len(self.places) + len(self.details),
            "hints": self.hints,
        }

    @property
    def title(self) -> str:
        return str(self.scenario.name)

    @property
    def idle_rules(self) -> list[Ignored]:
        """The weapons' rules that belong to other editions."""
        guns = ((unit, gun) for force in self.scenario.forces for unit in force for gun in unit.guns)
        played = {*_PLAYED.split(), *self.own_rules}
        return [
            Ignored(unit.name, gun.name, rule) for unit, gun in guns for rule in gun.active_rules if rule not in played
        ]

    # Words

    def named(self, facts: Facts) -> Facts:
        names = {**super().named(facts), "seats": self.seats, "turns": self.scenario.turns}
        return names | {"place": self.places(facts["place"]).name.lower()} if "place" in facts else names

    def remarks(self, state: B, number: int) -> list[str]:
        """What a player should know of a unit, besides where it is."""
        unit, profile = state.units[number], state.tables.profiles[number]
        words = [f"{unit.life}/{profile.life}"] * (profile.life > 1)
        words += [unit.crew.name.lower() if profile.is_vehicle else "pinned"] * bool(unit.crew)
        return words + [word for word in ("immobilised", "slowed", "halted", "hidden") if getattr(unit, word)]

    def _standing(self, state: B, number: int) -> str:
        unit = state.units[number]
        where = f" at ({unit.x:.0f}, {unit.y:.0f}) heading {unit.heading:.0f}" * unit.on_table
        words = ", ".join((self.places(unit.place).name.lower() + where, *self.remarks(state, number)))
        return f"  {self.units[number].name}: {words if unit.life else 'destroyed'}"

    def briefing(self, state: B, seat: int) -> list[str]:
        if not state.decides(seat):
            return []
        return [*(self._standing(state, number) for number in range(len(self.units))), self.question(state, seat)]

    def question(self, state: B, seat: int) -> str:
        targets = [action for action in state.options[seat] if action >= state.tables.first_target]
        named = "; ".join(f"{self.actions[each]} is {self.units[state.target_of(seat, each)].name}" for each in targets)
        guns, first = self.units[state.now.unit].guns, state.tables.first_weapon
        lines = [action for action in state.options[seat] if 0 <= action - first < len(guns)]
        named += "; ".join(f"{self.actions[each]} is {guns[each - first].name}" for each in lines)
        named += guns[state.line].name if state.now.phase == Decision.RELEASE else ""
        question = f"{self.units[state.now.unit].name} to choose: {self.phases(state.now.phase).name.lower()}"
        return f"{question} ({named})." if named else f"{question}."

    def asks_advice(self, state: B) -> bool:
        """The opening is whatever comes first, since flyers may arrive in any turn."""
        return True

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
            if not (0 <= unit.speed <= 150 and tables.table.holds(unit.corner)):
                return f"{profile.name}: speed or corner: is off the table"
            if not (0 <= unit.losing <= 100 and 0 <= unit.silencing <= 100):
                return f"{profile.name}: losing and silencing: should be from 0 to 100"
            if not 0 <= unit.heading <= 360:
                return f"{profile.name}: heading: should be from 0 to 360"
            if fault := self.fault_in_unit(state, number):
                return f"{profile.name}: {fault}"
        aiming = [step for step in state.agenda if step.phase in _AIMING]
        if len(aiming) > 1 or (not aiming and (state.line, state.second, state.third) != (0, NOBODY, NOBODY)):
            return "line, second and third: are for one unit that is in the middle of an attack"
        if len({step[:3] for step in state.agenda}) < len(state.agenda) or len(state.agenda) > len(
            state.units
        ) + 3 + sum(step.phase in _WEAPONS for step in state.agenda):
            return "agenda: has more steps than a turn can leave"
        for place, step in enumerate(reversed(state.agenda)):
            if place == len(state.agenda) - 1:
                fits = step.phase >= tables.decisions and step.unit == NOBODY and step.seat != NOBODY
            else:
                fits = step.phase < tables.decisions and step.unit != NOBODY and self._step_fits(state, step)
            if not fits:
                return f"agenda[{place}]: should be the decisions of units, and last the next part of the turn"
        return None

    @abstractmethod
    def fault_in_unit(self, state: B, number: int) -> str | None: ...

    def _step_fits(self, state: B, step: Step) -> bool:
        own = self.units[step.unit]
        if step.phase in _AIMING:
            others = {state.second, state.third} - {NOBODY} | {step.other}
            in_line = 0 <= state.line < max(1 if step.phase == Decision.SPLIT else 0, len(own.guns))
            return step.seat == own.seat and in_line and others <= set(state.force(1 - own.seat))
        return step.seat == own.seat ^ (step.phase in _WEAPONS)
