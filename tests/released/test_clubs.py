"""The club, histories and deleted account of format 2 still work, on SQLite and Firestore."""

from datetime import datetime, timedelta

import pytest

from boteco.clubs.model import Club
from boteco.clubs.standings import form_of
from boteco.jobs import sweep, tidy
from tests.support.released import FORMAT_2, ask, replay_commands, without_new_fields
from tests.support.stores import everything, paths_with
from tests.support.tables import context_at

HOST, RECORDED = FORMAT_2.host, FORMAT_2.story["club"]
CLUB, CAPTURED_AT = RECORDED["code"], datetime.fromisoformat(RECORDED["games"][0]["finished_at"])


@pytest.fixture
def release():
    return FORMAT_2


def load_club(store):
    return store.load(f"clubs/{CLUB}").data


def test_an_upgraded_club_keeps_its_standings_games_and_head_to_heads(store):
    old = load_club(store)
    assert Club.model_validate(old).present, "a client reads it before it is upgraded"
    games = ask(store, "bia", "club_games", club=CLUB)["games"]
    assert without_new_fields(games, RECORDED["games"]) == RECORDED["games"]
    new, club = load_club(store), Club.model_validate(load_club(store))
    assert club.format > old["format"]
    for field in ("standings", "people", "champions", "nights", "link", "night", "night_ends_at"):
        assert without_new_fields(new[field], old[field]) == old[field], field
    for period, board in old["boards"].items():
        for game, tallies in board.items():
            for member in (each for each in club.present if str(each.number) in tallies):
                old_tally = dict(tallies[str(member.number)])
                query = {"club": CLUB, "member": member.uid, "period": period, "game": game}
                rivals = ask(store, "bia", "head_to_head", **query)["rivals"]
                above = {club.member(each["member"]).number: each["above"] for each in rivals}
                beat = {int(number): wins for number, wins in old_tally.pop("beat").items()}
                expected = {n: wins for n, wins in beat.items() if club.find_number(n).uid}
                assert {n: wins for n, wins in above.items() if wins} == expected
                assert new["boards"][period][game][str(member.number)] == old_tally
                assert len(form_of(club, member, period, game)) == min(5, old_tally["games"])


@pytest.mark.parametrize("have_jobs_run", [False, True])
def test_histories_are_unchanged(store, have_jobs_run):
    if have_jobs_run:
        tidy(context_at(store, CAPTURED_AT))
    for uid, old in RECORDED["histories"].items():
        for seat in (seat for game in old["games"] for seat in game["seats"]):
            seat.pop("starter", None)
        if uid != "duda2":
            assert without_new_fields(ask(store, uid, "history"), old) == old, uid


def test_a_member_who_was_restored_gets_their_earlier_games(store):
    tidy(context_at(store, CAPTURED_AT))
    history = ask(store, "duda2", "history")
    assert len(history["games"]) == history["totals"]["fodinha"]["games"] == 3
    assert load_club(store)["standings"]["duda2"]["games"] == 3
    assert FORMAT_2.send(store, "club-first-season", "record", "duda2")["moves"]


def test_a_running_game_counts_for_its_club_with_its_walkout(store):
    before = load_club(store)["standings"]
    replay_commands(store, FORMAT_2.tables["club-playing"]["commands"])
    after = load_club(store)["standings"]
    assert [after[uid]["games"] - before[uid]["games"] for uid in (HOST, "bia", "caio")] == [1] * 3
    assert after["caio"]["points"] == before["caio"]["points"]
    assert FORMAT_2.document(store, "club-playing").result.left == (2,)


def test_the_jobs_erase_what_an_earlier_deletion_left_behind(store):
    assert paths_with(store, "Zed's")
    for days in (0, 2):
        tidy(context_at(store, CAPTURED_AT + timedelta(days=days)))
    assert not paths_with(store, "Zed", '"zed')


def test_deletion_erases_a_name_that_the_release_stored_without_its_owner(store):
    while not ask(store, "hugo", "delete_account")["done"]:
        pass
    assert not paths_with(store, "Hugo")
    while not ask(store, "gil", "delete_account")["done"]:
        pass
    assert not paths_with(store, "Gil")


def test_no_personal_data_remains_once_everyone_has_deleted_their_account(store):
    for uid in (HOST, "bia", "caio", "duda", "duda2", "eva", "gil", "hugo"):
        while not ask(store, uid, "delete_account")["done"]:
            pass
    for days in (400, 402):
        sweep(context_at(store, datetime.now(CAPTURED_AT.tzinfo) + timedelta(days=days)))
    assert {path.split("/")[0] for path in everything(store)} <= {"chores", "devices"}
