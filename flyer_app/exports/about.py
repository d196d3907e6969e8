"""What an exported agent says about itself."""

from typing import Any

from flyer_app.facts import caveats
from flyer_env.policies import Agent


def about(agent: Agent, format_version: int) -> dict[str, Any]:
    game = agent.game
    return {
        "format_version": format_version,
        "game": game.name,
        "version": game.version,
        "title": game.title,
        "notes": [*filter(None, [agent.remark]), *caveats(game)],
    }
