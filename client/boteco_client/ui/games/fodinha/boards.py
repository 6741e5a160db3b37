"""The panels beside the player's seat: the pack with its vira, and the round's summary."""

import flet as ft

from boteco.games.cards import Card, rank_of
from boteco.games.fodinha.tricks import manilhas
from boteco.games.fodinha.views import Private, Public
from boteco_client.locales import Translator
from boteco_client.state.action import Handler
from boteco_client.ui.games import Scene
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import Piece, Sprite, card_strip
from boteco_client.ui.widgets.controls import pressable
from boteco_client.ui.widgets.felt import positioned, positioned_text
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.memo import memoized
from boteco_client.ui.widgets.text import heading, semantics, text


def boards(scene: Scene[Public, Private], felt: Box, mine: Box) -> list[Piece]:
    public, scale = scene.public, scene.viewport.scale
    if not public.round:
        return []
    width = min(mine.left - felt.left - 9, 130 * scale)
    left, right = (
        Box(x, mine.top - 3, width, mine.height + 6)
        for x in (mine.left - width - 5, mine.right + 5)
    )
    lines = _round(scene.t, public), _next(scene.t, public), _balance(scene.t, public)
    return [*_pack(scene, left), _round_board(scene.t, right, scale, lines, scene.show_scores)]


def _pack(scene: Scene[Public, Private], box: Box) -> list[Piece]:
    t, public, scale = scene.t, scene.public, scene.viewport.scale
    board = _manilha_board(t, box, scale, public.vira)
    if public.vira is None:
        return [board]
    vira = Box(box.left + 4, box.top - 8 * scale, 35 * scale, 49 * scale)
    pack = Box(vira.left + 17 * scale, vira.top + 5 * scale, 31 * scale, 43.4 * scale)
    label = Box(vira.left, vira.bottom + scale, 40 * scale, 13 * scale)
    return [
        board,
        Sprite(f"vira-{public.round}", public.vira, vira, origin=pack),
        Sprite("pack", None, pack),
        positioned_text("vira-label", label, t("fodinha.vira"), theme.CHALK_DIM),
    ]


def _round(t: Translator, public: Public) -> str:
    return t("fodinha.round", round=public.round)


def _next(t: Translator, public: Public) -> str:
    if public.next_hand_size is None:
        return t("fodinha.last_round") if public.points or public.last_round else ""
    return t("fodinha.next_hand", count=public.next_hand_size)


def _balance(t: Translator, public: Public) -> str:
    over = sum(bid or 0 for bid in public.bids) - public.hand_size
    if not over:
        return t("fodinha.even")
    return t("fodinha.over", count=over) if over > 0 else t("fodinha.short", count=-over)


@memoized
def _manilha_board(t: Translator, box: Box, scale: float, vira: Card | None) -> ft.Control:
    label, cards = text(t("fodinha.manilha"), 12 * scale, theme.CHALK_DIM, lines=1), manilhas(vira)
    if vira is None:
        spoken_text = t("fodinha.fixed_manilhas", cards=t.cards(cards))
        return _board(
            "vira", box, semantics(spoken_text, _stacked(label, card_strip(cards, 34 * scale)))
        )
    rank = rank_of(cards[0])
    spoken_text = t("fodinha.vira_is", vira=t.card(vira), manilha=t(f"rank.{rank}"))
    board = _board(
        "vira",
        box,
        semantics(spoken_text, _stacked(label, heading(rank, 24 * scale, theme.ACCENT))),
    )
    board.padding = ft.Padding(left=54 * scale)
    return board


@memoized
def _round_board(
    t: Translator, box: Box, scale: float, lines: tuple[str, str, str], show_scores: Handler | None
) -> ft.Control:
    number, coming, balance = lines
    face = _stacked(
        text(balance, 17 * scale, theme.ACCENT, bold=True, lines=1),
        text(f"{number}\n{coming}".strip(), 12 * scale, theme.CHALK_DIM, lines=2, centered=True),
    )
    spoken_text = t("fodinha.round_is", round=number, coming=coming, balance=balance)
    if show_scores is None:
        return _board("round", box, semantics(spoken_text, face))
    board = _board("round", box, pressable(face, spoken_text, show_scores, subject="scores"))
    board.alignment = None
    return board


def _board(key: str, box: Box, content: ft.Control) -> ft.Container:
    board = positioned(key, box, content)
    board.bgcolor, board.border_radius = theme.WOOD, 10
    return board


def _stacked(*lines: ft.Control) -> ft.Control:
    centered = ft.CrossAxisAlignment.CENTER
    return ft.Column(list(lines), spacing=0, tight=True, horizontal_alignment=centered)
