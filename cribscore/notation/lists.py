"""Reads a list of cards, in signs or in words."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from cribscore.errors import InvalidCardError, quote
from cribscore.notation.articles import Lead, without_articles
from cribscore.notation.plain import plain_tokens
from cribscore.notation.reader import (
    CLOSE,
    END_OF_WORD,
    LETTER,
    OPEN,
    Gap,
    Reader,
    Width,
    ambiguous,
)
from cribscore.notation.suits import Entry, Link, LoneSuit, give_suits
from cribscore.notation.tokens import Token, of_one_suit, rank_name
from cribscore.notation.vocabulary import (
    COUNTS,
    PLURALS,
    RANK_SIGNS,
    RANK_WORDS,
    SPANISH_RANKS,
    SUIT_SPELLINGS,
    SUIT_SYMBOLS,
    any_of,
)

COURT_NUMBERS = ("11", "12", "13")
_SCORES_BUT_NO_RANKS = set(map(str, range(14, 122)))
_SMALLEST_FLUSH = 3
_REMEDY = "only cards are read here, as in 5H 10D JS or 5 10 J"

_SUIT = f"[cdhs{SUIT_SYMBOLS}]"
_RANK = "(?:10|[2-9atjqk])"
_RANK_BY_A_SUIT = "(?:0[1-9]|1[0-3]|[0-9atjqk])"  # Where a suit shows the end of a number.
_RANK_WORD, _ANY_SUIT = any_of(RANK_WORDS), any_of(SUIT_SPELLINGS)
_ARTICLE = "(?:the|an|another|un|una|el|la)~"
_SPANISH_ACE = r"(?:(?<=un )|(?<=el )|(?=as~de~))as"
_WORD = rf"{LETTER}++(?:'s\b|\.\d+)?"
_PLURAL = (
    rf"(?:a~(?=pair|trio)|{_ARTICLE})?(?P<count>{any_of(COUNTS)})(?:(?<!\d)~(?:of|de))?~"
    rf"(?P<plural>{any_of(PLURALS)}|(?P<sign>{_RANK})s){END_OF_WORD}"
)
_NUMBER_AND_SPADE = rf"\d~{_RANK}(?-i:S)"
_LONE_SUIT = rf"(?:(?P<link>all(?:~in|~of)?|of|de)(?:~|-))?(?P<suit>{_ANY_SUIT}){END_OF_WORD}"
_NO_FLUSH = "(?:with~)?no~flush|not~(?:a~flush|suited)|unsuited|offsuit"
_FLUSH = rf"(?P<open>\()?(?:(?P<no>{_NO_FLUSH})|flush|suited|same~suit){END_OF_WORD}(?(open)\))"
_TWO_NUMBERS = rf"(\d\d?)[-:/](\d\d?){END_OF_WORD}(?![-:/])"
ONE_CARD = (
    rf"(?:(?:(?-i:a)~|a~(?={_RANK_WORD})|{_ARTICLE})?"
    rf"(?:{_RANK_WORD}|{_SPANISH_ACE}|{_RANK_BY_A_SUIT})"
    rf"(?:{_SUIT}|~(?:of~|de~)?{_ANY_SUIT})?|{_SUIT}{_RANK_BY_A_SUIT}){END_OF_WORD}"
)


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
    listed = read_list(reader, is_over, Lead.NOTHING if is_enclosed and lead is Lead.VERB else lead)
    if is_enclosed and not reader.take_after_gap(CLOSE):
        raise reader.stopped("a bracket is still open")
    return listed


def read_list(
    reader: Reader, is_over: Callable[[], object], lead: Lead, *, in_a_play: bool = False
) -> Listed:
    """It ends at a sign that is no gap, or where `is_over` sees something else begin."""
    listed = Listed([], [], [])
    while True:
        pieces = list(_pieces(reader, is_over, in_a_play))
        _refuse_doubts(pieces, is_among_others=in_a_play or lead is Lead.ONE_CARD)
        cards = give_suits(without_articles(pieces, lead))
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
    found = bool(reader.sees(_WORD)) and not is_over()
    reader.at = start
    return found


def count_or_cards(number: str) -> InvalidCardError:
    ranks = re.findall(
        r"\d+" if not number.isdigit() or number in COURT_NUMBERS else "10|.", number
    )
    cards = " ".join(str(Token(int(rank) or 10, None)) for rank in ranks)
    remedy = f"write cards as {cards}, a count in the play as (15-2), or a score as 94*-86"
    return ambiguous(number, "a count or a score", "cards", remedy)


def _pieces(
    reader: Reader, is_over: Callable[[], object], in_a_play: bool
) -> Iterator[Entry | LoneSuit]:
    start = reader.at
    while has_cards(reader, is_over):
        before = reader.at
        gap, is_first = reader.gap(), before == start
        if reader.sees(_FLUSH) and not in_a_play:
            reader.at = before
            return
        pair = reader.sees(_TWO_NUMBERS)
        if pair and not is_first and gap.width is not Width.JOINED:
            is_after_a_card = in_a_play and gap.width < Width.STOP
            if is_after_a_card or not set(pair.groups()).isdisjoint(COURT_NUMBERS):
                raise count_or_cards(pair[0])
        if is_first and (number := reader.sees(r"\d\d?[.:](?=\s+\S)")):
            reader.at = number.end()
            if has_cards(reader, is_over):
                remedy = "write the cards alone, and any starter after 'cut'"
                raise ambiguous(number[0], "a number in a list", "a card", remedy)
            reader.at = number.start()
        yield from _phrase(reader, gap)


def _phrase(reader: Reader, gap: Gap) -> list[Entry | LoneSuit]:
    if not reader.sees(_NUMBER_AND_SPADE) and (found := reader.take(_PLURAL)):
        return [*_counted(found, gap)]
    if found := reader.take(_LONE_SUIT):
        said = (found["link"] or "").lower()
        link = Link.ALL if said.startswith("all") else Link.OF if said else Link.LOOSE
        return [LoneSuit(SUIT_SPELLINGS[found["suit"].lower()], found[0], gap, link)]
    start, has_article = reader.at, bool(reader.take(_ARTICLE))
    is_spanish_ace = reader.sees(_SPANISH_ACE + END_OF_WORD)
    word = found[0] if (found := reader.take(_WORD)) else ""
    key = "ace" if is_spanish_ace else word.lower()
    pieces: list[Entry | LoneSuit]
    if key in RANK_WORDS or word in ("one", "One"):
        pieces = [Entry(RANK_WORDS.get(key, 1), word, gap, in_words=True)]
    else:
        pieces = _signs(word, gap)
    if not pieces:
        raise _not_a_card(word) or reader.stopped(at=start)
    if isinstance(pieces[0], Entry):
        pieces[0].has_article = has_article
    return pieces


def _counted(found: re.Match[str], gap: Gap) -> list[Entry]:
    """The cards of "two 8's" or "a pair of sixes"."""
    count, sign = found["count"].lower(), found["sign"]
    size, rank = (
        COUNTS[count],
        RANK_SIGNS[sign.lower()] if sign else PLURALS[found["plural"].lower()],
    )
    if sign and (count.isdigit() or (count in RANK_WORDS and found[0].endswith("S"))):
        face = Token(rank, None)
        raise ambiguous(
            found[0],
            f"{size} cards of one rank",
            f"{rank_name(size)} and {rank_name(rank)} of spades",
            f"write {' '.join([str(face)] * size)}, or {size} {face}S",
        )
    return [Entry(rank, found[0], Gap() if at else gap, is_counted=True) for at in range(size)]


def _signs(word: str, gap: Gap) -> list[Entry | LoneSuit]:
    """The ranks and suits of one word, such as "5H6D" or "679J". Empty if it is not that."""
    key, pieces = word.lower(), list[Entry | LoneSuit]()
    if key in RANK_SIGNS:
        return [Entry(RANK_SIGNS[key], word, gap)]
    rank, suit = f"(?P<rank>{_RANK_BY_A_SUIT})", f"(?P<suit>{_SUIT})"
    for card in (rank + suit, suit + rank):
        found = list(re.finditer(card, key))
        if sum(len(one[0]) for one in found) == len(key):
            return [
                Entry(
                    RANK_SIGNS[one["rank"].lstrip("0") or "10"],
                    word,
                    Gap() if one.start() else gap,
                    SUIT_SPELLINGS[one["suit"]],
                )
                for one in found
            ]
    group = re.fullmatch(f"({_SUIT})?({_RANK}+)(?(1)|({_SUIT})?)", key)
    # In small letters, these are likelier words, such as "at" and "cat".
    if not group or (word.isalpha() and not word.isupper() and re.search("^at$|[cdhs]", key)):
        return []
    first, ranks, last = group.groups()
    if first:
        pieces.append(LoneSuit(SUIT_SPELLINGS[first], word, gap, Link.BEFORE))
    for at, sign in enumerate(re.findall(_RANK, ranks)):
        pieces.append(Entry(RANK_SIGNS[sign], word, Gap() if at else gap))
    if last:
        pieces.append(LoneSuit(SUIT_SPELLINGS[last], word, Gap(), Link.AFTER))
    return pieces


def _refuse_doubts(pieces: list[Entry | LoneSuit], *, is_among_others: bool) -> None:
    is_alone = not is_among_others and not any(piece.gap.text for piece in pieces[1:])
    is_spanish = any(piece.text.lower() in SPANISH_RANKS for piece in pieces)
    for card in (piece for piece in pieces if isinstance(piece, Entry)):
        word = card.text
        if word in COURT_NUMBERS and is_alone:
            remedy = "write A, J, Q and K as letters"
            raise ambiguous(word, rank_name(card.rank), "an ace and another card", remedy)
        if word in _SCORES_BUT_NO_RANKS and not is_alone:
            raise count_or_cards(word)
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
        raise InvalidCardError("'flush' comes just after its cards, as in 2-4-6-8 flush (J-K)")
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
            "write it just after the keep, as in 2-4-6-8 flush (J-K)"
        )
    return flush


def _not_a_card(word: str) -> InvalidCardError | None:
    """For a word that looks like an attempt at a card."""
    key = word.lower()
    if re.fullmatch("[2-9][0-9]", key):
        return count_or_cards(key)
    if key in PLURALS:
        return InvalidCardError(f"{quote(word)} does not say how many: write, say, 'two {word}'")
    if re.fullmatch(rf"{_SUIT}?[0-9atjqk]*x[0-9atjqkx]*{_SUIT}?", key) and key != "tax":
        hint = "x could be any ten-card, so write T, J, Q or K"
    elif re.search("[âôÔΓ\ufffd]", word):
        hint = "it looks like a suit symbol decoded wrongly; read the text as UTF-8"
    elif key.isdigit() and len(key) <= 3:
        hint = "write an ace as A, a count in the play as (15-2), or a score as 94*-86"
    elif re.search(rf"[\d{SUIT_SYMBOLS}]|^[^aeiou]{{1,2}}$", key):
        hint = "write one as 5H, 5 or five of hearts"
    else:
        return None
    return InvalidCardError(f"{quote(word)} is not a card: {hint}")
