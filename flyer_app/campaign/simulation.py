"""A campaign's next battle, played by two agents."""

from __future__ import annotations

import random
from collections.abc import Sequence

from flyer_app.campaign.missions import next_battle
from flyer_app.campaign.model import Battle, Campaign, Sortie, name_of
from flyer_env.dice import RandomDice
from flyer_env.games import aces_high
from flyer_env.games.aces_high.state import ACE
from flyer_env.games.air_war import AirWar, Scenario
from flyer_env.games.air_war.state import SEAT_NAMES
from flyer_env.games.base import SEATS
from flyer_env.opponents import AgentSource, make_agent
from flyer_env.play.episode import Episode
from flyer_env.play.match import Player
from flyer_env.rules.condition import Fate

TIE = 1e-9


def next_dice(campaign: Campaign, seed: int | None) -> RandomDice:
    """Each battle has dice of its own, so one seed gives the same campaign however it is split into commands."""
    return RandomDice(None if seed is None else random.Random(f"{seed}, {campaign.battles}").getrandbits(64))


def simulate(
    campaign: Campaign, agents: Sequence[AgentSource], dice: RandomDice, *, narrate: bool = False
) -> tuple[Battle, list[str]]:
    """The battle's result, and its story."""
    scenario = next_battle(campaign)
    game = AirWar(scenario) if isinstance(scenario, Scenario) else aces_high.build(scenario)
    blue = int(campaign.is_aces_high)  # its seat, since the Ace attacks
    players = [Player(make_agent(agents[seat ^ blue], game)) for seat in SEATS]
    episode = Episode(game, dice, narrate=narrate or campaign.is_aces_high)  # a listed one forgets who killed whom
    while not episode.over:
        first, second = (players[seat].choose(episode, seat, dice.generator) for seat in SEATS)
        episode.advance((first, second))
    if isinstance(game, AirWar):
        results = [(report.kills, report.fate) for side in game.battle_report(episode.state) for report in side]
    else:
        credited = game.kills(episode.narrator.events if episode.narrator else ())
        fates = [None if flyer.hull_points else Fate.CRASHED for flyer in episode.state.flyers]
        results = [(credited[place], fates[place]) for place in (*game.wing, ACE)]
    sorties = [
        Sortie(pilot=name_of(pilot), kills=kills, lost=fate)
        for (_, pilot), (kills, fate) in zip(campaign.roster, results, strict=True)
    ]
    payoff = episode.payoff(blue)
    winner = "draw" if abs(payoff) < TIE else SEAT_NAMES[payoff < 0]
    battle = Battle.load({"winner": winner, "simulated": True, "sorties": sorties})
    return battle, episode.take_narration() if narrate else []
