"""The first Python that the worker runs. It makes the archives importable, and starts the app."""

import marshal
import os
import runpy
import sys
import zipfile
from importlib import import_module

os.environ["PYDANTIC_DISABLE_PLUGINS"] = "true"

# A package with an extension module cannot be imported from a zip.
with zipfile.ZipFile("/packages.zip") as packages:
    names = packages.namelist()
    compiled = {name.partition("/")[0] for name in names if name.endswith(".so")}
    packages.extractall("/lib", [name for name in names if name.partition("/")[0] in compiled])
sys.path[:0] = ["/lib", "/packages.zip", "/app.zip"]

dataclass_cache = import_module("dataclass_cache")
with zipfile.ZipFile("/app.zip") as app:
    dataclass_cache.COMPILED.update(marshal.loads(app.read("dataclass_cache.marshal")))
dataclass_cache.patch_dataclasses()

runpy.run_module("main", run_name="__main__")
