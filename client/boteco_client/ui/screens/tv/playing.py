"""A game on a shared screen: the felt, and beside or below it the turn, the clock and the news."""

from typing import Any

import flet as ft

from boteco_client.locales.narration import shorten_name
from boteco_client.state.table.banners import Banner, pause_banner, vote_banner
from boteco_client.ui.games import Scene
from boteco_client.ui.screens.sharing import qr_code
from boteco_client.ui.screens.table.clock import clock, repaint_for_timers, seconds_left
from boteco_client.ui.screens.table.speakers import latest_bubbles, speaker_marks, speech_bubble
from boteco_client.ui.screens.tv.boards import code_sign
from boteco_client.ui.screens.tv.frame import TOOLS_WIDTH, Canvas, toast_in, tools
from boteco_client.ui.screens.tv.presenter import TvPresenter
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import table_stack
from boteco_client.ui.widgets.containers import column, row
from boteco_client.ui.widgets.felt import placeholder, positioned
from boteco_client.ui.widgets.geometry import Box, Viewport
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.text import fitted_text, semantics

_WIDE_ASPECT, _SIDE_SHARE, _LEAST_SIDE_HEIGHT = 1.6, 0.23, 360
_STRIP_HEIGHT, _CLOCK_WIDTH, _LEAST_WIDTH_FOR_ONE_STRIP = 50, 70, 560


def playing(presenter: TvPresenter) -> ft.Control:
    session = presenter.session
    canvas = Canvas.fitting(presenter.ctx.device.size, presenter.layout.tv_height)
    whole, has_cloth = canvas.box, session.table.seating.has_hands
    has_side = (
        has_cloth
        and whole.width > _WIDE_ASPECT * whole.height
        and whole.height > _LEAST_SIDE_HEIGHT
    )
    if has_side:
        felt, rest = whole.split_across((1 - _SIDE_SHARE) * whole.width)
    else:
        strips = 1 if whole.width >= _LEAST_WIDTH_FOR_ONE_STRIP else 2
        felt, rest = whole.split(whole.height - strips * _STRIP_HEIGHT)
    scene = presenter.scene(Viewport(felt.width, felt.height))
    repaint_for_timers(session, scene)
    pieces = presenter.layout.draw_felt(scene, Box(0, 0, felt.width, felt.height))
    table = table_stack([*pieces, *speaker_marks(presenter.speech, pieces)], scene.viewport)
    parts = (_side if has_side else _strip)(presenter, scene, rest)
    return canvas.show("table", [positioned("felt", felt, table), *parts])


def _side(presenter: TvPresenter, scene: Scene[Any, Any], box: Box) -> list[ft.Control]:
    ctx, code, banner = presenter.ctx, presenter.session.code, _banner(presenter)
    box = box.split_across(theme.GAP)[1]
    top, rest = box.split(theme.TOUCH)
    timer, corner = top.split_across(top.width - TOOLS_WIDTH)
    turn, rest = rest.split(0.27 * rest.height)
    news, rest = rest.split(0.36 * rest.height)
    said, foot = rest.split(0.44 * rest.height)
    link = ctx.navigation.link(f"/t/{code}")
    qr = row(qr_code(ctx, link, foot.height - 24), centered=True)
    invitation = column(qr, code_sign(scene.t, code, foot.width, 17), gap=2)
    return [
        _clock(presenter, timer),
        tools(ctx, corner),
        _banner_box(banner, turn) if banner else _turn(scene, turn),
        positioned("news", news, _commentary(presenter, scene, news)),
        positioned("said", said, toast_in(said.inset(0, 2)) or _speech(presenter, scene, said)),
        positioned("invitation", foot, invitation),
    ]


def _strip(presenter: TvPresenter, scene: Scene[Any, Any], box: Box) -> list[ft.Control]:
    banner = _banner(presenter)
    if banner and banner.seconds is not None:  # There is no room to say who may end a pause.
        banner = banner._replace(detail="")
    if box.height > _STRIP_HEIGHT:
        news, rest = box.split(_STRIP_HEIGHT)
    else:
        spare = box.width - _CLOCK_WIDTH - TOOLS_WIDTH
        news, rest = box.split_across(spare * (0.55 if banner else 1))
    notice, rest = rest.split_across(rest.width - _CLOCK_WIDTH - TOOLS_WIDTH)
    timer, corner = rest.split_across(_CLOCK_WIDTH)
    news = news.inset(2, 2)
    message = toast_in(news) or _speech(presenter, scene, news)
    return [
        positioned("news", news, message or _commentary(presenter, scene, news)),
        _banner_box(banner, notice) if banner else placeholder("turn", notice),
        _clock(presenter, timer),
        tools(presenter.ctx, corner),
    ]


def _banner(presenter: TvPresenter) -> Banner | None:
    t, session = presenter.ctx.t, presenter.session
    is_last_round = session.table.last_round and not session.is_over
    last_round = Banner(t("banner.last_round")) if is_last_round else None
    return pause_banner(t, session) or vote_banner(t, session.table) or last_round


def _banner_box(banner: Banner, box: Box) -> ft.Control:
    box, title = box.inset(0, 2), banner.title
    if banner.seconds is not None:
        title = f"{title} {banner.seconds // 60}:{banner.seconds % 60:02}"
    top, bottom = box.inset(4, 1).split(box.height * (0.48 if banner.detail else 0.9))
    lines = [fitted_text(title, *top[2:], theme.ACCENT, largest=22, bold=True, centered=True)]
    if banner.detail:
        lines.append(fitted_text(banner.detail, *bottom[2:], largest=14, centered=True))
    spoken_text = "\n".join(filter(None, [banner.title, banner.detail]))
    shown = positioned("turn", box, semantics(spoken_text, column(*lines, gap=0), live=True))
    shown.bgcolor, shown.border_radius = theme.FELT_EDGE, theme.GAP
    shown.padding = ft.Padding.symmetric(horizontal=4)
    return shown


def _clock(presenter: TvPresenter, box: Box) -> ft.Control:
    return positioned("clock", box, clock(presenter.ctx.t, seconds_left(presenter.session), 24))


def _turn(scene: Scene[Any, Any], box: Box) -> ft.Control:
    if not scene.public.turn:
        return placeholder("turn", box)
    seat = scene.seats[scene.public.turn[0]]
    words = scene.t("table.their_turn", name=shorten_name(seat.name))
    line = fitted_text(
        words, box.width, box.height / 2, theme.ACCENT, largest=22, bold=True, centered=True
    )
    face = row(avatar(seat, box.height / 2 - 4), centered=True)
    return positioned("turn", box, column(face, line, gap=2))


def _commentary(presenter: TvPresenter, scene: Scene[Any, Any], box: Box) -> ft.Control:
    """At a party it would only repeat the card. Anyone may join one, so the code is shown."""
    if not presenter.session.table.seating.has_hands:
        return code_sign(scene.t, presenter.session.code, box.width, 22)
    words = presenter.layout.commentary(scene)
    line = fitted_text(words, box.width, box.height, largest=20, centered=True)
    return semantics(words, line, live=True)


def _speech(presenter: TvPresenter, scene: Scene[Any, Any], box: Box) -> ft.Control | None:
    if not (latest := latest_bubbles(presenter.speech, len(scene.seats))):
        return None
    return speech_bubble(scene, *latest[-1], box.width, box.height - 4, 20)
