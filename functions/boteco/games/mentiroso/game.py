"""Mentiroso behind the game protocol, and the only road from its state to its views."""

from pydantic import TypeAdapter

from boteco.games.mentiroso import rules
from boteco.games.mentiroso.choices import choices
from boteco.games.mentiroso.moves import Move, Options
from boteco.games.mentiroso.scoring import SCORING
from boteco.games.mentiroso.state import State
from boteco.games.mentiroso.views import Claim, Public, Recall, Sighting
from boteco.games.protocol import Game, PrivateView


def _public(state: State) -> Public:
    return Public(
        phase=state.phase,
        turn=state.turn,
        winners=state.winners,
        rank=state.rank,
        pile_size=sum(len(batch.cards) for batch in state.pile),
        hand_sizes=tuple(map(len, state.hands)),
        claims=tuple(Claim(seat=batch.seat, count=len(batch.cards)) for batch in state.pile),
        showdown=state.showdown,
    )


def _recall(state: State, seat: int) -> Recall:
    went_to: dict[str, int | None] = {}
    for pile in state.taken:
        for batch in pile.batches:
            if seat in (batch.seat, pile.taker) or batch is pile.batches[-1]:
                went_to |= dict.fromkeys(batch.cards, pile.taker)
    went_to |= {card: None for batch in state.pile if batch.seat == seat for card in batch.cards}
    hand = state.hands[seat]
    elsewhere = (
        Sighting(card=c, seat=to)
        for c, to in sorted(went_to.items())
        if c not in hand and to != seat
    )
    return Recall(seat=seat, cards=hand, sightings=tuple(elsewhere))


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
    public=_public,
    choices=choices,
    scoring=SCORING,
    recall=_recall,
    hands=lambda state: state.hands,
    private=lambda state, seat: PrivateView(seat=seat, cards=state.hands[seat]),
)
