"""The commands that are about a club."""

from typing import Literal

from pydantic import Field

from boteco.clubs.admin import KEY_LENGTH
from boteco.clubs.model import Period
from boteco.core.codes import ALPHABET
from boteco.core.commands import Avatar, Command, Position
from boteco.core.models import Json


class _AtClub(Command):
    club: str


class Newcomer(Command):
    name: str
    color: str | None = None
    avatar: Avatar | None = None


class CreateClub(Newcomer):
    op: Literal["create_club"] = "create_club"
    title: str
    time_zone: str | None = None
    table: str | None = None
    """A finished one, whose result it starts with, and whose players it invites."""


class PeekClub(_AtClub):
    op: Literal["peek_club"] = "peek_club"


class ClubOf(Command):
    op: Literal["club_of"] = "club_of"
    table: str


class JoinClub(_AtClub, Newcomer):
    op: Literal["join_club"] = "join_club"


class LeaveClub(_AtClub):
    op: Literal["leave_club"] = "leave_club"


class ClubGames(_AtClub):
    op: Literal["club_games"] = "club_games"
    before: Position | None = None


class AskHeadToHead(_AtClub):
    op: Literal["head_to_head"] = "head_to_head"
    member: str
    period: Period = "ever"
    game: str | None = None


class ConfigureClub(_AtClub):
    op: Literal["configure_club"] = "configure_club"
    title: str | None = None
    time_zone: str | None = None
    rules: dict[str, Json] | None = None


class MakeAdmin(_AtClub):
    op: Literal["make_admin"] = "make_admin"
    member: str


class SetRecoveryKey(_AtClub):
    op: Literal["set_recovery_key"] = "set_recovery_key"
    key: str = Field(pattern=f"^[{ALPHABET}]{{{KEY_LENGTH}}}$")
    """Chosen at random by the admin's client, so that the server stores only its hash."""


class ClaimAdmin(_AtClub):
    op: Literal["claim_admin"] = "claim_admin"
    key: str | None = None


class ConfirmAdmin(_AtClub):
    op: Literal["confirm_admin"] = "confirm_admin"
    member: str


class DismissClaims(_AtClub):
    op: Literal["dismiss_claims"] = "dismiss_claims"


class RemoveMember(_AtClub):
    op: Literal["remove_member"] = "remove_member"
    member: str


class RestoreMember(_AtClub):
    op: Literal["restore_member"] = "restore_member"
    member: str
    to: str


class ReplaceLink(_AtClub):
    op: Literal["replace_link"] = "replace_link"


class StrikeGame(_AtClub):
    op: Literal["strike_game"] = "strike_game"
    table: str
    struck: bool = True


class CloseSeason(_AtClub):
    op: Literal["close_season"] = "close_season"


_Membership = JoinClub | LeaveClub | MakeAdmin | RemoveMember | RestoreMember
_Recovery = SetRecoveryKey | ClaimAdmin | ConfirmAdmin | DismissClaims
ClubChange = _Membership | _Recovery | ConfigureClub | ReplaceLink | StrikeGame | CloseSeason
ClubCommand = CreateClub | PeekClub | ClubOf | ClubGames | AskHeadToHead | ClubChange
