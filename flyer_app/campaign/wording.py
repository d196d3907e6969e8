"""A campaign's events in sentences."""

from flyer_app.campaign.model import MISSIONS, Battle, Campaign, Casualty, Sortie
from flyer_env.datasheets.skills import SKILLS
from flyer_env.rules.condition import Fate

_RESULTS = {"blue": ": Blue wins", "red": ": Red wins", "draw": ": a draw", None: ""}
_LOSSES = {Fate.WRECKED: "flyer Wrecked", Fate.EXPLODED: "flyer Exploded", Fate.CRASHED: "flyer Crashed and Burned"}
_CASUALTIES = {
    Casualty.KIA: "killed in action, and replaced by a rookie",
    Casualty.WIA: "wounded, and misses the next battle",
    Casualty.ESCAPE: "escapes unhurt",
}


def title(campaign: Campaign, number: int) -> str:
    if campaign.missions and 1 <= number <= len(MISSIONS):
        return f"Mission {number}, {MISSIONS[number - 1].replace('-', ' ').title()}"
    return f"Battle {number}"


def standing(campaign: Campaign) -> str:
    score = f"Blue has won {campaign.blue_wins}, and Red {campaign.red_wins}"
    if campaign.winner:
        return f"The campaign is over{_RESULTS[campaign.winner]}. {score}"
    if campaign.mission:
        return f"Next is {title(campaign, campaign.battles + 1)}. {score}"
    moment = f"after battle {campaign.battles}: {score}" if campaign.battles else "before the first battle"
    return f"{campaign.scenario.name or 'The campaign'}, {moment}"


def headline(campaign: Campaign, number: int, battle: Battle) -> str:
    return f"{title(campaign, number)}{' (simulated)' * battle.simulated}{_RESULTS[battle.winner]}"


def account(sortie: Sortie) -> str:
    events = [f"{sortie.kills} kill{'s' * (sortie.kills > 1)}"] * bool(sortie.kills)
    if sortie.lost:
        events.append(_LOSSES[sortie.lost])
    if sortie.casualty:
        events.append(_CASUALTIES[sortie.casualty])
    elif sortie.lost and not sortie.stand_in:
        events.append("starts again from no kills")
    events += [f"gains {skill} ({SKILLS[skill].summary})" for skill in sortie.skills]
    return f"{'The stand-in for ' * sortie.stand_in}{sortie.pilot}: {'; '.join(events)}."
