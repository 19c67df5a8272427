"""French that the games share."""


def counted(number: int, noun: str) -> str:
    """`0 coup`, `1 coup`, `2 coups`."""
    return f"{number} {noun}{'s' if number > 1 else ''}"
