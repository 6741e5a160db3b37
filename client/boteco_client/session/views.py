"""The views on show at a table, as their game's own types."""

from dataclasses import dataclass
from typing import Any, Self

from pydantic import ValidationError

from boteco.core.models import Json
from boteco.games.game import AnyGame
from boteco_client.backends.protocol import too_new


@dataclass(frozen=True)
class Views:
    public: Any
    private: Any
    """It holds no cards for a spectator."""
    event: Json
    """The event that led to them."""

    @classmethod
    def of(cls, game: AnyGame, seat: int, public: Json, private: Json | None, event: Json) -> Self:
        try:
            return cls(
                game.public_type.model_validate(public),
                game.private_type.model_validate(private or {"seat": seat, "cards": ()}),
                event,
            )
        except ValidationError:  # A later release has changed a view.
            raise too_new() from None
