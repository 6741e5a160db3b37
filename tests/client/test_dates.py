"""Dates and times are in the reader's language, habits and zone."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from boteco_client.locales import Translator
from boteco_client.locales.dates import Dates, Region, zone_name
from tests.support.club_scenario import start_club

NEW_YEAR = datetime(2027, 1, 1, 0, 5, tzinfo=UTC)
BRAZIL = Region(ZoneInfo("America/Sao_Paulo"))
AMERICAN = {"has_12_hours": True, "is_month_first": True}


@pytest.mark.parametrize(
    ("language", "region", "written"),
    [
        ("pt", BRAZIL, "31 de dez. de 2026, 21:05"),
        ("fr", Region(ZoneInfo("Europe/Paris")), "1 janv. 2027, 01:05"),
        ("en", Region(UTC), "1 Jan 2027, 00:05"),
        ("en", Region(UTC, **AMERICAN), "Jan 1, 2027, 12:05 AM"),
        ("en", Region(ZoneInfo("Etc/GMT+12"), **AMERICAN), "Dec 31, 2026, 12:05 PM"),
        ("es", BRAZIL._replace(**AMERICAN), "31 dic 2026, 9:05 p. m."),
    ],
)
def test_a_moment_is_written_as_its_reader_would(language, region, written):
    assert Dates(Translator(language), region).day_and_time(NEW_YEAR) == written


def test_a_zone_is_named_by_its_city_or_its_offset():
    zones = ["America/Sao_Paulo", "America/Argentina/Buenos_Aires", "Etc/GMT+3", "Etc/GMT+0", "UTC"]
    names = [zone_name(Translator("pt"), zone) for zone in zones]
    assert names == ["Brasília", "Buenos Aires", "UTC-3", "UTC", "UTC"]


def in_zone(zone):
    return {"boteco.abilities": json.dumps({"time_zone": zone})}


async def test_every_screen_dates_a_game_in_the_browsers_zone_and_not_the_servers_or_clubs(env):
    env.service = env.watched_store.service = replace(env.service, clock=lambda: NEW_YEAR)
    scenario = await start_club(env, "Bia", storage=in_zone("Asia/Tokyo"))
    eva = await env.new_client("Eva", storage=in_zone("America/Sao_Paulo"))
    scenario.send(eva.uid, "join_club", name="Eva")
    await scenario.play("Bia", eva.uid)
    club = f"/c/{scenario.code}"
    for route in (club, f"{club}/game-{env.code}", "/history"):
        await eva.go(route)
        assert eva.sees("31 Dec 2026, 21:05"), route
    await eva.go(f"/t/{env.code}")
    await eva.until(" · 31 Dec 2026")
    await eva.go(f"{club}/settings")
    assert eva.sees("(time zone: Tokyo)")


@pytest.mark.parametrize("zone", ["Etc/Unknown", "+00:00", "America", "../x"])
async def test_a_zone_that_does_not_exist_gives_way_to_the_servers(env, zone):
    ana = await env.new_client(storage=in_zone(zone))
    assert ana.buttons("Join") and ana.app.ctx.dates.local(NEW_YEAR) == NEW_YEAR


async def test_flutter_is_told_the_language_that_is_chosen(env):
    ana = await env.new_client(route="/settings", language="pt")
    assert ana.page.locale_configuration.current_locale.language_code == "pt"
    await ana.tap("Français")
    assert ana.page.locale_configuration.current_locale.language_code == "fr"
