"""Moving a club to another installation, where its members claim their records."""

from datetime import UTC, datetime, timedelta

import pytest

from boteco.clubs import membership
from boteco.clubs.imports import KEYS_LAST
from boteco.core.errors import Unavailable
from boteco.storage.documents import Job, job_write
from boteco_admin import import_club
from tests.support.clubs import recount
from tests.support.released import FORMAT_2, ask
from tests.support.stores import paths_with
from tests.support.tables import refused

PEOPLE = ("Ana", "Bia", "Caio")


class Move:
    """A club with a closed season and a game in progress, last played in two months ago."""

    def __init__(self, source, file):
        self.source, self.file, self.old = source, file, source.players()
        self.old.now = datetime.now(UTC) - timedelta(days=60)
        self.old.create_club(*PEOPLE)
        self.games = [self.old.play(*PEOPLE)]
        self.old.send_to_club("Ana", "close_season")
        self.games.append(self.old.play("Bia", "Caio"))
        self.old.sit("Ana", "Bia")
        source.players(1).create_club("Stranger").open("Stranger")

    def to(self, target, *options):
        self.source.json("backup", self.file)
        self.answer = target.json("import-club", self.file, self.old.link, *options)
        self.keys = {it["name"]: it["link"].rpartition("-")[2] for it in self.answer["members"]}
        self.new = target.players(2, like=self.old)
        self.new.now = datetime.now(UTC)
        return self.new

    def claim(self, name, uid=None, **fields):
        uid = uid or f"new{name}"
        return self.new.send_to_club(uid, "claim_record", key=self.keys[name], **fields)


@pytest.fixture
def move(new_site, backup_file):
    return Move(new_site(), backup_file)


@pytest.mark.parametrize("kind", ["sqlite", "firestore"])
def test_a_club_arrives_whole_and_each_member_claims_their_own_record(kind, move, new_site):
    old, new = move.old, move.to(new_site(kind))
    assert [(it["name"], it["is_admin"]) for it in move.answer["members"]] == [
        (name, name == "Ana") for name in PEOPLE
    ]
    assert move.answer["open_tables_left_behind"] == 1 and new.club.table is None
    assert not paths_with(new.store, "Stranger", old.code, *move.keys.values())
    for name in PEOPLE:
        move.claim(name)
    assert new.club.admin == "newAna" and new.club.members == [f"new{it}" for it in PEOPLE]
    for part in ("boards", "champions", "season", "nights", "recent", "latest", "rules"):
        assert getattr(new.club, part) == getattr(old.club, part), part
    assert new.send_to_club("newBia", "club_games") == old.send_to_club("Bia", "club_games")
    rivals = old.send_to_club("Bia", "head_to_head", member="Bia")["rivals"]
    assert new.send_to_club("newBia", "head_to_head", member="newBia")["rivals"] == [
        each | {"member": f"new{each['member']}"} for each in rivals
    ]
    history = new.ask("newBia", "history")
    assert history["totals"] == old.ask("Bia", "history")["totals"]
    records = [new.ask("newBia", "record", table=each["table"]) for each in history["games"]]
    assert len(records) == 2 and all(record in records for record, _ in move.games)

    games = [(record, [f"new{uid}" for uid in uids]) for record, uids in move.games]
    games.append(new.play("newAna", "newCaio"))
    assert new.club.standings == recount(games)


def test_a_link_gives_one_record_to_one_person(move, new_site):
    new = move.to(new_site())
    seen = new.send_to_club("newBia", "peek_claim", key=move.keys["Bia"])
    assert (seen["name"], seen["games"], seen["is_admin"]) == ("Bia", 2, False)
    assert move.claim("Bia", id="once") == move.claim("Bia", id="once")
    with refused("claim_link_used"):
        move.claim("Bia", "Eve")
    with refused("has_a_record"):
        move.claim("Ana", "newBia")
    with refused("not_admin"):
        new.send_to_club("newBia", "make_admin", member="newBia")
    for op in ("peek_claim", "claim_record"):
        for key in ("", new.club.member("Ana").key_hash):
            with refused("claim_link_used"):
                new.send_to_club("Eve", op, key=key)
    new.send_to_club("newBia", "leave_club")
    with refused("has_a_record"):
        move.claim("Caio", "newBia")
    new.now += KEYS_LAST
    with refused("claim_link_used"):
        move.claim("Caio")


def test_someone_who_joined_and_played_first_gets_both_records(move, new_site):
    new = move.to(new_site())
    move.claim("Caio")
    new.send_to_club("newAna", "join_club", name="Ana")
    new.play("newAna", "newCaio")
    move.claim("Ana")
    assert new.club.admin == "newAna" and new.club.standings["newAna"]["games"] == 2
    assert [each.name for each in new.club.present] == list(PEOPLE)
    assert len(new.ask("newAna", "history")["games"]) == 2


def test_a_link_outlasts_the_clubs_own_and_not_a_removal_or_a_record_given_back(move, new_site):
    move.old.send_to_club("Ana", "replace_link")
    new = move.to(new_site())
    link = move.claim("Ana")["link"]
    assert link != new.link and move.answer["link"].endswith(f"/c/{link}")
    new.ask("newBia", "join_club", club=link, name="Bia")
    new.send_to_club("newAna", "restore_member", member="Bia", to="newBia")
    new.send_to_club("newAna", "remove_member", member="Caio")
    for name in ("Bia", "Caio"):
        with refused("claim_link_used"):
            move.claim(name, "Eve")


def test_a_full_club_takes_its_members_and_a_sign_in_that_came_along_still_works(
    move, new_site, monkeypatch
):
    monkeypatch.setattr(membership, "MAX_MEMBERS", len(PEOPLE))
    new = move.to(new_site())
    move.claim("Bia")
    move.claim("Ana", "Ana")
    assert new.club.members == ["Ana", "newBia", "Caio"]
    with refused("claim_link_used"):
        move.claim("Ana", "Eve")


def test_importing_again_only_replaces_the_unused_links_and_only_if_asked(move, new_site):
    move.to(target := new_site())
    move.claim("Bia")
    first, before = move.keys, target.documents()
    assert "--new-links" in target.error("import-club", move.file, move.old.link)
    assert target.documents() == before
    new = move.to(target, "--new-links", "--site", "https://cards.example.com/")
    assert list(move.keys) == ["Ana", "Caio"] and "newBia" in new.club.members
    assert move.answer["members"][0]["link"].startswith("https://cards.example.com/claim/")
    with refused("claim_link_used"):
        new.send_to_club("Eve", "claim_record", key=first["Ana"])
    move.claim("Ana")
    assert new.club.admin == "newAna"


def test_a_club_that_was_restored_from_the_other_store_gets_links_too(move, new_site):
    move.source.json("backup", move.file)
    (target := new_site()).json("restore", move.file)
    new = move.to(target, "--new-links")
    move.claim("Ana")
    assert new.club.admin == "newAna" and len(new.ask("newAna", "history")["games"]) == 1


def test_an_interrupted_import_shows_no_club_and_is_run_again(move, new_site, monkeypatch):
    def interrupt(*_):
        raise Unavailable("unavailable", "No answer.")

    move.source.json("backup", move.file)
    target = new_site()
    with monkeypatch.context() as patch:
        patch.setattr(import_club, "club_writes", interrupt)
        assert "No answer." in target.error("import-club", move.file, move.old.link)
    assert f"clubs/{move.old.link}" not in target.documents()
    assert move.to(target).club.boards == move.old.club.boards


def test_a_deleted_account_leaves_no_name_whether_it_went_before_or_after(move, new_site):
    begun = Job(uid="Caio", updated_at=move.old.now)
    move.source.store.commit([job_write("deletions", "Caio", begun)])
    new = move.to(new_site())
    assert list(move.keys) == ["Ana", "Bia"] and not paths_with(new.store, "Caio")
    move.claim("Bia", "second")
    assert new.ask("second", "my_data")["clubs"][0]["name"] == "Bia"
    assert new.ask("second", "delete_account")["done"]
    assert not paths_with(new.store, '"name":"Bia"', r"\"name\":\"Bia\"")


def test_a_wrong_code_lists_the_clubs_and_a_whole_link_will_do(move, new_site):
    move.source.json("backup", move.file)
    target, code = new_site(), move.old.link
    assert f"{code}  Thursday" in target.error("import-club", move.file, "Thursday")
    assert "--site takes" in target.error("import-club", move.file, code, "--site", "example.com")
    assert not target.folder.exists()
    said = target.run("import-club", move.file, f"http://10.0.0.2:8550/c/{code.lower()}").stdout
    assert said.count(f"/claim/{code}-") == 3 and "  Ana (admin)\n" in said


def test_a_club_of_format_2_is_upgraded_on_the_way(new_site, backup_file):
    source, target, recorded = new_site(), new_site(), FORMAT_2.story["club"]
    source.folder.mkdir()
    FORMAT_2.sqlite_file(source.folder)
    source.json("backup", backup_file)
    members = target.json("import-club", backup_file, recorded["code"])["members"]
    key = next(each["link"] for each in members if each["is_admin"]).rpartition("-")[2]
    ask(target.store, "new", "claim_record", club=recorded["code"], key=key)
    games = ask(target.store, "new", "club_games", club=recorded["code"])["games"]
    assert [each["table"] for each in games] == [each["table"] for each in recorded["games"]]
    assert ask(target.store, "new", "history")["games"]
