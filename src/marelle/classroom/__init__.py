"""Exercises, hand-ins and grades."""
