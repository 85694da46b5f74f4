"""Cards and their notation."""
