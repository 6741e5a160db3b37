"""The commands that are about a club."""

from typing import Literal

from pydantic import AwareDatetime, Field

from boteco.clubs.period import Period
from boteco.core.codes import ALPHABET
from boteco.core.commands import Avatar, Command, Position
from boteco.core.models import Input, Json

RECOVERY_KEY_LENGTH = 18


class AtClub(Command):
    club: str


class WithProfile(Command):
    name: str
    color: str | None = None
    avatar: Avatar | None = None


class CreateClub(WithProfile):
    op: Literal["create_club"] = "create_club"
    title: str
    time_zone: str | None = None
    table: str | None = None
    """A finished table, whose result the club starts with, and whose players it invites."""


class PeekClub(AtClub):
    op: Literal["peek_club"] = "peek_club"
    with_table: bool | None = None


class WatchClub(AtClub):
    op: Literal["watch_club"] = "watch_club"


class ClubOf(Command):
    op: Literal["club_of"] = "club_of"
    table: str


class JoinClub(AtClub, WithProfile):
    op: Literal["join_club"] = "join_club"


class SetMemberProfile(AtClub, WithProfile):
    op: Literal["set_member_profile"] = "set_member_profile"


class AdmitVisitor(Command):
    op: Literal["admit_visitor"] = "admit_visitor"
    table: str
    member: str
    """The uid of someone who has asked, at that table, to join its club."""


class LeaveClub(AtClub):
    op: Literal["leave_club"] = "leave_club"


class ClubGames(AtClub):
    op: Literal["club_games"] = "club_games"
    before: Position | None = None


class AskHeadToHead(AtClub):
    op: Literal["head_to_head"] = "head_to_head"
    member: str
    period: Period = "ever"
    game: str | None = None


class ConfigureClub(AtClub):
    op: Literal["configure_club"] = "configure_club"
    title: str | None = None
    time_zone: str | None = None
    rules: dict[str, Json] | None = None


class MakeAdmin(AtClub):
    op: Literal["make_admin"] = "make_admin"
    member: str


class SetRecoveryKey(AtClub):
    op: Literal["set_recovery_key"] = "set_recovery_key"
    key: str = Field(pattern=f"^[{ALPHABET}]{{{RECOVERY_KEY_LENGTH}}}$")
    """The admin's client picks it at random, and the server stores only its hash."""


class ClaimAdmin(AtClub):
    op: Literal["claim_admin"] = "claim_admin"
    key: str | None = None


class ConfirmAdmin(AtClub):
    op: Literal["confirm_admin"] = "confirm_admin"
    member: str


class DismissClaims(AtClub):
    op: Literal["dismiss_claims"] = "dismiss_claims"


class WithMemberKey(AtClub):
    key: str
    """From a member's own link to an imported club. It does in place of the club's link."""


class PeekClaim(WithMemberKey):
    op: Literal["peek_claim"] = "peek_claim"


class ClaimRecord(WithMemberKey):
    op: Literal["claim_record"] = "claim_record"


class RemoveMember(AtClub):
    op: Literal["remove_member"] = "remove_member"
    member: str


class RestoreMember(AtClub):
    op: Literal["restore_member"] = "restore_member"
    member: str
    to: str


class ReplaceLink(AtClub):
    op: Literal["replace_link"] = "replace_link"


class StrikeGame(AtClub):
    op: Literal["strike_game"] = "strike_game"
    table: str
    struck: bool = True


class SheetPlayer(Input):
    name: str
    member: str | None = None
    """A member's uid. The game then has the name that the club has for them."""
    from_round: int = 1
    """A latecomer's first round."""


class RecordGame(AtClub):
    op: Literal["record_game"] = "record_game"
    game: str
    players: list[SheetPlayer]
    rounds: list[Json]
    options: Json | None = None
    ended_early: bool = False
    first: int = 0
    """The seat that dealt first."""
    played_at: AwareDatetime | None = Field(default=None, strict=False)
    """When the game ended, if that was not just now."""


class ReadScoreSheet(Command):
    op: Literal["score_sheet"] = "score_sheet"
    table: str


class CloseSeason(AtClub):
    op: Literal["close_season"] = "close_season"


ClubCommand = (
    CreateClub | JoinClub | AdmitVisitor | LeaveClub | MakeAdmin | RemoveMember | RestoreMember
    | SetMemberProfile | SetRecoveryKey | ClaimAdmin | ConfirmAdmin | DismissClaims
    | PeekClaim | ClaimRecord
    | ConfigureClub | ReplaceLink | StrikeGame | CloseSeason | RecordGame | ReadScoreSheet
    | PeekClub | WatchClub | ClubOf | ClubGames | AskHeadToHead
)  # fmt: skip
