"""Self-contained HTML pages: no fonts, scripts or pictures come from anywhere else. They need the `report` extra."""

from flyer_app.report.pages import card_page, loadouts_page, matchup_page, roster_page

__all__ = ["card_page", "loadouts_page", "matchup_page", "roster_page"]
