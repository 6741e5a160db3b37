"""A person's name, colour and avatar, which follow them to another device."""

from urllib.parse import parse_qsl, urlencode

from boteco.core.models import Model

# Firebase Auth stores only a name and a photo URL, so the rest goes in a URL that is never fetched.
_PHOTO_URL = "https://boteco.invalid/?"


class Appearance(Model):
    name: str = ""
    color: str | None = None
    avatar: str | None = None


def to_photo_url(appearance: Appearance) -> str:
    return _PHOTO_URL + urlencode(appearance.model_dump(exclude={"name"}, exclude_none=True))


def from_auth_profile(name: str | None, photo_url: str | None) -> Appearance:
    fields = dict(parse_qsl((photo_url or "").partition(_PHOTO_URL)[2]))
    return Appearance(name=name or "", color=fields.get("color"), avatar=fields.get("avatar"))
