"""French typography for pages. Texts are written with plain spaces, which a narrow screen would break at."""

import re

_BEFORE_OR_AFTER_A_SIGN = re.compile(r"(?<=«) | (?=[:;?!»€%])")


def unbreakable(text: str) -> str:
    return _BEFORE_OR_AFTER_A_SIGN.sub("\N{NO-BREAK SPACE}", text)
