"""A static site built as Boteco's is, around a Flet app whose one button changes one line."""

from pathlib import Path

from tooling import build_web

_APP = """
import boteco_js, flet as ft
def main(page):
    line = ft.Text("|")
    def count():
        line.value += "|"
    page.add(ft.Button("Tap", on_click=count), line)
    boteco_js.painted()
ft.run(main)
"""


def build_bare_site(folder: Path) -> Path:
    (folder / "main.py").write_text(_APP)
    build_web.build(folder / "bare", folder / "main.py")
    return folder / "bare"
