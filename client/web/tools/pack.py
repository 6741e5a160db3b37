"""Packs /job/app, and as much of /job/packages and the standard library as it imports.

It is shipped as bytecode, which spares each visitor the compiling. The zips are not deflated, and
are named as text, so that Hosting compresses each as one stream.
"""

import ast
import dataclasses
import marshal
import re
import sys
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from hashlib import md5
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType

JOB = Path("/job")
APP, PACKAGES = JOB / "app", JOB / "packages"
STDLIB = next(Path(entry) for entry in sys.path if entry.endswith(".zip"))
# What the standard library imports only as it is first used.
LATE = """
_colorize _strptime copyreg difflib encodings.cp1252 encodings.cp437 encodings.idna
encodings.raw_unicode_escape encodings.unicode_escape encodings.utf_16 encodings.utf_16_be
encodings.utf_16_le encodings.utf_32 encodings.utf_32_be encodings.utf_32_le encodings.utf_8_sig
importlib.readers importlib.resources._adapters importlib.resources.readers runpy tokenize
unicodedata
"""
# Packages import these inside functions that Boteco never calls.
UNUSED = re.compile(r"\b(argparse|auth|deprecated|gzip|testing|v1|webbrowser)\b")
DATA = ("flet/controls/material/icons.json",)


GENERATED: dict[bytes, CodeType] = {}


def note_generated(source: str, *scopes: dict[str, object]) -> None:
    """`dataclasses` writes each class's methods as text. boot.py finds them here, compiled."""
    code = GENERATED[md5(source.encode()).digest()] = compile(source, "<string>", "exec")
    exec(code, *scopes)


def import_all_that_the_app_can() -> None:
    sys.path[:0] = [str(APP), str(PACKAGES)]
    sources = sorted(APP.rglob("*.py"))
    for source in sources:
        name = ".".join(source.relative_to(APP).with_suffix("").parts)
        import_module(name.removesuffix(".__init__"))
    text = "".join(source.read_text() for source in sources)
    for name in re.findall(r"\bft\.(\w+)", text):  # Flet imports a name when it is asked for.
        getattr(import_module("flet"), name)
    for name in LATE.split():
        import_module(name)
    read: set[Path] = set()
    while unread := {*sources, *(PACKAGES / file for file in imported_from(PACKAGES))} - read:
        read |= unread
        for source in sorted(file for file in unread if file.suffix == ".py"):
            import_what_its_functions_do(source)


def import_what_its_functions_do(source: Path) -> None:
    package = ".".join(source.relative_to(JOB).parts[1:-1])
    nodes = ast.walk(ast.parse(source.read_bytes()))
    functions = (each for each in nodes if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef))
    for node in (node for function in functions for node in ast.walk(function)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            statement = ast.unparse(node)
            if not UNUSED.search(statement):
                with suppress(ImportError):  # It is optional, or for another platform.
                    exec(statement, {"__package__": package})


def imported_from(root: Path) -> list[str]:
    files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    found = (Path(file) for file in files if isinstance(file, str))
    return [str(file.relative_to(root)) for file in found if file.is_relative_to(root)]


def bytecode(source: bytes, name: str) -> bytes:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        # Docstrings are dropped, and for a class that has none `dataclasses` slowly makes one up.
        if isinstance(node, ast.ClassDef) and node.decorator_list:
            node.body += ast.parse("__doc__ = '-'").body
    code = compile(tree, name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def pack(name: str, root: Path | zipfile.Path, files: Iterable[str]) -> None:
    with zipfile.ZipFile(JOB / f"{name}.zip.txt", "w") as archive:
        for file in sorted(set(files)):
            data = (root / file).read_bytes()
            if file.endswith(".py"):
                data = bytecode(data, file)
            archive.writestr(zipfile.ZipInfo(file + "c" * file.endswith(".py")), data)


vars(dataclasses)["exec"] = note_generated
import_all_that_the_app_can()
(APP / "generated.marshal").write_bytes(marshal.dumps(GENERATED))
pack("stdlib", zipfile.Path(STDLIB), imported_from(STDLIB))
pack("packages", PACKAGES, [*imported_from(PACKAGES), *DATA])
pack("app", APP, (str(file.relative_to(APP)) for file in APP.rglob("*") if file.is_file()))
