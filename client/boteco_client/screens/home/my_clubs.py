"""My clubs, and the way to start one."""

from datetime import UTC, datetime

import flet as ft

from boteco.clubs.entry import ClubSummary
from boteco_client.session.lists import LiveList
from boteco_client.shell import Shell
from boteco_client.widgets.boxes import panel
from boteco_client.widgets.controls import button, entry
from boteco_client.widgets.lettering import heading, hint
from boteco_client.widgets.taps import Do


class MyClubs:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._clubs = shell, LiveList(shell.connection, "clubs", ClubSummary)

    async def run(self) -> None:
        await self._clubs.run()

    def view(self) -> list[ft.Control]:
        rows = list(map(self._club, self._clubs.items or ()))
        return [panel(heading(self._shell.t("club.home.mine")), *rows)] if rows else []

    def offer(self) -> ft.Control:
        t, found = self._shell.t, Do(self._shell.navigation.go, "/new/club")
        start = button(t("club.new.title"), found, icon=ft.Icons.GROUPS)
        return panel(hint(t("club.new.pitch")), start)

    def _club(self, club: ClubSummary) -> ft.Control:
        t, is_open = self._shell.t, bool(club.open_table(datetime.now(UTC)))
        about = t("club.home.open") if is_open else ", ".join(each.name for each in club.present)
        go = Do(self._shell.navigation.go, f"/c/{club.code}")
        return entry(club.title, about, go, primary=is_open)
