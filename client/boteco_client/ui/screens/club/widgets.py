"""Controls that several of a club's screens use."""

import flet as ft

from boteco.clubs.commands import RemoveMember
from boteco.clubs.model import ClaimPreview, Member
from boteco.commands import AnyCommand
from boteco_client.state.action import Action
from boteco_client.state.club import ClubController
from boteco_client.ui.widgets.avatars import animal_art
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.images import svg_image


def face(member: Member | ClaimPreview, size: float) -> ft.Control:
    return svg_image(animal_art(member.avatar, member.color), size)


def confirming_button(
    controller: ClubController, question: str, label: str, command: AnyCommand, **values: object
) -> ft.Control:
    """Returns a button that asks before it sends a command that cannot be undone."""
    send = Action(controller.confirm_and_send, question, label, command, **values)
    return button(
        controller.ctx.t(label, **values), send, destructive=isinstance(command, RemoveMember)
    )
