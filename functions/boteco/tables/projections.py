"""Builds every document that clients can read, from named fields of a table."""

from boteco.core.models import Model
from boteco.tables.listing import listing_of
from boteco.tables.model import Table, is_deleted
from boteco.tables.permissions import can_deal_in, earliest_bot_takeover, permissions_of
from boteco.tables.views import (
    HandDocument,
    SeatView,
    TableDocument,
    hand_path,
    listing_path,
    table_path,
)


def project(table: Table) -> dict[str, Model]:
    """Returns every readable document, by path."""
    documents: dict[str, Model] = {table_path(table.code): _table_document(table)}
    if listing := listing_of(table):
        documents[listing_path(table.code)] = listing
    if table.match is not None and table.match.hands:
        for seat, (*earlier, now) in zip(table.seats, table.match.hands, strict=True):
            if seat.uid and seat.uid not in table.bans and not is_deleted(seat.uid):
                hand = HandDocument(since=now.since, earlier=tuple(earlier), **now.view)
                documents[hand_path(table.code, seat.uid)] = hand
    return documents


def _table_document(table: Table) -> TableDocument:
    members, awaited = table.members, table.awaited
    return TableDocument(
        code=table.code,
        game=table.game,
        title=table.shown_title,
        status=table.status,
        version=table.version,
        step=table.match.step if table.match else 0,
        updated_at=table.updated_at,
        due_at=table.due_at,
        window=table.window,
        waiting_since=table.waiting_since,
        awaited=awaited,
        movers=tuple(table.movers),
        turn_seconds=table.turn_seconds,
        turn_ends_at=table.turn_ends_at,
        listed=table.listed,
        listing_block=table.listing_block,
        hints=table.hints,
        rematch=table.rematch,
        spectators=table.spectators,
        screens=table.screens,
        chat=table.chat,
        host=table.host,
        owner=table.owner,
        members=members,
        permissions={uid: permissions_of(table, uid) for uid in members},
        seats=tuple(
            SeatView(
                uid=seat.uid,
                name=seat.name,
                color=seat.color,
                bot=seat.bot,
                ready=seat.ready,
                guest=seat.guest,
                away=seat.away,
                heir=seat.heir.uid if seat.heir else None,
                out=table.is_out(number),
                on_break=seat.on_break,
                arriving=seat.arriving,
                avatar=seat.avatar,
                called_winner=seat.called_winner,
                hand_to_bot_at=earliest_bot_takeover(table, number) if number in awaited else None,
            )
            for number, seat in enumerate(table.seats)
        ),
        fixed_seats=table.fixed_seats,
        seats_needed=table.seats_needed if table.status == "lobby" else None,
        options=table.rules.public_options(table.options),
        public=table.rules.public_view(table.state).to_json() if table.match else None,
        events=table.match.events if table.match else (),
        finished_at=table.ended_at if table.status == "finished" else None,
        called_off=table.called_off,
        real_pack=table.real_pack is not None,
        result=table.result.by_seat if table.result else None,
        participants=table.result.participants if table.result else (),
        club_title=table.club.title if table.club else None,
        club_members=tuple(uid for uid in members if table.club and uid in table.club.members),
        club_invited=table.club.invited if table.club else (),
        club_requests=table.visitors_asking,
        paused=table.paused,
        last_round=table.is_last_round,
        last_round_votes=table.last_round_votes,
        last_round_awaited=table.last_round_awaited,
        can_deal_in=can_deal_in(table),
        tonight=table.scores,
    )
