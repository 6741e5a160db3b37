"""In every scene, at every size, each control can be reached and nothing is covered."""

import re

import flet as ft
import pytest

from boteco.core.errors import Unavailable
from boteco_client.locales import catalogue
from boteco_client.state.health import PendingOperation, Status
from boteco_client.ui.widgets.cards import Sprite, table_stack
from boteco_client.ui.widgets.containers import wrapped
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.felt import positioned
from boteco_client.ui.widgets.geometry import Box, Viewport
from boteco_client.ui.widgets.memo import RenderContext
from boteco_client.ui.widgets.toasts import fitted_toast
from tests.support.controls import walk
from tests.support.covering import covering_problems
from tests.support.fake_client import sizes_for
from tests.support.reachability import reachability_problems
from tests.support.scenes import NAMES

TIGHT_SIZES = [(320, 568), (375, 553), (740, 360)]
LONG_MESSAGE = "Qui a mélangé ces cartes ? On dirait bien que c'est toi !"
LONGEST_TIP = max((text for key, text in catalogue("fr").items() if ".first." in key), key=len)


def problems(client):
    root = client.page.controls[0]
    return [*reachability_problems(root, client.size), *covering_problems(root, client.size)]


@pytest.mark.parametrize("scene", NAMES)
async def test_nothing_overflows_or_is_covered_whatever_is_being_said(env, scene):
    ana = await env.new_client(language="fr")
    await env.show(ana, scene)
    assert ("_held_up" in scene) == bool(ana.buttons(re.compile("Continuer sans .*")))
    ctx = ana.app.ctx
    offline = PendingOperation(ctx.connection.health, Status.OFFLINE)
    for size in sizes_for(scene):
        await ana.resize(size)
        assert ana.buttons(re.compile(".*"))
        assert (size, problems(ana)) == (size, [])
    if any(each.key == "messages" for each in walk(ana.page.controls[0])):
        ana.app._screen._presenter.speech._show(1, LONG_MESSAGE)
        for size in TIGHT_SIZES:
            await ana.resize(size)
            assert (size, problems(ana)) == (size, [])
    await ana.in_page(lambda: offline.fail(Unavailable("offline", "")))
    await ana.wait(1.3)
    await ana.in_page(lambda: ctx.toasts.show(LONGEST_TIP))
    for size in TIGHT_SIZES:
        await ana.resize(size)
        needs_no_signal = ana.route.startswith(("/guided", "/score"))
        assert ana.sees(LONGEST_TIP) and ana.sees("Hors ligne") != needs_no_signal
        assert (size, problems(ana)) == (size, [])


def test_the_check_finds_a_message_on_a_card_and_one_that_is_cut():
    RenderContext(lambda _: None).begin_paint()
    card = Sprite("card-Kd", "Kd", Box(0, 0, 60, 84))
    toast = positioned("over", Box(30, 30, 100, 44), fitted_toast(LONGEST_TIP, 100, 44))
    table = table_stack([card, toast], Viewport(300, 300))
    assert {"toast meets card-Kd", f"{LONGEST_TIP} is cut"} <= set(
        covering_problems(table, (300, 300))
    )


def test_the_check_finds_a_row_that_overflows_and_a_button_on_another():
    RenderContext(lambda _: None).begin_paint()
    bids = wrapped(*(button(str(bid), print, width=44) for bid in range(6)))
    stray = positioned("stray", Box(0, 0, 44, 44), button("Stray", print, width=44))
    table = ft.Stack([positioned("bids", Box(0, 0, 200, 60), bids), stray])
    assert {"4 overflows its Row", "Stray overlaps ['0']"} <= set(
        reachability_problems(table, (300, 300))
    )
