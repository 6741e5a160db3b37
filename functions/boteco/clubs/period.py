"""The spans that standings cover. Commands name them, and must not import a club's whole model."""

from typing import Literal

Period = Literal["tonight", "season", "ever"]
