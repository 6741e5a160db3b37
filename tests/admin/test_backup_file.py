"""A file that is not a whole backup is refused, and changes nothing."""

import gzip
from random import Random

import pytest

from boteco.core.formats import FORMAT
from boteco.storage.store import Write
from boteco_client.cli.data_folder import database_in


@pytest.fixture
def site(new_site, backup_file):
    site = new_site()
    site.players().create_club("Ana", "Bia").sit("Ana", "Bia")
    site.json("backup", backup_file)
    site.players(1).open("Caio")
    site.close()
    return site


def refusal_of(site, file, content):
    before = database_in(site.folder).read_bytes()
    file.write_bytes(content)
    said = site.error("restore", file, "--replace")
    assert database_in(site.folder).read_bytes() == before
    return said


def edited(change):
    return lambda packed: gzip.compress(change(gzip.decompress(packed)))


def without_line(number):
    def change(text):
        lines = text.splitlines(keepends=True)
        del lines[number]
        return b"".join(lines)

    return edited(change)


FAULTS = {
    "empty": (lambda _: b"", "not a Boteco backup"),
    "unpacked": (gzip.decompress, "not a Boteco backup"),
    "another gzip file": (lambda _: gzip.compress(b'{"path": "a/b"}\n'), "not a Boteco backup"),
    "twice over": (lambda packed: packed * 2, "damaged"),
    "with more after it": (lambda packed: packed + b"more", "damaged"),
    "no last line": (without_line(-1), "cut short"),
    "a line missing": (without_line(2), "damaged"),
    "a name changed": (edited(lambda text: text.replace(b"Bia", b"Bea")), "damaged"),
    "a format that is no number": (
        edited(lambda text: text.replace(b'{"format":3', b'{"format":"3"')),
        "damaged",
    ),
    "a newer layout": (lambda _: gzip.compress(b'{"boteco_backup":2,"format":3}'), "newer release"),
    "a newer format": (lambda _: gzip.compress(b'{"boteco_backup":1,"format":9}'), "newer release"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_foreign_edited_or_newer_file_is_refused(fault, site, backup_file):
    change, expected = FAULTS[fault]
    assert expected in refusal_of(site, backup_file, change(backup_file.read_bytes()))


def test_a_file_that_is_cut_or_has_a_wrong_byte_anywhere_is_refused(site, backup_file):
    whole = backup_file.read_bytes()
    for at in (*Random(0).sample(range(10, len(whole)), 12), len(whole) - 1, len(whole) - 8):
        assert "cut short" in refusal_of(site, backup_file, whole[:at])
        flipped = whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]
        assert backup_file.name in refusal_of(site, backup_file, flipped)


def test_one_document_from_a_newer_release_is_refused(site, backup_file):
    site.store.commit([Write("zzz/last", {"format": FORMAT + 1})])
    site.json("backup", backup_file)
    site.close()
    assert "newer release" in refusal_of(site, backup_file, backup_file.read_bytes())


def test_a_wrong_name_is_explained_and_overwrites_nothing(site, new_site, tmp_path):
    database, nowhere = database_in(site.folder), new_site()
    assert "exists and is not a backup" in site.error("backup", database)
    assert "is not a file" in site.error("backup", tmp_path)
    assert "no folder" in site.error("backup", tmp_path / "missing" / "file")
    assert "not a Boteco backup" in nowhere.error("restore", database)
    assert "No such file" in nowhere.error("restore", tmp_path / "missing")
    assert "is not a file" in nowhere.error("restore", tmp_path)
    assert site.documents() and not nowhere.folder.exists()
