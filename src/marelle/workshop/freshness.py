"""Whether the built site still matches the page's sources. The build hook loads this file on its own."""

import hashlib
import os
from pathlib import Path

STAMP = "sources.sha256"
_INPUTS_BESIDE = ("LICENSE", "hatch_build.py")


def digest_sources(web: Path) -> str:
    digest = hashlib.sha256()
    for name in _INPUTS_BESIDE:
        if (path := web.parent / name).is_file():
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    for folder, folders, names in os.walk(web):
        folders[:] = sorted(name for name in folders if name != "node_modules" and not name.startswith("."))
        for path in sorted(Path(folder, name) for name in names if not name.startswith(".")):
            digest.update(path.relative_to(web).as_posix().encode())
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def is_fresh(site: Path, web: Path) -> bool:
    stamp = site / STAMP
    return stamp.is_file() and stamp.read_text() == digest_sources(web)
