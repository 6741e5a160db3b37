"""boteco-admin usage"""

from typing import Annotated

import typer

from boteco.core.models import Json
from boteco.site.usage import DayUsage, recent_usage
from boteco_admin.installation import AsJson, Installation
from boteco_client.cli.terminal import print_json, print_line

# These are the assumptions of Running costs in docs/performance.md, in US dollars.
_PER_WRITE = 0.09 / 100_000
_PER_READ = 0.03 / 100_000 + 2.6e-6 * 0.12  # Most reads send a snapshot of 2.6 kB.
_PER_CALL = 0.40 / 1_000_000 + 0.03 * 0.000025  # A call takes 0.03 s of an instance.
_COLUMNS = {
    "day": "Day (UTC)",
    "tables": "Tables",
    "games": "Games",
    "people": "People",
    "clubs": "Clubs",
    "budget_spent": "Budget spent",
    "writes": "Writes",
    "reads": "Reads",
}


def usage(
    context: typer.Context,
    days: Annotated[int, typer.Option(min=1, help="How many of the latest days in use.")] = 30,
    as_json: AsJson = False,
) -> None:
    """Show tables, games and people by day, with the estimated cost."""
    installation: Installation = context.obj
    rows = [_row(day) for day in recent_usage(installation.store, days)]
    if as_json:
        print_json({"days": rows})
    elif not rows:
        print_line("No table has been opened yet.")
    else:
        _print_table(rows)
        print_line("Writes, reads and cost are estimates for Firebase, before its free quota.")


def estimate_cost(*, writes: int, reads: int, calls: int) -> float:
    return writes * _PER_WRITE + reads * _PER_READ + calls * _PER_CALL


def _row(day: DayUsage) -> Json:
    cost = estimate_cost(writes=day.writes, reads=day.reads, calls=day.commits)
    shown = day.model_dump(mode="json", include=set(_COLUMNS))
    spent = {"clubs": day.spent.clubs, "budget_spent": day.spent.opened}
    return shown | spent | {"estimated_cost_usd": round(cost, 6)}


def _print_table(rows: list[Json]) -> None:
    lines = [[*_COLUMNS.values(), "Cost (US$)"]]
    for row in rows:
        lines.append([*(str(row[name]) for name in _COLUMNS), f"{row['estimated_cost_usd']:.3f}"])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print_line("  ".join(map(str.rjust, line, widths)))
