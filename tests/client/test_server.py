"""The server's end of a page's socket."""

import asyncio

import msgpack
from flet_web.fastapi.flet_app_manager import app_manager

from boteco_client import server
from boteco_client.state.context import Site

SOCKET = {"type": "websocket", "path": "/ws", "headers": [], "query_string": b""}
GREETING = b"\0" + msgpack.packb([1, {"session_id": "", "page_name": "", "page": {"route": "/"}}])


async def test_a_paint_as_the_socket_closes_is_dropped(monkeypatch):
    pages, sent = [], asyncio.Queue()
    events = [
        {"type": "websocket.connect"},
        {"type": "websocket.receive", "bytes": GREETING},
        {"type": "websocket.disconnect", "code": 1001},
    ]

    class Blank:
        def __init__(self, page, _site):
            pages.append(page)

        async def start(self):
            pass

    async def receive():
        await asyncio.sleep(0.01)
        return events.pop(0)

    async def paint_before_the_page_is_told(*_):
        pages[0].title = "Too late"
        pages[0].update()

    monkeypatch.setattr(server, "App", Blank)
    monkeypatch.setattr(app_manager, "disconnect_session", paint_before_the_page_is_told)
    await server.web_app(Site(list, "test"))(dict(SOCKET), receive, sent.put)
    assert pages[0].title == "Too late" and sent.qsize() == 2  # Its acceptance, and the page.
