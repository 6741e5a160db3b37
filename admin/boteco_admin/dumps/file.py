"""The backup file: lines of JSON, in gzip. A header, then each document, then a checksum."""

import gzip
import hashlib
import os
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from pydantic import ValidationError

from boteco.core.errors import Refusal
from boteco.core.formats import FORMAT
from boteco.core.models import Json, Model
from boteco.site.maintenance import MAINTENANCE_PATH
from boteco_admin.dumps.entries import Entry
from boteco_admin.progress import track

LAYOUT = 1
"""The version of the file's own layout. The documents in it each have their `format`."""
# A document has at most a megabyte. This bounds what some other gzip file can make us read.
_LONGEST_LINE = 16 * 1024 * 1024
_COMPRESSION = 4


class _Versions(Model):
    """The part of the header that no later release may change."""

    boteco_backup: int
    format: int


class Header(_Versions):
    taken_at: datetime
    project: str | None
    """The Firebase project that it was taken from, or None for `boteco play`."""


@dataclass
class Contents:
    documents: int = 0
    top_level: Counter[str] = field(default_factory=Counter)
    """How many documents each top-level collection has."""
    needs_upgrade: bool = False
    newest_format: int = 0
    is_in_maintenance: bool = False

    def add(self, entry: Entry) -> None:
        written_in = it if isinstance(it := entry.data.get("format"), int) else FORMAT
        self.documents += 1
        self.is_in_maintenance |= entry.path == MAINTENANCE_PATH
        self.newest_format = max(self.newest_format, written_in)
        if entry.path == entry.root:
            self.top_level[collection := entry.path.partition("/")[0]] += 1
            self.needs_upgrade |= collection in ("tables", "clubs") and written_in < FORMAT

    def to_json(self) -> Json:
        counts = {name: self.top_level[name] for name in ("tables", "clubs")}
        return {"documents": self.documents} | counts

    def __str__(self) -> str:
        counts = self.to_json().items()
        return ", ".join(f"{n:,} {name[:-1] if n == 1 else name}" for name, n in counts)


def write_backup(file: Path, header: Header, entries: Iterable[Entry]) -> Contents:
    """The file appears only once it is whole, and only its owner can ever read it."""
    _require_replaceable(file)
    contents, checksum = Contents(), hashlib.sha256()
    with _replacing(file.resolve()) as raw, gzip.GzipFile("", "wb", _COMPRESSION, raw) as packed:

        def write(text: str) -> None:
            checksum.update(line := f"{text}\n".encode())
            packed.write(line)

        write(header.model_dump_json())
        for entry in entries:
            contents.add(entry)
            write(entry.model_dump_json(exclude_defaults=True))
        packed.write(_trailer(checksum.hexdigest()))
    return contents


class Backup:
    """A file that has been checked to its end. It stays open, as another may take its name."""

    def __init__(self, file: Path, raw: IO[bytes]) -> None:
        self._file, self._raw = file, raw
        versions = _read_versions(file, raw)
        if versions.boteco_backup > LAYOUT or versions.format > FORMAT:
            raise _too_new(file)
        with self._lines() as lines:
            self.header = Header.model_validate_json(next(lines))
        self.contents = Contents()
        for entry in track(self.entries(), "Documents checked"):
            self.contents.add(entry)
        if self.contents.newest_format > FORMAT:
            raise _too_new(file)

    def entries(self) -> Iterator[Entry]:
        with self._lines() as lines:
            checksum = hashlib.sha256(next(lines))
            for line in lines:
                if line == _trailer(checksum.hexdigest()):
                    if next(lines, None):  # Reading to the end also has gzip check its own sum.
                        raise _damaged(self._file)
                    return
                checksum.update(line)
                yield Entry.model_validate_json(line)
            raise EOFError

    @contextmanager
    def _lines(self) -> Iterator[Iterator[bytes]]:
        self._raw.seek(0)
        with _explaining_damage(self._file), gzip.GzipFile(fileobj=self._raw, mode="rb") as packed:
            yield iter(partial(packed.readline, _LONGEST_LINE), b"")


@contextmanager
def open_backup(file: Path) -> Iterator[Backup]:
    """Refuses a file that is cut, damaged, foreign or too new."""
    if file.exists() and not file.is_file():
        raise Refusal("not_a_file", f"{file} is not a file. Give the file that `backup` wrote.")
    with file.open("rb") as raw:
        yield Backup(file, raw)


def _trailer(checksum: str) -> bytes:
    return f'{{"sha256":"{checksum}"}}\n'.encode()


def _read_versions(file: Path, raw: IO[bytes]) -> _Versions:
    with _explaining_damage(file), closing(gzip.GzipFile(fileobj=raw, mode="rb")) as packed:
        try:
            return _Versions.model_validate_json(packed.readline(_LONGEST_LINE))
        except (gzip.BadGzipFile, ValidationError):
            message = f"{file} is not a Boteco backup, which is the gzip file that `backup` writes."
            raise Refusal("not_a_backup", message) from None


def _require_replaceable(file: Path) -> None:
    """An earlier backup may be replaced. Any other file was named by mistake."""
    if not file.parent.is_dir():
        raise Refusal("no_folder", f"There is no folder {file.parent}.")
    if file.exists() and not file.is_file():
        raise Refusal("not_a_file", f"{file} is not a file. Give a name for the backup.")
    if file.exists() and file.stat().st_size:
        with file.open("rb") as raw:
            try:
                _read_versions(file, raw)
            except Refusal:
                message = f"{file} exists and is not a backup. Give another name."
                raise Refusal("not_a_backup", message) from None


@contextmanager
def _replacing(file: Path) -> Iterator[IO[bytes]]:
    """A temporary file is made with mode 600, and keeps it when it is renamed."""
    with NamedTemporaryFile(
        dir=file.parent, prefix=f"{file.name}.", suffix=".partial", delete=False
    ) as raw:
        try:
            yield raw
            raw.flush()
            os.fsync(raw.fileno())
            raw.close()
            Path(raw.name).replace(file)
        finally:
            try:
                raw.close()  # On a full disk this fails too.
            finally:
                Path(raw.name).unlink(missing_ok=True)


@contextmanager
def _explaining_damage(file: Path) -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise Refusal("backup_cut", f"{file} has been cut short. Copy it again.") from None
    except (gzip.BadGzipFile, zlib.error, ValidationError):
        raise _damaged(file) from None


def _damaged(file: Path) -> Refusal:
    return Refusal("backup_damaged", f"{file} is damaged, or has been edited. Copy it again.")


def _too_new(file: Path) -> Refusal:
    return Refusal("newer_format", f"{file} is from a newer release. Update Boteco to open it.")
