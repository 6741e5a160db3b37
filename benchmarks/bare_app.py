"""The baseline's Flet app, which is built as the hosted site is. Its button changes one line.

At `/bare/CODE` the tap goes through `bare_function` and Firestore, by the same JavaScript as
Boteco's. At any other address the app is empty: it draws its button, and uses no network.
"""

import json

import boteco_js
import flet as ft
from pyodide.ffi import create_proxy

ft.context.disable_auto_update()


async def main(page: ft.Page) -> None:
    # As on Boteco's cards, a cover spares the button its ripple, which takes many frames to draw.
    line, cover = (
        ft.Text("Empty"),
        ft.GestureDetector(on_tap=lambda: None, exclude_from_semantics=True),
    )
    layers = [ft.TextButton("Tap", on_click=lambda: None), cover]
    page.add(ft.Stack(layers, fit=ft.StackFit.EXPAND, width=120, height=48), line)
    await ft.UrlLauncher().launch_url("boteco:painted")
    if not (code := page.route.partition("/bare/")[2]):
        return
    sdk = await boteco_js.connect("bare")
    uid = json.loads(await sdk.sign_in("null"))["result"]["uid"]

    async def move() -> None:
        await sdk.send(json.dumps({"table": code}))

    def show(snapshot: str) -> None:
        line.value = f"Step {json.loads(snapshot)['result']['data']['step']}"
        line.update()

    cover.on_tap = move
    cover.update()
    await move()  # The first one makes this user a member, who may listen.
    sdk.watch(f"tables/{code}/hands/{uid}", create_proxy(lambda _snapshot: None))
    sdk.watch(f"tables/{code}", create_proxy(show))


if __name__ == "__main__":
    ft.run(main)
