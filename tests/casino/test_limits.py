import asyncio
from contextlib import ExitStack
from dataclasses import replace

import pytest

from bot.casino.lab.experiment import Experiment
from bot.casino.lab.sources import Source
from bot.casino.runtime.workers import Cancelled
from engine.refusal import Refusal
from engine.rules import Rules
from engine.strategy.model import Strategy
from tests.casino.people import ALICE

CROWD = [replace(ALICE, player=number) for number in range(1, 202)]


async def test_twenty_simulations_wait_behind_the_one_that_runs(casino):
    experiment = Experiment(Rules(), Strategy(then="basic"), "basic", 10)
    with ExitStack() as places:
        jobs = [places.enter_context(casino.lab.queued(who, experiment)) for who in CROWD[:21]]
        assert casino.lab.ahead_of(jobs[-1]) == 20
        with pytest.raises(Refusal, match="20 simulations are already waiting"):
            places.enter_context(casino.lab.queued(CROWD[21], experiment))
    with casino.lab.queued(CROWD[21], experiment) as job:
        assert casino.lab.ahead_of(job) == 0


async def test_a_challenge_takes_200_entries_which_can_still_be_replaced(casino):
    challenge = await casino.challenges.open(ALICE, "golf", Rules(), None, "10m", moderator=False)
    await asyncio.gather(*(casino.challenges.enter(who, challenge, Source("stand 17+")) for who in CROWD[:200]))
    with pytest.raises(Refusal, match="full at 200"):
        await casino.challenges.enter(CROWD[200], challenge, Source("stand 17+"))
    await casino.challenges.enter(CROWD[0], challenge, Source("stand 16+"))
    assert (await casino.challenges.taking_entries(ALICE)).entered == 200


async def test_a_simulation_cancelled_while_its_save_waits_for_the_writer_stores_nothing(casino):
    store, free = casino.runtime.store, asyncio.Event()
    busy = asyncio.ensure_future(store.write(lambda db: free.wait()))
    await asyncio.sleep(0)
    saving, write = asyncio.Event(), store.write
    store.write = lambda work: saving.set() or write(work)
    with casino.lab.queued(ALICE, Experiment(Rules(), Strategy(then="basic"), "basic", 10)) as job:
        running = asyncio.ensure_future(casino.lab.run(job))
        await saving.wait()
        casino.lab.cancel_for(ALICE.server, ALICE.player)
        free.set()
        await busy
        with pytest.raises(Cancelled):
            await running
    for table in ("simulations", "best_runs", "players"):
        assert await store.reader.value(f"SELECT count(*) FROM {table}") == 0
