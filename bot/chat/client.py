"""The Discord client: it opens the casino, loads the commands, and routes every press by its `custom_id`."""

import asyncio
import logging
from contextlib import AsyncExitStack
from random import Random
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino.services import open_casino
from bot.chat.casino_client import CasinoClient, Interaction
from bot.chat.commands import FEATURES
from bot.chat.feature import Handler
from bot.chat.publisher import ChannelPublisher
from bot.chat.reply import answering
from bot.chat.sync import invite_link, sync_if_changed
from bot.chat.table_messages import TableMessages
from bot.render.presses import Press, read_press
from bot.settings import Settings
from engine.refusal import Refusal

log = logging.getLogger(__name__)

LAST_ANSWERS_SECONDS = 1
_PRESSED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Tree(app_commands.CommandTree["Upcard"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return self.client.take_on(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Commands answer for their own errors, so this is one that never started."""
        log.warning("A command could not be started: %s", type(error).__name__)
        if interaction.type is discord.InteractionType.application_command:
            async with answering(interaction):
                raise Refusal("That command has changed since your app loaded it, so restart Discord and try again.")


class Upcard(CasinoClient):
    def __init__(self, settings: Settings, rng: Random | None = None) -> None:
        # There is no voice here, so its libraries are not missed.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        shards: dict[str, Any] = {
            "shard_count": settings.shard_count,
            "shard_ids": settings.shard_ids and list(settings.shard_ids),
        }
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            **shards,
        )
        self.settings, self._rng = settings, rng
        self._table_messages = TableMessages(self)
        self._presses: dict[type[Press], Handler] = {}
        self._opened = AsyncExitStack()
        self._answers: set[asyncio.Task[Any]] = set()
        self._resumed = self._closing = False

    async def load_commands(self) -> None:
        for kind in FEATURES:
            feature = kind(self, self._table_messages)
            await self.add_cog(feature)
            self._presses |= feature.handlers()

    async def open_casino(self) -> None:
        """Take the database. This comes before logging in, so that a second bot on the file never connects."""
        opening = open_casino(self.settings.database, ChannelPublisher(self, self._table_messages), _now, self._rng)
        self.casino = await self._opened.enter_async_context(opening)

    async def close_casino(self) -> None:
        """Give the answers that are under way a moment to finish, then let go of the database."""
        self._closing = True
        if self._answers:
            await asyncio.wait(self._answers, timeout=LAST_ANSWERS_SECONDS)
        for answer in self._answers:
            answer.cancel()
        await self._opened.aclose()

    def take_on(self, interaction: Interaction) -> bool:
        """Called by the task that would answer an interaction. False once the bot is closing."""
        log.debug("Interaction %d: %s in channel %s", interaction.id, interaction.type.name, interaction.channel_id)
        if answer := asyncio.current_task():
            self._answers.add(answer)
            answer.add_done_callback(self._answers.discard)
        return not self._closing

    async def setup_hook(self) -> None:
        await self.load_commands()
        # Of several processes, the one with the first shard speaks for all.
        if 0 in (self.settings.shard_ids or (0,)):
            await sync_if_changed(self.tree, self.settings.dev_guild)
        log.info("Invite the bot with %s", invite_link(self))

    async def on_connect(self) -> None:
        if not self._resumed:
            self._resumed = True
            await self.casino.resume()

    async def on_ready(self) -> None:
        log.info("Ready in %d servers", len(self.guilds))

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in _PRESSED or not self.take_on(interaction):
            return
        data: Any = interaction.data
        try:
            press = read_press(data["custom_id"])
        except Refusal as refusal:
            async with answering(interaction):
                raise refusal from None
        else:
            await self._presses[type(press)](interaction, press)


def _now() -> float:
    return discord.utils.utcnow().timestamp()
