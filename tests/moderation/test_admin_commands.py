"""`boteco-admin reports`, `review`, `unlist` and `relist`, beside a service that is running."""

import json
from contextlib import closing
from types import SimpleNamespace

import pytest

from boteco.storage.sqlite import SqliteStore
from boteco_admin.cli import main
from tests.support.tables import TableFixture, refused


@pytest.fixture
def fixture(tmp_path):
    with closing(SqliteStore(tmp_path / "boteco.sqlite3")) as store:
        fixture = TableFixture(store=store)
        create = {"game": "fodinha", "name": "Eve", "title": "Free beer", "listed": True}
        fixture.code = fixture.send("uid-eve", "create", **create)["table"]
        fixture.send("uid-eve", "chat", text="Send me [red]money")
        for uid in ("Ana", "Bia", "Caio"):
            fixture.send(uid, "report", reason="spam")
        fixture.wait(1)
        fixture.send("Ana", "report", reason="abuse", name="Eve")
        yield fixture


@pytest.fixture
def admin(tmp_path, monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["boteco-admin", "--data", str(tmp_path), *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        if "--json" in arguments:
            return json.loads(out)
        return SimpleNamespace(status=ended.value.code, out=out, err=err)

    return run


def is_listed(fixture):
    return fixture.store.load(f"listings/{fixture.code}") is not None


def test_reports_shows_what_was_said_and_the_uid_to_suspend(fixture, admin):
    out = admin("reports").out
    assert (
        "About:  uid uid-eve, named Eve" in out and "> 00:00 uid-eve Eve: Send me [red]money" in out
    )
    assert f"{fixture.code} (hidden until" in out and out.count("Title:  Free beer") == 4
    page = admin("reports", "--json", "--limit", "1")
    assert page["has_more"]
    assert [(it["uid"], it["reasons"]) for it in page["reports"]] == [("uid-eve", ["abuse"])]


def test_a_review_clears_the_queue_but_does_not_bring_a_listing_back(fixture, admin):
    first = admin("reports", "--json")["reports"][0]["id"]
    assert admin("review", first, "--json")["reviewed"] == [first]
    assert len(admin("reports", "--json")["reports"]) == 3
    assert "still hidden" in admin("review", fixture.code.lower()).out and not is_listed(fixture)
    assert admin("reports").out == "No report is waiting.\n"
    assert admin("reports", "--all").out.count("(reviewed)") == 4


def test_relist_and_unlist_answer_the_tables_reports_and_leave_the_persons(fixture, admin):
    assert admin("relist", fixture.code, "--json")["is_listed"] and is_listed(fixture)
    assert [each["name"] for each in admin("reports", "--json")["reports"]] == ["Eve"]
    assert "suspend uid-eve" in admin("unlist", fixture.code).out and not is_listed(fixture)
    with refused("listing_blocked"):
        fixture.send("uid-eve", "configure", listed=True)
    fixture.send("uid-eve", "chat", text="Still here")
    assert not is_listed(fixture)


@pytest.mark.parametrize("command", ["review", "unlist", "relist"])
@pytest.mark.parametrize("wrong", ["AAAAAAAAA", "../players/x", "0123456789abcdef"])
def test_a_wrong_name_is_an_error_and_changes_nothing(fixture, admin, command, wrong):
    ended = admin(command, *([fixture.code] if command == "review" else []), wrong)
    assert ended.status == 1 and ended.err and not ended.out
    assert len(admin("reports", "--json")["reports"]) == 4
