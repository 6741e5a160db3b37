"""A ticket signs one other browser in as its maker, within ten minutes."""

from dataclasses import replace

import pytest

from tests.support.tables import TableFixture, refused


@pytest.fixture
def fixture():
    fixture = TableFixture()
    fixture.service = replace(fixture.service, guest_token=lambda uid: f"token of {uid}")
    return fixture


def make(fixture):
    return fixture.ask("Ana", "make_ticket", name="Aninha", color="red")["ticket"]


def test_it_works_for_one_browser_which_may_ask_again(fixture):
    ticket = make(fixture)
    fixture.ask("Ana", "redeem_ticket", ticket=ticket)
    expected = {"token": "token of Ana", "name": "Aninha", "color": "red", "avatar": None}
    for _ in range(2):
        assert fixture.ask("Phone", "redeem_ticket", ticket=ticket) == expected
    with refused("link_used"):
        fixture.ask("Eva", "redeem_ticket", ticket=ticket)
    assert ticket.partition("-")[2] not in str(fixture.store.commits)


def test_of_two_who_redeem_at_once_one_gets_in(fixture):
    ticket, first = make(fixture), fixture.service

    def sign_slowly(_uid):
        first.handle("Phone", {"op": "redeem_ticket", "id": "1", "ticket": ticket})
        return "a token"

    fixture.service = replace(first, guest_token=sign_slowly)
    with refused("link_used"):
        fixture.ask("Eva", "redeem_ticket", ticket=ticket)


@pytest.mark.parametrize("end", ["time", "make_ticket", "delete_account"])
def test_it_ends_with_time_with_the_next_one_and_with_the_account(fixture, end):
    ticket = make(fixture)
    assert fixture.ask("Ana", "my_data")["device_link"]["name"] == "Aninha"
    fixture.wait(600) if end == "time" else fixture.ask("Ana", end)
    with refused("link_used"):
        fixture.ask("Phone", "redeem_ticket", ticket=ticket)
    assert (fixture.store.load("players/Ana") is None) == (end == "delete_account")


@pytest.mark.parametrize("wrong", ["", "Ana", "Ana-", "Bia-{}", "Ana-{}0", "Ana/x/y-{}", "..-{}"])
def test_nothing_else_is_taken_for_it(fixture, wrong):
    secret = make(fixture).partition("-")[2]
    with refused("link_used"):
        fixture.ask("Eva", "redeem_ticket", ticket=wrong.format(secret))


def test_a_server_that_signs_no_tokens_makes_no_ticket():
    with refused("no_links"):
        make(TableFixture())
