"""How a command fails."""

WRONG_ALGORITHM = 1
WRONG_CALL = 2
INTERNAL_FAULT = 70
INTERRUPTED = 130


class CommandError(Exception):
    """Ends a command with a French message on standard error, and an exit status."""

    def __init__(self, message: str, status: int = WRONG_CALL) -> None:
        super().__init__(message)
        self.message = message
        self.status = status


def describe_os_error(error: OSError) -> str:
    """The cause of a failed file operation, in French."""
    import errno

    causes = {
        errno.ENOENT: "ce fichier ou ce dossier n’existe pas",
        errno.EACCES: "l’accès est refusé",
        errno.EPERM: "l’accès est refusé",
        errno.EISDIR: "c’est un dossier, pas un fichier",
        errno.ENOTDIR: "une partie du chemin n’est pas un dossier",
        errno.EEXIST: "un fichier porte déjà ce nom",
        errno.ENOSPC: "le disque est plein",
        errno.EROFS: "le disque est en lecture seule",
        errno.ENAMETOOLONG: "le nom est trop long",
    }
    cause = causes.get(error.errno or 0, f"le système a refusé l’opération (code {error.errno})")
    return f"« {error.filename} » : {cause}." if error.filename else f"{cause[0].upper()}{cause[1:]}."
