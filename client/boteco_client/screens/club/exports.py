"""The standings on show, for a group chat or a spreadsheet."""

import csv
import io
import re

from boteco_client.screens.club.board import in_words
from boteco_client.screens.club.in_club import InClub

_COLUMNS = ("place", "name", "points", "wins", "games", "exact_bids", "bids")
# A spreadsheet would make a formula, a number, a date or a truth of these.
_NOT_PLAINLY_TEXT = re.compile(r"""[\s=+\-@#$€£%.,(＝＋－＠'"]|\d|(true|false)$""", re.IGNORECASE)


async def share_picture(at: InClub) -> None:
    """Without the club's link, which would let whoever sees it in."""
    t = at.shell.t
    lines = [f"{at.club.title}: {at.caption}", *(in_words(t, each) for each in at.rows)]
    await at.shell.services.share_poster(t, f"boteco-{at.period}.png", "\n".join(lines))


async def save_csv(at: InClub) -> None:
    t, file = at.shell.t, io.StringIO()
    # Excel needs the mark to read accents, and semicolons where the comma is the decimal point.
    file.write("\N{BYTE ORDER MARK}")
    writer = csv.writer(file, delimiter=";" if t("coach.decimal_point") == "," else ",")
    writer.writerow(t(f"club.column.{name}") for name in _COLUMNS)
    for place, member, tally, _ in at.rows:
        name = "'" * bool(_NOT_PLAINLY_TEXT.match(member.name)) + member.name
        bids = (tally.statistics.get(key, 0) for key in _COLUMNS[-2:])
        writer.writerow([place, name, tally.points, tally.wins, tally.games, *bids])
    await at.shell.services.save_file(t, f"boteco-{at.period}.csv", file.getvalue())
