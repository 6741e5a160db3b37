"""Places, statistics, and who chose each move."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boteco.bots import coach_for
from boteco.bots.coach import verdict_on
from boteco.games.records import parse_record, replay, result_of
from boteco.games.registry import game_named
from boteco_client.locales import Words
from boteco_client.locales.narration import narrate
from tests.support.examples import examples
from tests.support.games import NAMES
from tests.support.tables import Bar, refused


def places_by(keys):
    return [1 + sorted(keys).index(key) for key in keys]


@examples(8)
@given(seed=st.integers(0, 2**32))
def test_in_fodinha_whoever_stayed_in_longer_places_higher(seed):
    bar = Bar(Random(seed)).open(*NAMES[:5], seats=5, options={"lives": 2}).finish()
    scored = [event for event in bar.send("Ana", "events")["events"] if event["type"] == "scored"]
    rounds_survived = [sum(event["lives"][seat] > 0 for event in scored) for seat in range(5)]
    result, public = bar.table["result"], bar.table["public"]
    assert result["places"] == places_by([-rounds for rounds in rounds_survived])
    assert [each["bids"] for each in result["statistics"]] == public["bids_made"]
    assert [each["exact_bids"] for each in result["statistics"]] == public["bids_hit"]


@pytest.mark.parametrize(("game", "figure"), [("mentiroso", "hand_sizes"), ("onze", "scores")])
def test_in_the_others_fewer_is_higher(game, figure):
    bar = Bar().open(*NAMES[:4], game=game, seats=4).finish()
    places, public = bar.table["result"]["places"], bar.table["public"]
    assert places == places_by(public[figure])
    assert [seat for seat, place in enumerate(places) if place == 1] == public["winners"]


def test_every_lie_that_is_caught_has_a_liar_and_a_challenger():
    bar = Bar().open(*NAMES[:4], game="mentiroso", seats=4).finish()
    caught = sum(event["type"] == "caught_lying" for event in bar.send("Ana", "events")["events"])
    for figure in ("right_challenges", "times_caught"):
        assert sum(each[figure] for each in bar.table["result"]["statistics"]) == caught > 0


def test_a_party_ends_with_no_result_and_later_chat_does_not_move_the_end():
    bar = Bar().open("Ana", "Bia", game="roti", seats=2, options={"length": 2})
    assert bar.table["finished_at"] is None
    ended = bar.finish().table["updated_at"]
    bar.wait(600)
    bar.send("Ana", "chat", text="Again?")
    bar.send("Bia", "leave")
    assert (bar.table["finished_at"], bar.table["result"]) == (ended, None)


@pytest.fixture
def given_away():
    """Zeca the bot plays three rounds and then gives way to Eva, for whom a bot plays one more."""
    bar = Bar().open("Ana", seats=2, options={"lives": 10})
    bar.send("Ana", "add_bot", level="steady")
    bar.send("Eva", "spectate", name="Eva")
    while bar.table["public"]["round"] < 3:
        bar.step()
    bar.send("Ana", "give_seat", seat=1, to="Eva")
    while bar.names[1] != "Eva":
        bar.step()
    bar.send("Eva", "leave")
    while bar.table["public"]["bids_made"][1] < 4:
        bar.step()
    bar.send("Eva", "resume")
    return bar.finish()


def test_the_log_credits_each_move_to_whoever_chose_it(given_away):
    events = given_away.send("Ana", "events")["events"]
    bids = [event for event in events if event["type"] == "bid" and event["seat"] == 1]
    who = [narrate(Words(), "fodinha", e, given_away.names).partition(" bids")[0] for e in bids]
    assert who[:4] == ["Zeca"] * 3 + ["The bot for Eva"]
    assert who[-1] == "Eva"


def test_statistics_the_record_and_the_coach_know_the_newcomers_own_moves(given_away):
    record = given_away.send("Eva", "record")
    moments, game = list(replay(parse_record(record))), game_named("fodinha")
    assert (record["players"], moments[-1].names) == (["Ana", "Zeca"], ("Ana", "Eva"))
    [handover] = record["handovers"]
    own = [
        move
        for n, move in enumerate(record["moves"])
        if move["seat"] == 1 and n >= handover["move"] and n not in record["stand_ins"]
    ]
    statistics = given_away.table["result"]["statistics"][1]
    assert 0 < statistics["bids"] == sum(move["type"] == "bid" for move in own)
    assert statistics["bids"] <= statistics["rounds"] - 4
    assert result_of(moments).to_json() == given_away.table["result"]
    verdicts = (verdict_on(game, coach_for(game), moments, 1, place) for place in range(1, 70))
    for verdict in filter(None, verdicts):
        assert moments[verdict.moment].names[1] == "Eva"
        assert not moments[verdict.moment].made.by_stand_in


def test_a_game_that_is_called_off_is_announced_and_counts_for_nobody():
    bar = Bar().open("Ana", "Bia", seats=2, turn_seconds=30)
    with refused("not_host"):
        bar.send("Bia", "call_off")
    bar.send("Ana", "call_off")
    for op in ("leave", "resume"):
        bar.send("Bia", op)
    table = bar.table
    assert (table["status"], table["called_off"], table["result"]) == ("finished", True, None)
    assert (table["due_at"], table["movers"], table["chat"][0]["kind"]) == (None, [], "called_off")
    with refused("game_over"):
        bar.send(bar.on_turn, "move", move={"type": "deal"})
    assert bar.send("Bia", "rematch")["table"]


def test_bots_play_a_game_out_once_no_person_is_in_it():
    bar = Bar().open("Ana", "Bia", seats=4, options={"lives": 10})
    for _ in range(2):
        bar.send("Ana", "add_bot", level="steady")
    bar.send("Eva", "spectate", name="Eva")
    bar.send("Bia", "leave")
    with refused("still_playing"):
        bar.send("Bia", "play_out")
    bar.send("Ana", "leave")
    with refused("not_a_member"):
        bar.send("Eva", "play_out")
    steps = [bar.table["step"]]
    while bar.send("Ana", "play_out")["status"] != "finished":
        steps.append(bar.table["step"])
    assert steps[1] - steps[0] == 128
    assert bar.table["result"] and bar.send("Ana", "play_out") == {"status": "finished"}


def test_a_seat_with_no_lives_is_out_and_is_offered_to_nobody():
    bar = Bar(Random(1)).open("Ana", seats=6, options={"lives": 1})
    for _ in range(5):
        bar.send("Ana", "add_bot", level="random")
    bar.send("Eva", "spectate", name="Eva")
    while not any(seat["out"] for seat in bar.table["seats"][1:]):
        bar.step()
    assert bar.table["status"] == "playing"
    assert [seat["out"] for seat in bar.table["seats"]] == [not n for n in bar.state.lives]
    with refused("bad_seat"):
        bar.send("Ana", "give_seat", seat=bar.state.lives.index(0, 1), to="Eva")
