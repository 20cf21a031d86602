"""Sockets, and news between them. Nothing here knows a game."""
