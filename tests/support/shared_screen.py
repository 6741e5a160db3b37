"""A shared screen, for the client's tests."""

import re

from tests.support.controls import walk

TV = (1920, 1080)
CARD = re.compile(r"\w+ of (diamonds|spades|hearts|clubs)")
OVER = re.compile("wins!|share the win|A draw")


async def new_tv(env, code=None, **options):
    tv = await env.new_client(None, f"/tv/{code or env.code}", size=TV, **options)
    await tv.wait(1)
    return tv


async def allow_sound(tv, can_play="yes"):
    """Answers as the page's script does."""
    await tv.go(f"{tv.route}?heard=sound&can_play={can_play}")
    await tv.wait(2)


def start(env, **fields):
    env.open("Ana", seats=2, options={"lives": 1}, **fields)
    env.send("Bia", "join", name="Bia")


async def finish(env, tv):
    while env.table.status == "playing":
        env.play_turn()
    await tv.until(OVER)


def draws(client, key):
    return any(each.key == key for each in walk(client.page.controls[0]))


def event_shown(client):
    return client.app._screen._presenter.session.views.event["n"]
