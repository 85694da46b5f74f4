"""Reads a list of cards, in signs or in words."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from cribscore.errors import InvalidCardError, quote
from cribscore.notation.articles import SENTENCE, Lead, lead_after, take_article
from cribscore.notation.phrases import WORD, count_or_cards, read_phrase
from cribscore.notation.plain import plain_tokens
from cribscore.notation.reader import END_OF_WORD, GAP, OPEN, Gap, Reader, Width, ambiguous
from cribscore.notation.suits import Entry, LoneSuit, give_suits
from cribscore.notation.tokens import Token, of_one_suit, rank_name
from cribscore.notation.vocabulary import COUNTS, SPANISH_RANKS

COURT_NUMBERS = ("11", "12", "13")
_SCORES_BUT_NO_RANKS = set(map(str, range(14, 122)))
_SMALLEST_FLUSH = 3
_FLUSH_REMEDY = "write '2-4-6-8 flush cut K', or '2-4-6-8-K flush' if the starter matches too"
_REMEDY = "only cards are read here, as in 5H 10D JS or 5 10 J"

_NO_FLUSH = (
    "(?:with~)?no~flush|not~(?:a~flush|suited)|unsuited|offsuit|(?:all~different|mixed)~suits"
)
_FLUSH = rf"(?P<open>\()?(?:(?P<no>{_NO_FLUSH})|flush|suited|same~suit){END_OF_WORD}(?(open)\))"
_TWO_NUMBERS = rf"(\d\d?)[-:/](\d\d?){END_OF_WORD}(?![-:/])"


class Listed(NamedTuple):
    """The cards of a list, with the gap before each and the word that it was read from."""

    tokens: list[Token]
    gaps: list[Gap]
    words: list[str]


def read_text(text: str) -> list[Token]:
    """A text that is one list and nothing else."""
    plain = plain_tokens(text)
    return read_whole(text) if plain is None else plain


def read_card(text: str) -> list[Token]:
    """The same where one card is wanted, so that "a 5" is a five and "12" a queen."""
    plain = plain_tokens(text)
    return read_whole(text, Lead.ONE_CARD) if plain is None else plain


def read_whole(text: str, lead: Lead = Lead.NOTHING) -> list[Token]:
    reader = Reader(text, _REMEDY)
    listed = read_enclosed(reader, lambda: False, lead)
    reader.finish()
    return listed.tokens


def read_enclosed(reader: Reader, is_over: Callable[[], object], lead: Lead) -> Listed:
    """A list, which may be in brackets as a whole."""
    is_enclosed = reader.take(rf"\s*{OPEN}")
    listed = read_list(
        reader, is_over, Lead.NOTHING if is_enclosed and lead is Lead.WORDS else lead
    )
    if is_enclosed:
        reader.close()
    return listed


def read_list(
    reader: Reader, is_over: Callable[[], object], lead: Lead, *, in_a_play: bool = False
) -> Listed:
    """It ends at a sign that is no gap, or where `is_over` sees something else begin."""
    listed = Listed([], [], [])
    while True:
        pieces = _pieces(reader, is_over, lead, in_a_play)
        _refuse_doubts(pieces, lead, in_a_play)
        cards = give_suits(pieces)
        tokens = [card.token for card in cards]
        if flush := None if in_a_play else reader.take_after_gap(_FLUSH):
            tokens = _as_said(tokens, flush)
        if cards and listed.tokens:
            cards[0].gap = Gap(Width.STOP)
        listed.tokens.extend(tokens)
        listed.gaps.extend(card.gap for card in cards)
        listed.words.extend(card.text for card in cards)
        if not flush:
            return listed


def has_cards(reader: Reader, is_over: Callable[[], object]) -> bool:
    """Whether a list comes next."""
    start = reader.at
    reader.gap()
    found = bool(reader.sees(WORD)) and not is_over()
    reader.at = start
    return found


def _pieces(
    reader: Reader, is_over: Callable[[], object], lead: Lead, in_a_play: bool
) -> list[Entry | LoneSuit]:
    pieces: list[Entry | LoneSuit] = []
    sentence = None
    while has_cards(reader, is_over) and (in_a_play or not reader.sees(GAP + _FLUSH)):
        gap = reader.gap()
        if not pieces:
            sentence = reader.sees(SENTENCE)
            _refuse_numbering(reader, is_over)
        elif gap.width is not Width.JOINED and (pair := reader.sees(_TWO_NUMBERS)):
            could_be_a_mark = in_a_play and gap.width < Width.STOP
            if could_be_a_mark or not set(pair.groups()).isdisjoint(COURT_NUMBERS):
                raise count_or_cards(pair[0], in_a_play)
        if sentence and reader.at < sentence.end():
            lead = Lead.SENTENCE
        elif pieces:
            lead = lead_after(pieces[-1], gap) if isinstance(pieces[-1], Entry) else Lead.NOTHING
        pieces += read_phrase(reader, gap, take_article(reader, lead), in_a_play)
    return pieces


def _refuse_numbering(reader: Reader, is_over: Callable[[], object]) -> None:
    if number := reader.take(r"\d\d?[.:](?=\s)"):
        if has_cards(reader, is_over):
            remedy = "write the cards alone, and any starter after 'cut'"
            raise ambiguous(number[0], "a number in a list", "a card", remedy)
        reader.at = number.start()


def _refuse_doubts(pieces: list[Entry | LoneSuit], lead: Lead, in_a_play: bool) -> None:
    is_among_others = in_a_play or lead is Lead.ONE_CARD
    is_alone = not is_among_others and not any(piece.gap.text for piece in pieces[1:])
    is_spanish = any(piece.text.lower() in SPANISH_RANKS for piece in pieces)
    cards = [piece for piece in pieces if isinstance(piece, Entry)]
    has_plurals = any(card.is_counted for card in cards)
    for card in cards:
        word = card.text
        if has_plurals and card.suit is not None and re.fullmatch(r"\w\d?s", word):
            remedy = f"write {card.token} for the spade, or say how many"
            raise ambiguous(word, "a spade", "several of a rank", remedy)
        if word in COURT_NUMBERS and is_alone:
            remedy = "write A, J, Q and K as letters"
            raise ambiguous(word, rank_name(card.rank), "an ace and another card", remedy)
        if word in _SCORES_BUT_NO_RANKS and not is_alone:
            raise count_or_cards(word, in_a_play)
        if word in ("as", "As") and card.suit is not None and is_spanish:
            raise ambiguous(word, "the ace of spades", "any ace", "write AS, or A")
    for first, second in pairwise(pieces):
        many = COUNTS.get(first.text.lower()) if first.text.isalpha() else None
        is_in_signs = isinstance(second, Entry) and not (second.in_words or second.is_counted)
        if many and is_in_signs and second.gap.width is Width.SPACE:
            both, remedy = f"{first.text} {second.text}", "write each card, with commas between"
            raise ambiguous(both, f"{many} cards of one rank", "two cards", remedy)


def _as_said(tokens: list[Token], said: re.Match[str]) -> list[Token]:
    """The cards before "flush", or before "no flush"."""
    if not tokens:
        raise InvalidCardError(f"no cards come just before 'flush': {_FLUSH_REMEDY}")
    flush = of_one_suit(tokens) if len(tokens) >= _SMALLEST_FLUSH else None
    cards, words = quote(" ".join(map(str, tokens))), quote(said[0].strip(" ,;:"))
    if said["no"]:
        suits = [token.suit for token in tokens if token.suit is not None]
        if any(suits.count(suit) > _SMALLEST_FLUSH for suit in suits):
            raise InvalidCardError(f"{words} is for the cards before it, and {cards} do not fit it")
        return tokens
    if flush is None:
        raise InvalidCardError(
            f"{words} is for all the cards before it, and {cards} cannot be a flush: "
            + _FLUSH_REMEDY
        )
    return flush
