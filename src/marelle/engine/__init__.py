"""Compiles a checked tree to Python and runs it."""
