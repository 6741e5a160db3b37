"""Whole card games in which people come late, and a last round is agreed, at any moment."""

import json
from itertools import islice, pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boteco.core.errors import Malformed, Refusal
from boteco.games.bots import adviser_for, bots_for, coach_for
from boteco.games.coach import review_move
from boteco.games.records import parse_record, replay, result_of
from boteco.games.registry import GAMES, get_game
from boteco.games.shuffles import RecordedShuffles
from tests.games.kits import kit_for
from tests.support.examples import examples
from tests.support.games import NAMES, play_bot_game

FODINHA, MENTIROSO, ONZE = map(get_game, ("fodinha", "mentiroso", "onze"))
every_card_game = pytest.mark.parametrize(
    "game", [game for game in map(get_game, GAMES) if game.last_round], ids=lambda game: game.name
)
SEEDS = st.integers(0, 2**32)
LEVELS = st.sampled_from(["steady", "steady", "random"])


def sample_game(data, game):
    """Returns every position of a game. Its last round, by move 120, keeps it short."""
    players = data.draw(st.sampled_from(game.players))
    levels = [data.draw(LEVELS) for _ in range(players)]
    arrivals = st.tuples(st.integers(0, 30), LEVELS)
    late = data.draw(st.lists(arrivals, max_size=game.players[-1] - players))
    options, seed = data.draw(kit_for(game.name).OPTIONS), data.draw(SEEDS)
    last_round_at = Random(seed).randrange(120)
    return list(islice(play_bot_game(game, levels, options, seed, late, last_round_at), 400))


def frames_of(record):
    return list(replay(parse_record(json.loads(json.dumps(record)))))


def refusal_of(game, state, seat, move):
    try:
        list(game.apply(state, seat, move, RecordedShuffles([])))
    except Refusal as refusal:
        return refusal.code
    return None


@every_card_game
@examples(25)
@given(data=st.data())
def test_the_game_keeps_its_cards_survives_storage_and_replays(game, data):
    positions = sample_game(data, game)
    for state, record in positions:
        kit_for(game.name).assert_cards_conserved(state, record)
        stored = json.loads(json.dumps(game.dump_state(state)))
        assert game.load_state(stored, state.options) == state
    frames = frames_of(record)
    assert frames[-1].state == state
    for frame in frames:
        assert frame.names == tuple(NAMES[: len(frame.hands)])
        assert not any(name in json.dumps(frame.event_json()) for name in NAMES)
    if result := result_of(frames):
        assert len(result.places) == len(frames[-1].names)
        assert result.winners == frames[-1].public.winners


@every_card_game
@examples(25)
@given(data=st.data())
def test_a_last_round_only_cuts_the_game_short(game, data):
    _, record = sample_game(data, game)[-1]
    frames = frames_of(record)
    moves = [move for move in record["moves"] if move["type"] != "last_round"]
    uncut, end = frames_of(record | {"moves": moves})[-1].public, frames[-1].public
    assert end.ended_early == (end.is_over and not uncut.is_over)
    if not end.ended_early:
        assert (end.winners, end.turn) == (uncut.winners, uncut.turn)
    agreed = [frame for frame in frames if frame.public.last_round]
    for frame in agreed:
        assert frame.event.type != "dealt"
        assert frame.public.is_over or frame.event.type not in ("scored", "pile_taken")
    if end.ended_early:
        assert result_of(frames).ended_early and end.winners and not end.turn


@every_card_game
@examples(15)
@given(data=st.data())
def test_the_tables_moves_are_refused_exactly_when_they_should_be(game, data):
    for state, _ in sample_game(data, game):
        public, seats = game.public_view(state), len(game.hands(state))
        expected = "game_over" if public.is_over else "wrong_phase" if public.last_round else None
        assert refusal_of(game, state, seats - 1, game.last_round) == expected
        if game.late_join is None:
            continue
        if not game.late_join.is_allowed(state):
            expected = "too_late_to_join"
        else:
            assert not public.is_over and not public.last_round
            in_phase = None if public.deal_move else "wrong_phase"
            expected = "table_full" if seats == game.players[-1] else in_phase
        assert refusal_of(game, state, seats, game.late_join.sit("Ivo")) == expected


@every_card_game
@examples(10)
@given(data=st.data())
def test_every_bot_and_the_hint_give_a_legal_move(game, data):
    states, rng = [state for state, _ in sample_game(data, game) if game.turn(state)], Random(0)
    after_a_sit = [
        later
        for at, (before, after) in enumerate(pairwise(states))
        if len(game.hands(after)) > len(game.hands(before))
        for later in states[at + 1 : at + 12 : 2]
    ]
    for state in [*after_a_sit[-10:], *states[-8:]]:
        seat = game.turn(state)[0]
        views = game.public_view(state), game.bot_view(state, seat), rng
        moves = [bot(*views) for bot in bots_for(game).values()] + [adviser_for(game)(*views).move]
        for move in moves:
            assert refusal_of(game, state, seat, move) is None and not game.is_table_move(move)


@examples(10)
@given(data=st.data())
def test_the_coach_judges_a_latecomers_moves_and_none_of_the_tables(data):
    frames = frames_of(sample_game(data, FODINHA)[-1][1])
    seats = range(len(frames[-1].names))

    def review(seat, index):
        return review_move(FODINHA, coach_for(FODINHA), frames, seat, index)

    own_bids = []
    for index, frame in enumerate(frames[1:], 1):
        if frame.event.type in ("sat", "last_round"):
            assert not any(review(seat, index) for seat in seats)
        elif frame.event.type == "bid" and frame.event.seat == seats[-1]:
            own_bids += [index] if frame.public.dealer != seats[-1] else []
    assert all(review(seats[-1], index).cost >= 0 for index in own_bids[:2])


@every_card_game
def test_hidden_cards_do_not_affect_what_a_seat_is_shown_or_told(game):
    differed = []

    def seen_by(seat, record):
        frames = frames_of(record)
        state = frames[-1].state
        told = [(frame.event, frame.public) for frame in frames]
        allowed = game.late_join and game.late_join.is_allowed(state)
        own = None if seat is None else game.bot_view(state, seat)
        return told, allowed, own, result_of(frames)

    @examples(25)
    @given(data=st.data())
    def check(data):
        positions = sample_game(data, game)
        just_after = [
            (state, record)
            for state, record in positions
            if {"sit", "last_round"} & {move["type"] for move in record["moves"][-3:]}
        ]
        for state, record in [*just_after[-6:], positions[-1]]:
            last_seat = len(game.hands(state)) - 1
            seat = data.draw(st.sampled_from([last_seat, 0, None]))
            redealt = kit_for(game.name).redeal(record, state, seat, Random(data.draw(SEEDS)))
            differed.append(json.dumps(redealt) != json.dumps(record))
            assert seen_by(seat, record) == seen_by(seat, redealt)

    check()
    assert sum(differed) > len(differed) / 4


@examples(50)
@given(data=st.data())
def test_fodinha_deals_what_it_announced_and_places_by_lives_then_by_staying_in(data):
    frames = frames_of(sample_game(data, FODINHA)[-1][1])
    out_in = {}
    for before, after in pairwise(frames):
        if after.event.type == "dealt":
            assert after.public.hand_size == before.public.next_hand_size
        for seat, lives in enumerate(after.public.lives):
            if not lives:
                out_in.setdefault(seat, after.public.round)
    end = frames[-1].public
    merits = [-points for points in end.points] or [
        (lives, out_in.get(seat, 0)) for seat, lives in enumerate(end.lives)
    ]
    assert list(result_of(frames).places) == [1 + sum(o > m for o in merits) for m in merits]


@pytest.mark.parametrize(
    ("first_hand", "after_round", "sizes"),
    [
        ("one", 6, [1, 2, 3, 4, 5, 6, 4, 3, 2, 1]),
        ("one", 4, [1, 2, 3, 4, 3, 2, 1]),
        ("largest", 0, [4, 3, 2, 1, 2, 3, 4]),
        ("largest", 1, [6, 4, 3, 2, 1, 2, 3, 4]),
        ("largest", 3, [6, 5, 4, 3, 2, 1, 2, 3, 4]),
        ("largest", 9, [6, 5, 4, 3, 2, 1, 2, 3, 4, 4]),
        ("largest", 10, [6, 5, 4, 3, 2, 1, 2, 3, 4, 5, 4]),
    ],
)
def test_two_latecomers_lower_the_largest_hand_of_a_game_for_points(first_hand, after_round, sizes):
    options = {"scoring": "points", "first_hand": first_hand}
    moves_before = sum(1 + 6 + 6 * size for size in sizes[:after_round])
    late = [(moves_before, "random")] * 2
    *_, (_, record) = play_bot_game(FODINHA, ["random"] * 6, options, 0, late)
    frames = frames_of(record)
    assert [each.event.hand_size for each in frames[1:] if each.event.type == "dealt"] == sizes
    for frame in frames:
        if frame.public.round == len(sizes):
            assert not FODINHA.late_join.is_allowed(frame.state)


def test_onze_takes_a_latecomer_until_its_sixth_deal_and_then_ends_in_its_own_time():
    positions = list(play_bot_game(ONZE, ["steady"] * 2, {}, 1))
    assert all(ONZE.late_join.is_allowed(state) == (state.round < 6) for state, _ in positions)
    at = next(at for at, (state, _) in enumerate(positions) if len(state.sheet) == 5)
    *_, (_, record) = play_bot_game(ONZE, ["steady"] * 2, {}, 1, [(at, "steady")], at + 2)
    frames = frames_of(record)
    end = frames[-1].public
    assert end.last_round and not result_of(frames).ended_early
    assert end.scores[2] == max(positions[at][0].scores) + end.sheet[5].points[2]
    assert [row.points[2] for row in end.sheet[:5]] == [None] * 5


def test_a_lie_counts_as_caught_though_a_last_round_came_before_the_challenge():
    moves = [
        {"seat": 0, "type": "play", "cards": ["Ad"], "rank": "K"},
        {"seat": 0, "type": "last_round"},
        {"seat": 1, "type": "challenge"},
    ]
    frames = frames_of({"game": "mentiroso", "players": NAMES[:3], "moves": moves})
    assert result_of(frames).statistics[0]["times_caught"] == 1


def test_mentirosos_hint_in_a_last_round_does_not_end_a_game_that_it_would_lose():
    """Bia holds every king, so Ana has lied, but a challenge would leave Caio with fewest cards."""
    bias = ["Kd", "Ks", "Kh", "Kc"]
    anas = [rank + suit for rank in "A2345" for suit in "dshc"][:18]
    moves = [
        {"seat": 2, "type": "last_round"},
        {"seat": 2, "type": "play", "cards": ["Qd"], "rank": "K"},
        {"seat": 0, "type": "play", "cards": ["Ad"]},
    ]
    record = {"game": "mentiroso", "players": NAMES[:3], "first": 2, "moves": moves}
    now = frames_of(record | {"shuffles": [anas + bias]})[-1]
    advice = adviser_for(MENTIROSO)(now.public, MENTIROSO.bot_view(now.state, 1), Random(0))
    assert advice.move.type == "play" and set(advice.move.cards) <= set(bias)


def test_a_record_may_hand_over_a_late_seat_only_once_it_exists():
    moves = [{"seat": 2, "type": "sit", "name": "Caio"}, {"seat": 0, "type": "last_round"}]
    record = {"game": "onze", "players": NAMES[:2], "moves": moves}
    handover, walkouts = {"seat": 2, "name": "Duda"}, [{"seat": 2, "move": 1}]
    frames = frames_of(record | {"handovers": [handover | {"move": 1}], "walkouts": walkouts})
    assert [frame.names[2:] for frame in frames] == [(), ("Caio",), ("Duda",)]
    assert result_of(frames).places == (1, 1, 3)
    for wrong in ({"handovers": [handover | {"move": 0}]}, {"first": 2}):
        with pytest.raises(Malformed, match="a seat is 0 to 1"):
            frames_of(record | wrong)
