"""The rules of a game, and one game move by move."""
