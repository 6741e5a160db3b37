"""Controls that several of a club's screens use."""

import flet as ft

from boteco.clubs.entry import Member
from boteco.commands import AnyCommand
from boteco_client.state.club import InClub
from boteco_client.ui.widgets import theme
from boteco_client.ui.widgets.avatars import animal_for, portrait
from boteco_client.ui.widgets.controls import button
from boteco_client.ui.widgets.drawing import drawing
from boteco_client.ui.widgets.taps import Do


def face(member: Member, size: float) -> ft.Control:
    animal = animal_for(member.avatar, member.color)
    return drawing(portrait(animal, theme.player_color(member.color)), size)


def confirming_button(
    at: InClub, question: str, label: str, command: AnyCommand, **values: object
) -> ft.Control:
    """Returns a button that asks before it sends a command that cannot be undone."""
    send = Do(at.send_if_sure, question, label, command, **values)
    return button(at.shell.t(label, **values), send)
