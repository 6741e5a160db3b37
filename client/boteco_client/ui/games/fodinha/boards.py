"""The panels beside the player's seat: the vira with its manilha, and the round's figures."""

import flet as ft

from boteco.games.cards import Card, rank_of
from boteco.games.fodinha.tricks import manilhas
from boteco.games.fodinha.views import Private, Public
from boteco_client.locales import Translator
from boteco_client.state.action import Handler
from boteco_client.ui.games import Scene
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import Piece, card_image, card_strip
from boteco_client.ui.widgets.containers import row
from boteco_client.ui.widgets.controls import pressable
from boteco_client.ui.widgets.felt import positioned
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.text import fitting_size, heading, semantics, text

_GAP, _WIDEST = 6, 124


def boards(scene: Scene[Public, Private], felt: Box, mine: Box, scale: float) -> list[Piece]:
    t, public = scene.t, scene.public
    if not public.round:
        return []
    width = min(mine.left - felt.left - _GAP - 3, _WIDEST * scale)
    left, right = (
        Box(x, mine.top, width, mine.height) for x in (mine.left - width - _GAP, mine.right + _GAP)
    )
    lines = (
        t("fodinha.total_bid", count=sum(bid or 0 for bid in public.bids)),
        t("fodinha.round", round=public.round, cards=t("table.cards", count=public.hand_size)),
        _next(t, public),
    )
    return [
        _manilha_board(t, left, scale, public.vira),
        _round_board(t, right, scale, lines, scene.show_scores),
    ]


def _next(t: Translator, public: Public) -> str:
    size, other = public.next_hand_size, public.next_hand_size_if_out
    if size is None:
        return t("fodinha.last_round") if public.points or public.last_round else ""
    if other is None:
        return t("fodinha.next_hand", count=size)
    return t("fodinha.next_hand_either", count=size, other=other)


@memoized
def _manilha_board(t: Translator, box: Box, scale: float, vira: Card | None) -> ft.Control:
    label, cards = text(t("fodinha.manilha"), 12 * scale, theme.CHALK_DIM, lines=1), manilhas(vira)
    if vira is None:
        spoken_text = t("fodinha.fixed_manilhas", cards=t.cards(cards))
        shown = _stacked(label, card_strip(cards, 33 * scale))
    else:
        rank = rank_of(cards[0])
        spoken_text = t("fodinha.vira_is", vira=t.card(vira), manilha=t(f"rank.{rank}"))
        turned_up = _stacked(
            text(t("fodinha.vira"), 11 * scale, theme.CHALK_DIM), card_image(vira, 26 * scale)
        )
        manilha = _stacked(label, heading(rank, 27 * scale, theme.ACCENT))
        shown = row(turned_up, manilha, gap=box.width / 10, centered=True)
    return _board("vira", box, semantics(spoken_text, shown))


@memoized
def _round_board(
    t: Translator, box: Box, scale: float, lines: tuple[str, str, str], show_scores: Handler | None
) -> ft.Control:
    def line(words: str, largest: float, color: str, *, bold: bool = False) -> ft.Control:
        size = fitting_size(words, box.width - 2, largest * scale, 9)
        return text(words, size, color, bold=bold, lines=1)

    total, this_round, coming = lines
    face = _stacked(
        line(total, 14, theme.ACCENT, bold=True),
        line(this_round, 12, theme.CHALK),
        line(coming, 12, theme.CHALK_DIM),
    )
    spoken_text = ". ".join(filter(None, [this_round, total, coming]))
    if show_scores is None:
        return _board("round", box, semantics(spoken_text, face))
    name = f"{spoken_text}. {t('table.scores')}"
    board = _board("round", box, pressable(face, name, show_scores, subject="scores"))
    board.alignment = None
    return board


def _board(key: str, box: Box, content: ft.Control) -> ft.Container:
    board = positioned(key, box, content)
    board.bgcolor, board.border_radius = theme.WOOD, box.height / 6
    return board


def _stacked(*lines: ft.Control) -> ft.Control:
    centered = ft.CrossAxisAlignment.CENTER
    return ft.Column(list(lines), spacing=0, tight=True, horizontal_alignment=centered)
