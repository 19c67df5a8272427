"""Runs one job of Python in this interpreter. It isolates nothing: it is what runs inside the sandbox.

It counts steps, so that an endless loop ends at the same point on any machine, however loaded.
"""
