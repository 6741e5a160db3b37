"""The game in progress: its layout, with speech bubbles over it."""

from collections.abc import Iterator
from typing import Any

import flet as ft

from boteco_client.state.table.banners import Banner
from boteco_client.ui.games import Scene
from boteco_client.ui.screens.table.banner import banner_height, banner_strip
from boteco_client.ui.screens.table.bar import WIDE_BAR, table_bar
from boteco_client.ui.screens.table.chat import talk_tray
from boteco_client.ui.screens.table.presenter import TablePresenter
from boteco_client.ui.widgets.cards import Piece, table_stack
from boteco_client.ui.widgets.geometry import Anchor, Box
from boteco_client.ui.widgets.memo import repaint_in
from boteco_client.ui.widgets.speech import bubble


def playing(presenter: TablePresenter) -> ft.Control:
    banner = presenter.banners.during_game()
    is_in_bar = banner is not None and not _has_room_for_strip(presenter, banner)
    strip = None if is_in_bar else banner
    scene = presenter.scene(room_taken=banner_height(strip))
    if pause := presenter.table.paused:
        repaint_in(1.01 - presenter.session.feed.seconds_since(pause.at) % 1)
    elif scene.seconds_to_interject:
        repaint_in(scene.seconds_to_interject % 1 + 0.01)
    pieces = presenter.layout.draw(scene)
    pieces += [*_bubbles(presenter, scene, pieces)]
    if presenter.ctx.navigation.route.sheet == "talk":
        pieces.append(talk_tray(presenter, scene.viewport))
    bar = table_bar(presenter, banner if is_in_bar else None)
    parts = [bar, banner_strip(scene.t, strip), table_stack(pieces, scene.viewport)]
    return ft.Column(parts, key="table", spacing=0)


def _has_room_for_strip(presenter: TablePresenter, banner: Banner) -> bool:
    """A wide screen has the banner in its top bar, and so does a phone that is short of room."""
    if presenter.ctx.device.size[0] >= WIDE_BAR:
        return False
    scene = presenter.scene(room_taken=banner_height(banner))
    is_idle = scene.me is None or presenter.session.is_away or presenter.table.paused is not None
    return is_idle or presenter.layout.fits(scene)


def _bubbles(
    presenter: TablePresenter, scene: Scene[Any, Any], pieces: list[Piece]
) -> Iterator[ft.Control]:
    anchors = {each.seat: each for each in pieces if isinstance(each, Anchor)}
    for seat, name in enumerate(scene.names):
        if latest := presenter.speech.of(seat):
            repaint_in(latest.seconds_left + 0.01)
            spoken_text = scene.t("chat.said", name=name, text=latest.words)
            anchor = anchors.get(seat, Anchor(seat, Box(0, 0, 32, 32)))
            words = latest.words if seat in anchors else spoken_text
            is_below = seat == scene.bottom and anchor.box.top > scene.viewport.height / 3
            yield bubble(
                anchor, scene.viewport, words, spoken_text, is_below=is_below or seat not in anchors
            )
