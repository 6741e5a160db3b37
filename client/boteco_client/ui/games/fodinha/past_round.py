"""One round, for looking back: who bid what, and every trick as pictures."""

import flet as ft

from boteco.games.fodinha.tricks import SeatCard, manilhas
from boteco.games.fodinha.views import Private, Public
from boteco_client.locales.narration import shorten_name
from boteco_client.ui.games import Scene
from boteco_client.ui.games.fodinha import tokens
from boteco_client.ui.games.fodinha.rounds import PlayedTrick, Round
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.card_art import ASPECT
from boteco_client.ui.widgets.cards import card_image
from boteco_client.ui.widgets.containers import chalkboard, column, panel, row, wrapped
from boteco_client.ui.widgets.geometry import Box
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.text import heading, semantics, text

_CARD_WIDTH, _CELL_WIDTH = 46, 64


def past_round(scene: Scene[Public, Private], played: Round, number: int) -> list[ft.Control]:
    t = scene.t
    title = t("fodinha.round", round=number, cards=t("table.cards", count=played.cards))
    dealt = t("fodinha.dealt_by", name=scene.names[played.dealer])
    top: list[ft.Control] = [column(heading(title), text(dealt), gap=0, expand=True)]
    if played.vira:
        vira = _cell(card_image(played.vira, _CARD_WIDTH - 10), t("fodinha.vira"))
        top.append(semantics(f"{t('fodinha.vira')}: {t.card(played.vira)}", vira))
    bids = [_bid(scene, seat, bid, played.tricks[seat]) for seat, bid in played.bids.items()]
    # The cards of a very long game's first rounds are no longer sent.
    shown = [(n, trick) for n, trick in enumerate(played.played, 1) if trick.cards]
    return [
        panel(row(*top), *([wrapped(*bids)] if bids else [])),
        *(_trick(scene, played, n, trick) for n, trick in shown),
    ]


def _bid(scene: Scene[Public, Private], seat: int, bid: int, tricks: int) -> ft.Control:
    figures = row(avatar(scene.seats[seat], 26), text(f"{tricks}/{bid}", bold=True), gap=3)
    figures.tight = True
    spoken_text = f"{scene.names[seat]}, {scene.t('fodinha.tally', count=bid, tricks=tricks)}"
    return semantics(spoken_text, _cell(figures, scene.names[seat], _CELL_WIDTH + 12))


def _trick(
    scene: Scene[Public, Private], played: Round, number: int, trick: PlayedTrick
) -> ft.Control:
    t = scene.t

    def card(each: SeatCard) -> ft.Control:
        is_manilha = each.card in manilhas(played.vira)
        layers = [card_image(each.card, _CARD_WIDTH, is_manilha=is_manilha)]
        if each.seat == trick.taker:
            corner = tokens.corner_of(Box(0, 0, _CARD_WIDTH, _CARD_WIDTH * ASPECT))
            layers.append(crown := svg_image(tokens.CROWN, corner.width))
            crown.left, crown.top = corner.left, corner.top
        face = ft.Stack(
            layers,
            width=_CARD_WIDTH,
            height=_CARD_WIDTH * ASPECT,
            clip_behavior=ft.ClipBehavior.NONE,
        )
        name = scene.names[each.seat]
        return semantics(t("fodinha.card_of", name=name, card=t.card(each.card)), _cell(face, name))

    if trick.taker is None:
        title = t("fodinha.past_tie", number=number)
    else:
        title = t("fodinha.past_trick", number=number, name=scene.names[trick.taker])
    return chalkboard(text(title, color=theme.ACCENT, bold=True), wrapped(*map(card, trick.cards)))


def _cell(picture: ft.Control, name: str, width: float = _CELL_WIDTH) -> ft.Control:
    label = text(shorten_name(name), theme.SMALL - 1, lines=1, centered=True)
    centered = ft.CrossAxisAlignment.CENTER
    return ft.Column(
        [picture, label], spacing=2, width=width, horizontal_alignment=centered, tight=True
    )
