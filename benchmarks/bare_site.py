"""A static site built as Boteco's is, around a Flet app whose one button changes one line."""

from inspect import getsource
from pathlib import Path

from boteco_client import flet_shortcuts
from tooling import site

_APP = """
import flet as ft
take_shortcuts()
async def main(page):
    line = ft.Text("|")
    def count():
        line.value += "|"
    page.add(ft.Button("Tap", on_click=count), line)
    await ft.UrlLauncher().launch_url("boteco:painted")
if __name__ == "__main__":
    ft.run(main)
"""


def build_bare_site(folder: Path) -> Path:
    site.build(folder / "bare", getsource(flet_shortcuts) + _APP)
    return folder / "bare"
