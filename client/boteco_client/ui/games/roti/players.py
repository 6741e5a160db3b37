"""Who is at the party, who is away, and whose turn it is."""

from itertools import accumulate

import flet as ft

from boteco.games.game import PrivateView
from boteco.games.roti.views import Public
from boteco_client.locales.narration import shorten_name
from boteco_client.ui.games import Scene
from boteco_client.ui.games.roti.measuring import text_width
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.avatars import avatar_art
from boteco_client.ui.widgets.containers import row
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.text import semantics, text

FACES_HEIGHT, AWAY_HEIGHT, TURN_HEIGHT = 52, 20, 32
_FACE, _NARROWEST, _WIDEST, _COUNTER = 30, 44, 88, 36
_AWAY_OPACITY = 0.4


def faces(scene: Scene[Public, PrivateView], width: float, scale: float) -> ft.Control:
    """Everyone in seat order if they fit. Otherwise those who draw soonest, and how many more."""
    seats = list(range(len(scene.seats)))
    widths = [max(_NARROWEST, text_width(name, theme.SMALL) + 10) * scale for name in scene.names]
    if sum(widths) > width:
        widths = [min(each, _WIDEST * scale) for each in widths]
    if sum(widths) > width:
        first = seat_on_turn(scene) or 0
        seats.sort(key=lambda seat: (scene.seats[seat].away, seat < first))
        rights = accumulate(widths[seat] for seat in seats)
        del seats[sum(right <= width - _COUNTER * scale for right in rights) :]
    cells = [_face(scene, seat, widths[seat], scale) for seat in seats]
    if left_out := len(scene.seats) - len(seats):
        counter = text(f"+{left_out}", theme.BODY * scale, theme.CHALK_DIM, centered=True)
        counter.width = _COUNTER * scale
        cells.append(semantics(scene.t("roti.more_players", count=left_out), counter))
    return row(*cells, gap=0, centered=True)


def away_line(scene: Scene[Public, PrivateView], width: float, scale: float) -> ft.Control | None:
    if not (names := [seat.name for seat in scene.seats if seat.away]):
        return None
    size, words = (theme.SMALL + 1) * scale, _who_is_away(scene, names)
    fits = text_width(words, size) <= width
    shown = words if fits else _who_is_away(scene, [*map(shorten_name, names)])
    return semantics(words, text(shown, size, theme.CHALK_DIM, lines=1, centered=True))


def turn_line(scene: Scene[Public, PrivateView], width: float, scale: float) -> ft.Control:
    t, seat, is_mine = scene.t, seat_on_turn(scene), is_own_turn(scene)
    size, parts = theme.LARGE * scale, list[ft.Control]()
    words = shown = t("roti.finished")
    if seat is not None:
        key, name = "roti.your_turn" if is_mine else "roti.next", scene.names[seat]
        words = t(key, name=name)
        fits = text_width(words, size) <= width - 2 * _FACE * scale
        shown = words if fits else t(key, name=shorten_name(name))
        parts.append(svg_image(avatar_art(scene.seats[seat]), 26 * scale))
    color = theme.ACCENT if is_mine else theme.CHALK
    label = text(shown, size, color, bold=True, lines=1, expand=True)
    label.expand_loose = True
    return semantics(words, row(*parts, label, centered=True), live=True)


def seat_on_turn(scene: Scene[Public, PrivateView]) -> int | None:
    """The seats can be a moment ahead of the view, when someone has just left."""
    return min(scene.public.turn[0], len(scene.seats) - 1) if scene.public.turn else None


def is_own_turn(scene: Scene[Public, PrivateView]) -> bool:
    """Whether the seat on turn is this player's, or that of a guest who shares their phone."""
    seat = seat_on_turn(scene)
    if seat is None or scene.me is None:
        return False
    return scene.seats[seat].uid == scene.seats[scene.me].uid


def _who_is_away(scene: Scene[Public, PrivateView], names: list[str]) -> str:
    return scene.t("roti.away", count=len(names), names=", ".join(names))


def _face(scene: Scene[Public, PrivateView], number: int, width: float, scale: float) -> ft.Control:
    seat, is_on_turn = scene.seats[number], number == seat_on_turn(scene)
    # No bot plays for someone who is away from a party, so the face has no antenna.
    face = svg_image(avatar_art(seat.replace(away=False)), _FACE * scale)
    color = theme.NIGHT if is_on_turn else theme.CHALK
    name = text(seat.name, theme.SMALL * scale, color, bold=is_on_turn, lines=1, centered=True)
    cell = ft.Container(
        ft.Column([face, name], spacing=0, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
        width=width,
        height=FACES_HEIGHT * scale,
        padding=ft.Padding(2, 3 * scale, 2, 0),
        bgcolor=theme.ACCENT if is_on_turn else None,
        border_radius=10 * scale,
        opacity=_AWAY_OPACITY if seat.away else 1,
    )
    states = {"table.on_turn": is_on_turn, "seat.away": seat.away}
    labels = (scene.t(key) for key, holds in states.items() if holds)
    return semantics(", ".join([seat.name, *labels]), cell)
