"""Imported once, by the process from which workers are forked, so that each starts with its kernels loaded."""

import flyer_env
from flyer_app.service import coach, jobs, listing, match, refereeing, setups, studies

__all__ = ["coach", "jobs", "listing", "match", "refereeing", "setups", "studies"]

flyer_env.exploitability("uniform")
