"""Rôti's `Layout`: one big card, whose turn it is, and the rules in force."""

from collections.abc import Mapping

import flet as ft

from boteco.games.game import PrivateView
from boteco.games.roti.moves import Draw
from boteco.games.roti.spans import Span
from boteco.games.roti.views import DrawnCard, Public
from boteco_client.locales import Translator
from boteco_client.ui.games import Layout, Scene
from boteco_client.ui.games.roti.card import color_of, face, spoken, styled
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.avatars import avatar_art
from boteco_client.ui.widgets.cards import Piece, Sprite
from boteco_client.ui.widgets.containers import column, row
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.felt import positioned
from boteco_client.ui.widgets.geometry import Anchor, Box, spread
from boteco_client.ui.widgets.text import muted, semantics, text

_CONTROLS_HEIGHT = 108
_A_LINE_IN_FORCE = 46
_A_FACE, _FACES_HEIGHT = 42, 52


class RotiLayout(Layout[Public, PrivateView]):
    pauses: Mapping[str, float] = {"drew": 0.4}

    def draw(self, scene: Scene[Public, PrivateView]) -> list[Piece]:
        public, viewport = scene.public, scene.viewport
        whole = Box.around(
            viewport.width / 2,
            viewport.height / 2,
            min(viewport.width, 1100),
            min(viewport.height, 600) if viewport.width > viewport.height else viewport.height,
        )
        faces, whole = whole.inset(14, 4).split(_FACES_HEIGHT)
        if viewport.width > viewport.height:
            card = Box(whole.left, whole.top, whole.width * 0.6, whole.height)
            side = Box(card.right + 12, whole.top, whole.width * 0.4 - 12, whole.height)
        else:
            listed = min(len(public.in_force) * _A_LINE_IN_FORCE + 8, whole.height * 0.24)
            card, rest = whole.split(whole.height - _CONTROLS_HEIGHT - listed - theme.GAP)
            _, side = rest.split(theme.GAP)
        in_force, controls = side.split(side.height - _CONTROLS_HEIGHT)
        lines = [self._in_force(scene.t, public, each) for each in reversed(public.in_force)]
        scrolling = ft.Column(lines, spacing=4, scroll=ft.ScrollMode.AUTO, tight=True)
        return [
            *self._faces(scene, faces),
            positioned("card", card, self._card(scene, public, card)),
            positioned("in-force", in_force, scrolling),
            positioned("controls", controls, self._controls(scene, public)),
        ]

    def tip_name(self, scene: Scene[Public, PrivateView]) -> str:
        return scene.public.card.type if scene.public.card else ""

    def _faces(self, scene: Scene[Public, PrivateView], line: Box) -> list[Piece]:
        """Draws as many avatars as fit, in turn order."""
        first, count = next(iter(scene.public.turn), 0), len(scene.seats)
        seats = [(first + n) % count for n in range(min(count, int(line.width // _A_FACE)))]
        pieces: list[Piece] = []
        for seat, x in zip(seats, spread(line.center[0], len(seats), _A_FACE), strict=True):
            size = _A_FACE if seat in scene.public.turn else _A_FACE - 12
            box = Box.around(x, line.top + _A_FACE / 2, size, size)
            art = avatar_art(scene.seats[seat])
            pieces += [Sprite(f"face-{seat}", None, box, art=art), Anchor(seat, box)]
        return pieces

    def _card(self, scene: Scene[Public, PrivateView], public: Public, box: Box) -> ft.Control:
        shown = public.card or DrawnCard(
            "", (Span(scene.t("roti.anyone_may_pass")),), None, public.deck_name
        )
        card = face(
            scene.t,
            shown.type,
            shown.spans,
            shown.name,
            (box.width, box.height),
            alcohol_free=public.alcohol_free,
        )
        card.key = f"card-{public.drawn}"
        return ft.AnimatedSwitcher(
            card,
            duration=220 if theme.DISPLAY_OPTIONS.get().animates else 0,
            reverse_duration=120 if theme.DISPLAY_OPTIONS.get().animates else 0,
        )

    def _in_force(self, t: Translator, public: Public, shown: DrawnCard) -> ft.Control:
        holder = shown.name if shown.type == "role" else t("roti.type.regle")
        spans = (Span(f"{holder}: ", bold=True), *shown.spans)
        color = color_of(shown.type)
        words = styled(
            t, spans, theme.SMALL + 1, theme.text_color_on(color), alcohol_free=public.alcohol_free
        )
        line = ft.Container(
            row(ft.Container(words, expand=True)),
            bgcolor=color,
            padding=ft.Padding.symmetric(vertical=4, horizontal=8),
            border_radius=8,
        )
        return semantics(spoken(t, spans, alcohol_free=public.alcohol_free), line)

    def _controls(self, scene: Scene[Public, PrivateView], public: Public) -> ft.Control:
        t, total = scene.t, public.drawn + public.cards_left
        if public.turn:
            name = scene.names[min(public.turn[0], len(scene.names) - 1)]
            line, label = t("roti.next", name=name), t("roti.draw")
        else:
            line, label = t("roti.finished"), t("roti.again")
        progress = t("roti.progress", drawn=public.drawn, total=total)
        draw = scene.move_action(Draw()) if scene.can_move and scene.acts_for_turn else None
        buttons = [button(label, draw, primary=True, expand=True, subject=public.drawn)]
        if scene.wait_action:
            buttons.append(button(*scene.wait_action, primary=not draw, expand=True))
        bar = ft.ProgressBar(public.drawn / max(1, total), expand=True)
        return column(
            semantics(progress, row(bar, muted(f"{public.drawn}/{total}"))),
            semantics(
                line,
                text(line, theme.LARGE, theme.ACCENT, bold=True, lines=1, centered=True),
                live=True,
            ),
            row(*buttons),
            gap=6,
        )


LAYOUT = RotiLayout
