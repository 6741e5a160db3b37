"""Which lobbies are in the public list, and what it shows of them."""

from dataclasses import replace

from boteco.core.errors import Forbidden, Malformed, Refusal
from boteco.core.links import has_link
from boteco.core.settings import Settings
from boteco.tables.model import Table
from boteco.tables.views import Listing


def listing_of(table: Table) -> Listing | None:
    free_seats = table.capacity - len(table.seats)
    is_open = table.status == "lobby" and table.players and free_seats
    if not (table.listed and is_open) or table.listing_block:
        return None
    return Listing(
        code=table.code,
        game=table.game,
        # A link can still come from a club that is renamed, or from an earlier release.
        title="" if has_link(table.shown_title) else table.shown_title,
        free_seats=free_seats,
        updated_at=table.updated_at,
    )


def require_public_tables(settings: Settings) -> None:
    if not settings.public_tables:
        raise Refusal("no_public_tables", "This site lists no tables.")


def require_unblocked(table: Table) -> None:
    if table.listing_block:
        raise Forbidden("listing_blocked", "This table has been taken off the public list.")


def require_no_link(table: Table) -> None:
    if has_link(table.shown_title):
        raise Malformed("link_in_title", "A listed table's title cannot hold a link.")


def as_site_allows(table: Table, settings: Settings) -> Table:
    """Makes a table private if it was listed before the site turned public tables off."""
    return replace(table, listed=False) if table.listed and not settings.public_tables else table
