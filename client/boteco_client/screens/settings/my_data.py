"""Taking a copy of all that is kept about me, and having it deleted."""

import json

import flet as ft

from boteco.core.models import Json
from boteco.users.commands import History
from boteco_client.shell import Shell
from boteco_client.widgets.boxes import panel
from boteco_client.widgets.controls import button
from boteco_client.widgets.lettering import heading
from boteco_client.widgets.taps import Do


def my_data_panel(shell: Shell) -> ft.Control:
    t, delete = shell.t, Do(shell.account.start, _delete, shell)
    return panel(
        heading(t("my_data.title")),
        button(t("my_data.download"), Do(_download, shell), icon=ft.Icons.DOWNLOAD),
        button(t("my_data.delete"), delete, icon=ft.Icons.DELETE_OUTLINE),
    )


async def _download(shell: Shell) -> None:
    data: Json = await _all_pages(shell) | {"email": shell.connection.identity.email}
    data["device"] = await shell.device.export()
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
        await shell.account.delete()
