"""The generators of every shipped table. `python -m cribscore.training` runs them all."""
