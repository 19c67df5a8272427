"""The games’ full screens, built on Textual."""
