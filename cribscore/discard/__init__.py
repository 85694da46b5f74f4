"""What to throw to the crib."""
