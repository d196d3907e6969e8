"""What the server bounds: its workers' time, its queue, its cache and its matches."""

import asyncio
import os
import time
from types import SimpleNamespace

import pytest

from flyer_app.service.limits import Limits
from flyer_app.service.refusal import Refusal
from flyer_app.service.stores import Matches, Policies
from flyer_app.service.workers import Workers

FOREVER = 3600


def with_workers(test, **limits):
    async def run():
        workers = Workers(Limits(), os.getpid)
        try:
            await workers.run("warming", os.getpid)
            workers.limits = Limits(**limits)
            await test(workers)
        finally:
            workers.close()

    asyncio.run(run())


def test_a_solve_that_takes_too_long_is_killed():
    async def test(workers):
        worker = await workers.run("topic", os.getpid)
        with pytest.raises(Refusal, match=r"limit of 0\.5 s"):
            await workers.run("topic", time.sleep, FOREVER)
        workers.limits = Limits()
        assert await workers.run("topic", os.getpid) != worker
        with pytest.raises(ProcessLookupError):
            for _ in range(1000):
                os.kill(worker, 0)
                await asyncio.sleep(0.01)

    with_workers(test, solve_seconds=0.5)


def test_long_solves_do_not_stall_the_others_and_the_queue_is_bounded():
    async def test(workers):
        def long(topic):
            return asyncio.create_task(workers.run(topic, time.sleep, FOREVER))

        solves = [long(topic) for topic in range(workers.limits.workers + 1)]
        await asyncio.sleep(0)
        assert await workers.run("quick", abs, -2) == 2
        assert not any(solve.done() for solve in solves)
        solves.append(long("last"))
        await asyncio.sleep(0)
        with pytest.raises(Refusal, match="busy") as refused:
            await workers.run("quick", abs, -2)
        assert refused.value.status == 503
        for solve in solves:
            solve.cancel()
        await asyncio.wait(solves)

    with_workers(test, waiting_requests=Limits().workers + 2)


def test_a_worker_that_dies_costs_one_request():
    async def test(workers):
        with pytest.raises(Refusal, match="the worker stopped"):
            await workers.run("topic", os._exit, 1)
        assert await workers.run("topic", abs, -2) == 2

    with_workers(test)


def test_the_cache_forgets_what_was_used_longest_ago():
    cache, policy = Policies(2), {"wait": 1.0}
    cache.add({b"a": policy, b"b": policy})
    cache.get(b"a")
    cache.add({b"c": policy})
    assert [cache.get(key) for key in (b"a", b"b", b"c")] == [policy, None, policy]


def progress(match_id, over=False):
    return SimpleNamespace(match=SimpleNamespace(id=match_id), view=SimpleNamespace(over=over))


def test_only_a_finished_or_abandoned_match_gives_way():
    matches = Matches(Limits(matches=2))
    for each in (progress("playing"), progress("finished", over=True), progress("new")):
        matches.add(each)
    assert matches["playing"].match.id == "playing"
    with pytest.raises(Refusal, match="no such match"):
        matches["finished"]
    with pytest.raises(Refusal, match="2 matches are in play"):
        matches.add(progress("one more"))
    impatient = Matches(Limits(matches=1, idle_seconds=0))
    for each in (progress("abandoned"), progress("new")):
        impatient.add(each)
    with pytest.raises(Refusal, match="no such match"):
        impatient["abandoned"]


def test_of_two_moves_from_one_position_only_the_first_counts():
    matches, before, first = Matches(Limits()), progress("match"), progress("match")
    matches.add(before)
    matches.replace(before, first)
    with pytest.raises(Refusal, match="another request has played on"):
        matches.replace(before, progress("match"))
    assert matches["match"] is first
