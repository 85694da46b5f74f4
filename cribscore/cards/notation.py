"""Reads text as the parts of a deal. docs/notation.md states the grammar.

`splitting` cuts the text at its markers, and each stretch between them becomes cards by way of
`phrases`, `articles` and `suits`. Here the markers then say what those cards are. Every word has a
job in one of those steps, or is refused there.
"""

import re
from typing import NamedTuple

from cribscore.cards.articles import without_articles
from cribscore.cards.phrases import Setting, count_or_cards, read_phrases
from cribscore.cards.splitting import LONGEST_TEXT, Stretch, no_job, split, tidy
from cribscore.cards.suits import with_suits
from cribscore.cards.token import Token, of_one_suit
from cribscore.cards.words import DASHES, RANK_SIGNS, Link, Marker
from cribscore.errors import InvalidCardError, quote

_PLAIN = {
    spelling: token
    for rank in range(1, 14)
    for token in (Token(rank, suit) for suit in (None, *range(4)))
    for spelling in (str(token), str(token).replace("T", "10"))
}
# Two numbers that are joined, and stand apart from the other cards.
_PAIR = re.compile(rf"(?<![^\s,])(\d\d?)[{DASHES}:/](\d\d?)(?![^\s,])")
_ODD_RANKS = {"0", "11", "12", "13"}
_ROLES = (Marker.KEEP, Marker.THROW)
_SMALLEST_FLUSH = 3


class Part(NamedTuple):
    """Cards that stand together, with any role that a marker gives them."""

    tokens: list[Token]
    role: Marker | None = None
    marker: str = ""  # As it was written.


def read_text(text: str, *, separated: bool = False, roles: tuple[Marker, ...] = ()) -> list[Token]:
    """The cards of a text in which only these `roles` may be named.

    `separated` says that it is one item among several.
    """
    plain = text.replace("-", " ").split() if len(text) <= LONGEST_TEXT else [""]
    if all(word in _PLAIN for word in plain):
        return [_PLAIN[word] for word in plain]
    return cards_of(read_parts(text, separated=separated), roles)


def read_card(text: str) -> list[Token]:
    """The same where one card is expected, so that "a 5" is a five."""
    return cards_of(read_parts(text, is_one_card=True), (Marker.STARTER,))


def cards_of(parts: list[Part], roles: tuple[Marker, ...]) -> list[Token]:
    for part in parts:
        if part.role is not None and part.role not in roles:
            raise no_job(part.marker, "only one list of cards is wanted")
    return [token for part in parts for token in part.tokens]


def read_parts(
    text: str, *, separated: bool = False, is_one_card: bool = False, is_a_deal: bool = False
) -> list[Part]:
    """In a deal, a number that is alone in its brackets is cards, as in "6-7-9-J (39)"."""
    stretches = split(text)
    separated = separated or sum(len(stretch.words) for stretch in stretches) > 1
    _refuse_scores(text)
    lists = []
    for stretch, following in zip(stretches, [*stretches[1:], Stretch([], [])], strict=True):
        words = stretch.words
        if words and Marker.STARTER in stretch.kinds:  # As in "a cut of 5".
            words[0].links.pop(Link.OF, None)
        is_alone = len(words) == 1 and (is_a_deal or not separated)
        phrases = read_phrases(words, Setting(has_other_cards=separated, has_no_count=is_alone))
        may_be_one_card = (
            is_one_card
            or not {Marker.WITH, Marker.STARTER}.isdisjoint(stretch.kinds)
            or (len(words) == 2 and following.kinds[:1] == [Marker.STARTER])
        )
        lists.append(with_suits(without_articles(phrases, may_be_one_card)))
    return _with_roles(stretches, lists)


def _refuse_scores(text: str) -> None:
    """Among other cards, "0-0" and "12-2" are likelier a score and a count than cards."""
    text = tidy(text).strip()
    for pair in _PAIR.finditer(text):
        numbers = set(pair.groups())
        if pair[0] != text and numbers & _ODD_RANKS and numbers <= RANK_SIGNS.keys():
            raise count_or_cards(pair[0], [RANK_SIGNS[number] for number in pair.groups()])


def _with_roles(stretches: list[Stretch], lists: list[list[Token]]) -> list[Part]:
    """`lists` are the cards of each stretch."""
    named: set[Marker] = set()
    parts: list[Part] = []
    for stretch, tokens in zip(stretches, lists, strict=True):
        before, after = parts.pop() if parts else Part([]), Part(tokens)
        starter = Part([])
        for at, (kind, word) in enumerate(stretch.markers):
            if kind in named:
                raise no_job(word, "it has been said already")
            if kind not in (Marker.BREAK, Marker.WITH):
                named.add(kind)
            if kind is Marker.FLUSH:
                before = before._replace(tokens=_flush(before.tokens, word))
            elif kind in _ROLES:
                if not after.tokens or after.role is not None:
                    raise no_job(word, "no card comes after it")
                after = Part(after.tokens, kind, word)
            elif kind is Marker.STARTER:
                if _starter_is_after(stretch, at, len(before.tokens), len(after.tokens)):
                    starter, after = Part(after.tokens[:1], kind, word), Part(after.tokens[1:])
                else:
                    starter = Part(before.tokens[-1:], kind, word)
                    before = before._replace(tokens=before.tokens[:-1])
        parts += [part for part in (before, starter, after) if part.tokens]
    return parts


def _flush(tokens: list[Token], word: str) -> list[Token]:
    flush = of_one_suit(tokens) if len(tokens) >= _SMALLEST_FLUSH else None
    if flush is None:
        raise InvalidCardError(
            f"{quote(word)} is for all the cards before it, and "
            f"{quote(' '.join(map(str, tokens)))} cannot be a flush: write it just after the keep"
        )
    return flush


def _starter_is_after(stretch: Stretch, at: int, before: int, after: int) -> bool:
    """Which side of its marker the starter is on, given how many cards stand on each.

    It is a card that stands alone there, or else the only card that the marker touches.
    """
    kinds, word = stretch.kinds, stretch.markers[at][1]
    if any(kind in _ROLES for kind in kinds):
        after = 0
    touches_before, touches_after = at == 0, at == len(kinds) - 1
    for is_before, is_after in (
        (before == 1, after == 1),
        (before > 0 and touches_before, after > 0 and touches_after),
        (before > 0, after > 0),
    ):
        if is_before != is_after:
            return is_after
    raise InvalidCardError(
        f"it is not clear which card {quote(word)} is for: write the starter last, as in '{word} 5'"
    )
