"""The dialog that asks before something is done."""

import pytest

from boteco_client.locales import LANGUAGES, catalogue
from boteco_client.ui.widgets import theme


def look_of(client, name):
    [button] = client.buttons(name)
    return button.style.bgcolor, button.icon is not None


async def test_a_destructive_answer_differs_by_more_than_colour_and_is_never_highlighted(env):
    ana = await env.new_client()
    ctx = ana.app.ctx
    ana.app._run(lambda: ctx.toasts.ask("Send Bia away?", "Remove", "Ban", destructive="Ban"))
    await ana.wait()
    assert [look_of(ana, name) for name in ("Remove", "Ban", "Cancel")] == [
        (theme.ACCENT, False),
        (theme.CARD_BACK, True),
        (theme.CLEAR, False),
    ]
    await ana.go("/account")
    await ana.tap("Delete my account")
    assert look_of(ana, "Delete my account") == (theme.CARD_BACK, True)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_action_begins_with_the_word_that_dismisses_a_question(language):
    strings = catalogue(language)
    way_out = f"{strings['action.cancel']} "
    assert [key for key, words in strings.items() if words.startswith(way_out)] == []
