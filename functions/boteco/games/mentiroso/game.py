"""Mentiroso as a `Game`. Its views are built from its state here, and nowhere else."""

from pydantic import TypeAdapter

from boteco.games.game import Game, PrivateView
from boteco.games.mentiroso import rules
from boteco.games.mentiroso.choices import choices
from boteco.games.mentiroso.moves import Move, Options
from boteco.games.mentiroso.scoring import SCORING
from boteco.games.mentiroso.state import Batch, State
from boteco.games.mentiroso.views import Claim, Public, Recall, SeenBatch, SeenPile
from boteco.games.table_moves import LastRound


def _public_view(state: State) -> Public:
    return Public(
        phase=state.phase,
        turn=state.turn,
        winners=state.winners,
        last_round=state.last_round,
        ended_early=state.ended_early,
        rank=state.rank,
        pile_size=sum(len(batch.cards) for batch in state.pile),
        hand_sizes=tuple(map(len, state.hands)),
        claims=tuple(Claim(seat=batch.seat, count=len(batch.cards)) for batch in state.pile),
        showdown=state.showdown,
    )


def _recall(state: State, seat: int) -> Recall:
    piles = [
        _seen_pile(seat, pile.batches, pile.rank, pile.taker) for pile in state.taken if pile.rank
    ]
    if state.rank:
        piles.append(_seen_pile(seat, state.pile, state.rank, None))
    return Recall.model_construct(
        seat=seat, cards=state.hands[seat], piles=tuple(piles), piles_taken=state.piles_taken
    )


def _seen_pile(seat: int, batches: tuple[Batch, ...], rank: str, taker: int | None) -> SeenPile:
    """A seat has seen its own batches, and the last batch of a pile that was challenged."""
    revealed = None if taker is None else batches[-1]
    seen = []
    for batch in batches:
        cards = batch.cards if batch.seat == seat or batch is revealed else ()
        seen.append(SeenBatch(batch.seat, len(batch.cards), cards))
    return SeenPile(rank, tuple(seen), taker)


GAME: Game[Options, State, Move] = Game(
    name="mentiroso",
    players=range(3, 9),
    default_seats=4,
    options_type=Options,
    state_type=TypeAdapter(State),
    move_type=TypeAdapter(Move),
    start=rules.start,
    apply=rules.apply,
    turn=lambda state: state.turn,
    public_type=Public,
    private_type=PrivateView,
    public_view=_public_view,
    choices=choices,
    scoring=SCORING,
    last_round=LastRound(),
    recall=_recall,
    hands=lambda state: state.hands,
    private_view=lambda state, seat: PrivateView(seat=seat, cards=state.hands[seat]),
)
