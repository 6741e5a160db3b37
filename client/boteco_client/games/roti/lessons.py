from boteco_client.widgets.card_art import party
from boteco_client.widgets.signs import in_a_row
from boteco_client.widgets.theme import PARTY_COLORS


def _cards(*kinds: str) -> tuple[str, ...]:
    return tuple(party(PARTY_COLORS[kind]) for kind in kinds)


LESSONS = {
    "draw": in_a_row(_cards("action", "question", "spin"), lit=()),
    "keep": in_a_row(_cards("role", "regle"), lit=()),
}
WORDS = ("action", "question", "spin", "role", "regle")
