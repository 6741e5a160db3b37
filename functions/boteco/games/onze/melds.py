"""What makes a set or a run, what extends one, and what cards are worth."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from boteco.core.errors import Refusal
from boteco.games.cards import JOKER, RANKS, Card, Cards, make_pack, rank_of, suit_of
from boteco.games.onze.moves import End, Kind, Options

PACK: Cards = (*(card for card in make_pack(RANKS) for _ in range(2)), *[JOKER] * 4)
HAND_SIZE = 11
CONTRACTS: tuple[tuple[Kind, ...], ...] = (
    ("set", "set"),
    ("run", "set"),
    ("run", "run"),
    ("set", "set", "set"),
    ("run", "set", "set"),
    ("run", "run", "set"),
)
MELD_SIZES: dict[Kind, int] = {"set": 3, "run": 4}
RUN_RANKS = (*RANKS, "A")
"""The order of ranks in a run. An ace may be at either end."""

_RANK_POINTS = dict(zip(RANKS, (1, 0, 0, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10), strict=True))
POINTS = {card: 30 if card == JOKER else _RANK_POINTS[rank_of(card)] for card in PACK}


@dataclass(frozen=True, slots=True)
class Meld:
    seat: int
    kind: Kind
    cards: Cards


def total_points(cards: Iterable[Card]) -> int:
    return sum(map(POINTS.__getitem__, cards))


def require_valid_meld(kind: Kind, cards: Sequence[Card], options: Options) -> None:
    """Raises a `Refusal` that says why these cards cannot be laid as this kind of meld."""
    if len(cards) != MELD_SIZES[kind]:
        raise Refusal("meld_size", "A set is laid with three cards, and a run with four.")
    if kind == "set":
        return _require_set(cards)
    if options.one_joker_runs and cards.count(JOKER) > 1:
        raise Refusal("run_one_joker", "At this table a run is laid with one joker at most.")
    return _require_run(cards)


def extend_meld(meld: Meld, card: Card, end: End | None) -> Meld:
    if meld.kind == "set":
        if card not in meld.cards:
            raise _set_refusal(meld.cards, card)
        return Meld(meld.seat, "set", (*meld.cards, card))
    if end is None:
        raise Refusal("end_required", "Say at which end of the run the card goes.")
    cards = (card, *meld.cards) if end == "low" else (*meld.cards, card)
    if not _is_run(cards):
        raise _run_refusal(meld, card)
    return Meld(meld.seat, "run", cards)


def ends_taking(meld: Meld, card: Card) -> list[End]:
    """Lists the ends at which a card fits. A set grows only at its high end."""
    if meld.kind == "set":
        return ["high"] if card in meld.cards else []
    longer: dict[End, Cards] = {"low": (card, *meld.cards), "high": (*meld.cards, card)}
    return [end for end, cards in longer.items() if _is_run(cards)]


def cards_beyond(run: Cards, end: End) -> Cards:
    """Lists the cards that would continue a run from this end, nearest first."""
    low, suit = _run_start(run)
    ranks = RUN_RANKS[:low][::-1] if end == "low" else RUN_RANKS[low + len(run) :]
    return tuple(rank + suit for rank in ranks)


def _require_set(cards: Sequence[Card]) -> None:
    if JOKER in cards:
        if set(cards) != {JOKER}:
            raise Refusal("set_joker", "A joker is not wild in a set.")
    elif len(set(map(rank_of, cards))) > 1:
        raise Refusal("set_ranks", "A set's cards are of one rank.")
    elif len(set(cards)) < len(cards):
        raise Refusal("set_suits", "A set's cards are in three different suits.")


def _require_run(cards: Sequence[Card]) -> None:
    suits = {suit_of(card) for card in cards if card != JOKER}
    if not suits:
        raise Refusal("run_needs_natural", "A run needs a card that is not a joker.")
    if len(suits) > 1:
        raise Refusal("run_suits", "A run's cards are of one suit.")
    if _is_run(cards):
        return
    naturals = [card for card in cards if card != JOKER]
    if len(set(naturals)) < len(naturals):
        raise Refusal("run_repeats", "A run does not repeat a card.")
    if _is_run_but_for_an_ace(cards):
        raise Refusal("run_past_ace", "Nothing goes past an ace.")
    raise Refusal("run_order", "A run climbs one rank at a time, with no gap.")


def _set_refusal(cards: Cards, card: Card) -> Refusal:
    """Says why a set does not take this card."""
    if JOKER in cards:
        return Refusal("set_of_jokers", "A set of jokers takes only a joker.")
    if card == JOKER:
        return Refusal("set_joker", "A joker is not wild in a set.")
    if rank_of(card) != rank_of(cards[0]):
        return Refusal("set_ranks", "A set's cards are of one rank.")
    return Refusal("set_takes_its_own", "A set takes only the suits already in it.")


def _run_refusal(run: Meld, card: Card) -> Refusal:
    """Says why one end of a run does not take this card. The reason holds for the whole run."""
    low, suit = _run_start(run.cards)
    if card != JOKER:
        if suit_of(card) != suit:
            return Refusal("run_suits", "A run's cards are of one suit.")
        if ends_taking(run, card):
            return Refusal("run_other_end", "That card goes at the other end of the run.")
        if card in run.cards:
            return Refusal("run_repeats", "A run does not repeat a card.")
        if rank_of(card) in RUN_RANKS[low : low + len(run.cards)]:
            return Refusal("run_joker_stays", "A joker stands for that card, and stays there.")
    if _is_run_but_for_an_ace((card, *run.cards)) or _is_run_but_for_an_ace((*run.cards, card)):
        return Refusal("run_past_ace", "Nothing goes past an ace.")
    return Refusal("run_order", "That card is not the next at either end of the run.")


def _is_run_but_for_an_ace(cards: Sequence[Card]) -> bool:
    """Whether the ranks would follow one another if they went round, as in K A 2."""
    starts = {
        (RANKS.index(rank_of(card)) - offset) % len(RANKS)
        for offset, card in enumerate(cards)
        if card != JOKER
    }
    return len(starts) == 1


def _run_start(cards: Sequence[Card]) -> tuple[int, str]:
    """Returns the index in `RUN_RANKS` at which a run would start, and its suit."""
    offset, natural = next((offset, card) for offset, card in enumerate(cards) if card != JOKER)
    # An ace with anything below it can only be high.
    index = len(RANKS) if rank_of(natural) == "A" and offset else RANKS.index(rank_of(natural))
    return index - offset, suit_of(natural)


def _is_run(cards: Sequence[Card]) -> bool:
    low, suit = _run_start(cards)
    if low < 0 or low + len(cards) > len(RUN_RANKS):
        return False
    return all(card in (JOKER, RUN_RANKS[low + offset] + suit) for offset, card in enumerate(cards))
