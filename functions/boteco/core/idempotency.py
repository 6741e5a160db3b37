"""The keys by which a command that is sent again is recognised."""

import json
from hashlib import blake2b, sha256


def digest(command_id: str) -> str:
    """Short, whatever the id, as receipts are stored again at every move."""
    return blake2b(command_id.encode(), digest_size=8).hexdigest()


def creation_receipt(uid: str, command_id: str) -> str:
    """Names the document that answers a command which made a table or a club."""
    # Hashed, because the client chooses the id and it may hold a slash.
    return sha256(json.dumps([uid, command_id]).encode()).hexdigest()
