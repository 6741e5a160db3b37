// How this browser writes dates and times, which Python cannot find out by itself.

export function describeRegion(locale) {
  const format = new Intl.DateTimeFormat(locale, { day: "numeric", month: "short", hour: "numeric" });
  const parts = format.formatToParts().map(({ type }) => type);
  const { timeZone, hour12 } = format.resolvedOptions();
  return {
    time_zone: timeZone,
    has_12_hours: hour12,
    is_month_first: parts.indexOf("month") < parts.indexOf("day"),
  };
}
