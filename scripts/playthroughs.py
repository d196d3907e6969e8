"""Write one seeded, narrated game of every kind to tests/playthroughs. A test replays them."""

import hashlib
import json
from pathlib import Path

import numpy as np

import flyer_env
from flyer_env.dice import RandomDice
from flyer_env.games.base import SEATS
from flyer_env.opponents import make_agent
from flyer_env.play.episode import Episode
from flyer_env.play.match import Player

FOLDER = Path(__file__).parents[1] / "tests" / "playthroughs"


def playthrough(name: str) -> str:
    """`scripted` in both seats. The fingerprints pin both seats' observations, on which saved agents depend."""
    game, dice = flyer_env.make_game(name), RandomDice(1)
    episode, player = Episode(game, dice, narrate=True), Player(make_agent("scripted", game))
    lines = [game.title, json.dumps(game.signature)]
    while not episode.over:
        first, second = (player.choose(episode, seat, dice.generator) for seat in SEATS)
        seen = np.rint(1009.1 * np.array([episode.observation(seat) for seat in SEATS], np.float64)).astype("<i2")
        lines += ["", f"Step {len(episode.history)}, observations {hashlib.sha256(seen.tobytes()).hexdigest()[:8]}"]
        for seat, (who, action) in enumerate(episode.names((first, second)).items()):
            lines += [] if episode.waits(seat) else [f"  {who} plays {action}, of {len(episode.legal[seat])} actions"]
        episode.advance((first, second))
        lines += [f"    {line}".rstrip() for line in episode.take_narration()]
    return "\n".join([*lines, "", f"Payoff to the {game.seats[0]}: {episode.payoff(0):+.4f}", ""])


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for game_name in flyer_env.GAMES:
        (FOLDER / f"{game_name}.txt").write_text(playthrough(game_name), encoding="utf-8")
