"""The browser's two back ends, in the hosted site's own Pyodide in Chromium, driven from a test."""

import asyncio
import json
from contextlib import contextmanager
from itertools import count

from anyio.from_thread import start_blocking_portal
from playwright.async_api import async_playwright

from boteco_client.backends.firebase.project import EMULATORS
from boteco_client.backends.firebase_errors import refusal_from_status
from boteco_client.backends.protocol import snapshot_of
from tests.support.browser import launch_options, python_worker

_DISPATCHER = """
import json
from boteco.core.errors import Refusal
from boteco_client.backends.browser import BrowserBackend
from boteco_client.backends.on_device import DeviceBackend

backends, watches = {}, {}

async def act(text):
    number, kind, action, *arguments = json.loads(text)
    fresh = BrowserBackend() if kind == "browser" else DeviceBackend(f"tab-{number}")
    backend = backends.setdefault(number, fresh)
    try:
        if action == "watch":
            watch, method, argument, options = arguments
            watches[watch], result = getattr(backend, method)(argument, **options), None
        elif action == "next":
            snapshot = await anext(watches[arguments[0]])
            result = snapshot if isinstance(snapshot, list) else snapshot.to_json()
        elif action == "stop":
            result = await watches.pop(arguments[0]).aclose()
        else:
            result = await getattr(backend, action)(*arguments)
    except Refusal as refusal:
        return json.dumps({"refusal": [refusal.status, refusal.message, refusal.code]})
    return json.dumps({"result": result, "uid": backend.uid})
"""
_numbers = count()


class RemoteBackend:
    def __init__(self, python, kind):
        self._python, self._kind, self._number, self.uid = python, kind, next(_numbers), ""

    async def _call(self, *request):
        reply = await self._python.act(json.dumps([self._number, self._kind, *request]))
        if "refusal" in reply:
            raise refusal_from_status(*reply["refusal"])
        self.uid = reply["uid"]
        return reply["result"]

    def __getattr__(self, method):
        return lambda *arguments: self._call(method, *arguments)

    def watch(self, code, **options):
        return self._stream(
            "watch", code, lambda it: snapshot_of("/hands/" * ("since" in it), it), **options
        )

    def watch_list(self, collection):
        return self._stream("watch_list", collection, list)

    async def _stream(self, method, argument, parse, **options):
        number = next(_numbers)
        await self._call("watch", number, method, argument, options)
        try:
            while True:
                yield parse(await self._call("next", number))
        finally:
            await self._call("stop", number)


class HostedPython:
    """Playwright gets a thread and a loop of its own, as each test has a new loop."""

    def __init__(self, portal, worker):
        self._portal, self._worker = portal, worker

    def new_backend(self, kind):
        return RemoteBackend(self, kind)

    async def act(self, request):
        call = "async (text) => await pyodide.globals.get('act')(text)"
        reply = self._portal.start_task_soon(self._worker.evaluate, call, request)
        return json.loads(await asyncio.wrap_future(reply))


@contextmanager
def hosted_python():
    async def start(playwright):
        browser = await playwright.chromium.launch(**launch_options())
        page = await browser.new_page(service_workers="block")
        await page.goto(f"{EMULATORS.site}/settings")
        await page.locator("#loading").wait_for(state="detached", timeout=120_000)
        worker = python_worker(page)
        await worker.evaluate("(code) => void pyodide.runPython(code)", _DISPATCHER)
        return worker

    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(async_playwright()) as playwright,
    ):
        yield HostedPython(portal, portal.call(start, playwright))
