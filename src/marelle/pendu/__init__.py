"""The Pendu: hangman for two."""
