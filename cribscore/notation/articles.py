"""Tells the word "a" from the ace. Where the form does not say which, it is refused."""

from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from cribscore.notation.reader import Width, ambiguous
from cribscore.notation.suits import Entry, Link, LoneSuit

_ACE_OR_ARTICLE = ("a", "A", "1", "one", "One")
_SHORTEST_HAND = 4


class Lead(Enum):
    """What leads up to a list."""

    NOTHING = auto()  # Or a bare label, as in "hand: a 2 3 4".
    VERB = auto()  # As in "I had a 5 6 7 8".
    ONE_CARD = auto()  # A word that one card follows, as in "cut a 6" and "led a 9".


class _Is(Enum):
    ACE = auto()
    ARTICLE = auto()
    EITHER = auto()


class _Setting(NamedTuple):
    """Where an "a" and the cards after it stand."""

    lead: Lead
    is_in_a_sentence: bool  # Every card has an article or a count, and "and" is before the last.
    is_among_words: bool  # Some other card has one.
    is_before_of: bool  # As in "a 5 of hearts".
    is_in_a_row: bool  # Only a space parts it from a card in signs before it.


def without_articles(pieces: list[Entry | LoneSuit], lead: Lead) -> list[Entry | LoneSuit]:
    if not any(piece.text in _ACE_OR_ARTICLE for piece in pieces):
        return pieces
    items = _items([piece for piece in pieces if isinstance(piece, Entry)])
    worded = [item for item in items if _is_worded(item[0])]
    is_a_sentence = items[-1][0].gap.has_and and all(
        _is_worded(item[0]) or (len(item) == 2 and _is_in_doubt(item)) for item in items
    )
    is_among_words = bool(worded) or any(
        item[0].text == "a" and _is_in_doubt(item) for item in items
    )
    before_of = {
        card
        for card, suit in pairwise(pieces)
        if isinstance(suit, LoneSuit) and suit.link is Link.OF
    }
    articles = set()
    for before, item in zip([None, *items], items, strict=False):
        if not _is_in_doubt(item):
            continue
        word, card = item[:2]
        setting = _Setting(
            lead if before is None else Lead.VERB if word.gap.has_and else Lead.NOTHING,
            is_a_sentence and len(items) > 1,
            bool(worded) if item[2:] else is_among_words,
            card in before_of,
            word.gap.width < Width.COMMA and before is not None and _ends_in_a_sign(before),
        )
        reading = _reading(item, setting)
        if reading is _Is.EITHER:
            remedy = f"write {card.text} for one card, or A-{card.text} for two"
            raise ambiguous(f"{word.text} {card.text}", "one card", "an ace and another", remedy)
        if reading is _Is.ARTICLE:
            articles.add(word)
            card.gap, card.has_article = word.gap, True
    kept = [piece for piece in pieces if piece not in articles]
    for piece in kept:
        if piece.text.lower() == "one":
            raise ambiguous(piece.text, "how many", "an ace", "write each card, and an ace as A")
    return kept


def _reading(item: list[Entry], at: _Setting) -> _Is:
    word, card, *others = item
    is_small = word.text == "a"
    if at.lead is Lead.ONE_CARD and not others:  # cut a 6
        return _Is.ARTICLE
    if at.is_in_a_sentence and (card.in_words or word.text not in ("A", "1")):  # a 4 and a 9
        return _Is.ARTICLE
    if card.in_words:  # a king
        is_all_words = is_small and all(other.in_words for other in others)
        is_sure = is_all_words or (word.text == "A" and not others)
        return _Is.ARTICLE if is_sure and not at.is_in_a_row else _Is.EITHER
    if not others:
        if is_small and card.text.isdigit() and at.is_before_of:  # a 5 of hearts
            return _Is.ARTICLE
        return _Is.EITHER if at.is_among_words or at.is_before_of else _Is.ACE
    is_dashed = all(other.gap.width is Width.JOINED for other in others)
    if is_small and is_dashed and len(item) > _SHORTEST_HAND:  # a 4-5-5-6
        return _Is.ARTICLE
    return (
        _Is.EITHER if is_small and (at.lead is not Lead.NOTHING or at.is_among_words) else _Is.ACE
    )


def _items(cards: list[Entry]) -> list[list[Entry]]:
    """The cards, parted at each comma and wherever an article or a count may begin."""
    items = [cards[:1]]
    for card, after in zip(cards[1:], [*cards[2:], None], strict=False):
        may_begin_words = card.text in _ACE_OR_ARTICLE and (
            _is_worded(items[-1][0]) or (after is not None and after.in_words)
        )
        is_spaced = card.gap.width is Width.SPACE
        if card.gap.width >= Width.COMMA or (is_spaced and (_is_worded(card) or may_begin_words)):
            items.append([])
        items[-1].append(card)
    return items


def _is_worded(card: Entry) -> bool:
    return card.has_article or card.is_counted


def _ends_in_a_sign(item: list[Entry]) -> bool:
    return not (item[-1].in_words or _is_worded(item[-1]))


def _is_in_doubt(item: list[Entry]) -> bool:
    is_spaced = len(item) > 1 and item[1].gap.width is Width.SPACE
    return is_spaced and item[0].text in _ACE_OR_ARTICLE and not item[0].has_article
