"""A score sheet as the device stores it, and the changes to who is on it."""

from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from boteco.clubs.commands import RecordGame, SheetPlayer
from boteco.clubs.model import SheetSeat
from boteco.core.errors import Refusal
from boteco.core.models import Json, Model
from boteco.core.text import PALETTE, clean_name, unique_name
from boteco.games.seats import with_seat
from boteco.games.sheets import ScoreSheet, WorkedSheet, work_out
from boteco_client.state.scorekeeper.clubs import KnownClub, KnownMember

_DELETED_NAME = "\N{EM DASH}"


class Player(SheetSeat):
    member: int | None = None
    """Their number in the sheet's club."""

    @classmethod
    def of(cls, member: KnownMember) -> "Player":
        return cls(name=member.name, color=member.color, avatar=member.avatar, member=member.number)


class KeptSheet(Model):
    id: str
    """It is also the `id` of the command that enters it."""
    revision: int = 0
    sheet: ScoreSheet
    players: tuple[Player, ...] = ()
    club: str | None = None
    created_at: datetime
    round_times: tuple[datetime, ...] = ()
    """When each round got its first figure. A correction does not move them."""
    note: tuple[int, str] | None = None
    """A round's number, and what was noted about it to help the players, such as its vira."""
    pending: Json | None = None
    """This and the next two are what `SheetOutbox` works with."""
    table: str | None = None
    refusal: str | None = None

    @property
    def worked(self) -> WorkedSheet:
        return _work_out(self.sheet.model_dump_json())

    @property
    def played_at(self) -> datetime:
        return self.round_times[-1] if self.round_times else self.created_at

    @property
    def is_locked(self) -> bool:
        """Once it has been sent, the club may have it."""
        return bool(self.pending or self.table)

    @property
    def has_figures(self) -> bool:
        return any(self.sheet.figures(n + 1) for n in range(len(self.sheet.rounds)))

    def with_sheet(self, **changes: object) -> "KeptSheet":
        return self.replace(sheet=self.sheet.replace(**changes))

    def with_options(self, changes: Json) -> "KeptSheet":
        with suppress(Refusal):  # A later release may have set a rule that this one lacks.
            options = self.sheet.rules.parse_options(self.sheet.options | changes)
            return self.with_sheet(options=options.to_json())
        return self

    def with_club(self, club: KnownClub | None) -> "KeptSheet":
        """Finds its players among the members, and takes its rules if play is to come."""
        kept = self.replace(club=club.code if club else None, refusal=None)
        is_same_club = kept.club == self.club
        for seat, player in enumerate(self.players):
            member = club.member(player.member) if club and is_same_club else None
            member = member or (club.member_named(player.name) if club else None)
            is_free = member and all(it.member != member.number for it in kept.players[:seat])
            found = Player.of(member) if member and is_free else player.replace(member=None)
            kept = kept.with_seat(seat, found)
        rules = club.rules.get(self.sheet.game, {}) if club and not self.has_figures else {}
        return kept.with_options(rules)

    def named(self, typed: str, club: KnownClub | None, instead_of: int | None) -> Player:
        """Returns the member of that name, unless they have another seat, or else a visitor."""
        name, others = clean_name(typed), [p for n, p in enumerate(self.players) if n != instead_of]
        member = club.member_named(name) if club else None
        if member and self.seat_of(member) in (None, instead_of):
            return Player.of(member)
        color = next(it for it in PALETTE if all(it != each.color for each in others))
        return Player(name=unique_name((each.name for each in others), name), color=color)

    def seat_of(self, member: KnownMember) -> int | None:
        return next((n for n, it in enumerate(self.players) if it.member in member.numbers), None)

    def visitor_named(self, name: str) -> int | None:
        """Returns their seat."""
        visitors = ((n, it) for n, it in enumerate(self.players) if it.member is None)
        return next((n for n, it in visitors if it.name.casefold() == name.casefold()), None)

    def with_player(self, player: Player) -> "KeptSheet":
        """Adds a last seat. Once the game has begun, the rules decide whether they may have it."""
        if len(self.players) >= self.sheet.rules.players[-1]:
            raise Refusal("table_full", "Every seat is taken.")
        kept = self._ready_for_latecomer() if self.has_figures else self
        from_rounds = (*kept.sheet.from_rounds, max(1, len(kept.sheet.rounds)))
        kept = kept.replace(players=(*kept.players, player)).with_sheet(from_rounds=from_rounds)
        if self.has_figures and (problem := kept.worked.problem):
            raise problem.refusal
        return kept

    def with_seat(self, seat: int, player: Player) -> "KeptSheet":
        return self.replace(players=with_seat(self.players, seat, player))

    def without_seat(self, seat: int) -> "KeptSheet":
        sheet, players = self.sheet, self.players[:seat] + self.players[seat + 1 :]
        rounds = tuple(
            {column: figures[:seat] + figures[seat + 1 :] for column, figures in each.items()}
            for each in sheet.rounds
        )
        return self.replace(players=players).with_sheet(
            from_rounds=sheet.from_rounds[:seat] + sheet.from_rounds[seat + 1 :],
            first=0 if seat == sheet.first else sheet.first - (seat < sheet.first),
            rounds=rounds if len(players) in sheet.rules.players else (),
        )

    def with_seat_moved_up(self, seat: int) -> "KeptSheet":
        """It is only for a sheet that has no figures."""
        order = list(range(len(self.players)))
        order[seat - 1 : seat + 1] = seat, seat - 1
        moved = self.replace(players=tuple(self.players[each] for each in order))
        return moved.with_sheet(first=order.index(self.sheet.first))

    def up_to_round(self, last: int) -> "KeptSheet":
        """Drops the later rounds, and those who came only for them."""
        kept = self
        while kept.sheet.from_rounds[-1] > last:
            kept = kept.without_seat(len(kept.players) - 1)
        kept = kept.replace(round_times=kept.round_times[:last])
        return kept.with_sheet(rounds=kept.sheet.rounds[:last])

    def with_next_round(self) -> "KeptSheet":
        return self.replace(sheet=self.sheet.with_figures(len(self.sheet.rounds) + 1, {}))

    def command(self, club: KnownClub) -> RecordGame:
        """Someone who has left the club is a visitor, with no name if their account is deleted."""
        sheet, players = self.sheet, []
        for player, first in zip(self.players, sheet.from_rounds, strict=True):
            member = club.member(player.member)
            name = _DELETED_NAME if player.member in club.deleted else player.name
            uid = member.uid if member else None
            players.append(SheetPlayer(name=name, member=uid, from_round=first))
        return RecordGame(
            id=self.id,
            club=club.code,
            game=sheet.game,
            players=players,
            rounds=sheet.to_json()["rounds"],
            options=sheet.options,
            ended_early=sheet.ended_early,
            first=sheet.first,
            played_at=self.played_at,
        )

    def _ready_for_latecomer(self) -> "KeptSheet":
        """Returns the sheet with a blank last round."""
        worked = self.worked
        if worked.public.is_over:
            raise Refusal("too_late_to_join", "The game is over.")
        if worked.problem or (worked.rounds[-1].written and not worked.rounds[-1].scored):
            raise Refusal("round_under_way", "A latecomer is dealt in between rounds.")
        return self.with_next_round() if worked.rounds[-1].scored else self


@lru_cache(maxsize=32)
def _work_out(sheet: str) -> WorkedSheet:
    return work_out(ScoreSheet.model_validate_json(sheet))
