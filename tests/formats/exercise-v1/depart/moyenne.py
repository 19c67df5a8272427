def moyenne(notes):
    """Renvoie la moyenne de cette liste, qui contient au moins une note."""
    # À compléter.
