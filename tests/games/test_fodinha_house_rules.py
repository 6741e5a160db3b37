"""What each house rule promises, in every mix with the others."""

from itertools import groupby, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boteco.games.fodinha.game import GAME as FODINHA
from boteco.games.records import parse_record, replay, result_of
from tests.games.kits.fodinha import OPTIONS
from tests.support.examples import examples
from tests.support.games import bots_play


def moments_of(players, options, seed=0):
    *_, (_, record) = bots_play(FODINHA, ["random"] * players, options, seed)
    return list(replay(parse_record(record)))


def events(moments, kind):
    return [each for each in moments[1:] if each.event.type == kind]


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
def test_a_game_for_points_goes_there_and_back(players, options, sizes):
    deals = events(moments_of(players, options | {"scoring": "points"}), "dealt")
    assert [each.event.hand_size for each in deals] == sizes


@examples(200)
@given(players=st.integers(2, 8), options=OPTIONS, seed=st.integers(0, 10**6))
def test_every_mix_keeps_every_promise(players, options, seed):
    moments = moments_of(players, options, seed)
    check_hand_sizes(moments, options)
    check_tricks(moments, options)
    check_the_end(moments, options)


def check_hand_sizes(moments, options):
    to_deal, sizes = 40 if options["manilhas"] == "fixed" else 39, []
    for before, after in pairwise(moments):
        if after.event.type == "dealt":
            size, living = after.public.hand_size, sum(map(bool, after.public.lives))
            largest = min(to_deal // living, options["max_hand"] or 20)
            assert size == before.public.next_hand_size <= largest
            assert (after.public.vira is None) == (options["manilhas"] == "fixed")
            if not sizes:
                assert size == (largest if options["first_hand"] == "largest" else 1)
            else:
                assert abs(size - sizes[-1]) == (largest > 1)
            sizes.append(size)


def check_tricks(moments, options):
    closed = [each for each in moments[1:] if each.event.type.startswith("trick_")]
    for _, tricks in groupby(closed, lambda each: each.public.round):
        tricks = list(tricks)
        taken = [n for n, each in enumerate(tricks, 1) if each.event.type == "trick_taken"]
        awarded = max(taken, default=0) if options["ties_carry"] else len(taken)
        assert sum(tricks[-1].public.tricks) == awarded


def check_the_end(moments, options):
    end, seats = moments[-1].public, range(len(moments[0].names))
    if options["scoring"] == "lives":
        assert not end.points and sum(map(bool, end.lives)) <= 1
        return
    rounds = [each.public for each in events(moments, "scored")]
    points = [sum(abs(each.bids[seat] - each.tricks[seat]) for each in rounds) for seat in seats]
    assert list(end.points) == points and set(end.lives) == {options["lives"]}
    assert list(result_of(moments).places) == [1 + sum(o < p for o in points) for p in points]
    assert list(end.winners) == [seat for seat in seats if points[seat] == min(points)]
