"""The coach."""

from typing import Annotated

from fastapi import APIRouter, Query

from flyer_app.service import coach
from flyer_app.service.database import Matches
from flyer_app.service.schemas.review import Review
from flyer_app.service.workers import Topic, Workers
from flyer_env.planning.review import SearchReview

_MOST_SEARCHES = 64
Partial = Annotated[bool, Query(description="Answer within a few seconds; ask again until `progress` is 1.")]


def add_routes(api: APIRouter, workers: Workers, matches: Matches) -> None:
    searches: dict[tuple[str, int], SearchReview] = {}

    @api.get("/v1/matches/{match_id}/review", tags=["Matches"])
    async def review(match_id: str, partial: Partial = False) -> Review:
        """The coach: what your decisions in the finished game cost, by its exact solution or else by a search."""
        played = await matches.finished(match_id)
        game = played.id, played.game_number
        search = searches.get(game)
        while True:
            topic = Topic(played.setup, "search" if search else None)
            found, search = await workers.run(topic, coach.review, played, search, workers.limits.solve_seconds)
            if search:
                searches[game] = search
                if len(searches) > _MOST_SEARCHES:
                    del searches[next(iter(searches))]
            if partial or found.progress == 1:
                return found
