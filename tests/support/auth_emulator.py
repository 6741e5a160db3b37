"""Stands in for a person's mailbox, on the Auth emulator."""

import time

import httpx

_AUTH = "http://127.0.0.1:9099"


def reset_password(email, password):
    """Follows the last link that was sent to this address."""
    time.sleep(1 - time.time() % 1)  # Auth revokes only the tokens of earlier seconds.
    with httpx.Client(base_url=_AUTH, trust_env=False) as auth:
        mail = auth.get("/emulator/v1/projects/demo-boteco/oobCodes").json()["oobCodes"]
        code = [each["oobCode"] for each in mail if each["email"] == email][-1]
        auth.post(
            "/identitytoolkit.googleapis.com/v1/accounts:resetPassword?key=demo",
            json={"oobCode": code, "newPassword": password},
        ).raise_for_status()


def delete_user(uid):
    """Deletes a user as the operator can, in Firebase's console."""
    with httpx.Client(base_url=_AUTH, trust_env=False) as auth:
        auth.post(
            "/identitytoolkit.googleapis.com/v1/projects/demo-boteco/accounts:delete",
            json={"localId": uid},
            headers={"Authorization": "Bearer owner"},
        ).raise_for_status()
