"""The Rôti table, and choosing and editing its decks."""

from boteco_client.ui.widgets.card_art import party
from boteco_client.ui.widgets.illustrations import in_a_row
from boteco_client.ui.widgets.theme import PARTY_COLORS

EMBLEM = tuple(party(PARTY_COLORS[kind]) for kind in ("spin", "question", "action"))


def _cards(*kinds: str) -> tuple[str, ...]:
    return tuple(party(PARTY_COLORS[kind]) for kind in kinds)


LESSONS = {
    "draw": in_a_row(_cards("action", "question", "spin"), lit=()),
    "keep": in_a_row(_cards("role", "regle"), lit=()),
}
WORDS = ("action", "question", "spin", "role", "regle")
