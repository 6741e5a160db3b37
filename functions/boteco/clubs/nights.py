"""An evening goes by the club's own clock, and lasts until the morning."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from boteco.refusals import Malformed

_MORNING = 6


def clean_time_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise Malformed("bad_time_zone", "Name a time zone, as in America/Sao_Paulo.") from None


def night_of(moment: datetime, time_zone: str) -> tuple[str, datetime]:
    """Its date, and when it ends."""
    zone = ZoneInfo(time_zone)
    date = (moment.astimezone(zone) - timedelta(hours=_MORNING)).date()
    end = datetime.combine(date + timedelta(days=1), time(_MORNING), zone)
    return date.isoformat(), end.astimezone(UTC)
