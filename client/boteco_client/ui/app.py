"""One open page: it joins Flet's events to the session, and runs the screen at the address."""

import asyncio
import inspect

import flet as ft

from boteco_client.platform.flet_platform import Services
from boteco_client.state.account import Account
from boteco_client.state.connection import Connection
from boteco_client.state.context import Shell, Site
from boteco_client.state.device import Device
from boteco_client.state.navigation import Navigation, Route
from boteco_client.state.push import Summons
from boteco_client.state.tasks import Tasks
from boteco_client.state.toasts import Notices
from boteco_client.ui.renderer import Painter
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import dead_end, waiting
from boteco_client.ui.screens.routes import screen_at, shell_at
from boteco_client.ui.widgets import overlays, theme
from boteco_client.ui.widgets.memo import Handler

# A browser that has just reconnected loses what it is sent before it has rebuilt its page.
_RECONNECT_SECONDS = 0.3
_DEVICE_KEY = "boteco.device"
_BACK_IN_SIGHT = (ft.AppLifecycleState.SHOW, ft.AppLifecycleState.RESUME)


class App:
    def __init__(self, page: ft.Page, site: Site) -> None:
        self._page = page
        self._painter = Painter(page, self._layers, self._crash, self._run, self._patience)
        services = self._services = Services(page)
        changed = self._painter.repaint
        device = Device(site.storage or services.preferences, changed)
        notices = Notices(device, changed)
        connection = Connection(site.backend(), site.credential_key, device, notices, changed)
        connection.identity.on_new_user = self._start_as_new_user
        self._connections, on_device = [connection], None
        if site.device_backend:
            on_device = Connection(site.device_backend(), _DEVICE_KEY, device, notices, changed)
            self._connections.append(on_device)
        navigation = Navigation(site.address or page.url or "", page.navigate, self._follow_route)
        summons = Summons(connection, device, notices, services, changed)
        account = Account(connection, on_device, site.credential_key, device, notices)
        account.on_change, account.on_leaving = self._start_afresh, self._stop_players_work
        self.shell = Shell(
            site,
            connection,
            on_device,
            account,
            device,
            navigation,
            notices,
            services,
            summons,
            changed,
        )
        self._screen: Screen | None = None
        self._route: Route | None = None
        self._is_awake = self._is_listening = False
        self._page_tasks, self._screen_tasks, self._sheet_tasks = (
            Tasks(notices.report) for _ in range(3)
        )

    async def start(self) -> None:
        page = self._page
        page.on_route_change = lambda: self._note_address()
        page.on_resize = page.on_media_change = lambda: self._measure()
        page.on_app_lifecycle_state_change = self._note_sight
        page.on_connect = self._reconnect
        # A page's state lingers long after its browser has gone, and must not go on listening.
        page.on_disconnect = lambda: self._disconnect()
        page.on_close = self._close
        page.views[0].on_confirm_pop = self._press_back
        await self._begin()

    async def _begin(self) -> None:
        shell = self.shell
        self._measure()
        shell.device.languages = shell.site.languages or await self._languages()
        await asyncio.wait([self._page_tasks.start(shell.device.sync())])
        await asyncio.wait([self._page_tasks.start(shell.account.load())])
        for connection in self._connections:
            self._page_tasks.start(connection.identity.run())
            connection.outbox.resume()
        self._page_tasks.start(shell.account.run())
        await self._services.learn_abilities(shell.device.storage)
        self._is_awake = True
        shell.navigation.start_at(self._page.route)
        self._painter.paint()
        shell.services.tell_page("painted")

    async def _languages(self) -> list[str | None]:
        info = await self._page.get_device_info()
        return [locale.language_code for locale in (info and info.locales) or ()]

    def _disconnect(self) -> None:
        self._is_awake = self._is_listening = False
        for tasks in (self._page_tasks, self._screen_tasks, self._sheet_tasks):
            tasks.cancel()
        self._services.disconnect()
        self._painter.go_dark()

    async def _reconnect(self) -> None:
        await asyncio.sleep(_RECONNECT_SECONDS)
        self._disconnect()
        self._painter.start_over()
        self._services.start_over()
        await self._begin()

    async def _close(self) -> None:
        for connection in self._connections:
            connection.outbox.drop()
            await connection.backend.close()

    def _measure(self) -> None:
        page, notch = self._page, self._page.media.padding
        width, height = page.width or 360, page.height or 740
        self.shell.device.size = width - notch.left - notch.right, height - notch.top - notch.bottom
        self.shell.changed()

    def _note_address(self) -> None:
        if self.shell.summons.is_answer(answer := Route(self._page.route).query):
            self._page.navigate(self.shell.navigation.route.address)
            self._page_tasks.start(self.shell.summons.hear(answer))
        elif self._is_awake:
            self.shell.navigation.follow(self._page.route)

    def _note_sight(self, event: ft.AppLifecycleStateChangeEvent) -> None:
        """The player may have been in another tab."""
        if event.state in _BACK_IN_SIGHT and self._is_awake:
            self._page_tasks.start(self.shell.device.sync())
            self._page_tasks.start(self.shell.account.check())

    async def _press_back(self) -> None:
        self.shell.navigation.back()
        await self._page.views[0].confirm_pop(False)

    def _follow_route(self) -> None:
        before, route = self._route, self.shell.navigation.route
        if route == before and self._is_listening:
            return
        self._route = route
        self.shell.notices.dismiss()
        self._sheet_tasks.cancel()
        if self._screen is None or before is None or route.place != before.place:
            self._screen_tasks.cancel()
            self._screen, self._is_listening = self._screen_at(route), False
            if self.shell.connection.identity.email:
                self._page_tasks.start(self.shell.account.check())
        if not self._is_listening:
            self._screen_tasks.start(self._screen.run())
            self._is_listening = True
        self._sheet_tasks.start(self._screen.visit(route.sheet))
        if not self._page.web:
            self._page.views[0].can_pop = route.parts == [""]
            self._page.update()
        self.shell.changed()

    def _screen_at(self, route: Route) -> Screen:
        if self.shell.account.blocked_by is None:
            return screen_at(self.shell, route)
        from boteco_client.ui.screens.settings.account import Blocked

        return Blocked(self.shell)

    def _start_afresh(self) -> None:
        self._route = None
        if self._is_awake:
            self._follow_route()

    def _stop_players_work(self) -> None:
        for connection in self._connections:
            connection.outbox.drop()
        self.shell.summons.hush()

    def _start_as_new_user(self) -> None:
        self.shell.connection.outbox.drop()
        self.shell.summons.hush()
        self._start_afresh()

    def _run(self, handler: Handler) -> None:
        async def run() -> None:
            if inspect.isawaitable(work := handler()):
                self.shell.changed()
                await work

        self._screen_tasks.start(run())

    def _patience(self) -> float:
        return self._screen.patience() if self._screen else 0

    def _layers(self) -> list[ft.Control]:
        shell = shell_at(self.shell, self.shell.navigation.route)
        profile, identity = shell.device.profile, shell.connection.identity
        theme.LOOK.set(theme.Look(profile.four_colors, not profile.less_motion))
        if identity.refusal:
            why = shell.t.refusal(identity.refusal)
            screen = dead_end(shell, why, shell.t("action.retry"), identity.doubt)
        else:
            screen = self._screen.view() if self._screen else waiting(shell)
        layers = [overlays.layer("screen", screen)]
        if shell.notices.question:
            layers.append(overlays.question(shell.t, shell.notices.question))
        if status := shell.connection.health.status:
            layers.append(overlays.status_sign(shell.t, status))
            if shell.connection.outbox.has_move:
                layers.append(overlays.waiting_move(shell.t))
        if shell.notices.notice:
            top = theme.BAR_HEIGHT if status else theme.GAP
            layers.append(overlays.notice(shell.notices.notice, top))
        return layers

    def _crash(self) -> list[ft.Control]:
        shell, t = self.shell, self.shell.t
        apology = dead_end(shell, t("app.crashed"), t("action.retry"), self._start_afresh)
        return [overlays.layer("screen", apology)]
