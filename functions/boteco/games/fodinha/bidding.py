"""Which bids are allowed."""

from collections.abc import Sequence

from boteco.games.fodinha.moves import Options


def allowed_bids(
    hand_size: int, bids: Sequence[int | None], options: Options, *, is_dealer: bool
) -> list[int]:
    unclaimed = hand_size - sum(bid or 0 for bid in bids)
    barred = unclaimed if is_dealer and options.dealer_must_miss else None
    return [bid for bid in range(hand_size + 1) if bid != barred]
