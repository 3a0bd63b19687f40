"""Each channel's table message. However presses race, the newest state is the one left showing."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace

import discord

from bot.casino.runtime.workers import Lane
from bot.casino.tables.scene import Scene
from bot.chat.casino_client import CasinoClient
from bot.chat.delivery import best_effort, insist, message_at, take_buttons_off
from bot.chat.outgoing import Outgoing
from bot.chat.reply import Reply
from bot.render.tables.message import table_post
from bot.store.writer import Unsaved
from engine.refusal import listed


@dataclass(slots=True)
class _Screen:
    """A table while it is being drawn. Edits that overlap can land in any order, so the last to finish draws again."""

    scene: Scene
    message: int | None = None
    painters: int = 0
    sent: set[tuple[int, int | None]] = field(default_factory=set)  # revisions, with the message that each went to

    def note(self, message: int | None) -> None:
        # Ids grow with time, and the newest message is the table.
        self.message = max(self.message or 0, message or 0) or None

    @property
    def in_doubt(self) -> bool:
        return {revision for revision, message in self.sent if message == self.message} != {self.scene.revision}


class TableMessages:
    """Call these straight after getting a scene, with no `await` between: that keeps scenes in their order."""

    def __init__(self, client: CasinoClient) -> None:
        self._client = client
        self._drawing: dict[int, _Screen] = {}

    async def answer(self, reply: Reply, scene: Scene) -> None:
        """A command's reply becomes the table, and a press edits it in place."""
        async with self._painting(scene, reply) as screen:
            is_table = reply.message is None or reply.message >= (screen.message or 0)
            await self._paint(screen, reply, buttons=is_table)
            if reply.message and reply.message != screen.message and is_table:
                await self._move(screen, reply.message)
        if not reply.in_place and (missing := _missing_permissions(reply, scene)):
            await reply.refuse(f"The table needs the bot to have {listed(missing, 'and')} here, so ask a moderator.")

    async def redraw(self, scene: Scene, pressed: int | None = None) -> None:
        """Edit the table through its channel. A message that was `pressed` may be newer than any that was stored."""
        async with self._painting(scene, None) as screen:
            if pressed and pressed != screen.message:
                await self._move(screen, pressed)

    @asynccontextmanager
    async def _painting(self, scene: Scene, reply: Reply | None) -> AsyncIterator[_Screen]:
        screen = self._drawing.setdefault(scene.channel, _Screen(scene))
        screen.scene = max(scene, screen.scene, key=lambda it: it.revision)
        screen.note(scene.message)
        screen.painters += 1
        try:
            yield screen
            while screen.painters == 1 and screen.message and screen.in_doubt:
                screen.sent.clear()
                await self._paint(screen, reply if reply and reply.message == screen.message else None)
        finally:
            screen.painters -= 1
            if not screen.painters:
                del self._drawing[scene.channel]

    async def _paint(self, screen: _Screen, reply: Reply | None, *, buttons: bool = True) -> None:
        scene, message, runtime = screen.scene, screen.message, self._client.casino.runtime
        post = table_post(scene)
        if not runtime.pressure.room_for_pictures or not self._may_attach(scene, reply):
            post = replace(post, pictures=())
        with runtime.pressure.waiting():
            outgoing = await Outgoing.of(post if buttons else replace(post, buttons=()), runtime.workers, Lane.PICTURES)
        with best_effort("a table"):
            if reply:
                await reply.deliver(outgoing)
            elif message:
                await insist(lambda: message_at(self._client, scene.channel, message).edit(**outgoing.edit()))
        # A failed edit counts as well: the next press or command mends it.
        screen.sent.add((scene.revision, reply.message if reply else message))

    async def _move(self, screen: _Screen, message: int) -> None:
        left = min(message, screen.message) if screen.message else None
        screen.note(message)
        try:
            await self._client.casino.tables.moved(screen.scene, message)
        except Unsaved:
            return
        if left:
            self._client.casino.runtime.alarms.spawn(take_buttons_off(self._client, screen.scene.channel, left))

    def _may_attach(self, scene: Scene, reply: Reply | None) -> bool:
        return reply.interaction.app_permissions.attach_files if reply else may_attach(self._client, scene.channel)


def _missing_permissions(reply: Reply, scene: Scene) -> list[str]:
    """What the bot lacks for showing a table when the clock runs out, which is done through the channel."""
    held, in_thread = reply.interaction.app_permissions, isinstance(reply.interaction.channel, discord.Thread)
    needs = {
        "View Channel": held.view_channel,
        "Send Messages": held.send_messages or in_thread,
        "Send Messages in Threads": held.send_messages_in_threads or not in_thread,
        "Embed Links": held.embed_links,
        "Attach Files": held.attach_files or not scene.settings.pictures,
    }
    return [name for name, granted in needs.items() if not granted]


def may_attach(client: discord.Client, channel: int) -> bool:
    """Whether the bot can attach files in a channel, as far as it knows."""
    known = client.get_channel(channel)
    place = known.parent if isinstance(known, discord.Thread) else known
    if not isinstance(place, discord.abc.GuildChannel) or place.guild.me is None:
        return True
    return place.permissions_for(place.guild.me).attach_files
