"""What the worker's Python runs first."""

import dataclasses
import gc
import marshal
import os
import runpy
import sys
import zipfile
from hashlib import md5

# Importing makes much that lasts and little garbage.
gc.disable()
os.environ["PYDANTIC_DISABLE_PLUGINS"] = "true"
with zipfile.ZipFile("/packages.zip") as packages:  # Compiled code cannot be imported from a zip.
    names = packages.namelist()
    compiled = {name.partition("/")[0] for name in names if name.endswith(".so")}
    packages.extractall("/lib", [name for name in names if name.partition("/")[0] in compiled])
sys.path[:0] = ["/lib", "/packages.zip", "/app.zip"]
with zipfile.ZipFile("/app.zip") as app:  # See pack.py.
    generated = marshal.loads(app.read("generated.marshal"))
vars(dataclasses)["exec"] = lambda source, *scopes: exec(
    generated.get(md5(source.encode()).digest(), source), *scopes
)
runpy.run_module("main", run_name="__main__")
gc.freeze()
gc.set_threshold(20_000)
gc.enable()
