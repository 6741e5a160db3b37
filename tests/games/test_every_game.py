"""Properties of every registered game. A new game needs a kit in `kits/` to be tested here."""

import copy
import json
from contextlib import suppress
from itertools import islice, pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boteco.core.errors import Malformed, Refusal
from boteco.games.bots import bots_for
from boteco.games.game import Choice
from boteco.games.registry import GAMES, get_game
from boteco.games.shuffles import RandomShuffles
from tests.games.kits import kit_for
from tests.support.examples import examples
from tests.support.games import NAMES, final_view, play_bot_game
from tests.support.tables import RecordedRandom, TableFixture

pytestmark = pytest.mark.parametrize("game", [get_game(name) for name in GAMES], ids=GAMES)
SEEDS = st.integers(0, 2**32)


def sample_game(data, game, levels=("steady", "steady", "random"), moves=200):
    """Plays a game between bots, and returns its first `moves` states, each with its record."""
    players = data.draw(st.sampled_from([n for n in game.players if n <= len(NAMES)]))
    levels = [level for level in levels if level in bots_for(game)]
    seat_levels = [data.draw(st.sampled_from(levels)) for _ in range(players)]
    positions = play_bot_game(
        game, seat_levels, data.draw(kit_for(game.name).OPTIONS), data.draw(SEEDS)
    )
    return list(islice(positions, moves))


def nests_arrays(value):
    if isinstance(value, list):
        return any(isinstance(each, list) or nests_arrays(each) for each in value)
    return isinstance(value, dict) and any(map(nests_arrays, value.values()))


def test_games_between_steady_bots_end_and_their_records_replay(game):
    @examples(getattr(kit_for(game.name), "EXAMPLES_THAT_END", 15))
    @given(data=st.data())
    def check(data):
        state, record = sample_game(data, game, ["steady"], moves=None)[-1]
        assert game.public_view(state).is_over and game.public_view(state).turn == ()
        assert final_view(record) == game.public_view(state).to_json()

    check()


@given(data=st.data())
def test_cards_are_conserved(game, data):
    for state, record in sample_game(data, game):
        kit_for(game.name).assert_cards_conserved(state, record)


@given(data=st.data())
def test_the_state_survives_storage_and_views_have_no_nested_arrays(game, data):
    for state, _ in sample_game(data, game):
        stored = json.dumps(game.dump_state(state))
        assert game.load_state(json.loads(stored), state.options) == state
        assert not nests_arrays(
            [game.public_view(state).to_json(), game.private_view(state, 0).to_json()]
        )


@given(data=st.data())
def test_a_record_replays_to_the_same_result(game, data):
    state, record = sample_game(data, game)[-1]
    assert final_view(json.loads(json.dumps(record))) == game.public_view(state).to_json()


@given(data=st.data())
def test_an_illegal_move_changes_nothing(game, data):
    state, record = data.draw(st.sampled_from(sample_game(data, game, moves=80)))
    fixture = table_from_record(record)
    commits = len(fixture.store.commits)
    seats = range(len(record["players"]))
    refusals = [each for seat in seats for each in refusals_at(fixture, game, state, seat)]
    assert any(refusals)
    assert len(fixture.store.commits) == commits


def try_move(game, state, seat, move):
    """Returns the state that a move leads to, or the code of its refusal."""
    try:
        *_, (_, after) = game.apply(state, seat, move, RandomShuffles(Random(0)))
    except Refusal as refusal:
        return refusal.code
    return after


def choices_at(game, state, seat):
    return game.choices(game.public_view(state), game.private_view(state, seat))


@given(data=st.data())
def test_each_choice_is_accepted_or_refused_as_its_refusal_code_says(game, data):
    for state, record in sample_game(data, game)[::3]:
        for seat in range(len(record["players"])):
            listed = choices_at(game, state, seat)
            assert seat not in game.turn(state) or not all(each.refusal_code for each in listed)
            for choice in listed:
                found = try_move(game, state, seat, choice.move)
                assert choice.refusal_code == (found if isinstance(found, str) else None)


@given(data=st.data())
def test_the_public_view_says_when_the_game_is_over_and_when_to_deal(game, data):
    for state, _ in sample_game(data, game):
        public = game.public_view(state)
        assert public.is_over == (not public.turn)
        assert bool(public.deal_move) == bool(
            game.is_between_deals and game.is_between_deals(state)
        )
        if public.deal_move:
            assert choices_at(game, state, public.turn[0]) == [Choice(public.deal_move)]


@given(data=st.data())
def test_no_legal_move_is_missing_from_the_choices(game, data):
    for (state, _), (_, record) in list(pairwise(sample_game(data, game)))[::3]:
        made = dict(record["moves"][-1])
        seat = made.pop("seat")
        listed = [each for each in choices_at(game, state, seat) if not each.refusal_code]
        reached = [try_move(game, state, seat, each.move) for each in listed]
        unlisted = {each.move.type for each in listed if each.is_example}
        for raw in [made, *kit_for(game.name).candidate_moves(state, Random(0))]:
            with suppress(Malformed):
                found = try_move(game, state, seat, game.parse_move(raw))
                assert isinstance(found, str) or found in reached or raw["type"] in unlisted, raw


@given(data=st.data())
def test_events_rebuild_the_public_view(game, data):
    _, record = sample_game(data, game, moves=80)[-1]
    view, shown = {}, 0
    fixture = table_from_record(record)
    for commit in writes_readable_by(fixture, None):
        for table in filter(None, [commit.get(f"tables/{fixture.code}")]):
            for event in [event for event in table["events"] if event["n"] > shown]:
                assert event["n"] == shown + 1
                view, shown = view | event["changes"], event["n"]
            assert view == (table["public"] or {})


def test_hidden_cards_do_not_affect_what_a_seat_can_read(game):
    """The hidden cards are dealt again under the same moves, and a seat must see no difference."""
    differed = []

    @given(data=st.data())
    def check(data):
        positions = sample_game(data, game, moves=80)
        # Openings hide the most, and are where blind rounds are.
        for candidates in (positions[1:8], positions):
            state, record = data.draw(st.sampled_from(candidates))
            seat = data.draw(st.sampled_from([*range(len(record["players"])), None]))
            redealt = kit_for(game.name).redeal(record, state, seat, Random(data.draw(SEEDS)))
            differed.append(json.dumps(redealt) != json.dumps(record))
            assert everything_seen_by(game, record, seat) == everything_seen_by(game, redealt, seat)

    check()
    assert sum(differed) > len(differed) / 2


def table_from_record(record):
    people = record["players"]
    fixture = TableFixture(RecordedRandom(record))
    fixture.open(
        *people, game=record["game"], options=record["options"], seats=len(people), listed=True
    )
    for entry in record["moves"]:
        move = dict(entry)
        fixture.wait(60)
        fixture.send(people[move.pop("seat")], "move", move=move)
    return fixture


def writes_readable_by(fixture, uid):
    """Returns, for each commit, the writes that the security rules let this member read."""
    paths = {
        f"tables/{fixture.code}",
        f"tables/{fixture.code}/hands/{uid}",
        f"listings/{fixture.code}",
    }
    return [
        {write.path: write.data for write in commit if write.path in paths}
        for commit in fixture.store.commits
    ]


def refusals_at(fixture, game, state, seat):
    """Yields the table's refusal of each of the kit's moves, or None where the move is legal."""
    before = copy.deepcopy(state)
    # At a party the host, in seat 0, may move for whoever has the turn.
    acts_as = game.turn(state)[0] if game.party and game.turn(state) and seat == 0 else seat
    for move in kit_for(game.name).candidate_moves(state, Random(0)):
        try:
            list(game.apply(state, acts_as, game.parse_move(move), RandomShuffles(Random(0))))
            yield None
        except Refusal:
            with pytest.raises(Refusal) as caught:
                fixture.send(NAMES[seat], "move", move=move)
            yield caught.value.status, caught.value.code, caught.value.message
    assert state == before


def everything_seen_by(game, record, seat):
    fixture = table_from_record(record)
    uid = "Watcher" if seat is None else NAMES[seat]
    fixture.send(uid, "spectate", name=uid)
    fixture.send(uid, "chat", text="Hello")
    events = fixture.send(uid, "events")
    if seat is None:
        attached = fixture.send("TV", "attach_screen")
        return writes_readable_by(fixture, uid), events, attached, writes_readable_by(fixture, "TV")
    own = game.bot_view(fixture.state, seat), choices_at(game, fixture.state, seat)
    return (
        writes_readable_by(fixture, uid),
        events,
        own,
        list(refusals_at(fixture, game, fixture.state, seat)),
    )
