"""The shortest solutions of boards of up to 16 cells: IDA* on additive pattern databases (Korf and Felner, 2002).

The tiles are split into groups. A table gives, for every placing of a group, the fewest moves of its own tiles that
bring it home. No move counts in two tables, so their sum is a lower bound, and a much closer one than Manhattan's.

`layout` and `cache` are plain Python; `tables` and `search` need the extra `solveur`.
"""
