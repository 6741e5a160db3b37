"""What keeps a scam out of the public list."""

from dataclasses import replace

import pytest

from boteco.core.links import has_link
from boteco.core.settings import Settings
from boteco.jobs import tidy
from boteco.moderation import review
from tests.support.clubs import ClubFixture
from tests.support.tables import TableFixture, refused

TRIO = ("Bia", "Caio", "Duda")
QUICK = {"lives": 1}


def titles(fixture):
    return [each["title"] for each in fixture.store.latest("listings", 9)]


def listed(fixture=None, host="Ana", **fields):
    fields = {"listed": True, "title": "Free beer", "options": QUICK} | fields
    return (fixture or TableFixture()).open(host, **fields)


def report(fixture, *people):
    for each in people:
        fixture.send(each, "report", reason="spam")


def play_and_rematch(fixture):
    fixture.send("Ana", "add_bot", level="steady")
    fixture.send("Ana", "ready")
    fixture.code = fixture.finish().send("Ana", "rematch")["table"]


@pytest.mark.parametrize(
    "title",
    [
        *("https://x", "win at SCAM.example", "www.bet365", "t.me/x", "me@scam.io", "10.0.0.1"),
        *("ｓｃａｍ．ｃｏｍ", "scam。com", "scam\u200b.\u200bcom", "scam.c\u0301om", "казино.рф"),
        *("scam . com", "scam .net", "scam[.]com", "scam (ponto) com", "scam dot com"),
    ],
)
def test_a_listed_title_cannot_hold_a_link(title):
    with refused("link_in_title"):
        listed(title=title)


@pytest.mark.parametrize(
    "title",
    ["Sexta. Com a galera", "Dr. Zé", "R$ 2.50", "31.12.2030", "9 p.m.", "Bora...já", "1.ª mesa"],
)
def test_a_full_stop_is_not_a_link(title):
    assert not has_link(title) and titles(listed(title=title)) == [title]


def test_a_link_is_refused_whichever_of_the_title_and_the_listing_comes_second():
    fixture = listed(title="scam.com", listed=False)
    with refused("link_in_title"):
        fixture.send("Ana", "configure", listed=True)
    fixture.send("Ana", "configure", listed=True, title="Friday")
    with refused("link_in_title"):
        fixture.send("Ana", "configure", title="scam.com")
    assert titles(fixture) == ["Friday"]


def test_a_club_that_is_renamed_to_a_link_is_listed_with_no_title():
    fixture = ClubFixture().create_club("Ana")
    fixture.open("Ana", listed=True, club=fixture.link)
    assert titles(fixture) == ["Thursday"]
    fixture.send_to_club("Ana", "configure_club", title="scam.com")
    assert fixture.table["title"] == "scam.com" and titles(fixture) == [""]


def test_three_people_hide_a_listing_and_one_person_counts_once():
    fixture = listed()
    for reason in ("spam", "abuse", "other"):
        fixture.send("Bia", "report", reason=reason)
    report(fixture, "Caio")
    fixture.send("Duda", "report", reason="abuse", name="Ana")
    assert titles(fixture)
    report(fixture, "Duda")
    assert not titles(fixture) and fixture.table["listing_block"] == "reported"
    fixture.send("Eva", "join", name="Eva")
    assert not titles(fixture)


def test_new_guests_cannot_hide_the_listing_of_someone_who_has_played_here_before():
    fixture = TableFixture().open("Ana", *TRIO, seats=4, options=QUICK).finish()
    fixture.wait(24 * 3600 + 1)
    guests = [f"guest-{n}" for n in range(4)]
    fixture.open(*guests, seats=4, options=QUICK).finish()
    report(listed(fixture), *guests, *TRIO[:2])
    assert titles(fixture)
    report(fixture, TRIO[2])
    assert not titles(fixture)


def test_those_whom_the_host_banned_cannot_hide_the_listing():
    fixture = listed()
    for each in TRIO:
        fixture.send(each, "join", name=each)
        fixture.send("Ana", "remove", name=each, ban=True)
    report(fixture, *TRIO)
    assert titles(fixture)


@pytest.mark.parametrize("block", [review.hide, review.unlist])
def test_the_host_can_neither_undo_a_block_nor_escape_it_by_a_rematch(block):
    fixture = listed()
    block(fixture.service.context, fixture.code)
    for _ in range(2):
        fixture.send("Ana", "configure", title="Another name")
        assert not titles(fixture)
        with refused("listing_blocked"):
            fixture.send("Ana", "configure", listed=True)
        play_and_rematch(fixture)


def test_a_decision_reaches_the_rematches_that_are_already_open():
    fixture = listed()
    first = fixture.code
    play_and_rematch(fixture)
    play_and_rematch(fixture)
    assert len(review.unlist(fixture.service.context, first)) == 3 and not titles(fixture)
    review.relist(fixture.service.context, first)
    assert titles(fixture)


def test_a_relisted_table_is_hidden_again_only_under_another_title():
    fixture = listed()
    report(fixture, *TRIO)
    review.relist(fixture.service.context, fixture.code)
    report(fixture, *TRIO, "Eva", "Fabi", "Gil")
    assert titles(fixture)
    fixture.send("Ana", "configure", title="Free money")
    report(fixture, *TRIO)
    assert not titles(fixture)


def test_a_site_with_no_public_tables_lists_none_not_even_those_listed_before():
    fixture = listed()
    fixture.send("Ana", "add_bot", level="steady")
    fixture.send("Ana", "ready")
    finished = fixture.finish().code
    listed(fixture, "Bia")
    listed(fixture, "Caio")
    fixture.service = replace(fixture.service, settings=Settings(public_tables=False))
    assert fixture.ask("Ana", "site")["public_tables"] is False
    with refused("no_public_tables"):
        listed(fixture)
    with refused("no_public_tables"):
        fixture.send("Caio", "configure", listed=True)
    fixture.send("Ana", "rematch", table=finished)
    fixture.send("Duda", "join", name="Duda")
    assert len(titles(fixture)) == 1
    tidy(fixture.service.context)
    assert not titles(fixture)
