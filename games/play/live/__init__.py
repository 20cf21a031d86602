"""The live path: sockets, the board that each holds, the writer and the hub. See docs/architecture.md."""
