"""What the casino shows when nobody has asked: a clock running out, a challenge closing, a run cut short."""

import logging
from dataclasses import replace

import discord

from bot.casino.tables.scene import Scene
from bot.chat.casino_client import CasinoClient
from bot.chat.delivery import UNDELIVERED, best_effort, insist, message_at, reason
from bot.chat.outgoing import Outgoing
from bot.chat.permissions import may_attach
from bot.chat.table_messages import TableMessages
from bot.render.challenges.entering import challenge_post
from bot.render.challenges.standings import standings_post
from bot.render.lab.simulation import CUT_SHORT
from bot.render.post import Post
from bot.render.tables.message import mention_post
from bot.store.challenges import Challenge, Entry
from bot.store.simulations import ShownJob
from bot.store.tables import TableKey

log = logging.getLogger(__name__)

SERVER_ERROR = 500


class ChannelPublisher:
    def __init__(self, client: CasinoClient, table_messages: TableMessages) -> None:
        self._client, self._table_messages = client, table_messages
        self._mentions: dict[int, discord.Message] = {}  # a follow-up can be deleted by its own token

    async def table(self, scene: Scene) -> None:
        await self._table_messages.redraw(scene)

    async def mention(self, key: TableKey, players: list[int]) -> int | None:
        outgoing, reply = Outgoing(mention_post(players)), self._table_messages.latest_reply(key)
        channel = self._client.get_partial_messageable(key.channel)
        with best_effort("a mention"):
            sent = await (reply.follow_up(outgoing) if reply else insist(lambda: channel.send(**outgoing.new())))
            self._mentions[sent.id] = sent
            return sent.id
        return None

    async def delete_mention(self, key: TableKey, message: int) -> None:
        with best_effort("the deletion of a mention"):
            await insist((self._mentions.pop(message, None) or message_at(self._client, key.channel, message)).delete)

    async def challenge(self, challenge: Challenge, progress: float) -> None:
        if challenge.message:
            await self._edit(challenge.channel, challenge.message, challenge_post(challenge, progress))

    async def standings(self, challenge: Challenge, entries: list[Entry]) -> bool:
        post = standings_post(challenge, entries)
        if not may_attach(self._client, challenge.channel):
            post = replace(post, pictures=(), files=())
        outgoing = await Outgoing.of(post, self._client.casino.runtime.workers)
        channel = self._client.get_partial_messageable(challenge.channel)
        # Discord drops a second message with the same nonce, which covers a crash just after the first.
        nonce = f"{challenge.server:x}.{challenge.number:x}"
        try:
            await insist(lambda: channel.send(**outgoing.new(), nonce=nonce))
        except UNDELIVERED as error:
            log.warning("The standings of challenge %d were not posted: %s", challenge.number, reason(error))
            return getattr(error, "status", SERVER_ERROR) < SERVER_ERROR
        return True

    async def cut_short(self, job: ShownJob) -> None:
        await self._edit(job.channel, job.message, CUT_SHORT)

    async def _edit(self, channel: int, message: int, post: Post) -> None:
        with best_effort("an edit"):
            await insist(lambda: message_at(self._client, channel, message).edit(**Outgoing(post).edit()))
