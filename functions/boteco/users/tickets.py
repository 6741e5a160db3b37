"""One-time tickets, with which a Firebase guest signs in from another browser.

A ticket is its owner's uid and a secret. Its hash is in their own document, so they have one at a
time, and it goes with their account.
"""

import secrets
from datetime import timedelta
from hashlib import sha256

from boteco.core.errors import NotFound, Refusal
from boteco.core.models import Json
from boteco.storage.documents import load_job
from boteco.tables.context import CommandContext
from boteco.users.commands import MakeTicket, RedeemTicket
from boteco.users.repository import Ticket, load_user, user_write

VALID_FOR = timedelta(minutes=10)


def make_ticket(context: CommandContext, uid: str, command: MakeTicket) -> Json:
    context.require_account(uid)
    context.guest_token(uid)  # If this cannot work, they learn it before they leave the browser.
    secret, loaded = f"{uid}-{secrets.token_hex(16)}", load_user(context.store, uid)
    ticket = Ticket(
        hash=_hash(secret),
        expires_at=context.clock() + VALID_FOR,
        appearance=command.model_dump(include={"name", "color", "avatar"}),
    )
    write = user_write(uid, loaded, loaded.value.replace(ticket=ticket))
    context.store.commit([write, *context.charge(uid, changes=1)])
    return {"ticket": secret}


def redeem_ticket(context: CommandContext, uid: str, command: RedeemTicket) -> Json:
    """Only its first redeemer may ask again, as the answer may have been lost."""
    owner = command.ticket.partition("-")[0]
    loaded = load_user(context.store, owner) if owner.isalnum() else None
    if (
        loaded is None
        or (ticket := loaded.value.ticket) is None
        or not secrets.compare_digest(ticket.hash, _hash(command.ticket))
        or context.clock() >= ticket.expires_at
        or ticket.redeemer not in (None, _hash(uid))
        or load_job(context.store, "deletions", owner)
    ):
        raise NotFound("link_used", "That link has been used, or is too old.")
    token = context.guest_token(owner)
    # Opening it in the same browser by mistake does not use it up.
    if uid != owner and ticket.redeemer is None:
        used = loaded.value.replace(ticket=ticket.replace(redeemer=_hash(uid)))
        context.store.commit([user_write(owner, loaded, used)])
    return {"token": token} | ticket.appearance


def not_a_guest() -> Refusal:
    """Otherwise an ID token that outlives a new password could be traded for a lasting session."""
    return Refusal("not_a_guest", "An account with an e-mail signs in with its password.")


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()
