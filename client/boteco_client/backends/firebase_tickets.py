"""The commands behind a device link on Firebase, for both of its back ends."""

import secrets

from boteco_client.backends.appearance import Appearance
from boteco_client.backends.protocol import Send


async def request_ticket(send: Send, appearance: Appearance | None) -> str:
    fields = appearance.to_json() if appearance else {}
    ticket: str = (await send({"op": "make_ticket", "id": secrets.token_hex(8)} | fields))["ticket"]
    return ticket


async def exchange_ticket(send: Send, ticket: str) -> tuple[str, Appearance]:
    """Returns a custom token for Auth, and the appearance that came with the ticket."""
    answer = await send({"op": "redeem_ticket", "id": secrets.token_hex(8), "ticket": ticket})
    return answer["token"], Appearance.model_validate(answer)
