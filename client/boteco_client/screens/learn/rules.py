"""How to play: a few pictures, the game's words, and then the rules in full."""

import flet as ft

from boteco_client.games import has_guide, lessons_for, terms_for
from boteco_client.locales import Words
from boteco_client.screens.frames import back_bar
from boteco_client.screens.learn.offer import guide_button
from boteco_client.shell import Screen, Shell
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import chalkboard, column, page, panel, row
from boteco_client.widgets.drawing import drawing
from boteco_client.widgets.lettering import heading, text


class HowToPlay(Screen):
    def __init__(self, shell: Shell, game: str) -> None:
        self._shell, self._game = shell, game

    def view(self) -> ft.Control:
        shell, t, game = self._shell, self._shell.t, self._game
        guided = row(guide_button(shell, game, t("learn.guided"), primary=True))
        return page(
            "how-to-play",
            shell.device.size[0],
            how_to_play(t, game),
            bar=back_bar(shell, f"{t(f'{game}.title')}: {t('learn.title')}"),
            foot=guided if has_guide(game) else None,
        )


def how_to_play(t: Words, game: str) -> list[ft.Control]:
    lessons = (
        column(drawing(picture, height=84), text(t(key)))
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
