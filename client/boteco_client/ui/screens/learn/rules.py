"""How to play: a few pictures, the game's words, and then the rules in full."""

from collections.abc import Iterator
from urllib.parse import urlencode

import flet as ft

from boteco_client.locales import Translator
from boteco_client.state.action import Action
from boteco_client.state.context import AppContext
from boteco_client.ui.games import has_guide, lessons_for, terms_for
from boteco_client.ui.screens.base import Screen
from boteco_client.ui.screens.frames import back_bar
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import chalkboard, column, panel, row
from boteco_client.ui.widgets.controls import button, icon_button
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.text import heading, text
from boteco_client.ui.widgets.wide import wide_page


class HowToPlayScreen(Screen):
    def __init__(self, ctx: AppContext, game: str) -> None:
        self._ctx, self._game = ctx, game

    def view(self) -> ft.Control:
        ctx, t, game = self._ctx, self._ctx.t, self._game
        guided = row(guide_button(ctx, game, t("learn.guided"), primary=True))
        lessons, words, in_full = how_to_play(t, game)
        return wide_page(
            "how-to-play",
            ctx.device.size,
            [[lessons, words, in_full]],
            [[lessons], [words, in_full]],
            [[lessons], [words], [in_full]],
            bar=back_bar(ctx, f"{t(f'{game}.title')}: {t('learn.title')}"),
            foot=guided if has_guide(game) else None,
        )


def how_to_play(t: Translator, game: str) -> list[ft.Control]:
    lessons = (
        column(svg_image(picture, height=84), text(t(key)))
        for key, picture in lessons_for(game).items()
    )
    paragraphs = (each.replace("\n", " ") for each in t(f"{game}.rules").strip().split("\n\n"))
    return [
        panel(*lessons),
        chalkboard(heading(t("learn.words")), *(_definition(t(key)) for key in terms_for(game))),
        panel(heading(t("learn.in_full")), *map(text, paragraphs)),
    ]


def _definition(line: str) -> ft.Control:
    term, _, meaning = line.partition(": ")
    words = column(text(term.strip(), color=theme.ACCENT, bold=True), text(meaning), gap=0)
    return ft.MergeSemantics(words)


def guide_offer(ctx: AppContext, game: str) -> Iterator[ft.Control]:
    if not ctx.device.profile.knows_of_guide and has_guide(game):
        decline = Action(ctx.device.update_profile, knows_of_guide=True)
        yield row(
            guide_button(ctx, game, ctx.t("learn.offer")),
            icon_button(ft.Icons.CLOSE, ctx.t("learn.decline"), decline),
            gap=4,
        )


def guide_button(ctx: AppContext, game: str, label: str, *, primary: bool = False) -> ft.Control:
    icon = ft.Icons.SCHOOL_OUTLINED
    return button(label, Action(_begin, ctx, game), primary=primary, icon=icon, expand=True)


def _begin(ctx: AppContext, game: str) -> None:
    ctx.device.update_profile(knows_of_guide=True)
    match ctx.navigation.route.screen:
        case ["t", code]:
            ctx.navigation.go(f"/guided/{game}?{urlencode({'table': code})}")
        case _:
            ctx.navigation.go(f"/guided/{game}")
