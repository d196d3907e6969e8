"""What a battle does to its pilots: kills, Ace skills, and Death in the Skies."""

from __future__ import annotations

from collections.abc import Sequence

from flyer_app.campaign.missions import moved_on
from flyer_app.campaign.model import (
    KILLS_A_SKILL,
    LOGGED_BATTLES,
    REMEMBERED_ACES,
    Battle,
    Campaign,
    Casualty,
    FallenAce,
    Sortie,
    is_ace,
    name_of,
    unused_name,
    with_pilots,
)
from flyer_env.datasheets.skills import ace_table, roll_ace_skill
from flyer_env.dice import Dice
from flyer_env.errors import InputError
from flyer_env.games.air_war.army import FlyerEntry
from flyer_env.rules.condition import Fate

MOST_IMPROVING_KILLS = 30
HIGHEST_FATAL_ROLL = {Fate.WRECKED: 1, Fate.EXPLODED: 2, Fate.CRASHED: 3}
WOUNDING_ROLLS = 2
"""The next two faces wound, and the rest escape."""


def death_in_the_skies(dice: Dice, lost: Fate) -> Casualty:
    margin = dice.roll("death_in_the_skies") - HIGHEST_FATAL_ROLL[lost]
    return Casualty.KIA if margin <= 0 else Casualty.WIA if margin <= WOUNDING_ROLLS else Casualty.ESCAPE


def after(campaign: Campaign, battle: Battle, dice: Dice) -> Campaign:
    """The campaign one battle on. The dice settle each casualty and skill that the sorties leave open."""
    campaign.check_open()
    if campaign.missions and not battle.winner:
        raise InputError("a mission needs its result: give --winner")
    reported = {name_of(campaign.pilot(sortie.pilot)): sortie for sortie in battle.sorties}
    if len(reported) < len(battle.sorties):
        raise InputError("a pilot has two sorties in one battle")
    names = [*(pilot.name or "" for _, pilot in campaign.everyone), *(ace.name for ace in campaign.fallen)]
    sorties, fallen = list[Sortie](), list(campaign.fallen)

    def after_battle(side: str, pilot: FlyerEntry) -> FlyerEntry:
        name = name_of(pilot)
        if name not in reported:
            return pilot
        sortie = reported[name].model_copy(update={"pilot": name, "stand_in": campaign.is_wounded(pilot)})
        if campaign.is_aces_high and sortie.lost and is_ace(pilot) and not sortie.stand_in:
            if sortie.casualty not in (None, Casualty.ESCAPE):
                raise InputError(f"{name}: in Aces High an Ace always escapes")
            sortie = sortie.model_copy(update={"casualty": Casualty.ESCAPE})
        sortie = _settled(dice, sortie, pilot, getattr(campaign.scenario, side).faction)
        if sortie.kills or sortie.lost:
            sorties.append(sortie)
        if sortie.casualty is Casualty.KIA:
            kills, number = pilot.kills + sortie.kills, campaign.battles + 1
            fallen.append(FallenAce(name=name, side=side, flyer=pilot.datasheet.name, kills=kills, battle=number))
            names.append(unused_name("Rookie", names))
            return pilot.model_copy(update={"name": names[-1], "kills": 0, "skills": ()})
        return pilot.model_copy(update={"kills": _kills_after(pilot, sortie), "skills": pilot.skills + sortie.skills})

    scenario = with_pilots(campaign.scenario, after_battle)
    changes = {
        "battles": campaign.battles + 1,
        "blue_wins": campaign.blue_wins + (battle.winner == "blue"),
        "red_wins": campaign.red_wins + (battle.winner == "red"),
        "scenario": scenario,
        "wounded": tuple(sortie.pilot for sortie in sorties if sortie.casualty is Casualty.WIA),
        "fallen": tuple(sorted(fallen, key=lambda ace: -ace.kills)[:REMEMBERED_ACES]),
        "log": (*campaign.log, battle.model_copy(update={"sorties": tuple(sorties)}))[-LOGGED_BATTLES:],
    }
    return moved_on(campaign.model_copy(update=changes))


def _kills_after(pilot: FlyerEntry, sortie: Sortie) -> int:
    if sortie.stand_in:
        return pilot.kills
    if sortie.casualty is Casualty.KIA or (sortie.lost and not is_ace(pilot)):
        return 0
    return pilot.kills + sortie.kills


def _settled(dice: Dice, sortie: Sortie, pilot: FlyerEntry, faction: str | None) -> Sortie:
    if sortie.lost and is_ace(pilot) and not sortie.stand_in:
        sortie = sortie.model_copy(update={"casualty": sortie.casualty or death_in_the_skies(dice, sortie.lost)})
    elif sortie.casualty:
        raise InputError(f"{sortie.pilot}: only an Ace who flew and whose flyer was lost can be KIA, WIA or escape")
    before, now = (min(kills, MOST_IMPROVING_KILLS) for kills in (pilot.kills, _kills_after(pilot, sortie)))
    earned = max(0, now // KILLS_A_SKILL - before // KILLS_A_SKILL)
    if len(sortie.skills) > earned:
        raise InputError(f"{sortie.pilot}: has earned {earned} new skills, not {len(sortie.skills)}")
    _check_skills(sortie.skills, pilot, faction)
    gained = list(sortie.skills)
    for _ in range(earned - len(gained)):
        gained += filter(None, [roll_ace_skill(dice, pilot.datasheet, faction, [*pilot.skills, *gained])])
    return sortie.model_copy(update={"skills": tuple(gained)})


def _check_skills(chosen: Sequence[str], pilot: FlyerEntry, faction: str | None) -> None:
    held = set(pilot.skills)
    for skill in chosen:
        left = [each for result in ace_table(pilot.datasheet, faction) if held.isdisjoint(result) for each in result]
        if skill not in left:
            raise InputError(
                f"{pilot.name}: cannot gain {skill}; the Ace table has left {', '.join(left) or 'nothing'}"
            )
        held.add(skill)
