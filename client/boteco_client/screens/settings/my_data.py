"""Taking a copy of all that is kept about me, and having it deleted."""

import json

import flet as ft

from boteco.model import Json
from boteco.players.commands import DeleteAccount, History
from boteco_client.shell import Shell
from boteco_client.widgets.boxes import panel
from boteco_client.widgets.controls import button
from boteco_client.widgets.lettering import heading
from boteco_client.widgets.taps import Do


def my_data_panel(shell: Shell) -> ft.Control:
    t = shell.t
    return panel(
        heading(t("my_data.title")),
        button(t("my_data.download"), Do(_download, shell), icon=ft.Icons.DOWNLOAD),
        button(t("my_data.delete"), Do(_delete, shell), icon=ft.Icons.DELETE_OUTLINE),
    )


async def _download(shell: Shell) -> None:
    data: Json = await _all_pages(shell) | {"email": shell.connection.identity.email}
    data["device"] = {"profile": shell.device.profile.to_json()}
    if shell.device_connection:
        data["device"] |= await _all_pages(shell.alone)
    text = json.dumps(data, ensure_ascii=False, indent=1)
    await shell.services.save_file(shell.t, "boteco-data.json", text)


async def _all_pages(shell: Shell) -> Json:
    data = dict(await shell.send(History(op="my_data")))
    while before := data.pop("next"):
        page = await shell.send(History(op="my_data", before=before))
        data |= {"tables": data["tables"] + page["tables"], "next": page["next"]}
    return data


async def _delete(shell: Shell) -> None:
    if await shell.is_sure("my_data.delete_sure", "my_data.delete"):
        await shell.connection.outbox.carry(_delete_everywhere(shell))


async def _delete_everywhere(shell: Shell) -> None:
    """The server's user goes last, as this page then starts again as someone new."""
    for each in reversed(shell.everywhere):
        while not (await each.send(DeleteAccount()))["done"]:
            pass
    shell.device.forget_its_player()
    shell.notices.say(shell.t("my_data.deleted"))
    await shell.connection.identity.sign_out()
