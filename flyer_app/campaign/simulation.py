"""A campaign's next battle, played by two agents."""

from __future__ import annotations

import random
from collections.abc import Sequence

from flyer_app.campaign.model import Battle, Campaign, Sortie, name_of
from flyer_env.dice import RandomDice
from flyer_env.games.air_war import AirWar
from flyer_env.games.base import SEATS
from flyer_env.opponents import AgentSource, make_agent
from flyer_env.play.episode import Episode
from flyer_env.play.match import Player

TIE = 1e-9


def next_dice(campaign: Campaign, seed: int | None) -> RandomDice:
    """Each battle has dice of its own, so one seed gives the same campaign however it is split into commands."""
    return RandomDice(None if seed is None else random.Random(f"{seed}, {campaign.battles}").getrandbits(64))


def simulate(
    campaign: Campaign, agents: Sequence[AgentSource], dice: RandomDice, *, narrate: bool = False
) -> tuple[Battle, list[str]]:
    """The battle's result, and its story."""
    game = AirWar(campaign.next_scenario())
    players = [Player(make_agent(agent, game)) for agent in agents]
    episode = Episode(game, dice, narrate=narrate)  # never compiled: a graph does not keep who killed whom
    while not episode.over:
        blue, red = (players[seat].choose(episode, seat, dice.generator) for seat in SEATS)
        episode.advance((blue, red))
    reports = [report for side in game.battle_report(episode.state) for report in side]
    sorties = [
        Sortie(pilot=name_of(pilot), kills=report.kills, lost=report.fate)
        for (_, pilot), report in zip(campaign.roster, reports, strict=True)
    ]
    payoff = episode.payoff(0)
    winner = "draw" if abs(payoff) < TIE else game.seats[payoff < 0]
    return Battle.load({"winner": winner, "simulated": True, "sorties": sorties}), episode.take_narration()
