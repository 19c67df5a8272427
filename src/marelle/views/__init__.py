"""Ways to show an algorithm or one of its runs."""
