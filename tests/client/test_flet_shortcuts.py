"""The shortcuts through Flet, against Flet itself."""

import pytest
from flet.messaging.protocol import MessageAction
from msgpack import unpackb

from boteco_client.flet_shortcuts import take_shortcuts
from tests.support.drawn import walk
from tests.support.phone import SIZES
from tests.support.scenes import Scenes

OWN_TO_EACH_VISIT = ("_i", "id", "service_id")


def comparable(fields):
    if str(fields.get("key")).startswith("field-"):
        del fields["key"]
    return {name: value for name, value in fields.items() if name not in OWN_TO_EACH_VISIT}


@pytest.mark.parametrize(
    "scene", ["fodinha_crowded", "onze_extending", "replay_mentiroso", "players", "settings"]
)
async def test_a_browser_is_sent_the_same_with_and_without(town, monkeypatch, scene):
    async def patches():
        await ana.open("/")
        ana.received.clear()
        await ana.visit(*steps)
        for size in reversed(SIZES):
            await ana.resize(size)
        assert all(control.page is ana.page for control in walk(ana.page.controls[0]))
        sent = (unpackb(it, object_hook=comparable, strict_map_key=False) for it in ana.received)
        return [body for action, body in sent if action == MessageAction.PATCH_CONTROL.value]

    ana = await town.phone()
    steps = getattr(Scenes(town.watched, ana.uid), scene)()
    with_them = await patches()
    for original in take_shortcuts():
        monkeypatch.setattr(*original)
    assert len(with_them) > 2 and await patches() == with_them
