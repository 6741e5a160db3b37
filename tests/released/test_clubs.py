"""The club, histories and deleted account that format 2 stored, on both stores."""

from datetime import datetime, timedelta

import pytest

from boteco.clubs.model import Club
from boteco.clubs.standings import form_of
from boteco.jobs import sweep, tidy
from tests.support.released import FORMAT_2, ask, less_new_fields, play_on
from tests.support.stores import everything, paths_with
from tests.support.tables import context_at

HOST, TOLD = FORMAT_2.host, FORMAT_2.story["club"]
CLUB, THEN = TOLD["code"], datetime.fromisoformat(TOLD["games"][0]["finished_at"])


@pytest.fixture
def release():
    return FORMAT_2


def stored(store):
    return store.load(f"clubs/{CLUB}").data


def test_a_club_keeps_its_standings_games_and_duels_and_gains_its_bars(store):
    old = stored(store)
    assert Club.model_validate(old).present, "a client reads it before it is upgraded"
    assert (
        less_new_fields(ask(store, "bia", "club_games", club=CLUB)["games"], TOLD["games"])
        == (TOLD["games"])
    )
    new, club = stored(store), Club.model_validate(stored(store))
    assert club.format > old["format"]
    for field in ("standings", "people", "champions", "nights", "link", "night", "night_ends_at"):
        assert less_new_fields(new[field], old[field]) == old[field], field
    for period, board in old["boards"].items():
        for game, tallies in board.items():
            for member in (each for each in club.present if str(each.number) in tallies):
                was = dict(tallies[str(member.number)])
                asked = {"club": CLUB, "member": member.uid, "period": period, "game": game}
                rivals = ask(store, "bia", "head_to_head", **asked)["rivals"]
                above = {str(club.member(it["member"]).number): it["above"] for it in rivals}
                beat = {n: it for n, it in was.pop("beat").items() if club.find_number(int(n)).uid}
                assert {n: it for n, it in above.items() if it} == beat
                assert new["boards"][period][game][str(member.number)] == was
                assert len(form_of(club, member, period, game)) == min(5, was["games"])


@pytest.mark.parametrize("have_chores_run", [False, True])
def test_histories_are_as_they_were(store, have_chores_run):
    if have_chores_run:
        tidy(context_at(store, THEN))
    for uid, old in TOLD["histories"].items():
        for seat in (seat for game in old["games"] for seat in game["seats"]):
            seat.pop("starter", None)
        if uid != "duda2":
            assert less_new_fields(ask(store, uid, "history"), old) == old, uid


def test_a_member_who_was_restored_gets_their_earlier_games(store):
    tidy(context_at(store, THEN))
    history = ask(store, "duda2", "history")
    assert len(history["games"]) == history["totals"]["fodinha"]["games"] == 3
    assert stored(store)["standings"]["duda2"]["games"] == 3
    assert FORMAT_2.send(store, "club-first-season", "record", "duda2")["moves"]


def test_a_running_game_counts_for_its_club_with_its_walkout(store):
    before = stored(store)["standings"]
    play_on(store, FORMAT_2.tables["club-playing"]["commands"])
    after = stored(store)["standings"]
    assert [after[uid]["games"] - before[uid]["games"] for uid in (HOST, "bia", "caio")] == [1] * 3
    assert after["caio"]["points"] == before["caio"]["points"]
    assert FORMAT_2.document(store, "club-playing").result.left == (2,)


def test_what_an_earlier_deletion_left_behind_goes(store):
    assert paths_with(store, "Zed's")
    for days in (0, 2):
        tidy(context_at(store, THEN + timedelta(days=days)))
    assert not paths_with(store, "Zed", '"zed')


def test_a_name_whose_owner_the_release_lost_track_of_goes(store):
    while not ask(store, "hugo", "delete_account")["done"]:
        pass
    assert not paths_with(store, "Hugo")
    while not ask(store, "gil", "delete_account")["done"]:
        pass
    assert not paths_with(store, "Gil")


def test_nothing_stays_once_everyone_has_deleted_their_account(store):
    for uid in (HOST, "bia", "caio", "duda", "duda2", "eva", "gil", "hugo"):
        while not ask(store, uid, "delete_account")["done"]:
            pass
    for days in (400, 402):
        sweep(context_at(store, datetime.now(THEN.tzinfo) + timedelta(days=days)))
    assert {path.split("/")[0] for path in everything(store)} <= {"chores", "devices"}
