"""What each keep is worth in the play."""

from cribscore.data import Array, lazy_table, load


@lazy_table
def keep_pegging() -> Array:
    """`[whether I deal, keep]`: my mean points less the opponent's, by the solved strategy."""
    return load("keeps", "net")["net"]
