"""Packs /job/app, and as much of /job/packages and the standard library as it imports.

It is shipped as bytecode, which spares each visitor the compiling. The zips are not deflated, and
are named as text, so that Hosting compresses each as one stream.
"""

import ast
import marshal
import re
import sys
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

JOB = Path("/job")
APP, PACKAGES = JOB / "app", JOB / "packages"
STDLIB = next(Path(entry) for entry in sys.path if entry.endswith(".zip"))
# The standard library imports these only when they are first used.
LAZY_STDLIB_MODULES = """
_colorize _strptime copyreg difflib encodings.cp1252 encodings.cp437 encodings.idna
encodings.raw_unicode_escape encodings.unicode_escape encodings.utf_16 encodings.utf_16_be
encodings.utf_16_le encodings.utf_32 encodings.utf_32_be encodings.utf_32_le encodings.utf_8_sig
importlib.readers importlib.resources._adapters importlib.resources.readers runpy tokenize
unicodedata
"""
# Packages import these inside functions that Boteco never calls.
UNUSED_IMPORTS = re.compile(r"\b(argparse|auth|deprecated|gzip|testing|v1|webbrowser)\b")
DATA_FILES = ("flet/controls/material/icons.json",)


def import_everything_reachable() -> None:
    sources = sorted(APP.rglob("*.py"))
    for source in sources:
        name = ".".join(source.relative_to(APP).with_suffix("").parts)
        import_module(name.removesuffix(".__init__"))
    text = "".join(source.read_text() for source in sources)
    for name in re.findall(r"\bft\.(\w+)", text):  # Flet imports a name when it is asked for.
        getattr(import_module("flet"), name)
    for name in LAZY_STDLIB_MODULES.split():
        import_module(name)
    scanned: set[Path] = set()
    pending = set(sources)
    while pending:
        for source in sorted(file for file in pending if file.suffix == ".py"):
            run_imports_inside_functions(source)
        scanned |= pending
        pending = {PACKAGES / file for file in files_imported_from(PACKAGES)} - scanned


def run_imports_inside_functions(source: Path) -> None:
    package = ".".join(source.relative_to(JOB).parts[1:-1])
    nodes = ast.walk(ast.parse(source.read_bytes()))
    functions = (each for each in nodes if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef))
    for node in (node for function in functions for node in ast.walk(function)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            statement = ast.unparse(node)
            if not UNUSED_IMPORTS.search(statement):
                with suppress(ImportError):  # It is optional, or for another platform.
                    exec(statement, {"__package__": package})


def files_imported_from(root: Path) -> list[str]:
    files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    found = (Path(file) for file in files if isinstance(file, str))
    return [str(file.relative_to(root)) for file in found if file.is_relative_to(root)]


def compile_to_pyc(source: bytes, name: str) -> bytes:
    tree = ast.parse(source)
    dataclass_cache.add_placeholder_docstrings(tree)
    code = compile(tree, name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def pack(name: str, root: Path | zipfile.Path, files: Iterable[str]) -> None:
    with zipfile.ZipFile(JOB / f"{name}.zip.txt", "w") as archive:
        for file in sorted(set(files)):
            data = (root / file).read_bytes()
            if file.endswith(".py"):
                archive.writestr(zipfile.ZipInfo(f"{file}c"), compile_to_pyc(data, file))
            else:
                archive.writestr(zipfile.ZipInfo(file), data)


sys.path[:0] = [str(APP), str(PACKAGES)]
dataclass_cache = import_module("dataclass_cache")
dataclass_cache.patch_dataclasses()
import_everything_reachable()
(APP / "dataclass_cache.marshal").write_bytes(marshal.dumps(dataclass_cache.COMPILED))
pack("stdlib", zipfile.Path(STDLIB), files_imported_from(STDLIB))
pack("packages", PACKAGES, [*files_imported_from(PACKAGES), *DATA_FILES])
pack("app", APP, (str(file.relative_to(APP)) for file in APP.rglob("*") if file.is_file()))
