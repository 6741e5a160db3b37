"""The deck editor loses nothing that was typed or imported."""

import json
import re

import pytest

from boteco_client.backends.protocol import storage_failed
from boteco_client.ui.widgets import theme
from tests.support.controls import name_of, walk
from tests.support.processes import ROOT


def stored_by(commit):
    """Returns the browser storage that tests/released/capture_browser.py captured."""
    return json.loads((ROOT / "tests/released/browser" / f"{commit}.json").read_text())


def deck(name, *texts):
    cards = [{"type": "action", "content": text} for text in texts]
    return json.dumps({"info": {"nom": name}, "cards": cards})


def saved(client):
    decks = json.loads(client.storage["boteco.decks"])["saved"]
    return {name: [card["content"] for card in each["cards"]] for name, each in decks.items()}


async def write(client, name, *texts):
    await client.tap("Write a deck")
    await client.type("Deck name", name)
    for number, text in enumerate(texts):
        if number:
            await client.tap("Add a card")
        await client.type("Card text", text)


async def paste(client, text):
    await client.tap("Paste a deck")
    await client.type("The deck's text", text)
    await client.tap("Use this deck")


async def upload(client, text):
    client.upload = text.encode()
    await client.tap("Upload a file")


async def second_tab(env, client):
    """Neither tab gets a focus event, as with two windows side by side."""
    return await env.new_client(route=client.route, storage=client.storage)


@pytest.fixture
async def ana(env):
    return await env.new_client(route="/new/roti")


@pytest.mark.parametrize("interruption", ["cut", "reload", "back", "close"])
async def test_a_draft_survives(ana, interruption):
    await write(ana, "Quinta", "One", "Tw")
    await {
        "cut": lambda: ana.drop_socket(2),
        "reload": ana.reload,
        "back": ana.back,
        "close": lambda: ana.tap("Close"),
    }[interruption]()
    if interruption in ("back", "close"):
        await ana.tap("Write a deck")
        await ana.tap("Cancel")
        await ana.tap("Go on with my draft")
    assert ana.field("Card text").value == "Tw"
    await ana.tap("Save and use")
    assert saved(ana) == {"Quinta": ["One", "Tw"]} and not ana.buttons("Go on with my draft")


async def test_a_double_tap_deletes_one_card_and_it_can_be_brought_back(ana):
    await write(ana, "Quinta", "One", "Two", "Three")
    await ana.tap("Delete this card", then=0.2)
    await ana.tap("Delete this card")
    assert ana.sees("Card 2 of 2")
    await ana.tap("Bring back the deleted card")
    await ana.tap("Save and use")
    assert saved(ana) == {"Quinta": ["One", "Two", "Three"]}


async def test_saving_asks_before_it_replaces_another_deck_but_not_its_own(ana):
    await paste(ana, deck("Quinta", "Old"))
    await write(ana, "Quinta", "New")
    await ana.tap("Save and use")
    await ana.tap("Keep both")
    await ana.tap("Edit this deck")
    await ana.type("Card text", "Newer")
    await ana.tap("Save and use")
    assert saved(ana) == {"Quinta": ["Old"], "Quinta 2": ["Newer"]}
    await ana.tap("Delete Quinta")
    assert len(saved(ana)) == 2
    await ana.tap("Delete")
    assert list(saved(ana)) == ["Quinta 2"]


async def test_an_error_names_the_card_as_it_is_shown(ana):
    await write(ana, "Quinta", " ", "x" * 5000, "Fine")
    await ana.tap("Save and use")
    assert ana.sees("cannot be played: card 2: it is longer") and ana.sees("Card 2 of 3")


def highlighted_answers(client):
    answers = client.buttons(re.compile(".*"))
    return [name_of(each) for each in answers if each.style.bgcolor == theme.ACCENT]


@pytest.mark.parametrize("action", ["Save and use", "Export"])
async def test_a_tag_that_will_not_show_is_named_as_it_is_typed_and_before_saving(ana, action):
    await write(ana, "Quinta", " ", "Name a <fruit>")
    assert ana.sees("<fruit> will not show")
    await ana.tap("Add a card")
    await ana.tap(action)
    assert ana.sees("card 2: <fruit> will not show")
    assert highlighted_answers(ana) == ["Fix it first"]
    await ana.tap("Fix it first")
    assert ana.sees("Card 2 of 3") and not ana.downloads and "boteco.decks" not in ana.storage
    await ana.tap(action)
    await ana.tap(re.compile(".* anyway"))
    assert "<fruit>" in (ana.downloads.get("Quinta.json") or ana.storage["boteco.decks"])


async def test_a_long_name_is_cut_only_after_a_warning(ana):
    await write(ana, "n" * 61, "One")
    assert ana.sees("name will be cut to 60 characters")
    await ana.tap("Save and use")
    await ana.tap("Cancel")
    assert ana.field("Deck name").value == "n" * 61
    await ana.tap("Save and use")
    await ana.tap("Save anyway")
    assert saved(ana) == {"n" * 60: ["One"]}


async def test_a_pasted_deck_that_would_lose_text_asks_first_and_stays_as_pasted(ana):
    pasted = deck("n" * 61, *(f"<tag{n}>!" for n in range(8)))
    await paste(ana, pasted)
    assert ana.sees("name will be cut") and ana.sees("and 7 more warnings")
    await ana.tap("Fix it first")
    assert ana.field("The deck's text").value == pasted and "boteco.decks" not in ana.storage


async def test_the_answer_that_keeps_a_draft_or_a_deck_is_the_highlighted_one(ana):
    await paste(ana, deck("Quinta", "One"))
    await write(ana, "Sexta", "Two")
    await ana.tap("Close")
    for risky in ("Throw away the draft: Sexta", "Delete Quinta"):
        await ana.tap(risky)
        assert highlighted_answers(ana) == ["Keep it"]
        await ana.tap("Keep it")
        assert ana.buttons(risky)


async def test_adding_and_turning_cards_never_scrolls_out_of_reach(ana):
    await write(ana, "Quinta", "One")
    scrolling = [each for each in walk(ana.page.controls[0]) if getattr(each, "scroll", None)]
    inside = {id(each) for area in scrolling for each in walk(area)}
    [export], [add], [turn] = map(ana.buttons, ("Export", "Add a card", "Next card"))
    assert id(export) in inside and inside.isdisjoint({id(add), id(turn)})


async def test_an_upload_is_kept_and_found_by_its_name_and_by_its_exported_files(env, ana):
    await upload(ana, deck("Sexta à noite!", "One"))
    await ana.tap("Edit this deck")
    await ana.tap("Export")
    [file_name] = ana.downloads
    for name in ("Sexta à noite!", file_name):
        await ana.open("/new/roti")
        await ana.tap(re.compile(r".* \(fr\)"))
        await ana.open(f"/?deck={name}")
        await ana.tap("Rôti: On this phone")
        env.code = ana.route.rpartition("/")[2]
        assert env.table.options["deck"]["info"]["nom"] == "Sexta à noite!"


async def test_an_unknown_name_opens_no_other_deck_unasked(env):
    ana = await env.new_client(route="/?deck=nope")
    await ana.tap("Rôti: On this phone")
    assert ana.sees("There is no deck called nope here.") and not ana.network.times_of("create")


async def test_a_built_in_deck_edited_twice_asks_before_it_replaces_the_first_edit(ana):
    for text in ("First", "Second"):
        await ana.tap(re.compile(r".* \(en\)"))
        await ana.tap("Edit this deck")
        await ana.type("Card text", text)
        await ana.tap("Save and use")
    await ana.tap("Keep both")
    assert [cards[0] for cards in saved(ana).values()] == ["First", "Second"]


@pytest.mark.parametrize("place", ["form", "lobby", "editor"])
@pytest.mark.parametrize("import_deck", [paste, upload])
@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Keep both", {"Quinta": ["Newer"], "Quinta 2": ["Older"]}),
        ("Replace it", {"Quinta": ["Older"]}),
        ("Cancel", {"Quinta": ["Newer"]}),
    ],
)
async def test_an_imported_deck_asks_before_it_replaces(ana, place, import_deck, answer, expected):
    await paste(ana, deck("Quinta", "Newer"))
    if place != "form":
        await ana.tap("Edit this deck" if place == "editor" else "Open the table", then=2)
    await import_deck(ana, deck("Quinta", "Older"))
    if place == "editor":
        await ana.tap("Save and use")
    await ana.tap(answer)
    assert saved(ana) == expected


async def test_saving_asks_if_another_tab_has_changed_the_deck_since_it_was_opened(env, ana):
    await paste(ana, deck("Quinta", "One"))
    other = await second_tab(env, ana)
    for tab in (ana, other):
        await tab.tap("Edit this deck")
    for tab, text in ((other, "Theirs"), (ana, "Mine")):
        await tab.type("Card text", text)
        await tab.tap("Save and use")
    await ana.tap("Keep both")
    assert saved(ana) == {"Quinta": ["Theirs"], "Quinta 2": ["Mine"]}


async def test_two_tabs_write_in_one_draft_and_lose_nothing(env, ana):
    await write(ana, "Quinta", "One")
    other = await second_tab(env, ana)
    await other.type("Card text", "Say One")
    for text in ("Two", "Three"):
        await other.tap("Add a card")
        await other.type("Card text", text)
    await ana.type("Card text", "One!")
    assert ana.sees("Card 1 of 3") and ana.field("Card text").value == "Say One!"
    await other.type("Deck name", "Quinta-feira")
    await ana.tap("Save and use")
    assert saved(ana) == {"Quinta-feira": ["Say One!", "Two", "Three"]}


@pytest.mark.parametrize("last", ["delete", "type"])
async def test_a_card_that_one_tab_deletes_and_another_rewrites_stays(env, ana, last):
    await write(ana, "Quinta", "One", "Two")
    other = await second_tab(env, ana)
    steps = [lambda: other.type("Card text", "Two more"), lambda: ana.tap("Delete this card")]
    for step in steps if last == "delete" else reversed(steps):
        await step()
    await ana.tap("Save and use")
    assert saved(ana) == {"Quinta": ["One", "Two more"]}


async def test_two_tabs_that_each_start_a_deck_keep_both_drafts(env, ana):
    other = await second_tab(env, ana)
    await write(ana, "Quinta", "One")
    await write(other, "Sexta", "Two")
    await ana.open("/new/roti")
    for resume in ("Go on with my draft: Quinta", "Go on with my draft"):
        await ana.tap(resume)
        await ana.tap("Save and use")
    assert saved(ana) == {"Quinta": ["One"], "Sexta": ["Two"]}


async def test_starting_another_deck_keeps_the_draft_unless_it_is_thrown_away(ana):
    await write(ana, "Quinta", "One")
    for name, answer in (("Sexta", "Keep both"), ("Sábado", "Throw it away")):
        await ana.tap("Close")
        await ana.tap("Write a deck")
        await ana.tap(answer)
        await ana.type("Deck name", name)
    await ana.open("/new/roti")
    drafts = [words.rpartition(": ")[2] for words in ana.words if words.startswith("Go on with")]
    assert drafts == ["Sábado", "Quinta"]
    await ana.tap("Throw away the draft: Sábado")
    await ana.tap("Throw it away")
    await ana.tap("Go on with my draft")
    assert ana.field("Card text").value == "One"


@pytest.mark.parametrize("import_deck", [paste, upload])
async def test_a_deck_imported_into_the_editor_is_a_draft_at_once(ana, import_deck):
    await ana.tap("Write a deck")
    await import_deck(ana, deck("Quinta", "One", "Two"))
    await ana.back()
    await ana.reload()
    await ana.tap("Go on with my draft")
    await ana.tap("Save and use")
    assert saved(ana) == {"Quinta": ["One", "Two"]}


async def test_a_lobby_edits_the_deck_that_it_names_or_none(ana):
    await paste(ana, deck("Quinta", "One"))
    await ana.tap("Open the table", then=2)
    lobby = ana.route
    await ana.go("/new/roti")
    await paste(ana, deck("Sexta", "Two"))
    await ana.go(lobby)
    await ana.tap("Edit this deck")
    assert (ana.field("Deck name").value, ana.field("Card text").value) == ("Quinta", "One")
    await ana.tap("Close")
    await ana.tap("Delete Quinta")
    await ana.tap("Delete")
    assert not ana.buttons("Edit this deck") and ana.sees("cards are not on this device")


async def test_a_deleted_deck_is_not_offered_again_as_the_last_one_used(ana):
    await paste(ana, deck("Quinta", "One"))
    await ana.tap("Delete Quinta")
    await ana.tap("Delete")
    await ana.reload()
    assert not ana.sees("Quinta") and "Quinta" not in ana.storage["boteco.decks"]


async def test_the_editor_says_when_the_device_will_not_keep_the_draft(ana, monkeypatch):
    async def refuse(*_):
        raise storage_failed(OSError("full"))

    await write(ana, "Quinta", "One")
    with monkeypatch.context() as patch:
        patch.setattr(ana.app.ctx.device.storage, "set", refuse)
        await ana.type("Card text", "One more")
        assert ana.sees("would not keep your draft")
        await ana.tap("Export")
        assert "One more" in ana.downloads["Quinta.json"]
    await ana.type("Card text", "One more time")
    assert not ana.sees("would not keep your draft")
    await ana.reload()
    assert ana.field("Card text").value == "One more time"


@pytest.mark.parametrize("commit", ["d1bc84d", "dc108aa"])
async def test_the_decks_and_settings_that_a_release_stored_open_whole(env, commit):
    kept = stored_by(commit)
    ana = await env.new_client(None, "/new/roti", storage=dict(kept))
    profile = json.loads(kept["boteco.profile"])
    assert ana.app.ctx.device.profile.to_json().items() >= profile.items()
    await ana.tap(re.compile(r".* \(fr\)"))  # The first release kept Colado only as the last used.
    await ana.reload()
    for name in ("Quinta", "Colado"):
        await ana.tap(name)
    assert saved(ana) == {"Quinta": ["Um brinde 🍺", "<b>{j2}</b> canta"], "Colado": ["{j1} é rei"]}
    assert json.loads(ana.storage["boteco.decks"])["saved"]["Colado"] == {
        "info": {"nom": "Colado", "description": "Do grupo"},
        "cards": [{"type": "role", "content": "{j1} é rei", "count": 2, "skipTurn": 0}],
    }


async def test_the_drafts_and_choices_that_a_release_stored_open_whole(env):
    ana = await env.new_client(None, "/new/roti", storage=stored_by("dc108aa"))
    assert ana.field("Table name (optional)").value == "Sexta"
    await ana.tap("Go on with my draft")
    assert ana.sees("Card 2 of 3") and ana.field("Card text").value == "Pela met"
    await ana.type("Card text", "Pela metade")
    await ana.reload()
    await ana.tap("Save and use")
    await ana.tap("Replace it")
    assert saved(ana)["Quinta"] == ["Um brinde 🍺", "Pela metade", "<b>{j2}</b> canta"]
    await ana.tap("Open the table")
    env.code = ana.route.rpartition("/")[2]
    assert env.table.options["alcohol_free"] and not ana.buttons("Go on with my draft")
