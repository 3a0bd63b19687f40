"""A stand-in for Discord on the loopback address: one server, a gateway, and the routes that the bot uses.

It holds the bot to the three-second deadline and to one first answer, and it can be told to fail.
"""

import asyncio
import itertools
import json
import time
from collections import deque
from contextlib import asynccontextmanager, suppress

from aiohttp import WSMsgType, web

from tests.wire.messages import (
    EPHEMERAL,
    EVERY_PERMISSION,
    ORDINARY_PERMISSIONS,
    THINKING,
    Exchange,
    change,
    enabled,
    new_id,
    new_member,
    new_message,
    text,
)

TOKEN = "stand-in-token-that-no-log-may-show"
DEADLINE_SECONDS = 3
DROP_BEFORE, DROP_AFTER = "drop the request", "drop the response"
COMMAND, PRESS = 2, 3
SEND, DEFER, DEFER_EDIT, EDIT, FORM = 4, 5, 6, 7, 9
HEARTBEAT, IDENTIFY, RESUME = 1, 2, 6
REMEMBERED = 20_000  # exchanges and bodies, so that a long benchmark stays small
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


class Refused(Exception):
    """An HTTP status and Discord's own code."""


class StandIn:
    def __init__(self):
        self.server, self.bot = new_id(), new_member("Upcard", moderator=True)
        self.channels, self.messages = {}, {}
        self.commands, self.syncs = {}, 0
        self.faults = deque()  # for the next requests: an HTTP status, DROP_BEFORE or DROP_AFTER
        self.bodies = deque(maxlen=REMEMBERED)  # method, path, JSON
        self.identified = []
        self.socket = None
        self._exchanges = {}
        self._sequence = itertools.count(1)

    def add_channel(self):
        channel = new_id()
        self.channels[channel] = {"id": channel, "type": 0, "name": "cards", "position": 0, "guild_id": self.server}
        return channel

    async def slash(self, member, channel, command, /, **values):
        name, *subcommand = command.split()
        options = [{"name": key, "type": _OPTION_TYPES[type(value)], "value": value} for key, value in values.items()]
        options = [{"name": word, "type": 1, "options": options} for word in subcommand] or options
        return await self._interact(COMMAND, member, channel, {"id": "1", "name": name, "type": 1, "options": options})

    async def press(self, member, message, label):
        """Press a copy of a message to press it as it once looked."""
        data = {"component_type": 2, "custom_id": enabled(message)[label]}
        return await self._interact(PRESS, member, message["channel_id"], data, self.messages[message["id"]])

    async def deliver(self, payload):
        """Whatever is sent while the bot is away is lost."""
        with suppress(ConnectionError):
            if self.socket is not None:
                await self._dispatch(self.socket, "INTERACTION_CREATE", payload)

    def expire_tokens(self):
        for exchange in self._exchanges.values():
            exchange.expired = True

    async def _interact(self, kind, member, channel, data, message=None):
        token = new_id()
        payload = {"id": token, "token": f"secret{token}", "type": kind, "version": 1, "data": data, "member": member}
        payload |= {
            "application_id": self.bot["user"]["id"],
            "guild_id": self.server,
            "channel": self.channels[channel],
        }
        payload |= {"channel_id": channel, "app_permissions": EVERY_PERMISSION, "attachment_size_limit": 10 << 20}
        payload |= {"authorizing_integration_owners": {}} | ({"message": message} if message else {})
        exchange = self._exchanges[payload["token"]] = Exchange(payload, message)
        if len(self._exchanges) > REMEMBERED:
            del self._exchanges[next(iter(self._exchanges))]
        await self.deliver(payload)
        with suppress(TimeoutError):
            async with asyncio.timeout(DEADLINE_SECONDS):
                await exchange.shown.wait()
        if exchange.deferred:
            with suppress(TimeoutError):
                async with asyncio.timeout(10 * DEADLINE_SECONDS):
                    await exchange.shown.wait()
        return exchange

    def application(self):
        application = web.Application(middlewares=[self._api], client_max_size=10 << 20)
        application.router.add_get("/gateway", self._gateway)
        for path, handler in {
            "/{question:users/@me|oauth2/applications/@me|gateway/bot}": self._about,
            "/applications/{application}{server:(/guilds/[0-9]+)?}/commands": self._commands,
            "/interactions/{id}/{token}/callback": self._first_answer,
            "/webhooks/{application}/{token}": self._follow_up,
            "/webhooks/{application}/{token}/messages/@original": self._original,
            "/channels/{channel}/messages": self._send,
            "/channels/{channel}/messages/{message}": self._edit,
        }.items():
            application.router.add_route("*", f"/api/v10{path}", handler)
        return application

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for frame in socket:
            packet = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if packet["op"] == HEARTBEAT:
                await socket.send_json({"op": 11})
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
        user = self.bot["user"]
        session = {"session_id": new_id(), "resume_gateway_url": self._gateway_url, "shard": identity.get("shard")}
        known = {"user": user, "application": {"id": user["id"], "flags": 0}, "guilds": [{"id": self.server}]}
        await self._dispatch(socket, "READY", session | known)
        everyone = {"id": self.server, "name": "@everyone", "permissions": ORDINARY_PERMISSIONS}
        server = {"id": self.server, "name": "Club", "unavailable": False, "roles": [everyone], "members": [self.bot]}
        await self._dispatch(socket, "GUILD_CREATE", server | {"channels": list(self.channels.values())})
        self.socket = socket

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    @property
    def _gateway_url(self):
        return f"ws://127.0.0.1:{self.port}/gateway"

    @web.middleware
    async def _api(self, request, handler):
        if request.path == "/gateway" or request.match_info.http_exception:
            return await handler(request)
        fault, status, body = self.faults.popleft() if self.faults else None, 200, None
        try:
            if isinstance(fault, int):
                raise Refused(fault, 0)
            if "token" not in request.match_info and request.headers["Authorization"] != f"Bot {TOKEN}":
                raise Refused(401, 0)
            if fault != DROP_BEFORE:
                body = await handler(request)
        except Refused as refusal:
            status, code = refusal.args
            body = {"code": code, "message": "Refused by the stand-in", "retry_after": 0.05}
        except ConnectionResetError:  # the bot was killed in mid-request
            return web.Response(status=400)
        if fault in (DROP_BEFORE, DROP_AFTER):
            request.transport.abort()
        # discord.py reads JSON only with no charset given, and takes a 429 without Via for a ban.
        headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
        return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)

    async def _body(self, request):
        is_json = request.content_type == "application/json"
        sent = await request.text() if is_json else (await request.post())["payload_json"]
        self.bodies.append((request.method, request.path, sent))
        return json.loads(sent)

    async def _about(self, request):
        user, limit = self.bot["user"], {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        details = {"name": "Upcard", "description": "", "icon": None, "verify_key": "", "owner": user}
        return {
            "users/@me": user,
            "oauth2/applications/@me": details
            | {"id": user["id"], "bot_public": True, "bot_require_code_grant": False},
            "gateway/bot": {"url": self._gateway_url, "shards": 1, "session_start_limit": limit},
        }[request.match_info["question"]]

    async def _commands(self, request):
        where = request.match_info["server"]
        if request.method == "PUT":
            added = {"application_id": self.bot["user"]["id"], "version": "1"}
            self.commands[where] = [it | added | {"id": new_id()} for it in await self._body(request)]
            self.syncs += 1
        return self.commands.get(where, [])

    async def _first_answer(self, request):
        body, exchange = await self._body(request), self._exchanges[request.match_info["token"]]
        kind, data, waited = body["type"], body.get("data") or {}, time.perf_counter() - exchange.sent
        if exchange.seconds is not None:
            raise Refused(400, 40060)
        if waited > DEADLINE_SECONDS:
            raise Refused(404, 10062)
        exchange.seconds, exchange.deferred = waited, kind in (DEFER, DEFER_EDIT)
        if kind == FORM:
            exchange.shown.set()
            return {"interaction": {"id": request.match_info["id"]}}
        if kind in (SEND, DEFER):
            exchange.message = self._post(exchange.payload["channel_id"], data.get("flags", 0) | THINKING)
        if kind in (SEND, EDIT):
            self._show(exchange, exchange.message, data)
        receipt = {"id": request.match_info["id"], "response_message_id": exchange.message["id"]}
        return {"interaction": receipt, "resource": {"type": kind, "message": exchange.message}}

    async def _follow_up(self, request):
        exchange, body = self._answered(request), await self._body(request)
        message = exchange.message
        if not message["flags"] & THINKING or message["id"] not in self.messages:
            message = self._post(message["channel_id"], body.get("flags", 0))
        return self._show(exchange, message, body)

    async def _original(self, request):
        exchange = self._answered(request)
        if request.method == "DELETE":
            return self.messages.pop(exchange.message["id"])
        return self._show(exchange, exchange.message, await self._body(request))

    async def _send(self, request):
        body = await self._body(request)
        return change(self._post(request.match_info["channel"], 0), body)

    async def _edit(self, request):
        if request.match_info["message"] not in self.messages:
            raise Refused(404, 10008)
        return change(self.messages[request.match_info["message"]], await self._body(request))

    def _answered(self, request):
        exchange = self._exchanges[request.match_info["token"]]
        if exchange.expired:
            raise Refused(401, 50027)
        if exchange.seconds is None:
            raise Refused(404, 10015)
        return exchange

    def _post(self, channel, flags):
        message = new_message(channel, self.bot["user"], flags)
        return self.messages.setdefault(message["id"], message)

    def _show(self, exchange, message, body):
        change(message, body)
        if message["flags"] & EPHEMERAL:
            exchange.private.append(text(message))
        exchange.shown.set()
        return message


@asynccontextmanager
async def open_standin():
    standin = StandIn()
    runner = web.AppRunner(standin.application(), shutdown_timeout=0.1, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    standin.port = runner.addresses[0][1]
    try:
        yield standin
    finally:
        await runner.cleanup()
