"""The files of one hand-in, with its archives opened, within limits."""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import NamedTuple

from marelle.classroom.handins.archives import is_archive, open_archive
from marelle.classroom.handins.tree import File, Folder, Node, Unusable

MOST_FILES = 5000
MOST_ARCHIVES = 8
MOST_NESTING = 3


class Found(NamedTuple):
    folders: tuple[str, ...]
    file: File

    @property
    def path(self) -> str:
        return "/".join((*self.folders, self.file.name))


class Contents:
    def __init__(self, nodes: Iterable[Node], closing: ExitStack) -> None:
        self.files: list[Found] = []
        self.problems: dict[str, None] = {}
        self._closing = closing
        self._archives = 0
        for node in nodes:
            self._add(node, None, 0)

    def _add(self, node: Node, folders: tuple[str, ...] | None, nesting: int) -> None:
        """Paths start inside the hand-in: `folders` is None for the hand-in itself."""
        if isinstance(node, Folder):
            # Files first, so that the limits fall on what lies deepest.
            for item in sorted(node.items, key=lambda item: isinstance(item, Folder) or is_archive(item.name)):
                self._add(item, () if folders is None else (*folders, node.name), nesting)
        elif is_archive(node.name):
            self._add_archive(node, folders, nesting + 1)
        elif len(self.files) < MOST_FILES:
            self.files.append(Found(folders or (), node))
        else:
            self.problems[f"La copie contient trop de fichiers : seuls {MOST_FILES} ont été regardés."] = None

    def _add_archive(self, file: File, folders: tuple[str, ...] | None, nesting: int) -> None:
        if nesting > MOST_NESTING:
            self.problems[f"Des archives sont imbriquées sur plus de {MOST_NESTING} niveaux : c’est trop."] = None
        elif self._archives == MOST_ARCHIVES:
            self.problems[f"La copie contient trop d’archives : seules {MOST_ARCHIVES} ont été ouvertes."] = None
        else:
            self._archives += 1
            try:
                self._add(open_archive(file, self._closing), folders, nesting)
            except Unusable as cause:
                self.problems[f"« {file.name} » est illisible : {cause}."] = None
