"""Each thing in a game is explained the first time that it happens on this device."""

from boteco_client.shell import Shell

SECONDS_TO_READ = 3.5


def tip_for(shell: Shell, game: str, happening: str) -> str | None:
    """The key of one that has yet to be shown."""
    key, profile = f"{game}.first.{happening}", shell.device.profile
    return key if profile.explains and key not in profile.explained and shell.t.has(key) else None


def explain_once(shell: Shell, game: str, happening: str) -> None:
    if key := tip_for(shell, game, happening):
        shell.device.remember(explained=[*shell.device.profile.explained, key])
        shell.notices.say(shell.t(key))
