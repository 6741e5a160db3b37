"""Nothing that was typed or brought in is lost."""

import json
import re

import pytest

# As format 1's client wrote them.
RELEASED_STORAGE = {
    "boteco.profile": '{"name":"Ana","color":"teal","language":"en","sound":false,'
    '"less_motion":true,"four_colors":true,"notes":{"A74HMJEYX":{"round":1,"order":["7h"]}}}',
    "boteco.decks": '{"format": 1, "saved": {"Quinta": {"info": {"nom": "Quinta", "description": '
    '""}, "cards": [{"type": "role", "content": "{j1} é rei", "count": 2}]}}, "last": "comptoir"}',
}


def deck(name, *texts):
    cards = [{"type": "action", "content": text} for text in texts]
    return json.dumps({"info": {"nom": name}, "cards": cards})


def saved(phone):
    decks = json.loads(phone.storage["boteco.decks"])["saved"]
    return {name: [card["content"] for card in each["cards"]] for name, each in decks.items()}


async def write(phone, name, *texts):
    await phone.tap("Write a deck")
    await phone.type("Deck name", name)
    for number, text in enumerate(texts):
        if number:
            await phone.tap("Add a card")
        await phone.type("Card text", text)


async def paste(phone, text):
    await phone.tap("Paste a deck")
    await phone.type("The deck's text", text)
    await phone.tap("Use this deck")


@pytest.fixture
async def ana(town):
    return await town.phone(route="/new/roti")


@pytest.mark.parametrize("mishap", ["cut", "reload", "back", "close"])
async def test_a_draft_survives(ana, mishap):
    await write(ana, "Quinta", "One", "Tw")
    await {
        "cut": lambda: ana.drop_socket(2),
        "reload": ana.reload,
        "back": ana.back,
        "close": lambda: ana.tap("Close"),
    }[mishap]()
    if mishap in ("back", "close"):
        await ana.tap("Write a deck")
        await ana.tap("Cancel")
        await ana.tap("Go on with my draft")
    assert ana.field("Card text").value == "Tw"
    await ana.tap("Save and use")
    assert saved(ana) == {"Quinta": ["One", "Tw"]} and not ana.offers("Go on with my draft")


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


async def test_an_upload_is_kept_and_found_by_its_name_and_by_its_exported_files(town, ana):
    ana.upload = deck("Sexta à noite!", "One").encode()
    await ana.tap("Upload a file")
    await ana.tap("Edit this deck")
    await ana.tap("Export")
    [file_name] = ana.downloads
    for name in ("Sexta à noite!", file_name):
        await ana.open("/new/roti")
        await ana.tap(re.compile(r".* \(fr\)"))
        await ana.open(f"/?deck={name}")
        await ana.tap("Rôti: On this phone")
        town.code = ana.route.rpartition("/")[2]
        assert town.table.options["deck"]["info"]["nom"] == "Sexta à noite!"


async def test_an_unknown_name_opens_no_other_deck_unasked(town):
    ana = await town.phone(route="/?deck=nope")
    await ana.tap("Rôti: On this phone")
    assert ana.sees("There is no deck called nope here.") and not ana.signal.times_of("create")


async def test_what_a_browser_kept_under_the_release_opens_whole(town):
    kept = RELEASED_STORAGE
    decks, profile = json.loads(kept["boteco.decks"]), json.loads(kept["boteco.profile"])
    ana = await town.phone(None, "/new/roti", storage=dict(kept))
    assert decks["saved"] and all(ana.offers(name) for name in decks["saved"])
    assert ana.app.shell.device.profile.to_json().items() >= profile.items()
    assert json.loads(ana.storage["boteco.decks"]) == decks
