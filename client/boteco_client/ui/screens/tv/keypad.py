"""The screen at `/tv`, which asks for a code. A remote's arrows and OK are enough to type one."""

import flet as ft

from boteco.clubs.commands import WatchClub
from boteco.core.codes import ALPHABET, CLUB_LENGTH, LENGTH
from boteco.tables.commands import Peek
from boteco_client.state.action import Action, Handler
from boteco_client.state.context import AppContext
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import home_bar
from boteco_client.ui.screens.screen_guide import tv_address
from boteco_client.ui.screens.tv.boards import code_sign
from boteco_client.ui.screens.tv.frame import Canvas
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, in_rows, page
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.text import muted, text
from boteco_client.ui.widgets.wide import magnified, side_by_side

_DELETE, _SHOW = "delete", "show"
_KEYS, _COLUMNS = (*ALPHABET, _DELETE, _SHOW), 6
_STEPS = {"Arrow Left": -1, "Arrow Right": 1, "Arrow Up": -_COLUMNS, "Arrow Down": _COLUMNS}
_LEAST_SIDE, _TWO_COLUMNS, _WIDEST = 400, 620, 700


class KeypadScreen(Screen):
    def __init__(self, ctx: AppContext) -> None:
        self._ctx, self._code = ctx, ctx.device.draft("tv code")
        self._focused: int | None = None

    def view(self) -> ft.Control:
        ctx, t = self._ctx, self._ctx.t
        canvas = Canvas.fitting(ctx.device.size, _LEAST_SIDE)
        width = ctx.device.size[0] / canvas.zoom
        is_wide = width >= _TWO_COLUMNS
        room = min(width, _WIDEST) / (2 if is_wide else 1) - 4 * theme.MARGIN
        shown = ft.Container(code_sign(t, self._code.text or "\N{EN DASH}", room, 28), height=36)
        about: list[ft.Control] = [
            text(t("tv.keypad.type"), bold=True, centered=True),
            chalkboard(shown),
        ]
        where = muted(t("tv.keypad.where", address=tv_address(ctx)), centered=True)
        pad = in_rows([self._key(each) for each in _KEYS], _COLUMNS)
        parts = [side_by_side([[*about, where], [pad]])] if is_wide else [*about, pad, where]
        drawn = page("keypad", width, parts, bar=home_bar(ctx, t("tv.title")), widest=_WIDEST)
        return magnified(drawn, ctx.device.size, canvas.zoom)

    def on_key(self, key: str) -> str | None:
        """Enter and a remote's OK press whichever key has the focus."""
        if key in _STEPS:
            place = 0 if self._focused is None else self._focused + _STEPS[key]
            self._focused = place % len(_KEYS)
            return f"key-{_KEYS[self._focused]}"
        if key == "Backspace":
            self._delete()
        elif len(key) == 1 and key.upper() in ALPHABET:
            self._type(key.upper())
            self._focused = _KEYS.index(_SHOW)
            return f"key-{_SHOW}"
        elif len(key) == 1 and key.isalnum():
            self._ctx.toasts.show(self._ctx.t("tv.keypad.not_in_codes", character=key))
        self._ctx.changed()
        return None

    def _key(self, key: str) -> ft.Control:
        t, is_whole = self._ctx.t, len(self._code.text) in (LENGTH, CLUB_LENGTH)
        press: Handler = Action(self._type, key)
        label, name = key, None
        if key == _DELETE:
            name, press = t("tv.keypad.delete"), self._delete
        elif key == _SHOW:
            label, name, press = "OK", t("tv.keypad.show"), self._show
        control = button(
            label, press, primary=key == _SHOW and is_whole, name=name, width=theme.TOUCH
        )
        if key == _DELETE:
            control.content = ft.Icon(
                ft.Icons.BACKSPACE_OUTLINED, color=theme.CHALK, semantics_label=name
            )
        control.key, control.expand = f"key-{key}", True
        return control

    def _type(self, character: str) -> None:
        self._code.replace((self._code.text + character)[:CLUB_LENGTH])

    def _delete(self) -> None:
        self._code.replace(self._code.text[:-1])

    async def _show(self) -> None:
        """It checks the code first, so that a wrong one stays here to be corrected."""
        ctx, code = self._ctx, self._code.text
        if len(code) not in (LENGTH, CLUB_LENGTH):
            ctx.toasts.show(ctx.t("tv.keypad.length", short=LENGTH, long=CLUB_LENGTH))
            return
        await ctx.send(Peek(table=code) if len(code) == LENGTH else WatchClub(club=code))
        self._code.replace()
        ctx.navigation.go(f"/tv/{code}")
