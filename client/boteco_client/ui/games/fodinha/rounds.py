"""The rounds so far, worked out from the events that everyone saw."""

from dataclasses import dataclass, field

from boteco.core.models import Json
from boteco.games.cards import Card
from boteco.games.fodinha.tricks import SeatCard


@dataclass
class PlayedTrick:
    cards: list[SeatCard] = field(default_factory=list)
    taker: int | None = None


@dataclass
class Round:
    cards: int
    dealer: int
    vira: Card | None
    bids: dict[int, int] = field(default_factory=dict)
    tricks: dict[int, int] = field(default_factory=dict)
    """How many each seat has taken."""
    played: list[PlayedTrick] = field(default_factory=list)
    """The tricks that are complete."""
    is_scored: bool = False


def rounds_in(events: list[Json]) -> list[Round]:
    """Leaves out a first round whose deal is not among the events."""
    rounds: list[Round] = []
    trick = PlayedTrick()
    for event in events:
        if event["type"] == "dealt":
            rounds.append(Round(event["hand_size"], event["seat"], event.get("vira")))
            trick = PlayedTrick()
        if not rounds:
            continue
        now, seat = rounds[-1], event.get("seat", 0)
        match event["type"]:
            case "bid":
                now.bids[seat], now.tricks[seat] = event["tricks"], 0
            case "played":
                trick.cards.append(SeatCard(seat, event["card"]))
            case "trick_taken":
                now.tricks[seat] += event.get("tricks", 1)
                now.played.append(PlayedTrick(trick.cards, seat))
                trick = PlayedTrick()
            case "trick_tied":
                now.played.append(trick)
                trick = PlayedTrick()
            case "scored":
                now.is_scored = True
    return rounds
