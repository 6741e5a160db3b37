"""Fodinha as a `Game`. Its views are built from its state here, and nowhere else."""

from pydantic import TypeAdapter

from boteco.games.fodinha import rounds, rules
from boteco.games.fodinha.choices import choices
from boteco.games.fodinha.moves import Move, Options
from boteco.games.fodinha.scoring import SCORING
from boteco.games.fodinha.sheet import SHEET
from boteco.games.fodinha.state import State
from boteco.games.fodinha.tricks import SeatCard
from boteco.games.fodinha.views import Private, Public, Recall
from boteco.games.game import Game, LateJoin
from boteco.games.table_moves import LastRound


def _public_view(state: State) -> Public:
    return Public(
        phase=state.phase,
        turn=state.turn,
        winners=state.winners,
        last_round=state.last_round,
        ended_early=state.ended_early,
        options=state.options,
        round=state.round,
        lives=state.lives,
        dealer=state.dealer,
        hand_size=state.hand_size,
        blind=state.blind,
        vira=state.vira,
        bids=state.bids,
        tricks=state.tricks,
        trick=state.trick,
        last_trick=state.last_trick,
        played=state.played,
        lost=state.lost,
        bids_made=state.bids_made,
        bids_hit=state.bids_hit,
        points=state.points,
        carried=state.carried,
        next_hand_size=rounds.next_hand_size(state) if rounds.has_next_deal(state) else None,
        next_hand_size_if_out=rounds.next_hand_size_if_out(state),
        latecomers=state.latecomers,
    )


def _private_view(state: State, seat: int) -> Private:
    if not (state.blind and seat in state.living):
        return Private(seat=seat, cards=state.hands[seat])
    # Played cards stay listed, so that this view is written once a round and not at every play.
    held = [SeatCard(other, card) for other, hand in enumerate(state.hands) for card in hand]
    dealt = sorted([*held, *state.trick, *state.last_trick], key=lambda each: each.seat)
    return Private(seat=seat, cards=(), others=tuple(each for each in dealt if each.seat != seat))


def _recall(state: State, seat: int) -> Recall:
    return Recall(**dict(_private_view(state, seat)), past=state.past)


GAME: Game[Options, State, Move] = Game(
    name="fodinha",
    players=rounds.PLAYERS,
    options_type=Options,
    state_type=TypeAdapter(State),
    move_type=TypeAdapter(Move),
    start=rules.start,
    apply=rules.apply,
    turn=lambda state: state.turn,
    public_type=Public,
    private_type=Private,
    public_view=_public_view,
    hands=lambda state: state.hands,
    is_between_deals=lambda state: state.phase == "deal",
    is_out=lambda state, seat: not state.lives[seat],
    private_view=_private_view,
    recall=_recall,
    choices=choices,
    scoring=SCORING,
    last_round=LastRound(),
    late_join=LateJoin(is_allowed=rounds.takes_latecomers),
    sheet=SHEET,
)
