"""The Gemini flight rules as a `Game`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from flyer_env.engine.battle import NOBODY, Step
from flyer_env.games.altitude import hints, turn
from flyer_env.games.altitude.actions import ACTIONS, Phase
from flyer_env.games.altitude.aiming import Profile
from flyer_env.games.altitude.levels import HEIGHTS, LEVELS, MAX_SPEED, Place
from flyer_env.games.altitude.muster import random_scenario
from flyer_env.games.altitude.narration import WORDING
from flyer_env.games.altitude.released import released
from flyer_env.games.altitude.scenario import Combatant, Scenario
from flyer_env.games.altitude.state import DETAILS, HIGH_FALL, LOW_FALL, Battle, Tables, UnitState
from flyer_env.games.layout import Names
from flyer_env.games.skirmish import observation
from flyer_env.games.skirmish.game import Skirmish
from flyer_env.games.skirmish.profiles import bare_hit
from flyer_env.rules.geometry import Edge

if TYPE_CHECKING:
    from PIL.Image import Image

_HOME = Edge.SOUTH, Edge.NORTH


class AltitudeBattle(Battle):
    ask, play, observe = turn.ask, turn.play, observation.observe
    add_mark, hint, scripted = hints.add_mark, hints.hint, hints.scripted


class Altitude(Skirmish[AltitudeBattle]):
    name = "altitude"
    version = 1
    seats = "first", "second"
    battle, phases, places, wording = AltitudeBattle, Phase, Place, WORDING
    details, own_rules = DETAILS, ("laser", "low_velocity", "stalling", "stone")
    scenario: Scenario
    load_scenario, random_scenario = staticmethod(Scenario.load), staticmethod(random_scenario)

    def __init__(self, scenario: Scenario, hints: bool = True, room: Mapping[str, int] | None = None) -> None:
        super().__init__(scenario, hints, room)
        tables = Tables(
            **self.common_tables(ACTIONS, Phase.MOVEMENT, self._profile, {}),
            heights=list(HEIGHTS),
            clear_skies=False,
            high_fall=bare_hit("Fall", HIGH_FALL),
            low_fall=bare_hit("Fall", LOW_FALL),
        )
        units = [
            UnitState(
                place=unit.start,
                x=unit.x,
                y=unit.y,
                heading=unit.heading_from(_HOME[profile.seat]),
                origin=unit.position,
                life=profile.life,
                weapons=profile.weapons,
                speed=unit.first_speed,
                hidden=unit.hidden,
            )
            for unit, profile in zip((*scenario.first, *scenario.second), tables.profiles, strict=True)
        ]
        self.set_up(AltitudeBattle(tables=tables, agenda=[Step(Phase.MOVEMENT, 0)], units=units))

    def _profile(self, unit: Combatant, *common: Any) -> Profile:
        copied = "size", "skimmer", "flies", "air_speed", "minimum_speed", "top_level", "bomb_sights"
        return Profile.of(
            unit,
            *common,
            **{field: getattr(unit, field) for field in copied},
            high_drops=self.scenario.high_drops,
            drops=any(gun.is_dropped for gun in unit.guns),
            emplaced=not unit.is_vehicle and any(gun.has("heavy") for gun in unit.guns),
        )

    def remarks(self, state: AltitudeBattle, number: int) -> list[str]:
        return super().remarks(state, number) + ["in combat"] * (state.units[number].foe != NOBODY)

    def fault_in_unit(self, state: AltitudeBattle, number: int) -> str | None:
        unit, profile = state.units[number], state.tables.profiles[number]
        locked = unit.foe in state.force(1 - profile.seat) and state.units[unit.foe].foe == number
        if unit.foe != NOBODY and not (locked and unit.life and profile.trades_blows(unit.place)):
            return "foe: should be an enemy whose foe it is, and both should be able to fight"
        if not (0 <= unit.speed <= MAX_SPEED and abs(unit.climbed) <= profile.flies and 0 <= unit.turning <= 16):
            return "its speed, climbed or turning is past what it can do"
        if LEVELS[unit.place] > profile.top_level or (unit.beaten and not profile.flies):
            return "it cannot fly so high"
        return None

    def released(self) -> Names:
        return released(self.room["units"])

    def draw(self, history: Sequence[AltitudeBattle]) -> Image:
        from flyer_env.games.altitude.picture import draw

        return draw(self, history[-1])
