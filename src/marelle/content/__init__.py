"""Lessons, examples and exercises, as files."""
