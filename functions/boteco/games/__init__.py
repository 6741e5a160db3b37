"""Pure rules: one package a game, behind `protocol.Game`."""
