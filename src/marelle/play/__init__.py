"""What the games share: sessions, undo and game codes."""
