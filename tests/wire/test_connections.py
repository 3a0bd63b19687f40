"""Which requests the bot's connector cuts, against a server that takes its time over all of them."""

import asyncio
from io import BytesIO

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.chat import connections

LIMIT, SLOW = 0.05, 0.3


async def answer_slowly(request):
    await request.read()
    await asyncio.sleep(SLOW)
    if "Upgrade" not in request.headers:
        return web.Response(text="done")
    socket = web.WebSocketResponse()
    await socket.prepare(request)
    await socket.send_str("hello")
    return socket


@pytest.fixture
async def session(monkeypatch):
    monkeypatch.setattr(connections, "REQUEST_SECONDS", LIMIT)
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", answer_slowly)
    async with (
        TestServer(app) as server,
        aiohttp.ClientSession(server.make_url("/"), connector=connections.TimedConnector()) as session,
    ):
        yield session


async def test_a_slow_request_is_cut_but_an_upload_has_time_for_its_size(session):
    with pytest.raises(TimeoutError):
        await session.post("/messages", json={})
    form = aiohttp.FormData({"files[0]": BytesIO(bytes(10 * connections.SLOWEST_UPLOAD))})
    assert await (await session.post("/messages", data=form)).text() == "done"


async def test_a_request_that_is_cut_is_not_repeated_behind_the_bots_back(session, caplog):
    with pytest.raises(TimeoutError):
        await session.delete("/messages/1")
    assert caplog.text.count("its connection was cut") == 1


async def test_the_gateway_and_whatever_a_start_needs_are_never_cut(session):
    for path in ("/users/@me", "/oauth2/applications/@me", "/gateway/bot", "/applications/1/commands"):
        assert await (await session.get(path)).text() == "done"
    async with session.ws_connect("/gateway") as socket:
        assert await socket.receive_str() == "hello"
