"""One function a move."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from boteco.core.errors import Refusal
from boteco.games.cards import RANKS, make_pack, rank_of, sort_cards, without
from boteco.games.game import Event
from boteco.games.mentiroso.moves import Accept, Challenge, Move, Options, Play
from boteco.games.mentiroso.state import Batch, State, TakenPile
from boteco.games.mentiroso.views import Accepted, Challenged, PileTaken, Played, Showdown
from boteco.games.seats import require_turn, with_seat, wrong_phase
from boteco.games.shuffles import Shuffle

PACK = make_pack(RANKS)
PILES_REMEMBERED = 24
Step = tuple[Event, State]


def start(names: Sequence[str], options: Options, first: int, shuffle: Shuffle) -> State:
    pack = iter(shuffle(PACK))
    each, odd = divmod(len(PACK), len(names))
    hands = tuple(sort_cards(islice(pack, each + (seat < odd))) for seat in range(len(names)))
    return State(options=options, phase="play", turn=(first,), hands=hands)


def apply(state: State, seat: int, move: Move, _shuffle: Shuffle) -> Iterator[Step]:
    require_turn(state.turn, seat)
    match move:
        case Play() if state.phase == "play":
            yield _play(state, seat, move)
        case Challenge() if state.pile:
            yield from _challenge(state, seat)
        case Accept() if state.phase == "last_call":
            yield Accepted(seat=seat), _won_by(state, state.pile[-1].seat)
        case _:
            raise wrong_phase(move.type)


def _play(state: State, seat: int, move: Play) -> Step:
    rank = state.rank or move.rank
    if rank is None:
        raise Refusal("rank_required", "Name a rank to start the pile.")
    if move.rank not in (None, rank):
        raise Refusal("rank_is_fixed", f"The pile's rank is {rank}.")
    hand = without(state.hands[seat], move.cards)
    return Played(seat=seat, count=len(move.cards), rank=rank), replace(
        state,
        phase="play" if hand else "last_call",
        turn=((seat + 1) % len(state.hands),),
        hands=with_seat(state.hands, seat, hand),
        pile=(*state.pile, Batch(seat, tuple(move.cards))),
        rank=rank,
        showdown=None,
    )


def _challenge(state: State, seat: int) -> Iterator[Step]:
    assert state.rank is not None
    last = state.pile[-1]
    was_lie = any(rank_of(card) != state.rank for card in last.cards)
    showdown = Showdown(
        challenger=seat, accused=last.seat, rank=state.rank, cards=last.cards, was_lie=was_lie
    )
    state = replace(state, turn=(), showdown=showdown)
    yield (
        Challenged(
            type="caught_lying" if was_lie else "was_honest",
            seat=seat,
            accused=last.seat,
            cards=last.cards,
        ),
        state,
    )

    loser, vindicated = (last.seat, seat) if was_lie else (seat, last.seat)
    pile = [card for batch in state.pile for card in batch.cards]
    state = replace(
        state,
        phase="play",
        turn=(vindicated if state.options.winner_leads else loser,),
        # Sorted, or their order would tell the taker who had put in what.
        hands=with_seat(state.hands, loser, sort_cards([*state.hands[loser], *pile])),
        pile=(),
        taken=(*state.taken, TakenPile(loser, state.pile, state.rank))[-PILES_REMEMBERED:],
        piles_taken=state.piles_taken + 1,
        rank=None,
    )
    went_out = not state.hands[last.seat]
    yield PileTaken(seat=loser, count=len(pile)), _won_by(state, last.seat) if went_out else state


def _won_by(state: State, seat: int) -> State:
    return replace(state, phase="over", turn=(), winners=(seat,))
