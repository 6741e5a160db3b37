"""What the last piles tell one seat: where cards are, and how readily each rival lies and calls."""

from collections import Counter, defaultdict
from functools import cache
from math import comb

from boteco.games.cards import SUITS, rank_of
from boteco.games.mentiroso.views import Public, Recall, SeenBatch, SeenPile

COPIES = len(SUITS)
# What is assumed of a stranger, and how many observations that counts for.
_LIES_ON_LEAD, _LIES_AFTER, _CALLS, _ASSUMED = 0.2, 0.6, 0.45, 1.5
_MEMORY_IS_RIGHT = 0.85


class _Rate:
    def __init__(self) -> None:
        self._times: dict[object, float] = defaultdict(float)
        self._chances: dict[object, float] = defaultdict(float)

    def note(self, case: tuple[object, ...], *, happened: bool, weight: float = 1) -> None:
        for length in range(1, len(case) + 1):
            self._times[case[:length]] += weight * happened
            self._chances[case[:length]] += weight

    def of(self, case: tuple[object, ...], rate: float) -> float:
        """A narrow case starts from the wider one that it is part of."""
        for length in range(1, len(case) + 1):
            part = case[:length]
            rate = (self._times[part] + _ASSUMED * rate) / (self._chances[part] + _ASSUMED)
        return rate


class Reading:
    def __init__(self, public: Public, recall: Recall) -> None:
        self._public, self._me = public, recall.seat
        self.held = Counter(map(rank_of, recall.cards))
        self._lies, self._calls = _Rate(), _Rate()
        self._known: list[list[str]] = [[] for _ in public.hand_sizes]
        """The ranks that each seat is believed to hold, the latest to come last."""
        self._in_the_pile: list[str] = []
        self._last_player_had: list[str] = []
        self._holdings: dict[tuple[int, str], list[float]] = {}
        for pile in recall.piles:
            self._go_over(pile)

    def lies(self, seat: int, *, on_lead: bool) -> float:
        return self._lies.of(((seat, on_lead),), _LIES_ON_LEAD if on_lead else _LIES_AFTER)

    def chance_of_a_call(self, seat: int, rank: str, size: int, pile: int) -> float:
        """On a claim of that size, which brings the pile to so many cards."""
        stuck, holds = self._calls.of(_case(seat, size, pile), _CALLS), self.holdings(seat, rank)
        return holds[0] * stuck + sum(
            holds[n] * (0.8 if size + n > COPIES else 0.3 * stuck if pile + n > COPIES else 0.08)
            for n in range(1, COPIES + 1)
        )

    def chance_of_a_lie(self) -> float:
        """In the last claim."""
        public, rank = self._public, self._public.rank
        *earlier, claim = public.claims
        assert rank is not None
        if claim.count + self.held[rank] > COPIES:
            return 1
        size = public.hand_sizes[claim.seat] + claim.count
        holds = self._chances(self._last_player_had, rank, size)
        truth = holds[claim.count] * (0.1 if any(it.seat == claim.seat for it in earlier) else 1)
        lies = self.lies(claim.seat, on_lead=not earlier)
        if not earlier:
            return lies * 0.2 / (lies * 0.2 + (1 - lies) * (truth + 0.02))
        bluff = 0.5 * lies * (holds[0] + 0.1)
        return bluff / (bluff + truth)

    def holdings(self, seat: int, rank: str) -> list[float]:
        """The chance that a seat holds 0 to 4 of a rank."""
        if (seat, rank) not in self._holdings:
            size = self._public.hand_sizes[seat]
            self._holdings[seat, rank] = self._chances(self._known[seat], rank, size)
        return self._holdings[seat, rank]

    def _chances(self, known: list[str], rank: str, size: int) -> list[float]:
        others = [each for seat, each in enumerate(self._known) if seat != self._me]
        free, known = COPIES - self.held[rank], known[-size:]
        placed = sum(each.count(rank) for each in (*others, self._in_the_pile))
        cards = sum(self._public.hand_sizes) + self._public.pile_size - self.held.total()
        unplaced = cards - sum(map(len, others)) - len(self._in_the_pile)
        sure = min(free, known.count(rank))
        loose = max(0, min(free - sure, free - placed))
        remembered = [0.0] * sure + _draws(loose, size - len(known), unplaced)
        return [
            _MEMORY_IS_RIGHT * believed + (1 - _MEMORY_IS_RIGHT) * blind
            for believed, blind in zip(remembered, _draws(free, size, cards), strict=False)
        ]

    def _go_over(self, pile: SeenPile) -> None:
        ranks, size, seats = list[str](), 0, len(self._known)
        for at, batch in enumerate(pile.batches):
            self._last_player_had = self._known[batch.seat][:]
            put, lie = self._cards_of(batch, pile.rank, ranks, on_lead=not at)
            if batch.cards:
                self._lies.note(((batch.seat, not at),), happened=bool(lie))
            if at:  # Playing true cards says nothing of what they do when they are stuck.
                case = _case(batch.seat, pile.batches[at - 1].size, size)
                self._calls.note(case, happened=False, weight=lie)
            ranks, size = ranks + put, size + batch.size
        if pile.taker is None:
            self._in_the_pile = ranks
        else:
            self._calls.note(_case((batch.seat + 1) % seats, batch.size, size), happened=True)
            self._known[pile.taker] += ranks

    def _cards_of(
        self, batch: SeenBatch, rank: str, under: list[str], *, on_lead: bool
    ) -> tuple[list[str], float]:
        """Takes them from their holder. With the ranks comes the chance that it was a lie."""
        own = self._known[batch.seat]
        if batch.cards:
            put = list(map(rank_of, batch.cards))
            for each in set(put):
                self._take(batch.seat, each, put.count(each), under.count(each))
            return put, float(any(each != rank for each in put))
        elsewhere = sum(each.count(rank) for each in self._known if each is not own)
        room = COPIES - elsewhere - under.count(rank)
        lie = 0.1 if rank in own else self.lies(batch.seat, on_lead=on_lead)
        if batch.size <= room and lie < 0.5:
            self._take(batch.seat, rank, batch.size, under.count(rank))
            return [rank] * batch.size, lie
        own.sort(key=own.count)
        del own[: batch.size]
        return [], lie if batch.size <= room else 0.9

    def _take(self, seat: int, rank: str, count: int, in_the_pile: int) -> None:
        """If that makes more than four, the others cannot hold what they were believed to."""
        own = self._known[seat]
        for _ in range(min(count, own.count(rank))):
            own.remove(rank)
        for each in self._known:
            while (
                rank in each
                and sum(it.count(rank) for it in self._known) + count + in_the_pile > COPIES
            ):
                each.remove(rank)


def _case(seat: int, size: int, pile: int) -> tuple[object, ...]:
    return seat, pile > COPIES, min(size, 3)


@cache
def _draws(wanted: int, drawn: int, among: int) -> list[float]:
    among = max(among, wanted, drawn)
    ways = (comb(wanted, n) * comb(among - wanted, drawn - n) for n in range(drawn + 1))
    return [*(each / comb(among, drawn) for each in ways), *[0.0] * COPIES][: COPIES + 1]
