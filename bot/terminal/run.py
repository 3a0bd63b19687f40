"""Starting the bot."""

import asyncio
import gc
import logging
import os
import sys

import click

from bot.settings import read_settings

# The event loop waits this long for its turn while another thread runs Python.
SWITCH_SECONDS = 0.001
# A press makes more objects than Python's default of 700, so they would all be looked at while still in use.
OBJECTS_BETWEEN_COLLECTIONS = 20_000


@click.command()
def run() -> None:
    """Start the Discord bot, and log its invite link."""
    from bot.chat.hosting import Stopped, serve

    settings = read_settings()
    # Libraries are held at INFO: at DEBUG they log whole payloads, with tokens and sealed entries in them.
    level = logging.getLevelNamesMapping()[settings.log_level]
    logging.basicConfig(level=max(level, logging.INFO), format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("bot").setLevel(level)
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        asyncio.run(serve(settings))
    except Stopped as stopped:
        raise click.ClickException(str(stopped)) from None
    # The database is closed. A normal exit would wait for a worker thread, which may be deep in a long job.
    logging.shutdown()
    os._exit(0)
