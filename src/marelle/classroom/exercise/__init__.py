"""An exercise: what it is, and how its folder is read."""
