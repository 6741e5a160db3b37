"""One table's link: an invitation, or else the table itself for as long as I am a member."""

import flet as ft
from pydantic import ValidationError

from boteco.model import Json
from boteco.refusals import Forbidden, Refusal
from boteco.tables.codes import parse_code
from boteco_client.live.feed import Feed
from boteco_client.screens.at_table import AtTable
from boteco_client.screens.frames import dead_end, outdated, waiting
from boteco_client.screens.invitation import Invitation
from boteco_client.shell import Shell


class TableScreen:
    def __init__(self, shell: Shell, typed_code: str) -> None:
        self._shell, self._typed_code = shell, typed_code
        self._at_table: AtTable | None = None
        self._follow()

    def view(self) -> ft.Control:
        shell, feed, t = self._shell, self._feed, self._shell.t
        if self._refusal is not None and self._refusal.code == "newer_format":
            return outdated(shell, f"/t/{parse_code(self._typed_code)}")
        if self._refusal is not None:
            return dead_end(
                shell, t.refusal(self._refusal), t("action.home"), lambda: shell.go("/")
            )
        if self._invitation is not None:
            return self._invitation.view()
        if feed is None or feed.playback.table is None:
            return waiting(shell)
        if self._at_table is None or self._at_table.game != feed.table.game:
            self._at_table = AtTable(shell, feed)
        try:
            return self._at_table.view()
        except ValidationError:  # A view that a later release has changed.
            return outdated(shell, f"/t/{feed.table.code}")

    def _follow(self) -> None:
        self._feed: Feed | None = None
        self._invitation: Invitation | None = None
        self._refusal: Refusal | None = None
        self._at_table = None
        self._shell.spawn(self._run_feed())

    async def _run_feed(self) -> None:
        shell = self._shell
        try:
            code = parse_code(self._typed_code)
            await shell.signed_in()
            self._feed = Feed(
                shell.backend, code, pause_after=self._pause_after, changed=self._changed
            )
            await self._feed.run()
        except Forbidden:
            self._invitation = Invitation(shell, code, on_joined=self._follow)
        except Refusal as refusal:
            self._refusal = refusal

    def _changed(self) -> None:
        self._shell.show_offline("listener", is_offline=bool(self._feed and self._feed.is_offline))

    def _pause_after(self, event: Json) -> float:
        pauses = self._at_table.playing.layout.pauses if self._at_table else {}
        return pauses.get(event["type"], 0.5) * self._shell.site.pace
