"""Attack runs as a `Game`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.attack_run import attacks, hints, turn
from flyer_env.games.attack_run.actions import ACTIONS, AIRBORNE, Phase, Place
from flyer_env.games.attack_run.aiming import Profile
from flyer_env.games.attack_run.muster import random_scenario
from flyer_env.games.attack_run.narration import WORDING
from flyer_env.games.attack_run.released import released
from flyer_env.games.attack_run.scenario import Flyer, Scenario, Troops
from flyer_env.games.attack_run.state import AIR, GROUND, NOWHERE, Battle, Tables, UnitState
from flyer_env.games.layout import Names
from flyer_env.games.skirmish import observation
from flyer_env.games.skirmish.game import Skirmish
from flyer_env.games.skirmish.scenario import Unit
from flyer_env.rules.geometry import Edge

if TYPE_CHECKING:
    from PIL.Image import Image


class AttackRunBattle(Battle):
    ask, play, observe = turn.ask, turn.play, observation.observe
    add_mark, hint, scripted = hints.add_mark, hints.hint, hints.scripted


class AttackRun(Skirmish[AttackRunBattle]):
    name = "attack-run"
    version = 1
    seats = "air", "ground"
    battle, phases, places, wording = AttackRunBattle, Phase, Place, WORDING
    scenario: Scenario
    load_scenario, random_scenario = staticmethod(Scenario.load), staticmethod(random_scenario)

    def __init__(self, scenario: Scenario, hints: bool = True, room: Mapping[str, int] | None = None) -> None:
        super().__init__(scenario, hints, room)
        forces, zone = ((*scenario.flyers, *scenario.troops), scenario.ground), scenario.landing_zone
        tables = Tables(
            **self.common_tables(forces, ACTIONS, Phase.ARRIVALS, _profile),
            flyers=len(scenario.flyers),
            ground_fire=scenario.ground_fire,
            troops_landed=scenario.troops_landed,
            troops_rescued=scenario.troops_rescued,
            zone=zone.position if zone else NOWHERE,
            zone_radius=zone.radius if zone else 0,
        )
        waiting: dict[str, Any] = {"place": Place.RESERVE, "x": 0.0, "y": 0.0, "heading": 0.0, "origin": NOWHERE}
        units = [UnitState(life=each.life, weapons=each.weapons, **waiting) for each in tables.profiles]
        for unit, troops, carrier in zip(units[tables.flyers :], scenario.troops, scenario.carriers, strict=False):
            if carrier == NOBODY:
                unit.put(Place.GROUND, troops.position, troops.heading_from(Edge.SOUTH))
            else:
                unit.place, unit.carrier = Place.ABOARD, carrier
        for unit, defender in zip(units[tables.first_force :], scenario.ground, strict=True):
            unit.put(Place.GROUND, defender.position, defender.heading_from(Edge.NORTH))
        self.set_up(AttackRunBattle(tables=tables, agenda=[Step(Phase.ARRIVALS)], units=units))

    def fault_in(self, state: AttackRunBattle) -> str | None:
        if not 0 <= state.ground_fire <= self.scenario.ground_fire * self.scenario.turns * len(self.scenario.ground):
            return "ground_fire: more than the ground side can earn, or less than none"
        if (state.line or state.bombs) and (state.over or state.now.phase not in (Phase.RELEASE, Phase.REROLL)):
            return "line and bombs: should be 0, unless stores are being released"
        return super().fault_in(state)

    def fault_in_unit(self, state: AttackRunBattle, number: int) -> str | None:
        unit = state.units[number]
        if unit.place == Place.ABOARD:
            return None if number in state.troops and unit.carrier in state.flyers else "only troops go aboard a flyer"
        if unit.carrier != NOBODY or (unit.place == Place.GROUND) == (number in state.flyers):
            return "its place and carrier do not fit it"
        return None

    def step_fits(self, state: AttackRunBattle, step: Step) -> bool:
        if step.phase in (Phase.RELEASE, Phase.REROLL):
            lines = [line for line, gun in enumerate(self.units[step.unit].guns) if gun.traits.one_use]
            if step is not state.now or state.units[step.unit].place not in AIRBORNE or state.line not in lines:
                return False
            bombs = range(1, attacks.stores_in_hand(state, step.unit) + 1) if step.phase == Phase.REROLL else (0,)
            return step.other in state.force(GROUND) and state.bombs in bombs
        seat = GROUND if step.phase in (Phase.FLAK, Phase.ASSAULT) else AIR
        return step.unit == NOBODY or step.phase == Phase.MOVE or step.seat == seat

    def released(self) -> Names:
        return released(self.room["units"])

    def draw(self, history: Sequence[AttackRunBattle]) -> Image:
        from flyer_env.games.attack_run.picture import draw

        return draw(self, history[-1])


def _profile(unit: Unit, *common: Any) -> Profile:
    profile = Profile.of(unit, *common)
    profile.aa_mounts = sum(gun.bits for gun in profile.guns if gun.aa_mount)
    profile.airlifted = isinstance(unit, Troops) and unit.aboard is not None
    if isinstance(unit, Flyer):
        profile.vtol, profile.lander, profile.capacity = unit.vtol, unit.lander, unit.capacity
        profile.stores = sum(gun.bits for gun in profile.guns if gun.traits.one_use)
    return profile
