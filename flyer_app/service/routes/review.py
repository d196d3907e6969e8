"""The coach."""

from fastapi import APIRouter

from flyer_app.service import coach
from flyer_app.service.database import Matches
from flyer_app.service.schemas.review import Review
from flyer_app.service.workers import Topic, Workers


def add_routes(api: APIRouter, workers: Workers, matches: Matches) -> None:
    @api.get("/v1/matches/{match_id}/review", tags=["Matches"])
    async def review(match_id: str) -> Review:
        """The coach: the Nash mix at each of your decisions in the finished game, and what each cost."""
        played = await matches.finished(match_id)
        return await workers.run(Topic(played.setup), coach.review, played)
