"""The stand-in's gateway: the WebSocket over which the bot hears of everything."""

import asyncio
import itertools
import json
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.wire.messages import ORDINARY_PERMISSIONS, new_id

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ANSWER = 0, 1, 2, 6, 10, 11


class Gateway:
    def __init__(self, discord):
        self.socket, self.identified = None, []
        self._discord, self._sequence = discord, itertools.count(1)
        self._last_delivery = None

    @property
    def url(self):
        return f"ws://127.0.0.1:{self._discord.port}/gateway"

    async def send(self, event, data):
        """Whatever is sent while the bot is away is lost."""
        if self.socket is not None:
            await self._dispatch(self.socket, event, data)

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 40_000}})
        async for frame in socket:
            packet = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if packet["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ANSWER})
            elif packet["op"] == RESUME:
                await self._dispatch(socket, "RESUMED", {})
                self.socket = socket
            elif packet["op"] == IDENTIFY:
                await self._welcome(socket, packet["d"])
        if self.socket is socket:
            self.socket = None
        return socket

    async def _welcome(self, socket, identity):
        self.identified.append(identity)
        discord, user = self._discord, self._discord.bot["user"]
        session = {"session_id": new_id(), "resume_gateway_url": self.url, "shard": identity.get("shard")}
        known = {"user": user, "application": {"id": user["id"], "flags": 0}, "guilds": [{"id": discord.server}]}
        await self._dispatch(socket, "READY", session | known)
        everyone = {"id": discord.server, "name": "@everyone", "permissions": ORDINARY_PERMISSIONS}
        server = {"id": discord.server, "name": "Club", "unavailable": False, "roles": [everyone]}
        server |= {"members": [discord.bot], "channels": list(discord.channels.values())}
        await self._dispatch(socket, "GUILD_CREATE", server)
        self.socket = socket

    async def _dispatch(self, socket, event, data):
        frame = json.dumps({"op": DISPATCH, "t": event, "s": next(self._sequence), "d": data})
        seconds, earlier = self._discord.one_way(), self._last_delivery
        if seconds or (earlier and not earlier.done()):
            self._last_delivery = asyncio.create_task(_deliver(socket, frame, seconds, earlier))
        else:
            await _deliver(socket, frame)


async def _deliver(socket, frame, seconds=0, earlier=None):
    """A frame waits for the one before it, since a connection keeps its order however slow it is."""
    if seconds:
        await asyncio.sleep(seconds)
    if earlier:
        await earlier
    with suppress(ConnectionError):
        await socket.send_str(frame)
