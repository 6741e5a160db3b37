"""The one document that a user has. No client reads it."""

from pydantic import Field

from boteco.core.formats import FORMAT
from boteco.core.models import Model
from boteco.tables.history import Totals
from boteco.tables.results import Participant


class PushSubscription(Model):
    endpoint: str
    p256dh: str
    auth: str


class Player(Model):
    format: int = FORMAT
    totals: dict[str, Totals] = Field(default_factory=dict)
    """By game."""
    subscriptions: tuple[PushSubscription, ...] = ()
    admissions: int = 0
    """To clubs."""

    def counting(self, game: str, part: Participant) -> "Player":
        totals = self.totals | {game: self.totals.get(game, Totals()).counting(part)}
        return self.replace(totals=totals)

    def unsubscribed(self, endpoint: str) -> "Player":
        rest = tuple(each for each in self.subscriptions if each.endpoint != endpoint)
        return self.replace(subscriptions=rest)
