"""Attack runs as a `Game`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.attack_run import hints, turn
from flyer_env.games.attack_run.actions import ACTIONS, HEIGHTS, Phase, Place
from flyer_env.games.attack_run.aiming import Profile
from flyer_env.games.attack_run.muster import random_scenario
from flyer_env.games.attack_run.narration import WORDING
from flyer_env.games.attack_run.released import released
from flyer_env.games.attack_run.scenario import Flyer, Scenario, Troops, carrier_of
from flyer_env.games.attack_run.state import AIR, Battle, Tables, UnitState
from flyer_env.games.layout import Names
from flyer_env.games.skirmish import observation
from flyer_env.games.skirmish.game import Skirmish
from flyer_env.games.skirmish.scenario import Unit
from flyer_env.games.skirmish.state import NOWHERE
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
    details = "moved", "carrier"
    scenario: Scenario
    load_scenario, random_scenario = staticmethod(Scenario.load), staticmethod(random_scenario)

    def __init__(self, scenario: Scenario, hints: bool = True, room: Mapping[str, int] | None = None) -> None:
        super().__init__(scenario, hints, room)
        zone, (width, depth) = scenario.landing_zone, scenario.surface
        prizes = {name: getattr(scenario, name) for name in ("troops_landed", "troops_rescued")}
        prizes["ground_fire"] = scenario.ground_fire_points
        stake = max(1.0, *(sum(unit.cost for unit in force) for force in scenario.forces))
        area = (2 * zone.x / width - 1, 2 * zone.y / depth - 1, min(1, zone.radius / 72)) if zone else (0, 0, 0)
        objectives = {name: min(1, points / stake) for name, points in prizes.items()}
        objectives |= dict(zip(("zone_x", "zone_y", "zone_radius"), area, strict=True))
        tables = Tables(
            **self.common_tables(ACTIONS, Phase.ARRIVALS, _profile, objectives) | prizes,
            heights=[HEIGHTS.get(place, 0) for place in Place],
            clear_skies=True,
            first_troops=len(scenario.flyers),
            first_defending_flyer=sum(map(len, (scenario.flyers, scenario.troops, scenario.ground))),
            zone=zone.position if zone else NOWHERE,
            zone_radius=zone.radius if zone else 0,
        )
        waiting: dict[str, Any] = {"place": Place.RESERVE, "x": 0.0, "y": 0.0, "heading": 0.0, "origin": NOWHERE}
        units = [UnitState(life=each.life, weapons=each.weapons, **waiting) for each in tables.profiles]
        for force, first, home in zip(scenario.forces, (0, tables.first_force), (Edge.SOUTH, Edge.NORTH), strict=True):
            for unit, given in zip(units[first:], force, strict=False):
                if isinstance(given, Troops) and given.aboard is None:
                    unit.put(Place.GROUND, given.position, given.heading_from(home))
                elif isinstance(given, Troops):
                    unit.place, unit.carrier = Place.ABOARD, first + carrier_of(given, force)
        self.set_up(AttackRunBattle(tables=tables, agenda=[Step(Phase.ARRIVALS, AIR)], units=units))

    def fault_in(self, state: AttackRunBattle) -> str | None:
        if not 0 <= state.ground_fire <= state.tables.ground_fire * self.scenario.turns * len(self.scenario.ground):
            return "ground_fire: more than the ground side can earn, or less than none"
        if any(step.phase == Phase.FLAK and step.seat == AIR for step in state.agenda):
            return "agenda: flak is the ground side's decision"
        return super().fault_in(state)

    def fault_in_unit(self, state: AttackRunBattle, number: int) -> str | None:
        unit, profile = state.units[number], state.tables.profiles[number]
        if unit.place == Place.ABOARD:
            fits = not profile.is_vehicle and unit.carrier in state.flyers(profile.seat)
            return None if fits else "only infantry go aboard, and only a flyer of their own side"
        if unit.carrier != NOBODY or (unit.place == Place.GROUND) == profile.flies:
            return "its place and carrier do not fit it"
        return None

    def released(self) -> Names:
        return released(self.room["units"])

    def draw(self, history: Sequence[AttackRunBattle]) -> Image:
        from flyer_env.games.attack_run.picture import draw

        return draw(self, history[-1])


def _profile(unit: Unit, *common: Any) -> Profile:
    if isinstance(unit, Flyer):
        profile = Profile.of(unit, *common, flies=True, vtol=unit.vtol, lander=unit.lander, capacity=unit.capacity)
    else:
        profile = Profile.of(unit, *common, airlifted=isinstance(unit, Troops) and unit.aboard is not None)
    if unit.is_vehicle and not unit.super_heavy:
        profile.exclusive = sum(gun.bits for gun in profile.guns if gun.aa_mount)
    return profile
