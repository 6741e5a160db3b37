"""A table that I am a member of. Its documents decide the screen, so a reload loses nothing."""

import math
from functools import partial

import flet as ft

from boteco.tables.presence import SILENCE
from boteco_client.games.setup import setup_for
from boteco_client.live.feed import Feed
from boteco_client.locales.narration import advise
from boteco_client.screens.frames import title_of
from boteco_client.screens.lobby import Lobby
from boteco_client.screens.playing import Playing
from boteco_client.screens.result import result
from boteco_client.screens.roster import Roster
from boteco_client.screens.table_bar import table_bar
from boteco_client.screens.table_sheets import TableSheets
from boteco_client.shell import Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import row
from boteco_client.widgets.controls import button


class AtTable:
    def __init__(self, shell: Shell, feed: Feed) -> None:
        self._shell, self._feed, table = shell, feed, feed.table
        self.game, self.playing = table.game, Playing(shell, feed, table.game)
        self._roster, self._setup = Roster(shell, table.code), setup_for(shell, table.game)
        self._sheets = TableSheets(shell, feed, self._roster, self._setup)
        if self._is_away and table.status != "finished":
            self._roster.send("resume")

    def view(self) -> ft.Control:
        shell, feed, table = self._shell, self._feed, self._feed.table
        unread = self._sheets.unread()
        if opened := self._sheets.view():
            return opened
        bar = self._bar(unread)
        if feed.playback.public is None:
            body = Lobby(shell, table, self._roster, self._setup).view(bar)
        elif self._is_over and (table.seating.has_hands or table.called_off):
            body = result(shell, table, self.playing.layout, self._sheets.afterwards(), bar)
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
    def _is_over(self) -> bool:
        feed = self._feed
        return feed.table.status == "finished" and not feed.playback.waiting and not feed.is_resting

    @property
    def _is_away(self) -> bool:
        return any(
            seat.away for seat in self._feed.table.seats if seat.uid == self._shell.backend.uid
        )

    def _bar(self, unread: int) -> ft.Control:
        shell, table, seconds = self._shell, self._feed.table, None
        if table.turn_ends_at:
            left = self._feed.seconds_until(table.turn_ends_at)
            shell.repaint(left % 1 + 0.01 if left else 1)
            seconds = min(math.ceil(left), table.turn_seconds)
        has_hints = table.hints and table.status == "playing" and table.seating.takes_bots
        may_ask = has_hints and table.seat_of(shell.backend.uid) in table.awaited
        return table_bar(
            shell,
            shell.t,
            title_of(shell.t, table),
            self._sheets.show,
            has_unread=unread > 0,
            seconds_left=seconds,
            has_hints=has_hints,
            ask_for_hint=self._ask_for_hint if may_ask else None,
        )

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
        name = table.seats[silent[0]].name
        hand_over = partial(self._roster.send, "hand_to_bot", seat=silent[0], name=name)
        return button(t("table.go_on_without", name=name), hand_over, primary=True)

    def _ask_for_hint(self) -> None:
        async def tell() -> None:
            answer = await self._shell.send("hint", table=self._feed.table.code)
            self._shell.notify(advise(self._shell.t, self.game, answer["move"]))

        self._shell.spawn(tell())
