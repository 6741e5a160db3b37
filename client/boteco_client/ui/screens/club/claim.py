"""Arriving by a member's own link to a club that was imported from another installation."""

from contextlib import suppress

import flet as ft

from boteco.clubs.commands import ClaimRecord, PeekClaim
from boteco.clubs.model import ClaimPreview
from boteco.core.errors import Refusal, Unavailable
from boteco_client.backends.appearance import Appearance
from boteco_client.locales.narration import shorten_name
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.club.widgets import face
from boteco_client.ui.screens.frames import home_bar, loading_page, message_page
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, column, page, row
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.text import heading, muted, text


class ClaimScreen(Screen):
    """It waits for a tap, so that a chat's preview of the link does not use it up."""

    def __init__(self, ctx: AppContext, link: str) -> None:
        self._ctx = ctx
        self._code, _, self._key = link.partition("-")
        self._preview: ClaimPreview | None = None
        self._refusal: Refusal | None = None

    async def run(self) -> None:
        self._refusal, ask = None, PeekClaim(club=self._code, key=self._key)
        try:
            while self._preview is None:
                with suppress(Unavailable):
                    seen = await self._ctx.connection.outbox.attempt(ask)
                    self._preview = ClaimPreview.model_validate(seen)
        except Refusal as refusal:
            self._refusal = refusal

    def view(self) -> ft.Control:
        ctx, t = self._ctx, self._ctx.t
        if self._refusal is None:
            return self._offer(self._preview) if self._preview else loading_page(ctx)
        why = t.refusal(self._refusal)
        # People tap their link again, long after they have used it, to find the club.
        if self._refusal.code in ("claim_link_used", "has_a_record"):
            club = Action(ctx.navigation.go, f"/c/{self._code}")
            return message_page(ctx, why, t("claim.to_club"), club)
        return message_page(ctx, why, t("action.home"), Action(ctx.navigation.go, "/"))

    def _offer(self, preview: ClaimPreview) -> ft.Control:
        ctx, t, name = self._ctx, self._ctx.t, shorten_name(preview.name)
        facts = [t("club.board.games", count=preview.games)]
        if preview.is_admin:
            facts.append(t("club.people.admin"))
        who = column(heading(preview.name), text(" · ".join(facts)), gap=0, expand=True)
        parts = [
            heading(t("claim.title"), theme.TITLE, theme.ACCENT, centered=True),
            text(preview.title, theme.LARGE, centered=True),
            chalkboard(row(face(preview, 64), who, gap=12)),
            text(t("claim.what"), centered=True),
            muted(t("claim.only_yours", name=preview.name), centered=True),
        ]
        claim = Action(self._claim, preview)
        foot = row(button(t("claim.i_am", name=name), claim, primary=True, expand=True))
        return page("claim", ctx.device.size[0], parts, bar=home_bar(ctx, "Boteco"), foot=foot)

    async def _claim(self, preview: ClaimPreview) -> None:
        ctx = self._ctx
        answer = await ctx.send(ClaimRecord(club=self._code, key=self._key))
        if not ctx.device.appearance.name:
            ctx.device.apply_appearance(Appearance.model_validate(preview.to_json()))
        ctx.navigation.go(f"/c/{answer['club']}")
        ctx.toasts.show(ctx.t("claim.done"))
