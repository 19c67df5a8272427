"""Marelle: an algorithmics workshop for French-speaking classrooms."""

__version__ = "0.1.0"
