"""The command line: one module per command, and the terminal's screens."""
