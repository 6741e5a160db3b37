"""How a game starts, and what each move does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from boteco.core.errors import Refusal
from boteco.games.cards import RANKS, make_pack, rank_of, sort_cards, without
from boteco.games.game import LastRoundAgreed, Transition
from boteco.games.mentiroso.moves import Accept, Challenge, Move, Options, Play
from boteco.games.mentiroso.state import Batch, State, TakenPile
from boteco.games.mentiroso.views import Accepted, Challenged, PileTaken, Played, Showdown
from boteco.games.seats import require_turn, with_seat, wrong_phase
from boteco.games.shuffles import Shuffle
from boteco.games.table_moves import LastRound, require_no_last_round

PACK = make_pack(RANKS)
PILES_REMEMBERED = 24


def start(names: Sequence[str], options: Options, first: int, shuffle: Shuffle) -> State:
    pack = iter(shuffle(PACK))
    size, extra_cards = divmod(len(PACK), len(names))
    sizes = [size + 1 if seat < extra_cards else size for seat in range(len(names))]
    hands = tuple(sort_cards(islice(pack, count)) for count in sizes)
    return State(options=options, phase="play", turn=(first,), hands=hands)


def apply(state: State, seat: int, move: Move, _shuffle: Shuffle) -> Iterator[Transition[State]]:
    if isinstance(move, LastRound):
        require_no_last_round(is_over=state.phase == "over", is_agreed=state.last_round)
        yield LastRoundAgreed(), replace(state, last_round=True)
        return
    require_turn(state.turn, seat)
    match move:
        case Play() if state.phase == "play":
            yield _play(state, seat, move)
        case Challenge() if state.pile:
            yield from _challenge(state, seat)
        case Accept() if state.phase == "last_call":
            yield Accepted(seat=seat), _declare_winner(state, state.pile[-1].seat)
        case _:
            raise wrong_phase(move.type)


def _play(state: State, seat: int, move: Play) -> Transition[State]:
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


def _challenge(state: State, seat: int) -> Iterator[Transition[State]]:
    assert state.rank is not None
    last = state.pile[-1]
    was_lie = any(rank_of(card) != state.rank for card in last.cards)
    showdown = Showdown(
        challenger=seat, accused=last.seat, rank=state.rank, cards=last.cards, was_lie=was_lie
    )
    state = replace(state, turn=(), showdown=showdown)
    event = Challenged(
        type="caught_lying" if was_lie else "was_honest",
        seat=seat,
        accused=last.seat,
        cards=last.cards,
    )
    yield event, state

    loser, winner = (last.seat, seat) if was_lie else (seat, last.seat)
    pile = [card for batch in state.pile for card in batch.cards]
    state = replace(
        state,
        phase="play",
        turn=(winner if state.options.winner_leads else loser,),
        # Unsorted cards would tell the taker who had played which.
        hands=with_seat(state.hands, loser, sort_cards([*state.hands[loser], *pile])),
        pile=(),
        taken=(*state.taken, TakenPile(loser, state.pile, state.rank))[-PILES_REMEMBERED:],
        piles_taken=state.piles_taken + 1,
        rank=None,
    )
    if not state.hands[last.seat]:
        state = _declare_winner(state, last.seat)
    elif state.last_round:
        state = _end_early(state)
    yield PileTaken(seat=loser, count=len(pile)), state


def _declare_winner(state: State, seat: int) -> State:
    return replace(state, phase="over", turn=(), winners=(seat,))


def _end_early(state: State) -> State:
    fewest = min(map(len, state.hands))
    winners = tuple(seat for seat, hand in enumerate(state.hands) if len(hand) == fewest)
    return replace(state, phase="over", turn=(), winners=winners, ended_early=True)
