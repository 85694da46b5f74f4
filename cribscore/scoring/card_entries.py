"""The log's entry for a card that is laid, with its points looked up in the pile tables."""

from dataclasses import dataclass

from cribscore.cards import Card
from cribscore.event import Entry
from cribscore.scoring.events import Played
from cribscore.scoring.pile_table import one_card_tables
from cribscore.scoring.play import count_play
from cribscore.scoring.ranks import RANKS
from cribscore.scoring.score import NO_SCORE


def card_laid(seat: int, pile: tuple[Card, ...], count: int, tail: int) -> tuple[Entry, int]:
    """The entry for the last card of a pile, and the pile's new tail.

    A tail is the tables' number for the last cards of a pile, those that could still be part of a
    pair or a run. That of an empty pile is 0.
    """
    next_tail, tail_points, count_points = one_card_tables()
    tail = next_tail[tail * RANKS + pile[-1].rank - 1]
    return _CardLaid(seat, tail_points[tail] + count_points[count], pile, count), tail


@dataclass(slots=True, eq=False)
class _CardLaid(Entry):
    pile: tuple[Card, ...]
    count: int

    def make_event(self) -> Played:
        score = count_play(self.pile, self.count) if self.points else NO_SCORE
        return Played(self.seat, self.pile[-1], self.count, score)
