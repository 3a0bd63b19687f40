"""Threads for everything that is too slow for the event loop. Each lane has its own, so none waits for another."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

BACKGROUND_NICENESS = 10


class Cancelled(Exception):
    """Long work was stopped before its end."""


class Lane(Enum):
    PICTURES = auto()
    HINTS = auto()
    READING = auto()  # of strategies, which an entry near its deadline is waiting for
    ANSWERS = auto()  # plots and odds that somebody has asked for
    PRICING = auto()
    SIMULATIONS = auto()
    SCORING = auto()


_BACKGROUND = (Lane.PRICING, Lane.SIMULATIONS, Lane.SCORING)


class Workers:
    def __init__(self) -> None:
        self._lanes = {
            lane: ThreadPoolExecutor(1, lane.name.lower(), _step_back if lane in _BACKGROUND else None) for lane in Lane
        }
        self._compiler: asyncio.Task[None] | None = None

    async def run(self, lane: Lane, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._lanes[lane], partial(work, *args, **kwargs))

    async def compute(self, lane: Lane, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Like `run`, for work that needs the compiled code."""
        if self._compiler:
            await asyncio.wait([self._compiler])
        return await self.run(lane, work, *args, **kwargs)

    def compile_ahead(self) -> None:
        """Fill numba's cache from another process: a compiler in this one would hold the GIL against the tables."""
        self._compiler = asyncio.create_task(_compile())

    async def close(self) -> None:
        for executor in self._lanes.values():
            executor.shutdown(wait=False, cancel_futures=True)
        if self._compiler:
            self._compiler.cancel()
            await asyncio.wait([self._compiler])


async def _compile() -> None:
    # -P keeps a `bot` folder in the working directory from standing in for ours.
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", "bot.casino.lab.warm_up", start_new_session=True
    )
    try:
        await child.wait()
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()


def _step_back() -> None:
    # Only Linux gives each thread its own priority.
    if sys.platform == "linux":
        with suppress(PermissionError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), BACKGROUND_NICENESS)
