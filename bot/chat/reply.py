"""Answering an interaction: in time, exactly once, and with one path for every error."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

import discord

from bot.casino.runtime.context import Caller
from bot.chat.casino_client import Interaction
from bot.chat.delivery import UNDELIVERED, best_effort, insist, message_at
from bot.chat.outgoing import Outgoing, modal_of
from bot.render.post import Form, Post
from bot.render.safe import plain
from bot.store.requests import Repeated
from engine.refusal import Refusal

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.5  # of the three that Discord allows
ALREADY_ACKNOWLEDGED = 40060
PERMISSION_NAMES = {"manage_channels": "Manage Channels", "manage_guild": "Manage Server"}
FAULT = "Something went wrong inside Upcard, and the host's log has the details. Your chips are safe."


def caller_of(asked: Interaction) -> Caller | None:
    if asked.guild_id is None or asked.channel_id is None:
        return None
    return Caller(asked.guild_id, asked.channel_id, asked.user.id, asked.user.display_name, asked.id)


class Reply:
    """A reply is a message of its own or, `in_place`, the message whose button was pressed."""

    def __init__(self, interaction: Interaction, *, private: bool, in_place: bool) -> None:
        self.interaction, self.private, self.in_place = interaction, private, in_place
        self.message: int | None = interaction.message.id if in_place and interaction.message else None
        self._turn = asyncio.Lock()
        self._acknowledged = False
        self._placeholder: bool | None = None  # while "thinking" shows: whether it is private
        self._replacement: discord.WebhookMessage | None = None  # of a placeholder with the wrong audience

    @property
    def who(self) -> Caller:
        return self.require_a_server()

    def require_a_server(self) -> Caller:
        who = caller_of(self.interaction)
        if who is None:
            raise Refusal("Upcard plays in a server's channels, not in direct messages, so try this in one.")
        return who

    def may(self, permission: str) -> bool:
        held = self.interaction.permissions
        return held.administrator or bool(getattr(held, permission))

    def require(self, permission: str, to: str) -> Caller:
        who = self.who
        if not self.may(permission):
            raise Refusal(f"You need the {PERMISSION_NAMES[permission]} permission to {to}.")
        return who

    async def show(self, post: Post) -> None:
        """Answer with a post, or change the answer into it."""
        if not self.interaction.app_permissions.attach_files:
            lacking = "Pictures and files need the bot to have the Attach Files permission here."
            note = f"\n\n{lacking}" if post.pictures or post.files else ""
            post = replace(post, text=post.text + note, pictures=(), files=())
        await self.deliver(await Outgoing.of(post, self.interaction.client.casino.runtime.workers))

    async def say(self, markdown: str) -> None:
        await self.show(Post(text=markdown))

    async def deliver(self, outgoing: Outgoing) -> None:
        async with self._turn:
            try:
                await self._through_the_token(outgoing)
            except UNDELIVERED:
                # The token may have expired, or the first answer come too late. The channel is still there.
                if self.private:
                    raise
                await self._through_the_channel(outgoing)

    async def aside(self, post: Post, *, private: bool = True) -> None:
        """A further message, or the only one if there has been no answer."""
        outgoing, response = Outgoing(post), self.interaction.response
        async with self._turn:
            if await self._acknowledge(lambda: response.send_message(**outgoing.new(), ephemeral=private)):
                return
            await self._follow_up(outgoing, private)

    async def follow_up(self, outgoing: Outgoing) -> discord.WebhookMessage:
        """A further public message, after the answer."""
        async with self._turn:
            return await self._follow_up(outgoing, False)

    async def refuse(self, sentence: str) -> None:
        await self.aside(Post(text=plain(sentence)))

    async def ask(self, form: Form) -> None:
        async with self._turn:
            if not await self._acknowledge(lambda: self.interaction.response.send_modal(modal_of(form))):
                raise Refusal("The form took too long to open, so try again.")

    async def defer(self) -> None:
        async with self._turn:
            own, private, response = not self.in_place, self.private, self.interaction.response
            if await self._acknowledge(lambda: response.defer(ephemeral=private and own, thinking=own)) and own:
                self._placeholder = private

    async def _through_the_token(self, outgoing: Outgoing) -> None:
        response = self.interaction.response

        def first() -> Awaitable[Any]:
            if self.in_place:
                return response.edit_message(**outgoing.edit())
            return response.send_message(**outgoing.new(), ephemeral=self.private)

        if callback := await self._acknowledge(first):
            self.message = self.message or callback.message_id
        elif self._placeholder not in (None, self.private):
            self._replacement = await self._follow_up(outgoing, self.private)
            self.message = self._replacement.id
        else:
            edit = self._replacement.edit if self._replacement else self.interaction.edit_original_response
            self.message = (await insist(lambda: edit(**outgoing.edit()))).id
            self._placeholder = None

    async def _through_the_channel(self, outgoing: Outgoing) -> None:
        client, channel = self.interaction.client, self.who.channel
        if message := self.message:
            await insist(lambda: message_at(client, channel, message).edit(**outgoing.edit()))
        else:
            place, once = client.get_partial_messageable(channel), self.interaction.id
            self.message = (await insist(lambda: place.send(**outgoing.new(), nonce=once))).id

    async def _follow_up(self, outgoing: Outgoing, private: bool) -> discord.WebhookMessage:
        # A follow-up takes the placeholder's place and its audience, and can fail if the placeholder has been deleted.
        # So one with the wrong audience is first made an ordinary message, and goes only afterwards.
        asked, in_the_way = self.interaction, self._placeholder not in (None, private)
        if in_the_way:
            await insist(lambda: asked.edit_original_response(content="…"))
        self._placeholder = None
        sent = await insist(lambda: asked.followup.send(**outgoing.new(), ephemeral=private, wait=True))
        if in_the_way:
            await insist(asked.delete_original_response)
        return sent

    async def _acknowledge(self, respond: Callable[[], Awaitable[Any]]) -> Any:
        """Make the first answer. Gives Discord's receipt, or None if there had already been one."""
        if self._acknowledged:
            return None
        self._acknowledged = True
        try:
            return await insist(respond)
        except discord.HTTPException as error:
            # An earlier try arrived after all.
            if error.code != ALREADY_ACKNOWLEDGED:
                raise
        return None


@asynccontextmanager
async def answering(interaction: Interaction, *, private: bool = False, in_place: bool = False) -> AsyncIterator[Reply]:
    """Wraps every command and press."""
    reply = Reply(interaction, private=private, in_place=in_place)

    async def keep_waiting() -> None:
        with best_effort("a deferral"):
            await reply.defer()

    alarms, key = interaction.client.casino.runtime.alarms, ("defer", reply)
    alarms.set(key, interaction.client.casino.runtime.now() + DEFER_AFTER_SECONDS, keep_waiting)
    try:
        with best_effort("an answer"):
            try:
                yield reply
            except Repeated:
                pass
            except Refusal as refusal:
                await reply.refuse(str(refusal))
            except UNDELIVERED:
                raise
            except Exception:
                log.exception("An interaction failed in channel %s", interaction.channel_id)
                await reply.refuse(FAULT)
    finally:
        alarms.set(key, None, keep_waiting)
