"""The zip in which a pupil takes their work out of the workshop: `marelle.json`, and one folder for each exercise."""

import io
import json
import zipfile
from collections.abc import Mapping

from marelle.classroom.handins.contents import Found
from marelle.classroom.handins.tree import Unusable, clean

VERSION = 1
_MANIFEST = "marelle.json"


def pack(pupil: str, work: Mapping[str, Mapping[str, str]]) -> bytes:
    """`work` maps each exercise's name to its files."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_MANIFEST, json.dumps({"version": VERSION, "eleve": pupil}, ensure_ascii=False))
        for exercise, files in work.items():
            for name, text in files.items():
                archive.writestr(f"{exercise}/{name}", text)
    return packed.getvalue()


def select(files: list[Found], exercise: str) -> tuple[str, list[Found]]:
    """Of a portfolio, the pupil's name and that exercise's files. Any other hand-in is left whole, with no name."""
    manifest = next((found for found in files if found.file.name == _MANIFEST), None)
    if manifest is None:
        return "", files
    try:
        pupil = json.loads(manifest.file.read(2**20))["eleve"]
    except (Unusable, ValueError, LookupError, TypeError, RecursionError):
        pupil = ""
    own = [found for found in files if found.folders == (*manifest.folders, exercise)]
    return clean(pupil[:100]).strip() if isinstance(pupil, str) else "", own
