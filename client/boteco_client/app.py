"""One open page: the shell that its screens run in."""

import asyncio
import logging
import re
from contextlib import suppress
from functools import partial
from urllib.parse import parse_qsl, urlsplit

import flet as ft
from pydantic import ValidationError

from boteco.model import Json
from boteco.refusals import Refusal
from boteco_client.live import commands
from boteco_client.locales import Words, words_for
from boteco_client.painter import Painter
from boteco_client.screens.frames import dead_end, waiting
from boteco_client.screens.routes import screen_at
from boteco_client.shell import Profile, Screen, Site, Work
from boteco_client.sign_in import SignIn
from boteco_client.widgets.sounds import Sound, Sounds
from boteco_client.widgets.theme import LOOK, Look

_log = logging.getLogger(__name__)
_PROFILE_KEY = "boteco.profile"
# A browser that has just reconnected loses what it is sent before it has rebuilt its page.
_RECONNECT_SECONDS = 0.3


class App:
    def __init__(self, page: ft.Page, site: Site) -> None:
        self.site, self.backend = site, site.backend()
        self.t, self.profile = Words(), Profile()
        self.query: dict[str, str] = {}
        self.open_sheets: dict[str, str | None] = {}
        self._offline: frozenset[str] = frozenset()
        self._page = page
        self._painter = Painter(page, self._view, self._crash)
        self._screen: Screen | None = None
        self._route: str | None = None
        self._sign_in: SignIn | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    async def start(self) -> None:
        page = self._page
        ft.context.disable_auto_update()
        page.on_route_change = lambda: self._open(page.route)
        page.on_resize = lambda: self.repaint()
        page.on_connect = self._reconnect
        # A page's state lingers long after its browser has gone, and must not go on listening.
        page.on_disconnect = lambda: self._disconnect()
        page.on_close = self.backend.close
        await self._begin()

    @property
    def size(self) -> tuple[float, float]:
        notch = self._page.media.padding
        width, height = self._page.width or 360, self._page.height or 740
        return width - notch.left - notch.right, height - notch.top - notch.bottom

    def repaint(self, after: float = 0) -> None:
        self._painter.repaint(after)

    def notify(self, message: str) -> None:
        self._painter.notify(message)

    def spawn(self, work: Work, game: str | None = None) -> None:
        task = asyncio.create_task(self._guard(work, game))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def play(self, sound: Sound) -> None:
        if self.profile.sound:
            self._page.run_task(self._sounds.play, sound)

    def go(self, route: str) -> None:
        self._page.navigate(route)

    def link(self, route: str) -> str:
        opened_at = urlsplit(re.sub("^ws", "http", self._page.url or ""))
        return (self.site.address or f"{opened_at.scheme}://{opened_at.netloc}") + route

    def remember(self, **changes: object) -> None:
        self.profile = self.profile.model_copy(update=changes)
        if "notes" not in changes:
            self.t = words_for([self.profile.language, self.t.language])
            self.repaint()
        self._page.run_task(self._storage.set, _PROFILE_KEY, self.profile.model_dump_json())

    async def send(self, op: str, **fields: object) -> Json:
        await self.signed_in()
        try:
            unanswered = partial(self.show_offline, "command", is_offline=True)
            return await commands.send(self.backend, op, fields, unanswered)
        finally:
            self.show_offline("command", is_offline=False)

    def show_offline(self, cause: str, *, is_offline: bool) -> None:
        self._offline = self._offline | {cause} if is_offline else self._offline - {cause}
        self._painter.banner = self.t("app.offline") if self._offline else ""
        self.repaint()

    def _disconnect(self) -> None:
        self._suspend()
        self._painter.go_dark()

    def _suspend(self) -> None:
        self._close_screen()
        if self._sign_in is not None:
            self._sign_in.cancel()

    async def _begin(self) -> None:
        self._suspend()
        self._sign_in = None
        self.repaint()
        self._storage = ft.SharedPreferences()
        device = await self._page.get_device_info()
        with suppress(ValidationError):
            self.profile = Profile.model_validate_json(await self.recall(_PROFILE_KEY) or "{}")
        spoken = (locale.language_code for locale in (device and device.locales) or ())
        self.t, self._sounds = words_for([self.profile.language, *spoken]), Sounds()
        self._route = ""
        self._open(self._page.route)
        self._sign_in = SignIn(self)

    async def signed_in(self) -> None:
        assert self._sign_in is not None
        await self._sign_in.done()

    def _retry(self) -> None:
        self._page.run_task(self._begin)

    async def recall(self, key: str) -> str | None:
        value = await self._storage.get(key)
        return value if isinstance(value, str) else None

    async def store(self, key: str, value: str) -> None:
        await self._storage.set(key, value)

    async def _reconnect(self) -> None:
        await asyncio.sleep(_RECONNECT_SECONDS)
        self._painter.start_over()
        await self._begin()

    def _open(self, route: str) -> None:
        if self._route in (None, route):
            return
        self._close_screen()
        self._route, self.query = route, dict(parse_qsl(urlsplit(route).query))
        self._screen = screen_at(self, route)
        self.repaint()

    def _close_screen(self) -> None:
        self._screen = self._route = None
        self._offline, self._painter.banner = frozenset(), ""
        for task in self._tasks:
            task.cancel()

    async def _guard(self, work: Work, game: str | None) -> None:
        try:
            await work
        except Refusal as refusal:
            self.notify(self.t.refusal(refusal, game))
        except Exception:
            _log.exception("A screen's task failed")
            self.notify(self.t("app.crashed"))
        self.repaint()

    def _view(self) -> ft.Control:
        LOOK.set(Look(self.profile.four_colors, not self.profile.less_motion))
        if refusal := self._sign_in and self._sign_in.refusal:
            return dead_end(self, self.t.refusal(refusal), self.t("action.retry"), self._retry)
        return self._screen.view() if self._screen else waiting(self)

    def _crash(self) -> ft.Control:
        return dead_end(self, self.t("app.crashed"), self.t("action.retry"), self._retry)
