"""Numbers and long texts, as messages and views write them."""


def grouped(number: int) -> str:
    """`1 000 000`."""
    return f"{number:,}".replace(",", " ")


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
