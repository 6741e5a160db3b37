"""The Flet client, its back ends and the `boteco` command."""
