"""Each of Fodinha's house rules, in combination with the others."""

from itertools import groupby, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boteco.games.fodinha.game import GAME as FODINHA
from boteco.games.records import parse_record, replay, result_of
from tests.games.kits.fodinha import OPTIONS
from tests.support.examples import examples
from tests.support.games import play_bot_game


def play_and_replay(players, options, seed=0):
    *_, (_, record) = play_bot_game(FODINHA, ["random"] * players, options, seed)
    return list(replay(parse_record(record)))


def frames_of_type(frames, kind):
    return [each for each in frames[1:] if each.event.type == kind]


@pytest.mark.parametrize(
    ("players", "options", "sizes"),
    [
        (3, {"max_hand": 3}, [1, 2, 3, 2, 1]),
        (3, {"max_hand": 3, "first_hand": "largest"}, [3, 2, 1, 2, 3]),
        (3, {"max_hand": 1, "first_hand": "largest"}, [1]),
        (8, {"max_hand": 20}, [1, 2, 3, 4, 3, 2, 1]),
        (8, {"manilhas": "fixed"}, [1, 2, 3, 4, 5, 4, 3, 2, 1]),
    ],
)
def test_a_game_for_points_ends_when_hands_return_to_their_first_size(players, options, sizes):
    deals = frames_of_type(play_and_replay(players, options | {"scoring": "points"}), "dealt")
    assert [each.event.hand_size for each in deals] == sizes


@examples(200)
@given(players=st.integers(2, 8), options=OPTIONS, seed=st.integers(0, 10**6))
def test_hand_sizes_tricks_and_results_follow_any_mix_of_house_rules(players, options, seed):
    frames = play_and_replay(players, options, seed)
    check_hand_sizes(frames, options)
    check_tricks(frames, options)
    check_result(frames, options)


def check_hand_sizes(frames, options):
    to_deal, sizes = 40 if options["manilhas"] == "fixed" else 39, []
    for before, after in pairwise(frames):
        if after.event.type == "dealt":
            size, living = after.public.hand_size, sum(map(bool, after.public.lives))
            largest = min(to_deal // living, options["max_hand"] or 20)
            assert size == before.public.next_hand_size <= largest
            assert (after.public.vira is None) == (options["manilhas"] == "fixed")
            if not sizes:
                assert size == (largest if options["first_hand"] == "largest" else 1)
            else:
                assert abs(size - sizes[-1]) == (1 if largest > 1 else 0)
            sizes.append(size)


def check_tricks(frames, options):
    closed = [each for each in frames[1:] if each.event.type.startswith("trick_")]
    for _, tricks in groupby(closed, lambda each: each.public.round):
        tricks = list(tricks)
        taken = [n for n, each in enumerate(tricks, 1) if each.event.type == "trick_taken"]
        awarded = max(taken, default=0) if options["ties_carry"] else len(taken)
        assert sum(tricks[-1].public.tricks) == awarded


def check_result(frames, options):
    end, seats = frames[-1].public, range(len(frames[0].names))
    if options["scoring"] == "lives":
        assert not end.points and sum(map(bool, end.lives)) <= 1
        return
    rounds = [each.public for each in frames_of_type(frames, "scored")]
    points = [sum(abs(each.bids[seat] - each.tricks[seat]) for each in rounds) for seat in seats]
    assert list(end.points) == points and set(end.lives) == {options["lives"]}
    assert list(result_of(frames).places) == [1 + sum(o < p for o in points) for p in points]
    assert list(end.winners) == [seat for seat in seats if points[seat] == min(points)]
