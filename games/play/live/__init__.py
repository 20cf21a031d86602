"""The live path: the game that a socket holds, and the writer. See docs/architecture.md."""
