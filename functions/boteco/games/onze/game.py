"""Onze as a `Game`. Its views are built from its state here, and nowhere else."""

from pydantic import TypeAdapter

from boteco.games.game import Game, LateJoin, OutOfTurnRule, PrivateView
from boteco.games.onze import rounds, rules
from boteco.games.onze.choices import choices
from boteco.games.onze.melds import CONTRACTS
from boteco.games.onze.moves import Move, Options
from boteco.games.onze.scoring import SCORING
from boteco.games.onze.sheet import SHEET
from boteco.games.onze.state import State
from boteco.games.onze.views import Public, Recall
from boteco.games.table_moves import LastRound


def _public_view(state: State) -> Public:
    scores = state.scores
    lowest = tuple(seat for seat, score in enumerate(scores) if score == min(scores))
    is_scored = state.round > 0 and state.phase in ("deal", "over")
    return Public(
        phase=state.phase,
        turn=state.turn,
        winners=lowest if state.phase == "over" else (),
        last_round=state.last_round,
        ended_early=state.ended_early,
        options=state.options,
        round=state.round,
        dealer=state.starter,
        contract=CONTRACTS[state.round if state.phase == "deal" else max(0, state.round - 1)],
        scores=scores,
        sheet=state.sheet,
        hand_sizes=tuple(map(len, state.hands)),
        stock_size=len(state.stock),
        restocks=state.restocks,
        discard=state.offer,
        melds=state.melds,
        just_melded=state.just_melded,
        went_out=state.went_out,
        caught=rounds.caught_hands(state) if is_scored else (),
        latecomers=state.latecomers,
    )


def _recall(state: State, seat: int) -> Recall:
    return Recall(
        seat=seat,
        cards=state.hands[seat],
        covered=state.covered,
        pickups=tuple(pickup for pickup in state.pickups if pickup.seat != seat),
    )


def _possible_claimants(state: State) -> list[int]:
    if state.phase != "play" or state.offer is None:
        return []
    return [seat for seat in range(len(state.hands)) if seat not in state.turn]


GAME: Game[Options, State, Move] = Game(
    name="onze",
    players=rounds.PLAYERS,
    options_type=Options,
    state_type=TypeAdapter(State),
    move_type=TypeAdapter(Move),
    start=rules.start,
    apply=rules.apply,
    turn=lambda state: state.turn,
    public_type=Public,
    private_type=PrivateView,
    public_view=_public_view,
    hands=lambda state: state.hands,
    is_between_deals=lambda state: state.phase == "deal",
    private_view=lambda state, seat: PrivateView(seat=seat, cards=state.hands[seat]),
    choices=choices,
    scoring=SCORING,
    last_round=LastRound(),
    late_join=LateJoin(is_allowed=rounds.takes_latecomers),
    sheet=SHEET,
    recall=_recall,
    out_of_turn=OutOfTurnRule(
        move="claim",
        ended_by="discard",
        seats=_possible_claimants,
        seconds=lambda state: state.options.claim_seconds,
    ),
)
