"""What the best bot would do in a player's place, where the host allows it."""

from random import Random

from boteco.core.errors import Refusal
from boteco.core.models import Json
from boteco.games.bots import adviser_for
from boteco.games.seats import require_turn
from boteco.tables.model import Table


def hint_for(table: Table, uid: str, rng: Random) -> Json:
    seat, game = table.seat_of(uid), table.rules
    advise = adviser_for(game)
    if not (table.hints and table.match and advise):
        raise Refusal("no_hints", "This table gives no hints.")
    require_turn(game.turn(table.state), seat)
    views = game.public_view(table.state), game.bot_view(table.state, seat)
    move, reason, odds = advise(*views, rng)
    made = move.model_dump(mode="json", exclude_none=True)
    return {"move": made, "reason": reason, "chance": odds}
