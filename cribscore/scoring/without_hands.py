"""Scores a whole play from its order alone: a count ends exactly when the next card cannot fit."""

from typing import NamedTuple

from cribscore.cards import Card, WrittenPlay, assign_suits
from cribscore.errors import IllegalMoveError
from cribscore.scoring.marks import at_card, check_marks
from cribscore.scoring.pegging import go_score
from cribscore.scoring.play import (
    GO_POINTS,
    HIGHEST_COUNT,
    can_be_stuck,
    count_play,
    past_the_limit,
)
from cribscore.scoring.score import NO_SCORE, Score
from cribscore.scoring.variants import Variant


class ScoredCard(NamedTuple):
    card: Card
    count_after: int
    score: Score
    ending: Score  # The go or last card.


def score_order(play: WrittenPlay, variant: Variant, players: int) -> list[ScoredCard]:
    """A play that stops early gets a go for its last card only if its writer says so."""
    (cards,) = assign_suits(play.tokens)
    all_cards = players * variant.kept
    if len(cards) > all_cards:
        raise IllegalMoveError(f"{players} players lay at most {all_cards} cards, not {len(cards)}")
    pile: tuple[Card, ...] = ()
    scored, count = [], 0
    for place, (written, card) in enumerate(zip(play.cards, cards, strict=True)):
        if count + card.value > HIGHEST_COUNT:
            if variant.one_count:
                raise at_card(place, past_the_limit(written.token, card.value, count))
            pile, count = (), 0
        pile, count = (*pile, card), count + card.value
        score, is_last = count_play(pile, count), place + 1 == all_cards
        if place + 1 < len(cards):
            may_end = ends = count + cards[place + 1].value > HIGHEST_COUNT
        else:
            may_end = is_last or can_be_stuck(count)
            is_said_to = written.gos == players or written.stated_points == score.points + GO_POINTS
            ends = is_last or (may_end and is_said_to)
        go = GO_POINTS * (count < HIGHEST_COUNT)
        possible = {score.points + go * ending for ending in (ends, may_end)}
        most_gos = 0
        if can_be_stuck(count) or (is_last and go):
            most_gos = players if may_end else players - 1
        try:
            check_marks(written, count, possible, most_gos)
        except IllegalMoveError as error:
            raise at_card(place, error) from None
        ending = go_score(card, is_last) if ends and go else NO_SCORE
        scored.append(ScoredCard(card, count, score, ending))
    return scored
