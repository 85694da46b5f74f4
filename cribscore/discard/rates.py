"""The fitted rates of an opponent. `python -m benchmarks rates` fits each to ExpertBot again."""

from typing import NamedTuple


class Rates(NamedTuple):
    # Giving up this many points makes a keep e times rarer, and this share of keeps is random.
    # The run fits both by greatest likelihood. It finds ExpertBot stricter than this.
    keep_tolerance: float = 0.4
    random_keeps: float = 0.03
    # How many times likelier than chance a keep of four ranks is a flush, as odds. It is counted.
    flush_preference: float = 12
    # How often they lay any card that fits, in place of the solved strategy's, which does not know
    # the starter or their discards. It is fitted so that their true keep is the least surprising.
    stray_plays: float = 0.25
    # Not fitted: an expert never passes up a card that wins, but advice must answer if they do.
    missed_wins: float = 0.001
