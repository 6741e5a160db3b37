"""All the sheets on this device."""

from contextlib import suppress

from pydantic import ValidationError

from boteco.clubs.model import ClubSummary
from boteco.core.errors import Refusal
from boteco.core.models import Json
from boteco.games.registry import get_game
from boteco.games.sheets import ScoreSheet
from boteco_client.state.context import AppContext
from boteco_client.state.lists import LiveList
from boteco_client.state.retry import new_id
from boteco_client.state.scorekeeper.clubs import KnownClub, KnownClubs
from boteco_client.state.scorekeeper.kept_sheet import KeptSheet
from boteco_client.state.sheet_outbox import SHEETS_KEY
from boteco_client.state.tasks import run_together


class SheetLibrary:
    def __init__(self, ctx: AppContext) -> None:
        self._ctx, self.stored = ctx, ctx.device.stored_object(SHEETS_KEY)
        self.clubs = KnownClubs(ctx.device)
        self._parsed: dict[str, tuple[object, KeptSheet | None]] = {}

    async def follow_clubs(self) -> None:
        """Reads the clubs that the device knows, and keeps them up to date if there is a signal."""
        connection = self._ctx.connection
        await self.clubs.load()
        live = LiveList(connection, "clubs", ClubSummary, self.clubs.remember)
        await run_together(live.run(), connection.clock.run(self._ctx.changed))

    def all(self) -> list[KeptSheet]:
        """Returns those that have been started, latest first."""
        started = (it for it in map(self.find, self.stored.value) if it and it.sheet.rounds)
        return sorted(started, key=lambda each: each.played_at, reverse=True)

    def find(self, sheet_id: str) -> KeptSheet | None:
        raw = self.stored.value.get(sheet_id)
        if sheet_id not in self._parsed or self._parsed[sheet_id][0] is not raw:
            self._parsed[sheet_id] = raw, _parse(raw)
        return self._parsed[sheet_id][1]

    def create(self, game: str, club: KnownClub | None, like: KeptSheet | None) -> KeptSheet:
        """Takes the players and rules of an earlier sheet, except that a club has its own rules.

        It replaces any sheet that was never started, and all but the latest that a club now has.
        """
        rules = get_game(game)
        options = rules.parse_options({}).to_json()
        sheet = ScoreSheet(game=game, rules_version=rules.version, options=options)
        kept = KeptSheet(id=new_id(), sheet=sheet, created_at=self._ctx.connection.clock.now())
        for player in like.players if like else ():
            if not (club and player.member in club.deleted):
                kept = kept.with_player(player)
        if like and like.sheet.game == game and club is None:
            kept = kept.with_options(like.sheet.options)
        kept = kept.replace(club=like.club if like else None).with_club(club)
        spent = [it.id for it in map(self.find, self.stored.value) if it and not it.sheet.rounds]
        spent += [it.id for it in self.all() if it.table][1:]
        self.stored.edit(lambda saved: _without(saved, *spent) | {kept.id: kept.to_json()})
        return kept

    def save(self, kept: KeptSheet) -> None:
        """A tab that is behind does not overwrite what another has written since."""
        changed = kept.replace(revision=kept.revision + 1).to_json()

        def edit(saved: Json) -> Json:
            is_current = saved.get(kept.id, {}).get("revision") == kept.revision
            return saved | {kept.id: changed} if is_current else saved

        self.stored.edit(edit)

    async def discard(self, kept: KeptSheet) -> None:
        kind = "entered" if kept.table else "waiting" if kept.pending else "kept"
        if await self._ctx.confirm(f"scorekeeper.discard_sure.{kind}", "scorekeeper.discard"):
            self.stored.edit(lambda saved: _without(saved, kept.id))


def _without(saved: Json, *sheet_ids: str) -> Json:
    return {key: each for key, each in saved.items() if key not in sheet_ids}


def _parse(raw: object) -> KeptSheet | None:
    """A sheet that only a later release can read stays stored, and is not shown."""
    with suppress(ValidationError, Refusal):
        kept = KeptSheet.model_validate(raw)
        kept.sheet.rules.parse_options(kept.sheet.options)
        return kept
    return None
