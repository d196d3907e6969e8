"""What the server bounds: its workers' time, memory and disk, its queue and its cache."""

import asyncio
import os
import time

import pytest

from flyer_app.service import loading, match
from flyer_app.service.limits import Limits
from flyer_app.service.refusal import Refusal
from flyer_app.service.schemas import GameRequest
from flyer_app.service.stores import Policies
from flyer_app.service.workers import Topic, Workers

FOREVER = 3600


def with_workers(test, **limits):
    async def run():
        workers = Workers(Limits(), os.getpid)
        try:
            await workers.run(Topic("warming"), os.getpid)
            workers.limits = Limits(**limits)
            await test(workers)
        finally:
            workers.close()

    asyncio.run(run())


def test_a_solve_that_takes_too_long_is_killed():
    async def test(workers):
        worker = await workers.run(Topic("topic"), os.getpid)
        with pytest.raises(Refusal, match=r"limit of 0\.5 s"):
            await workers.run(Topic("topic"), time.sleep, FOREVER)
        workers.limits = Limits()
        assert await workers.run(Topic("topic"), os.getpid) != worker
        with pytest.raises(ProcessLookupError):
            for _ in range(1000):
                os.kill(worker, 0)
                await asyncio.sleep(0.01)

    with_workers(test, solve_seconds=0.5)


def test_long_solves_do_not_stall_the_others_and_the_queue_is_bounded():
    async def test(workers):
        def long(topic):
            return asyncio.create_task(workers.run(Topic(topic), time.sleep, FOREVER))

        solves = [long(topic) for topic in range(workers.limits.workers + 1)]
        await asyncio.sleep(0)
        assert await workers.run(Topic("quick"), abs, -2) == 2
        assert not any(solve.done() for solve in solves)
        solves.append(long("last"))
        await asyncio.sleep(0)
        with pytest.raises(Refusal, match="busy") as refused:
            await workers.run(Topic("quick"), abs, -2)
        assert refused.value.status == 503
        for solve in solves:
            solve.cancel()
        await asyncio.wait(solves)

    with_workers(test, waiting_requests=Limits().workers + 2)


def test_a_worker_that_dies_costs_one_request():
    async def test(workers):
        with pytest.raises(Refusal, match="the worker stopped"):
            await workers.run(Topic("topic"), os._exit, 1)
        assert await workers.run(Topic("topic"), abs, -2) == 2

    with_workers(test)


def test_stopping_answers_every_request_that_is_at_work_or_waiting():
    async def test(workers):
        solves = [asyncio.create_task(workers.run(Topic("topic"), time.sleep, FOREVER)) for _ in range(2)]
        while not workers._lent:
            await asyncio.sleep(0)
        workers.close()
        refusals = await asyncio.gather(*solves, return_exceptions=True)
        assert [(each.status, each.detail) for each in refusals] == [(503, "the server is stopping")] * 2

    with_workers(test)


def test_the_cache_forgets_what_was_used_longest_ago():
    cache, policy = Policies(2), {"wait": 1.0}
    cache.add({b"a": policy, b"b": policy})
    cache.get(b"a")
    cache.add({b"c": policy})
    assert [cache.get(key) for key in (b"a", b"b", b"c")] == [policy, None, policy]


def hoarding(megabytes):
    """Builtins make a job that any worker can unpickle."""
    return exec, f"import sys; sys.hoard = [*getattr(sys, 'hoard', []), b'x' * {megabytes}_000_000]"


def test_a_worker_that_holds_too_much_is_killed_and_other_games_caches_fail_no_request():
    async def test(workers):
        (worker,) = workers._idle
        workers.limits = Limits(worker_bytes=worker.memory + 90e6, quick_seconds=30)
        for game in ("one", "another"):
            await workers.run(Topic(game), *hoarding(60))
        assert await workers.run(Topic("another"), os.getpid) != worker.process.pid
        with pytest.raises(Refusal, match="MB of memory"):
            await workers.run(Topic("another"), *hoarding(200))

    with_workers(test)


def test_a_solved_game_goes_back_to_its_worker_and_new_games_go_to_others():
    async def test(workers):
        await workers.run(Topic("solved", "nash"), time.sleep, 0.3)
        holder = await workers.run(Topic("solved", "nash"), os.getpid)
        workers.limits = Limits(quick_seconds=30)
        assert await workers.run(Topic("new"), os.getpid) != holder
        busy = workers.run(Topic("solved", "nash"), time.sleep, 0.1)
        assert (await asyncio.gather(busy, workers.run(Topic("solved"), os.getpid)))[1] == holder

    with_workers(test, quick_seconds=0.1)


def orders(monkeypatch, name, **limits):
    """A small game that is solved as the large ones are."""
    for module in ("exact.solver", "opponents.basic"):
        monkeypatch.setattr(f"flyer_env.{module}.is_solvable", lambda _: False)
    monkeypatch.setattr(loading, "_limits", Limits(**limits))
    sides = {side: {"name": f"{name} {side}", "flyers": ["valkyrie"]} for side in ("first", "second")}
    return loading.Setup.of(GameRequest(game="orders", options={"scenario": sides}))


@pytest.mark.parametrize(
    ("limit", "unit"), [("solve_seconds", " s to"), ("worker_bytes", "MB of memory"), ("disk_bytes", "MB of disk")]
)
def test_a_hopeless_match_is_refused_when_it_opens(monkeypatch, limit, unit):
    setup = orders(monkeypatch, limit, **{limit: 1e-6})
    with pytest.raises(Refusal, match=f"opponent.*nash needs about .*{unit}"):
        match.begin(setup, None, "nash", 0)
    assert match.begin(setup, None, "scripted", 0).view.choices


def test_a_match_is_solved_when_it_opens_and_older_solutions_give_way_on_disk(monkeypatch):
    monkeypatch.setattr(loading, "_on_disk", {})
    old, new = (orders(monkeypatch, name) for name in ("old", "new"))
    solvers = [loading.game_of(setup).own_solver for setup in (old, new)]
    monkeypatch.setattr(loading, "_limits", Limits(disk_bytes=1.5 * solvers[0].needs().disk))
    match.begin(old, None, "nash", 0)
    assert [bool(solver._kept) for solver in solvers] == [True, False]
    match.begin(new, None, "nash", 0)
    assert [bool(solver._kept) for solver in solvers] == [False, True]
