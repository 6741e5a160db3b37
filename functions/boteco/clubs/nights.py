"""An evening goes by the club's own clock, and lasts until the morning."""

from datetime import UTC, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from boteco.core.errors import Malformed

_MORNING = 6
_time_zones = cache(available_timezones)


def clean_time_zone(name: str) -> str:
    # Not by trying to open it, as a zone's name is a path.
    if name not in _time_zones():
        raise Malformed("bad_time_zone", "Name a time zone, as in America/Sao_Paulo.")
    return name


def night_of(moment: datetime, time_zone: str) -> tuple[str, datetime]:
    """Its date, and when it ends."""
    zone = ZoneInfo(time_zone)
    date = (moment.astimezone(zone) - timedelta(hours=_MORNING)).date()
    end = datetime.combine(date + timedelta(days=1), time(_MORNING), zone)
    return date.isoformat(), end.astimezone(UTC)
