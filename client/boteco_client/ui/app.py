"""One open page. It builds the state, passes it Flet's events, and runs the current screen."""

import asyncio
import inspect

import flet as ft

from boteco_client.platform.flet_platform import FletPlatform
from boteco_client.state.account import Account
from boteco_client.state.action import Handler
from boteco_client.state.connection import Connection
from boteco_client.state.context import AppConfig, AppContext
from boteco_client.state.device import Device
from boteco_client.state.health import Status
from boteco_client.state.navigation import Navigation, Route
from boteco_client.state.push import PushSubscription
from boteco_client.state.sheet_outbox import SheetOutbox
from boteco_client.state.tasks import Tasks
from boteco_client.state.toasts import Toasts
from boteco_client.ui.renderer import Renderer
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import loading_page, message_page
from boteco_client.ui.screens.routes import context_for, screen_at
from boteco_client.ui.widgets import overlays, theme
from boteco_client.ui.widgets.memo import repaint_in
from boteco_client.ui.widgets.toasts import TOASTS, ToastState

# A browser that has just reconnected loses what it is sent before it has rebuilt its page.
_RECONNECT_SECONDS = 0.3
_DEVICE_KEY = "boteco.device"
_VISIBLE_STATES = (ft.AppLifecycleState.SHOW, ft.AppLifecycleState.RESUME)


class App:
    def __init__(self, page: ft.Page, config: AppConfig) -> None:
        self._page = page
        self._renderer = Renderer(
            page, self._layers, self._error_layers, self._run, self._paint_delay
        )
        platform = self._platform = FletPlatform(page)
        changed = self._renderer.request_paint
        device = Device(config.storage or platform.storage, changed)
        toasts = Toasts(device, changed)
        connection = Connection(config.backend(), config.credential_key, device, toasts, changed)
        connection.identity.on_new_user = self._start_as_new_user
        self._connections, on_device = [connection], None
        if config.device_backend:
            on_device = Connection(config.device_backend(), _DEVICE_KEY, device, toasts, changed)
            self._connections.append(on_device)
        navigation = Navigation(config.address or page.url or "", page.navigate, self._follow_route)
        push = PushSubscription(connection, device, toasts, platform, changed)
        account = Account(connection, on_device, config.credential_key, device, toasts)
        account.on_change, account.on_leaving = self._restart_screen, self._stop_user_work
        self.ctx = AppContext(
            config,
            connection,
            on_device,
            account,
            device,
            navigation,
            toasts,
            platform,
            push,
            SheetOutbox(connection, account, device, toasts),
            changed,
        )
        self._screen: Screen | None = None
        self._route: Route | None = None
        self._is_connected = self._is_screen_running = False
        self._page_tasks, self._screen_tasks, self._sheet_tasks = (
            Tasks(toasts.report) for _ in range(3)
        )

    async def start(self) -> None:
        page = self._page
        page.on_route_change = lambda: self._on_route_change()
        page.on_resize = page.on_media_change = lambda: self._measure()
        page.on_app_lifecycle_state_change = self._on_lifecycle_change
        page.on_keyboard_event = self._on_key
        page.on_connect = self._reconnect
        # Flet keeps a page long after its browser has gone, so it must stop listening.
        page.on_disconnect = lambda: self._disconnect()
        page.on_close = self._close
        page.views[0].on_confirm_pop = self._press_back
        await self._connect()

    async def _connect(self) -> None:
        ctx = self.ctx
        self._measure()
        ctx.device.languages = ctx.config.languages or await self._languages()
        await asyncio.wait([self._page_tasks.start(ctx.device.sync())])
        await asyncio.wait([self._page_tasks.start(ctx.account.load())])
        for connection in self._connections:
            self._page_tasks.start(connection.identity.run())
            connection.outbox.resume()
        self._page_tasks.start(ctx.account.run())
        self._page_tasks.start(ctx.sheet_outbox.run())
        await self._platform.load_capabilities(ctx.device.storage)
        self._is_connected = True
        ctx.navigation.start_at(self._page.route)
        self._renderer.paint()
        ctx.platform.notify_page("painted")

    async def _languages(self) -> list[str | None]:
        info = await self._page.get_device_info()
        return [locale.language_code for locale in (info and info.locales) or ()]

    def _disconnect(self) -> None:
        self._is_connected = self._is_screen_running = False
        for tasks in (self._page_tasks, self._screen_tasks, self._sheet_tasks):
            tasks.cancel()
        self._platform.disconnect()
        self._renderer.suspend()

    async def _reconnect(self) -> None:
        await asyncio.sleep(_RECONNECT_SECONDS)
        self._disconnect()
        self._renderer.reset()
        self._platform.reset()
        await self._connect()

    async def _close(self) -> None:
        for connection in self._connections:
            connection.outbox.stop()
            await connection.backend.close()

    def _measure(self) -> None:
        page, notch = self._page, self._page.media.padding
        width, height = page.width or 360, page.height or 740
        self.ctx.device.size = width - notch.left - notch.right, height - notch.top - notch.bottom
        if self._screen:
            self._screen.on_resize()
        self.ctx.changed()

    def _on_key(self, event: ft.KeyboardEvent) -> None:
        if event.ctrl or event.alt or event.meta or self.ctx.toasts.question or not self._screen:
            return
        if key := self._screen.on_key(event.key.removeprefix("Numpad ")):
            self._renderer.focus(key)

    def _on_route_change(self) -> None:
        if self.ctx.push.is_reply(answer := Route(self._page.route).query):
            self._page.navigate(self.ctx.navigation.route.address)
            self._page_tasks.start(self.ctx.push.handle_reply(answer))
        elif answer.get("heard") == "sound":
            self._page.navigate(self.ctx.navigation.route.address)
            self._platform.can_play_sound = answer.get("can_play") == "yes"
            self.ctx.changed()
        elif self._is_connected:
            self.ctx.navigation.on_route_change(self._page.route)

    def _on_lifecycle_change(self, event: ft.AppLifecycleStateChangeEvent) -> None:
        """The player may have been in another tab."""
        if event.state in _VISIBLE_STATES and self._is_connected:
            self._page_tasks.start(self.ctx.device.sync())
            self._page_tasks.start(self.ctx.account.check())

    async def _press_back(self) -> None:
        self.ctx.navigation.back()
        await self._page.views[0].confirm_pop(False)

    def _follow_route(self) -> None:
        before, route = self._route, self.ctx.navigation.route
        if route == before and self._is_screen_running:
            return
        self._route = route
        self.ctx.toasts.dismiss()
        self._sheet_tasks.cancel()
        if self._screen is None or before is None or route.screen != before.screen:
            self._screen_tasks.cancel()
            self._screen, self._is_screen_running = self._screen_at(route), False
            if self.ctx.connection.identity.email:
                self._page_tasks.start(self.ctx.account.check())
        if not self._is_screen_running:
            self._screen_tasks.start(self._screen.run())
            self._is_screen_running = True
        self._sheet_tasks.start(self._screen.load_sheet(route.sheet))
        if not self._page.web:
            self._page.views[0].can_pop = route.parts == [""]
            self._page.update()
        self.ctx.changed()

    def _screen_at(self, route: Route) -> Screen:
        if self.ctx.account.blocked_by is None:
            return screen_at(self.ctx, route)
        from boteco_client.ui.screens.settings.account import BlockedScreen

        return BlockedScreen(self.ctx)

    def _restart_screen(self) -> None:
        self._route = None
        if self._is_connected:
            self._follow_route()

    def _stop_user_work(self) -> None:
        for connection in self._connections:
            connection.outbox.stop()
        self.ctx.push.unsubscribe_locally()

    def _start_as_new_user(self) -> None:
        self.ctx.connection.outbox.stop()
        self.ctx.push.unsubscribe_locally()
        self._restart_screen()

    def _run(self, handler: Handler) -> None:
        async def run() -> None:
            if inspect.isawaitable(work := handler()):
                self.ctx.changed()
                await work

        self._screen_tasks.start(run())

    def _paint_delay(self) -> float:
        return self._screen.paint_delay() if self._screen else 0

    def _layers(self) -> list[ft.Control]:
        ctx = context_for(self.ctx, self.ctx.navigation.route)
        profile, identity = ctx.device.profile, ctx.connection.identity
        theme.DISPLAY_OPTIONS.set(
            theme.DisplayOptions(profile.four_colors, not profile.less_motion)
        )
        shows_connection = self._screen is None or self._screen.shows_connection
        TOASTS.set(_toast_state(ctx) if shows_connection else ToastState(ctx.toasts.message))
        if identity.refusal:
            why = ctx.t.refusal(identity.refusal)
            screen = message_page(ctx, why, ctx.t("action.retry"), identity.reauthenticate)
        else:
            screen = self._screen.view() if self._screen else loading_page(ctx)
        self._update_wake_lock()
        self._platform.set_language(ctx.t.language)
        layers = [overlays.layer("screen", screen)]
        if ctx.toasts.question:
            layers.append(overlays.question(ctx.t, ctx.toasts.question))
        return layers

    def _update_wake_lock(self) -> None:
        seconds = self._screen.seconds_to_stay_awake() if self._screen else 0
        self._platform.set_wake_lock(is_held=seconds > 0)
        if seconds:
            repaint_in(seconds)

    def _error_layers(self) -> list[ft.Control]:
        ctx, t = self.ctx, self.ctx.t
        message = message_page(ctx, t("app.crashed"), t("action.retry"), self._restart_screen)
        return [overlays.layer("screen", message)]


def _toast_state(ctx: AppContext) -> ToastState:
    t, status = ctx.t, ctx.connection.health.status
    if not status:
        return ToastState(ctx.toasts.message)
    waiting = t("status.move_waiting") if ctx.connection.outbox.has_move else ""
    words = t(f"status.{status.name.lower()}")
    return ToastState(ctx.toasts.message or waiting, words, status >= Status.SERVER_BUSY)
