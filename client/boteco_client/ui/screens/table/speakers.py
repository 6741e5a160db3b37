"""Who is speaking at a table."""

from collections.abc import Iterator
from typing import Any

import flet as ft

from boteco_client.state.table.speech import Bubble, SpeechBubbles
from boteco_client.ui.games import Scene
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.cards import Piece
from boteco_client.ui.widgets.containers import row
from boteco_client.ui.widgets.felt import positioned_image
from boteco_client.ui.widgets.geometry import Anchor, Box
from boteco_client.ui.widgets.images import svg_image
from boteco_client.ui.widgets.memo import repaint_in
from boteco_client.ui.widgets.players import avatar
from boteco_client.ui.widgets.speech import REACTIONS, SPEAKING
from boteco_client.ui.widgets.text import fitted_text, semantics


def speaker_marks(speech: SpeechBubbles, pieces: list[Piece]) -> Iterator[ft.Control]:
    """Marks the avatar of each player whose words are on show."""
    for seat, face in (each for each in pieces if isinstance(each, Anchor)):
        if bubble := speech.of(seat):
            size = 0.62 * face.width
            corner = Box(face.right - size, face.top, size, size)
            art = REACTIONS.get(bubble.words, SPEAKING)
            yield positioned_image(f"mark-speaking-{seat}", corner, art)


def latest_bubbles(speech: SpeechBubbles, seats: int) -> list[tuple[int, Bubble]]:
    """Returns the last two with their seats, and asks for a paint when one of them ends."""
    bubbles = ((seat, speech.of(seat)) for seat in range(seats))
    latest = sorted(((seat, it) for seat, it in bubbles if it), key=lambda each: each[1].since)[-2:]
    if latest:
        repaint_in(min(bubble.seconds_left for _, bubble in latest) + 0.01)
    return latest


def speech_bubble(
    scene: Scene[Any, Any], seat: int, bubble: Bubble, width: float, height: float, size: float
) -> ft.Control:
    """`size` is that of its text, if that fits."""
    face = min(height, theme.TOUCH) - 12
    room = width - face - 16, height - 2
    if art := REACTIONS.get(bubble.words):
        words: ft.Control = svg_image(art, height - 12)
    else:
        words = fitted_text(bubble.words, *room, theme.NIGHT, largest=size, bold=True)
    balloon = ft.Container(
        words,
        padding=ft.Padding.symmetric(horizontal=6, vertical=1 + 3 * bool(art)),
        bgcolor=theme.CHALK,
        border_radius=ft.BorderRadius(10, 10, 1, 10),
        expand=True,
        expand_loose=True,
    )
    spoken_text = scene.t("chat.said", name=scene.names[seat], text=bubble.words)
    line = row(avatar(scene.seats[seat], face), balloon, gap=3)
    return ft.Container(semantics(spoken_text, line, live=True), width=width)
