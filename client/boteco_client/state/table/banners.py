"""What a table has to say or to ask besides its game: a pause, a last round, a newcomer."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from boteco.tables.commands import Join
from boteco.tables.views import SeatView, Spectator, TableDocument
from boteco_client.locales import Translator
from boteco_client.locales.narration import shorten_name
from boteco_client.state.action import Action, NamedAction
from boteco_client.state.context import AppContext
from boteco_client.state.table.actions import TableActions
from boteco_client.state.table.session import TableSession
from boteco_client.state.table.watched import WatchedTable


class Banner(NamedTuple):
    title: str
    detail: str = ""
    action: NamedAction | None = None
    decline: NamedAction | None = None
    seconds: int | None = None
    """How long this has lasted, if that is shown."""
    is_urgent: bool = False

    @property
    def is_question(self) -> bool:
        return self.action is not None and self.decline is not None


def person_with(table: TableDocument, uid: str) -> SeatView | Spectator | None:
    seat = table.seat_of(uid)
    watching = (each for each in table.spectators if each.uid == uid)
    return next(watching, None) if seat is None else table.seats[seat]


def standing_of(table: TableDocument, who: Spectator) -> str:
    """Names what a spectator is waiting for. A wish that came too late is for the next game."""
    if who.is_accepted:
        return "accepted"
    if who.wants == "deal_in" and table.can_deal_in:
        return "deal_in"
    return "next_game" if who.wants else "watching"


def pause_banner(t: Translator, session: WatchedTable) -> Banner | None:
    table = session.table
    if (pause := table.paused) is None:
        return None
    minutes = math.ceil(session.feed.seconds_until(pause.anyone_at) / 60)
    if pause.by is None:
        is_empty = all(seat.away for seat in table.seats if seat.uid and not seat.out)
        why = t("banner.pause.all_away" if is_empty else "banner.pause.all_timed_out")
        title, detail = t("banner.pause.by_itself"), f"{why} {t('banner.pause.anyone')}"
    else:
        title = t("banner.pause.by", name=_names(table, [pause.by]))
        allowed = _names(table, dict.fromkeys([pause.by, table.host]))
        only = t("banner.pause.only", names=allowed, minutes=minutes)
        detail = only if minutes else t("banner.pause.anyone")
    return Banner(title, detail, seconds=int(session.feed.seconds_since(pause.at)), is_urgent=True)


def vote_banner(t: Translator, table: TableDocument) -> Banner | None:
    if not table.last_round_votes:
        return None
    asker, awaited = _names(table, table.last_round_votes[:1]), table.last_round_awaited
    detail = t("banner.vote.detail", name=asker, names=_names(table, awaited))
    return Banner(t("banner.vote.title"), detail)


class Banners:
    def __init__(self, ctx: AppContext, session: TableSession, actions: TableActions) -> None:
        self._ctx, self._session, self._actions = ctx, session, actions
        self._put_off: set[tuple[str, str]] = set()
        """The requests, by kind and uid, that the player has answered with "Not now"."""

    def during_game(self) -> Banner | None:
        """There is room for one. Questions come first, as a tap clears them."""
        is_asked = self._ctx.uid in self._session.table.last_round_awaited
        banners = [
            *(self._last_round_vote() if is_asked else ()),
            *self._latecomers(),
            *self._club_requests(can_put_off=True),
            *self._pause(),
            *self._own_break(),
            *self._last_round_vote(),
            *self.own_wish(),
        ]
        if self._is_last_round:
            banners.append(Banner(self._ctx.t("banner.last_round"), is_urgent=True))
        return next(iter(banners), None)

    def about_club(self) -> Iterator[Banner]:
        t, table, ask = self._ctx.t, self._session.table, self._actions.ask_to_join_club
        yield from self._club_requests(can_put_off=False)
        if self._ctx.uid in table.club_requests:
            withdraw = NamedAction(t("banner.club.withdraw"), Action(ask, ask=False))
            asked = t("banner.club.asked", title=table.club_title)
            yield Banner(asked, t("banner.club.asked_help"), decline=withdraw)
        elif self._session.may("ask_to_join") and self._ctx.uid not in table.club_invited:
            join = NamedAction(t("banner.club.ask"), Action(ask, ask=True))
            visiting = t("banner.club.visitor", title=table.club_title)
            yield Banner(visiting, t("banner.club.visitor_help"), join)

    def own_wish(self) -> Iterator[Banner]:
        """Tells a spectator where they stand."""
        t, table, me = self._ctx.t, self._session.table, self._session.spectator
        if me is None or table.rematch:  # The rematch's lobby offers its free seats.
            return
        if self._session.may("join"):
            sit = Join(table=table.code, name=me.name, color=me.color or None, avatar=me.avatar)
            action = NamedAction(t("invitation.join"), Action(self._ctx.send, sit))
            yield Banner(t("banner.wish.watching"), action=action)
            return
        if any(seat.heir == me.uid for seat in table.seats):
            yield Banner(t("banner.wish.accepted"))
            return
        standing = standing_of(table, me)
        change = NamedAction(t("banner.wish.change"), Action(self._actions.change_wish, me.name))
        detail = t("banner.last_round") if self._is_last_round else ""
        yield Banner(t(f"banner.wish.{standing}"), detail, change)

    @property
    def _is_last_round(self) -> bool:
        return self._session.table.last_round and not self._session.is_over

    def _pause(self) -> Iterator[Banner]:
        if banner := pause_banner(self._ctx.t, self._session):
            unpause = NamedAction(self._ctx.t("table.unpause"), self._actions.unpause)
            yield banner._replace(action=unpause if self._session.may_unpause else None)

    def _own_break(self) -> Iterator[Banner]:
        t, table, seat = self._ctx.t, self._session.table, self._session.seat
        if self._session.is_away and table.seats[seat or 0].on_break:
            detail = "banner.break.bot" if table.seating.takes_bots else "banner.break.party"
            yield Banner(t("banner.break.title"), t(detail), is_urgent=True)

    def _last_round_vote(self) -> Iterator[Banner]:
        t, table, vote = self._ctx.t, self._session.table, self._actions.vote_on_last_round
        if (banner := vote_banner(t, table)) is None:
            return
        is_asked = self._ctx.uid in table.last_round_awaited
        agree = NamedAction(t("banner.vote.agree"), Action(vote, agree=True))
        decline = NamedAction(t("banner.vote.decline"), Action(vote, agree=False))
        yield banner._replace(
            action=agree if is_asked else None,
            decline=decline if self._session.may("last_round") else None,
            is_urgent=is_asked,
        )

    def _latecomers(self) -> Iterator[Banner]:
        t, allowed = self._ctx.t, self._session.permissions.deal_in
        for each in self._session.table.spectators:
            request = "deal_in", each.uid
            if each.wants == "deal_in" and each.uid in allowed and request not in self._put_off:
                yield Banner(
                    t("banner.latecomer.title", name=shorten_name(each.name)),
                    t("banner.latecomer.detail"),
                    NamedAction(t("table.deal_in"), Action(self._actions.deal_in, each.uid)),
                    self._not_now(request),
                    is_urgent=True,
                )

    def _club_requests(self, *, can_put_off: bool) -> Iterator[Banner]:
        t, table = self._ctx.t, self._session.table
        for uid in table.club_requests if self._ctx.uid in table.club_members else ():
            if not (can_put_off and ("club", uid) in self._put_off):
                yield Banner(
                    _names(table, [uid]),
                    t("banner.club.request", title=table.club_title),
                    NamedAction(t("banner.club.admit"), Action(self._actions.admit_visitor, uid)),
                    self._not_now(("club", uid)) if can_put_off else None,
                    is_urgent=True,
                )

    def _not_now(self, request: tuple[str, str]) -> NamedAction:
        return NamedAction(self._ctx.t("action.not_now"), Action(self._put_off.add, request))


def _names(table: TableDocument, uids: Iterable[str]) -> str:
    people = (person_with(table, uid) for uid in uids)
    return ", ".join(shorten_name(each.name) for each in people if each)
