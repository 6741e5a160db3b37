"""Who may report, what a report keeps, and for how long."""

import pytest

from boteco.core.retention import MESSAGES_KEPT, REPORT_KEPT_FOR
from boteco.jobs import sweep
from boteco.moderation.model import MAX_MESSAGES
from boteco.moderation.repository import all_reports, open_reports
from boteco.moderation.review import mark_reviewed
from boteco.site.quotas import DAILY_REPORTS_PER_PERSON
from tests.support.stores import empty_firestore, paths_with
from tests.support.tables import TableFixture, refused


@pytest.fixture
def fixture():
    fixture = TableFixture().open("Ana", "Bia", "Eve", title="Friday")
    fixture.send("Bia", "chat", text="Hello")
    fixture.send("Eve", "chat", text="Rude words")
    return fixture


def stored(fixture):
    return [each.value for each in all_reports(fixture.store)]


def say(fixture, uid, times):
    for n in range(times):
        fixture.wait(5)
        fixture.send(uid, "chat", text=f"Line {n}")


def test_a_report_keeps_what_was_said_after_the_chat_has_moved_on_and_nobody_is_told(fixture):
    before = fixture.table
    assert fixture.send("Bia", "report", name="Eve", reason="abuse") == {}
    assert fixture.table == before
    say(fixture, "Eve", MESSAGES_KEPT)
    [report] = stored(fixture)
    assert (report.reporter, report.uid, report.reasons) == ("Bia", "Eve", ("abuse",))
    assert [(it.uid, it.text) for it in report.messages] == [
        ("Bia", "Hello"),
        ("Eve", "Rude words"),
    ]


def test_someone_who_has_left_is_found_even_if_another_has_taken_their_name(fixture):
    fixture.send("Eve", "leave")
    fixture.send("Bia", "report", name="Eve", reason="abuse")
    fixture.send("namesake", "join", name="Eve")
    fixture.send("Ana", "report", name="Eve", uid="Eve", reason="abuse")
    assert [each.uid for each in stored(fixture)] == ["Eve", "Eve"]


def test_a_guests_name_is_laid_to_whoever_typed_it():
    fixture = TableFixture().open("Ana", "Eve", game="roti")
    fixture.send("Eve", "add_guest", name="Rude name")
    fixture.send("Ana", "report", name="Rude name", reason="abuse")
    assert [(each.uid, each.name) for each in stored(fixture)] == [("Eve", "Rude name")]


@pytest.mark.parametrize("ban", [False, True])
def test_someone_who_was_sent_away_can_still_report(fixture, ban):
    fixture.send("Ana", "remove", name="Bia", ban=ban)
    fixture.send("Bia", "report", reason="abuse")
    assert [(each.uid, each.title) for each in stored(fixture)] == [("Ana", "Friday")]


@pytest.mark.parametrize(
    ("sender", "fields", "code"),
    [
        ("stranger", {}, "not_a_member"),
        ("stranger", {"name": "Nobody"}, "not_a_member"),
        ("Bia", {"name": "Nobody"}, "no_such_name"),
        ("Bia", {"name": "Zeca"}, "no_such_name"),
        ("Bia", {"uid": "someone elsewhere"}, "no_such_name"),
        ("Bia", {"name": "Bia"}, "own_report"),
        ("Ana", {}, "own_report"),
        ("Bia", {"reason": " "}, "bad_message"),
        ("Bia", {"reason": "x" * 201}, "bad_message"),
        ("Bia", {"table": "AAAAAAAAA"}, "table_not_found"),
    ],
)
def test_a_bad_report_is_refused(fixture, sender, fields, code):
    fixture.send("Ana", "add_bot", level="steady")
    with refused(code):
        fixture.send(sender, "report", **{"reason": "spam"} | fields)
    assert not stored(fixture)


def test_a_repeat_writes_only_what_is_new_and_never_pushes_the_first_words_out(fixture):
    fixture.send("Bia", "report", name="Eve", reason="abuse")
    say(fixture, "Bia", 1)
    commits = len(fixture.store.commits)
    fixture.send("Bia", "report", name="Eve", reason="abuse")
    assert len(fixture.store.commits) == commits
    for _ in range(3):
        say(fixture, "Eve", MESSAGES_KEPT)
        fixture.send("Bia", "report", name="Eve", reason="spam")
    [report] = stored(fixture)
    assert len(report.messages) == MAX_MESSAGES and report.messages[1].text == "Rude words"
    assert report.reasons == ("abuse", "spam")


def test_one_person_sends_only_so_many_a_day_and_can_still_play(fixture):
    def report_new_words():
        say(fixture, "Eve", 1)
        fixture.send("Bia", "report", name="Eve", reason="abuse")

    for _ in range(DAILY_REPORTS_PER_PERSON):
        report_new_words()
    with refused("quota_spent"):
        report_new_words()
    fixture.send("Ana", "report", name="Eve", reason="abuse")
    fixture.send("Bia", "create", game="fodinha", name="Bia")
    fixture.wait(24 * 3600)
    report_new_words()


def test_a_reviewed_report_is_opened_again_only_by_new_words(fixture):
    fixture.send("Bia", "report", name="Eve", reason="abuse")
    mark_reviewed(fixture.store, open_reports(fixture.store))
    fixture.send("Bia", "report", name="Eve", reason="look again")
    assert not list(open_reports(fixture.store))
    say(fixture, "Eve", 1)
    fixture.send("Bia", "report", name="Eve", reason="abuse")
    assert len(list(open_reports(fixture.store))) == 1


def test_my_data_has_my_own_words_and_never_names_my_reporter(fixture):
    fixture.send("Bia", "report", name="Eve", reason="abuse")
    [sent], [about], [beside] = (
        fixture.ask(it, "my_data")["reports"] for it in ("Bia", "Eve", "Ana")
    )
    assert (sent["reasons"], sent["name"]) == (["abuse"], "Eve") and "Rude" not in str(sent)
    assert set(about) == {"table", "messages"} and "Bia" not in str(about)
    assert [each["text"] for each in about["messages"]] == ["Rude words"]
    assert beside == {"table": fixture.code, "messages": [], "title": "Friday"}


def test_a_report_outlasts_its_reporters_account_but_not_its_subjects(fixture):
    fixture.send("Bia", "report", name="Eve", reason="My own words")
    for uid in ("Bia", "Ana"):
        assert fixture.ask(uid, "delete_account")["done"]
    [report] = stored(fixture)
    assert [each.text for each in report.messages] == ["Rude words"]
    assert not paths_with(fixture.store, "My own words", "Hello", "Friday")
    assert report.uids == {"Eve"}
    fixture.ask("Eve", "delete_account")
    assert not stored(fixture)


@pytest.mark.parametrize("store", ["sqlite", "firestore"])
def test_reports_hide_a_listing_outlast_its_table_and_then_expire(store, request):
    if store == "firestore":
        request.getfixturevalue("emulators")
    fixture = TableFixture(store=empty_firestore() if store == "firestore" else None)
    fixture.open("Ana", listed=True).send("Ana", "chat", text="Free beer")
    for uid in ("Bia", "Caio", "Duda"):
        fixture.send(uid, "report", reason="spam")
    assert fixture.store.load(f"listings/{fixture.code}") is None
    fixture.now += REPORT_KEPT_FOR
    assert sweep(fixture.service.context) == 1 and len(stored(fixture)) == 3
    fixture.wait(1)
    sweep(fixture.service.context)
    assert not paths_with(fixture.store, "Free beer", "spam")
