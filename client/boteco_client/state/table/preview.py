"""A table as someone without a seat sees it, and what they can ask for there."""

from boteco.core.models import Model
from boteco.games.registry import get_game
from boteco.tables.views import Wish
from boteco_client.locales import Translator


class TablePreview(Model):
    """What `peek` shows to someone who is not a member."""

    game: str
    title: str
    status: str
    names: tuple[str, ...]
    free_seats: int
    can_deal_in: bool
    real_pack: bool = False

    @property
    def can_join(self) -> bool:
        return self.free_seats > 0 and self.status != "finished"

    def headline(self, t: Translator) -> str:
        if self.can_join:
            return t("invitation.title")
        return t("invitation.full" if self.status == "lobby" else f"invitation.{self.status}")

    def wishes(self, t: Translator) -> dict[str, Wish | None]:
        if self.can_join:
            return {t("invitation.watch"): None}
        return possible_wishes(t, self.game, len(self.names), can_deal_in=self.can_deal_in)


def possible_wishes(
    t: Translator, game: str, seats: int, *, can_deal_in: bool
) -> dict[str, Wish | None]:
    """Returns what a spectator can ask for, by label, best first. None is only to watch."""
    wishes: dict[str, Wish | None] = {t("invitation.deal_in"): "deal_in"} if can_deal_in else {}
    if seats < get_game(game).players[-1]:
        wishes[t("invitation.next_game")] = "next_game"
    return wishes | {t("invitation.watch"): None}
