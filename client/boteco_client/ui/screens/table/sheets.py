"""What can be opened over a table."""

from collections.abc import Iterator

import flet as ft

from boteco.core.errors import Refusal
from boteco.core.models import Json
from boteco.tables.commands import Read
from boteco_client.locales.narration import narrate
from boteco_client.ui.screens.frames import not_here_yet
from boteco_client.ui.screens.learn.rules import how_to_play
from boteco_client.ui.screens.settings.screen import preferences
from boteco_client.ui.screens.sharing import invite
from boteco_client.ui.screens.table.bar import sheet_bar
from boteco_client.ui.screens.table.chat import chat
from boteco_client.ui.screens.table.controller import AtTable
from boteco_client.ui.screens.table.replay import Replay
from boteco_client.ui.screens.table.result import club_button, rematch_button
from boteco_client.ui.screens.table.roster import roster
from boteco_client.ui.widgets.containers import chalkboard, page
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.taps import Do
from boteco_client.ui.widgets.text import hint, text

_LOG_LINES = 200


class Sheets:
    def __init__(self, at: AtTable) -> None:
        self._at = at
        self._log: Json | None = None
        self._replay: Replay | None = None

    async def fetch(self, sheet: str | None) -> None:
        shell, code, self._log = self._at.shell, self._at.table.code, None
        try:
            if sheet == "log":
                self._log = await shell.send(Read(op="events", table=code))
            elif sheet == "scores" and self._at.layout.scoring_events:
                await self._keep_score()
            elif sheet == "replay":
                record = Read(op="record", table=code)
                self._replay = self._replay or Replay(self._at, await shell.send(record))
                shell.changed()
                await self._replay.run()
        except Refusal:
            shell.navigation.open(None)

    def view(self) -> ft.Control | None:
        at = self._at
        match at.shell.navigation.route.sheet:
            case "chat":
                return chat(at)
            case "rules":
                return self._sheet("table.rules", *self._rules())
            case "people":
                return self._sheet("table.people", roster(at), *self._comings_and_goings())
            case "scores" if at.session.views:
                return self._scores()
            case "log":
                return self._sheet("table.log", self._story())
            case "replay" if self._replay:
                return self._replay.view()
            case "replay":
                return self._sheet("result.replay", not_here_yet(at.shell))
        return None

    async def _keep_score(self) -> None:
        """Asks again after each round, as the table keeps only its last few events."""
        at, types = self._at, list(self._at.layout.scoring_events)
        while True:
            log = self._log = await at.shell.send(
                Read(op="events", table=at.table.code, types=types)
            )
            at.shell.changed()
            while all(
                it["n"] <= log["newest"] or it["type"] != types[-1] for it in at.table.events
            ):
                await at.session.feed.next_change(None)

    def _sheet(self, title: str, *controls: ft.Control) -> ft.Control:
        shell = self._at.shell
        return page(title, shell.device.size[0], controls, bar=sheet_bar(self._at, shell.t(title)))

    def _rules(self) -> list[ft.Control]:
        at = self._at
        house_rules = at.setup.form(at.table.options, None, at.company)
        return [*how_to_play(at.shell.t, at.game), house_rules, preferences(at.shell)]

    def _scores(self) -> ft.Control | None:
        at = self._at
        if self._log is None and at.layout.scoring_events:
            return self._sheet("table.scores", not_here_yet(at.shell))
        scores = at.layout.scores(at.scene(), self._log["events"] if self._log else [])
        return scores and self._sheet("table.scores", scores)

    def _story(self) -> ft.Control:
        at, names = self._at, [seat.name for seat in self._at.table.seats]
        if self._log is None:
            return not_here_yet(at.shell)
        latest = reversed([{"type": "started"}, *self._log["events"]][-_LOG_LINES:])
        lines = (narrate(at.shell.t, at.game, event, names) for event in latest)
        return chalkboard(*map(text, filter(None, lines)))

    def _comings_and_goings(self) -> Iterator[ft.Control]:
        at, shell, t, table = self._at, self._at.shell, self._at.shell.t, self._at.table
        if not shell.is_on_device:
            yield hint(t("table.link_to_watch"))
            yield from invite(shell, table)
        if table.status != "lobby":
            yield button(t("table.log"), Do(shell.navigation.open, "log"))
        if table.status == "finished" and not table.seating.has_hands:
            yield from (*rematch_button(at), *club_button(at))
        if at.session.may("play_out"):
            yield button(t("table.play_out"), at.errands.play_out)
        if at.session.may("call_off"):
            yield button(t("table.call_off"), at.errands.call_off)
        if table.status != "finished":
            yield button(t("table.leave"), at.errands.leave)
        yield button(t("table.forget"), at.errands.forget)
