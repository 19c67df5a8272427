"""The gallery: `content/examples/`, whose `index.toml` orders the programs and says what each shows."""

import tomllib
from importlib.resources import files

from marelle.workshop.bridge import Json

_FOLDER = files("marelle.content") / "examples"


def describe_examples() -> list[Json]:
    index = tomllib.loads((_FOLDER / "index.toml").read_text(encoding="utf-8"))
    return [
        {"title": title, "examples": [_example(stem, *words) for stem, words in examples.items()]}
        for title, examples in index.items()
    ]


def describe_welcome() -> Json:
    """What a first visit opens on: the first example."""
    first = describe_examples()[0]["examples"][0]
    return {"name": first["name"], "source": first["source"]}


def _example(stem: str, name: str, summary: str) -> Json:
    return {"name": name, "summary": summary, "source": (_FOLDER / f"{stem}.algo").read_text(encoding="utf-8")}
