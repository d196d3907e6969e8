"""The book's campaign: six missions in order, with Blue as the Invader and Red as the Warden."""

from __future__ import annotations

from flyer_app.campaign.model import MISSIONS, Campaign, Pilot, is_ace, name_of, unused_name, with_pilots
from flyer_env.datasheets import Datasheet, Role
from flyer_env.documents import keyword
from flyer_env.errors import InputError
from flyer_env.games import aces_high
from flyer_env.games.air_war import AirWar, Scenario
from flyer_env.games.air_war.army import FlyerEntry


def begin() -> Campaign:
    return Campaign.begin(_shipped(MISSIONS[0])).model_copy(update={"missions": True})


def _shipped(name: str) -> Scenario:
    scenario: Scenario = AirWar.load_scenario(name)
    return scenario


def moved_on(campaign: Campaign) -> Campaign:
    """With its next mission as its scenario. A flyer goes to the best pilot of its side and kind, or a new one."""
    if not campaign.mission:
        return campaign
    flown = (
        Pilot(side=side, name=name_of(each), datasheet=each.datasheet, kills=each.kills, skills=each.skills)
        for side, each in campaign.roster
    )
    resting = sorted(
        (*flown, *campaign.resting), key=lambda pilot: (-pilot.kills, pilot.datasheet.role != Role.FIGHTER)
    )
    fit = [pilot for pilot in resting if not campaign.is_wounded(pilot)]
    if campaign.is_aces_high:  # its Wing is flown without skills
        fit = [pilot for pilot in fit if pilot.side == "red" or not is_ace(pilot)]
    scenario = Campaign.begin(_duel(fit) if campaign.is_aces_high else _shipped(campaign.mission)).scenario
    known = [pilot.name for pilot in resting] + [ace.name for ace in campaign.fallen]
    taken = known + [name_of(entry) for force in scenario.forces for entry in force.flyers]

    def crewed(side: str, entry: FlyerEntry) -> FlyerEntry:
        for pilot in fit:
            if pilot in resting and (pilot.side, _kind(pilot.datasheet)) == (side, _kind(entry.datasheet)):
                resting.remove(pilot)
                return entry.model_copy(update={"name": pilot.name, "kills": pilot.kills, "skills": pilot.skills})
        if keyword(entry.name) not in map(keyword, known):
            return entry
        taken.append(unused_name(entry.datasheet.name, taken))
        return entry.model_copy(update={"name": taken[-1]})

    return campaign.model_copy(update={"scenario": with_pilots(scenario, crewed), "resting": tuple(resting)})


def _kind(flyer: Datasheet) -> str:
    return flyer.roster_id or flyer.name


def _duel(fit: list[Pilot]) -> Scenario:
    """The forces of Aces High: Red's best pilot, and Blue's largest Wing of the first mission."""
    blue, red = _shipped(MISSIONS[0]).forces
    wing = max(blue.flights, key=len)
    ace = next((pilot.datasheet for pilot in fit if pilot.side == "red"), red.flyers[0].datasheet)
    flyers = {"datasheet": blue.pilots[wing[0]].datasheet, "count": len(wing)}
    forces = {
        "blue": {"name": blue.name, "faction": blue.faction, "flyers": [flyers]},
        "red": {"name": red.name, "faction": red.faction, "flyers": [{"datasheet": ace}]},
    }
    return Scenario.load({"name": "Aces High", "table": False, **forces})


def next_battle(campaign: Campaign) -> Scenario | aces_high.Scenario:
    scenario = campaign.next_scenario()
    if not campaign.is_aces_high:
        return scenario
    wing, (ace, *others) = scenario.blue, scenario.red.flyers
    if others or len(wing.flights) > 1:
        raise InputError("scenario: in Aces High, Red has one flyer and Blue has one Wing")
    flyers = {
        "ace": ace.datasheet,
        "wing": wing.flyers[0].datasheet,
        "count": len(wing.flyers),
        "faction": wing.faction,
    }
    return aces_high.Scenario.load(flyers | {"skills": ace.skills or "random", "to_the_death": True})
