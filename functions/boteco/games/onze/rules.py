"""How a game starts, and what each move does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from boteco.core.errors import Refusal
from boteco.games.cards import Card, Cards, sort_cards, without
from boteco.games.game import Transition
from boteco.games.onze import rounds
from boteco.games.onze.melds import (
    CONTRACTS,
    HAND_SIZE,
    PACK,
    Meld,
    extend_meld,
    require_valid_meld,
    total_points,
)
from boteco.games.onze.moves import Claim, Deal, Discard, Draw, Extend, Lay, Move, Options
from boteco.games.onze.state import State
from boteco.games.onze.views import CardEvent, Melded, Pickup, SeatEvent
from boteco.games.seats import require_turn, with_seat, wrong_phase
from boteco.games.shuffles import Shuffle
from boteco.games.table_moves import (
    LastRound,
    Sit,
)


def start(names: Sequence[str], options: Options, first: int, _shuffle: Shuffle) -> State:
    return State(
        options=options, phase="deal", turn=(first,), starter=first, hands=((),) * len(names)
    )


def apply(state: State, seat: int, move: Move, shuffle: Shuffle) -> Iterator[Transition[State]]:
    if not isinstance(move, Claim | LastRound | Sit):
        require_turn(state.turn, seat)
    match state.phase, move:
        case _, Claim(card=card):
            yield _claim(state, seat, card)
        case _, LastRound():
            yield rounds.agree_last_round(state)
        case _, Sit():
            yield rounds.sit(state, seat)
        case "deal", Deal():
            yield _deal(state, shuffle)
        case "draw", Draw(source="stock"):
            yield _draw(state, seat, shuffle)
        case "draw", Draw():
            yield _take_offer(replace(state, phase="play"), seat, "took")
        case "play", Lay() as lay:
            yield _lay(state, seat, lay)
        case "play", Extend() as extension:
            yield _extend(state, seat, extension)
        case "play", Discard(card=card):
            yield from _discard(state, seat, card)
        case _:
            raise wrong_phase(move.type)


def _deal(state: State, shuffle: Shuffle) -> Transition[State]:
    pack, dealt = shuffle(PACK), HAND_SIZE * len(state.hands)
    return SeatEvent(type="dealt", seat=state.starter), replace(
        rounds.open_round(state),
        hands=tuple(pack[top : top + HAND_SIZE] for top in range(0, dealt, HAND_SIZE)),
        offer=pack[dealt],
        stock=pack[dealt + 1 :],
        restocks=0,
        covered=(),
        pickups=(),
        melds=(),
    )


def _draw(state: State, seat: int, shuffle: Shuffle) -> Transition[State]:
    if not state.stock:
        state = replace(
            state,
            stock=shuffle(sort_cards(state.covered)),
            covered=(),
            restocks=state.restocks + 1,
        )
    hands = with_seat(state.hands, seat, (*state.hands[seat], state.stock[0]))
    return SeatEvent(type="drew", seat=seat), replace(
        state, phase="play", hands=hands, stock=state.stock[1:]
    )


def _claim(state: State, seat: int, card: Card) -> Transition[State]:
    if seat in state.turn:
        raise Refusal("claim_on_own_turn", "Only the other players may claim.")
    if state.phase != "play" or state.offer != card:
        raise Refusal("claim_too_late", "That card is not there to be claimed now.")
    return _take_offer(state, seat, "claimed")


def _take_offer(
    state: State, seat: int, event_type: Literal["took", "claimed"]
) -> Transition[State]:
    assert state.offer is not None
    hands = with_seat(state.hands, seat, (*state.hands[seat], state.offer))
    return CardEvent(type=event_type, seat=seat, card=state.offer), replace(
        state, hands=hands, offer=None, pickups=(*state.pickups, Pickup(seat, state.offer))
    )


def _lay(state: State, seat: int, move: Lay) -> Transition[State]:
    if _has_melded(state, seat):
        raise Refusal("already_melded", "The contract is laid once a round.")
    contract = CONTRACTS[state.round - 1]
    if sorted(group.kind for group in move.melds) != sorted(contract):
        raise Refusal("not_the_contract", f"Lay the whole contract at once: {', '.join(contract)}.")
    for group in move.melds:
        require_valid_meld(group.kind, group.cards, state.options)
    laid = tuple(Meld(seat, group.kind, tuple(group.cards)) for group in move.melds)
    cards = [card for group in move.melds for card in group.cards]
    return Melded(seat=seat, melds=laid), replace(
        state,
        hands=_hands_without(state, seat, cards),
        pickups=_pickups_without(state, seat, cards),
        melds=(*state.melds, *laid),
        just_melded=True,
    )


def _extend(state: State, seat: int, move: Extend) -> Transition[State]:
    if not _has_melded(state, seat):
        raise Refusal("meld_first", "Lay your contract before extending any meld.")
    if move.meld not in range(len(state.melds)):
        raise Refusal("no_such_meld", "There is no such meld.")
    meld = state.melds[move.meld]
    if state.just_melded and meld.seat == seat:
        raise Refusal("own_meld_next_turn", "You may extend your own melds from your next turn.")
    hands = _hands_without(state, seat, [move.card])
    if not hands[seat]:
        raise Refusal("keep_a_discard", "Keep a card to discard.")
    melds = with_seat(state.melds, move.meld, extend_meld(meld, move.card, move.end))
    return CardEvent(type="extended", seat=seat, card=move.card), replace(
        state, hands=hands, pickups=_pickups_without(state, seat, [move.card]), melds=melds
    )


def _discard(state: State, seat: int, card: Card) -> Iterator[Transition[State]]:
    hands = _hands_without(state, seat, [card])
    covered = state.covered if state.offer is None else (*state.covered, state.offer)
    round_continues = total_points(hands[seat]) > 0 and bool(state.stock or covered)
    state = replace(
        state,
        phase="draw",
        turn=((seat + 1) % len(hands),) if round_continues else (),
        hands=hands,
        offer=card,
        covered=covered,
        pickups=_pickups_without(state, seat, [card]),
        just_melded=False,
    )
    yield CardEvent(type="discarded", seat=seat, card=card), state
    if not round_continues:
        points = tuple(map(total_points, hands))
        yield rounds.score_round(replace(state, went_out=None if points[seat] else seat), points)


def _has_melded(state: State, seat: int) -> bool:
    return any(meld.seat == seat for meld in state.melds)


def _hands_without(state: State, seat: int, cards: list[Card]) -> tuple[Cards, ...]:
    return with_seat(state.hands, seat, without(state.hands[seat], cards))


def _pickups_without(state: State, seat: int, cards: list[Card]) -> tuple[Pickup, ...]:
    """Forgets a pickup even if the seat holds a second copy, as nobody can tell the two apart."""
    pickups = list(state.pickups)
    for card in cards:
        if (played := Pickup(seat, card)) in pickups:
            pickups.remove(played)
    return tuple(pickups)
