"""The messages that show tables.

Edits that overlap reach Discord in any order, so a message has one edit in flight at a time. Presses that arrive
meanwhile are acknowledged at once, and the newest scene is drawn next.
"""

from dataclasses import dataclass, field, replace
from functools import partial

from bot.casino.runtime.workers import Lane
from bot.casino.tables.scene import Scene
from bot.chat.casino_client import CasinoClient
from bot.chat.delivery import best_effort, insist, message_at
from bot.chat.outgoing import Outgoing
from bot.chat.permissions import may_attach, missing_permissions
from bot.chat.reply import Reply
from bot.render.tables.message import MOVED, table_post
from bot.store.tables import TableKey
from engine.refusal import listed

TOKEN_SECONDS = 14 * 60  # of the fifteen minutes that Discord allows
COLLAPSED = -1  # in place of a revision


@dataclass(slots=True)
class _Message:
    id: int
    reply: Reply | None = None  # the latest whose answer was this message: its token needs no channel permission
    replied_at: float = 0
    shows: int | None = None  # a revision, if one is known to have arrived
    busy: bool = False


@dataclass(slots=True)
class _Display:
    """A table's newest scene and its messages, of which one is the table and the others collapse."""

    scene: Scene
    current: int | None = None
    messages: dict[int, _Message] = field(default_factory=dict)

    def message(self, id: int) -> _Message:
        return self.messages.setdefault(id, _Message(id))

    def due(self, message: _Message) -> int:
        return self.scene.revision if message.id == self.current else COLLAPSED


class TableMessages:
    def __init__(self, client: CasinoClient) -> None:
        self._client = client
        self._displays: dict[TableKey, _Display] = {}

    async def answer(self, reply: Reply, scene: Scene) -> None:
        """A command's reply becomes the table, and a press edits it in place."""
        display = self._display(scene)
        reply.private = scene.key.solo
        if reply.message:
            await self._answer_press(display, display.message(reply.message), reply)
        else:
            await self._answer_command(display, reply)
        if scene.aside:
            await reply.refuse(scene.aside)

    async def redraw(self, scene: Scene) -> None:
        display = self._display(scene)
        if display.current:
            await self._catch_up(display, display.message(display.current))

    def is_up_to_date(self, scene: Scene, message: int | None) -> bool:
        """Whether a message shows this scene, or is about to."""
        display = self._displays.get(scene.key)
        known = display.messages.get(message) if display and message else None
        return bool(display and known and (known.busy or known.shows == scene.revision == display.due(known)))

    def latest_reply(self, key: TableKey) -> Reply | None:
        display = self._displays.get(key)
        return self._usable_reply(display.message(display.current)) if display and display.current else None

    async def _answer_press(self, display: _Display, message: _Message, reply: Reply) -> None:
        if message.busy:
            await reply.defer()
            self._keep_token(message, reply)
            await self._adopt(display, message)
        else:
            self._keep_token(message, reply)
            await self._adopt(display, message, answering=True)

    async def _answer_command(self, display: _Display, reply: Reply) -> None:
        scene, delivered = display.scene, False
        outgoing = await self._outgoing(scene, reply)
        with best_effort("a table"):
            await reply.deliver(outgoing)
            delivered = True
        if delivered and reply.message:
            message = display.message(reply.message)
            if message.reply is None:  # or else a press on it has overtaken Discord's receipt
                message.shows = scene.revision
                self._keep_token(message, reply)
            self._note_shown(scene)
            await self._adopt(display, message)
        elif display.current:
            await self._catch_up(display, display.message(display.current))
        missing = missing_permissions(reply.interaction, pictures=scene.settings.pictures)
        if missing and not scene.key.solo:
            await reply.refuse(f"The table needs the bot to have {listed(missing, 'and')} here, so ask a moderator.")

    async def _adopt(self, display: _Display, message: _Message, *, answering: bool = False) -> None:
        """The newest message is the table. A private one can't be found again, so there it is the last one used."""
        key, before, alarms = display.scene.key, display.current, self._client.casino.runtime.alarms
        if key.solo or message.id > (before or 0):
            display.current = message.id
        if before and before != message.id:
            alarms.spawn(self._catch_up(display, display.message(before)))
        if display.current != before and not key.solo:
            alarms.spawn(self._client.casino.tables.note_message(key, message.id))
        await self._catch_up(display, message, answering=answering)

    async def _catch_up(self, display: _Display, message: _Message, *, answering: bool = False) -> None:
        """Edit a message until it is right, unless that is under way. After a failure, the next press mends it."""
        if message.busy:
            return
        message.busy, tried = True, None if answering else message.shows
        try:
            while (due := display.due(message)) != tried:
                scene, message.shows, tried = display.scene, None, due
                with best_effort("a table"):
                    # Only a token reaches a private message.
                    if self._usable_reply(message) or not scene.key.solo:
                        await self._edit(message, scene, collapse=due == COLLAPSED)
                        message.shows = due
                if due != COLLAPSED:
                    self._note_shown(scene)
        finally:
            message.busy = False
            if tried == COLLAPSED:
                display.messages.pop(message.id, None)

    async def _edit(self, message: _Message, scene: Scene, *, collapse: bool) -> None:
        reply = self._usable_reply(message)
        outgoing = Outgoing(MOVED) if collapse else await self._outgoing(scene, reply)
        if reply:
            await reply.deliver(outgoing)
        else:
            await insist(lambda: message_at(self._client, scene.key.channel, message.id).edit(**outgoing.edit()))

    async def _outgoing(self, scene: Scene, reply: Reply | None) -> Outgoing:
        runtime, post = self._client.casino.runtime, table_post(scene)
        allowed = (
            reply.interaction.app_permissions.attach_files if reply else may_attach(self._client, scene.key.channel)
        )
        if not allowed or not runtime.pressure.room_for_pictures:
            post = replace(post, pictures=())
        with runtime.pressure.waiting():
            return await Outgoing.of(post, runtime.workers, Lane.PICTURES)

    def _display(self, scene: Scene) -> _Display:
        """A table is remembered for as long as a token for it can last."""
        runtime = self._client.casino.runtime
        display = self._displays.setdefault(scene.key, _Display(scene))
        # A solo table that was erased counts its revisions afresh, and its one player's scenes come in order.
        display.scene = scene if scene.key.solo else max(scene, display.scene, key=lambda it: it.revision)
        display.current = max(display.current or 0, scene.message or 0) or None
        runtime.alarms.set(("display", scene.key), runtime.now() + TOKEN_SECONDS, partial(self._forget, scene.key))
        return display

    def _note_shown(self, scene: Scene) -> None:
        if scene.held_until_shown:
            self._client.casino.runtime.alarms.spawn(self._client.casino.tables.note_result_shown(scene))

    async def _forget(self, key: TableKey) -> None:
        self._displays.pop(key, None)

    def _keep_token(self, message: _Message, reply: Reply) -> None:
        message.reply, message.replied_at = reply, self._client.casino.runtime.now()

    def _usable_reply(self, message: _Message) -> Reply | None:
        return message.reply if self._client.casino.runtime.now() - message.replied_at < TOKEN_SECONDS else None
