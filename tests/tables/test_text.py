"""Text as people type and paste it."""

import pytest

from boteco.core.text import unique_name
from tests.support.clubs import ClubFixture
from tests.support.tables import TableFixture, refused


@pytest.mark.parametrize("typed", ["?", "？", " ? 2", "?\u200b", "\ufe00", "\u202a\u202c"])
def test_a_name_that_reads_as_nobody_is_refused(typed):
    with refused("name_empty"):
        TableFixture().open("Ana").send("Bia", "join", name=typed)


@pytest.mark.parametrize("typed", ["\u200b", "\u2800 \u3164", "\ufe0f"])
def test_a_message_that_shows_nothing_is_refused_and_such_a_title_is_none(typed):
    fixture = TableFixture().open("Ana", title=typed)
    with refused("bad_message"):
        fixture.send("Ana", "chat", text=typed)
    assert fixture.table["title"] == ""


@pytest.mark.parametrize("pasted", ["\u202aBia\u202c", "\u202dBia\u202c ", "\u2068Bia\u2069"])
def test_text_that_is_copied_from_a_phones_contacts_is_unwrapped(pasted):
    fixture = TableFixture().open("Ana", title=pasted)
    fixture.send("Bia", "join", name=pasted)
    fixture.send("Bia", "chat", text=f"I am {pasted}")
    assert (fixture.names[1], fixture.table["title"]) == ("Bia", "Bia")
    assert fixture.table["chat"][-1]["text"] == "I am Bia"


@pytest.mark.parametrize(
    ("taken", "wish", "given"),
    [("Alex", "AIex", "AIex 2"), ("Анна", "АННА", "АННА 2"), ("Ian", "Lan", "Lan")],
)
def test_only_names_that_could_be_mistaken_are_numbered(taken, wish, given):
    assert unique_name([taken], wish) == given


@pytest.mark.parametrize("zone", ["__init__/x", "Etc/Unknown", "+00:00", "../x", "", "America"])
def test_an_unknown_time_zone_is_refused(zone):
    with refused("bad_time_zone"):
        ClubFixture().create_club("Ana", time_zone=zone)
