"""A party card, big enough to read across a table."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

import flet as ft

from boteco.games.roti.deck import TYPES
from boteco.games.roti.spans import Span
from boteco_client.locales import Translator
from boteco_client.ui.games.roti.measuring import LEADING, line_count
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.containers import row
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.text import heading, semantics, text

_MOST_ICONS = 5
_SMALLEST, _LARGEST = 14, 40
# These are strokes in a box of 40 by 40.
_EMBLEMS = {
    "action": "M23 3L8 23H19L16 37L32 16H21Z",
    "question": "M5 5H35V29H20L11 37V29H5ZM15 14q0-4 5-4t5 4q0 3-5 5M20 24v.5",
    "spin": "M6 20A14 14 0 0 1 32 13M33 4V13H24M34 20A14 14 0 0 1 8 27M7 36V27H16",
    "role": "M7 32L4 11L14 19L20 6L26 19L36 11L33 32Z",
    "regle": "M20 5V35M11 35H29M6 10H34M9 10L3 23H15ZM31 10L25 23H37Z",
}
_STAR = "M20 4L25 15L36 16L28 24L30 36L20 30L10 36L12 24L4 16L15 15Z"


def color_of(kind: str) -> str:
    return theme.PARTY_COLORS.get(kind, theme.PARTY_NEUTRAL)


def spoken(t: Translator, spans: Sequence[Span], *, alcohol_free: bool) -> str:
    unit = "roti.points" if alcohol_free else "roti.drinks"
    return "".join(s.text if s.drinks is None else t(unit, count=s.drinks) for s in spans)


def as_drawn(t: Translator, spans: Sequence[Span], *, alcohol_free: bool) -> str:
    """Returns text that is as wide as what `styled` draws."""
    if alcohol_free:
        return spoken(t, spans, alcohol_free=True)
    mug = "\N{BEER MUG}"
    return "".join(s.text if s.drinks is None else mug * min(s.drinks, _MOST_ICONS) for s in spans)


def styled(
    t: Translator, spans: Sequence[Span], size: float, text_color: str, *, alcohol_free: bool
) -> ft.Text:
    def pieces() -> Iterator[ft.TextSpan]:
        for span in spans:
            style = ft.TextStyle(
                font_family=theme.BOLD if span.bold else theme.PLAIN,
                weight=ft.FontWeight.BOLD if span.bold else None,
                italic=span.italic,
                decoration=ft.TextDecoration.UNDERLINE if span.underline else None,
                decoration_color=text_color,
            )
            if span.drinks is None or alcohol_free:
                yield ft.TextSpan(spoken(t, [span], alcohol_free=True), style)
                continue
            has_icons = 0 < span.drinks <= _MOST_ICONS
            yield ft.TextSpan("" if has_icons else str(span.drinks), style)
            mugs = theme.MUG * (span.drinks if has_icons else 1)
            yield ft.TextSpan(mugs, ft.TextStyle(font_family=theme.ICONS, height=1))

    line = text("", size, text_color)
    line.spans = list(pieces())
    return line


def face(
    t: Translator,
    kind: str,
    spans: Sequence[Span],
    by: str,
    area: tuple[float, float],
    *,
    alcohol_free: bool,
    footer: str = "",
    scale: float = 1,
) -> ft.Container:
    """Its text is as large as fits, and scrolls if even the smallest does not."""
    (width, height), color = area, color_of(kind)
    text_color, pad = theme.text_color_on(color), 12 * scale
    title = t(f"roti.type.{kind if kind in TYPES else 'other'}")
    room = width - 2 * pad, height - 2 * pad - (54 if footer else 34) * scale
    size = _size_to_fit(as_drawn(t, spans, alcohol_free=alcohol_free), *room, scale)
    words = styled(t, spans, size, text_color, alcohol_free=alcohol_free)
    words.text_align = ft.TextAlign.CENTER
    body = ft.Column([words], scroll=ft.ScrollMode.AUTO) if size == _SMALLEST else words
    drawer = text(by, (theme.SMALL + 2) * scale, text_color, bold=True, lines=1, expand=True)
    drawer.text_align = ft.TextAlign.END
    mark = svg_image(emblem(kind, text_color), 26 * scale)
    head = row(mark, heading(title, (theme.LARGE - 1) * scale, text_color), drawer)
    middle = ft.Container(body, alignment=ft.Alignment.CENTER, expand=True)
    said = f"{title}, {by}: {spoken(t, spans, alcohol_free=alcohol_free)}"
    parts: list[ft.Control] = [
        semantics(said, ft.Column([head, middle], spacing=2), live=True, expand=True)
    ]
    if footer:
        parts.append(semantics(footer, text(footer, theme.SMALL * scale, text_color, lines=1)))
    content = ft.Column(parts, spacing=2, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
    side = max(width, height)
    behind = svg_image(pattern(kind, text_color), side)
    behind.left, behind.top = (width - side) / 2, (height - side) / 2
    return ft.Container(
        ft.Stack([behind, ft.Container(content, left=pad, top=pad, right=pad, bottom=pad / 2)]),
        width=width,
        height=height,
        bgcolor=color,
        border_radius=18 * scale,
        clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
        shadow=ft.BoxShadow(3 * scale, 0, theme.PAPER),
    )


def _size_to_fit(words: str, width: float, height: float, scale: float) -> int:
    sizes = range(int(min(_LARGEST * scale, width / 10)), _SMALLEST, -1)
    fitting = (size for size in sizes if line_count(words, size, width) * size * LEADING <= height)
    return next(fitting, _SMALLEST)


def _rays() -> str:
    def ray(turn: float) -> str:
        ends = (
            f"{150 + 260 * math.cos(a):.0f} {150 + 260 * math.sin(a):.0f}"
            for a in (turn, turn + 0.26)
        )
        return f"M150 150L{'L'.join(ends)}Z"

    return f'<path d="{"".join(ray(n * math.pi / 6) for n in range(12))}" stroke="none"/>'


def _question_marks() -> str:
    mark = 'd="M-12-10q0-13 12-13t12 12q0 8-12 14v6M0 21v1" fill="none" stroke-width="8"'
    spots = (
        (40, 70, -18),
        (258, 96, 14),
        (150, 40, 6),
        (48, 230, 12),
        (250, 240, -14),
        (150, 268, -5),
    )
    return "".join(
        f'<path {mark} transform="translate({x} {y}) rotate({a}) scale(1.4)"/>' for x, y, a in spots
    )


def _rings() -> str:
    return "".join(
        f'<circle cx="150" cy="150" r="{radius}" fill="none" stroke-width="16" '
        f'stroke-dasharray="{radius * 1.6:.0f} {radius * 0.5:.0f}"/>'
        for radius in (70, 110, 150, 190)
    )


def _diamonds() -> str:
    tiles = (f"M{x} {y}l25 38l-25 37l-25-37Z" for x in range(0, 301, 50) for y in range(0, 300, 75))
    return f'<path d="{"".join(tiles)}" stroke="none"/>'


def _ruled() -> str:
    lines = "".join(f"M0 {y}H300" for y in range(20, 300, 26))
    return f'<path d="{lines}M34 0V300" stroke-width="3"/>'


_PATTERNS = {
    "action": _rays,
    "question": _question_marks,
    "spin": _rings,
    "role": _diamonds,
    "regle": _ruled,
}


@cache
def emblem(kind: str, text_color: str) -> str:
    stroke = (
        f'stroke="{text_color}" stroke-width="3.5" stroke-linecap="round" stroke-linejoin="round"'
    )
    return theme.svg(40, 40, f'<path d="{_EMBLEMS.get(kind, _STAR)}" fill="none" {stroke}/>')


@cache
def pattern(kind: str, text_color: str) -> str:
    """Draws in the opposite of the text's colour, so that it can only add contrast."""
    shade, strength = ("#000", 0.17) if text_color == "#ffffff" else ("#fff", 0.26)
    paint = f'fill="{shade}" stroke="{shade}" fill-opacity="{strength}" stroke-opacity="{strength}"'
    drawing = _PATTERNS[kind]() if kind in _PATTERNS else '<path d="M0 0"/>'
    return theme.svg(300, 300, f'<g {paint} stroke-linecap="round">{drawing}</g>')
