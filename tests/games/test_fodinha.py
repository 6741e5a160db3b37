from dataclasses import replace

import pytest

from boteco.games.fodinha.bots.basic import steady
from boteco.games.fodinha.game import GAME as FODINHA
from boteco.games.fodinha.moves import Bid, Deal, Options, Play
from boteco.games.fodinha.tricks import SeatCard, trick_winner
from boteco.games.shuffles import RecordedShuffles
from tests.support.games import NAMES, play_bot_game
from tests.support.tables import refused


def apply_moves(state, *moves, top=""):
    for move in moves:
        *_, (_, state) = FODINHA.apply(state, state.turn[0], move, RecordedShuffles([top.split()]))
    return state


def start_game(players, **options):
    return FODINHA.start(NAMES[:players], Options(**options), players - 1, None)


def hand_sizes(*lives_at_each_deal):
    state = start_game(len(lives_at_each_deal[0]))
    for lives in lives_at_each_deal:
        state = apply_moves(replace(state, phase="deal", turn=(0,), lives=lives), Deal())
        yield state.hand_size


@pytest.mark.parametrize(
    ("ties", "trick", "taken_by"),
    [
        ("void", "Kd Ks 7h", None),
        ("void", "Kd Ks Kh", None),
        ("void", "Kd Ks Ah", "Ah"),
        ("void", "7d 7s Kh", "Kh"),
        ("void", "3d 3s 5d", "5d"),
        ("cancel", "Kd Ks 7h", "7h"),
        ("cancel", "Kd Ks Kh 6d", "6d"),
        ("cancel", "Kd 7d Ks 7h", None),
        ("cancel", "5d 5s 3h", "5s"),
        ("suit", "Kh Kd Ks", "Kh"),
        ("suit", "Kc Ad", "Ad"),
    ],
)
def test_who_takes_a_trick_when_the_vira_is_a_four(ties, trick, taken_by):
    cards = trick.split()
    seat = trick_winner([SeatCard(*each) for each in enumerate(cards)], "4c", ties)
    assert (None if seat is None else cards[seat]) == taken_by


def test_hands_grow_and_shrink_and_neither_end_repeats():
    assert list(hand_sizes(*[(5,) * 8] * 11)) == [1, 2, 3, 4, 3, 2, 1, 2, 3, 4, 3]


def test_two_players_reach_nineteen_cards():
    assert list(hand_sizes(*[(5, 5)] * 20))[-3:] == [18, 19, 18]


def test_hands_keep_growing_after_an_elimination_at_the_largest_size():
    eight, seven = (5,) * 8, (5,) * 7 + (0,)
    assert list(hand_sizes(*[eight] * 4, seven, seven)) == [1, 2, 3, 4, 5, 4]


def test_hands_keep_shrinking_after_an_elimination():
    eight, two = (5,) * 8, (5, 5) + (0,) * 6
    assert list(hand_sizes(*[eight] * 5, two, two, two)) == [1, 2, 3, 4, 3, 2, 1, 2]


def test_lives_stop_at_zero():
    state = replace(start_game(2, lives=1), round=1, hand_size=1)
    state = apply_moves(state, Deal(), Bid(tricks=2), Bid(tricks=2), top="4d 4s 3d 3s Kc")
    state = apply_moves(state, *(Play(card=card) for card in ("4d", "3d", "3s", "4s")))
    assert (state.lives, FODINHA.public_view(state).winners) == ((0, 1), (1,))


def test_sudden_death_revives_only_those_who_went_out_together():
    state = replace(start_game(3, sudden_death=True), lives=(1, 0, 1))
    moves = Deal(), Bid(tricks=1), Bid(tricks=1), Play(card="Kd"), Play(card="Ks")
    assert apply_moves(state, *moves, top="Kd Ks 4c").lives == (1, 0, 1)


def test_a_blind_round_shows_every_card_but_your_own_and_none_to_the_eliminated():
    state = replace(start_game(4, blind_one=True), lives=(1, 0, 1, 1))
    state = apply_moves(state, Deal(), top="Kd 7s Ah 4c")
    mine, eliminated = FODINHA.private_view(state, 0), FODINHA.private_view(state, 1)
    assert (mine.cards, mine.others) == ((), (SeatCard(2, "7s"), SeatCard(3, "Ah")))
    assert (eliminated.cards, eliminated.others) == ((), ())
    assert apply_moves(state, *[Bid(tricks=0)] * 3, Play()).played == ("Kd",)


@pytest.mark.parametrize(
    ("move", "code"),
    [(Play(card="Ks"), "card_not_held"), (Play(), "card_required"), (Deal(), "wrong_phase")],
)
def test_a_play_must_name_a_card_in_hand(move, code):
    state = apply_moves(start_game(2), Deal(), Bid(tricks=0), Bid(tricks=0), top="Kd Ks 4c")
    with refused(code):
        apply_moves(state, move)


def test_steady_beats_three_random_bots():
    def winners(seed):
        *_, (state, _) = play_bot_game(FODINHA, ["steady", "random", "random", "random"], {}, seed)
        return FODINHA.public_view(state).winners

    assert sum(winners(seed) == (0,) for seed in range(200)) >= 185


def test_steady_bids_by_its_card():
    def bid_holding(card):
        state = apply_moves(start_game(3), Deal(), top=f"{card} 7s 7h 4c")
        return steady(FODINHA.public_view(state), FODINHA.private_view(state, 0), None).tricks

    assert (bid_holding("5c"), bid_holding("4d")) == (1, 0)
