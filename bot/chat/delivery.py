"""Calls to Discord that may fail. Whatever they were to show is already stored, so a failure loses nothing."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")
log = logging.getLogger(__name__)

UNKNOWN_MESSAGE = 10008


class Dropped(Exception):
    """A request got no answer. aiohttp's own errors can quote an address, and so an interaction's token."""


NETWORK_FAULTS = (aiohttp.ClientError, OSError)
UNDELIVERED = (discord.HTTPException, Dropped)
UNREACHABLE = (discord.NotFound, discord.Forbidden)


async def insist(call: Callable[[], Awaitable[T]]) -> T:
    """discord.py tries again after a 429 or a 5xx, but not after a connection that drops or is cut."""
    with suppress(*NETWORK_FAULTS):
        return await call()
    try:
        return await call()
    except NETWORK_FAULTS as fault:
        raise Dropped(type(fault).__name__) from None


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
