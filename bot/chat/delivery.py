"""Calls to Discord that may fail. Whatever they were to show is already stored, so a failure loses nothing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")
log = logging.getLogger(__name__)

REQUEST_SECONDS = 6  # discord.py would wait five minutes for one that hangs
SLOWEST_UPLOAD = 100_000  # bytes a second
UNKNOWN_MESSAGE = 10008


class Dropped(Exception):
    """A request got no answer. aiohttp's own errors can quote an address, and so an interaction's token."""


NETWORK_FAULTS = (aiohttp.ClientError, OSError)
UNDELIVERED = (discord.HTTPException, Dropped)
UNREACHABLE = (discord.NotFound, discord.Forbidden)


_time_limit: ContextVar[tuple[asyncio.Timeout, float] | None] = ContextVar("time_limit", default=None)


def request_timing() -> aiohttp.TraceConfig:
    """Runs `insist`'s time limit only while a request is out.

    discord.py's waits for a rate limit must not be cut short: one for the overall limit would block it for good.
    """

    async def start(*_: object) -> None:
        if limit := _time_limit.get():
            limit[0].reschedule(asyncio.get_running_loop().time() + limit[1])

    async def end(*_: object) -> None:
        if limit := _time_limit.get():
            limit[0].reschedule(None)

    timing = aiohttp.TraceConfig()
    timing.on_request_start.append(start)
    timing.on_request_end.append(end)
    return timing


async def insist(call: Callable[[], Awaitable[T]], upload_bytes: int = 0) -> T:
    """discord.py tries again after a 429 or a 5xx, but not after a connection that drops or hangs."""

    async def attempt() -> T:
        try:
            async with asyncio.timeout(None) as timeout:
                token = _time_limit.set((timeout, REQUEST_SECONDS + upload_bytes / SLOWEST_UPLOAD))
                try:
                    return await call()
                finally:
                    _time_limit.reset(token)
        except NETWORK_FAULTS as fault:
            raise Dropped(type(fault).__name__) from None

    try:
        return await attempt()
    except Dropped:
        return await attempt()


@contextmanager
def best_effort(what: str) -> Iterator[None]:
    try:
        yield
    except UNDELIVERED as error:
        note_failure(what, error)


def note_failure(what: str, error: Exception) -> None:
    level = logging.INFO if isinstance(error, UNREACHABLE) else logging.WARNING
    log.log(level, "Discord did not take %s: %s", what, error)


def was_deleted(error: Exception) -> bool:
    return isinstance(error, discord.NotFound) and error.code == UNKNOWN_MESSAGE


def may_pass(error: Exception) -> bool:
    """Whether trying again later could help."""
    return not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500
