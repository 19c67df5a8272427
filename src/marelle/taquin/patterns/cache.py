"""Keeps the tables on disk: one line that names the format and the layout, then a zlib stream, which checks itself."""

import os
import zlib
from pathlib import Path

import platformdirs

from marelle.taquin.patterns.layout import Layout

_VERSION = 1


class DamagedCacheError(Exception):
    """The file is there, but it does not hold these tables."""


def cache_path(layout: Layout) -> Path:
    return platformdirs.user_cache_path("marelle", appauthor=False) / f"taquin-{layout.rows}x{layout.columns}.tables"


def load_tables(path: Path, layout: Layout) -> bytes | None:
    """The tables, or None if they were never saved."""
    header, size = _header(layout), sum(layout.sizes)
    try:
        content = path.read_bytes()
        stream = zlib.decompressobj()
        tables = stream.decompress(content[len(header) :], size + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, zlib.error) as error:
        raise DamagedCacheError from error
    if not (content.startswith(header) and stream.eof and len(tables) == size):
        raise DamagedCacheError
    return tables


def save_tables(path: Path, layout: Layout, tables: bytes) -> None:
    """All or nothing, even if it is interrupted or another process does the same."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        draft.write_bytes(_header(layout) + zlib.compress(tables, 1))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _header(layout: Layout) -> bytes:
    groups = " ".join(",".join(map(str, group)) for group in layout.groups)
    return f"marelle-taquin-tables {_VERSION} {layout.rows}x{layout.columns} {groups}\n".encode()
