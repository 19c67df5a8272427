"""Runs programs where they can harm neither the computer nor one another."""
