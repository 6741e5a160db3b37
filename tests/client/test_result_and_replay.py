"""A finished game: its result, sharing it, and its replay."""

import re
from base64 import b64decode

from tests.support.scenes.base import ORDINARY_NAMES


async def finished(env, level="steady"):
    def is_won(p):
        return p["phase"] == "over" and len(set(p["bids_made"])) == 3

    return await env.at_position(
        "fodinha", 4, is_won, names=ORDINARY_NAMES, level=level, options={"lives": 2}
    )


def position(client):
    return next(
        int(words.split("/")[0]) for words in client.words if re.fullmatch(r"\d+/\d+", words)
    )


async def test_the_result_says_when_each_went_out_and_is_shared_as_a_picture_and_text(env):
    ana = await finished(env)
    result, public = env.table.result, env.table.public
    last = result.places.index(4)
    name, rounds = env.table.seats[last].name, public["bids_made"][last]
    line = f"Place 4: {name}, out in round {rounds}"
    assert ana.sees(f"{line}, exact bids: {public['bids_hit'][last]} of {rounds}")
    await ana.tap("Share")
    shared = ana.page_events["picture"]
    assert b64decode(shared["png"]) == b"a picture"
    assert {line, f"The drinks are on {name}"} <= set(shared["text"].splitlines())
    assert env.code not in shared["text"]


async def test_the_replay_plays_by_itself_with_every_hand_open_until_it_is_paused(env):
    ana = await finished(env)
    await ana.tap("Replay", then=0.3)
    hands = [words for words in ana.words if re.fullmatch(r"\w+: \w+ of \w+", words)]
    assert [hand.split(":")[0] for hand in hands] == ["Ana", *ORDINARY_NAMES[:3]]
    await ana.wait(3)
    await ana.tap("Pause")
    paused_at = position(ana)
    await ana.wait(10)
    assert position(ana) == paused_at > 3


async def test_the_replay_jumps_by_round_and_to_the_coachs_marks(env):
    ana = await finished(env, level="random")
    await ana.tap("Replay")
    await ana.tap("A round on")
    await ana.tap("A round on")
    assert ana.sees("Round 3")
    await ana.tap("A round back")
    assert ana.sees("Round 2")
    await ana.until("The coach marked")
    await ana.tap("The coach's next mark")
    assert ana.sees(re.compile(r"This cost \d(\.\d)? (life|lives) on average\. Better: "))
