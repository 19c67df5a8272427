"""The Judootomate: a fight against a cellular automaton."""
