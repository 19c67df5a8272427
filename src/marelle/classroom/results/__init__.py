"""What the teacher gets: marks as tables, and reports."""
