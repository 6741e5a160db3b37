"""What can be opened over a table, and what can be done once its game is over."""

import json
from collections.abc import Iterator
from functools import partial

import flet as ft

from boteco.model import Json
from boteco_client.games.setup import Setup
from boteco_client.live.feed import Feed
from boteco_client.locales.narration import narrate
from boteco_client.screens.chat import Chat
from boteco_client.screens.replay import Replay
from boteco_client.screens.roster import Roster
from boteco_client.screens.settings import preferences
from boteco_client.screens.sheets import rules, sheet
from boteco_client.shell import Shell
from boteco_client.widgets.boxes import chalkboard
from boteco_client.widgets.controls import button, icon_button
from boteco_client.widgets.lettering import hint, text
from boteco_client.widgets.sharing import share

_LOG_LINES = 200


class TableSheets:
    def __init__(self, shell: Shell, feed: Feed, roster: Roster, setup: Setup) -> None:
        self._shell, self._feed, self._roster, self._setup = shell, feed, roster, setup
        self._chat = Chat(shell, feed.table)
        self._log: list[Json] = []
        self._replay: Replay | None = None
        self._picker: ft.FilePicker | None = None

    def show(self, name: str | None) -> None:
        self._shell.open_sheets[self._feed.table.code] = name
        self._shell.repaint()

    def unread(self) -> int:
        return self._chat.listen(self._feed.table, is_open=self._sheet == "chat")

    @property
    def _sheet(self) -> str | None:
        return self._shell.open_sheets.get(self._feed.table.code)

    def view(self) -> ft.Control | None:
        shell, t, table = self._shell, self._shell.t, self._feed.table
        close = partial(self.show, None)
        match self._sheet:
            case "chat":
                return self._chat.view(table, close)
            case "rules":
                return sheet(
                    shell,
                    t("table.rules"),
                    [
                        rules(t, table.game),
                        self._setup.form(table.options, None),
                        preferences(shell),
                    ],
                    close,
                )
            case "people":
                return sheet(shell, t("table.people"), self._people(), close)
            case "log" if self._log:
                names = [seat.name for seat in table.seats]
                lines = (
                    narrate(t, table.game, event, names)
                    for event in reversed(self._log[-_LOG_LINES:])
                )
                return sheet(
                    shell, t("table.log"), [chalkboard(*map(text, filter(None, lines)))], close
                )
            case "replay" if self._replay:
                return self._replay.view(close)
        return None

    def _people(self) -> list[ft.Control]:
        shell, t, table = self._shell, self._shell.t, self._feed.table
        has_no_result_page = table.status == "finished" and not table.seating.has_hands
        return [
            self._roster.view(table),
            hint(t("table.link_to_watch")),
            *share(t, shell.link(f"/t/{table.code}"), shell.notify),
            button(t("table.log"), lambda: shell.spawn(self._read_log())),
            *([self._rematch_button()] if has_no_result_page else []),
            *self._endings(),
            button(t("table.leave"), lambda: shell.spawn(self._leave("leave"))),
            button(t("table.forget"), lambda: shell.spawn(self._leave("forget"))),
        ]

    def _endings(self) -> Iterator[ft.Control]:
        shell, t, table = self._shell, self._shell.t, self._feed.table
        if table.status != "playing" or table.seat_of(shell.backend.uid) is None:
            return
        if table.seating.takes_bots and all(s.bot or s.away or s.out for s in table.seats):
            yield button(t("table.play_out"), lambda: shell.spawn(self._play_out()))
        if table.host == shell.backend.uid:
            yield button(t("table.call_off"), lambda: shell.spawn(self._ask("call_off")))

    async def _play_out(self) -> None:
        self.show(None)
        while (await self._ask("play_out"))["status"] != "finished":
            pass

    def afterwards(self) -> list[ft.Control]:
        shell, t, table = self._shell, self._shell.t, self._feed.table
        if table.seat_of(shell.backend.uid) is None:
            return [self._rematch_button(expand=True)] if table.rematch else []
        if not table.seating.has_hands:
            return [self._rematch_button(expand=True)]
        watch = button(t("result.replay"), lambda: shell.spawn(self._load_replay()))
        download = icon_button(
            ft.Icons.DOWNLOAD, t("result.download"), lambda: shell.spawn(self._download())
        )
        return [self._rematch_button(expand=True), watch, download]

    def _rematch_button(self, *, expand: bool = False) -> ft.Control:
        t = self._shell.t
        label = t("result.join_rematch") if self._feed.table.rematch else t("result.rematch")
        return button(
            label, lambda: self._shell.spawn(self._rematch()), primary=True, expand=expand
        )

    async def _ask(self, op: str) -> Json:
        return await self._shell.send(op, table=self._feed.table.code)

    async def _rematch(self) -> None:
        self._shell.go(f"/t/{(await self._ask('rematch'))['table']}")

    async def _leave(self, op: str) -> None:
        await self._ask(op)
        self.show(None)
        self._shell.go("/")

    async def _read_log(self) -> None:
        self._log = [{"type": "started"}, *(await self._ask("events"))["events"]]
        self.show("log")

    async def _load_replay(self) -> None:
        self._replay = self._replay or Replay(
            self._shell, self._feed.table, await self._ask("record")
        )
        self.show("replay")

    async def _download(self) -> None:
        record, table = json.dumps(await self._ask("record"), ensure_ascii=False), self._feed.table
        self._picker = self._picker or ft.FilePicker()
        name = f"{table.game}-{table.finished_at or table.updated_at:%Y-%m-%d-%H%M}.json"
        await self._picker.save_file(file_name=name, src_bytes=record.encode())
