"""A static site built as Boteco's is, around a Flet app whose one button changes one line."""

from pathlib import Path

from tooling import site

_APP = """
import flet as ft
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
    site.build(folder / "bare", _APP)
    return folder / "bare"
