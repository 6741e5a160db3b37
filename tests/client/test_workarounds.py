"""Each workaround's fault is still in Flet's own server, and is not in Boteco's."""

import asyncio
import inspect
import subprocess
import sys

import flet_web.fastapi as flet_fastapi
import httpx
import msgpack
import pytest
from flet_web.fastapi.flet_app import FletApp
from flet_web.fastapi.flet_app_manager import app_manager

from boteco_client import server
from boteco_client.state.context import AppConfig

REGISTER = msgpack.packb([1, {"session_id": "", "page_name": "", "page": {"route": "/"}}])
CONNECT = {"type": "websocket.connect"}
FIRST_MESSAGE = {"type": "websocket.receive", "bytes": b"\0" + REGISTER}
DISCONNECT = {"type": "websocket.disconnect", "code": 1001}


@pytest.fixture
def pages():
    return []


@pytest.fixture
def plain_flet(pages):
    return flet_fastapi.app(pages.append)


@pytest.fixture
def boteco(monkeypatch, pages):
    class BlankApp:
        def __init__(self, page, _site):
            pages.append(page)

        async def start(self):
            pass

    monkeypatch.setattr(server, "App", BlankApp)
    return server.web_app(AppConfig(list, "test"))


async def ignore(_message):
    pass


async def serve_socket(app, *events, send=ignore):
    remaining = list(events)

    async def receive():
        for _ in range(100):  # It lets the server's tasks run, however busy the machine is.
            await asyncio.sleep(0)
        return remaining.pop(0)

    scope = {"type": "websocket", "path": "/ws", "headers": [], "query_string": b""}
    await app(scope, receive, send)


async def get(app, path):
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
        return await client.get(f"http://boteco.test{path}")


def test_a_restarted_server_numbers_its_controls_differently():
    program = """
import flet
from boteco_client.server.workarounds import randomize_control_ids
print(flet.Text()._i)
randomize_control_ids()
print(flet.Text()._i)
"""
    first, second = (
        subprocess.check_output([sys.executable, "-c", program]).split() for _ in range(2)
    )
    assert first[0] == second[0]
    assert first[1] != second[1]


async def test_a_paint_as_the_socket_closes_is_dropped(monkeypatch, plain_flet, boteco, pages):
    async def paint(*_):
        pages[-1].title = "Too late"
        pages[-1].update()

    monkeypatch.setattr(app_manager, "disconnect_session", paint)
    await serve_socket(boteco, CONNECT, FIRST_MESSAGE, DISCONNECT)
    assert pages[-1].title == "Too late"

    monkeypatch.setattr(FletApp, "send_message", inspect.unwrap(FletApp.send_message))
    with pytest.raises(AttributeError, match="put_nowait"):
        await serve_socket(plain_flet, CONNECT, FIRST_MESSAGE, DISCONNECT)


async def test_a_page_is_disconnected_after_a_failed_send(monkeypatch, plain_flet, boteco):
    disconnected = []

    async def disconnect(session_id, _seconds):
        disconnected.append(session_id)

    async def fail(message):
        if message["type"] == "websocket.send":
            raise RuntimeError("The socket has closed.")

    monkeypatch.setattr(app_manager, "disconnect_session", disconnect)
    with pytest.raises(RuntimeError, match="has closed"):
        await serve_socket(plain_flet, CONNECT, FIRST_MESSAGE, DISCONNECT, send=fail)
    assert not disconnected

    await serve_socket(boteco, CONNECT, FIRST_MESSAGE, DISCONNECT, send=fail)
    assert len(disconnected) == 1


async def test_a_socket_that_closes_before_its_first_message_is_ended(plain_flet, boteco):
    await asyncio.wait_for(serve_socket(boteco, CONNECT, DISCONNECT), 30)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(serve_socket(plain_flet, CONNECT, DISCONNECT), 0.5)


async def test_a_socket_may_close_while_its_page_starts(monkeypatch, boteco, caplog):
    async def start(_app):
        await closed.wait()

    async def errors_from(app):
        caplog.clear()
        closed.clear()
        await serve_socket(app, CONNECT, FIRST_MESSAGE, DISCONNECT)
        closed.set()
        await asyncio.sleep(0.05)
        return [each.exc_info[0] for each in caplog.records if each.exc_info]

    closed = asyncio.Event()
    monkeypatch.setattr(server.App, "start", start)
    assert await errors_from(flet_fastapi.app(start)) == [AttributeError]
    assert await errors_from(boteco) == []


@pytest.mark.parametrize("kind", ["t", "c", "tv", "sheet", "claim", "device"])
async def test_a_link_that_ends_in_a_full_stop_opens_the_app(plain_flet, boteco, kind):
    assert (await get(plain_flet, f"/{kind}/AAAAAAAAA.")).status_code == 404
    assert (await get(boteco, f"/{kind}/AAAAAAAAA.")).status_code == 200


async def test_pages_are_not_cross_origin_isolated(plain_flet, boteco):
    assert "Cross-Origin-Embedder-Policy" in (await get(plain_flet, "/")).headers
    assert "Cross-Origin-Embedder-Policy" not in (await get(boteco, "/")).headers
