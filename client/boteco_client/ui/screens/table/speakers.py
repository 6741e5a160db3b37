"""Who is speaking at a table."""

from collections.abc import Iterator

import flet as ft

from boteco_client.state.table.speech import Bubble, SpeechBubbles
from boteco_client.ui.widgets.cards import Piece
from boteco_client.ui.widgets.felt import positioned_image
from boteco_client.ui.widgets.geometry import Anchor, Box
from boteco_client.ui.widgets.memo import repaint_in
from boteco_client.ui.widgets.speech import REACTIONS, SPEAKING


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
