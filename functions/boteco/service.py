"""The one way in: a command is parsed, given to its handler, and retried if it lost a race."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property, partial
from random import Random, SystemRandom
from typing import Any, TypeVar

from boteco.clubs import admin, results, settings
from boteco.clubs import handlers as clubs
from boteco.clubs import membership as club_membership
from boteco.clubs.creation import create_club
from boteco.clubs.handlers import ClubTransaction, club_change
from boteco.clubs.tables import LoadedClub, record_finished_game
from boteco.commands import parse_command
from boteco.core.cache import SharedCache
from boteco.core.errors import Failed, Refusal, Unavailable
from boteco.core.logging import log, log_crash
from boteco.core.models import Json
from boteco.core.settings import Settings
from boteco.moderation import handlers as moderation
from boteco.push import handlers as push
from boteco.push.reminders import Schedule, needs_new_chain
from boteco.push.sender import PushSender
from boteco.site import suspensions
from boteco.site.quotas import Quotas
from boteco.site.throttle import Throttle
from boteco.storage.store import Conflict, Store, Write
from boteco.tables import chat, listing, lobby, membership, pauses, play, screen_handlers
from boteco.tables import handlers as tables
from boteco.tables.change import TableChange
from boteco.tables.model import Table
from boteco.tables.repository import TableRepository
from boteco.users import handlers as users
from boteco.users import tickets
from boteco.users.repository import totals_writes

_Result = TypeVar("_Result")
Handler = Callable[[push.PushContext, str, Any], Json]
"""(the context, the sender's uid, the command) -> the answer."""

# To add a command, add it to the union in its feature's `commands.py`, and give it a row here.
HANDLERS: dict[str, Handler] = {
    # The lobby
    "create": tables.create,
    "rematch": tables.rematch,
    "configure": tables.configure,
    "set_options": tables.set_options,
    "add_bot": TableChange(lobby.add_bot, tables.answer_last_seat),
    "reorder": TableChange(lobby.reorder),
    "ready": TableChange(lobby.set_ready),
    "start": TableChange(lobby.start),
    # Who is at a table
    "join": tables.join,
    "add_guest": TableChange(membership.add_guest, tables.answer_last_seat),
    "set_avatar": TableChange(membership.set_avatar),
    "spectate": TableChange(membership.spectate),
    "leave": tables.leave,
    "forget": tables.leave,
    "take_break": TableChange(pauses.take_break),
    "resume": TableChange(membership.resume),
    "hand_to_bot": TableChange(membership.hand_to_bot),
    "give_seat": TableChange(membership.give_seat),
    "deal_in": TableChange(membership.deal_in),
    "ask_to_join": TableChange(membership.ask_to_join_club),
    "remove": TableChange(membership.remove),
    # Shared screens
    "attach_screen": screen_handlers.attach,
    "detach_screen": screen_handlers.detach,
    "watch_club": clubs.watch,
    # Playing
    "move": TableChange(play.move, reads_club=False),
    "wave": TableChange(play.wave, reads_club=False),
    "tick": tables.tick,
    "play_out": TableChange(play.play_out, tables.answer_status, reads_club=False),
    "pause": TableChange(pauses.pause),
    "unpause": TableChange(pauses.unpause),
    "last_round": TableChange(play.vote_on_last_round),
    "call_winner": TableChange(play.call_winner),
    "call_off": TableChange(play.call_off),
    "chat": TableChange(chat.say, reads_club=False),
    "nudge": TableChange(chat.nudge),
    # Reading a table
    "peek": tables.peek,
    "clock": tables.get_time,
    "hint": tables.get_hint,
    "events": tables.get_events,
    "record": tables.get_record,
    # Clubs
    "create_club": create_club,
    "join_club": ClubTransaction(clubs.join),
    "admit_visitor": clubs.admit_visitor,
    "set_member_profile": club_change(club_membership.set_profile),
    "leave_club": club_change(club_membership.leave, is_free=True),
    "remove_member": club_change(club_membership.remove, is_free=True),
    "restore_member": ClubTransaction(clubs.restore_member),
    "replace_link": club_change(club_membership.replace_link),
    "configure_club": club_change(settings.configure),
    "strike_game": ClubTransaction(clubs.strike_game),
    "record_game": clubs.record_game,
    "score_sheet": clubs.get_score_sheet,
    "close_season": club_change(results.close_season),
    "make_admin": club_change(admin.make_admin),
    "set_recovery_key": club_change(admin.set_recovery_key),
    "claim_admin": ClubTransaction(clubs.claim_admin),
    "confirm_admin": ClubTransaction(clubs.confirm_admin),
    "dismiss_claims": club_change(admin.dismiss_claims),
    "peek_claim": clubs.peek_claim,
    "claim_record": ClubTransaction(clubs.claim_record),
    "peek_club": clubs.peek,
    "club_of": clubs.get_club_of_table,
    "club_games": clubs.list_games,
    "head_to_head": clubs.get_head_to_head,
    # Users
    "history": users.get_history,
    "my_data": users.export_data,
    "delete_account": users.delete_account,
    "make_ticket": tickets.make_ticket,
    "redeem_ticket": tickets.redeem_ticket,
    # Moderation
    "site": moderation.get_site,
    "report": moderation.report,
    # Push messages
    "push_key": push.get_key,
    "subscribe": push.subscribe,
    "unsubscribe": push.unsubscribe,
    "set_muted": push.set_muted,
    "ring": push.ring,
}

# Each conflict means that another caller committed, so this many at once all get through.
ATTEMPTS = 24
_FIRST_WAIT_SECONDS = 0.01
_LONGEST_WAIT_SECONDS = 0.4
_UNCHANGED_ANSWERS_KEPT = 4096


def _no_guest_token(_uid: str) -> str:
    raise Refusal("no_links", "This server does not sign guests in by ticket.")


@dataclass(frozen=True)
class TableService:
    store: Store
    # With a seed to guess, a player could work out the deal, or run a bot and read its mind.
    rng: Random = field(default_factory=SystemRandom)
    clock: Callable[[], datetime] = field(default=partial(datetime.now, UTC))
    push_sender: Callable[[], PushSender | None] = field(default=lambda: None)
    """It is called only when a message is to be sent, so that no move waits for its libraries."""
    delete_user: Callable[[str], None] = field(default=lambda _uid: None)
    """Deletes a user from wherever users sign in."""
    schedule_reminder: Schedule | None = None
    """Has `push.remind` called at the reminder's time. It is None where there is no push key."""
    guest_token: Callable[[str], str] = field(default=_no_guest_token)
    settings: Settings = field(default_factory=Settings)
    has_limits: bool = True
    """It is False on a player's own device, where a game costs nobody anything."""
    _throttle: Throttle = field(default_factory=Throttle, init=False)

    @cached_property
    def context(self) -> push.PushContext:
        tables = TableRepository(
            self.store, partial(LoadedClub.find, self.store), self._on_table_change, self._on_commit
        )
        return push.PushContext(
            self.store,
            tables,
            self.rng,
            self.clock,
            self.delete_user,
            self.guest_token,
            self.settings,
            Quotas(self.store, self.settings) if self.has_limits else None,
            SharedCache(_UNCHANGED_ANSWERS_KEPT),
            self.push_sender,
            self.schedule_reminder,
        )

    def handle(self, uid: str, data: object) -> Json:
        """Answers one command from a user whose identity is already proved, or raises `Refusal`."""
        started, op, outcome = time.perf_counter(), "unknown", "internal"
        try:
            command = parse_command(data)
            op = command.op
            if self.has_limits:
                self._throttle.charge(uid, op, self.clock())
                suspensions.require_allowed(self.store, uid, op)
            answer = self.retry_on_conflict(partial(HANDLERS[op], self.context, uid, command))
            outcome = "ok"
        except Refusal as refusal:
            outcome = refusal.code
            raise
        except Exception as error:
            log_crash(f"command {op} failed", error)
            raise Failed("internal", "The server failed, and has logged why.") from error
        finally:
            took = round(1000 * (time.perf_counter() - started), 1)
            log("command", op=op, uid=uid, outcome=outcome, milliseconds=took)
        return answer

    def retry_on_conflict(self, work: Callable[[], _Result]) -> _Result:
        for attempt in range(ATTEMPTS):
            try:
                return work()
            except Conflict:
                longest = min(_FIRST_WAIT_SECONDS * 2**attempt, _LONGEST_WAIT_SECONDS)
                time.sleep(self.rng.uniform(0, longest))
        raise Unavailable("unavailable", "The table is too busy.")

    def _on_table_change(self, before: Table, after: Table) -> tuple[Table, list[Write]]:
        """Counts a finished game for its club and its players, in the commit that ends it."""
        writes: list[Write] = []
        after = listing.as_site_allows(after, self.settings)
        if after.status == "finished" and before.status != "finished":
            after, writes = record_finished_game(self.store, after)
        return after, writes + totals_writes(self.store, before, after)

    def _on_commit(self, before: Table, after: Table) -> None:
        """The players' listeners already have the change, so this delays none of them."""
        if self.schedule_reminder and needs_new_chain(before, after, self.clock()):
            push.start_reminders(self.context, after)
