"""This phone or browser: its size, its language, its player's preferences and their drafts."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Protocol

from pydantic import Field, TypeAdapter

from boteco.core.models import IGNORE_UNKNOWN, Json, Model
from boteco_client.backends.appearance import Appearance
from boteco_client.locales import Translator, translator_for
from boteco_client.state.storage import Storage, StoredObject, merge_text

_PREFIX = "boteco."
_PROFILE_KEY = "boteco.profile"
# These keys describe the browser and its credentials. Any other key is personal data, so a new one
# is erased at sign-out without having to be listed.
_DEVICE_KEYS = re.compile(r"boteco\.(abilities|browser_id|browser|device|embedded|firebase)(\..+)?")
_MAX_ENTRIES = 16
PACES = {"calm": 1.5, "usual": 1.0, "brisk": 0.55}
"""Each pace multiplies the pauses between events."""


class DeviceStorage(Storage, Protocol):
    async def remove(self, key: str) -> None: ...

    async def list_keys(self, prefix: str) -> list[str]: ...


class DeviceSettings(Model):
    """The part of the profile that survives a sign-out."""

    language: str | None = None
    """None means the device's language."""
    sound: bool = True
    buzz: bool = True
    less_motion: bool = False
    four_colors: bool = False
    pace: str = "usual"
    passes_right: bool = False
    one_tap: bool = False
    plays_only_card: bool = True
    deals_itself: bool = False
    bots_talk: bool = True
    explains: bool = True


class Profile(DeviceSettings):
    """What this device remembers about its player."""

    name: str = ""
    color: str | None = None
    avatar: str | None = None
    explained: tuple[str, ...] = ()
    """The keys of the tips that have been shown."""
    knows_of_guide: bool = False
    declined_email: bool = False
    declined_push: bool = False
    declined_transfer: bool = False
    is_linked: bool = False
    """Whether a device link was made or used here, so that a guest may have another device."""
    push_endpoint: str = ""
    push_muted: tuple[str, ...] = ()
    """The uids of `muted`, as the server last heard them for `push_endpoint`."""
    muted: dict[str, str] = Field(default_factory=dict)
    """The names of the people whom the player has muted, by uid."""
    reported: dict[str, bool] = Field(default_factory=dict)
    """By code, the last few tables that the player has reported, which Home no longer lists."""
    notes: dict[str, Json] = Field(default_factory=dict)
    """What game layouts have saved about the last few tables, by table code."""
    drafts: dict[str, str] = Field(default_factory=dict)
    hand_only_with: tuple[str, ...] = ()
    """The uids of the shared screens beside which the player has chosen to see only their hand."""
    forms: dict[str, Json] = Field(default_factory=dict)
    """What was last chosen for a new table, by game."""


_PROFILE: TypeAdapter[Profile] = TypeAdapter(Annotated[Profile, IGNORE_UNKNOWN])


class TextDraft:
    """The text of an input field. It is kept here because the control itself comes and goes."""

    def __init__(self, text: str = "", typed: Callable[[str], object] = lambda _: None) -> None:
        self.text, self._typed = text, typed
        self.revision = 0
        """Counts the changes that did not come from typing, each of which rebuilds the field."""

    def type(self, text: str) -> None:
        self.text = text
        self._typed(text)

    def replace(self, text: str = "") -> None:
        if text != self.text:
            self.revision += 1
            self.type(text)


class Device:
    def __init__(self, storage: DeviceStorage, changed: Callable[[], None]) -> None:
        self.storage, self._changed = storage, changed
        self._saved = {_PROFILE_KEY: StoredObject(storage, _PROFILE_KEY, self._read_profile)}
        self._drafts: dict[str, TextDraft] = {}
        self.profile = Profile()
        self.name = TextDraft(typed=lambda name: self._edit(lambda saved: saved | {"name": name}))
        self.size: tuple[float, float] = (360, 740)
        self.languages: Sequence[str | None] = ()
        self.expanded: set[str] = set()

    @property
    def t(self) -> Translator:
        return translator_for([self.profile.language, *self.languages])

    @property
    def appearance(self) -> Appearance:
        profile = self.profile
        return Appearance(name=profile.name.strip(), color=profile.color, avatar=profile.avatar)

    def apply_appearance(self, appearance: Appearance) -> None:
        """Copies an account's appearance into the profile, except for the parts that it lacks."""
        if changes := appearance.model_dump(exclude_defaults=True):
            self.update_profile(**changes)
            self.name.replace(self.profile.name)

    async def sync(self) -> None:
        """Stores pending edits, and picks up those of other tabs."""
        for saved in list(self._saved.values()):
            await saved.sync()

    def stored_object(self, key: str) -> StoredObject:
        """Returns an object of personal data, which is erased at sign-out."""
        assert key.startswith(_PREFIX) and not _DEVICE_KEYS.fullmatch(key)
        return self._saved.setdefault(key, StoredObject(self.storage, key, self._changed))

    def update_profile(self, **changes: object) -> None:
        self._edit(lambda saved: saved | changes)
        self._changed()

    def set_profile_entry(
        self, field: str, key: str, value: object, *, keep: int = _MAX_ENTRIES
    ) -> None:
        """Sets an entry in one of the profile's dictionaries, which hold only the latest few.

        If `value` is a function, it is applied to the stored entry.
        """

        def edit(saved: Json) -> Json:
            others = [entry for entry in saved.get(field, {}).items() if entry[0] != key]
            new = value(saved.get(field, {}).get(key, {})) if callable(value) else value
            entries = [*others, (key, new)] if new else others
            return saved | {field: dict(entries[-keep:])}

        self._edit(edit)

    async def export(self) -> Json:
        """Returns all the personal data on the device."""
        await self.sync()
        exported = {"profile": self.profile.to_json()}
        for key in await self._personal_keys():
            await (saved := self.stored_object(key)).sync()
            exported[key.removeprefix(_PREFIX)] = saved.value
        return exported

    async def erase_player(self) -> None:
        """Erases everything but the device's settings."""
        self._edit(
            lambda saved: {k: v for k, v in saved.items() if k in DeviceSettings.model_fields}
        )
        self._read_profile()
        self.expanded.clear()
        for key, saved in self._saved.items():
            if key != _PROFILE_KEY:
                saved.edit(lambda _: {})  # Otherwise a pending edit would store it again.
        await self.sync()
        for key in await self._personal_keys():
            await self.storage.remove(key)

    def toggle_expanded(self, name: str) -> None:
        self.expanded ^= {name}

    def draft(self, key: str) -> TextDraft:
        """Returns a draft that survives a reload."""
        fresh = TextDraft(self.profile.drafts.get(key, ""), partial(self._save_draft, key))
        return self._drafts.setdefault(key, fresh)

    def _save_draft(self, key: str, text: str) -> None:
        """Merges the text with what another tab has typed. No draft is ever evicted."""

        def edit(saved: Json) -> Json:
            drafts = dict(saved.get("drafts", {}))
            merged = merge_text(seen, text, drafts.pop(key, ""))
            return saved | {"drafts": drafts | ({key: merged} if merged else {})}

        if text != (seen := self.profile.drafts.get(key, "")):
            self._edit(edit)

    async def _personal_keys(self) -> list[str]:
        keys = await self.storage.list_keys(_PREFIX)
        return sorted(k for k in keys if k != _PROFILE_KEY and not _DEVICE_KEYS.fullmatch(k))

    def _edit(self, edit: Callable[[Json], Json]) -> None:
        saved = self._saved[_PROFILE_KEY]
        saved.edit(edit)
        self.profile = _PROFILE.validate_python(saved.value)

    def _read_profile(self) -> None:
        self.profile = _PROFILE.validate_python(self._saved[_PROFILE_KEY].value)
        self.name.replace(self.profile.name)
        for key, draft in self._drafts.items():
            draft.replace(self.profile.drafts.get(key, ""))
        self._changed()
