"""A party card, big enough to read across a table."""

from collections.abc import Iterator, Sequence

import flet as ft

from boteco.games.roti.deck import TYPES
from boteco.games.roti.spans import Span
from boteco_client.games.roti.designs import emblem, pattern
from boteco_client.locales import Words
from boteco_client.widgets import theme
from boteco_client.widgets.boxes import row
from boteco_client.widgets.drawing import drawing
from boteco_client.widgets.lettering import heading, named, text

_MOST_ICONS = 5
_SMALLEST = 14


def color_of(kind: str) -> str:
    return theme.PARTY_COLORS.get(kind, theme.PARTY_NEUTRAL)


def spoken(t: Words, spans: Sequence[Span], *, alcohol_free: bool) -> str:
    unit = "roti.points" if alcohol_free else "roti.drinks"
    return "".join(s.text if s.drinks is None else t(unit, count=s.drinks) for s in spans)


def styled(
    t: Words, spans: Sequence[Span], size: float, ink: str, *, alcohol_free: bool
) -> ft.Text:
    def pieces() -> Iterator[ft.TextSpan]:
        for span in spans:
            style = ft.TextStyle(
                font_family=theme.BOLD if span.bold else theme.PLAIN,
                weight=ft.FontWeight.BOLD if span.bold else None,
                italic=span.italic,
                decoration=ft.TextDecoration.UNDERLINE if span.underline else None,
                decoration_color=ink,
            )
            if span.drinks is None or alcohol_free:
                yield ft.TextSpan(spoken(t, [span], alcohol_free=True), style)
                continue
            has_icons = 0 < span.drinks <= _MOST_ICONS
            yield ft.TextSpan("" if has_icons else str(span.drinks), style)
            mugs = theme.MUG * (span.drinks if has_icons else 1)
            yield ft.TextSpan(mugs, ft.TextStyle(font_family=theme.ICONS, height=1))

    line = text("", size, ink)
    line.spans = list(pieces())
    return line


def face(
    t: Words,
    kind: str,
    spans: Sequence[Span],
    by: str,
    area: tuple[float, float],
    *,
    alcohol_free: bool,
) -> ft.Container:
    width, height = area
    color, said = color_of(kind), spoken(t, spans, alcohol_free=alcohol_free)
    ink, title = theme.ink_on(color), t(f"roti.type.{kind if kind in TYPES else 'other'}")
    # A character takes about 0.7 of its size squared; leave half the card as air.
    size = max(
        _SMALLEST, min(40, width / 11, (width * (height - 60) * 0.6 / max(1, len(said))) ** 0.5)
    )
    words = styled(t, spans, size, ink, alcohol_free=alcohol_free)
    words.text_align = ft.TextAlign.CENTER
    drawer = text(by, theme.BODY, ink, lines=1, expand=True)
    drawer.text_align = ft.TextAlign.END
    body = ft.Column([words], scroll=ft.ScrollMode.AUTO) if size == _SMALLEST else words
    head = row(drawing(emblem(kind, ink), 28), heading(title, theme.LARGE, ink), drawer)
    content = ft.Column([head, ft.Container(body, alignment=ft.Alignment.CENTER, expand=True)])
    side = max(width, height)
    behind = drawing(pattern(kind, ink), side)
    behind.left, behind.top = (width - side) / 2, (height - side) / 2
    spoken_part = named(f"{title}, {by}: {said}", content, live=True)
    return ft.Container(
        ft.Stack([behind, ft.Container(spoken_part, left=16, top=12, right=16, bottom=16)]),
        width=width,
        height=height,
        bgcolor=color,
        border_radius=18,
        clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
        shadow=ft.BoxShadow(4, 0, theme.PAPER),
    )
