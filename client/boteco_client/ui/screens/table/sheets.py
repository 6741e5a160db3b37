"""The sheets that open over a table. The larger ones are imported when they are opened."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import flet as ft

from boteco.core.errors import Refusal
from boteco.tables.commands import Read
from boteco_client.state.action import Action
from boteco_client.ui.screens.frames import loading_indicator
from boteco_client.ui.screens.reporting import report_table_button
from boteco_client.ui.screens.screen_guide import guide_button, screen_guide
from boteco_client.ui.screens.sharing import invite
from boteco_client.ui.screens.table.bar import sheet_bar
from boteco_client.ui.screens.table.chat import chat
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.screens.table.result import club_button, club_invitation, rematch_button
from boteco_client.ui.screens.table.roster import roster
from boteco_client.ui.screens.table_settings import clock_setting
from boteco_client.ui.widgets.containers import page, panel
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.text import muted

if TYPE_CHECKING:
    from boteco_client.ui.screens.table.look_back import LookBack
    from boteco_client.ui.screens.table.replay import Replay


class Sheets:
    def __init__(self, presenter: TablePresenter) -> None:
        self._presenter = presenter
        self._look_back: LookBack | None = None
        self._replay: Replay | None = None

    async def fetch(self, sheet: str | None) -> None:
        presenter, self._look_back = self._presenter, None
        ctx, code = presenter.ctx, presenter.table.code
        try:
            if sheet == "log" and presenter.session.views:
                from boteco_client.ui.screens.table.look_back import LookBack

                if not presenter.history.is_complete:
                    await presenter.history.complete(presenter.layout.scoring_events)
                self._look_back = LookBack(presenter)
            elif sheet == "replay":
                from boteco_client.ui.screens.table.replay import Replay

                record = Read(op="record", table=code)
                self._replay = self._replay or Replay(self._presenter, await ctx.send(record))
                ctx.changed()
                await self._replay.run()
        except Refusal:
            ctx.navigation.open_sheet(None)

    def view(self) -> ft.Control | None:
        presenter = self._presenter
        match presenter.ctx.navigation.route.sheet:
            case "chat":
                return chat(presenter)
            case "rules":
                return self._sheet("table.rules", *self._rules())
            case "people":
                return self._sheet(
                    "table.people", *self._game_actions(), roster(presenter), *self._table_actions()
                )
            case "tv" if not presenter.ctx.is_on_device:
                about = presenter.ctx.t("tv.guide.table")
                return self._sheet(
                    "tv.title", *screen_guide(presenter.ctx, presenter.table.code, about)
                )
            case "scores" if presenter.session.views:
                return self._scores()
            case "log" if self._look_back:
                return self._look_back.view()
            case "log" if presenter.session.views:
                return self._sheet("look_back.title", loading_indicator(presenter.ctx))
            case "replay" if self._replay:
                return self._replay.view()
            case "replay":
                return self._sheet("result.replay", loading_indicator(presenter.ctx))
        return None

    def _sheet(self, title: str, *controls: ft.Control) -> ft.Control:
        ctx = self._presenter.ctx
        return page(
            title, ctx.device.size[0], controls, bar=sheet_bar(self._presenter, ctx.t(title))
        )

    def _rules(self) -> list[ft.Control]:
        from boteco_client.ui.screens.learn.rules import how_to_play
        from boteco_client.ui.screens.settings.screen import preferences

        presenter = self._presenter
        house_rules = presenter.setup.form(presenter.table.options, None, presenter.player_count)
        return [
            *how_to_play(presenter.ctx.t, presenter.game),
            house_rules,
            preferences(presenter.ctx),
        ]

    def _scores(self) -> ft.Control | None:
        presenter = self._presenter
        if presenter.layout.scoring_events and not presenter.history.is_complete:
            return self._sheet("table.scores", loading_indicator(presenter.ctx))
        scores = presenter.layout.scores(presenter.scene(), presenter.history.events)
        return scores and self._sheet("table.scores", scores)

    def _game_actions(self) -> Iterator[ft.Control]:
        presenter, t, table = self._presenter, self._presenter.ctx.t, self._presenter.table
        if presenter.session.may("last_round") and not table.last_round_votes:
            ask = presenter.actions.ask_for_last_round
            yield button(t("table.last_round"), ask, icon=ft.Icons.SPORTS_SCORE)
        if table.status == "playing":
            yield from club_invitation(presenter)

    def _table_actions(self) -> Iterator[ft.Control]:
        presenter = self._presenter
        ctx = self._presenter.ctx
        t = self._presenter.ctx.t
        table = self._presenter.table
        if presenter.session.may("set_clock"):
            yield panel(
                *clock_setting(t, table.game, table.turn_seconds, presenter.actions.set_clock)
            )
        if not ctx.is_on_device:
            yield muted(t("table.link_to_watch"))
            yield from invite(ctx, table)
            yield guide_button(ctx)
        if table.status == "playing":  # The bar may have no room for these.
            sound = "table.sound_off" if ctx.device.profile.sound else "table.sound_on"
            yield button(t(sound), presenter.toggle_sound)
            yield button(t("learn.title"), Action(ctx.navigation.open_sheet, "rules"))
        if table.status != "lobby":
            yield button(t("look_back.open"), Action(ctx.navigation.open_sheet, "log"))
        if table.status == "finished" and not table.seating.has_hands:
            yield from (*rematch_button(presenter), *club_button(presenter))
        if presenter.session.may("play_out"):
            yield button(t("table.play_out"), presenter.actions.play_out)
        if presenter.session.may("call_off"):
            yield button(t("table.call_off"), presenter.actions.call_off)
        if not ctx.is_on_device and ctx.uid not in (table.owner, table.host):
            yield report_table_button(ctx, table.code)
        if table.status != "finished":
            yield button(t("table.leave"), presenter.actions.leave)
        yield button(t("table.forget"), presenter.actions.forget)
