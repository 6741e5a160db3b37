"""Every picture is an SVG, and reaches the screen through here."""

import flet as ft


def svg_image(
    art: str, width: float | None = None, height: float | None = None, *, stretched: bool = False
) -> ft.Image:
    """The image is square unless it has a height. Screen readers skip it."""
    return ft.Image(
        art.encode(),  # Flutter parses a string again at every rebuild, and bytes only once.
        width=width,
        height=height or width,
        fit=ft.BoxFit.FILL if stretched else None,
        exclude_from_semantics=True,
    )
