"""A table that I am a member of. Its documents decide the screen, so a reload loses nothing."""

import json
import math
from functools import partial

import flet as ft

from boteco.games.registry import game_named
from boteco.model import Json
from boteco.tables.presence import SILENCE
from boteco_client.games.setup import setup_for
from boteco_client.live.feed import Feed
from boteco_client.locales.narration import advise, narrate
from boteco_client.screens.chat import Chat
from boteco_client.screens.frames import home_bar, title_of
from boteco_client.screens.lobby import Lobby
from boteco_client.screens.playing import Playing
from boteco_client.screens.replay import Replay
from boteco_client.screens.result import result
from boteco_client.screens.roster import Roster
from boteco_client.screens.settings import preferences
from boteco_client.screens.sheets import rules, sheet
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import chalkboard, row
from boteco_client.widgets.controls import button, icon_button
from boteco_client.widgets.lettering import hint, named, text
from boteco_client.widgets.sharing import share

_LOG_LINES = 200


class AtTable:
    def __init__(self, shell: Shell, feed: Feed) -> None:
        self._shell, self._feed, table = shell, feed, feed.table
        self.game, self.playing = table.game, Playing(shell, feed, table.game)
        self._roster, self._chat = Roster(shell, table.code), Chat(shell, table)
        self._setup = setup_for(shell, table.game)
        self._log: list[Json] = []
        self._replay: Replay | None = None
        self._picker: ft.FilePicker | None = None
        if self._is_away and table.status != "finished":
            self._roster.send("resume")

    def view(self) -> ft.Control:
        shell, feed, table = self._shell, self._feed, self._feed.table
        unread = self._chat.listen(table, is_open=self._sheet == "chat")
        if opened := self._open_sheet():
            return opened
        bar = self._bar(unread)
        if feed.playback.public is None:
            body = Lobby(shell, table, self._roster, self._setup).view(bar)
        elif self._is_over and not game_named(table.game).party:
            body = result(shell, table, self.playing.layout, self._afterwards(), bar)
        else:
            body = ft.Column([bar, self.playing.view()], key="table", spacing=0)
        layers = [ft.Container(body, key="body", left=0, top=0, right=0, bottom=0)]
        if nudge := self._nudge():
            layers.append(
                ft.Container(
                    row(nudge, centered=True), key="nudge", left=0, right=0, top=theme.BAR_HEIGHT
                )
            )
        return ft.Stack([*layers], key="at-table")

    @property
    def _sheet(self) -> str | None:
        return self._shell.open_sheets.get(self._feed.table.code)

    @property
    def _is_over(self) -> bool:
        feed = self._feed
        return feed.table.status == "finished" and not feed.playback.waiting and not feed.is_resting

    @property
    def _is_away(self) -> bool:
        return any(
            seat.away for seat in self._feed.table.seats if seat.uid == self._shell.backend.uid
        )

    def _bar(self, unread: int) -> ft.Control:
        t, table = self._shell.t, self._feed.table
        talk = ft.Icons.MARK_UNREAD_CHAT_ALT if unread else ft.Icons.CHAT_BUBBLE_OUTLINE
        tools: list[ft.Control] = [
            icon_button(
                talk,
                t("chat.title"),
                partial(self._show, "chat"),
                theme.ACCENT if unread else theme.CHALK,
            ),
            icon_button(ft.Icons.GROUP_OUTLINED, t("table.people"), partial(self._show, "people")),
            icon_button(ft.Icons.HELP_OUTLINE, t("table.rules"), partial(self._show, "rules")),
        ]
        if table.hints and table.status == "playing" and not game_named(table.game).party:
            is_my_turn = table.seat_of(self._shell.backend.uid) in table.awaited
            ask = (lambda: self._shell.spawn(self._hint())) if is_my_turn else None
            tools.insert(0, icon_button(ft.Icons.LIGHTBULB_OUTLINE, t("table.hint"), ask))
        clock: ft.Control = ft.Container()
        if table.turn_ends_at:
            left = self._feed.seconds_until(table.turn_ends_at)
            self._shell.repaint(left % 1 + 0.01 if left else 1)
            seconds = min(math.ceil(left), table.turn_seconds)
            ink = theme.DEALER_RED if seconds <= 5 else theme.ACCENT
            clock = named(
                t("table.time_left", count=seconds),
                text(t("table.seconds", count=seconds), theme.LARGE, ink, bold=True),
            )
        return home_bar(self._shell, title_of(t, table), clock, *tools)

    def _nudge(self) -> ft.Control | None:
        """A way out of waiting: for me if a bot has my seat, or for whoever has gone quiet."""
        t, table, me = self._shell.t, self._feed.table, self._shell.backend.uid
        if table.status == "finished" or table.seat_of(me) is None:
            return None
        if self._is_away:
            return button(t("table.back"), partial(self._roster.send, "resume"), primary=True)
        silent = [n for n in table.awaited if table.seats[n].uid != me]
        silent.sort(key=lambda number: table.seats[number].ready)
        is_held_up = table.public or all(seat.ready for seat in table.seats if seat.uid == me)
        if not silent or (table.turn_seconds and table.public) or not is_held_up:
            return None
        if wait := self._feed.seconds_until(table.waiting_since + SILENCE):
            self._shell.repaint(wait + 0.1)
            return None
        hand_over = partial(self._roster.send, "hand_to_bot", seat=silent[0])
        return button(
            t("table.go_on_without", name=table.seats[silent[0]].name), hand_over, primary=True
        )

    def _open_sheet(self) -> ft.Control | None:
        shell, t, table = self._shell, self._shell.t, self._feed.table
        close = partial(self._show, None)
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
                return sheet(shell, t("table.log"), [chalkboard(*map(text, lines))], close)
            case "replay" if self._replay:
                return self._replay.view(close)
        return None

    def _people(self) -> list[ft.Control]:
        shell, t, table = self._shell, self._shell.t, self._feed.table
        is_party_over = table.status == "finished" and game_named(table.game).party
        return [
            self._roster.view(table),
            hint(t("table.link_to_watch")),
            *share(t, shell.link(f"/t/{table.code}"), shell.notify),
            button(t("table.log"), lambda: shell.spawn(self._read_log())),
            *([self._rematch_button()] if is_party_over else []),
            button(t("table.leave"), lambda: shell.spawn(self._leave())),
        ]

    def _afterwards(self) -> list[ft.Control]:
        shell, t, table = self._shell, self._shell.t, self._feed.table
        if table.seat_of(shell.backend.uid) is None:
            return [self._rematch_button(expand=True)] if table.rematch else []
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

    def _show(self, name: str | None) -> None:
        self._shell.open_sheets[self._feed.table.code] = name
        self._shell.repaint()

    async def _ask(self, op: str) -> Json:
        return await self._shell.send(op, table=self._feed.table.code)

    async def _rematch(self) -> None:
        self._shell.go(f"/t/{(await self._ask('rematch'))['table']}")

    async def _hint(self) -> None:
        self._shell.notify(advise(self._shell.t, self.game, (await self._ask("hint"))["move"]))

    async def _leave(self) -> None:
        await self._ask("leave")
        self._show(None)
        self._shell.go("/")

    async def _read_log(self) -> None:
        self._log = [{"type": "started"}, *(await self._ask("events"))["events"]]
        self._show("log")

    async def _load_replay(self) -> None:
        self._replay = self._replay or Replay(
            self._shell, self._feed.table, await self._ask("record")
        )
        self._show("replay")

    async def _download(self) -> None:
        record, table = json.dumps(await self._ask("record"), ensure_ascii=False), self._feed.table
        self._picker = self._picker or ft.FilePicker()
        name = f"{table.game}-{table.updated_at:%Y-%m-%d-%H%M}.json"
        await self._picker.save_file(file_name=name, src_bytes=record.encode())
