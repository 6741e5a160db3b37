"""Dates, times and time zones, as a reader writes them.

The patterns are in the catalogues, as Babel's code and data would not fit in a first visit.
"""

import re
from datetime import date, datetime, tzinfo
from typing import NamedTuple

from boteco_client.locales import Translator


class Region(NamedTuple):
    """What the reader's device says about time, whichever language they choose."""

    zone: tzinfo | None = None
    """None is the zone of the computer that runs Python."""
    has_12_hours: bool = False
    is_month_first: bool = False


class Dates(NamedTuple):
    t: Translator
    region: Region

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(self.region.zone)

    def day(self, moment: datetime) -> str:
        return self._date(self.local(moment))

    def day_and_time(self, moment: datetime) -> str:
        local = self.local(moment)
        time = f"{local:%H:%M}"
        if self.region.has_12_hours:
            half = "dates.am" if local.hour < 12 else "dates.pm"
            time = self.t(half, time=f"{local.hour % 12 or 12}:{local:%M}")
        return self.t("dates.moment", day=self._date(local), time=time)

    def evening(self, night: str) -> str:
        """Names a club's evening, whose ISO date is the same in every zone."""
        return self.t("dates.evening", day=self._date(date.fromisoformat(night)))

    def _date(self, day: date) -> str:
        pattern = "dates.day_month_first" if self.region.is_month_first else "dates.day"
        month = self.t("dates.months").split()[day.month - 1]
        return self.t(pattern, day=day.day, month=month, year=day.year)


def zone_name(t: Translator, zone: str) -> str:
    """Names an IANA zone by its city, or by its offset if it has none."""
    city = zone.rpartition("/")[2]
    if fixed := re.fullmatch(r"GMT([+-]\d+)", city):
        hours = -int(fixed[1])  # IANA's signs are the reverse of the usual ones.
        return f"UTC{hours:+}" if hours else "UTC"
    return t(key) if t.has(key := f"dates.city.{city}") else city.replace("_", " ")
