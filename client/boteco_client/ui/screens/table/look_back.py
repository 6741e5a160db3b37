"""Looking back at earlier tricks and rounds. It is a page of its own, with nothing to play."""

import flet as ft

from boteco_client.state.action import Action
from boteco_client.state.table.event_history import split_rounds
from boteco_client.ui.screens.table.bar import sheet_bar
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import page, row
from boteco_client.ui.widgets.controls import icon_button
from boteco_client.ui.widgets.text import muted, semantics, text


class LookBack:
    """It shows the game as it was when it opened, so that nothing moves while it is read."""

    def __init__(self, presenter: TablePresenter) -> None:
        self._presenter, self._scene, self._ago = presenter, presenter.scene(), 0
        self._rounds = split_rounds(presenter.history.events, presenter.layout.ends_round)

    def view(self) -> ft.Control:
        presenter, t, ago = self._presenter, self._presenter.ctx.t, self._ago
        shown = presenter.layout.past_round(self._scene, self._rounds[-1 - ago], ago)
        return page(
            "look-back",
            presenter.ctx.device.size[0],
            shown or [muted(t("look_back.nothing"), centered=True)],
            bar=sheet_bar(presenter, t("look_back.title")),
            foot=self._pager() if len(self._rounds) > 1 else None,
            stays_at_end=not ago,
        )

    def _pager(self) -> ft.Control:
        t, ago = self._presenter.ctx.t, self._ago
        earlier = Action(self._show, ago + 1) if ago + 1 < len(self._rounds) else None
        later = Action(self._show, ago - 1) if ago else None
        when = t("look_back.ago", count=ago) if ago else t("look_back.latest")
        label = text(when, color=theme.ACCENT, bold=True, centered=True)
        return row(
            icon_button(ft.Icons.CHEVRON_LEFT, t("look_back.earlier"), earlier),
            semantics(when, label, live=True, expand=True),
            icon_button(ft.Icons.CHEVRON_RIGHT, t("look_back.later"), later),
        )

    def _show(self, ago: int) -> None:
        self._ago = ago
