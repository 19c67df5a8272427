"""From bytes to a checked tree."""
