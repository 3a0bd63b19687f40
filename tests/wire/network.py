"""What lies between the bot and a route: delay, faults, the token check and the log of requests."""

import asyncio
import json
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.wire.messages import Refused

TOKEN = "stand-in-token-that-no-log-may-show"
DROP_BEFORE, DROP_AFTER = "drop the request", "drop the response"


@dataclass(slots=True)
class Request:
    method: str
    route: str  # such as "/channels/{channel}/messages"
    parts: dict  # what stood in the route's braces
    json: str = "null"
    file_sizes: list = field(default_factory=list)
    status: int | None = None  # none for a request that was dropped before it took effect
    time: float | None = None  # when it reached Discord, by `time.perf_counter`

    @property
    def body(self):
        return json.loads(self.json)

    @property
    def by_token(self):
        return "token" in self.parts


async def serve(discord, route, handler, incoming):
    request = Request(incoming.method, route, dict(incoming.match_info))
    try:
        files = await _read(incoming, request)
    except ConnectionResetError:  # the bot was killed in mid-request
        return web.Response(status=400)
    await _travel(discord)
    request.time, body = time.perf_counter(), None
    discord.requests.append(request)
    fault = discord.faults.popleft() if discord.faults else None
    try:
        if isinstance(fault, int):
            raise Refused(fault, 0)
        if not request.by_token and incoming.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Refused(401, 0)
        if fault != DROP_BEFORE:
            if incoming.body_exists:
                discord.bodies.append((request.method, incoming.path, request.json))
            body = handler(request, files)
            request.status = 204 if body is None else 200
    except Refused as refusal:
        request.status, code = refusal.args
        body = {"code": code, "message": "Refused by the stand-in", "retry_after": 0.05}
    answer = _response(request.status or 400, body)
    await _travel(discord)
    if fault in (DROP_BEFORE, DROP_AFTER) and incoming.transport:
        incoming.transport.abort()
    return answer


async def _read(incoming, request):
    """Gives the bytes of each upload by its index."""
    files = {}
    if incoming.content_type == "multipart/form-data":
        async for part in await incoming.multipart():
            if part.name == "payload_json":
                request.json = await part.text()
            else:
                files[part.name.removeprefix("files[").removesuffix("]")] = bytes(await part.read())
    elif incoming.body_exists:
        request.json = await incoming.text()
    request.file_sizes = [len(file) for file in files.values()]
    return files


async def _travel(discord):
    if seconds := discord.one_way():
        await asyncio.sleep(seconds)


def _response(status, body):
    if body is None:
        return web.Response(status=status)
    # discord.py reads JSON only with no charset given, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
    return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)
