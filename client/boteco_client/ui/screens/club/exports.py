"""A club's standings as a picture and as a CSV file."""

import csv
import io
import re

from boteco_client.state.club import ClubController
from boteco_client.ui.screens.club.standings import describe_row

_COLUMNS = ("place", "name", "points", "wins", "games")
_STATISTICS = ("exact_bids", "bids")
# A spreadsheet would read these as a formula, a number, a date or a boolean.
_NEEDS_QUOTING = re.compile(r"""[\s=+\-@#$€£%.,(＝＋－＠'"]|\d|(true|false)$""", re.IGNORECASE)


async def share_picture(controller: ClubController) -> None:
    """Leaves out the club's link, which would let anyone who sees the picture join."""
    t = controller.ctx.t
    lines = [
        f"{controller.club.title}: {controller.caption}",
        *(describe_row(t, each) for each in controller.rows),
    ]
    await controller.ctx.platform.share_screenshot(
        t, _file_name(controller, "png"), "\n".join(lines)
    )


async def save_csv(controller: ClubController) -> None:
    """Each row says what it is of, so that the rows of several files can share one sheet."""
    ctx, t, file = controller.ctx, controller.ctx.t, io.StringIO()
    about = {
        "club": _as_text(controller.club.title),
        "period": t(f"club.period.{controller.period}", count=controller.club.season),
        "game": t(f"{controller.game}.title" if controller.game else "club.board.overall"),
        "date": ctx.dates.local(controller.now).date(),  # Any spreadsheet reads an ISO date.
    }
    # Excel needs the mark to read accents, and semicolons where the comma is the decimal point.
    file.write("\N{BYTE ORDER MARK}")
    writer = csv.writer(file, delimiter=";" if t("app.decimal_point") == "," else ",")
    writer.writerow(t(f"club.column.{name}") for name in (*_COLUMNS, *_STATISTICS, *about))
    for place, member, tally, _ in controller.rows:
        own = place, _as_text(member.name), tally.points, tally.wins, tally.games
        statistics = (tally.statistics.get(key, 0) for key in _STATISTICS)
        writer.writerow([*own, *statistics, *about.values()])
    await ctx.platform.save_file(t, _file_name(controller, "csv"), file.getvalue())


def _as_text(typed: str) -> str:
    return f"'{typed}" if _NEEDS_QUOTING.match(typed) else typed


def _file_name(controller: ClubController, extension: str) -> str:
    words = re.findall(r"\w+", f"Boteco {controller.club.title} {controller.caption}")
    return f"{'-'.join(words).lower()}.{extension}"
