"""The Taquin: the sliding puzzle."""
