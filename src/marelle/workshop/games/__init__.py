"""The games, for the page.

A call is given all that it needs, a position travelling as its game code. So the page may send slow calls to a worker
of their own, and end that worker at any time.
"""
