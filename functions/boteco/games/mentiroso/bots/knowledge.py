"""What one seat infers from recent piles: where cards are, and how rivals lie and challenge."""

from collections import Counter, defaultdict
from functools import cache
from math import comb

from boteco.games.cards import SUITS, rank_of
from boteco.games.mentiroso.views import Public, Recall, SeenBatch, SeenPile

COPIES = len(SUITS)
# The rates that are assumed of a new rival, and how many observations that assumption equals.
_LEAD_LIE_PRIOR = 0.2
_FOLLOW_LIE_PRIOR = 0.6
_CHALLENGE_PRIOR = 0.45
_PRIOR_WEIGHT = 1.5
# How far the tracked cards are trusted over a random deal.
_MEMORY_WEIGHT = 0.85


class _RateEstimator:
    """Estimates how often something happens. A case is a tuple, from general to specific."""

    def __init__(self) -> None:
        self._hits: dict[object, float] = defaultdict(float)
        self._totals: dict[object, float] = defaultdict(float)

    def observe(self, case: tuple[object, ...], *, happened: bool, weight: float = 1) -> None:
        for length in range(1, len(case) + 1):
            self._hits[case[:length]] += weight if happened else 0
            self._totals[case[:length]] += weight

    def estimate(self, case: tuple[object, ...], rate: float) -> float:
        """Each more specific case takes the estimate of the one before it as its prior."""
        for length in range(1, len(case) + 1):
            part = case[:length]
            rate = (self._hits[part] + _PRIOR_WEIGHT * rate) / (self._totals[part] + _PRIOR_WEIGHT)
        return rate


class Knowledge:
    def __init__(self, public: Public, recall: Recall) -> None:
        self._public, self._me = public, recall.seat
        self.held = Counter(map(rank_of, recall.cards))
        self._lies, self._challenges = _RateEstimator(), _RateEstimator()
        self._known: list[list[str]] = [[] for _ in public.hand_sizes]
        """The ranks that each seat is believed to hold, oldest first."""
        self._in_the_pile: list[str] = []
        self._last_hand_before_play: list[str] = []
        self._holdings: dict[tuple[int, str], list[float]] = {}
        for pile in recall.piles:
            self._track_pile(pile)

    def lie_rate(self, seat: int, *, on_lead: bool) -> float:
        prior = _LEAD_LIE_PRIOR if on_lead else _FOLLOW_LIE_PRIOR
        return self._lies.estimate(((seat, on_lead),), prior)

    def challenge_probability(self, seat: int, rank: str, size: int, pile: int) -> float:
        """Estimates whether a seat challenges `size` cards that bring the pile to `pile`."""
        when_stuck = self._challenges.estimate(_challenge_case(seat, size, pile), _CHALLENGE_PRIOR)
        holds = self.holdings(seat, rank)

        def rate_when_holding(count: int) -> float:
            if size + count > COPIES:  # They know that the claim is false.
                return 0.8
            return 0.3 * when_stuck if pile + count > COPIES else 0.08

        when_able = sum(holds[n] * rate_when_holding(n) for n in range(1, COPIES + 1))
        return holds[0] * when_stuck + when_able

    def lie_probability(self) -> float:
        """Estimates whether the last claim is a lie."""
        public, rank = self._public, self._public.rank
        *earlier, claim = public.claims
        assert rank is not None
        if claim.count + self.held[rank] > COPIES:
            return 1
        size = public.hand_sizes[claim.seat] + claim.count
        holds = self._estimate_holdings(self._last_hand_before_play, rank, size)
        truth = holds[claim.count]
        if any(each.seat == claim.seat for each in earlier):
            truth *= 0.1  # They would have played true cards at their first opportunity.
        lie_rate = self.lie_rate(claim.seat, on_lead=not earlier)
        if not earlier:
            return lie_rate * 0.2 / (lie_rate * 0.2 + (1 - lie_rate) * (truth + 0.02))
        bluff = 0.5 * lie_rate * (holds[0] + 0.1)
        return bluff / (bluff + truth)

    def holdings(self, seat: int, rank: str) -> list[float]:
        """Returns the probabilities that a seat holds 0 to 4 cards of a rank."""
        if (seat, rank) not in self._holdings:
            size = self._public.hand_sizes[seat]
            self._holdings[seat, rank] = self._estimate_holdings(self._known[seat], rank, size)
        return self._holdings[seat, rank]

    def _estimate_holdings(self, known: list[str], rank: str, size: int) -> list[float]:
        others = [each for seat, each in enumerate(self._known) if seat != self._me]
        free, known = COPIES - self.held[rank], known[-size:]
        placed = sum(each.count(rank) for each in (*others, self._in_the_pile))
        cards = sum(self._public.hand_sizes) + self._public.pile_size - self.held.total()
        unplaced = cards - sum(map(len, others)) - len(self._in_the_pile)
        sure = min(free, known.count(rank))
        loose = max(0, min(free - sure, free - placed))
        remembered = [0.0] * sure + _hypergeometric(loose, size - len(known), unplaced)
        return [
            _MEMORY_WEIGHT * believed + (1 - _MEMORY_WEIGHT) * blind
            for believed, blind in zip(remembered, _hypergeometric(free, size, cards), strict=False)
        ]

    def _track_pile(self, pile: SeenPile) -> None:
        ranks, size, seats = list[str](), 0, len(self._known)
        for index, batch in enumerate(pile.batches):
            self._last_hand_before_play = self._known[batch.seat][:]
            played, lie = self._track_batch(batch, pile.rank, ranks, on_lead=index == 0)
            if batch.cards:
                self._lies.observe(((batch.seat, index == 0),), happened=bool(lie))
            if index:  # An honest play says nothing of what they do when they cannot follow.
                case = _challenge_case(batch.seat, pile.batches[index - 1].size, size)
                self._challenges.observe(case, happened=False, weight=lie)
            ranks, size = ranks + played, size + batch.size
        if pile.taker is None:
            self._in_the_pile = ranks
        else:
            case = _challenge_case((batch.seat + 1) % seats, batch.size, size)
            self._challenges.observe(case, happened=True)
            self._known[pile.taker] += ranks

    def _track_batch(
        self, batch: SeenBatch, rank: str, under: list[str], *, on_lead: bool
    ) -> tuple[list[str], float]:
        """Removes a batch from its player's hand. Returns its ranks, and how likely a lie is."""
        own = self._known[batch.seat]
        if batch.cards:
            played = list(map(rank_of, batch.cards))
            for each in set(played):
                self._remove_played(batch.seat, each, played.count(each), under.count(each))
            return played, float(any(each != rank for each in played))
        elsewhere = sum(each.count(rank) for each in self._known if each is not own)
        room = COPIES - elsewhere - under.count(rank)
        lie = 0.1 if rank in own else self.lie_rate(batch.seat, on_lead=on_lead)
        if batch.size <= room and lie < 0.5:
            self._remove_played(batch.seat, rank, batch.size, under.count(rank))
            return [rank] * batch.size, lie
        own.sort(key=own.count)
        del own[: batch.size]
        return [], lie if batch.size <= room else 0.9

    def _remove_played(self, seat: int, rank: str, count: int, in_the_pile: int) -> None:
        """Removes played cards, and forgets any other copies that would make more than four."""
        own = self._known[seat]
        for _ in range(min(count, own.count(rank))):
            own.remove(rank)
        excess = sum(hand.count(rank) for hand in self._known) + count + in_the_pile - COPIES
        for hand in self._known:
            while excess > 0 and rank in hand:
                hand.remove(rank)
                excess -= 1


def _challenge_case(seat: int, size: int, pile: int) -> tuple[object, ...]:
    return seat, pile > COPIES, min(size, 3)


@cache
def _hypergeometric(wanted: int, drawn: int, among: int) -> list[float]:
    """Returns the probabilities that 0 to 4 of the `wanted` cards are among those `drawn`."""
    among = max(among, wanted, drawn)
    ways = (comb(wanted, n) * comb(among - wanted, drawn - n) for n in range(drawn + 1))
    return [*(each / comb(among, drawn) for each in ways), *[0.0] * COPIES][: COPIES + 1]
