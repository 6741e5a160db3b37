"""Text that was typed and not sent is kept, whatever other tabs and tables do."""

import pytest

from boteco_client.state.storage import merge_text


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ("a", "ab", "a", "ab"),
        ("a", "a", "ac", "ac"),
        ("a", "ab", "ab", "ab"),
        ("noite", "noite!", "Boa noite", "Boa noite!"),
        ("Oi", "Oi!", "Oi Bia", "Oi Bia!"),
        ("Oi", "", "Oi Bia", " Bia"),
        ("Oi", "Oi?", "", "?"),
        ("um dois três", "um três", "um dois três quatro", "um três quatro"),
        ("old", "mine", "theirs", "theirsmine"),
    ],
)
def test_two_edits_of_a_text_keep_all_that_either_typed(base, mine, theirs, merged):
    assert merge_text(base, mine, theirs) == merged


async def chat_in_two_tabs(env):
    ana = await env.host_table("Bia")
    await ana.go(f"/t/{env.code}/chat")
    return ana, await env.new_client(route=ana.route, storage=ana.storage)


async def test_typing_in_one_tab_keeps_the_message_typed_in_another(env):
    ana, other = await chat_in_two_tabs(env)
    await other.type("Message", "Boa noite")
    await ana.type("Message", "!")
    assert ana.field("Message").value == "Boa noite!"
    await other.reload()
    assert other.field("Message").value == "Boa noite!"


async def test_a_tab_that_comes_back_shows_the_message_as_the_other_left_it(env):
    ana, other = await chat_in_two_tabs(env)
    await other.type("Message", "Boa noite")
    await ana.focus_tab()
    assert ana.field("Message").value == "Boa noite"
    await ana.tap("Send")
    await other.focus_tab()
    assert other.field("Message").value == ""


async def test_many_drafts_do_not_push_out_the_oldest(env):
    ana = await env.new_client(route="/new/roti")
    await ana.tap("Paste a deck")
    await ana.type("The deck's text", '{"cards": [')
    for number in range(20):
        await env.host_table(client=ana)
        await ana.go(f"/t/{env.code}/chat")
        await ana.type("Message", f"Half of {number}")
    await ana.open("/new/roti")
    assert ana.field("The deck's text").value == '{"cards": ['
