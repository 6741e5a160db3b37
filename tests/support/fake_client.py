"""The real app on a real Flet session, with a test in the place of Flutter and the browser."""

import asyncio
import contextvars
import re
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import flet as ft
from flet.messaging.connection import Connection
from flet.messaging.protocol import MessageAction, configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet.pubsub.pubsub_hub import PubSubHub
from msgpack import packb

from boteco_client.locales import Translator
from boteco_client.ui.app import App
from boteco_client.ui.widgets.taps import SETTLING_SECONDS
from tests.support.controls import action_of, name_of, walk, words_in
from tests.support.scenes.base import name_for

SMALL_PHONE = (375, 553)
SIZES = [SMALL_PHONE, (320, 568), (360, 640), (390, 720), (740, 360), (1280, 800), (1920, 1080)]
TV_SIZES = [(1920, 1080), (1280, 720), (1024, 768), (768, 1024)]
_ENCODE = configure_encode_object_for_msgpack(ft.BaseControl)


def sizes_for(scene):
    return TV_SIZES if scene.startswith("tv_") else SIZES


class FakeSocket(Connection):
    def __init__(self, client):
        super().__init__()
        self._client, self.page_url = client, "http://boteco.test"
        self.loop = asyncio.get_running_loop()
        self.pubsubhub = PubSubHub(self.loop)

    def send_message(self, message):
        assert message.action != MessageAction.SESSION_CRASHED, message.body
        # Flet records what it has sent while it encodes the message.
        packb([message.action, message.body], default=_ENCODE)
        if message.action == MessageAction.INVOKE_METHOD:
            self.loop.call_soon(self._client.answer, self._client.session, message.body)


class FakeClient:
    def __init__(self, config, network=None, storage=None, size=SMALL_PHONE, language="en"):
        self.config, self.network, self.size, self._language = config, network, size, language
        self.storage = {} if storage is None else storage
        self.history, self.sounds, self.downloads, self.upload = [], [], {}, None
        self.session, self.page_events, self.tab_title, self.buzzes = None, {}, None, 0
        self._focused = None

    @property
    def page(self):
        return self.session.page

    @property
    def route(self):
        return self.history[-1]

    @property
    def uid(self):
        return self.app.ctx.uid

    async def open(self, route="/"):
        """Loads the page afresh."""
        await self.close()
        self.history.append(route)
        self._read_at_start = dict(self.storage)  # Flutter reads storage only once.
        self.session = Session(FakeSocket(self))
        width, height = self.size
        facts = {"route": route, "web": True, "width": width, "height": height}
        self.session.apply_patch(self.page._i, facts)
        packb(self.session.get_page_patch(), default=_ENCODE)
        await self.in_page(self._start)
        await self.wait()
        return self

    async def in_page(self, handler):
        """Runs it in the page's own context, for which any event will do."""
        self.page.on_login = handler
        await self._dispatch(self.page, "login", {"error": "", "error_description": ""})

    async def _start(self):
        async def device():
            return SimpleNamespace(locales=[SimpleNamespace(language_code=self._language)])

        self.page.get_device_info = device
        self.app = App(self.page, self.config)
        await self.app.start()

    async def reload(self):
        await self.open(self.history.pop())

    async def close(self):
        if self.session:
            await self.session.disconnect(0)
            await self._dispatch(self.page, "close")

    async def drop_socket(self, seconds):
        await self.session.disconnect(3600)
        await self.wait(seconds)
        await asyncio.create_task(self.session.connect(FakeSocket(self)))
        await self.wait()

    async def resize(self, size):
        self.size = width, height = size
        self.session.apply_patch(self.page._i, {"width": width, "height": height})
        await self._dispatch(self.page, "resize", {"width": width, "height": height})
        await self.wait(0.1)

    async def focus_tab(self):
        await self._dispatch(self.page, "app_lifecycle_state_change", {"state": "resume"})
        await self.wait()

    async def go(self, route):
        self.history.append(route)
        await self._report_route()
        await self.wait()

    async def visit(self, route, *presses):
        """Opens one of `Scenes`."""
        await self.go(route)
        for keys in presses:
            name = name_for(keys, Translator(self._language))
            await self.tap(name, then=8 if keys == "result.replay" else 1)

    async def back(self):
        self.history.pop()
        await self._report_route()
        await self.wait()

    async def wait(self, seconds=SETTLING_SECONDS + 0.3):
        await asyncio.sleep(seconds)
        drawn = (each for root in self.page.controls for each in walk(root))
        assert not [each for each in drawn if self.session.index.get(each._i) is not each]

    async def until(self, words, seconds=60):
        for _ in range(seconds * 5):
            if self.sees(words):
                return await self.wait()
            await self.wait(0.2)
        raise AssertionError(f"{words} never came: {self.words}")

    @property
    def words(self):
        return words_in(self.page.controls[0]) if self.page.controls else []

    def sees(self, words):
        pattern = words if isinstance(words, re.Pattern) else re.compile(re.escape(words))
        return any(map(pattern.search, self.words))

    def buttons(self, name):
        """Returns the tappable controls with this name. An open question hides the others."""
        everything = list(walk(self.page.controls[0]))
        top = next((each for each in everything if each.key == "question"), everything[0])
        matches = name.fullmatch if isinstance(name, re.Pattern) else name.__eq__
        return [each for each in walk(top) if action_of(each) and matches(name_of(each))]

    async def tap(self, name, then=SETTLING_SECONDS + 0.3):
        assert self.buttons(name), f"Nothing to tap called {name}: {self.words}"
        await self.touch(self.buttons(name)[0], then)

    async def touch(self, control, then=SETTLING_SECONDS + 0.3):
        """Sends the tap as Flutter does, by the control's id."""
        await self._dispatch(control, "change" if isinstance(control, ft.Switch) else "click")
        if isinstance(action := getattr(control, "action", None), ft.PickFiles):
            await self.wait()
            file = {"id": 0, "name": "deck.json", "size": 0, "bytes": self.upload}
            await self._dispatch(action.file_picker, "result", {"files": [file]})
        await self.wait(then)

    async def drag(self, name, target="drop"):
        """Drops the card of this name on the control that has that key."""
        everything, [pressed, *_] = list(walk(self.page.controls[0])), self.buttons(name)
        draggable = (each for each in everything if isinstance(each, ft.Draggable))
        source = next(each for each in draggable if any(it is pressed for it in walk(each)))
        area = next(each for each in everything if each.key == target)
        zone = next(each for each in walk(area) if isinstance(each, ft.DragTarget))
        point = {"x": 0, "y": 0}
        await self._dispatch(zone, "accept", {"src_id": source._i, "l": point, "g": point})
        await self.wait()

    async def press_key(self, *keys):
        """Enter also presses the button that the app has given the focus, as Flutter does."""
        for key in keys:
            held = dict.fromkeys(("shift", "ctrl", "alt", "meta"), False)
            await self._dispatch(self.page, "keyboard_event", {"key": key} | held)
            if key == "Enter" and (focused := self.session.index.get(self._focused)):
                await self._dispatch(focused, "click")
            await self.wait()

    async def until_drawn(self, key):
        for _ in range(500):
            if any(each.key == key for each in walk(self.page.controls[0])):
                return
            await self.wait(0.01)
        raise AssertionError(f"{key} was never drawn.")

    def field(self, label):
        fields = (each for each in walk(self.page.controls[0]) if isinstance(each, ft.TextField))
        return next(each for each in fields if each.label == label)

    async def type(self, label, text):
        field = self.field(label)
        self.session.apply_patch(field._i, {"value": text})
        await self._dispatch(field, "change", text)
        await self.wait()

    def answer(self, session, call):
        arguments, result = call.args or {}, None
        match call.name:
            case "get":
                result = self._read_at_start.get(arguments["key"])
            case "set":
                key, result = arguments["key"], True
                self.storage[key] = self._read_at_start[key] = arguments["value"]
            case "remove":
                for kept in (self.storage, self._read_at_start):
                    kept.pop(arguments["key"], None)
            case "get_keys":
                result = list(self._read_at_start)
            case "push_route":
                is_a_return = self.history[-2:-1] == [arguments["route"]]
                if is_a_return:
                    self.history.pop()
                else:
                    self.history.append(arguments["route"])
                self._route_task = asyncio.create_task(self._report_route())
            case "launch_url":
                self.handle_page_event(urlsplit(arguments["url"]))
            case "focus":
                self._focused = call.control_id
            case "capture":
                result = b"a picture"
        session.handle_invoke_method_results(call.control_id, call.call_id, result, None)

    def handle_page_event(self, url):
        """Stands in for the page's scripts."""
        details = dict(parse_qsl(url.query))
        if url.path == "save":
            self.downloads[details["name"]] = details["text"]
        elif url.path == "cue":
            self.sounds += filter(None, [details.get("sound")])
            self.buzzes += "buzz" in details
            self.tab_title = details.get("title") if "table" in details else self.tab_title
        else:
            self.page_events[url.path] = details

    async def _report_route(self):
        self.session.apply_patch(self.page._i, {"route": self.route})
        await self._dispatch(self.page, "route_change", {"route": self.route})

    async def _dispatch(self, control, event, data=None):
        work = self.session.dispatch_event(control._i, event, data)
        await asyncio.create_task(work, context=contextvars.Context())
