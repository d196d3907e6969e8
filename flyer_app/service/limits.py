"""What one server will spend."""

from typing import NamedTuple


class Limits(NamedTuple):
    body_bytes: int = 256 * 1024
    solve_seconds: float = 45.0
    """A worker that takes longer over one request is killed."""
    workers: int = 4
    worker_bytes: float = 2e9
    """A worker that holds more memory is killed, and its caches go with it."""
    disk_bytes: float = 1e9
    """For each worker's solutions."""
    quick_seconds: float = 1.0
    """Only half of the workers may spend longer than this on a request, so the rest are soon free."""
    waiting_requests: int = 256
    cached_policies: int = 200_000
    matches: int = 1000
    match_bytes: float = 2e8
    """For the file that holds them all."""
    idle_seconds: float = 300.0
    """A match that is left this long in mid-game may give way to a new one."""
    games_in_match: int = 1000
    states_in_solution: int = 50_000
